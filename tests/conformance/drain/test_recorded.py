"""Holds today's `why` to what became of each gang in the recorded runs. It needs no real program."""

import json

import pytest
from click.testing import CliRunner

from tests.conformance.drain import recordings, scoring
from tests.conformance.drain.scoring import Tally
from tests.conformance.drain.setups import SETUPS
from tests.conformance.why import as_source
from webhook.cli import why
from webhook.snapshot.contents import as_saved

EACH_STAGE = pytest.mark.parametrize(
    "setup", [each for each in SETUPS if recordings.exists(each.name)], ids=lambda setup: setup.name
)


@EACH_STAGE
def test_why_is_as_often_right_as_the_compatibility_page_says(setup):
    """On a failure, look into the development seeds. tests/conformance/README.md says how."""
    today, published = Tally.of(scoring.measure(setup)), Tally.of(scoring.published(setup))
    assert today.answers == published.answers > 0
    assert today.wrong <= published.wrong
    assert today.wrong + today.unknown <= published.wrong + published.unknown
    assert today.whole_missed <= published.whole_missed


@EACH_STAGE
def test_no_state_is_wrong_on_the_clusters_that_have_shown_faults(setup):
    runs = recordings.load(setup.name, setup.seeds.development)
    answers = [each for run in runs for each in scoring.answers(run)]
    assert answers
    assert [scoring.describe(each, "") for each in answers if each.score == scoring.WRONG] == []


@EACH_STAGE
def test_no_seed_is_left_out_in_silence(setup):
    summary = recordings.summary(setup.name)
    seeds = [run["seed"] for run in summary["runs"]] + summary["restless"]
    assert sorted(seeds) == [*setup.seeds.development, *setup.seeds.measuring]


@EACH_STAGE
def test_the_command_and_a_snapshot_give_the_answers_that_are_scored(setup, tmp_path):
    recording = recordings.load(setup.name, setup.seeds.development)[0]
    scored = {gang: (cause.state, cause.id) for gang, cause in scoring.causes(recording).items()}

    recording.write_cluster(file := tmp_path / "cluster.json")
    printed = CliRunner().invoke(why.command, ["-A", f"--objects={file}", "--output=json"]).stdout
    listed = {each["name"]: (each["state"], each["cause"]) for each in json.loads(printed)["results"]}
    assert {gang: listed.get(gang, ("running", None)) for gang in scored} == scored

    pared = filter(None, (as_saved(kind, obj) for kind, obj in scoring.known_objects(recording)))
    snapshot = as_source([recording.coverage.as_item(), *pared], "")
    assert {
        gang: (each.state, each.id) for gang, each in scoring.causes(recording, snapshot).items()
    } == scored
