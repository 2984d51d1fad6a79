"""No secret reaches a snapshot."""

import json
import random

import pytest
import yaml

from tests.engine.objects import volcano_config
from tests.offline.commands import pod
from tests.snapshot.corpus import SAVED_KINDS, as_snapshot, objects_by_kind, pared
from tests.snapshot.planting import Planter
from tests.snapshot.test_paring import read_by
from webhook.config.catalog import CONFIG_MAP, POD, read_record
from webhook.schedulers.volcano.config import VOLCANO_CONFIG
from webhook.schedulers.yunikorn.keys import TASK_GROUPS
from webhook.schedulers.yunikorn.task_groups import task_groups_of
from webhook.snapshot.censor import LAST_APPLIED
from webhook.snapshot.contents import as_saved

MOST_OF_A_KIND = 150


@pytest.mark.parametrize("kind", SAVED_KINDS, ids=lambda kind: kind.resource)
def test_a_secret_in_every_field_that_can_hold_one(kind):
    seeded, objects = random.Random(kind.resource), objects_by_kind()[kind]
    planter = Planter(seeded)
    planted = [planter.planted(obj) for obj in seeded.sample(objects, min(len(objects), MOST_OF_A_KIND))]
    assert all(planter.secret in json.dumps(obj) for obj in planted)
    saved = pared(planted)
    assert saved
    assert [line for line in as_snapshot(saved).splitlines() if planter.secret in line] == []


def test_the_worst_stay_out_even_if_a_reader_takes_everything():
    container = {"env": [{"name": "KEY", "value": "hunter2"}], "envFrom": [{"prefix": "hunter2"}]}
    obj = {
        "metadata": {"labels": {"env": "prod"}, "annotations": {LAST_APPLIED: "hunter2"}},
        "spec": {"containers": [container], "wrapped": {"kind": "Secret", "data": {"key": "hunter2"}}},
        "status": {"message": "hunter2", "reason": "hunter2"},
    }
    assert read_by(json.dumps, obj) == {
        "metadata": {"labels": {"env": "prod"}},
        "spec": {"containers": [{}], "wrapped": {"kind": "Secret"}},
        "status": {"message": "", "reason": ""},
    }


def test_a_message_keeps_the_reason_that_is_recognised():
    condition = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
    said = "hunter2: 0/3 nodes are available: 3 Insufficient cpu."
    saved = as_saved(POD, pod("worker") | {"status": {"conditions": [condition | {"message": said}]}})
    assert saved["status"]["conditions"] == [
        condition | {"message": "0/3 nodes are available; 3 Insufficient cpu"}
    ]


def test_volcanos_settings_keep_their_switches_and_lose_their_arguments():
    plugin = {"name": "capacity", "enableHierarchy": True}
    written = {"actions": "enqueue", "tiers": [{"plugins": [plugin | {"arguments": {"key": "hunter2"}}]}]}
    config_map = volcano_config() | {"data": {VOLCANO_CONFIG.name: yaml.safe_dump(written)}}
    saved = as_saved(CONFIG_MAP, config_map)
    assert yaml.safe_load(saved["data"][VOLCANO_CONFIG.name]) == written | {"tiers": [{"plugins": [plugin]}]}


@pytest.mark.parametrize("ending", ["}]", "}", ', "minMember": 0}]'], ids=["sound", "not JSON", "no minimum"])
def test_task_groups_lose_their_placeholders_annotations(ending):
    written = '[{"name": "w", "minMember": 2, "minResource": {"cpu": 1}, "Annotations": {"a": "hunter2"}'
    whole = pod("worker")
    whole["metadata"]["annotations"] = {TASK_GROUPS.key: written + ending}
    saved = as_saved(POD, whole)
    assert "hunter2" not in json.dumps(saved)
    before, after = (task_groups_of(read_record(POD, each).template) for each in (whole, saved))
    assert (after.entries, bool(after.problem)) == (before.entries, bool(before.problem))
