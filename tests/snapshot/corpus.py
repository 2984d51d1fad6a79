"""Every object that the project's tests have, and snapshots of any of them without an API server."""

import json
from datetime import UTC, datetime
from functools import cache

import yaml

from tests.conformance import observations
from tests.conformance.timeline import unpack
from tests.engine.scenes import SCENES
from tests.engine.world import placed
from tests.harness import ROOT, read_objects
from tests.harness.cluster import CLUSTER_OBJECTS
from tests.harness.crds import job_set_definition
from tests.why.scenes import NO_CPU, condition, event
from tests.why.scenes import obj as stored_object
from webhook.files.coverage import EVERY_NAMESPACE, Coverage
from webhook.schedulers.yunikorn.keys import TASK_GROUPS
from webhook.schedulers.yunikorn.task_groups import without_metadata
from webhook.snapshot.contents import CONTEXT_KINDS, WORK_KINDS, as_saved
from webhook.snapshot.labels import SelectedLabels
from webhook.snapshot.output import render

SHARED = ROOT.parent / "shared"
STUCK = SHARED / "stuck"
SAVED_KINDS = (*CONTEXT_KINDS, *WORK_KINDS)
_DEFINITIONS = [job_set_definition(release) for release in ("v0.9.1", "v0.10.0")]
_BY_NAME = {(kind.group, kind.name): kind for kind in SAVED_KINDS}


def saved_kind(obj):
    return _BY_NAME.get((obj.get("apiVersion", "").rpartition("/")[0], obj.get("kind")))


def unlisted(documents):
    for document in documents:
        if isinstance(document, dict):
            yield from unlisted(document["items"]) if document.get("kind") == "List" else [document]


def _observed():
    for observation in map(observations.load, observations.names()):
        yield from (*observation.get("cluster", []), *observation.get("job", []))
        for side in observation.values():
            if isinstance(side, dict) and "timeline" in side:
                yield from (step.obj for step in unpack(side["timeline"]))


def _in_shared_files():
    """They are not in every checkout."""
    for path in sorted(SHARED.glob("stuck/*.yaml")):
        yield from unlisted(read_objects(path))
    for path in sorted(SHARED.glob("upstream/**/*.yaml")):
        try:
            yield from unlisted(read_objects(path))
        except yaml.YAMLError:
            continue


def _events():
    pod = {"kind": "Pod", "metadata": {"name": "worker", "uid": "worker"}}
    yield event(pod, "FailedScheduling", NO_CPU)
    yield event(pod, "TriggeredScaleUp", "")
    yield event(pod | {"kind": "Job"}, "FailedCreate", 'pods "worker" is forbidden: exceeded quota: quota')


def _orders():
    status = {"conditions": [condition("Accepted", True, "Accepted")]}
    spec = {"provisioningClassName": "check-capacity.autoscaling.x-k8s.io"}
    yield stored_object("autoscaling.x-k8s.io/v1", "ProvisioningRequest", "nodes", spec=spec, status=status)
    yield stored_object(
        "karpenter.sh/v1", "NodeClaim", "gpus-a", status={"conditions": [condition("Launched", True)]}
    )


@cache
def objects_by_kind():
    in_scenes = (obj for scene in SCENES for obj in scene)
    own = [*read_objects(CLUSTER_OBJECTS), *in_scenes, *_observed(), *_events(), *_orders(), *_DEFINITIONS]
    # Judged without the shared files, so that a checkout which has them still notices.
    assert set(SAVED_KINDS) <= set(map(saved_kind, own)), "Add a case or a rule's example of each kind."
    distinct = {kind: {} for kind in SAVED_KINDS}
    for obj in (*own, *_in_shared_files()):
        if (kind := saved_kind(obj)) and obj.get("metadata"):
            distinct[kind][json.dumps(obj, default=str)] = None
    return {
        kind: [json.loads(each, object_hook=_without_placeholders_metadata) for each in written]
        for kind, written in distinct.items()
    }


def _without_placeholders_metadata(fields):
    """A snapshot drops that on purpose, and a record keeps the annotation's whole text."""
    written = fields.get(TASK_GROUPS.key)
    return fields | {TASK_GROUPS.key: without_metadata(written)} if isinstance(written, str) else fields


def stored(objects):
    """Those of the kinds that a snapshot has, each in a namespace."""
    return [placed(obj) for obj in objects if saved_kind(obj)]


def pared(objects):
    labels = SelectedLabels()
    kept = [(obj, saved) for obj in objects if (saved := as_saved(saved_kind(obj), obj))]
    for _, saved in kept:
        labels.note(saved)
    return [
        labels.restored(saved, obj["metadata"].get("labels") or {}) if obj["kind"] == "Pod" else saved
        for obj, saved in kept
    ]


def as_snapshot(objects, output="yaml"):
    """The text of a snapshot that lists every kind everywhere, and has these objects as they are."""
    listed = {kind.resource: [EVERY_NAMESPACE] for kind in SAVED_KINDS}
    coverage = Coverage(taken_at=datetime(2026, 12, 25, 18, tzinfo=UTC), listed=listed)
    return "".join(render(coverage, objects, output))
