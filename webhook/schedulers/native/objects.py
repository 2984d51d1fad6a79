"""The Workload and PodGroup of v1alpha1 (1.35), v1alpha2 (1.36), and v1alpha3 and v1beta1 (1.37)."""

from webhook.model.claims import read_claim_refs
from webhook.model.cluster import read_class
from webhook.model.fields import Json, is_authored, items, mapping, nested, text, whole
from webhook.model.finding import Edit
from webhook.model.group import Group
from webhook.model.minimum import Minimum, read_minimum
from webhook.model.record import Kind, Meta
from webhook.model.shape import WholeJob, WholeJobConflict
from webhook.model.value import Value

SINCE_1_37 = ("v1beta1", "v1alpha3")
# Kubernetes allows four levels of composite groups.
_MAX_DEPTH = 4
_SUMMARY = "disrupt all pods"


class Workload(Group, frozen=True, kw_only=True):
    entries: dict[str, Group]
    """The groups, or the templates for groups, that it declares, by name."""


def read_gang_minimum(holder: Json, path: str) -> Minimum | None:
    key = "policy" if "policy" in holder else "schedulingPolicy"
    return read_minimum(nested(holder, key, "gang"), "minCount", f"{path}{key}.gang.")


def _whole_job(obj: Json, meta: Meta) -> WholeJob:
    spec = mapping(obj, "spec")
    mode = spec.get("disruptionMode")
    if mode == "PodGroup" or (isinstance(mode, dict) and "all" in mode):
        return WholeJob(summary=_SUMMARY, in_effect=True)
    if "gang" not in mapping(spec, "schedulingPolicy"):
        fix = "Remove it, or use the gang policy."
        return WholeJob(
            summary=_SUMMARY, conflict=WholeJobConflict("a group with the basic policy is no gang", fix)
        )
    edits = (Edit(("spec", "disruptionMode"), {"all": {}} if meta.version in SINCE_1_37 else "PodGroup"),)
    # The API server fills in a mode, so one that is there isn't always the author's choice.
    if mode and is_authored(mapping(obj, "metadata"), "disruptionMode"):
        conflict = WholeJobConflict(
            "disruptionMode says otherwise", "Remove one of them.", "spec.disruptionMode"
        )
        return WholeJob(summary=_SUMMARY, conflict=conflict)
    return WholeJob(summary=_SUMMARY, edits=edits, restores=edits)


def _read_pod_group(obj: Json, meta: Meta) -> Group:
    spec = mapping(obj, "spec")
    priority = whole(spec.get("priority"))
    return Group(
        meta=meta,
        minimum=read_gang_minimum(spec, "spec."),
        priority_class=read_class(spec, "priorityClassName", "spec."),
        priority=None if priority is None else Value(priority, "spec.priority"),
        claims=read_claim_refs(spec, "spec."),
        whole_job=_whole_job(obj, meta),
    )


def _read_entries(holder: Json, meta: Meta, path: str, depth: int) -> dict[str, Group]:
    entries = {}
    for key in ("podGroups", "podGroupTemplates"):
        for index, entry in items(holder, key):
            at = f"{path}{key}[{index}]."
            entries[text(entry, "name")] = Group(
                meta=meta,
                minimum=read_gang_minimum(entry, at),
                priority_class=read_class(entry, "priorityClassName", at),
            )
    if depth < _MAX_DEPTH:
        for index, composite in items(holder, "compositePodGroupTemplates"):
            entries |= _read_entries(
                composite, meta, f"{path}compositePodGroupTemplates[{index}].", depth + 1
            )
    return entries


def _read_workload(obj: Json, meta: Meta) -> Workload:
    return Workload(meta=meta, entries=_read_entries(mapping(obj, "spec"), meta, "spec.", 0))


POD_GROUP = Kind(
    group="scheduling.k8s.io",
    name="PodGroup",
    plural="podgroups",
    versions=(*SINCE_1_37, "v1alpha2"),
    read=_read_pod_group,
    checked=("spec.schedulingPolicy", "spec.priorityClassName", "spec.resourceClaims"),
)
WORKLOAD = Kind(
    group="scheduling.k8s.io",
    name="Workload",
    plural="workloads",
    versions=(*SINCE_1_37, "v1alpha2", "v1alpha1"),
    read=_read_workload,
    checked=("spec.podGroups", "spec.podGroupTemplates", "spec.compositePodGroupTemplates"),
)
