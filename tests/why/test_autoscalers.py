"""A scale-up that is under way, one that has failed for now, and one that will never be tried."""

import json

import pytest

from tests.conformance.documents import merged, renamed
from tests.engine.nodes import admission_check, apart, flavor, queue_of
from tests.engine.pools import POOL_NAME, group, node_groups, pool
from tests.offline.commands import run_json
from tests.snapshot.corpus import as_snapshot, pared, stored
from tests.why.scenes import (
    NAMESPACE,
    at,
    condition,
    event,
    gang,
    node,
    obj,
    pod,
    queued_job,
    running,
    template,
    why,
    workload,
)

SYSTEM = node("system", 1)
*JOB, FIRST, SECOND = WAITING = gang(cpu=4)
PODS = FIRST, SECOND
SCALING_UP, OUT_OF_STOCK, UNKNOWN = (
    "waiting nodes-scaling-up",
    "waiting nodes-out-of-stock",
    "unknown unknown",
)
NO_NODE, TOO_FEW = "stuck pod-fits-no-node", "stuck gang-exceeds-nodes"
ORDERED = "TriggeredScaleUp", "pod triggered scale-up: [{gpus 0->2 (max: 4)}]"
AT_LIMIT = "all available instance types exceed limits for nodepool (NodePool=gpus)"


def answer(*objects, says=""):
    """The same from the objects as from their snapshot."""
    result = why(*objects)
    saved = as_snapshot(pared(json.loads(json.dumps(objects))), "json").replace(
        "2026-12-25T18:00", at(3)[:16]
    )
    [again] = run_json("why", "train", "--objects=-", "-n", NAMESPACE, stdin=saved)["results"]
    assert (again["state"], again["cause"]) == (result["state"], result["cause"])
    assert says in result["message"]
    assert says in again["message"]
    return f"{result['state']} {result['cause']}"


def told(reason, message, minute=1, pods=PODS):
    return [event(each, reason, message, minute) for each in pods]


def declined(reasons, minute=2, **options):
    return told("NotTriggerScaleUp", f"pod didn't trigger scale-up: {reasons}", minute, **options)


def refused(reasons, minute=2, **options):
    return told("FailedScheduling", f"Failed to schedule pod, {reasons}", minute, **options)


def nominated(to="nodeclaim/gpus-a", **options):
    return told("Nominated", f"Pod should schedule on: {to}", **options)


def claim(name="gpus-a", *conditions):
    made = obj("karpenter.sh/v1", "NodeClaim", name, status={"conditions": list(conditions)})
    return merged(made, {"metadata": {"namespace": None}})


def stock_out(name="gpus-a", words="insufficient capacity"):
    made = event(claim(name), "InsufficientCapacityError", f"NodeClaim {name} event: {words}")
    return merged(made, {"metadata": {"namespace": "default"}})


def member(name, cpu=4):
    return node(name, cpu, metadata={"labels": {POOL_NAME: "gpus", "karpenter.sh/initialized": "true"}})


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ([], SCALING_UP),
        ([condition("Launched", "Unknown", "AwaitingReconciliation")], SCALING_UP),
        ([condition("Launched", True), condition("Registered", "Unknown", "NodeNotFound")], SCALING_UP),
        ([condition("Launched", "Unknown", "VCPULimitExceeded")], UNKNOWN),
        ([condition("Launched", "Unknown", "LaunchFailed")], UNKNOWN),
        ([condition("Initialized", True)], UNKNOWN),
    ],
)
def test_a_nomination_is_as_good_as_its_claim(conditions, expected):
    assert answer(*WAITING, SYSTEM, pool(), claim("gpus-a", *conditions), *nominated()) == expected


def test_a_clusters_only_pool_is_not_ready():
    assert answer(*WAITING, SYSTEM, pool(ready="False"), says="NodePool gpus isn't ready") == NO_NODE
    assert why(*WAITING, SYSTEM, pool(ready="False"))["fix"] == "Have the pool repaired."
    assert answer(*WAITING, SYSTEM, pool()) == UNKNOWN


