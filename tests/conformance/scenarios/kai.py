"""KAI: the group that it derives for each kind, its queues, and the classes that tie a job to a quota."""

from tests.conformance import PLAY
from tests.conformance.build import jobs
from tests.conformance.build.cluster import kai_group, kai_queue, nodes, resource_quota
from tests.conformance.build.jobs import KAI_QUEUE
from tests.conformance.documents import merged
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import KAI

MINIMUM = "kai.scheduler/batch-min-member"
PREEMPTIBILITY = "kai.scheduler/preemptibility"
SKIP = {"kai.scheduler/skip-podgrouper": "true"}
IN_GROUP = {"pod-group-name": PLAY}
QUEUED = {KAI_QUEUE: PLAY}
CHILD, PARENT = f"{PLAY}-child", f"{PLAY}-parent"
OVER_LIMIT, OVER_QUOTA, NOT_READY = "OverLimit", "NonPreemptibleOverQuota", "NotReady"
UNGROUPED = "PodGrouperWarning"
FEWER = "(?i)lower|fewer"
HIGH = {"priorityClass": "high"}


def pod(**options):
    return jobs.template("kai-scheduler", **options)


def job(template=None, pods=3, minimum=3, labels=None, annotations=None):
    annotations = {MINIMUM: None if minimum is None else str(minimum)} | (annotations or {})
    return jobs.batch_job(template or pod(), pods, labels=QUEUED | (labels or {}), annotations=annotations)


def pytorch(template=None, labels=None, **options):
    return jobs.kubeflow_job(pod=template or pod(), labels=QUEUED | (labels or {}), **options)


def mpi(**options):
    return jobs.mpi_job(pod(), labels=QUEUED, **options)


def ray(**workers):
    return jobs.ray_cluster(labels=QUEUED, workerGroupSpecs=[jobs.ray_workers(**workers)])


def two_steps(annotations=None, second=None, **spec):
    steps = jobs.replicated_job("first", 1, pod()), jobs.replicated_job("second", 2, pod(), **second or {})
    return jobs.job_set(*steps, labels=QUEUED, annotations=annotations, **spec)


def spark(**options):
    role = {"schedulerName": "kai-scheduler"}
    return jobs.spark_application(labels=QUEUED, driver=role, executor=role, **options)


def on_kai(name, submitted, cluster=None, **fields):
    return Scenario(name=name, on=KAI, job=submitted, cluster=cluster or [kai_queue()], **fields)


def sound(name, submitted, minimum, cluster=None, asks=None, **fields):
    asks = {"queue": PLAY, "minimum": minimum} | (asks or {})
    return on_kai(f"sound-{name}", submitted, cluster, asks=asks, quiet=True, **fields)


def stuck(name, submitted, status, rule, fix, cluster=None, **fields):
    return on_kai(name, submitted, cluster, stuck=status, rule=rule, fix=fix, **fields)


