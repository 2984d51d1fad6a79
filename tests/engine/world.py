"""Calls the engine as an API server would: mutate, apply the patch, validate."""

import pickle
from dataclasses import dataclass
from functools import cache

import jsonpatch
import yaml

from tests.engine.objects import changed, resource
from tests.harness import read_objects
from tests.harness.cluster import CLUSTER_OBJECTS
from webhook.admission.decide import decide
from webhook.admission.decision import Request
from webhook.admission.explain import explain
from webhook.config.catalog import KINDS, find_kind, read_record
from webhook.config.policy_file import parse_policy
from webhook.store.store import Store
from webhook.store.view import Gap

NAMESPACE = "team"
PERSON, CONTROLLER = "admin", "system:serviceaccount:operators:operator"


def kind_of(obj):
    return find_kind(obj["apiVersion"].rpartition("/")[0], obj["kind"])


def placed(obj):
    """In the namespace, and with UIDs that its references and theirs agree on."""
    meta = obj["metadata"]
    filled = {"namespace": meta.get("namespace", NAMESPACE)}
    filled["uid"] = meta.get("uid", f"{obj['kind']}-{meta.get('name')}")
    if "ownerReferences" in meta:
        filled["ownerReferences"] = [
            each | {"uid": f"{each['kind']}-{each['name']}"} if each["uid"] == "from-owner" else each
            for each in meta["ownerReferences"]
        ]
    return obj | {"metadata": meta | filled}


def request(phase, obj, old=None, user=PERSON, **fields):
    group, _, version = obj["apiVersion"].rpartition("/")
    fields = {"operation": "UPDATE" if old else "CREATE", "obj": obj, "old": old} | fields
    return Request(
        phase=phase, group=group, version=version, kind=obj["kind"], namespace=NAMESPACE, user=user, **fields
    )


@cache
def _standing_records():
    objects = [*read_objects(CLUSTER_OBJECTS), resource("v1", "Namespace", NAMESPACE)]
    return [read_record(kind_of(obj), obj) for obj in objects if kind_of(obj)]


@cache
def _parsed_policy(pickled):
    """Thousands of worlds share a few policies. A dict can't be a cache's key, and its pickle can."""
    return parse_policy(yaml.safe_dump(pickle.loads(pickled)).encode())


@dataclass(frozen=True)
class Outcome:
    stored: dict
    patch: list
    allowed: bool
    findings: list

    @property
    def modes(self):
        """By rule. Audit findings are left out, as they are from what a submitter sees."""
        return {finding.rule: finding.mode for finding in self.findings if finding.mode != "audit"}

    def annotation(self, key):
        return self.stored["metadata"].get("annotations", {}).get(key)

    @property
    def priority_class(self):
        return self.stored["spec"].get("priorityClassName")


class World:
    """The cases' cluster with some more objects. Every kind is known, but for those in `unknown`.

    `absent` names the API groups that the cluster doesn't serve.
    """

    def __init__(self, *objects, policy=None, unknown=(), gap=Gap.UNKNOWN, absent=()):
        self.policy = _parsed_policy(pickle.dumps(policy or {}))
        self.lookups = 0
        self._gap = gap
        self._absent = absent
        self._known = {kind for kind in KINDS if kind.name not in unknown and kind.group not in absent}
        self.store = Store()
        records = [*_standing_records(), *(read_record(kind_of(obj), placed(obj)) for obj in objects)]
        for record in records:
            if record.meta.kind in self._known:
                self.store.put(record)

    def put(self, obj):
        self.store.put(read_record(kind_of(obj), placed(obj)))

    def remove(self, obj):
        self.store.remove(read_record(kind_of(obj), placed(obj)).meta.key)

    def get(self, key):
        self.lookups += 1
        return self.store.records.get(key, Gap.ABSENT) if key[0] in self._known else self._gap

    def keys(self, kind, namespace, tag=""):
        return self.store.keys(kind, namespace, tag)

    def is_complete(self, kind, namespace=""):
        return kind in self._known

    def is_unserved(self, kind):
        return kind.group in self._absent

    def decide(self, request, answers=None):
        return decide(request, self, self.policy, answers or {})

    def submit(self, obj, user=PERSON, old=None):
        obj, old = placed(obj), old and placed(old)
        patch = list(self.decide(request("mutate", obj, old, user)).patch)
        stored = jsonpatch.apply_patch(obj, patch)
        verdict = self.decide(request("validate", stored, old, user))
        return Outcome(stored, patch, verdict.allowed, list(verdict.findings))

    def update(self, obj, changes, user=PERSON):
        return self.submit(changed(obj, changes), user, old=obj)

    def explain(self, job):
        return explain(request("validate", placed(job)), self, self.policy)


def submit(*objects, user=PERSON, **options):
    """Submits the last, in a world that holds the others."""
    return World(*objects[:-1], **options).submit(objects[-1], user)


def namespace(**labels):
    return resource("v1", "Namespace", NAMESPACE, labels=labels)
