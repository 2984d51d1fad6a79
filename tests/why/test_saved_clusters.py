"""Saved clusters that were chosen because they look hard. A wrong state is never allowed."""

import json

import pytest

from tests.harness import ROOT, read_objects
from tests.offline.commands import run_json
from tests.snapshot.corpus import as_snapshot, pared, saved_kind, unlisted

STUCK = ROOT.parent / "shared" / "stuck"
EXPECTED = {
    f"{file.parent.name}/{name}": expected
    for file in sorted(STUCK.glob("*/expected.yaml"))
    for name, expected in read_objects(file)[0].items()
}

pytestmark = pytest.mark.skipif(not EXPECTED, reason=f"{STUCK} is absent")


def _result(name, *sources, stdin=None):
    expected = EXPECTED[name]
    [result] = run_json("why", expected["ask"], "-n", expected["namespace"], *sources, stdin=stdin)["results"]
    return result


def ask(name):
    return _result(name, *(f"--objects={STUCK / each}.yaml" for each in (name, "bystanders")))


def ask_its_snapshot(name):
    objects = [obj for each in (name, "bystanders") for obj in unlisted(read_objects(STUCK / f"{each}.yaml"))]
    coverage = [obj for obj in objects if obj["kind"] == "Snapshot"]
    items = [*coverage, *pared(filter(saved_kind, objects))]
    listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": items}, default=str)
    return _result(name, "--objects=-", stdin=listed)


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("asking", [ask, ask_its_snapshot])
def test_it_gives_the_expected_answer(name, asking):
    expected, result = EXPECTED[name], asking(name)
    assert result["state"] in (expected["state"], expected.get("or_state")), result
    if result["state"] == expected["state"]:
        assert result["cause"] in expected.get("causes", [result["cause"]])
    said = " ".join((result["message"], *result["evidence"])).lower()
    for wanted in expected.get("says", []):
        assert any(each.lower() in said for each in ([wanted] if isinstance(wanted, str) else wanted)), said
    assert [each for each in expected.get("never", []) if each.lower() in said] == []


@pytest.mark.parametrize("name", [name for name in EXPECTED if "karpenter" in name or "autoscaler" in name])
def test_a_snapshot_keeps_the_autoscalers_words(name):
    objects = (obj for each in (name, "bystanders") for obj in unlisted(read_objects(STUCK / f"{each}.yaml")))
    saved, expected = as_snapshot(pared(filter(saved_kind, objects))), EXPECTED[name]
    question = "why", expected["ask"], "-n", expected["namespace"], "--objects=-"
    [result], whole = run_json(*question, stdin=saved)["results"], ask(name)
    assert (result["cause"], result["message"]) == (whole["cause"], whole["message"])


@pytest.mark.parametrize(
    ("name", "cause", "blamed"),
    [
        ("contention/kueue-two-gangs-deadlock", "gang-deadlock", ["asr"]),
        ("contention/spark-883-drivers-deadlock", "gang-deadlock", ["rival"]),
        ("contention/volcano-hopeless-holds-queue", "room-never-freed", ["typo"]),
        ("contention/volcano-unkillable", "room-never-freed", ["old-w-0"]),
        ("contention/kueue-cohort-borrowed", "queue-full", ["asr"]),
        ("contention/volcano-drained", "nodes-unavailable", []),
        ("contention/kueue-topology-node-cordoned", "nodes-unavailable", []),
        ("contention/volcano-gpu-unhealthy", "nodes-unavailable", []),
        ("contention/volcano-node-lost-early", "member-lost", []),
        ("contention/volcano-crash-loop-terminated", "container-crashing", []),
        ("supply/volcano-host-port-rival", "nodes-full", ["other"]),
        ("supply/autoscaler-in-backoff", "nodes-out-of-stock", []),
    ],
)
def test_it_names_the_root_and_who_is_in_the_way(name, cause, blamed):
    result = ask(name)
    assert (result["cause"], [each["name"] for each in result["blockedBy"]]) == (cause, blamed)