def derived_groups():
    """kinds.py has a Job, an MPIJob, a PyTorchJob, a JobSet, a LeaderWorkerSet and a RayCluster."""
    queued_pod = pod(labels=QUEUED)
    for kind in ("TFJob", "XGBoostJob", "JAXJob"):
        yield sound(kind.lower(), jobs.kubeflow_job(kind, pod(), labels=QUEUED), 3)
    yield sound("paddlejob", jobs.kubeflow_job("PaddleJob", queued_pod), 1)
    yield sound("job-without-minimum", job(minimum=None), 1)
    yield sound("job-in-its-project", jobs.batch_job(pod(), labels={"project": PLAY}), 1)
    schedule = {"schedule": "* * * * *", "concurrencyPolicy": "Forbid", "jobTemplate": job()}
    schedule = merged(
        schedule, {"jobTemplate": {"apiVersion": None, "kind": None, "metadata": {"name": None}}}
    )
    yield sound(
        "cron-job", job() | {"kind": "CronJob", "metadata": {"name": "job"}, "spec": schedule}, 1, pods=3
    )
    yield sound("deployment", jobs.deployment(pod(), labels=QUEUED), 1, asks={"groupClass": "inference"})
    yield sound("stateful-set", jobs.stateful_set(pod(), labels=QUEUED), 1, asks={"groupClass": "train"})
    yield sound("pod", jobs.bare_pod(queued_pod), 1)
    yield sound("pods-in-a-named-group", [kai_group(), *jobs.bare_pods(pod(annotations=IN_GROUP))], 3)
    yield sound("elastic-pytorchjob", pytorch(elasticPolicy={"minReplicas": 2, "maxReplicas": 3}), 2)
    yield sound("mpi-job-whose-launcher-waits", mpi(launcherCreationPolicy="WaitForWorkersReady"), 3)
    yield sound("job-set-in-order", two_steps(startupPolicy={"startupPolicyOrder": "InOrder"}), 1)
    yield sound("train-job", jobs.train_job(labels=QUEUED), 3, [kai_queue(), jobs.training_runtime(pod())])
    leader_first = jobs.leader_worker_set(pod(), labels=QUEUED, startupPolicy="LeaderReady")
    yield sound("leader-worker-set-with-leader-first", leader_first, 3)
    yield sound("ray-cluster-above-its-minimum", ray(minReplicas=1), 2)
    yield sound("ray-job", jobs.ray_job(labels=QUEUED), 3)
    yield sound("ray-service", jobs.ray_service(labels=QUEUED), 3)
    yield sound("spark", spark(), 1)
    yield sound("app-wrapper", jobs.app_wrapper(job()), 3)


def queues():
    family = [kai_queue(), kai_queue(CHILD, parent=PLAY)]
    to_child = Fix(CHILD, job=job(labels={KAI_QUEUE: CHILD}))
    yield stuck("job-in-parent-queue", job(), "Unschedulable", "queue-not-leaf", to_child, family)
    adopted = Fix("Create that parent", cluster=[kai_queue(PARENT), kai_queue(parent=PARENT)])
    orphan = [kai_queue(parent=PARENT)]
    yield stuck("job-in-orphaned-queue", job(), "QueueDoesNotExist", "queue-not-found", adopted, orphan)
    east = [kai_queue(labels={"kai.scheduler/node-pool": "east"})]
    same_pool = Fix(cluster=[kai_queue()])
    yield stuck("queue-in-another-pool", job(), "QueueDoesNotExist", "queue-not-found", same_pool, east)
    other = [kai_queue(), kai_queue(CHILD)]
    yield on_kai(
        "template-names-another-queue",
        job(pod(labels={KAI_QUEUE: CHILD})),
        other,
        asks={"queue": CHILD},
        rule="queue-mismatch",
        fix=Fix("Name the same queue", job=job(pod(labels=QUEUED)), asks={"queue": PLAY}),
    )
    lists = {"plain": ["default-queue"], "own": {"kai": ["default-*"]}}
    for name, listed in lists.items():
        policy = {"namespaces": [{"selector": {}, "allowedQueues": listed}]}
        allowed = Fix("default-", job=job(labels={KAI_QUEUE: "default-queue"}))
        yield on_kai(f"queue-not-in-{name}-list", job(), policy=policy, rule="queue-not-allowed", fix=allowed)


