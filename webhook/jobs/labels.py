"""Keeps those labels of a job's templates by which its roles select each other."""

from msgspec.structs import replace

from webhook.model.fields import Json, nested
from webhook.model.neighbours import labels_among, selected_keys
from webhook.model.paths import edit_path, value_at
from webhook.model.record import Record
from webhook.model.shape import JobShape, Role

# Real jobs have a few. With the others unread, the terms that name them aren't judged.
_MAX_KEYS = 16


def _labelled(role: Role, obj: Json, keys: list[str]) -> Role:
    template = role.template
    if not isinstance(written := value_at(obj, edit_path(template.path)), dict):
        return role
    # An operator's own fields for labels come after the template's.
    added = (each for each in template.needs.labels if each[1] is not None)
    labels = dict((*labels_among(nested(written, "metadata", "labels"), keys), *added))
    return replace(
        role, template=replace(template, needs=replace(template.needs, labels=tuple(labels.items())))
    )


def with_selected_labels(record: Record, obj: Json) -> Record:
    if not isinstance(record, JobShape) or len(record.roles) < 2:
        return record
    terms = [term for role in record.roles for term in role.template.needs.near + role.template.needs.spread]
    if not terms:
        return record
    keys = selected_keys(terms)[:_MAX_KEYS]
    return replace(record, roles=tuple([_labelled(role, obj, keys) for role in record.roles]))
