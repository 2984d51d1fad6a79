"""Gangs beside Karpenter and Cluster Autoscaler: scale-ups, limits, and nodes that are taken away again."""

from contextlib import suppress

from tests.conformance import JOB, PLAY, RIVAL
from tests.conformance.build import jobs
from tests.conformance.build.cluster import (
    KUEUE_API,
    POOL,
    cluster_queue,
    flavor,
    local_queue,
    nodes,
    resource,
    volcano_queue,
)
from tests.conformance.build.jobs import KUEUE_QUEUE, template
from tests.conformance.build.pools import (
    CAPACITY_TYPE,
    CPUS,
    GPU,
    GPUS,
    INSTANCE_TYPE,
    POOL_NAME,
    SYSTEM,
    ZONE,
    Machine,
    node_group,
    node_pool,
    requirement,
)
from tests.conformance.random_families import BALLAST
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.scenarios.nodes import APART, GANG, POD, TAINT
from tests.conformance.stages import (
    AUTOSCALER_KUEUE,
    AUTOSCALER_VOLCANO,
    KARPENTER_ENQUEUE,
    KARPENTER_KUEUE,
    KARPENTER_VOLCANO,
)
from tests.harness.processes import wait_until

ALONE = {"labels": {"app": JOB}, "affinity": APART}
NO_SCALE_DOWN = {"mutations": {"no-scale-down": True}}
REFUSED = "FailedScheduling: Failed to schedule pod"
NOT_TRIGGERED, AT_MAXIMUM = "NotTriggerScaleUp", "max node group size reached"
PASSED_OVER = "Pod: PodScheduled=False Schedulable"
QUOTAS = {"cpu": 1000, GPU: 100, "memory": "1Ti"}
EIGHT_CPUS = requirement(CPUS, "In", 8)
# The plays share Volcano, which gives each queue a share of all the nodes.
ROOMY = [*SYSTEM, *BALLAST]
PRODUCT = {"nvidia.com/gpu.product": "L4"}


def pod(cpu=6, gpus=0, select=None, **spec):
    resources = {"requests": {"cpu": str(cpu)}} | ({"limits": {GPU: str(gpus)}} if gpus else {})
    return template(resources=resources, nodeSelector=POOL | (select or {}), **spec)


def on_volcano(pods, **options):
    return jobs.volcano_job(pod(**options), pods)


def on_kueue(pods, **options):
    return jobs.batch_job(pod(**options), pods, labels={KUEUE_QUEUE: "team"})


VOLCANO_QUEUES = (volcano_queue(),)
KUEUE_QUEUES = (flavor(), cluster_queue(quotas=QUOTAS), local_queue())


def while_the_nodes_boot(words):
    def then(play):
        play.shows(words)
        play.is_waiting()
        play.venue.cloud.release(play)

    return then


def hold_the_nodes(play):
    play.venue.cloud.hold(play)


def settle(play):
    """An autoscaler may refuse a pod in one round, and find it a node in the next."""
    play.calm(15)


def _uids(play, named):
    return {each["metadata"]["uid"] for each in play.pods(named)}


def offer_a_node_for_all(play):
    """Once a pod that nothing protects has been moved, the autoscaler has had its chance at the gang."""
    play.runs()
    play.submit(jobs.deployment(pod(3), 1, name=RIVAL))
    play.runs(1, RIVAL)
    first = {named: _uids(play, named) for named in (JOB, RIVAL)}
    play.given(*nodes(1, cpu=64, name="spare"))

    def has_lost_a_pod(named):
        return bool(first[named] - _uids(play, named))

    play.until(lambda: has_lost_a_pod(RIVAL), "the rival's pod to be evicted")
    with suppress(TimeoutError):
        wait_until(lambda: has_lost_a_pod(JOB), "one of the gang's pods to be evicted", 45)
    play.note(evicted=has_lost_a_pod(JOB))


def beside_karpenter(stage, job, queues):
    def scenario(name, *pools, fix=None, advice=None, **fields):
        """`fix` has the job, or the pools, with which it runs."""
        changes = {"cluster": [*queues, *fix]} if isinstance(fix, list) else {"job": fix}
        hangs = {"stuck": REFUSED, "then": settle, "fix": Fix(advice, then=None, **changes)} if fix else {}
        fields = {"nodes": ROOMY if stage is KARPENTER_VOLCANO else SYSTEM, "quiet": not fix} | hangs | fields
        return Scenario(name=name, on=stage, cluster=[*queues, *pools], **fields)

    sixteen_gpus = node_pool(limits={GPU: 16})
    return [
        scenario(
            "scale-up-from-zero",
            sixteen_gpus,
            job=job(2, gpus=8),
            before=hold_the_nodes,
            then=while_the_nodes_boot("Nominated"),
            waits_for="nodes-scaling-up",
        ),
        scenario(
            "pool-stops-below-the-gang",
            sixteen_gpus,
            job=job(3, gpus=8),
            rule=GANG,
            advice="have the limit raised",
            fix=[node_pool(limits={GPU: 24})],
        ),
        scenario(
            "pool-contradicts-the-selector",
            node_pool(requirement(CAPACITY_TYPE, "In", "spot")),
            job=job(2, select={CAPACITY_TYPE: "on-demand"}),
            rule=POD,
            advice="have the pool allow it",
            fix=[node_pool()],
        ),
        scenario(
            "label-is-not-declared",
            node_pool(),
            job=job(2, gpus=1, select=PRODUCT),
            rule=POD,
            advice="have the pool declare it",
            fix=[node_pool(labels=PRODUCT)],
        ),
        scenario(
            "machines-are-too-small",
            node_pool(requirement(CPUS, "Lt", 17)),
            job=job(2, cpu=20),
            rule=POD,
            advice="Ask for less",
            fix=job(2, cpu=15),
        ),
        *([] if stage is KARPENTER_VOLCANO else _finer_points(scenario, job)),
    ]