def ceilings():
    rule, smaller = "gang-exceeds-queue", Fix(FEWER, job=job(pods=2, minimum=2))
    yield stuck("job-above-limit", job(), OVER_LIMIT, rule, smaller, [kai_queue(limit=2)])
    family = [kai_queue(PARENT, limit=2), kai_queue(parent=PARENT)]
    yield stuck("job-above-parents-limit", job(), OVER_LIMIT, rule, smaller, family)
    yield sound("job-at-limit-and-above-quota", job(), 3, [kai_queue(quota=0, limit=3)])

    def using(**requests):
        return job(pod(resources={"requests": requests}))

    megabytes = [kai_queue(memory={"quota": -1, "limit": 3000})]
    decimal = Fix(FEWER, job=using(memory="1000M"))
    yield stuck("job-above-memory-limit", using(memory="1000Mi"), OVER_LIMIT, rule, decimal, megabytes)
    no_memory = Fix(FEWER, job=job())
    omitted = [kai_queue(memory={"overQuotaWeight": 1})]
    yield stuck("job-needs-omitted-resource", using(memory="1Mi"), OVER_LIMIT, rule, no_memory, omitted)

    gpus = {"nodes": nodes(resources={"nvidia.com/gpu": "4"}, labels={"nvidia.com/gpu.memory": "40000"})}
    one_gpu, whole = (
        [kai_queue(gpu={"quota": -1, "limit": 1})],
        pod(resources={"limits": {"nvidia.com/gpu": "1"}}),
    )
    single = Fix(FEWER, job=job(whole, 1, 1))
    yield stuck("job-above-gpu-limit", job(whole), OVER_LIMIT, rule, single, one_gpu, **gpus)
    halves = job(pod(annotations={"gpu-fraction": "0.5"}))
    yield stuck("gpu-fractions-above-limit", halves, OVER_LIMIT, rule, single, one_gpu, **gpus)

    small = [kai_queue(quota=2)]
    lower = Fix("priority below 100", job=job(pod(priority="low")))
    yield stuck("non-preemptible-job-above-quota", job(pod(priority="high")), OVER_QUOTA, rule, lower, small)
    family = [kai_queue(PARENT, quota=2), kai_queue(parent=PARENT)]
    labelled = job(labels={"priorityClassName": "build"})
    yield stuck("class-label-above-parents-quota", labelled, OVER_QUOTA, rule, lower, family)
    protected = job(labels={PREEMPTIBILITY: "non-preemptible"})
    yielding = job(pod(priority="high"), labels={PREEMPTIBILITY: "preemptible"})
    yield stuck(
        "non-preemptible-label", protected, OVER_QUOTA, rule, Fix("to preemptible", job=yielding), small
    )
    serving = jobs.deployment(pod(), labels=QUEUED)
    lower = Fix("priority below 100", job=jobs.deployment(pod(priority="low"), labels=QUEUED))
    yield stuck("deployment-without-quota", serving, OVER_QUOTA, rule, lower, [kai_queue(quota=0)])
    cluster, lower = ({"ray.io/priority-class-name": name} | QUEUED for name in ("high", "low"))
    lower = Fix("priority below 100", job=jobs.ray_cluster(labels=lower))
    yield stuck("ray-class-above-quota", jobs.ray_cluster(labels=cluster), OVER_QUOTA, rule, lower, small)
    two_pods = [kai_queue(), resource_quota({"pods": "2"})]
    yield stuck(
        "job-above-resource-quota", job(), NOT_READY, "gang-exceeds-resource-quota", smaller, two_pods
    )


def classes():
    given = {"class": "high", "groupClass": "high"}
    yield sound("job-whose-pods-get-its-class", pytorch(policy=HIGH), 3, [kai_queue(quota=3)], given)
    preemptible = pytorch(policy=HIGH, labels={PREEMPTIBILITY: "preemptible"})
    yield sound("preemptible-job-whose-pods-get-its-class", preemptible, 3, [kai_queue(quota=0)], given)
    members = [kai_group(priorityClassName="high"), *jobs.bare_pods(pod(annotations=IN_GROUP))]
    yield sound("pods-that-get-their-groups-class", members, 3, asks=given)
    joining = [kai_group(), job(minimum=None, annotations=SKIP | IN_GROUP)]
    left_out = {"stuck": "Pod: Pending, with no condition", "twin": Fix(job=job())}
    yield sound("job-whose-pods-get-its-group", joining, 3, asks={"group": PLAY}, **left_out)
    raised = Fix("quota raised", cluster=[kai_queue(quota=3)], asks=given)
    yield on_kai(
        "class-withheld", mpi(policy=HIGH), [kai_queue(quota=0)], rule="gang-exceeds-queue", fix=raised
    )
    elastic = pytorch(policy=HIGH, elasticPolicy={"minReplicas": 2, "maxReplicas": 3})
    rule = "class-prevents-borrowing"
    yield on_kai("class-withheld-from-elastic-job", elastic, [kai_queue(quota=2)], rule=rule, fix=raised)
    yield on_kai(
        "missing-class-label",
        job(labels={"priorityClassName": "hihg"}),
        asks={"groupClass": "high"},
        rule="priority-class-not-found",
        fix=Fix("high", job=job(labels={"priorityClassName": "high"})),
    )
    only_low = {
        "namespaces": [{"selector": {}, "allowedQueues": {"kai": ["*"]}, "allowedPriorityClasses": ["low"]}]
    }
    yield sound("deployment-beside-a-class-list", jobs.deployment(pod(), labels=QUEUED), 1, policy=only_low)
    yield on_kai(
        "class-label-not-in-list",
        job(labels={"priorityClassName": "high"}),
        policy=only_low,
        rule="priority-class-not-allowed",
        fix=Fix("low", job=job(labels={"priorityClassName": "low"})),
    )


