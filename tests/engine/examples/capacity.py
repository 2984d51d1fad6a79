from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.nodes import node
from tests.engine.objects import (
    LOCAL_QUEUE,
    as_v1beta1,
    cluster_queue,
    cohort,
    container,
    local_queue,
    pod,
    pod_group,
    quota,
    resource,
    template,
    volcano_config,
    workload,
)

QUEUE, QUOTA, KUEUE = "gang-exceeds-queue", "gang-exceeds-resource-quota", "workload-exceeds-quota"
HIERARCHY = {"name": "capacity", "enableHierarchy": True}


@example(QUEUE, 5, 4, 'is 5 pods (5 cpu in total), but queue "small" is capped at 4')
def the_minimum_not_the_whole(minimum):
    return [jobs.volcano_job(pods=9, minimum=minimum, queue="small")]


@example(QUEUE, 4, 3, 'is capped at 4. The rest is guaranteed to queue "idle"', mode="warn")
def another_queues_guarantee_is_set_aside(guaranteed):
    spec = {"weight": 1, "guarantee": {"resource": {"cpu": guaranteed}}}
    queues = [
        resource("scheduling.volcano.sh/v1beta1", "Queue", name, its)
        for name, its in (("idle", spec), ("q", {}))
    ]
    return [node(), *queues, jobs.volcano_job(pods=5, queue="q")]


@example(QUEUE, {"memory": "4.3G"}, {"memory": "4Gi"}, "is capped at 4Gi")
@example(QUEUE, {"memory": 2**32 + 1}, {"memory": "4194304Ki"}, "reserves 4294967297 memory")
@example(QUEUE, {"cpu": "4001m"}, {"cpu": "0.4e1"}, "reserves 4001m cpu")
@example(QUEUE, {"nvidia.com/gpu": 4}, {"example.com/other": 4, "pods": 99}, "reserves 4 nvidia.com/gpu")
def declared_resources(resources):
    return [pod_group(queue="small", minResources=resources)]


@example(QUEUE, "small", "no-cpu-cap", "capped at 4")
def a_cpu_capability_of_zero_is_none(name):
    return [jobs.mpi_job(pods=50, queue=name)]


@example(QUEUE, 2, 1, "6 nvidia.com/gpu in total")
def limits_stand_in_for_requests(gpus):
    pod = template(containers=[container(limits={"nvidia.com/gpu": gpus})])
    return [jobs.pytorch_job(pod=pod, queue="small")]


@example(QUEUE, "Always", None, "6 cpu in total")
def a_sidecar_adds_and_an_init_container_does_not(restart):
    init = container("init", {"cpu": "1"}) | ({"restartPolicy": restart} if restart else {})
    return [jobs.tf_job(pod=template(initContainers=[init]), queue="small")]


@example(QUEUE, 9, 8, 'parent queue "division" is capped at 8')
def an_ancestor(pods):
    return [volcano_config("allocate", ["gang", HIERARCHY]), jobs.mpi_job(pods=pods, queue="squad")]


@example(QUEUE, 9, 8, "parent queue", mode="warn")
def an_ancestor_without_hierarchy(pods):
    return [volcano_config(), jobs.mpi_job(pods=pods, queue="squad")]


@example(QUEUE, 5, 4, "capped at 4", mode="warn")
def with_no_plugin_to_enforce_it(pods):
    return [volcano_config("allocate", ["gang"]), jobs.mpi_job(pods=pods, queue="small")]


@example(QUEUE, 4, 3, "5 cpu in total")
def autoscaling_needs_its_lower_bound(least):
    workers = {"replicas": 9, "minReplicas": least}
    return [jobs.ray_cluster(queue="small", workers=workers, more={"enableInTreeAutoscaling": True})]


@example(QUEUE, "2", "1", "6 cpu in total")
def resources_per_node(cpu):
    more = {"trainer": {"resourcesPerNode": {"requests": {"cpu": cpu}}}}
    return [jobs.runtime(), jobs.train_job(queue="small", more=more)]


@example(QUEUE, 2, 1, "6 cpu in total")
def a_cluster_wide_runtime(cpu):
    cluster_wide = {"kind": "ClusterTrainingRuntime"}
    job = jobs.train_job(queue="small", more={"runtimeRef": cluster_wide})
    return [jobs.runtime(template(cpu=cpu)) | cluster_wide, job]


