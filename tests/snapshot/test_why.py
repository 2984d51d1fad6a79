"""`why` says of a snapshot what it says of the whole objects."""

import random
import re

import pytest

from tests.conformance import observations
from tests.conformance.documents import key_of
from tests.conformance.replay import replayed_side
from tests.conformance.timeline import unpack
from tests.harness import read_objects
from tests.offline.commands import run, run_json
from tests.snapshot.corpus import STUCK, as_snapshot, pared, saved_kind, unlisted
from tests.snapshot.planting import Planter
from webhook.config.catalog import CATALOG
from webhook.diagnosis.reads import free_text, read_with_status
from webhook.snapshot.contents import as_saved
from webhook.status.reader import readers_of

FREE_TEXT = free_text(readers_of(CATALOG))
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
def test_a_snapshot_keeps_all_of_a_status_but_its_free_text(name):
    """A field that is lost may change no answer here, and still change one on another cluster."""
    kept = [
        (kind, obj, saved)
        for obj in stuck_objects(name)
        if (saved := as_saved((kind := saved_kind(obj)), obj))
    ]
    assert kept
    for kind, obj, saved in kept:
        assert (
            read_with_status(CATALOG, kind, saved).status
            == read_with_status(CATALOG, kind, _cut_down(obj)).status
        ), kind


def _cut_down(value, key=""):
    if isinstance(value, dict):
        return {key: _cut_down(child, key) for key, child in value.items()}
    if isinstance(value, list):
        return [_cut_down(each) for each in value]
    return FREE_TEXT[key](value) if key in FREE_TEXT and isinstance(value, str) else value
