"""Kubernetes' own Workload and PodGroup: v1alpha1 (1.35), v1alpha2 (1.36), v1alpha3 and v1beta1 (1.37)."""

from typing import Literal

from webhook.model.cluster import read_class
from webhook.model.fields import Json, Setting, is_authored, items, mapping, nested, text, whole
from webhook.model.gang import Group
from webhook.model.record import GroupRef, Kind, Meta, Scheduler
from webhook.model.role import Minimum, read_minimum

_SINCE_1_37 = ("v1beta1", "v1alpha3")
# Kubernetes allows four levels of composite groups.
_MAX_DEPTH = 4


def read_gang_minimum(holder: Json, path: str) -> Minimum | None:
    key = "policy" if "policy" in holder else "schedulingPolicy"
    return read_minimum(nested(holder, key, "gang"), "minCount", f"{path}{key}.gang.")


def _disruption(obj: Json) -> Literal["blank", "single", "all"]:
    mode = mapping(obj, "spec").get("disruptionMode")
    if mode == "PodGroup" or (isinstance(mode, dict) and "all" in mode):
        return "all"
    return "single" if mode and is_authored(mapping(obj, "metadata"), "disruptionMode") else "blank"


def _read_pod_group(obj: Json, meta: Meta) -> Group:
    spec = mapping(obj, "spec")
    priority = whole(spec.get("priority"))
    since_1_37 = meta.version in _SINCE_1_37
    return Group(
        meta=meta,
        scheduler=NATIVE,
        minimum=read_gang_minimum(spec, "spec."),
        priority_class=read_class(spec, "priorityClassName", "spec."),
        priority=None if priority is None else Setting(priority, "spec.priority"),
        pods_must_match=since_1_37,
        disrupt_all={"all": {}} if since_1_37 else "PodGroup",
        disruption=_disruption(obj),
    )


def _read_parts(holder: Json, meta: Meta, path: str, depth: int) -> list[tuple[str, Group]]:
    parts = []
    for key in ("podGroups", "podGroupTemplates"):
        for index, entry in items(holder, key):
            at = f"{path}{key}[{index}]."
            group = Group(
                meta=meta,
                scheduler=NATIVE,
                minimum=read_gang_minimum(entry, at),
                priority_class=read_class(entry, "priorityClassName", at),
            )
            parts.append((text(entry, "name"), group))
    if depth < _MAX_DEPTH:
        for index, composite in items(holder, "compositePodGroupTemplates"):
            parts += _read_parts(composite, meta, f"{path}compositePodGroupTemplates[{index}].", depth + 1)
    return parts


def _read_workload(obj: Json, meta: Meta) -> Group:
    return Group(
        meta=meta, scheduler=NATIVE, parts=tuple(_read_parts(mapping(obj, "spec"), meta, "spec.", 0))
    )


def _read_link(spec: Json, path: str) -> GroupRef | None:
    if name := text(mapping(spec, "schedulingGroup"), "podGroupName"):
        return GroupRef(NATIVE, POD_GROUP, name, f"{path}schedulingGroup.podGroupName")
    reference = mapping(spec, "workloadRef")
    if name := text(reference, "name"):
        return GroupRef(NATIVE, WORKLOAD, name, f"{path}workloadRef", text(reference, "podGroup"))
    return None


POD_GROUP = Kind(
    group="scheduling.k8s.io",
    name="PodGroup",
    plural="podgroups",
    versions=(*_SINCE_1_37, "v1alpha2"),
    read=_read_pod_group,
    checked=("spec.schedulingPolicy", "spec.priorityClassName"),
)
WORKLOAD = Kind(
    group="scheduling.k8s.io",
    name="Workload",
    plural="workloads",
    versions=(*_SINCE_1_37, "v1alpha2", "v1alpha1"),
    read=_read_workload,
    checked=("spec.podGroups", "spec.podGroupTemplates", "spec.compositePodGroupTemplates"),
)
NATIVE: Scheduler = Scheduler(
    name="native",
    title="Kubernetes",
    kinds=(POD_GROUP, WORKLOAD),
    places_pods=False,
    enforces_minimum=True,
    group_kind=POD_GROUP,
    group_link=_read_link,
    link_fields=("schedulingGroup", "workloadRef"),
    groups_have_class=True,
)
