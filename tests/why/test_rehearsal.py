"""What each scheduler does as jobs end, where that decides between `waiting` and `stuck`."""

import json

import pytest

from tests.conformance.documents import merged
from tests.why.busy import (
    CLASSES,
    COHORT,
    FLAVOR,
    SHIPPED_TIERS,
    cluster_queue,
    in_queue,
    kai_queue,
    kueue,
    queue,
    volcano,
    volcano_service,
    with_kai,
    with_kueue,
)
from tests.why.scenes import KUEUE, NO_CPU, at, blame, condition, job, node, obj, pod, pods_of, template, why
from webhook.status.table import fewest

NOWHERE = {"nodeSelector": {"pool": "none"}}
NO_TIMEOUT = kueue(featureGates={"DisableWaitForPodsReady": True})
LOST = {"status": {"conditions": [condition("Ready", "Unknown")]}}
NOT_READY = {"status": {"conditions": [condition("Ready", False)]}}


def with_uid(objects, kind, uid):
    return [merged(each, {"metadata": {"uid": uid}}) if each["kind"] == kind else each for each in objects]


def test_the_fewest_victims_are_taken_in_order_and_spared_if_not_needed():
    assert fewest([1, 2, 8, 4], lambda taken: sum(taken) >= 9) == [1, 8]
    assert fewest([1, 2], lambda taken: sum(taken) >= 9) is None


@pytest.mark.parametrize(("uid", "state"), [("a", "waiting"), ("z", "stuck")])
def test_volcano_orders_two_jobs_of_the_same_second_by_their_uids(uid, state):
    held = in_queue("rival", "a", 4, placed=["node-1"])
    typo = with_uid(in_queue("typo", "a", 3, waiting=1, phase="Pending", **NOWHERE), "PodGroup", "m")
    ours = with_uid(in_queue("train", "a", 3, waiting=1, phase="Pending"), "PodGroup", uid)
    assert blame(node(cpu=8), volcano(), queue("a", capability={"cpu": 4}), *held, *typo, *ours)[0] == state


def beside_a_service_of_another_queue(tiers=SHIPPED_TIERS, **theirs):
    """Once `rival` has ended, queue b has more than its share, and only the service is in the way."""
    held = [*in_queue("rival", "a", 2, placed=["node-1"]), *volcano_service("web", "b", 2)]
    tiers = [
        [{"name": "capacity"} if each["name"] == "proportion" else each for each in tier] for tier in tiers
    ]
    queues = [queue("a", deserved={"cpu": 4}), queue("b", deserved={"cpu": 1}, **theirs)]
    ours = in_queue("train", "a", 4, waiting=1)
    return [node(), volcano("enqueue, allocate, reclaim", tiers), *queues, *held, *ours]


def test_a_reclaim_that_every_play_shows_is_promised():
    result = why(*beside_a_service_of_another_queue())
    assert (result["state"], result["cause"]) == ("waiting", "nodes-full")
    assert "the scheduler evicts Deployment web" in result["message"]


def test_it_is_not_promised_where_a_plugin_has_a_say_that_is_not_played():
    tiers = [SHIPPED_TIERS[0], [*SHIPPED_TIERS[1], {"name": "pdb"}]]
    assert blame(*beside_a_service_of_another_queue(tiers))[0] == "unknown"


def test_nor_is_it_promised_to_a_job_whose_pods_a_resource_quota_keeps_out():
    *others, _ = beside_a_service_of_another_queue()
    quota = obj("v1", "ResourceQuota", "q", spec={"hard": {"cpu": "5"}}, status={"used": {"cpu": "4"}})
    assert blame(*others, quota)[0] in ("stuck", "unknown")


def test_volcano_reclaims_nothing_that_would_take_a_queue_below_its_guarantee():
    scene = beside_a_service_of_another_queue(guarantee={"resource": {"memory": "1Gi"}})
    assert blame(*scene)[:2] == ("stuck", "room-never-freed")


