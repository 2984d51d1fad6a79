"""Which objects reach the webhook. The registration's `matchConditions` say the same in CEL."""

import re

from webhook.engine.registry import KINDS
from webhook.model.fields import Json, mapping, nested, text
from webhook.model.record import Kind
from webhook.model.role import DEFAULT_SCHEDULER
from webhook.schedulers import SCHEDULERS

EXEMPT_NAMESPACES = ("kube-system", "gangkeeper-system")
MARKS = tuple(
    dict.fromkeys(
        (
            "gangkeeper.io/",
            *(mark for scheduler in SCHEDULERS for mark in scheduler.marks),
            *(mark for kind in KINDS for mark in kind.pod_marks),
        )
    )
)
"""The label and annotation keys that begin with one of these show a pod to be no ordinary one."""
LINK_FIELDS = tuple(field for scheduler in SCHEDULERS for field in scheduler.link_fields)

_STEP = re.compile(r"\[([^\]]*)\]|([^.\[]+)")
EACH_ITEM, EACH_VALUE = "[]", "*"


def steps(path: str) -> list[str]:
    """The keys of a path as `Kind.checked` writes it."""
    return [bracketed or plain or EACH_ITEM for bracketed, plain in _STEP.findall(path)]


def _is_marked(holder: Json) -> bool:
    metadata = mapping(holder, "metadata")
    return any(
        key.startswith(MARKS) for section in ("labels", "annotations") for key in mapping(metadata, section)
    )


def _is_gang_template(template: Json) -> bool:
    spec = mapping(template, "spec")
    names_scheduler = text(spec, "schedulerName") not in ("", DEFAULT_SCHEDULER)
    return names_scheduler or any(spec.get(field) for field in LINK_FIELDS) or _is_marked(template)


def reaches(kind: Kind, obj: Json, namespace: str) -> bool:
    """Whether the shipped registration sends this object's CREATE to the webhook."""
    if not kind.admitted or namespace in EXEMPT_NAMESPACES:
        return False
    return (
        kind.custom
        or any(_is_marked(nested(obj, *steps(path))) for path in ("", *kind.marked_at))
        or any(_is_gang_template(nested(obj, *steps(path))) for path in kind.templates)
        or any(nested(obj, *steps(path)) for path in kind.gang_fields)
    )