def test_a_claim_that_is_gone():
    cluster = *WAITING, SYSTEM, pool(), claim("other"), *nominated()
    assert answer(*cluster, says="NodePool gpus may yet") == UNKNOWN
    assert answer(*cluster, stock_out()) == OUT_OF_STOCK
    assert answer(*cluster, stock_out(words="VcpuLimitExceeded: more than allowed")) == UNKNOWN


@pytest.mark.parametrize(
    "words",
    [
        "nodepool requirements filtered out all available instance types",
        "no instance type has the required offering, requirements=a, resources=b",
        "no instance type had enough resources or had a required offering",
    ],
)
def test_no_offering_is_a_wait_only_if_such_a_machine_was_ordered_before(words):
    assert answer(*WAITING, SYSTEM, pool(), *refused(words)) == UNKNOWN
    assert answer(*WAITING, SYSTEM, pool(), *nominated(), *refused(words)) == OUT_OF_STOCK


def test_a_machine_that_does_not_exist_or_is_out_of_stock():
    cluster = *WAITING, SYSTEM, pool(), *refused("no instance type met all requirements, requirements=a")
    assert answer(*cluster, says="no instance type met") == NO_NODE
    assert answer(*cluster, stock_out("gpus-another")) == UNKNOWN
    assert answer(*cluster, stock_out(), *nominated()) == OUT_OF_STOCK


@pytest.mark.parametrize(
    "words",
    [
        'incompatible requirements, label "a" does not have known values',
        "did not tolerate taint (taint=a:NoSchedule)",
        "no instance type has enough resources, requirements=a",
        "pod has Dynamic Resource Allocation requirements that are not yet supported by Karpenter",
        # That pool is at its limit, and doesn't suit anyway.
        "all available instance types exceed limits for nodepool (NodePool=web); did not tolerate taint",
    ],
)
def test_a_refusal_leaves_todays_nodes(words):
    assert answer(*WAITING, SYSTEM, pool(), *refused(words), says="Karpenter adds no node") == NO_NODE
    busy = node("big", 8), *running("rival", 8, "big")
    assert answer(*WAITING, *busy, pool(), *refused(words)) == "waiting nodes-full"


def test_a_limit_may_be_why_only_small_machines_are_left():
    cluster = *WAITING, SYSTEM, pool(limits={"cpu": "10"}), *refused("no instance type has enough resources")
    assert answer(*cluster) == NO_NODE
    assert answer(*cluster, member("small", 3), *running("rival", 3, "small")) == UNKNOWN


def test_only_arithmetic_tells_a_busy_pool_from_a_small_one():
    full = refused(AT_LIMIT)
    assert (
        answer(*WAITING, SYSTEM, pool(limits={"cpu": "6"}), *full, says="NodePool gpus is capped at 6")
        == TOO_FEW
    )
    busy = member("a"), member("b"), *running("rival", 4, "a", "b")
    assert answer(*WAITING, *busy, pool(limits={"cpu": "8"}), *full) == "waiting nodes-full"


def test_a_limit_that_the_gang_has_used_up_by_itself():
    cluster = *WAITING, SYSTEM, pool(limits={"cpu": "10"}), member("a", 7), *refused(AT_LIMIT, pods=[SECOND])
    assert answer(*cluster, says="No other job") == TOO_FEW
    assert answer(*cluster, *running("rival", 1, "a")) == UNKNOWN
    assert answer(*cluster, claim(), *nominated(pods=[FIRST])) == UNKNOWN


@pytest.mark.parametrize(
    ("limits", "enough", "spec"),
    [({"cpu": "8"}, {"cpu": "12"}, {}), ({"cpu": "8"}, {"cpu": "12"}, {"affinity": apart({})})],
)
def test_the_pods_that_run_count_against_the_limit(limits, enough, spec):
    # The template alone proves nothing here: its pods were given their selector later.
    made, its_group, *pods = gang(cpu=4, placed=("a", "b"), waiting=1, **spec)
    selecting = [merged(each, {"spec": {"nodeSelector": {POOL_NAME: "gpus"}}}) for each in pods]
    cluster = made, its_group, *selecting, member("a"), member("b"), pool("open")
    assert answer(*cluster, pool(limits=limits), says="NodePool gpus is capped at") == TOO_FEW
    assert answer(*cluster, pool(limits=enough)) == UNKNOWN


