"""The scheduler says the same of busy nodes as of small ones. `why` tells them apart."""

from tests.why.scenes import (
    NO_CPU,
    event,
    in_volcano_group,
    job,
    node,
    obj,
    pod,
    pods_of,
    template,
    verdict,
    volcano_group,
    why,
)

GANG = job(pod=in_volcano_group(cpu=2))
WAITING = [GANG, volcano_group(), *pods_of(GANG, said=NO_CPU)]
RIVAL = job("rival", pods=1)
AUTOSCALED = {"metadata": {"labels": {"eks.amazonaws.com/nodegroup": "pool"}}}


def test_busy_nodes_are_a_wait_with_the_holder_and_what_is_free():
    result = why(*WAITING, node(), RIVAL, *pods_of(RIVAL, node="node-1"))
    assert (result["state"], result["cause"], result["exit"]) == ("waiting", "nodes-full", 0)
    assert "room for only 1 of the 2 pods" in result["message"]
    assert "they have 3 cpu free" in result["message"]
    assert "held by Job rival (1 cpu)" in result["message"]


def test_small_nodes_are_stuck_though_they_are_busy_too():
    assert verdict(*WAITING, node(cpu=3), *pods_of(RIVAL, node="node-1")) == "stuck gang-exceeds-nodes"
    assert verdict(*WAITING, node(cpu=1)) == "stuck pod-fits-no-node"


def test_without_the_nodes_it_is_unknown_and_says_so():
    result = why(*WAITING)
    assert result["state"] == "unknown"
    assert "nodes" in result["unread"]
    assert any(NO_CPU in line for line in result["evidence"])


def test_free_nodes_do_not_bear_out_the_scheduler():
    assert verdict(*WAITING, node()) == "unknown unknown"


def test_full_nodes_are_not_blamed_for_pods_that_no_scheduler_has_tried():
    unseen = [GANG, volcano_group(), *pods_of(GANG)]
    assert verdict(*unseen, node(), *pods_of(RIVAL, node="node-1")) == "unknown unknown"


def test_a_daemon_set_never_makes_room():
    agent = pod("agent", obj("apps/v1", "DaemonSet", "agent"), node="node-1")
    assert verdict(*WAITING, node(), agent) == "stuck gang-exceeds-nodes"


def test_a_cordoned_node_is_named():
    result = why(*WAITING, node(cpu=2), node("node-2", spec={"unschedulable": True}))
    assert result["cause"] == "nodes-unavailable"
    assert "node-2" in result["message"]


def test_pods_that_take_turns_wait_for_their_own_job():
    batch = job(pod=template(3))
    pods = [*pods_of(batch, 1, node="node-1"), *pods_of(batch, 1, start=1, said=NO_CPU)]
    assert verdict(batch, *pods, node()) == "waiting nodes-full"


def test_an_autoscaler_leaves_it_open_until_it_has_spoken():
    small = node(cpu=1, **AUTOSCALED)
    ordered, declined = (
        event(WAITING[-1], "TriggeredScaleUp", ""),
        event(WAITING[-1], "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 Insufficient cpu", 2),
    )
    assert verdict(*WAITING, small) == "unknown unknown"
    assert verdict(*WAITING, small, ordered) == "waiting nodes-scaling-up"
    assert verdict(*WAITING, small, ordered, declined) == "stuck pod-fits-no-node"