def _finer_points(scenario, job):
    """No gang scheduler has a part in these, so one stage is enough."""
    two_pools = [node_pool(name=name, limits={GPU: most}) for name, most in (("reserved", 16), ("spot", 8))]
    return [
        scenario("limits-add-up", *two_pools, job=job(3, gpus=8)),
        scenario("limits-add-up-to-too-few", *two_pools, job=job(4, gpus=8), rule=GANG, fix=job(3, gpus=8)),
        scenario("pool-without-a-limit-helps", two_pools[1], node_pool(), job=job(3, gpus=8)),
        scenario(
            "provider-knows-the-label", node_pool(), job=job(2, select={ZONE: "b", INSTANCE_TYPE: "c-16"})
        ),
        scenario(
            "pool-is-misspelled",
            node_pool(),
            job=job(2, select={POOL_NAME: f"{PLAY}-pol"}),
            rule=POD,
            advice="Did you mean",
            fix=job(2, select={POOL_NAME: f"{PLAY}-pool"}),
        ),
        scenario(
            "pool-is-tainted",
            node_pool(taints=[TAINT]),
            job=job(2),
            rule=POD,
            advice="Add a toleration",
            fix=job(2, tolerations=[TAINT]),
        ),
        scenario(
            "cards-are-too-few",
            node_pool(requirement(GPUS, "In", 1, 4)),
            job=job(2, gpus=8),
            rule=POD,
            fix=job(2, gpus=4),
        ),
        scenario("limit-on-nodes-is-overshot", node_pool(limits={"nodes": 2}), job=job(3, **ALONE)),
        scenario(
            "limit-is-spent-a-machine-at-a-time",
            node_pool(EIGHT_CPUS, limits={"cpu": 16}),
            job=job(3, cpu=5),
            rule=GANG,
            fix=job(2, cpu=5),
        ),
        scenario(
            "static-pool-is-filling",
            node_pool(requirement(INSTANCE_TYPE, "In", "c-8"), replicas=2, disruption=None),
            job=job(2),
            before=hold_the_nodes,
            then=lambda play: play.venue.cloud.release(play),
        ),
    ]


def with_groups(*groups, before=None):
    def start(play):
        if before:
            before(play)
        play.venue.node_groups.start(play, groups)

    return start


def _no_stock(play):
    """The API server refuses the provider's nodes, as a cloud refuses a machine that it hasn't got."""
    api, nodes_created = "admissionregistration.k8s.io/v1", {"operations": ["CREATE"], "resources": ["nodes"]}
    rules = [{"apiGroups": [""], "apiVersions": ["v1"]} | nodes_created]
    refusal = {"expression": "!has(object.spec.providerID)", "message": "out of stock"}
    policy = {"matchConstraints": {"resourceRules": rules}, "validations": [refusal]}
    play.given(resource(api, "ValidatingAdmissionPolicy", PLAY, spec=policy), _STOCK_OUT)


_STOCK_OUT = resource(
    "admissionregistration.k8s.io/v1",
    "ValidatingAdmissionPolicyBinding",
    PLAY,
    spec={"policyName": PLAY, "validationActions": ["Deny"]},
)


def until_there_is_stock(play):
    play.shows("in backoff after failed scale-up")
    play.is_waiting()
    play.admin.delete(_STOCK_OUT | {"metadata": {"name": play.id}}).check()


