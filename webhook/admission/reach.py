"""Which objects reach the webhook. The registration's `matchConditions` say the same in CEL."""

from collections.abc import Callable
from functools import cache, partial

from webhook.model.fields import Json, mapping, nested, text
from webhook.model.paths import steps
from webhook.model.record import Kind
from webhook.model.template import DEFAULT_SCHEDULER
from webhook.plan.catalog import Catalog

EXEMPT_NAMESPACES = ("kube-system", "gangkeeper-system")
MAX_KEYS = 256
"""The most labels or annotations that a condition looks through. An object with more is always sent."""


@cache
def _template_path(kind: Kind) -> list[str]:
    return steps(kind.templates[0])


@cache
def _metadata_paths(kind: Kind) -> list[tuple[str, ...]]:
    holders = (
        dict.fromkeys(("", *kind.marked_at, *kind.templates)) if kind.admitted and not kind.custom else ()
    )
    return [(*steps(path), "metadata") for path in holders]


def _is_marked(catalog: Catalog, holder: Json) -> bool:
    metadata = mapping(holder, "metadata")
    return any(
        key.startswith(catalog.marks)
        for section in ("labels", "annotations")
        for key in mapping(metadata, section)
    )


def _is_gang_template(catalog: Catalog, template: Json) -> bool:
    spec = mapping(template, "spec")
    names_scheduler = text(spec, "schedulerName") not in ("", DEFAULT_SCHEDULER)
    return (
        names_scheduler
        or any(spec.get(field) for field in catalog.link_fields)
        or _is_marked(catalog, template)
    )


def reaches(catalog: Catalog, kind: Kind, obj: Json, namespace: str) -> bool:
    """Whether the shipped registration sends this object's CREATE to the webhook."""
    return (
        kind.admitted and namespace not in EXEMPT_NAMESPACES and _is_gang_object(catalog, kind, obj, _as_sent)
    )


def is_bystander(catalog: Catalog, kind: Kind, obj: Json) -> bool:
    """Whether it was sent only for what a scheduler's own webhook adds to every pod. It is in no gang."""
    if kind.custom:
        return False
    template = nested(obj, *_template_path(kind))
    return _as_submitted(catalog, template) is not template and not _is_gang_object(
        catalog, kind, obj, partial(_as_submitted, catalog)
    )


def is_sent_unseen(catalog: Catalog, kind: Kind, obj: Json) -> bool:
    """Whether it was sent only because a condition won't look through all its keys. It is in no gang."""
    for path in _metadata_paths(kind):
        metadata = nested(obj, *path)
        if len(mapping(metadata, "labels")) > MAX_KEYS or len(mapping(metadata, "annotations")) > MAX_KEYS:
            return not _is_gang_object(catalog, kind, obj, _as_sent)
    return False


def _as_sent(template: Json) -> Json:
    return template


def _as_submitted(catalog: Catalog, template: Json) -> Json:
    for scheduler in catalog.placers.values():
        template = scheduler.as_submitted(template)
    return template


def _is_gang_object(catalog: Catalog, kind: Kind, obj: Json, seen: Callable[[Json], Json]) -> bool:
    return (
        kind.custom
        or any(_is_marked(catalog, seen(nested(obj, *steps(path)))) for path in ("", *kind.marked_at))
        or any(_is_gang_template(catalog, seen(nested(obj, *steps(path)))) for path in kind.templates)
        or any(nested(obj, *steps(path)) for path in kind.gang_fields)
    )
