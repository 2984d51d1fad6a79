"""What rules and mutations return, and what the engine makes of it."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from webhook.model.fields import annotation, label
from webhook.model.paths import Path
from webhook.model.record import Key
from webhook.model.value import CERTAIN, Basis

INJECTED = annotation("gangkeeper.io/injected")
NAMED_GROUP = annotation("gangkeeper.io/pod-group", indexed=True)
PREEMPTION = annotation("gangkeeper.io/preemption")
POD_PRIORITY_CLASS = annotation("gangkeeper.io/pod-priority-class")
NAMESPACE_MODE = label("gangkeeper.io/mode")
DO_NOT_DISRUPT = annotation("karpenter.sh/do-not-disrupt")
SAFE_TO_EVICT = annotation("cluster-autoscaler.kubernetes.io/safe-to-evict")
WHOLE_JOB = "whole-job"
# No scheduler takes membership from this key, but people write it for the one that Volcano reads.
LOOK_ALIKE = annotation("scheduling.volcano.sh/group-name")


class Mode(StrEnum):
    DENY = "deny"
    WARN = "warn"
    AUDIT = "audit"
    IGNORE = "ignore"


class Fault(Struct, frozen=True, gc=False):
    """What a rule found. The engine decides from `basis` how loudly to report it."""

    field: str
    problem: str
    """One sentence that says what is wrong, and what would come of it.

    Neither it nor the fix holds a path of the judged object, since a wrapper has its fields elsewhere.
    """
    fix: str
    about: str = ""
    """Tells a rule's faults apart across an UPDATE or an injection: a name, never an amount."""
    basis: Basis = CERTAIN
    missing: Key | None = None
    """An object that doesn't exist. A similar name is looked for only if the fault is reported."""
    mode: Mode | None = None
    """Takes the place of the rule's default. A mode in the policy's `rules` still wins."""
    only_warns: bool = False
    """It is sure enough for `why`, but no policy makes it deny."""
    related: str = ""
    """A second field that has a part in the problem."""
    destination: str = ""
    """The field that ends the fix, which then reads like `Move it to`."""


class Finding(Struct, frozen=True, gc=False):
    rule: str
    mode: Mode
    """What is done about it here."""
    field: str
    message: str
    """One printable line that starts with `[rule]`. Unless it denies, it fits in a warning."""
    enforced_mode: Mode
    """What would be done if the namespace were labelled `enforce`."""
    abridged: bool = False
    """The message had no room for the whole of `field`."""


FIRST, LAST = "+", "-"


class Edit(Struct, frozen=True, gc=False):
    path: Path
    """From the object's root. A last key of `FIRST` or `LAST` adds an item at that end of a list."""
    value: Any
    """None removes the field."""


class Injection(Struct, frozen=True, gc=False):
    mutation: str
    summary: str
    """The value and where it came from."""
    edits: tuple[Edit, ...]
