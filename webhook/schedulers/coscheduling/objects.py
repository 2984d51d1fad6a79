"""The PodGroup of coscheduling, and the label that names one."""

from webhook.model.fields import Json, label, mapping
from webhook.model.group import Group
from webhook.model.minimum import default_minimum, read_minimum
from webhook.model.record import Kind, Meta

GROUP_NAME = label("scheduling.x-k8s.io/pod-group", indexed=True)


def _read_pod_group(obj: Json, meta: Meta) -> Group:
    minimum = read_minimum(mapping(obj, "spec"), "minMember", "spec.")
    return Group(meta=meta, minimum=minimum or default_minimum(0, "spec.minMember"))


POD_GROUP = Kind(
    group="scheduling.x-k8s.io",
    name="PodGroup",
    plural="podgroups",
    short_names=("pg", "pgs"),
    versions=("v1alpha1",),
    read=_read_pod_group,
    checked=("spec.minMember", "spec.minResources"),
)