def beside_cluster_autoscaler(stage, job, queues):
    # It shares the autoscaler of the job that hangs, and needs no node of it.
    small = jobs.batch_job(template(cpu="100m", nodeSelector=None), 1)
    twin = Fix(job=small, cluster=(), before=None, then=None, pods=None)

    def scenario(name, *groups, before=None, cluster=queues, **fields):
        fields = {"nodes": SYSTEM, "before": with_groups(*groups, before=before), "twin": twin} | fields
        return Scenario(name=name, on=stage, cluster=cluster, alone=True, **fields)

    common = [
        scenario(
            "scale-up-from-zero",
            node_group(4, Machine(64, 8)),
            job=job(2, gpus=8),
            quiet=True,
            before=hold_the_nodes,
            then=while_the_nodes_boot("TriggeredScaleUp"),
            waits_for="nodes-scaling-up",
        ),
        scenario(
            "group-stops-below-the-gang",
            node_group(2),
            job=job(3, **ALONE),
            stuck=f"{AT_MAXIMUM}|{PASSED_OVER}",
            rule=GANG,
            fix=Fix("(?i)lower|fewer", job=job(2, **ALONE)),
        ),
        scenario(
            "out-of-stock",
            node_group(4),
            job=job(2),
            quiet=True,
            before=_no_stock,
            then=until_there_is_stock,
            waits_for="nodes-out-of-stock",
        ),
    ]
    if stage is AUTOSCALER_VOLCANO:
        return [
            *common,
            scenario("stranded", node_group(4), nodes=[*SYSTEM, *nodes(2)], **STRANDED),
            scenario("consolidation-splits-a-gang", node_group(4, Machine(4)), **SPLIT),
        ]
    return [
        *common,
        scenario("groups-add-up", node_group(2), node_group(1, name="more"), job=job(3, **ALONE), quiet=True),
        scenario("no-group-suits", node_group(4), job=job(2, select=PRODUCT), stuck=NOT_TRIGGERED, cause=POD),
        scenario("machines-are-too-few", node_group(2), job=job(3), stuck=AT_MAXIMUM, cause=GANG),
        scenario(
            "nodes-are-ordered-first",
            node_group(4),
            cluster=WITH_PROVISIONING,
            job=job(3),
            quiet=True,
            before=hold_the_nodes,
            then=while_the_nodes_boot("Pod: PodScheduled=False"),
            waits_for="nodes-scaling-up",
        ),
        scenario(
            "ordered-nodes-are-out-of-stock",
            node_group(4),
            cluster=WITH_PROVISIONING,
            job=job(3),
            quiet=True,
            before=_no_stock,
            then=until_the_request_is_served,
            waits_for="nodes-out-of-stock",
        ),
    ]


def until_the_request_is_served(play):
    play.shows("ProvisioningRequest: Provisioned=False")
    play.until(lambda: "Backoff" in play.venue.node_groups.status(), "the group's backoff")
    play.is_waiting()
    play.admin.delete(_STOCK_OUT | {"metadata": {"name": play.id}}).check()


WITH_PROVISIONING = (
    resource(
        KUEUE_API,
        "ProvisioningRequestConfig",
        PLAY,
        spec={"provisioningClassName": "best-effort-atomic-scale-up.autoscaling.x-k8s.io"},
    ),
    resource(
        KUEUE_API,
        "AdmissionCheck",
        PLAY,
        spec={
            "controllerName": "kueue.x-k8s.io/provisioning-request",
            "parameters": {"apiGroup": "kueue.x-k8s.io", "kind": "ProvisioningRequestConfig", "name": PLAY},
        },
    ),
    flavor(),
    cluster_queue(quotas=QUOTAS, admissionChecksStrategy={"admissionChecks": [{"name": PLAY}]}),
    local_queue(),
)

# Volcano calls two of the pods Schedulable, and the autoscaler fits the other two onto the same idle nodes.
STRANDED = {
    "job": on_volcano(4),
    "stuck": PASSED_OVER,
    "then": settle,
    "cause": GANG,
}
SPLIT = {
    "job": on_volcano(2, cpu=3),
    "policy": NO_SCALE_DOWN,
    "then": offer_a_node_for_all,
    "asks": {"evicted": False},
    "quiet": True,
}

SCENARIOS = [
    *beside_karpenter(KARPENTER_VOLCANO, on_volcano, VOLCANO_QUEUES),
    *beside_karpenter(KARPENTER_KUEUE, on_kueue, KUEUE_QUEUES),
    Scenario(
        name="stranded",
        on=KARPENTER_VOLCANO,
        cluster=[*VOLCANO_QUEUES, node_pool(EIGHT_CPUS)],
        nodes=[*ROOMY, *nodes(2)],
        twin=Fix(nodes=ROOMY, then=None),
        **STRANDED,
    ),
    Scenario(
        name="consolidation-splits-a-gang",
        on=KARPENTER_VOLCANO,
        nodes=ROOMY,
        cluster=[*VOLCANO_QUEUES, node_pool(requirement(CPUS, "In", 4), consolidates=True)],
        **SPLIT,
    ),
    Scenario(
        name="enqueue-hides-the-gang",
        on=KARPENTER_ENQUEUE,
        alone=True,
        nodes=SYSTEM,
        cluster=[*VOLCANO_QUEUES, node_pool()],
        job=on_volcano(2),
        stuck="PodGroup: Unschedulable|Event on PodGroup: Unschedulable",
        then=settle,
        rule=GANG,
        fix=Fix("have nodes added first", nodes=[*SYSTEM, *nodes(2)], then=None),
        twin=Fix(job=jobs.batch_job(pod(), 1), cluster=(), then=None),
    ),
    *beside_cluster_autoscaler(AUTOSCALER_VOLCANO, on_volcano, VOLCANO_QUEUES),
    *beside_cluster_autoscaler(AUTOSCALER_KUEUE, on_kueue, KUEUE_QUEUES),
]
