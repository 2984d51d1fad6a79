"""Where records are kept, whether they come from a watch, a list or files."""

from collections.abc import Collection, Iterable

from webhook.model.record import ANYWHERE, Key, Kind, Record


class Index(dict[Key, None]):
    """Keys in a repeatable order, with what was last worked out from their records."""

    __slots__ = ("changed", "summary")
    summary: object
    changed: dict[Key, None]
    """Set with a summary: the keys that have been put or removed since."""

    def note_change(self, key: Key) -> None:
        if self.summary is not None:
            self.changed[key] = None
            # Starting afresh is then no dearer, and keys can't pile up while nobody asks.
            if len(self.changed) > len(self):
                self.summary, self.changed = None, {}


_Listing = tuple[Kind, str | None, str]
"""A kind, a namespace and a tag. None stands for every namespace."""


def _listings(record: Record) -> set[_Listing]:
    kind, namespace = record.meta.kind, record.meta.namespace
    tagged = ((kind, "" if tag.startswith(ANYWHERE) else namespace, tag) for tag in ("", *record.tags()))
    return {(kind, None, ""), *tagged}


class Store:
    """Records of any kinds, by key and by tag. A `View` of it adds what the lack of a record means."""

    def __init__(self) -> None:
        self.records: dict[Key, Record] = {}
        self._index: dict[_Listing, Index] = {}
        self._frozen: Store | None = None
        self._unshared: set[_Listing] | None = None
        """Once it has been frozen: the indexes that no frozen copy has."""

    def frozen(self) -> "Store":
        """A copy that later changes leave alone. It is the same one until there is a change."""
        if self._frozen is None:
            self._frozen = copy = Store()
            copy.records, copy._index, self._unshared = self.records.copy(), self._index.copy(), set()
        return self._frozen

    def _to_change(self, listing: _Listing) -> Index:
        self._frozen, tagged = None, self._index.get(listing)
        if tagged is None or (self._unshared is not None and listing not in self._unshared):
            tagged = self._index[listing] = Index(tagged or ())
            tagged.summary = None
            if self._unshared is not None:
                self._unshared.add(listing)
        return tagged

    def put(self, record: Record) -> None:
        key = record.meta.key
        self.remove(key)
        self.records[key] = record
        for listing in _listings(record):
            tagged = self._to_change(listing)
            tagged[key] = None
            tagged.note_change(key)

    def remove(self, key: Key) -> None:
        record = self.records.pop(key, None)
        if record is None:
            return
        for listing in _listings(record):
            tagged = self._to_change(listing)
            del tagged[key]
            tagged.note_change(key)
            if not tagged:
                del self._index[listing]
                if self._unshared:
                    self._unshared.remove(listing)

    def has_any(self, kind: Kind) -> bool:
        return (kind, None, "") in self._index

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        return self._index.get((kind, namespace, tag), ())

    def within(self, kind: Kind, namespace: str) -> Iterable[Record]:
        """A blank namespace stands for all."""
        return map(self.records.__getitem__, self._index.get((kind, namespace or None, ""), ()))
