"""The room that a job waits for may go to another that isn't there yet, and that never gives it back."""

import pytest

from tests.conformance.documents import merged
from tests.why.busy import (
    CLASSES,
    COHORT,
    FLAVOR,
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
from tests.why.scenes import blame, node, running, service, why

NOWHERE = {"nodeSelector": {"pool": "none"}}


def behind_a_full_queue(priority, typos_cpu=3, holders=(4,), capability=4, cpu=3):
    running = [
        each for n, cpu in enumerate(holders) for each in in_queue(f"rival-{n}", "a", cpu, placed=["node-1"])
    ]
    typo = in_queue("typo", "a", typos_cpu, waiting=1, phase="Pending", priority="low", **NOWHERE)
    ours = in_queue("train", "a", cpu, waiting=1, phase="Pending", priority=priority)
    return [
        node(cpu=8),
        volcano(),
        queue("a", capability={"cpu": capability}),
        *CLASSES,
        *running,
        *typo,
        *ours,
    ]


def test_a_hopeless_job_that_is_ahead_in_line_will_take_the_queue():
    assert blame(*behind_a_full_queue(None)) == ("stuck", "room-never-freed", ["typo"])
    assert "Job typo is stuck itself: [pod-fits-no-node]" in why(*behind_a_full_queue(None))["message"]


@pytest.mark.parametrize("scene", [behind_a_full_queue("high"), behind_a_full_queue(None, typos_cpu=1)])
def test_it_does_no_harm_if_it_is_behind_or_leaves_enough(scene):
    assert blame(*scene) == ("waiting", "queue-full", ["rival-0"])


def test_nothing_is_promised_if_that_depends_on_which_job_ends_first():
    """If the smaller holder ends first, only the hopeless job fits what it frees."""
    result = why(*behind_a_full_queue("high", typos_cpu=4, holders=(4, 3), capability=8, cpu=5))
    assert result["state"] == "unknown"
    assert "Job typo may get it first" in result["message"]


@pytest.mark.parametrize(
    ("cpu", "answer"),
    [(7, ("stuck", "gang-deadlock")), (8, ("waiting", "nodes-full")), (4, ("waiting", "nodes-full"))],
)
def test_two_jobs_that_are_enqueued_together_may_each_fall_short_of_their_share(cpu, answer):
    """The allowance of 14.4 CPUs lets in two of 7, and each queue then deserves 6."""
    held = in_queue("first", "c", 12, placed=["node-1"])
    # Their pods are created once they are enqueued.
    rival = in_queue("rival", "b", cpu, waiting=1, phase="Pending")[:2]
    ours = in_queue("train", "a", 7, waiting=1, phase="Pending")[:2]
    assert blame(node(cpu=12), volcano(), *map(queue, "abc"), *held, *rival, *ours)[:2] == answer


@pytest.mark.parametrize(("priority", "state"), [(None, "stuck"), ("high", "waiting")])
def test_a_service_that_waits_may_take_the_node(priority, state):
    holder = in_queue("rival", "a", 4, placed=["node-1"])
    ours = in_queue("train", "a", 4, waiting=1, priority=priority, minute=1)
    scene = [
        node(),
        volcano(),
        queue("a"),
        *CLASSES,
        *holder,
        *volcano_service("web", "a", 1, on=None),
        *ours,
    ]
    assert blame(*scene)[0] == state


@pytest.mark.parametrize(
    ("config", "state"),
    [
        (kueue(featureGates={"DisableWaitForPodsReady": True}), "stuck"),
        (kueue(waitForPodsReady={"timeout": "5m"}), "waiting"),
    ],
)
def test_kueue_admits_a_hopeless_job_and_only_a_timeout_gets_the_quota_back(config, state):
    line = [*with_kueue("typo", "a", 4, more=4, **NOWHERE), *with_kueue("train", "a", 4, more=4, minute=1)]
    scene = [
        node(),
        FLAVOR,
        COHORT,
        config,
        *cluster_queue("a", 4),
        *with_kueue("rival", "a", 4, on="node-1"),
    ]
    assert blame(*scene, *line)[0] == state


@pytest.mark.parametrize(("cpu", "state"), [(3, "stuck"), (4, "waiting")])
def test_kueue_goes_by_the_first_flavor_that_has_quota_and_not_by_its_nodes(cpu, state):
    queue, local = cluster_queue("a", 4)
    flavors = queue["spec"]["resourceGroups"][0]["flavors"]
    flavors.append({"name": "spare", "resources": [{"name": "cpu", "nominalQuota": "0"}]})
    pools = [
        merged(FLAVOR, {"metadata": {"name": each}, "spec": {"nodeLabels": {"pool": each}}})
        for each in ("std", "spare")
    ]
    nodes = [
        node(each, size, metadata={"labels": {"pool": each}}) for each, size in (("std", cpu), ("spare", 8))
    ]
    gangs = [*with_kueue("rival", "a", 2, on="std"), *with_kueue("train", "a", 4, more=2)]
    assert blame(*nodes, *pools, COHORT, kueue(), queue, local, *gangs)[0] == state


def test_a_job_that_is_behind_a_hopeless_head_takes_nobodys_room():
    held = [*with_kueue("huge", "b", 99), *with_kueue("typo", "b", 4, minute=1, **NOWHERE)]
    gangs = [*with_kueue("rival", "a", 8, on="node-1"), *with_kueue("train", "a", 8, more=8, minute=2)]
    queues = [*cluster_queue("a", 4), *cluster_queue("b", 4, queueingStrategy="StrictFIFO")]
    assert blame(node(cpu=8), FLAVOR, COHORT, kueue(), *queues, *held, *gangs) == (
        "waiting",
        "queue-full",
        ["rival"],
    )


@pytest.mark.parametrize(("retries", "state"), [(0, "unknown"), (6, "waiting")])
def test_a_job_with_no_retries_may_be_preempted_as_it_starts(retries, state):
    """If the other queue's job ends first, this one gets its node, and the urgent one then evicts both."""

    def made(name, queue, pods, priority, **state):
        [its, group, pod] = with_kai(name, queue, 4, priority=priority, minMember=pods, **state)
        its = merged(its, {"spec": {"parallelism": pods, "completions": pods, "backoffLimit": retries}})
        its["metadata"]["annotations"] = {"kai.scheduler/batch-min-member": str(pods)}
        return [its, group, *(merged(pod, {"metadata": {"name": f"{name}-{n}"}}) for n in range(pods))]

    held = [*with_kai("first", "b", 4, on="node-1"), *with_kai("second", "a", 4, on="node-2")]
    waiting = [*made("train", "a", 1, "low"), *made("urgent", "a", 2, "high")]
    queues = [kai_queue("a", 0), kai_queue("b", 8)]
    assert blame(node(), node("node-2"), *CLASSES, *queues, *held, *waiting)[0] == state


@pytest.mark.parametrize(("priority", "state"), [(10, "waiting"), (0, "stuck")])
def test_kube_scheduler_preempts_a_service_for_a_job_that_kueue_has_let_in(priority, state):
    named = {"priorityClassName": "low"} if priority else {}
    gangs = [*with_kueue("rival", "a", 2, on="node-1"), *with_kueue("train", "a", 4, more=2, **named)]
    assert (
        blame(node(), FLAVOR, COHORT, kueue(), *CLASSES, *cluster_queue("a", 4), *service("web", 2), *gangs)[
            0
        ]
        == state
    )


def test_a_wait_for_quota_also_names_who_holds_the_nodes():
    gangs = [*with_kueue("rival", "a", 2, on="node-2"), *with_kueue("train", "a", 4, more=2)]
    scene = [node(), node("node-2", cpu=2), FLAVOR, COHORT, kueue(), *cluster_queue("a", 4), *gangs]
    assert blame(*scene)[2] == ["rival"]
    assert blame(*scene, *running("other", 1, "node-1")) == ("waiting", "queue-full", ["other", "rival"])


@pytest.mark.parametrize(("priority", "blamed"), [(None, ["other", "rival"]), ("high", ["rival"])])
def test_more_holders_have_to_end_if_a_service_takes_a_part_of_the_room(priority, blamed):
    held = [*in_queue("rival", "a", 4, placed=["node-1"]), *in_queue("other", "a", 2, placed=["node-1"])]
    ours = in_queue("train", "a", 4, waiting=1, priority=priority, minute=1)
    scene = [node(cpu=6), volcano(), queue("a"), *CLASSES, *held, *volcano_service("web", "a", 1, on=None)]
    assert blame(*scene, *ours) == ("waiting", "nodes-full", blamed)
