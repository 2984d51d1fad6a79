"""Jobs that real Volcano, Kueue and operators held, each with the outcome that was seen."""

import json
from functools import cache

import pytest
import yaml

from tests.harness import ROOT, read_objects
from tests.offline.commands import rules, run_json, write

STUCK = ROOT.parent / "shared" / "stuck"
EXPECTED = yaml.safe_load((STUCK / "expected.yaml").read_text()) if STUCK.exists() else {}
# What a user who may read only one namespace can't see.
HIDDEN = ("Node", "Queue", "ClusterQueue", "ResourceFlavor", "PriorityClass", "WorkloadPriorityClass")

HEALTHY = ("running", "waiting", "finished")
# Its mode is `audit`, so no submitter sees it.
ABOUT_THE_CLUSTER = {"gang-not-preemptible"}

pytestmark = pytest.mark.skipif(not EXPECTED, reason=f"{STUCK} is absent")
each_snapshot = pytest.mark.parametrize("name", EXPECTED)


@cache
def objects_of(name):
    return [*read_objects(STUCK / f"{name}.yaml")[0]["items"], *read_objects(STUCK / "bystanders.yaml")]


def ask(name, without=(), about=None):
    kept = [obj for obj in objects_of(name) if obj["kind"] not in without]
    arguments = about or EXPECTED[name]["ask"], "-n", EXPECTED[name]["namespace"], "--objects=-"
    report = run_json(
        "why", *arguments, stdin=json.dumps({"apiVersion": "v1", "kind": "List", "items": kept})
    )
    [result] = report["results"]
    assert report["exit"] == (result["state"] in ("stuck", "failed"))
    return result


def is_right(name, result):
    return result["state"] == EXPECTED[name]["state"] and result["cause"] in EXPECTED[name].get(
        "causes", [None]
    )


@each_snapshot
def test_it_gives_the_state_and_one_of_the_causes(name):
    assert is_right(name, result := ask(name)), result


@each_snapshot
def test_it_needs_no_event(name):
    assert is_right(name, result := ask(name, without=["Event"])), result


@each_snapshot
@pytest.mark.parametrize("events", [(), ("Event",)], ids=["with-events", "without"])
def test_from_one_namespace_it_is_right_or_says_unknown(name, events):
    result = ask(name, without=[*HIDDEN, "ConfigMap", "Namespace", *events])
    assert is_right(name, result) or result["cause"] == "unknown", result


@pytest.mark.parametrize(
    "name", [name for name in EXPECTED if "mpi" in name or "group" in name or "lws" in name]
)
def test_a_jobs_pods_lead_to_the_same_answer(name):
    whole = ask(name)
    own = (obj for obj in objects_of(name) if obj["metadata"].get("namespace") == EXPECTED[name]["namespace"])
    for obj in (obj for obj in own if obj["kind"] == "Pod"):
        assert ask(name, about=f"pod/{obj['metadata']['name']}") == whole


@pytest.mark.parametrize(
    ("name", "said"),
    [
        (
            "volcano-wait-queue-full",
            "has 1 cpu free, and the gang needs 3 cpu. The room that it needs is held by Job first (3 cpu).",
        ),
        ("volcano-wait-cluster-full", "held by Job first (36 cpu)"),
        ("volcano-wait-empty-group", "PodGroup pg reserves 3 cpu"),
        ("kueue-wait-behind-priority", "Ahead of it: Job big."),
    ],
)
def test_a_wait_names_what_is_in_the_way(name, said):
    assert said in ask(name)["message"]


def check_at_submission(name, folder):
    """The job's author's objects, against what has no owner and so was there before them."""
    namespace, asked = EXPECTED[name]["namespace"], ask(name)
    unowned = [
        obj for obj in objects_of(name) if obj["kind"] != "Event" and "ownerReferences" not in obj["metadata"]
    ]

    def is_submitted(obj):
        metadata = obj["metadata"]
        if metadata.get("namespace") != namespace:
            return False
        return obj["kind"] in ("Pod", "PodGroup") or (obj["kind"], metadata["name"]) == job

    job = asked["kind"], asked["name"]
    submitted = [{key: obj[key] for key in obj.keys() - {"status"}} for obj in unowned if is_submitted(obj)]
    context = write(folder / "cluster.yaml", *(obj for obj in unowned if not is_submitted(obj)))
    return rules(run_json("check", write(folder / "job.yaml", *submitted), "--objects", context))


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name].get("foreseeable")])
def test_check_foresees_what_could_be_known_at_submission(name, tmp_path):
    assert set(check_at_submission(name, tmp_path)) & set(EXPECTED[name]["causes"])


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["state"] in HEALTHY])
def test_check_is_silent_on_a_job_that_ran_or_waited(name, tmp_path):
    assert set(check_at_submission(name, tmp_path)) <= ABOUT_THE_CLUSTER
