"""Kueue's Workload: a job's request for quota."""

from msgspec.structs import asdict

from webhook.model.cluster import PRIORITY_CLASS, ClassRef
from webhook.model.fields import Json, count, items, mapping, setting, text, whole
from webhook.model.group import Group
from webhook.model.minimum import read_minimum
from webhook.model.quantity import Resources, parse_resources, total
from webhook.model.record import Kind, Meta
from webhook.model.shape import Role
from webhook.model.status import Status
from webhook.model.template import read_template
from webhook.model.value import Value
from webhook.schedulers.kueue.objects import API_GROUP, VERSIONS, WORKLOAD_PRIORITY_CLASS

_CLASS_KINDS = {
    "WorkloadPriorityClass": WORKLOAD_PRIORITY_CLASS,
    "PriorityClass": PRIORITY_CLASS,
    "kueue.x-k8s.io/workloadpriorityclass": WORKLOAD_PRIORITY_CLASS,
    "scheduling.k8s.io/priorityclass": PRIORITY_CLASS,
}


class WorkloadStatus(Status, frozen=True, kw_only=True):
    is_active: bool
    """False once its `spec.active` has switched it off."""
    cluster_queue: str
    """The one that has reserved quota for it."""
    usage: dict[str, Resources]
    """What is reserved, by flavor."""
    pending_checks: tuple[str, ...]
    is_backing_off: bool


def _read_status(obj: Json, common: Status) -> WorkloadStatus:
    status = mapping(obj, "status")
    admission = mapping(status, "admission")
    usage: dict[str, Resources] = {}
    for _, each in items(admission, "podSetAssignments"):
        for name, amount in parse_resources(mapping(each, "resourceUsage")).items():
            flavor = text(mapping(each, "flavors"), name)
            usage[flavor] = total([(usage.get(flavor, {}), 1), ({name: amount}, 1)])
    checks = (each for _, each in items(status, "admissionChecks"))
    return WorkloadStatus(
        **asdict(common),
        is_active=mapping(obj, "spec").get("active") is not False,
        cluster_queue=text(admission, "clusterQueue"),
        usage=usage,
        pending_checks=tuple([text(each, "name") for each in checks if text(each, "state") != "Ready"]),
        is_backing_off=bool(text(mapping(status, "requeueState"), "requeueAt")),
    )


def status_of(workload: Group) -> WorkloadStatus:
    assert isinstance(workload.status, WorkloadStatus)
    return workload.status


def _read_class(spec: Json) -> ClassRef | None:
    if reference := mapping(spec, "priorityClassRef"):
        source, name, field = text(reference, "kind"), text(reference, "name"), "spec.priorityClassRef.name"
    else:
        source, name = text(spec, "priorityClassSource"), text(spec, "priorityClassName")
        field = "spec.priorityClassName"
    # Kueue ignores a v1beta1 name that has no source.
    kind = _CLASS_KINDS.get(source)
    return ClassRef(name, field, kind=kind) if kind and name else None


def _read_pod_set(pod_set: Json, path: str) -> Role:
    pods = count(pod_set, "count", 1)
    return Role(
        name=text(pod_set, "name") or "main",
        template=read_template(mapping(pod_set, "template"), f"{path}template."),
        count=pods,
        most=pods,
        minimum=None if pods is not None else read_minimum(pod_set, "count", path),
        partial_minimum=read_minimum(pod_set, "minCount", path),
    )


def _read(obj: Json, meta: Meta) -> Group:
    spec = mapping(obj, "spec")
    return Group(
        meta=meta,
        roles=tuple(
            [_read_pod_set(each, f"spec.podSets[{index}].") for index, each in items(spec, "podSets")]
        ),
        queue=setting(spec, "queueName", "spec."),
        priority_class=_read_class(spec),
        priority=Value(whole(spec.get("priority")) or 0, "spec.priority"),
    )


WORKLOAD = Kind(
    group=API_GROUP,
    name="Workload",
    plural="workloads",
    short_names=("wl", "kwl", "kueueworkload", "kueueworkloads"),
    read_status=_read_status,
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
