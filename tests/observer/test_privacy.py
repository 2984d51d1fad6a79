"""No Event names a node, a node label's value, or anything of another namespace, though `why` does."""

import re
from datetime import datetime

import pytest

from tests.conformance import PLAY, observations
from tests.conformance.drain import recordings, scoring
from tests.conformance.drain.setups import SETUPS
from tests.conformance.why import as_source, policy_of
from tests.harness import ROOT, read_objects
from tests.snapshot.corpus import unlisted
from webhook.commands.why import load_files
from webhook.config.catalog import CATALOG
from webhook.diagnosis.diagnose import diagnose
from webhook.diagnosis.outlook import Outlook
from webhook.diagnosis.reads import read_with_status
from webhook.files.file_view import FileView

STUCK = ROOT.parent / "shared" / "stuck"
SAVED = sorted(each for each in STUCK.rglob("*.yaml") if each.stem not in ("expected", "bystanders"))
NODES = ("Node", "NodeClaim")
POOL_NAMES = {"kai.scheduler/node-pool", "karpenter.sh/nodepool", "example.com/node-group"}
# An answer knows these without seeing the Deployments and namespaces that are called after them.
PROGRAMS = {"mpi-operator", "yunikorn"}


def _words(text):
    """A key such as `nvidia.com/gpu` is one word, and `namespace/name` is two."""
    return {each.rstrip(".") for each in re.findall(r"[\w-]+\.[\w.-]+/[\w.-]+|[\w.-]+", text)}


def _private_from(namespace, objects):
    """A name that the tenant's own objects, a queue or a node pool also has gives nothing away."""
    private, known = set(), {namespace, *PROGRAMS}
    for obj in (each for each in objects if "metadata" in each and each["kind"] != "Event"):
        metadata = obj["metadata"]
        if obj["kind"] in NODES:
            labels = metadata.get("labels", {})
            private |= {metadata["name"], *(labels[key] for key in labels.keys() - POOL_NAMES)}
        elif metadata.get("namespace", namespace) != namespace:
            private |= {metadata["name"], metadata["namespace"]}
        elif obj["kind"] != "Namespace":
            known.add(metadata.get("name"))
    # Some labels' values are also ordinary words and numbers.
    return {each for each in private - known if not re.fullmatch(r"\d*|a|true|false|default|cpu", each)}


def _told(source, objects, now, policy=None, for_tenants=True):
    """By gang: its state and cause, and the private names in its words."""
    outlook, told = Outlook(source, policy_of(policy), now, for_tenants), {}
    for namespace in {each["metadata"].get("namespace") for each in objects if "metadata" in each} - {None}:
        private = _private_from(namespace, objects)
        for family in outlook.today.families(namespace).gangs():
            cause = diagnose(family, outlook).cause
            leaked = sorted(private & _words(f"{cause.problem} {cause.fix}"))
            told[namespace, family.head.meta.described] = (
                cause.state,
                cause.id,
                leaked and (leaked, cause.problem),
            )
    return told


def _leaks(told):
    return {gang: leaked for gang, (_, _, leaked) in told.items() if leaked}


def _saved(file, **options):
    files = [file, STUCK / "bystanders.yaml"]
    source = load_files(list(map(str, files)), "default")
    objects = [obj for each in files for obj in unlisted(read_objects(each))]
    now = max((each.taken_at.timestamp() for each in source.snapshots), default=None)
    return _told(source, objects, now, **options)


@pytest.mark.parametrize("file", SAVED, ids=lambda file: file.stem)
def test_a_saved_cluster_gets_the_answers_of_why_with_no_private_name(file):
    told, asked = _saved(file), _saved(file, for_tenants=False)
    assert _leaks(told) == {}
    assert {gang: each[:2] for gang, each in told.items()} == {gang: each[:2] for gang, each in asked.items()}


def _recorded(recording, **options):
    records = (read_with_status(CATALOG, *each) for each in scoring.known_objects(recording))
    source = FileView(records, snapshots=[recording.coverage])
    return _told(source, recording.objects, recording.coverage.taken_at.timestamp(), **options)


@pytest.mark.parametrize(
    "setup", [each for each in SETUPS if recordings.exists(each.name)], ids=lambda each: each.name
)
def test_no_cluster_of_the_drain_test_gives_a_private_name_away(setup):
    runs = recordings.load(setup.name, [*setup.seeds.development, *setup.seeds.measuring])
    assert any(_leaks(_recorded(each, for_tenants=False)) for each in runs), "why itself names nothing"
    assert {each.seed: leaks for each in runs if (leaks := _leaks(_recorded(each)))} == {}


def test_no_played_scenario_gives_a_private_name_away():
    leaks, asked = {}, 0
    for name in observations.names():
        observation = observations.load(name)
        for question in (observation.get("with", {}).get(each, {}) for each in ("why", "whyWaiting")):
            if (objects := question.get("objects")) and not question["live"].startswith(
                ("running", "finished")
            ):
                now = datetime.fromisoformat(question["at"]).timestamp() if "at" in question else None
                asked += 1
                if found := _leaks(_told(as_source(objects, PLAY), objects, now, observation.get("policy"))):
                    leaks[name] = found
    assert asked and leaks == {}
