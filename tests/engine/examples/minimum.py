from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.objects import (
    GROUP_NAME,
    LOCAL_QUEUE,
    coscheduling_group,
    local_queue,
    native_group,
    pod_group,
    template,
    volcano_config,
    workload,
)

INVALID, EXCEEDS = "min-available-invalid", "min-available-exceeds-replicas"
DEADLOCK = "min-available-deadlock"
WAITS_FOR_WORKERS = {"launcherCreationPolicy": "WaitForWorkersReady"}
AFTER_SETUP = [{"name": "setup", "status": "Complete"}]


@example(INVALID, -1, 0, "is -1, … pods. Field: spec.runPolicy.schedulingPolicy.minAvailable")
def negative(minimum):
    return [jobs.mpi_job(minimum=minimum)]


@example(INVALID, "two", "2", "is 'two' … group-min-member]")
@example(INVALID, "2.5", "+2", "is '2.5'")
def in_an_annotation(minimum):
    return [jobs.deployment(minimum=minimum)]


@example(INVALID, -2, 2, "is -2, … pods. Field: spec.minTaskMember.worker")
def of_a_role(minimum):
    return [pod_group(minTaskMember={"worker": minimum})]


@example(
    EXCEEDS,
    4,
    3,
    "is 4 pods, but this MPIJob has only 3 pods (1 Launcher, 2 Worker), so it would never start",
)
def above_the_pods(minimum):
    return [jobs.mpi_job(minimum=minimum)]


@example(EXCEEDS, 3, 2, 'is 3 pods, but "ps" has only 2 pods … spec.tasks[0].minAvailable')
def above_a_tasks_pods(minimum):
    return [jobs.volcano_job(minimum=2, tasks=[jobs.task("ps", 2, minAvailable=minimum), jobs.task("w", 5)])]


@example(EXCEEDS, 7, 6, "has only 6 pods")
def above_the_elastic_bound(minimum):
    return [jobs.pytorch_job(minimum=minimum, more={"elasticPolicy": {"minReplicas": 1, "maxReplicas": 5}})]


@example(EXCEEDS, 2, 3, "this Job has only 2 pods")
def completions_below_parallelism(completions):
    return [jobs.batch_job(more={"completions": completions})]


@example(EXCEEDS, 1, 0, "can't start at this size", mode="warn")
def never_at_zero_replicas(replicas):
    return [jobs.deployment(pods=replicas, minimum=2)]


@example(EXCEEDS, 4, 3, 'is 4 pods, but its MPIJob "job" has only 3 pods … spec.minMember')
def an_owned_group(minimum):
    return [job := jobs.mpi_job(), coscheduling_group("job", minimum, owner=job)]


@example(EXCEEDS, 8, 7, 'its RayCluster "job" has only 7 pods (1 head, 6 workers)')
def hosts_per_replica(minimum):
    return [job := jobs.ray_cluster(workers={"numOfHosts": 3}), pod_group(minimum=minimum, owner=job)]


@example(EXCEEDS, False, True, "has only 3 pods")
def autoscaling_lifts_the_bound(autoscaling):
    job = jobs.ray_cluster(workers={"maxReplicas": 9}, more={"enableInTreeAutoscaling": autoscaling})
    return [job, pod_group(minimum=10, owner=job)]


@example(EXCEEDS, False, True, "has only 3 pods")
def unbounded_executors_are_unknown(dynamic):
    job = jobs.spark_application(more={"dynamicAllocation": {"enabled": dynamic}})
    return [job, pod_group(minimum=100, owner=job)]


@example(EXCEEDS, 3, 2, "is 3 … spec.podSets[0].minCount")
def partial_admission(least):
    return [local_queue(), workload(count=2, least=least)]


@example(EXCEEDS, "4", "3", "is 4 … job-min-parallelism]")
def partial_admission_of_a_job(least):
    annotations = {"kueue.x-k8s.io/job-min-parallelism": least}
    return [local_queue(), jobs.batch_job(labels={LOCAL_QUEUE: "lq"}, annotations=annotations)]


@example(EXCEEDS, 4, 3, "is 4 … spec.schedulingPolicy.gang.minCount", mode="warn")
def a_native_group(minimum):
    return [job := jobs.batch_job(pod=template(None)), native_group(minimum=minimum, owner=job)]


