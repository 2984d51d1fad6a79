"""The stamp, and the memo that must always agree with the engine that has none."""

import gc
import json
import random
import weakref

import jsonpatch
import pytest
from msgspec.structs import replace

from tests.engine import jobs
from tests.engine.objects import GROUP_NAME, changed, pod, pod_group
from tests.engine.scenes import SCENES, field_paths, with_value
from tests.engine.test_properties import EVERY_MUTATION, ODD_VALUES
from tests.engine.world import CONTROLLER, NAMESPACE, PERSON, World, kind_of, namespace, placed, request
from tests.harness import ROOT
from webhook.admission import memo
from webhook.admission.decide import read_subject
from webhook.admission.memo import PodMemo
from webhook.admission.stamp import decide_and_stamp, stamping
from webhook.config.catalog import CATALOG, POD, read_record
from webhook.store.view import Answer, Gap

JOB = placed(jobs.volcano_job())
GROUP = pod_group(priorityClassName="high", owner=JOB)
WORKER = placed(pod("worker-0", JOB, annotations={GROUP_NAME: "pg"}))
STRANGER = {"apiVersion": "example.com/v1", "kind": "Launcher", "name": "launcher", "uid": "1"}
POLICIES = [
    None,
    EVERY_MUTATION,
    {"namespaces": [{"selector": {}, "allowedPriorityClasses": ["low"], "allowedQueues": ["default"]}]},
]


def _owned(obj):
    return obj | {"metadata": {"ownerReferences": [STRANGER]} | obj["metadata"]}


POD_SCENES = [(scene[:-1], _owned(scene[-1])) for scene in SCENES if kind_of(scene[-1]) is POD]


def afresh(world, obj, user=CONTROLLER, answers=None):
    return decide_and_stamp(request("mutate", obj, user=user), world, world.policy, answers or {})


def remembered(pods, world, obj):
    return pods.decide(request("mutate", obj, user=CONTROLLER), world, world.policy)


def named(obj, name):
    return changed(obj, {"metadata": {"name": name}})


@pytest.mark.parametrize("policy", POLICIES)
def test_a_pod_is_stamped_only_if_validating_it_would_say_nothing(policy):
    stamped = 0
    for context, obj in POD_SCENES:
        world = World(*context, policy=policy)
        decision, plain = afresh(world, obj), world.decide(request("mutate", obj, user=CONTROLLER))
        assert replace(decision, stamp="") == plain
        assert not (decision.stamp and world.submit(obj, CONTROLLER).findings)
        stamped += bool(decision.stamp)
    assert 10 < stamped < len(POD_SCENES)


@pytest.mark.parametrize("policy", POLICIES)
def test_the_plan_that_judged_the_injections_gives_the_verdict_of_the_patched_pod_read_anew(policy):
    outcomes = set()
    for context, obj in POD_SCENES:
        world = World(*context, policy=policy)
        for blank in ((), ("priorityClassName", "priority"), ("schedulerName",)):
            bare = changed(obj, {"spec": dict.fromkeys(blank)})
            decision = afresh(world, bare)
            if decision.patch:
                after = jsonpatch.apply_patch(bare, list(decision.patch))
                is_sound = not world.decide(request("validate", after, user=CONTROLLER)).findings
                assert bool(decision.stamp) == is_sound
                assert decision.stamp == afresh(world, after).stamp
                outcomes.add(is_sound)
    assert outcomes == {True, False}


def test_nor_is_a_persons_pod_or_one_that_is_audited_or_one_whose_lookup_failed():
    world = World(JOB, GROUP)
    assert afresh(world, WORKER).stamp
    assert not afresh(world, WORKER, PERSON).stamp
    assert not afresh(world, changed(WORKER, {"metadata": {"ownerReferences": None}})).stamp
    assert not afresh(World(JOB, GROUP, namespace(**{"gangkeeper.io/mode": "audit"})), WORKER).stamp
    failed = {(kind_of(GROUP), NAMESPACE, "pg"): Answer(Gap.UNKNOWN, confirmed=False)}
    assert not afresh(world, WORKER, answers=failed).stamp
    waiting = afresh(World(JOB, unknown=["PodGroup"], gap=Gap.MISS), WORKER)
    assert (bool(waiting.misses), waiting.stamp) == (True, "")


def test_values_that_could_be_split_another_way_get_no_stamp():
    assert afresh(World(), _owned(placed(pod(scheduler="a-b")))).stamp
    assert not afresh(World(), _owned(placed(pod(scheduler="a|b")))).stamp


def test_a_second_call_keeps_replaces_or_removes_the_stamp():
    world = World(JOB, GROUP)

    def after_a_call(obj):
        decision = afresh(world, obj)
        patch = [*decision.patch, *stamping(request("mutate", obj, user=CONTROLLER), decision)]
        return jsonpatch.apply_patch(obj, patch), patch

    stamped, _ = after_a_call(WORKER)
    assert after_a_call(stamped) == (stamped, [])
    moved, _ = after_a_call(changed(stamped, {"metadata": {"labels": {"queue": "another"}}}))
    assert moved["metadata"]["selfLink"] != stamped["metadata"]["selfLink"]
    faulty, _ = after_a_call(changed(stamped, {"spec": {"priorityClassName": "missing"}}))
    assert "selfLink" not in faulty["metadata"]


