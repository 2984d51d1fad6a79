"""The coscheduling plugin of scheduler-plugins. Its PodGroups have a minimum, and no queue or class."""

from webhook.model.fields import Json, annotation, label, mapping
from webhook.model.group import Group
from webhook.model.minimum import default_minimum, read_minimum
from webhook.model.record import Kind, Meta
from webhook.plan.groups import GroupScheduler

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


class Coscheduling(GroupScheduler):
    name = "coscheduling"
    title = "coscheduling"
    kinds = (POD_GROUP,)
    marks = ("scheduling.x-k8s.io/",)
    group_twin = annotation(GROUP_NAME.key)
    keys = (GROUP_NAME, group_twin)
    scheduler_names = ("scheduler-plugins-scheduler",)
    is_kube_scheduler = True
    group_kind = POD_GROUP
    group_key = GROUP_NAME


COSCHEDULING = Coscheduling()
