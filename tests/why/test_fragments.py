"""Enough is free in all, and still no gang starts."""

import pytest

from tests.why.scenes import NO_CPU, blame, gang, job, node, pods_of, running, service, template, verdict, why

NODES = [node(f"node-{number}") for number in (1, 2)]
CRUMBS = [*running("a", 1, "node-1"), *running("b", 1, "node-2")]


def test_small_jobs_on_every_node_keep_a_large_pod_out():
    result = why(*gang(cpu=4, waiting=1), *NODES, *CRUMBS)
    assert (result["state"], result["cause"]) == ("waiting", "nodes-fragmented")
    assert "have 6 cpu free in all, and it needs 4 cpu, but no node has room" in result["message"]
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
