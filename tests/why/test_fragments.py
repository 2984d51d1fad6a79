"""Enough is free in all, and still no gang starts."""

import pytest

from tests.why.clock import why_at
from tests.why.scenes import (
    KUEUE,
    NO_CPU,
    blame,
    condition,
    gang,
    job,
    node,
    obj,
    pods_of,
    queued_job,
    running,
    service,
    template,
    verdict,
    why,
    workload,
)

NODES = [node(f"node-{number}") for number in (1, 2)]
CRUMBS = [*running("a", 1, "node-1"), *running("b", 1, "node-2")]


def test_small_jobs_on_every_node_keep_a_large_pod_out():
    result = why(*gang(cpu=4, waiting=1), *NODES, *CRUMBS)
    assert (result["state"], result["cause"]) == ("waiting", "nodes-fragmented")
    assert "have 6 cpu free in total, and the gang needs 4 cpu, but no node has room" in result["message"]
    assert [each["name"] for each in result["blockedBy"]] == ["a"]


def test_it_is_the_same_without_a_gang_scheduler():
    plain = job(pods=1, pod=template(4))
    assert verdict(plain, *pods_of(plain, said=NO_CPU), *NODES, *CRUMBS) == "waiting nodes-fragmented"


@pytest.mark.parametrize(("pods", "cause"), [(3, "nodes-fragmented"), (4, "nodes-full")])
def test_the_sum_of_what_is_free_decides(pods, cause):
    assert verdict(*gang(cpu=2, waiting=pods), *NODES, *CRUMBS) == f"waiting {cause}"


@pytest.mark.parametrize(
    "useless",
    [
        node("node-2", cpu=3),
        node("node-2", spec={"unschedulable": True}),
        node("node-2", spec={"taints": [{"key": "reserved", "effect": "NoSchedule"}]}),
    ],
    ids=["too-small", "cordoned", "tainted"],
)
def test_room_on_a_node_that_it_could_never_use_does_not_count(useless):
    assert (
        verdict(*gang(cpu=4, waiting=1), node(), useless, *running("a", 1, "node-1")) == "waiting nodes-full"
    )


def test_pieces_that_services_leave_are_no_wait():
    holders = [*service("a", 1), *service("b", 1, "node-2")]
    assert blame(*gang(cpu=4, waiting=1), *NODES, *holders) == ("stuck", "room-never-freed", ["a"])


def admitted_to_flavor(cpu=1):
    """Kueue has written the flavor's label into the job's selector."""
    made = queued_job(suspend=False, pod=template(cpu, nodeSelector={"pool": "a100"}))
    given = [{"flavors": {"cpu": "a100"}, "resourceUsage": {"cpu": "2"}}]
    admitted = workload(made, condition("Admitted", True), status={"admission": {"podSetAssignments": given}})
    flavor = obj(KUEUE, "ResourceFlavor", "a100", spec={"nodeLabels": {"pool": "a100"}})
    return [made, admitted, flavor, *pods_of(made, said=NO_CPU)]


def test_a_job_on_a_flavor_with_no_nodes_is_told_which_flavor():
    result = why_at(1, *admitted_to_flavor(), node())
    assert result["cause"] == "pod-fits-no-node"
    assert 'admitted it to flavor "a100", and no node has its labels (pool=a100)' in result["message"]


@pytest.mark.parametrize(
    ("cpu", "spec", "cause"),
    [
        (5, {}, "pod-fits-no-node"),
        (3, {}, "gang-exceeds-nodes"),
        (1, {"unschedulable": True}, "nodes-unavailable"),
    ],
)
def test_so_is_one_whose_flavor_has_too_little(cpu, spec, cause):
    its_own = node("node-2", metadata={"labels": {"pool": "a100"}}, spec=spec)
    result = why_at(1, *admitted_to_flavor(cpu), node(cpu=64), its_own)
    assert (result["cause"], 'flavor "a100", which has 1 node.' in result["message"]) == (cause, True)
