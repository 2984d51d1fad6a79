"""How the engine sees the cluster."""

from collections.abc import Collection, Mapping
from enum import Enum
from typing import Protocol

from msgspec import Struct

from webhook.model.record import Key, Kind, Record


class Gap(Enum):
    ABSENT = "absent"
    UNKNOWN = "unknown"
    """Can't be known: the kind isn't installed, is forbidden or wasn't supplied, or a read failed."""
    MISS = "miss"
    """Not known yet. The engine treats it as unknown and asks its caller for a live read."""


class Answer(Struct, frozen=True, gc=False):
    """The outcome of a live read."""

    value: Record | Gap
    """If the read failed: what the cache holds, or else `Gap.UNKNOWN`."""
    confirmed: bool
    """False if the read failed. Nothing that rests on such an answer denies."""


Answers = Mapping[Key, Answer]


class View(Protocol):
    def get(self, key: Key) -> Record | Gap: ...

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        """The known objects of a kind in one namespace, or those of them that have `tag`."""

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        """Whether `keys` leaves nothing out, in that namespace or else in any."""

    def is_unserved(self, kind: Kind) -> bool:
        """Whether the cluster says that it has no such API. False if it wasn't asked, or didn't answer."""