def test_pods_are_held_to_the_pools_as_they_are():
    taint = {"key": "dedicated", "effect": "NoSchedule"}
    tainted, tolerant = (
        pool(taints=[taint]),
        [merged(each, {"spec": {"tolerations": [taint]}}) for each in PODS],
    )
    assert answer(*WAITING, SYSTEM, tainted, says="has the taint") == NO_NODE
    assert answer(*JOB, *tolerant, SYSTEM, tainted) == UNKNOWN
    assert answer(*JOB, *tolerant, SYSTEM, tainted, claim(), *nominated()) == SCALING_UP


def test_nodes_on_order_for_every_pod_beat_our_sums():
    assert answer(*WAITING, SYSTEM, pool(limits={"cpu": "4"}), claim(), *nominated()) == SCALING_UP


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (group("gpus", 4, target=2), SCALING_UP),
        (group("gpus", 4, scale_up="Backoff"), OUT_OF_STOCK),
        (group("gpus", 4), UNKNOWN),
    ],
)
def test_the_status_says_what_became_of_a_scale_up(status, expected):
    later = event(JOB[0], "FailedScheduling", "", 3)
    assert answer(*WAITING, SYSTEM, node_groups(status), *told(*ORDERED), later) == expected


@pytest.mark.parametrize(
    ("reasons", "expected"),
    [
        ("1 Insufficient cpu, 1 in backoff after failed scale-up", OUT_OF_STOCK),
        ("1 max node group size reached, 1 not ready for scale-up", OUT_OF_STOCK),
        ("2 Insufficient cpu", NO_NODE),
        ("1 max node group size reached", NO_NODE),
        ("max total nodes in cluster reached", UNKNOWN),
        ('1 exceeded quota: "cluster-wide", resources: cpu', UNKNOWN),
        ("1 max cluster cpu, memory limit reached", UNKNOWN),
    ],
)
def test_cluster_autoscalers_refusals(reasons, expected):
    assert answer(*WAITING, SYSTEM, node_groups(group("gpus", 4)), *declined(reasons)) == expected


def test_nodes_are_ordered_for_only_part_of_the_gang():
    cluster = *WAITING, SYSTEM, node_groups(group("gpus", 1, target=1))
    words = *told(*ORDERED, pods=[FIRST]), *declined("1 max node group size reached", pods=[SECOND])
    assert answer(*cluster, *words, says="adds no node for 1 pod") == TOO_FEW
    assert answer(*cluster, *words, *gang("rival")) == UNKNOWN


@pytest.mark.parametrize(
    ("why_not", "expected"), [("out of resources", OUT_OF_STOCK), ("quota exceeded", UNKNOWN)]
)
def test_gke(why_not, expected):
    words = f"Node scale up in zones a associated with this pod failed: GCE {why_not}. Pod is at risk."
    failed = *WAITING, SYSTEM, *told("FailedScaleUp", words)
    assert answer(*failed) == expected
    backoff = told("NotTriggerScaleUp", "Pod didn't trigger scale-up: 1 in backoff after failed scale-up", 2)
    assert answer(*failed, *backoff) == expected


def with_reason(made, reason):
    return merged(made, {"status": {"conditions": [condition("PodScheduled", False, reason)]}})


@pytest.mark.parametrize("autoscaler", [pool(), node_groups(group("gpus", 4))], ids=["pool", "groups"])
def test_a_gang_is_stranded_between_volcano_and_the_autoscaler(autoscaler):
    stranded = *JOB, with_reason(FIRST, "Schedulable"), SECOND, autoscaler
    assert answer(*stranded, node("idle"), says="stranded") == TOO_FEW
    assert answer(*stranded, node("idle"), node("b"), *running("rival", 4, "b")) == "waiting nodes-full"
    assert answer(*WAITING, autoscaler, node("idle")) == UNKNOWN


