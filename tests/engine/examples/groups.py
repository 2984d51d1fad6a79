from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.objects import (
    COSCHEDULING_GROUP,
    GROUP_NAME,
    LOOK_ALIKE,
    TASK_GROUP_NAME,
    TASK_GROUPS,
    changed,
    coscheduling_group,
    native_group,
    pod,
    pod_group,
    task_groups,
    template,
)

LARGER, NOT_FOUND = "group-larger-than-members", "group-not-found"
OVERWRITTEN, COLLISION, SCHEDULER = "group-name-overwritten", "group-name-collision", "scheduler-mismatch"
IN_PG = template(annotations={GROUP_NAME: "pg"})
COSCHEDULER = "scheduler-plugins-scheduler"


@example(LARGER, 4, 3, 'joins group "pg", whose minimum is 4, but its jobs have only 3 pods')
def a_job_after_its_group(minimum):
    return [pod_group(minimum=minimum), jobs.batch_job(pod=IN_PG)]


@example(LARGER, 7, 6, "the jobs that name this group have only 6 pods")
def a_group_after_its_jobs(minimum):
    return [jobs.batch_job(pod=IN_PG), jobs.stateful_set(pod=IN_PG), pod_group(minimum=minimum)]


@example(LARGER, "pg", "other", "have only 3 pods")
def not_while_no_job_names_it(name):
    job = jobs.batch_job(pod=template(COSCHEDULER, labels={COSCHEDULING_GROUP: name}))
    return [job, coscheduling_group(minimum=9)]


@example(NOT_FOUND, "pgg", "pg", 'group "pgg", but Volcano has no such group … Did you mean "pg"?')
def a_pod(name):
    return [pod_group(), pod(annotations={GROUP_NAME: name})]


@example(NOT_FOUND, pod_group, coscheduling_group, "coscheduling has no such group")
def in_its_own_api_group(make_group):
    return [make_group(), pod(scheduler=COSCHEDULER, labels={COSCHEDULING_GROUP: "pg"})]


@example(NOT_FOUND, jobs.stateful_set, jobs.leader_worker_set, "the pods will wait")
def not_when_an_operator_is_about_to_make_it(kind):
    return [job := kind(), pod(owner=job, annotations={GROUP_NAME: "later"})]


@example(NOT_FOUND, "other", "pg", "won't join it")
def under_the_look_alike_key(name):
    return [pod_group(), pod(annotations={LOOK_ALIKE: name})]


@example(NOT_FOUND, "other", "pg", "spec.schedulingGroup.podGroupName")
def a_native_group(name):
    return [native_group(), pod(scheduler=None, schedulingGroup={"podGroupName": name})]


@example(OVERWRITTEN, {"owner": pod()}, {}, "that group has an owner")
@example(OVERWRITTEN, {"minimum": 2}, {}, "its minMember is 2 and the job's minimum is 3")
@example(OVERWRITTEN, {"name": "pgg"}, {}, 'there is no such PodGroup. Did you mean "pgg"?')
@example(OVERWRITTEN, {"queue": "squad"}, {}, 'its queue is "squad" and the job\'s is "small"')
@example(OVERWRITTEN, {"priorityClassName": "low"}, {}, 'Set its priorityClassName to "high"')
@example(
    OVERWRITTEN, {"minResources": {"cpu": 5}}, {"minResources": {"cpu": 4}}, 'more cpu than queue "small"'
)
def a_group_that_cannot_stand_in(differences):
    group = pod_group(**{"queue": "small", "priorityClassName": "high"} | differences)
    return [group, jobs.volcano_job(pod=IN_PG, queue="small", priority_class="high")]


@example(OVERWRITTEN, template(), IN_PG, "not every task names it")
def some_tasks_only(second):
    return [pod_group(), jobs.volcano_job(tasks=[jobs.task("a", 1, IN_PG), jobs.task("b", 2, second)])]


@example(OVERWRITTEN, None, {"a": 2}, 'lacks the minimum of task "a"')
def a_per_role_minimum(minimums):
    tasks = [jobs.task("a", 2, IN_PG), jobs.task("b", 4, IN_PG, minAvailable=0)]
    return [pod_group(minTaskMember=minimums), jobs.volcano_job(minimum=3, tasks=tasks)]


@example(OVERWRITTEN, None, {"mode": "hard", "highestTierAllowed": 1}, "lacks the job's networkTopology")
def a_topology(topology):
    job = jobs.volcano_job(pod=IN_PG, more={"networkTopology": {"highestTierAllowed": 1}})
    return [pod_group(networkTopology=topology), job]


