"""Kueue's Workload. It is apart from `kueue` because it holds pod templates, which know every scheduler."""

from webhook.model.cluster import PRIORITY_CLASS
from webhook.model.fields import Json, Setting, count, items, mapping, text, whole
from webhook.model.gang import Workload, pod_total
from webhook.model.record import ClassRef, Kind, Meta, QueueRef
from webhook.model.role import Minimum, Role, read_minimum
from webhook.schedulers.kueue import API_GROUP, KUEUE, VERSIONS, WORKLOAD_PRIORITY_CLASS
from webhook.schedulers.templates import read_template

_CLASS_KINDS = {
    "WorkloadPriorityClass": WORKLOAD_PRIORITY_CLASS,
    "PriorityClass": PRIORITY_CLASS,
    "kueue.x-k8s.io/workloadpriorityclass": WORKLOAD_PRIORITY_CLASS,
    "scheduling.k8s.io/priorityclass": PRIORITY_CLASS,
}


def _read_class(spec: Json) -> ClassRef | None:
    if reference := mapping(spec, "priorityClassRef"):
        source, name, field = text(reference, "kind"), text(reference, "name"), "spec.priorityClassRef.name"
    else:
        source, name = text(spec, "priorityClassSource"), text(spec, "priorityClassName")
        field = "spec.priorityClassName"
    # Kueue ignores a v1beta1 name that has no source.
    kind = _CLASS_KINDS.get(source)
    return ClassRef(kind, name, field) if kind and name else None


def _read_pod_set(pod_set: Json, path: str) -> Role:
    pods = count(pod_set, "count", 1)
    return Role(
        name=text(pod_set, "name") or "main",
        template=read_template(mapping(pod_set, "template"), f"{path}template."),
        count=pods,
        ceiling=pods,
        minimum=None if pods is not None else read_minimum(pod_set, "count", path),
        partial_minimum=read_minimum(pod_set, "minCount", path),
    )


def _read(obj: Json, meta: Meta) -> Workload:
    spec = mapping(obj, "spec")
    roles = tuple(_read_pod_set(pod_set, f"spec.podSets[{i}].") for i, pod_set in items(spec, "podSets"))
    queue, named_class = text(spec, "queueName"), _read_class(spec)
    names_pod_class = named_class is not None and named_class.kind is PRIORITY_CLASS
    return Workload(
        meta=meta,
        scheduler=KUEUE,
        roles=roles,
        minimum=Minimum(pod_total(role.least_admitted for role in roles), "spec.podSets", derived=True),
        queues=(QueueRef(KUEUE, queue, "spec.queueName"),) if queue else (),
        priority_class=named_class if names_pod_class else None,
        workload_class=None if names_pod_class else named_class,
        priority=Setting(whole(spec.get("priority")) or 0, "spec.priority"),
    )


WORKLOAD = Kind(
    group=API_GROUP,
    name="Workload",
    plural="workloads",
    versions=VERSIONS,
    read=_read,
    checked=(
        "spec.queueName",
        "spec.priorityClassRef",
        "spec.priorityClassName",
        "spec.priorityClassSource",
        "spec.podSets[].name",
        "spec.podSets[].count",
        "spec.podSets[].minCount",
    ),
    templates=("spec.podSets[].template",),
)
