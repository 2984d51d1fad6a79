"""Reads what any scheduler may have written on an object's metadata or in a pod template."""

from msgspec.structs import replace

from webhook.model.cluster import read_class
from webhook.model.fields import Json, MetadataKey, Setting, mapping, text
from webhook.model.finding import NAMED_GROUP, PREEMPTION
from webhook.model.record import NO_MARKS, ClassRef, GroupRef, Marks, QueueRef
from webhook.model.role import DEFAULT_SCHEDULER, Template
from webhook.model.size import read_size
from webhook.schedulers import SCHEDULERS, kueue, volcano, yunikorn

_GROUP_KEYS = [
    (each.group_key, each, each.group_kind) for each in SCHEDULERS if each.group_key and each.group_kind
]
_QUEUE_KEYS = [(key, each) for each in SCHEDULERS for key in each.queue_keys]
_LINKS = [(field, each.group_link) for each in SCHEDULERS if each.group_link for field in each.link_fields]

MARK_KEYS = (
    *(key for key, _, _ in _GROUP_KEYS),
    *(key for key, _ in _QUEUE_KEYS),
    volcano.LOOK_ALIKE,
    kueue.PRIORITY_CLASS_LABEL,
    kueue.REMOTE_COPY,
    PREEMPTION,
    NAMED_GROUP,
)
TEMPLATE_KEYS = (
    *MARK_KEYS,
    yunikorn.TASK_GROUPS,
    yunikorn.TASK_GROUP_NAME,
    *(
        MetadataKey(section, key)
        for section in ("labels", "annotations")
        for key in (volcano.TASK, volcano.PREEMPTABLE)
    ),
)
"""With `TEMPLATE_FIELDS`, everything that `read_template` reads."""
TEMPLATE_FIELDS = (
    "spec.schedulerName",
    "spec.priorityClassName",
    "spec.containers[].resources",
    "spec.initContainers[].resources",
    "spec.initContainers[].restartPolicy",
    "spec.resources",
    "spec.overhead",
    "spec.activeDeadlineSeconds",
    *(f"spec.{field}" for field, _ in _LINKS),
)

_SECTIONS = [
    (section, {key.key: key for key in MARK_KEYS if key.section == section})
    for section in ("labels", "annotations")
]


def read_marks(metadata: Json, path: str) -> Marks:
    """`path` leads to the `labels` and `annotations` in `metadata`, and ends in a dot."""
    found: dict[MetadataKey, Setting[str]] = {}
    for section, keys in _SECTIONS:
        written = metadata.get(section)
        if isinstance(written, dict):
            for name in written:
                if name in keys and (value := written[name]) and isinstance(value, str):
                    found[keys[name]] = Setting(value, f"{path}{section}[{name}]")
    if not found:
        return NO_MARKS
    groups: tuple[GroupRef, ...] = ()
    for key, scheduler, kind in _GROUP_KEYS:
        if key in found:
            groups += (GroupRef(scheduler, kind, found[key].value, found[key].field),)
    # Most pods name their group and nothing else.
    if len(groups) == len(found):
        return Marks(groups)
    queues: tuple[QueueRef, ...] = ()
    for key, scheduler in _QUEUE_KEYS:
        if key in found and not (queues and queues[-1].scheduler is scheduler):
            queues += (QueueRef(scheduler, found[key].value, found[key].field),)
    named = found.get(kueue.PRIORITY_CLASS_LABEL)
    return Marks(
        groups,
        queues,
        found.get(volcano.LOOK_ALIKE),
        ClassRef(kueue.WORKLOAD_PRIORITY_CLASS, named.value, named.field) if named else None,
        found.get(PREEMPTION),
        found.get(NAMED_GROUP),
        kueue.REMOTE_COPY in found,
    )


def read_template(template: Json, path: str, marks: Marks | None = None) -> Template:
    """A pod is read as its own template, with the `marks` that its metadata already gave."""
    metadata, spec = mapping(template, "metadata"), mapping(template, "spec")
    labels, annotations = mapping(metadata, "labels"), mapping(metadata, "annotations")
    marks = marks or read_marks(metadata, f"{path}metadata.")
    for field, read_link in _LINKS:
        if field in spec and (link := read_link(spec, f"{path}spec.")):
            marks = replace(marks, groups=(link, *marks.groups))
            break
    scheduler_name = text(spec, "schedulerName")
    task_groups = task_group = None
    if yunikorn.TASK_GROUPS.key in annotations and (written := yunikorn.TASK_GROUPS.read(template, path)):
        task_groups = yunikorn.read_task_groups(written.value, written.field)
    if yunikorn.TASK_GROUP_NAME.key in annotations:
        task_group = yunikorn.TASK_GROUP_NAME.read(template, path)
    preemptable = annotations.get(volcano.PREEMPTABLE) or labels.get(volcano.PREEMPTABLE)
    return Template(
        path=path,
        scheduler_name="" if scheduler_name == DEFAULT_SCHEDULER else scheduler_name,
        scheduler_field=f"{path}spec.schedulerName",
        priority_class=read_class(spec, "priorityClassName", f"{path}spec."),
        marks=marks,
        size=read_size(spec),
        task_groups=task_groups,
        task_group=task_group,
        task=text(annotations, volcano.TASK) or text(labels, volcano.TASK),
        preemptable=preemptable not in ("false", "False", "FALSE", "f", "F", "0"),
    )
