"""A timeline: the requests that reached gangkeeper's place, between the changes to the cluster.

In a file, each object is written as its difference from the last one with its name, or else of its kind.
"""

from typing import NamedTuple

from tests.conformance.documents import difference, key_of, kind_of, merged, name_of

INJECTED = "gangkeeper.io/injected"

UNREAD = frozenset(
    (
        *("resourceVersion", "generation", "observedGeneration", "finalizers", "blockOwnerDeletion"),
        *("selfLink", "description", "revisionHistoryLimit", "progressDeadlineSeconds"),
        *("env", "volumeMounts", "livenessProbe", "readinessProbe", "securityContext"),
        *("terminationMessagePath", "terminationMessagePolicy", "imagePullPolicy", "dnsPolicy", "dnsConfig"),
        *("enableServiceLinks", "terminationGracePeriodSeconds", "serviceAccount", "hostname", "subdomain"),
    )
)
READ_IN_STATUS = ("phase", "state", "applicationState", "jobDeploymentStatus", "conditions", "admission")
STATUS_IN_FULL = {"Node": ("capacity", "allocatable"), "ResourceQuota": ("hard", "used")}
WRITERS_MATTER = ("f:priorityClassName", "f:queue", "f:disruptionMode")


class Step(NamedTuple):
    action: str
    """`store` or `delete` in the cluster; `mutate` or `validate` for a request, or `missed` in an outage."""
    obj: dict
    user: str = ""
    old: dict | None = None
    """For an UPDATE."""
    effect: dict | None = None
    """What gangkeeper did to the request when it was played."""
    first: bool = False
    """The scenario's job is submitted from here on."""


def effect_of(obj, patched, allowed):
    """Leaves out the note of what was injected, whose wording no program reads."""
    if not allowed:
        return {"denied": True}

    def unnoted(each):
        annotations = {k: v for k, v in each["metadata"].get("annotations", {}).items() if k != INJECTED}
        return each | {"metadata": each["metadata"] | {"annotations": annotations}}

    return difference(unnoted(obj), unnoted(patched)) or None


def pruned(obj):
    """Without what has no bearing on scheduling."""
    kept = _without_unread({key: value for key, value in obj.items() if key != "status"})
    metadata = kept["metadata"]
    writers = [
        {"manager": entry["manager"], "operation": entry["operation"], "fieldsV1": {"f:spec": fields}}
        for entry in metadata.pop("managedFields", [])
        if (
            fields := {
                key: {} for key in WRITERS_MATTER if key in entry.get("fieldsV1", {}).get("f:spec", {})
            }
        )
    ]
    if writers:
        metadata["managedFields"] = writers
    if "namespace" not in metadata:
        metadata.pop("uid", None)
        metadata.pop("creationTimestamp", None)
    wanted = (*READ_IN_STATUS, *STATUS_IN_FULL.get(obj["kind"], ()))
    status = {key: value for key, value in (obj.get("status") or {}).items() if key in wanted and value}
    if "conditions" in status:
        status["conditions"] = [
            {key: each[key] for key in ("type", "status", "reason") if each.get(key)}
            for each in status["conditions"]
            if each.get("type") not in (None, "Initialized", "ContainersReady")
        ]
        if not status["conditions"]:
            del status["conditions"]
    if isinstance(status.get("state"), dict):
        status["state"] = {"phase": status["state"].get("phase", "")}
    return kept | ({"status": _without_unread(status)} if status else {})


def _without_unread(value):
    if isinstance(value, list):
        return [_without_unread(each) for each in value if not _is_boilerplate(each)]
    if not isinstance(value, dict):
        return value
    kept = {
        key: inner if key in ("labels", "annotations", "managedFields") else _without_unread(inner)
        for key, inner in value.items()
        if inner is not None
        and (key not in UNREAD or (key == "serviceAccount" and "containers" not in value))
    }
    return {key: inner for key, inner in kept.items() if inner != [] or key not in ("volumes", "tolerations")}


def _is_boilerplate(item):
    """The tolerations that every pod is given, and volumes of tokens and settings."""
    return isinstance(item, dict) and (
        item.get("tolerationSeconds") == 300
        or any(key in item for key in ("projected", "configMap", "secret"))
    )


class _Bases:
    def __init__(self):
        self._last = {}

    def get(self, kind, name):
        return self._last.get((kind, name)) or self._last.get(kind, {})

    def note(self, obj):
        self._last[kind_of(obj), name_of(obj)] = self._last[kind_of(obj)] = obj


def pack(steps):
    bases, packed = _Bases(), []
    for step in steps:
        kind, _, name = key_of(step.obj)
        entry = {
            step.action: f"{kind} {name}",
            "first": step.first,
            "by": step.user,
            "changes": difference(bases.get(kind, name), step.obj),
            "effect": step.effect,
        }
        old = {} if step.old is None else {"old": difference(step.obj, step.old)}
        packed.append({key: value for key, value in entry.items() if value} | old)
        bases.note(step.obj)
    return packed


def unpack(packed):
    bases = _Bases()
    for entry in packed:
        action, named = next(iter(entry.items()))
        obj = merged(bases.get(*named.split(" ")), entry.get("changes", {}))
        bases.note(obj)
        old = merged(obj, entry["old"]) if "old" in entry else None
        yield Step(action, obj, entry.get("by", ""), old, entry.get("effect"), entry.get("first", False))
