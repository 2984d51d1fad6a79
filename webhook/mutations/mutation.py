"""What a mutation is."""

from collections.abc import Callable

from msgspec import Struct

from webhook.context.subject import Subject
from webhook.model.fields import MetadataKey
from webhook.model.finding import Edit
from webhook.model.gang import Gang


class Change(Struct, frozen=True, gc=False):
    summary: str
    """The value and where it came from."""
    edits: tuple[Edit, ...]


class Mutation(Struct, frozen=True, kw_only=True):
    id: str
    summary: str
    changes: dict[type[Gang], Callable[[Subject], Change | None]]
    """By the form of object that each applies to."""
    on_by_default: bool = True
    repairs: tuple[type[Gang], ...] = ()
    """The forms that it also changes on UPDATE."""


def set_key(key: MetadataKey, value: str | None) -> Edit:
    return Edit(("metadata", key.section, key.key), value)