@example(QUOTA, {"pods": "2"}, {"pods": "3"}, '3 pods, but ResourceQuota "quota" allows 2')
@example(QUOTA, {"requests.cpu": "2999m"}, {"cpu": "3"}, "allows 2999m")
def above_the_hard_limit(hard):
    return [quota(hard), jobs.mpi_job()]


@example(QUOTA, None, "high", "have the quota raised")
def only_an_unscoped_quota(only_class):
    return [quota({"pods": "2"}, only_class), jobs.mpi_job()]


@example(QUOTA, 3, 2, "10 cpu in total")
def the_cheapest_pods(minimum):
    tasks = [jobs.task("big", 1, template(cpu="8"), minAvailable=0), jobs.task("small", 2, minAvailable=0)]
    return [quota({"cpu": "4"}), jobs.volcano_job(minimum=minimum, tasks=tasks)]


@example(QUOTA, "volcano", "yunikorn", "allows 2")
def only_where_a_group_enforces_it(scheduler):
    return [quota({"pods": "2"}), jobs.mpi_job(pod=template(scheduler))]


@example(KUEUE, 5, 4, 'needs 5 cpu, and queue "lq" (ClusterQueue "shared") can give at most 4.')
def with_no_cohort(count):
    return [local_queue(), workload(count)]


@example(KUEUE, 15, 14, "at most 14.")
def borrowing_all(count):
    return [local_queue("borrower"), workload(count)]


@example(KUEUE, 4, 3, "at most 3.")
def a_borrowing_limit(count):
    return [local_queue("capped"), workload(count)]


@example(KUEUE, 6, 5, "at most 5.")
def a_lending_limit_in_v1beta1(count):
    queues = [cluster_queue("a", 2, "two"), cluster_queue("b", 10, "two", lends=3), local_queue("a")]
    return [as_v1beta1(obj) for obj in (*queues, workload(count))]


@example(KUEUE, 24, 23, "at most 23.")
def a_tree_of_cohorts(count):
    tree = [cohort("top", 16), cohort("left", 4, "top"), cluster_queue("a", 2, "left")]
    return [*tree, cluster_queue("b", 1, "top"), local_queue("a"), workload(count)]


@example(KUEUE, 8, 7, "at most 7.")
def the_own_quota_of_a_cohort_on_another_branch(count):
    tree = [cohort("right", 4, "top"), cluster_queue("b", 1, "right"), cluster_queue("a", 2, "top")]
    return [*tree, local_queue("a"), workload(count)]


@example(KUEUE, None, "4", "This job needs 9 cpu")
def partial_admission(least):
    annotations = {"kueue.x-k8s.io/job-min-parallelism": least}
    return [
        local_queue(),
        jobs.batch_job(9, template(None), labels={LOCAL_QUEUE: "lq"}, annotations=annotations),
    ]


@example(KUEUE, jobs.stateful_set, jobs.deployment, "This job needs 9 cpu")
def a_deployments_pods_are_admitted_singly(kind):
    return [local_queue(), kind(9, template(None), labels={LOCAL_QUEUE: "lq"})]


@example("resource-not-covered", "1Gi", "0", "requests memory, which … has no quota for")
def memory(amount):
    return [local_queue(), workload(containers=[container(requests={"cpu": "1", "memory": amount})])]


@example(KUEUE, {}, {"cpu": "0"}, "needs 3 cpu … can give at most 2.")
@example(KUEUE, {}, {"total": "2"}, "needs 3 cpu")
@example(KUEUE, {}, {"phase": "Running"}, "needs 3 cpu")
def the_last_of_a_group_of_plain_pods(first):
    def member(name, cpu="1", phase="Pending"):
        labels = {LOCAL_QUEUE: "lq", "kueue.x-k8s.io/pod-group-name": "g"}
        annotations = {"kueue.x-k8s.io/pod-group-total-count": first.get("total", "3")}
        made = pod(name, scheduler=None, cpu=cpu, labels=labels, annotations=annotations)
        return made | {"status": {"phase": phase}}

    oldest = member("a", first.get("cpu", "1"), first.get("phase", "Pending"))
    return [cluster_queue("two", 2), local_queue("two"), oldest, member("b"), member("c")]
