from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.kai import (
    BATCH_MINIMUM,
    GROUP,
    IN_LAB,
    POOL,
    QUEUE,
    SKIP,
    kai_group,
    kai_queue,
    kai_template,
    on_kai,
)
from tests.engine.objects import changed, pod, template

NEVER_FORMS = "group-never-forms"
TWO_CPUS = {"cpu": 2000}


def _kai_pod(**options):
    return pod(scheduler="kai-scheduler", **options)


@example(NEVER_FORMS, None, 1, "is unset, so KAI makes no group … Launcher.replicas")
def a_kubeflow_role_without_replicas(replicas):
    return [kai_queue(), on_kai(jobs.mpi_job, more={"mpiReplicaSpecs": {"Launcher": {"replicas": replicas}}})]


@example(NEVER_FORMS, None, 1, "is 0 … Worker.replicas")
def an_empty_role_counts_only_without_a_minimum(minimum):
    return [kai_queue(), on_kai(jobs.pytorch_job, pods=1, minimum=minimum)]


@example(NEVER_FORMS, None, 2, "has no role Master")
def a_role_that_kai_insists_on(minimum):
    return [
        kai_queue(),
        on_kai(jobs.xgboost_job, minimum=minimum, more={"xgbReplicaSpecs": {"Master": None}}),
    ]


@example(NEVER_FORMS, "0", "1", "is 0 … batch-min-member]")
def a_minimum_of_zero(minimum):
    return [kai_queue(), on_kai(jobs.batch_job, annotations={BATCH_MINIMUM: minimum})]


@example(NEVER_FORMS, 3, 2, "replica count is below minReplicas")
def ray_workers_below_their_minimum(least):
    return [kai_queue(), on_kai(jobs.ray_cluster, workers={"minReplicas": least})]


@example(NEVER_FORMS, 2, 0, '"workers" although it is suspended')
def suspended_ray_workers(replicas):
    return [kai_queue(), on_kai(jobs.ray_cluster, workers={"suspend": True, "replicas": replicas})]


@example(NEVER_FORMS, None, 2, 'go to scheduler "default-scheduler", but KAI waits for those pods')
def a_launcher_on_another_scheduler(minimum):
    launcher = {"Launcher": {"template": {"spec": {"schedulerName": None}}}}
    return [kai_queue(), on_kai(jobs.mpi_job, minimum=minimum, more={"mpiReplicaSpecs": launcher})]


@example(
    "class-prevents-borrowing", 3, 2, "needs 3 cpu, but … capped at 2. So its pods won't get that class."
)
def a_job_that_grows_past_the_quota(pods):
    return [kai_queue(quota=TWO_CPUS), on_kai(jobs.pytorch_job, pods=pods, minimum=2, priority_class="high")]


@example("queue-not-found", "labs", "lab", 'there is no such KAI Queue. Did you mean "lab"?')
def a_kai_queue(name):
    return [kai_queue(), kai_group(queue=name)]


@example("queue-not-found", "gone", "org", 'there is no parent queue "gone"')
def a_kai_queues_ancestor(name):
    return [kai_queue("org"), kai_queue("team", name), kai_queue(parent="team"), on_kai(jobs.batch_job)]


@example("queue-not-found", None, "east", f'Set label {POOL} to "east"', mode="warn")
def another_node_pool(pool):
    return [kai_queue(pool="east"), on_kai(jobs.batch_job, kai_template(labels={POOL: pool}))]


@example("queue-not-leaf", None, "east", 'such as "child"')
def a_kai_child_counts_only_in_its_parents_pool(pool):
    return [kai_queue(), kai_queue("child", "lab", pool=pool), on_kai(jobs.batch_job)]


@example("queue-mismatch", "other", "lab", "KAI uses the job's queue.", mode="warn")
def a_template_under_a_jobs_label(name):
    return [kai_queue(), on_kai(jobs.batch_job, kai_template(labels={QUEUE: name}))]


