"""Volcano keeps jobs off idle nodes: by its allowance for the cluster, by guarantees, and by weights."""

import random

import pytest

from tests.conformance.documents import merged
from tests.why.busy import SHIPPED_TIERS, in_queue, queue, volcano, volcano_service
from tests.why.scenes import blame, condition, node, why
from webhook.fit.shares import ShareClaim, divide
from webhook.model.quantity import ONE

NODE, GPU = node(cpu=12), "nvidia.com/gpu"
NOWHERE = {"nodeSelector": {"pool": "none"}}
BY_WEIGHT_ALONE = volcano(tiers=([{"name": "gang"}, {"name": "proportion"}],))
BY_CAPACITY = volcano(tiers=([{"name": "gang"}, {"name": "capacity"}],))


def divided(amount, **claims):
    """Each claim is a weight, and what is wanted and guaranteed in whole units."""
    scaled = {
        name: ShareClaim(weight, *(each * ONE for each in rest)) for name, (weight, *rest) in claims.items()
    }
    return {name: each / ONE for name, each in divide(amount * ONE, scaled).items()}


def test_what_one_queue_does_not_want_goes_to_the_others_by_weight():
    assert divided(100, small=(2, 10), a=(1, 100), b=(2, 100)) == {"small": 10, "a": 30, "b": 60}
    assert divided(100, small=(2, 0, 40), a=(1, 100), b=(2, 100)) == {"small": 40, "a": 20, "b": 40}
    assert divided(13, small=(4, 1), a=(1, 100), b=(2, 100)) == {"small": 1, "a": 4, "b": 8}


@pytest.mark.parametrize("seed", range(50))
def test_a_division_gives_out_all_that_is_wanted_and_no_more(seed):
    chance = random.Random(seed)
    claims = {str(n): (chance.randint(1, 4), chance.randint(0, 60)) for n in range(chance.randint(1, 5))}
    given = divided(100, **claims)
    assert all(given[name] <= wanted for name, (_, wanted) in claims.items())
    assert sum(given.values()) == pytest.approx(min(100, sum(each for _, each in claims.values())), abs=0.01)


@pytest.mark.parametrize(("cpu", "answer"), [(8, ("stuck", "room-never-freed", ["typo"])), (6, None)])
def test_a_job_that_fits_no_node_keeps_the_clusters_allowance(cpu, answer):
    """It is 1.2 times the nodes' 12 CPUs, and neither queue has a capability."""
    hopeless = in_queue("typo", "b", cpu, waiting=1, **NOWHERE)
    ours = in_queue("train", "a", 7, waiting=1, phase="Pending")
    tiers = (SHIPPED_TIERS[0], [{"name": "overcommit"}])
    found = blame(NODE, volcano(tiers=tiers), queue("a"), queue("b"), *hopeless, *ours)
    assert found == (answer or ("unknown", "unknown", []))


def rivals(ours, theirs, weight=1, config=BY_WEIGHT_ALONE):
    gangs = (*in_queue("train", "a", ours, waiting=1), *in_queue("rival", "b", theirs, waiting=1))
    return [NODE, config, queue("a", weight), queue("b"), *gangs]


def test_two_queues_that_each_need_more_than_their_share_never_start():
    assert blame(*rivals(8, 8)) == ("stuck", "queue-share", ["rival"])
    message = why(*rivals(8, 8))["message"]
    assert 'queue "a" deserves 6 cpu beside "b" (weight 1)' in message


def test_a_share_grows_once_a_rival_that_fits_its_own_has_run():
    running = in_queue("rival", "b", 5, placed=["node-1"])
    idle = node("node-2", cpu=8)
    scene = [node(cpu=5), idle, BY_WEIGHT_ALONE, queue("a"), queue("b", 3), *running]
    scene += in_queue("next", "b", 4, waiting=1, phase="Pending") + in_queue("train", "a", 8, waiting=1)
    assert blame(*scene)[:2] == ("waiting", "queue-share")


