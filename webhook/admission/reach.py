"""Which objects reach the webhook. The registration's `matchConditions` say the same in CEL."""

from collections.abc import Callable

from webhook.admission.registry import KINDS
from webhook.model.fields import Json, mapping, nested, text
from webhook.model.paths import steps
from webhook.model.record import Kind
from webhook.model.template import DEFAULT_SCHEDULER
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
MAX_KEYS = 256
"""The most labels or annotations that a condition looks through. An object with more is always sent."""
LINK_FIELDS = tuple(field for scheduler in SCHEDULERS for field in scheduler.link_fields)
_TEMPLATE_PATH = {kind: steps(kind.templates[0]) for kind in KINDS if kind.admitted and not kind.custom}
_HOLDER_PATHS = {
    kind: [(*steps(path), "metadata") for path in dict.fromkeys(("", *kind.marked_at, *kind.templates))]
    for kind in _TEMPLATE_PATH
}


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
    return kind.admitted and namespace not in EXEMPT_NAMESPACES and _is_gang_object(kind, obj, _as_sent)


def is_bystander(kind: Kind, obj: Json) -> bool:
    """Whether it was sent only for what a scheduler's own webhook adds to every pod. It is in no gang."""
    if kind.custom:
        return False
    template = nested(obj, *_TEMPLATE_PATH[kind])
    return _as_submitted(template) is not template and not _is_gang_object(kind, obj, _as_submitted)


def is_sent_unseen(kind: Kind, obj: Json) -> bool:
    """Whether it was sent only because a condition won't look through all its keys. It is in no gang."""
    for path in _HOLDER_PATHS.get(kind, ()):
        metadata = nested(obj, *path)
        if len(mapping(metadata, "labels")) > MAX_KEYS or len(mapping(metadata, "annotations")) > MAX_KEYS:
            return not _is_gang_object(kind, obj, _as_sent)
    return False


def _as_sent(template: Json) -> Json:
    return template


def _as_submitted(template: Json) -> Json:
    for scheduler in SCHEDULERS:
        template = scheduler.as_submitted(template)
    return template


def _is_gang_object(kind: Kind, obj: Json, seen: Callable[[Json], Json]) -> bool:
    return (
        kind.custom
        or any(_is_marked(seen(nested(obj, *steps(path)))) for path in ("", *kind.marked_at))
        or any(_is_gang_template(seen(nested(obj, *steps(path)))) for path in kind.templates)
        or any(nested(obj, *steps(path)) for path in kind.gang_fields)
    )