@example(OVERWRITTEN, "pg", "job", "the MPIJob operator uses its own group")
def another_operator(name):
    return [jobs.mpi_job(pod=template(annotations={GROUP_NAME: name}))]


@example(COLLISION, "job", "other", 'A PodGroup already has the name "job"')
def a_volcano_job(name):
    return [pod_group(name), jobs.volcano_job()]


@example(COLLISION, "volcano", None, "this MPIJob would never start")
@example(COLLISION, "volcano", COSCHEDULER, "Rename the job")
def only_its_own_schedulers_group(scheduler):
    return [pod_group("job"), jobs.mpi_job(pod=template(scheduler))]


@example(COLLISION, jobs.pytorch_job, jobs.mpi_job, "delete that group")
def not_its_predecessors_group(owner):
    return [pod_group("job", owner=owner()), jobs.mpi_job()]


@example(COLLISION, None, "2026-01-01T00:00:00Z", "A PodGroup already has")
def not_a_terminating_group(deleted):
    return [changed(pod_group("job"), {"metadata": {"deletionTimestamp": deleted}}), jobs.volcano_job()]


@example(SCHEDULER, "volcanoo", "volcano", 'go to scheduler "volcanoo", which ignores the Volcano gang')
@example(SCHEDULER, None, "volcano", 'go to scheduler "default-scheduler"')
def a_pod_in_a_group(scheduler):
    return [pod_group(), pod(scheduler=scheduler, annotations={GROUP_NAME: "pg"})]


@example(
    SCHEDULER, "volcano", "batch", 'Set it to "batch"', policy={"schedulerNames": {"volcano": ["batch"]}}
)
def under_another_name(scheduler):
    return [pod_group(), pod(scheduler=scheduler, annotations={GROUP_NAME: "pg"})]


@example(SCHEDULER, None, "volcano", "runtime.spec.template")
def trainer_sets_no_scheduler(scheduler):
    return [jobs.runtime(template(scheduler)), jobs.train_job()]


@example(SCHEDULER, "volcanno", "koord-scheduler", 'Did you mean "volcano"?')
def a_typo_on_a_job(scheduler):
    return [jobs.pytorch_job(minimum=3, pod=template(scheduler))]


@example("pod-group-inconsistent", "3", "2", 'is 3, but pod "first" of the same group has 2')
def two_totals(total):
    labels = {"kueue.x-k8s.io/pod-group-name": "plain"}
    return [
        pod(name, scheduler=None, labels=labels, annotations={"kueue.x-k8s.io/pod-group-total-count": count})
        for name, count in (("first", "2"), ("second", total))
    ]


def _yunikorn_pod(groups, name=None, cpu="1"):
    return pod(scheduler="yunikorn", cpu=cpu, annotations={TASK_GROUPS: groups, TASK_GROUP_NAME: name})


@example("task-groups-invalid", '[{"name": "a",]', task_groups("a", "a"), "is not JSON")
@example("task-groups-invalid", '{"name": "a"}', "[]", "is not a JSON list")
@example("task-groups-invalid", task_groups("a", cpu="lots"), task_groups("a", cpu=1), "not a quantity")
@example(
    "task-groups-invalid",
    '[{"name": "a", "minResource": {}}]',
    '[{"Name": "a", "MINMEMBER": 1, "minResource": {"cpu": "1"}}]',
    "has no minMember",
)
def the_annotation(groups):
    return [_yunikorn_pod(groups)]


@example("task-group-unknown", "drivers", "driver", 'Did you mean "driver"?')
def a_mistyped_name(name):
    return [_yunikorn_pod(task_groups("driver", "executor"), name)]


@example("task-group-unknown", task_groups("driver"), None, 'task group "executor"')
def not_without_task_groups(groups):
    return [_yunikorn_pod(groups, "executor")]


@example("task-group-too-small", "1001m", "1000m", '"all" reserves 1 cpu, but the pod requests 1001m')
def a_larger_pod(cpu):
    return [_yunikorn_pod(task_groups("all"), "all", cpu=cpu)]


@example(SCHEDULER, "kia-scheduler", "my-scheduler", 'Did you mean "kai-scheduler"?')
@example(SCHEDULER, "kai-schedular", "kube-scheduler", 'Did you mean "kai-scheduler"?')
def a_name_that_only_ends_alike(name):
    return [jobs.mpi_job(pod=template(name), minimum=3)]
