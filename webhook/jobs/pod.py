"""A pod, read as a job of one."""

from webhook.jobs import spark
from webhook.model.fields import Json, is_authored, label, mapping, text, whole
from webhook.model.finding import INJECTED
from webhook.model.neighbours import PORTS_FIELDS
from webhook.model.pod_admission import USES_FIELDS
from webhook.model.pod_status import read_pod_status
from webhook.model.record import Kind, Meta
from webhook.model.shape import Pod, Role
from webhook.model.template import TEMPLATE_FIELDS, read_template
from webhook.schedulers.kueue.keys import POD_GROUP_LABEL
from webhook.schedulers.yunikorn.keys import PLACEHOLDER_KEYS, is_placeholder

OWNED_POD_FIELDS = (
    # What it uses is judged on its job, and the names of its volumes differ from its siblings'.
    *(field for field in TEMPLATE_FIELDS if field not in (*USES_FIELDS, *PORTS_FIELDS)),
    *(f"metadata.{key}" for key in ("uid", "ownerReferences", "deletionTimestamp", "generation")),
    *(key.field() for key in (INJECTED, label(spark.ROLE_LABEL), *PLACEHOLDER_KEYS)),
    "metadata.managedFields[].fieldsV1.f:spec.f:priorityClassName",
    *(f"spec.{key}" for key in ("priority", "nodeName", "restartPolicy", "suspend", "runPolicy")),
)
"""What is read of a new pod that has an owner, besides its name and marks. Pods that agree in all of those
share one decision, so a field that is missing here could give a pod another's."""


def _read(obj: Json, meta: Meta) -> Pod:
    metadata, spec = mapping(obj, "metadata"), mapping(obj, "spec")
    labels, annotations = mapping(metadata, "labels"), mapping(metadata, "annotations")
    template = read_template(obj, "", meta.marks, owned=meta.owner is not None)
    has_class = template.priority_class is not None
    return Pod(
        meta=meta,
        roles=(Role(name="", template=template, count=1, most=1),),
        marks=meta.marks,
        queueing_class=template.priority_class,
        priority=whole(spec.get("priority")),
        # The API server fills in the number whenever it fills in a default class.
        class_is_authored=has_class
        and ("priority" not in spec or is_authored(metadata, "priorityClassName")),
        class_is_injected=has_class and '"priority-class"' in text(annotations, INJECTED.key),
        role_name=text(labels, spark.ROLE_LABEL),
        placeholder=is_placeholder(labels, annotations),
        always_restarts=text(spec, "restartPolicy") == "Always",
        bound=bool(spec.get("nodeName")),
    )


POD = Kind(
    group="",
    name="Pod",
    plural="pods",
    versions=("v1",),
    read=_read,
    read_status=read_pod_status,
    short_names=("po",),
    custom=False,
    # Members of Kueue's pod groups are compared with each other. No other pod is worth caching.
    label_selector=POD_GROUP_LABEL.key,
    templates=("",),
)
