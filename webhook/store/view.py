"""How the engine sees the cluster."""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from typing import Protocol

from msgspec import Struct

from webhook.model.record import ANYWHERE, Key, Kind, Record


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


class Index(dict[Key, None]):
    """Keys in a repeatable order, with what was worked out from their records since one last changed."""

    __slots__ = ("summary",)
    summary: object


def _places(record: Record) -> set[tuple[str, str]]:
    return {("" if tag.startswith(ANYWHERE) else record.meta.namespace, tag) for tag in ("", *record.tags())}


class Store:
    """The records of one kind, by key and by tag."""

    def __init__(self) -> None:
        self.records: dict[Key, Record] = {}
        self._index: dict[tuple[str, str], Index] = {}

    def put(self, record: Record) -> None:
        key = record.meta.key
        self.remove(key)
        self.records[key] = record
        for place in _places(record):
            if (tagged := self._index.get(place)) is None:
                tagged = self._index[place] = Index()
            tagged[key] = tagged.summary = None

    def remove(self, key: Key) -> None:
        record = self.records.pop(key, None)
        if record is None:
            return
        for place in _places(record):
            tagged = self._index[place]
            del tagged[key]
            tagged.summary = None
            if not tagged:
                del self._index[place]

    def within(self, namespace: str) -> Iterable[Record]:
        """A blank namespace stands for all."""
        return map(self.records.__getitem__, self.keys(namespace)) if namespace else self.records.values()

    def keys(self, namespace: str, tag: str = "") -> Collection[Key]:
        return self._index.get((namespace, tag), ())