def minimums():
    too_high, three = "min-available-exceeds-replicas", Fix(r"\b3\b", job=job())
    yield stuck("job-minimum-too-high", job(minimum=4), NOT_READY, too_high, three)
    fitting = Fix(r"\b3\b", job=mpi(policy={"minAvailable": 3}))
    yield stuck("mpi-minimum-too-high", mpi(policy={"minAvailable": 5}), NOT_READY, too_high, fitting)
    short = {"template": {"spec": {"parallelism": 4}}}
    short = merged(jobs.replicated_job(pod=pod()), short)
    even = Fix(r"\b3\b", job=jobs.job_set(jobs.replicated_job(pod=pod()), labels=QUEUED))
    yield stuck("job-set-with-few-completions", jobs.job_set(short, labels=QUEUED), NOT_READY, too_high, even)
    number = Fix("whole number", job=job())
    yield stuck("job-minimum-in-words", job(minimum="three"), UNGROUPED, "min-available-invalid", number)
    after = {"dependsOn": [{"name": "first", "status": "Ready"}]}
    first_alone = Fix("batch-min-member to 1", job=two_steps({MINIMUM: "1"}, after))
    yield stuck(
        "job-set-with-dependency", two_steps(second=after), NOT_READY, "min-available-deadlock", first_alone
    )

    rule = "group-never-forms"
    uncounted = merged(mpi(), {"spec": {"mpiReplicaSpecs": {"Launcher": {"replicas": None}}}})
    counted = Fix("1 or more", job=mpi())
    yield stuck("mpi-role-without-replicas", uncounted, UNGROUPED, rule, counted, pods=3)
    yield stuck("job-minimum-of-zero", job(minimum=0), UNGROUPED, rule, Fix("1 or more", job=job(minimum=1)))
    yield stuck(
        "ray-workers-below-minimum", ray(replicas=1), UNGROUPED, rule, Fix("Raise", job=ray()), pods=3
    )
    emptied = Fix("to 0", job=ray(suspend=True, replicas=0, minReplicas=0))
    yield stuck("ray-workers-suspended", ray(suspend=True), NOT_READY, rule, emptied)
    with_kai = Fix("kai-scheduler", job=mpi())
    yield stuck("mpi-launcher-on-another-scheduler", mpi(launcher=jobs.template()), NOT_READY, rule, with_kai)


def named_groups():
    member = pod(annotations=IN_GROUP)
    created = Fix("Create the group", cluster=[kai_queue(), kai_group()])
    untouched = "Pod: Pending, with no condition"
    yield stuck("pods-in-missing-group", jobs.bare_pods(member), untouched, "group-not-found", created)
    joining, larger = job(member, minimum=None, annotations=SKIP), [kai_queue(), kai_group(minimum=4)]
    lowered = Fix("minimum to 3", cluster=[kai_queue(), kai_group()])
    yield stuck("group-larger-than-job", joining, NOT_READY, "group-larger-than-members", lowered, larger)
    yield on_kai(
        "job-names-a-group",
        job(member, minimum=None),
        [kai_queue(), kai_group()],
        asks={"group": PLAY},
        rule="group-name-overwritten",
        fix=Fix("skip-podgrouper", job=joining),
    )
    yield on_kai(
        "job-on-default-scheduler",
        job(jobs.template(labels=QUEUED)),
        asks={"queue": PLAY},
        rule="scheduler-mismatch",
        fix=Fix("kai-scheduler", job=job(pod(labels=QUEUED))),
    )


SCENARIOS = [*derived_groups(), *queues(), *ceilings(), *classes(), *minimums(), *named_groups()]
