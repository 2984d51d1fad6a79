"""A value that remembers where it came from, and how sure we are of it."""

from __future__ import annotations

from enum import StrEnum
from typing import Any, Generic, TypeVar

from msgspec import Struct

T = TypeVar("T", covariant=True)


class Basis(Struct, frozen=True, gc=False):
    """What a value, or a fault found from it, depends on besides the object under review."""

    objects: tuple[tuple[Any, str, str], ...] = ()
    """The keys of the other objects that it was worked out from. They are read again, live, before a denial.

    A key begins with a `Kind`, which can't be named here, since a kind's reader makes values.
    """
    guess: str = ""
    """A sentence that names what was assumed. A fault with a guess in its basis never denies."""

    def __add__(self, other: Basis) -> Basis:
        if other is CERTAIN:
            return self
        return other if self is CERTAIN else Basis(self.objects + other.objects, self.guess or other.guess)


CERTAIN = Basis()


def guess(sentence: str) -> Basis:
    return Basis(guess=sentence)


class Certainty(StrEnum):
    WRITTEN = "written"
    DEFAULT = "default"
    GUESS = "guess"


class Value(Struct, Generic[T], frozen=True, gc=False):
    value: T
    field: str
    """Where its author wrote it, as in `spec.tasks[0].replicas`, or could have. Blank if no field sets it."""
    written: bool = True
    """False for a default, and for what a controller works out."""
    basis: Basis = CERTAIN

    @property
    def certainty(self) -> Certainty:
        if self.basis.guess:
            return Certainty.GUESS
        return Certainty.WRITTEN if self.written else Certainty.DEFAULT
