"""The coscheduling plugin of scheduler-plugins."""

from webhook.model.fields import Json, label, mapping
from webhook.model.gang import Group
from webhook.model.record import Kind, Meta, Scheduler
from webhook.model.role import Minimum, read_minimum


def _read_pod_group(obj: Json, meta: Meta) -> Group:
    minimum = read_minimum(mapping(obj, "spec"), "minMember", "spec.")
    return Group(
        meta=meta, scheduler=COSCHEDULING, minimum=minimum or Minimum(0, "spec.minMember", derived=True)
    )


POD_GROUP = Kind(
    group="scheduling.x-k8s.io",
    name="PodGroup",
    plural="podgroups",
    versions=("v1alpha1",),
    read=_read_pod_group,
    checked=("spec.minMember", "spec.minResources"),
)
COSCHEDULING: Scheduler = Scheduler(
    name="coscheduling",
    title="coscheduling",
    kinds=(POD_GROUP,),
    marks=("scheduling.x-k8s.io/",),
    scheduler_names=("scheduler-plugins-scheduler",),
    extends_kube_scheduler=True,
    enforces_minimum=True,
    group_kind=POD_GROUP,
    group_key=label("scheduling.x-k8s.io/pod-group"),
)