def test_an_order_may_leave_out_the_pods_that_volcano_has_room_for():
    *job, one, two, three = gang(cpu=4, waiting=3)
    cluster = *job, with_reason(one, "Schedulable"), two, three, node("idle"), pool(), claim()
    assert answer(*cluster, *nominated(pods=[three]), says="too few") == UNKNOWN
    assert answer(*cluster, *nominated(pods=[two, three])) == SCALING_UP


def test_pods_that_no_autoscaler_looks_at():
    skipped = [with_reason(each, "SchedulingSkipped") for each in PODS]
    assert answer(*JOB, *skipped, SYSTEM, pool(), says="No autoscaler sees its pods") == NO_NODE
    expendable = [merged(each, {"spec": {"priority": -11}}) for each in PODS]
    assert answer(*JOB, *expendable, SYSTEM, node_groups(group("gpus", 4)), says="below -10") == UNKNOWN


def test_kai_may_mark_no_pod():
    made = pod(
        "train", of=template(4, {"annotations": {"pod-group-name": "pg"}}, schedulerName="kai-scheduler")
    )
    said = {
        "type": "UnschedulableOnNodePool",
        "reasons": [{"reason": "PodSchedulingErrors", "message": "no room"}],
    }
    spec = {"minMember": 1, "queue": "q", "markUnschedulable": False}
    its_group = obj(
        "scheduling.run.ai/v2alpha2",
        "PodGroup",
        "pg",
        made,
        spec=spec,
        status={"schedulingConditions": [said]},
    )
    cluster = made, its_group, SYSTEM, pool()
    assert why(*cluster, name="pod/train")["state"] == "unknown"
    result = why(*cluster, event(made, "FailedScheduling", "", 11), name="pod/train")
    assert result["cause"] == "pod-fits-no-node"
    assert "marks none of them" in result["message"]


CLUSTER = [
    SYSTEM,
    *stored([flavor("f"), admission_check("kueue.x-k8s.io/provisioning-request", "nodes")]),
    *stored(renamed(queue_of({"f": 99}, {"nodes": None}), '"lq"', '"team"')),
]
QUEUED = queued_job()
CHECKED = workload(
    QUEUED,
    condition("QuotaReserved", True),
    status={"admissionChecks": [{"name": "nodes", "state": "Pending"}]},
)


def request(*conditions, its_class="queued-provisioning.gke.io", name="request-1", owner=CHECKED, minute=0):
    fields = {"spec": {"provisioningClassName": its_class}, "status": {"conditions": list(conditions)}}
    return obj("autoscaling.x-k8s.io/v1", "ProvisioningRequest", name, owner, minute, **fields)


@pytest.mark.parametrize(
    ("conditions", "expected", "says"),
    [
        ([], UNKNOWN, "No autoscaler has answered"),
        ([condition("Accepted", True)], SCALING_UP, "request-1"),
        ([condition("Provisioned", False, "ResourcePoolExhausted")], OUT_OF_STOCK, "request-1"),
        ([condition("Provisioned", False, "QuotaExceeded")], UNKNOWN, "QuotaExceeded"),
        ([condition("Provisioned", False, "CapacityIsNotFound")], UNKNOWN, "CapacityIsNotFound"),
        ([condition("Failed", True, "MultiplePodSetsUnsupported")], UNKNOWN, "MultiplePodSetsUnsupported"),
    ],
)
def test_a_provisioning_request(conditions, expected, says):
    assert answer(QUEUED, CHECKED, *CLUSTER, request(*conditions), says=says) == expected


def test_only_the_jobs_own_latest_request_counts():
    failed, accepted = condition("Failed", True, "Expired"), condition("Accepted", True)
    again = request(accepted, name="request-2", minute=1)
    others = request(failed, name="other", owner=workload(queued_job("other")), minute=2)
    assert answer(QUEUED, CHECKED, *CLUSTER, request(failed), again, others) == SCALING_UP


def test_a_request_that_only_checks_for_room():
    no_room = condition("Provisioned", False, "CapacityIsNotFound")
    checks = request(no_room, its_class="check-capacity.autoscaling.x-k8s.io")
    assert answer(QUEUED, CHECKED, *CLUSTER, checks, says="no nodes will be added") == UNKNOWN
