"""`why` says of a snapshot what it says of the whole objects."""

import random
import re

import pytest

from tests.conformance import observations
from tests.conformance.documents import key_of
from tests.conformance.replay import replayed_side
from tests.conformance.timeline import unpack
from tests.engine.scenes import field_paths
from tests.harness import read_objects
from tests.offline.commands import run, run_json
from tests.snapshot.corpus import STUCK, as_snapshot, pared, saved_kind, unlisted
from tests.snapshot.planting import Planter
from webhook.engine.policy_file import DEFAULT_POLICY
from webhook.offline.tracing import Traced
from webhook.offline.why import ask_about
from webhook.offline.why_files import Files
from webhook.snapshot.contents import as_saved
from webhook.snapshot.selection import adding_to

[EXPECTED] = read_objects(STUCK / "expected.yaml") if STUCK.exists() else [{}]
OBSERVED = [name for name in observations.names() if not name.startswith("cert-manager")]


def stuck_objects(name):
    return list(filter(saved_kind, unlisted(read_objects(STUCK / f"{name}.yaml"))))


def question(name):
    return "why", EXPECTED[name]["ask"], "--namespace", EXPECTED[name]["namespace"], "--objects=-"


def answer(name, snapshot):
    """All but the evidence, which quotes messages that a snapshot cuts down."""
    outcome = run(*question(name), stdin=snapshot)
    assert outcome.stdout, outcome.stderr
    return outcome.exit_code, re.sub(r"\nEvidence:\n(  .*\n)+", "", outcome.stdout)


@pytest.mark.parametrize("name", EXPECTED)
def test_beside_real_schedulers(name):
    objects = stuck_objects(name)
    whole, saved = as_snapshot(objects, "json"), as_snapshot(pared(objects))
    assert answer(name, saved) == answer(name, whole)


@pytest.mark.parametrize("name", OBSERVED)
def test_at_the_end_of_a_conformance_play(name):
    observation = observations.load(name)
    objects = {key_of(obj): obj for obj in observation["cluster"]}
    for step in unpack(observation[replayed_side(observation)]["timeline"]):
        if step.action == "store":
            objects[key_of(step.obj)] = step.obj
        elif step.action == "delete":
            objects.pop(key_of(step.obj), None)
    whole = list(filter(saved_kind, objects.values()))
    reports = (
        run_json("why", "-A", "--objects=-", stdin=as_snapshot(each, "json"))
        for each in (whole, pared(whole))
    )
    # The evidence quotes messages that a snapshot cuts down.
    answers = ([result | {"evidence": None} for result in report["results"]] for report in reports)
    assert next(answers) == next(answers)


@pytest.mark.parametrize("name", EXPECTED)
def test_secrets_around_the_evidence_change_no_cause(name):
    planter, objects = Planter(random.Random(name)), stuck_objects(name)
    saved = as_snapshot(pared(map(planter.planted, objects)))
    assert planter.secret not in saved
    [clean], [planted] = (
        run_json(*question(name), stdin=each)["results"] for each in (as_snapshot(objects, "json"), saved)
    )
    assert (planted["state"], planted["cause"]) == (clean["state"], clean["cause"])


@pytest.mark.parametrize("name", EXPECTED)
def test_why_asks_for_no_field_that_a_snapshot_drops(name):
    """Such a field may change no answer here, and still change one on another cluster."""
    namespace, asked = EXPECTED[name]["namespace"], []

    class TracedFiles(Files):
        def objects(self, kind, namespace):
            found, access = super().objects(kind, namespace)
            traces = [(kind, obj, {}) for obj in found]
            asked.extend(traces)
            return [Traced(obj, adding_to(taken)) for _, obj, taken in traces], access

    files = TracedFiles([str(STUCK / f"{name}.yaml"), str(STUCK / "bystanders.yaml")], namespace)
    ask_about(EXPECTED[name]["ask"], files, namespace, DEFAULT_POLICY, None)
    assert asked
    for kind, obj, taken in asked:
        if saved := as_saved(kind, obj):
            dropped = set(field_paths(taken)) - set(field_paths(saved))
            assert [path for path in dropped if _holds_a_value(obj, path)] == [], kind


def _holds_a_value(value, path):
    for key in path:
        value = value[key]
    return value is not None and not isinstance(value, dict | list)
