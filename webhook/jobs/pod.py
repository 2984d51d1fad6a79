"""A pod, read as a gang of one."""

from webhook.model.fields import Json, is_authored, mapping, whole
from webhook.model.gang import Pod
from webhook.model.record import Kind, Meta
from webhook.model.role import Role
from webhook.schedulers import kueue, yunikorn
from webhook.schedulers.templates import read_template


def _read(obj: Json, meta: Meta) -> Pod:
    metadata, spec = mapping(obj, "metadata"), mapping(obj, "spec")
    labels, annotations = mapping(metadata, "labels"), mapping(metadata, "annotations")
    template = read_template(obj, "", meta.marks)
    return Pod(
        meta=meta,
        roles=(Role(name="", template=template, count=1, ceiling=1),),
        queues=meta.marks.queues,
        workload_class=meta.marks.workload_class,
        priority=whole(spec.get("priority")),
        # The API server fills in the number whenever it fills in a default class.
        class_is_authored=template.priority_class is not None
        and ("priority" not in spec or is_authored(metadata, "priorityClassName")),
        placeholder=yunikorn.is_placeholder(labels, annotations),
        claim=kueue.read_claim(obj, labels, annotations),
    )


POD = Kind(
    group="",
    name="Pod",
    plural="pods",
    versions=("v1",),
    read=_read,
    custom=False,
    # Members of Kueue's pod groups are compared with each other. No other pod is worth caching.
    label_selector=kueue.POD_GROUP_NAME,
    templates=("",),
)
