"""Puts an observation's requests to today's engine, with the cluster as it was at each."""

import json
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import jsonpatch
from click.testing import CliRunner

from tests.conformance import PLAY
from tests.conformance.documents import is_rival, key_of, kind_of, merged, name_of
from tests.conformance.timeline import effect_of, pruned, unpack
from tests.harness.api import ref
from tests.harness.control_plane import PERSON
from tests.harness.crds import job_set_definition
from webhook.admission.decide import decide
from webhook.admission.decision import Request
from webhook.cli import main
from webhook.config.catalog import KINDS
from webhook.config.policy_file import parse_policy
from webhook.files.file_view import load_view


@dataclass
class Verdict:
    denied: bool = False
    """A person's request was."""
    findings: list = field(default_factory=list)
    """Those that deny or warn."""
    injects: bool = False
    mutations: set[str] = field(default_factory=set)
    departures: list[str] = field(default_factory=list)
    """Where the engine does something other than it did when the scenario was played."""

    @property
    def rules(self):
        return {finding.rule for finding in self.findings}


def replayed_side(observation):
    return "with" if "timeline" in observation.get("with", {}) else "without"


def replay(observation, side):
    written = observation[side].get("policy") if side == "advised" else observation.get("policy")
    policy = parse_policy(json.dumps(written or {}).encode())
    verdict, unplayed = Verdict(), {}
    for step, view in _requests(observation, side):
        key = key_of(step.obj)
        # What the engine injects today, and didn't then, is there by the time that it validates.
        obj = merged(step.obj, unplayed.pop(key, {})) if step.action == "validate" else step.obj
        decision = decide(_request(step, obj), view, policy)
        if not is_rival(obj):
            verdict.findings += [each for each in decision.findings if each.mode in ("deny", "warn")]
        if not decision.allowed and step.user == PERSON:
            verdict.denied = True
            break
        effect = effect_of(obj, pruned(jsonpatch.apply_patch(obj, list(decision.patch))), decision.allowed)
        verdict.injects |= bool(effect)
        verdict.mutations |= {each.mutation for each in decision.injections}
        if effect != step.effect:
            verdict.departures.append(f"{obj['kind']} {name_of(obj)} gets {effect}, and got {step.effect}")
            if step.action == "mutate" and effect:
                unplayed[key] = effect
    return verdict


def explanations(observation):
    """What `check --explain` says of the job, given the cluster as it was just before."""
    side = replayed_side(observation)
    objects = next(objects for step, objects in _states(observation, side) if step.first)
    with _file(_as_list(observation, objects)) as cluster, _file(observation.get("policy", {})) as policy:
        arguments = ["check", "-", "--explain", "--output=json", f"--namespace={PLAY}"]
        manifests = json.dumps({"apiVersion": "v1", "kind": "List", "items": observation["job"]})
        ran = CliRunner().invoke(main, [*arguments, f"--objects={cluster}", f"--config={policy}"], manifests)
    return [
        result["explanation"] for result in json.loads(ran.stdout)["results"] if result.get("explanation")
    ]


def _states(observation, side):
    """Each request, with the objects that were stored then."""
    objects = {key_of(obj): obj for obj in observation["cluster"]}
    for step in unpack(observation[side]["timeline"]):
        if step.action == "store":
            objects = objects | {key_of(step.obj): step.obj}
        elif step.action == "delete":
            objects = {key: obj for key, obj in objects.items() if key != key_of(step.obj)}
        else:
            yield step, objects


def _requests(observation, side):
    loaded = view = None
    for step, objects in _states(observation, side):
        if step.action == "missed":
            continue
        if objects is not loaded:
            with _file(_as_list(observation, objects)) as path:
                loaded, view = objects, load_view([str(path)], PLAY)
            view.unserved |= _unserved(observation)
        yield step, view


def _unserved(observation):
    groups = {version.rpartition("/")[0] for version in observation["served"]}
    return {kind for kind in KINDS if kind.custom and kind.group not in groups}


def _as_list(observation, objects):
    """A file shows that an object is absent only if it has another of that kind, so each kind gets one."""
    present = {kind for kind, _, _ in objects}
    served = observation["served"].items()
    others = [ref(version, kind, "unrelated", "unrelated") for version, kinds in served for kind in kinds]
    items = [*objects.values(), *(obj for obj in others if kind_of(obj) not in present)]
    # No observation holds a CRD, so the release that was run stands for JobSet's.
    if release := observation["programs"].get("jobset"):
        items.append(job_set_definition(release))
    return {"apiVersion": "v1", "kind": "List", "items": items}


@contextmanager
def _file(document):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "document.json"
        path.write_text(json.dumps(document))
        yield path


def _request(step, obj):
    group, _, version = obj["apiVersion"].rpartition("/")
    return Request(
        phase=step.action,
        operation="CREATE" if step.old is None else "UPDATE",
        group=group,
        version=version,
        kind=obj["kind"],
        namespace=PLAY,
        obj=obj,
        old=step.old,
        user=step.user,
    )
