"""A review frees all that it made as soon as it is decided.

A cycle would keep that review's whole index of the nodes until Python next collects its oldest objects, and
for good if the cycle runs through a struct with `gc=False`, which the collector can't see into.
"""

import gc
from collections import Counter

import pytest
from msgspec import Struct

from tests.engine.examples import EXAMPLES
from tests.engine.kinds import KINDS, name_of
from tests.engine.nodes import node
from tests.engine.objects import changed, template
from tests.engine.test_cases import play
from tests.engine.world import CONTROLLER, World, placed, request
from webhook.admission.memo import PodMemo

SCHEDULER_NAMES = ("default-scheduler", "volcano", "yunikorn", "kai-scheduler", "scheduler-plugins-scheduler")


@pytest.fixture(autouse=True)
def without_the_collector():
    gc.freeze()
    gc.disable()
    yield
    gc.enable()
    gc.unfreeze()


def _alive():
    # Whatever holds a cycle together is a container that the collector tracks, though it may not free it.
    return Counter(type(each).__qualname__ for each in gc.get_objects())


def left_behind(review):
    # The first time fills the caches, which are bounded. Counting has some of its own.
    review()
    _alive()
    before = _alive()
    for _ in range(2):
        review()
    return {name: count for name, count in (_alive() - before).items() if count >= 2}


def test_a_cycle_through_a_struct_that_the_collector_skips_is_noticed():
    class Plan(Struct, gc=False):
        memo: list

    def review():
        plan = Plan([])
        plan.memo.append(plan)

    assert left_behind(review) == {"list": 2}


def review_in_every_way(world, obj, user):
    stored = world.submit(obj, user).stored
    world.submit(changed(stored, {"metadata": {"labels": {"kueue.x-k8s.io/queue-name": "other"}}}), user, obj)
    world.decide(request("validate", stored, operation="AUDIT"))
    PodMemo().decide(request("mutate", placed(obj), user=user), world, world.policy)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.id)
def test_a_rules_example(example):
    for value in (example.bad, example.good):
        *existing, obj = example.objects(value)
        world = World(node("spare"), *existing, policy=example.policy)
        assert not left_behind(lambda: review_in_every_way(world, obj, "admin"))  # noqa: B023


@pytest.mark.parametrize("scheduler", SCHEDULER_NAMES)
@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_a_job_and_all_that_is_made_of_it(kind, scheduler):
    *needed, job = kind.make(template(scheduler))
    family = [job, *kind.descendants(job)]
    world = World(node("spare"), *needed, *family[:-1])
    assert not left_behind(lambda: [review_in_every_way(world, obj, CONTROLLER) for obj in family])


def test_case(acceptance_case):
    assert not left_behind(lambda: play(acceptance_case))
