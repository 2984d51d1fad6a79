"""What rules and mutations return, and what the engine makes of it."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from webhook.model.fields import annotation, label

INJECTED = annotation("gangkeeper.io/injected")
NAMED_GROUP = annotation("gangkeeper.io/pod-group")
PREEMPTION = annotation("gangkeeper.io/preemption")
POD_PRIORITY_CLASS = annotation("gangkeeper.io/pod-priority-class")
NAMESPACE_MODE = label("gangkeeper.io/mode")
WHOLE_JOB = "whole-job"


class Mode(StrEnum):
    DENY = "deny"
    WARN = "warn"
    AUDIT = "audit"
    IGNORE = "ignore"


class Fault(Struct, frozen=True, gc=False):
    field: str
    message: str
    about: str = ""
    """Tells one violation of a rule from another across an UPDATE: a name, never an amount."""
    fatal: bool = True
    """False where the job may run all the same, which makes it a warning at most."""


class Finding(Struct, frozen=True, gc=False):
    rule: str
    mode: Mode
    """What is done about it here."""
    field: str
    message: str
    """One printable line that starts with `[rule]`. Unless it denies, it fits in a warning."""
    enforced_mode: Mode
    """What would be done if the namespace were labelled `enforce`."""


class Edit(Struct, frozen=True, gc=False):
    path: tuple[str, ...]
    """Keys from the object's root. A last key of `-` appends to a list."""
    value: Any
    """None removes the field."""


class Injection(Struct, frozen=True, gc=False):
    mutation: str
    summary: str
    """The value and where it came from."""
    edits: tuple[Edit, ...]