@example(EXCEEDS, 4, 3, "is 4 … spec.scheduling.schedulingPolicy.gang.minCount", mode="warn")
def a_native_job(minimum):
    gang = {"scheduling": {"schedulingPolicy": {"gang": {"minCount": minimum}}}}
    return [jobs.batch_job(pod=template(None), more=gang)]


@example(DEADLOCK, None, 2, "Set it to 2, or set launcherCreationPolicy to AtStartup.")
def the_launcher_waits(minimum):
    return [jobs.mpi_job(minimum=minimum, more=WAITS_FOR_WORKERS)]


@example(DEADLOCK, "scheduler-plugins-scheduler", "yunikorn", '"Launcher" waits for the others')
@example(DEADLOCK, "volcano", None, "defaults to 3")
def only_where_a_group_enforces_it(scheduler):
    return [jobs.mpi_job(pod=template(scheduler), more=WAITS_FOR_WORKERS)]


@example(DEADLOCK, None, "lq", "defaults to 3")
def not_if_kueue_creates_it_suspended(local):
    job = jobs.mpi_job(queue="small", labels={LOCAL_QUEUE: local})
    return [local_queue(), job | {"spec": job["spec"] | WAITS_FOR_WORKERS}]


@example(DEADLOCK, None, 2, "defaults to 3", policy={"kubeflowScheduler": "volcano"})
def by_the_operators_flag(minimum):
    return [jobs.mpi_job(pod=template(None), minimum=minimum, more=WAITS_FOR_WORKERS)]


@example(DEADLOCK, None, 2, "none would start", mode="warn")
def with_the_gang_plugin_off(minimum):
    return [volcano_config("allocate", ["priority"]), jobs.mpi_job(minimum=minimum, more=WAITS_FOR_WORKERS)]


@example(DEADLOCK, 3, 2, "(see also spec.tasks[1].dependsOn)")
def a_task_depends_on_another(minimum):
    tasks = [jobs.task("workers", 2), jobs.task("master", 1, dependsOn={"name": ["workers"]})]
    return [jobs.volcano_job(minimum=minimum, tasks=tasks)]


@example(DEADLOCK, "volcano", None, "runtime without dependsOn")
def an_initializer_runs_first(scheduler):
    before = [jobs.replicated_job("setup")]
    return [jobs.runtime(scheduler=scheduler, before=before, dependsOn=AFTER_SETUP), jobs.train_job()]


@example(DEADLOCK, 3, 1, "Lower that group's minimum to 1")
def a_job_set_in_one_group(minimum):
    pod = template(annotations={GROUP_NAME: "pg"})
    children = [
        jobs.replicated_job("setup", 1, pod),
        jobs.replicated_job("run", 2, pod, dependsOn=AFTER_SETUP),
    ]
    return [pod_group(minimum=minimum), jobs.job_set(children=children)]


@example("min-available-rollout", "25%", "100%", "brings up 1 pod at a time, but group-min-member is 3")
@example("min-available-rollout", 2, 3, "brings up 2 pods at a time")
def a_rolling_update(surge):
    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": surge, "maxUnavailable": 0}}
    return [jobs.deployment(more={"strategy": strategy})]


@example("min-task-member-unknown-role", "wroker", "worker", "Use one of: launcher, worker.")
def a_mistyped_role(role):
    return [job := jobs.mpi_job(), pod_group("job", owner=job, minTaskMember={role: 2})]


@example("min-task-member-unknown-role", {"wroker": 2}, {"worker": 2}, 'has no role "wroker"', mode="warn")
@example("min-task-member-unknown-role", {"ps": 3}, {"ps": 4}, "no other job in the group", mode="warn")
def a_mistyped_role_in_a_hand_made_group(minimums):
    pods = template(annotations={GROUP_NAME: "pg", "volcano.sh/task-spec": "worker"})
    return [pod_group(minTaskMember=minimums), jobs.batch_job(pod=pods)]


@example("min-task-member-ignored", 2, 3, "add up to 3, but minMember is 2")
def roles_above_the_whole(minimum):
    return [pod_group(minimum=minimum, minTaskMember={"ps": 1, "worker": 2})]


@example("min-task-member-ignored", False, True, "Set minMember to 3.")
def not_for_an_operators_group(owned):
    job = jobs.volcano_job(minimum=2)
    return [job, pod_group(minimum=2, minTaskMember={"master": 1, "worker": 2}, owner=owned and job)]
