"""A pod, a pod template, and a job's set of identical pods."""

from msgspec import Struct

from webhook.model.fields import Json, MetadataKey, Setting, parse_int, whole
from webhook.model.quantity import Resources
from webhook.model.record import NO_MARKS, ClassRef, Marks
from webhook.model.size import UNKNOWN_SIZE, Size

DEFAULT_SCHEDULER = "default-scheduler"


class Minimum(Struct, frozen=True, gc=False):
    count: int | None
    """None when it is unknown, or when `invalid` says what was written instead."""
    field: str
    """Where it was written or, if `derived`, where it could be. Blank if it can't be set."""
    derived: bool = False
    invalid: str = ""


def read_minimum(parent: Json, key: str, path: str) -> Minimum | None:
    value = parent.get(key)
    if value is None:
        return None
    number = whole(value)
    if number is not None and number >= 0:
        return Minimum(number, path + key)
    written = "not a number" if isinstance(value, dict | list) else repr(value)
    return Minimum(None, path + key, invalid=written)


def parse_minimum(written: Setting[str] | None) -> Minimum | None:
    """A minimum in an annotation."""
    if written is None:
        return None
    number = parse_int(written.value)
    if number is not None and number >= 0:
        return Minimum(number, written.field)
    return Minimum(None, written.field, invalid=repr(written.value))


class TaskGroups(Struct, frozen=True, gc=False):
    """YuniKorn's `task-groups` annotation."""

    field: str
    name_key: MetadataKey
    """Where a pod says which of them it is in."""
    reservations: dict[str, Resources]
    """What one placeholder reserves, by task group."""
    problem: str = ""


class Template(Struct, frozen=True, gc=False, kw_only=True):
    path: str
    """What its fields begin with: `spec.template.`, or nothing for a pod."""
    scheduler_name: str = ""
    """Blank for the default scheduler."""
    scheduler_field: str
    priority_class: ClassRef | None = None
    marks: Marks = NO_MARKS
    size: Size = UNKNOWN_SIZE
    task_groups: TaskGroups | None = None
    task_group: Setting[str] | None = None
    task: str = ""
    """The role name that it gives Volcano, if it overrides the operator's."""
    preemptable: bool = True


class Role(Struct, frozen=True, gc=False, kw_only=True):
    """Counts are within one group, and None where they can't be worked out."""

    name: str
    template: Template
    count: int | None
    """The pods that it starts with."""
    ceiling: int | None
    """The most that can exist at once."""
    minimum: Minimum | None = None
    """The least that the group needs of it."""
    partial_minimum: Minimum | None = None
    """The least that Kueue may admit of it, where that is less than `count`."""
    waits_for: str = ""
    """The field that holds its pods back until other pods run."""

    @property
    def least_admitted(self) -> int | None:
        """The fewest of its pods with which Kueue would start the job."""
        partial = self.partial_minimum.count if self.partial_minimum else None
        return self.count if partial is None or self.count is None else min(partial, self.count)
