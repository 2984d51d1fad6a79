"""The four answers of every `fit`, and the holders that they name."""

from enum import IntEnum
from typing import Generic, TypeVar

from msgspec import Struct

from webhook.model.quantity import Resources
from webhook.model.record import Key

L = TypeVar("L", covariant=True)


class Fate(IntEnum):
    """Whether a holder will give up what it holds, with nobody's help. The likeliest comes first."""

    ENDS = 0
    MAY_END = 1
    STAYS = 2
    FIXED = 3
    """It stays as long as its node does, so no answer asks for it to be removed."""


class Holder(Struct, frozen=True, gc=False):
    """A job, or a pod that answers for itself, as people know it."""

    kind: str
    namespace: str
    name: str
    key: Key
    """The object that its fate is worked out from."""
    is_private: bool = False
    """Its name is kept from those of other namespaces."""

    def is_hidden_from(self, namespace: str) -> bool:
        return self.is_private and self.namespace != namespace


class Holding(Struct, frozen=True, gc=False):
    holder: Holder
    fate: Fate
    amounts: Resources


class Fits(Struct, frozen=True, gc=False):
    """It fits with nothing taken away."""


class NotNow(Struct, Generic[L], frozen=True):
    """It fits once these holders have gone."""

    lack: L
    """What is short while they are there."""
    resource: str
    holdings: tuple[Holding, ...]
    """One for each holder."""


class Never(Struct, Generic[L], frozen=True):
    """It doesn't fit even with every holder gone that the supply lets go."""

    lack: L


class Unknown(Struct, frozen=True, gc=False):
    unmodelled: tuple[str, ...] = ()
    """The constraints that weren't judged. With none, no placement was found and none was ruled out."""


Verdict = Fits | NotNow[L] | Never[L] | Unknown
FITS = Fits()