def _damaged(chance, obj, values):
    paths = [path for path in field_paths(obj) if path[0] == "spec" or len(path) > 2]
    paths = [path for path in paths if "ownerReferences" not in path or len(path) > 3]
    return with_value(obj, chance.choice(paths), chance.choice(values)) if paths else obj


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_the_engine_while_the_pods_the_cluster_and_the_policy_change(seed):
    chance, shared = random.Random(seed), 0
    values = [*ODD_VALUES, *("high", "low", "small", "volcano", "true", 1, 1000) * 3]
    policies = [World(policy=each).policy for each in POLICIES]
    for context, obj in POD_SCENES:
        world, pods = World(*context), PodMemo()
        names = [
            None,
            "another",
            obj["metadata"].get("name"),
            *(each["metadata"]["name"] for each in context),
        ]
        last = remembered(pods, world, obj)
        for _ in range(12):
            sibling, step = obj, chance.randrange(7)
            if step == 0:
                sibling = _damaged(chance, obj, values)
            elif step == 1:
                sibling = named(obj, chance.choice(names))
            elif step == 2:
                world.policy = chance.choice(policies)
            elif step == 3:
                world.put(namespace(**{"gangkeeper.io/mode": chance.choice(["audit", "warn", "enforce"])}))
            elif step == 4 and context:
                world.remove(chance.choice(context))
            elif step == 5 and context:
                other = chance.choice(context)
                world.put(chance.choice([other, named(other, "twin"), _damaged(chance, other, values)]))
            decision = remembered(pods, world, sibling)
            assert decision == afresh(world, sibling), sibling
            shared += decision is last
            last = decision
    assert shared > len(POD_SCENES)


def test_every_field_that_is_read_from_a_pod_is_in_the_key():
    def facts(obj):
        subject = read_subject(request("mutate", obj), CATALOG)
        return subject and replace(subject, meta=replace(subject.meta, name=""))

    seen = set()
    templates = (
        WORKER | _at(scene[-1], path[:-2])
        for scene in SCENES
        for path in field_paths(scene[-1])
        if path[-2:] == ("spec", "containers") and len(path) > 2
    )
    pods = [*(obj for _, obj in POD_SCENES), *map(_owned, templates)]
    for obj in pods:
        for path in (path for path in field_paths(obj) if len(path) > 1 and path not in seen):
            seen.add(path)
            for other in (with_value(obj, path, value) for value in (None, "true", 7)):
                if memo._key_of(request("mutate", other)) == memo._key_of(request("mutate", obj)):
                    assert facts(other) == facts(obj), f"add {path} to OWNED_POD_FIELDS"


def _at(obj, path):
    for key in path:
        obj = obj[key]
    return obj


def test_the_pods_that_real_controllers_make_share_one_decision():
    for recording, differences in (
        ("volcano-4-pod-create", {"worker-1": "worker-2", "t9pps": "x7k2m", "11:01:21": "11:01:22"}),
        ("kueue-4-pod-create", {"kube-api-access-": "kube-api-access-2"}),
    ):
        first = second = (ROOT / "tests" / "recorded" / f"{recording}.json").read_text()
        for old, new in differences.items():
            assert old in second
            second = second.replace(old, new)
        world, pods = World(), PodMemo()
        decisions = [
            remembered(pods, world, json.loads(each)["request"]["object"]) for each in (first, second)
        ]
        assert decisions[0] is decisions[1]


def test_a_decision_that_names_the_pod_is_not_shared():
    world, pods = World(JOB, pod_group("worker-0", priorityClassName="high")), PodMemo()
    leader = changed(WORKER, {"metadata": {"annotations": {GROUP_NAME: "worker-0"}}})
    assert remembered(pods, world, leader).patch
    assert len(pods) == 0


def test_it_is_bounded_and_keeps_no_deleted_object_alive(monkeypatch):
    monkeypatch.setattr(memo, "MAX_ENTRIES", 5)
    world, pods = World(JOB, GROUP), PodMemo()
    huge = changed(WORKER, {"metadata": {"labels": {"queue": "q" * memo.MAX_KEY_BYTES}}})
    assert remembered(pods, world, huge).patch
    assert len(pods) == 0
    for number in range(20):
        remembered(pods, world, changed(WORKER, {"metadata": {"labels": {"queue": f"q{number}"}}}))
    assert len(pods) == 5

    record = weakref.ref(world.get(read_record(kind_of(GROUP), placed(GROUP)).meta.key))
    world.remove(GROUP)
    gc.collect()
    assert record() is None