@pytest.mark.parametrize(("strategy", "state"), [("StrictFIFO", "stuck"), ("BestEffortFIFO", "waiting")])
def test_kueue_gives_freed_quota_to_a_strict_line_before_it_tries_the_others_again(strategy, state):
    queues = [
        *cluster_queue("a", 0),
        *cluster_queue("b", 0, queueingStrategy=strategy),
        *cluster_queue("c", 4),
    ]
    line = [*with_kueue("train", "a", 4, more=4), *with_kueue("typo", "b", 4, more=4, minute=1, **NOWHERE)]
    held = with_kueue("rival", "c", 4, on="node-1")
    assert blame(node(), FLAVOR, COHORT, NO_TIMEOUT, *queues, *held, *line)[0] == state


@pytest.mark.parametrize(("reason", "state"), [("PodsReadyTimeout", "waiting"), ("Preempted", "stuck")])
def test_a_workload_that_has_timed_out_is_at_the_end_of_its_line(reason, state):
    made, workload = with_kueue("typo", "a", 4, more=4, **NOWHERE)
    workload["status"]["conditions"].append(
        condition("Evicted", True, reason) | {"lastTransitionTime": at(2)}
    )
    gangs = [*with_kueue("rival", "a", 4, on="node-1"), *with_kueue("train", "a", 4, more=4, minute=1)]
    assert (
        blame(node(), FLAVOR, COHORT, NO_TIMEOUT, *cluster_queue("a", 4), made, workload, *gangs)[0] == state
    )


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("Workload no longer fits after processing another workload", ("waiting", "behind-other-jobs")),
        ("insufficient unused quota for cpu in flavor std, 1 more needed", ("stuck", "controller-silent")),
    ],
)
def test_kueue_tries_nothing_behind_a_workload_that_it_retries_in_every_cycle(said, answer):
    made, first = with_kueue("first", "a", 2, minute=20)
    first["status"]["conditions"] = [condition("QuotaReserved", False, "Pending", said)]
    first["spec"]["priority"] = 1
    queues = [*cluster_queue("a", 1), *cluster_queue("b", 7, queueingStrategy="StrictFIFO")]
    others = [*with_kueue("rival", "b", 4, on="node-1"), *with_kueue("head", "b", 7, more=3)]
    scene = [node(cpu=8), FLAVOR, COHORT, kueue(), *queues, *others, made, first]
    assert blame(*scene, *with_kueue("train", "a", 1))[:2] == answer


@pytest.mark.parametrize(("is_stuck", "state"), [(True, "stuck"), (False, "waiting")])
def test_kueue_admits_a_job_again_whose_pod_can_not_be_replaced(is_stuck, state):
    made, workload = with_kueue("broken", "a", 4, more=4)
    made = merged(made, {"spec": {"podReplacementPolicy": "Failed"}})
    stopping = pods_of(made, node="node-2", metadata={"deletionTimestamp": at(0)}, **NOT_READY) * is_stuck
    gangs = [*with_kueue("rival", "a", 4, on="node-1"), *with_kueue("train", "a", 4, more=4, minute=20)]
    scene = [node(), node("node-2", **LOST), FLAVOR, COHORT, NO_TIMEOUT, *cluster_queue("a", 4), *gangs]
    assert blame(*scene, made, workload, *stopping)[0] == state


@pytest.mark.parametrize(("spare_quota", "state"), [(4, "waiting"), (0, "stuck")])
def test_a_workload_that_times_out_may_get_another_flavor_than_the_one_in_its_job(spare_quota, state):
    queue, local = cluster_queue("a", 4)
    spare = {"name": "spare", "resources": [{"name": "cpu", "nominalQuota": str(spare_quota)}]}
    queue["spec"]["resourceGroups"][0]["flavors"].insert(0, spare)
    pools = [
        each
        for name, size in (("std", 2), ("spare", 4))
        for each in (
            merged(FLAVOR, {"metadata": {"name": name}, "spec": {"nodeLabels": {"pool": name}}}),
            node(name, size, metadata={"labels": {"pool": name}}),
        )
    ]
    made, workload, _ = with_kueue("train", "a", 4, on="std")
    made = merged(made, {"spec": {"template": {"spec": {"nodeSelector": {"pool": "std"}}}}})
    config = kueue(waitForPodsReady={"timeout": "5m"})
    assert (
        blame(*pools, COHORT, config, queue, local, made, workload, *pods_of(made, said=NO_CPU))[0] == state
    )