@example("queue-mismatch", "other", "lab", 'its Job "job" is in queue "lab"')
def a_pod_under_a_jobs_label(name):
    job = on_kai(jobs.batch_job)
    return [kai_queue(), job, _kai_pod(owner=job, labels={QUEUE: name})]


@example("queue-mismatch", "other", "lab", 'its group "pg" is in queue "lab"')
def a_member_of_a_kai_group(name):
    return [kai_queue(), kai_group(), _kai_pod(labels={QUEUE: name}, annotations={GROUP: "pg"})]


@example("queue-mismatch", "other", "lab", "KAI keeps the group's own queue.", mode="warn")
def a_kai_group_that_was_moved(name):
    job = on_kai(jobs.batch_job)
    return [kai_queue(), kai_queue("other"), job, kai_group("pg-job", 1, name, job)]


@example("gang-exceeds-queue", 2999, 3000, '(3 cpu in total), but parent queue "org" is capped at 2999m')
def a_kai_ancestors_limit(limit):
    return [kai_queue("org", limit={"cpu": limit}), kai_queue(parent="org"), on_kai(jobs.tf_job)]


@example("gang-exceeds-queue", "high", "low", 'non-preemptible work in queue "lab" is capped at 2')
def a_kai_quota(name):
    return [kai_queue(quota=TWO_CPUS), on_kai(jobs.tf_job, kai_template(name))]


@example("priority-class-not-found", "hihg", "high", 'class "hihg" … labels[priorityClassName]')
def kais_class_label(name):
    return [kai_queue(), on_kai(jobs.batch_job, labels=IN_LAB | {"priorityClassName": name})]


@example("group-not-found", "gone", "pg", "KAI has no such group")
def a_bare_pod_on_kai(name):
    return [kai_queue(), kai_group(), _kai_pod(annotations={GROUP: name})]


@example("group-name-overwritten", None, "true", "KAI makes its own group")
def a_jobs_pods_on_kai(skip):
    member = kai_template(annotations={GROUP: "pg"})
    return [kai_queue(), kai_group(), on_kai(jobs.batch_job, member, annotations={SKIP: skip})]


@example("group-larger-than-members", 4, 3, "whose minimum is 4")
def a_kai_group_that_a_job_joins(minimum):
    member = kai_template(annotations={GROUP: "pg", SKIP: "true"})
    return [kai_queue(), kai_group(minimum=minimum), on_kai(jobs.batch_job, member)]


@example("scheduler-mismatch", None, "kai-scheduler", 'Set it to "kai-scheduler".')
def a_kai_queue_on_another_scheduler(name):
    return [kai_queue(), on_kai(jobs.batch_job, template(name, labels=IN_LAB))]


@example(
    "min-available-exceeds-replicas", "4", "3", "is 4 pods, but this Job has only 3 pods … batch-min-member]"
)
def kais_batch_minimum(minimum):
    return [kai_queue(), on_kai(jobs.batch_job, annotations={BATCH_MINIMUM: minimum})]


@example("min-available-invalid", "two", "2", "is 'two' … batch-min-member]")
def kais_batch_minimum_in_words(minimum):
    return [kai_queue(), on_kai(jobs.job_set, annotations={BATCH_MINIMUM: minimum})]


@example("min-available-deadlock", None, "1", "batch-min-member to 1.", mode="warn")
def a_job_set_on_kai_with_a_dependency(minimum):
    after = [{"name": "first", "status": "Ready"}]
    children = [
        jobs.replicated_job("first", 1, kai_template()),
        jobs.replicated_job("second", 2, kai_template(), dependsOn=after),
    ]
    return [kai_queue(), on_kai(jobs.job_set, children=children, annotations={BATCH_MINIMUM: minimum})]


@example("group-name-not-unique", "pg", "their-pg", "not unique in the cluster")
def a_group_of_another_namespace(name):
    theirs = changed(kai_group(name), {"metadata": {"namespace": "default"}})
    return [kai_queue(), theirs, kai_group("pg")]