@pytest.mark.parametrize("scene", [rivals(8, 8, weight=2), rivals(6, 8), rivals(8, 8, config=BY_CAPACITY)])
def test_no_share_is_blamed_where_the_gang_fits_it_or_no_plugin_weighs(scene):
    assert why(*scene)["cause"] != "queue-share"


def test_a_queue_that_shows_no_weight_proves_no_deadlock():
    """An older snapshot left the weights out."""
    assert blame(*rivals(8, 8, weight=None))[0] == "unknown"


def test_a_service_of_another_queue_keeps_its_share_for_ever():
    scene = [node(cpu=6), node("node-2", cpu=8), BY_WEIGHT_ALONE, queue("a"), queue("b", 3)]
    scene += [*volcano_service("web", "b", 6), *in_queue("train", "a", 8, waiting=1)]
    scene += in_queue("typo", "b", 4, waiting=1, **NOWHERE)
    assert blame(*scene)[:2] == ("stuck", "queue-share")


@pytest.mark.parametrize("config", [BY_WEIGHT_ALONE, BY_CAPACITY])
def test_an_idle_queues_guarantee_is_kept_from_the_others(config):
    def answer(cpu):
        idle = queue("b", guarantee={"resource": {"cpu": "4"}})
        return why(NODE, config, queue("a"), idle, *in_queue("train", "a", cpu, waiting=1, phase="Pending"))

    assert (answer(9)["state"], answer(9)["cause"]) == ("stuck", "queue-share")
    assert 'The guarantee of queue "b" leaves 8 cpu' in answer(9)["message"]
    assert answer(8)["state"] == "unknown"


def test_in_a_hierarchy_a_guarantee_is_taken_from_the_parents_capability():
    config = volcano(tiers=([{"name": "gang"}, {"name": "capacity", "enableHierarchy": True}],))

    def answer(**of_parent):
        guaranteed = queue("b", parent="lab", guarantee={"resource": {"cpu": "4"}})
        tree = [queue("lab", **of_parent), queue("a", parent="lab"), guaranteed]
        return blame(NODE, config, *tree, *in_queue("train", "a", 9, waiting=1, phase="Pending"))[:2]

    assert answer(capability={"cpu": "10"}) == ("stuck", "queue-share")
    assert answer() == ("unknown", "unknown")


@pytest.mark.parametrize(("healthy", "state"), [(9, "stuck"), (10, "unknown")])
def test_an_unhealthy_device_is_no_part_of_the_clusters_allowance(healthy, state):
    """The allowance is 12 with all ten, and the two gangs reserve six each."""
    gpus = node(cpu=12, status={"capacity": {GPU: "10"}, "allocatable": {GPU: str(healthy)}})
    gangs = [
        *in_queue("typo", "a", 1, waiting=1, **NOWHERE),
        *in_queue("train", "b", 1, waiting=1, phase="Pending"),
    ]
    gangs = [
        merged(each, {"spec": {"minResources": {GPU: "6"}}}) if each["kind"] == "PodGroup" else each
        for each in gangs
    ]
    assert blame(gpus, volcano(), queue("a"), queue("b"), *gangs)[0] == state


@pytest.mark.parametrize(("capability", "state"), [(8, "waiting"), (7, "stuck")])
def test_a_pod_on_a_lost_node_gives_its_part_of_the_queue_back_once_it_is_evicted(capability, state):
    lost = node("node-2", status={"conditions": [condition("Ready", "Unknown")]})
    *broken, stranded = in_queue("broken", "a", 3, placed=["node-1", "node-2"])
    stranded["status"]["conditions"] = [condition("Ready", False)]
    broken[0]["spec"]["podReplacementPolicy"] = "Failed"
    scene = [NODE, lost, BY_CAPACITY, queue("a", capability={"cpu": capability}), *broken, stranded]
    assert blame(*scene, *in_queue("train", "a", 5, waiting=1, phase="Pending"))[0] == state
