"""Seeded properties, over every scene."""

import copy
import random

import jsonpatch
import pytest

from tests.engine.scenes import SCENES, field_paths, with_value
from tests.engine.world import World, kind_of, request
from webhook.admission.explain import explain
from webhook.config.catalog import JOBS, read_record
from webhook.model.finding import INJECTED

EVERY_MUTATION = {"mutations": {"scheduler-name": True}}
OWNED_PATHS = {
    *(f"/spec/{key}" for key in ("priorityClassName", "priority", "preemptionPolicy", "schedulerName")),
    *(f"/spec/{key}" for key in ("minResources", "policies", "maxRetry", "disruptionMode")),
    *(f"/spec/{key}" for key in ("failurePolicy", "replicatedJobs")),
    "/metadata/labels/scheduling.x-k8s.io/pod-group",
    "/metadata/annotations/gangkeeper.io/injected",
    "/metadata/annotations/gangkeeper.io/pod-group",
    "/metadata/annotations/pod-group-name",
    "/metadata/annotations/scheduling.k8s.io/group-name",
    "/metadata/annotations/scheduling.volcano.sh/queue-name",
    "/metadata/annotations/yunikorn.apache.org/task-group-name",
}
ODD_VALUES = [
    *(None, True, False, 0, -1, 2.5, 2**63, -(10**400), 1e308),
    *("", " ", "0", "-1", "1e999999999", "x" * 300, "\x00\n\u202e", "[" * 2000, "a/b", "50%", "pg"),
    *([], [None], [[]], [{}], ["x", 1], {}, {"": None}, {"name": {}}, {"x": [{"y": 1}]}),
]


def _damageable(obj):
    return [path for path in field_paths(obj) if path not in (("apiVersion",), ("kind",))]


def _fields(obj):
    """By path, down to each label, annotation and key of the spec."""

    def entries(holder, key):
        value = holder.get(key)
        return value if isinstance(value, dict) else {}

    fields = {f"/{key}": value for key, value in obj.items() if key not in ("metadata", "spec")}
    fields |= {f"/spec/{key}": value for key, value in entries(obj, "spec").items()}
    for key, value in entries(obj, "metadata").items():
        if key in ("labels", "annotations"):
            fields |= {
                f"/metadata/{key}/{name}": each for name, each in entries(obj["metadata"], key).items()
            }
        else:
            fields[f"/metadata/{key}"] = value
    return fields


def _check(world, obj, old=None):
    """Returns whether there was a patch."""
    untouched = copy.deepcopy(obj)
    patch = list(world.decide(request("mutate", obj, old)).patch)
    assert obj == untouched
    stored = jsonpatch.apply_patch(obj, patch)
    before, after = _fields(obj), _fields(stored)
    assert {path for path in before | after if before.get(path) != after.get(path)} <= OWNED_PATHS
    assert list(world.decide(request("mutate", stored, old)).patch) == []
    for finding in world.decide(request("validate", stored, old)).findings:
        assert finding.message.isprintable()
        assert finding.mode == "deny" or len(finding.message) <= 256
    explain(request("validate", stored), world, world.policy)
    return bool(patch)


def test_patches_apply_touch_only_our_paths_and_are_empty_on_a_second_pass():
    patched = sum(_check(World(*scene[:-1], policy=EVERY_MUTATION), scene[-1]) for scene in SCENES)
    assert patched > 40


@pytest.mark.parametrize("seed", range(4))
def test_the_same_holds_with_any_json_in_the_object(seed):
    chance = random.Random(seed)
    for *context, obj in SCENES:
        world, paths = World(*context, policy=EVERY_MUTATION), _damageable(obj)
        for path in chance.sample(paths, min(len(paths), 4)):
            damaged = with_value(obj, path, chance.choice(ODD_VALUES))
            _check(world, damaged, old=chance.choice([None, None, obj]))


@pytest.mark.parametrize("seed", range(4))
def test_and_with_any_json_in_what_it_looks_up(seed):
    chance = random.Random(seed)
    for *context, obj in (scene for scene in SCENES * 2 if len(scene) > 1):
        index = chance.randrange(len(context))
        paths = [path for path in _damageable(context[index]) if path[0] != "metadata" or len(path) > 2]
        paths = [path for path in paths if "ownerReferences" not in path] or [("spec",)]
        context[index] = with_value(
            {"spec": None} | context[index], chance.choice(paths), chance.choice(ODD_VALUES)
        )
        _check(World(*context, policy=EVERY_MUTATION), obj)


def test_every_reader_takes_every_odd_value_in_every_field():
    seen = set()
    for obj in (obj for scene in SCENES for obj in scene):
        kind = kind_of(obj)
        for path in _damageable(obj):
            if (kind, path) not in seen:
                seen.add((kind, path))
                for value in ODD_VALUES:
                    assert read_record(kind, with_value(obj, path, value)).meta.kind is kind


def test_defaults_apply_and_are_given_once_with_any_json_in_the_job():
    queues = {"volcano": "small", "kueue": "lq", "yunikorn": "root.team", "kai": "lab"}
    policy = {"namespaces": [{"selector": {}, "defaultQueue": queues, "defaultPriorityClass": "low"}]}
    chance, patched = random.Random(0), 0
    for *context, obj in (scene for scene in SCENES if kind_of(scene[-1]) in JOBS):
        world = World(*context, policy=policy)
        for job in (obj, with_value(obj, chance.choice(_damageable(obj)), chance.choice(ODD_VALUES))):
            stored = jsonpatch.apply_patch(job, list(world.decide(request("mutate", job)).patch))
            patched += "default-" in INJECTED.text(stored)
            assert list(world.decide(request("mutate", stored)).patch) == []
            jsonpatch.apply_patch(job, list(world.decide(request("mutate", job, stored)).patch))
    assert patched > 100