@pytest.mark.parametrize(("on", "state"), [("node-2", "waiting"), ("node-1", "stuck")])
def test_a_pod_on_a_lost_node_soon_counts_towards_no_queue_of_kai(on, state):
    made, group, its = with_kai("broken", "a", 2, on=on)
    broken = [merged(made, {"spec": {"podReplacementPolicy": "Failed"}}), group, merged(its, NOT_READY)]
    if on == "node-1":
        broken[2]["status"]["containerStatuses"] = [
            {"name": "main", "state": {"waiting": {"reason": "ImagePullBackOff"}}}
        ]
        broken[2]["status"]["phase"] = "Pending"
    scene = [node(cpu=8), node("node-2", **LOST), *CLASSES, kai_queue("a", 0, limit=5), *broken]
    assert blame(*scene, *with_kai("train", "a", 4))[0] == state


@pytest.mark.parametrize(("is_cordoned", "share"), [(False, 3), (True, 2)])
def test_kai_shares_out_only_the_nodes_that_take_pods(is_cordoned, share):
    nodes = [node(), node("node-2", cpu=2, spec={"unschedulable": is_cordoned})]
    gangs = [*with_kai("rival", "b", 4, on="node-1"), *with_kai("train", "a", 4)]
    message = why(*nodes, *CLASSES, kai_queue("a", 0), kai_queue("b", 0), *gangs)["message"]
    assert f"above its fair share of {share} cpu" in message


def test_kai_shares_out_whole_gpus():
    def in_gpus(name, weight):
        gpu = {"quota": 0, "limit": -1, "overQuotaWeight": weight}
        return merged(kai_queue(name, 99), {"spec": {"resources": {"gpu": gpu}}})

    def on_gpus(objects):
        text = json.dumps(objects).replace('"requests": {"cpu": "1"', '"requests": {"nvidia.com/gpu": "4"')
        return json.loads(text)

    gpus = {"nvidia.com/gpu": "4"}
    gangs = on_gpus([*with_kai("rival", "b", 1, on="node-1"), *with_kai("train", "a", 1)])
    scene = [node(status={"capacity": gpus, "allocatable": gpus}), *CLASSES, in_gpus("a", 2), in_gpus("b", 1)]
    assert "above its fair share of 3 gpu" in why(*scene, *gangs)["message"]


def on_yunikorn(name, pods, style="Soft", minute=0):
    groups = json.dumps([{"name": "all", "minMember": pods, "minResource": {"cpu": "4"}}])
    marks = {
        "task-groups": groups,
        "task-group-name": "all",
        "schedulingPolicyParameters": f"gangSchedulingStyle={style}",
    }
    metadata = {
        "labels": {"applicationId": name},
        "annotations": {f"yunikorn.apache.org/{key}": value for key, value in marks.items()},
    }
    made = job(
        name,
        pods,
        template(4, metadata, schedulerName="yunikorn"),
        metadata={"creationTimestamp": at(minute)},
    )
    members, marked = pods_of(made), {"annotations": {"yunikorn.apache.org/placeholder": "true"}}
    of = made["spec"]["template"]
    return [
        made,
        *members,
        *(pod(f"tg-{name}-{n}", members[0], of, said=NO_CPU, metadata=marked) for n in range(pods)),
    ]


@pytest.mark.parametrize(("style", "state"), [("Soft", "unknown"), ("Hard", "waiting")])
def test_yunikorn_gives_a_hopeless_gang_a_part_which_a_soft_one_keeps(style, state):
    rival = job("rival", 1, template(4))
    scene = [node(), rival, *pods_of(rival, node="node-1"), *on_yunikorn("huge", 2, style)]
    assert blame(*scene, *on_yunikorn("train", 1, minute=1))[0] == state


def test_a_workload_whose_pod_is_being_deleted_takes_part_too():
    leaving = pod("leaving", node="node-1", metadata={"deletionTimestamp": at(0)})
    its = obj(KUEUE, "Workload", "pod-leaving", leaving, spec={"queueName": "a", "podSets": []})
    gangs = [*with_kueue("rival", "a", 2, on="node-1"), *with_kueue("train", "a", 4, more=2)]
    assert (
        blame(node(), FLAVOR, COHORT, kueue(), *cluster_queue("a", 4), leaving, its, *gangs)[0] == "waiting"
    )
