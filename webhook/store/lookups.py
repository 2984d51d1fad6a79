"""Reads the view on behalf of one decision, and notes what it couldn't answer."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import filterfalse
from typing import TypeVar, cast

from webhook.model.cluster import GLOBAL_DEFAULT_TAG, PRIORITY_CLASS, PriorityClass, is_reserved_class
from webhook.model.record import Key, Kind, Meta, Record
from webhook.model.value import CERTAIN, Basis
from webhook.store.store import Index
from webhook.store.view import Answer, Answers, Gap, View
from webhook.wording import did_you_mean

R = TypeVar("R", bound=Record)
T = TypeVar("T")

_MAX_NAME_LENGTH = 253


def _can_exist(name: str) -> bool:
    return 0 < len(name) <= _MAX_NAME_LENGTH and name.isascii() and name.strip(".") != "" and "/" not in name


class Lookups:
    __slots__ = ("_answers", "_view", "misses", "unjudged", "unknown")

    def __init__(self, view: View, answers: Answers) -> None:
        self._view = view
        self._answers = answers
        self.misses: dict[Key, None] = {}
        """What has to be read live before the decision is final."""
        self.unknown: dict[Key, None] = {}
        """What couldn't be checked."""
        self.unjudged: dict[str, None] = {}

    def note_unjudged(self, what: str) -> None:
        """Something that the job asks for and that no rule can judge, in a few fixed words."""
        self.unjudged[what] = None

    def including(self, records: Iterable[Record]) -> "Lookups":
        """As if these objects existed, since they are about to be created together."""
        return _WithPlanned(self, {record.meta.key: record for record in records if record.meta.name})

    def peek(self, key: Key) -> Record | Gap:
        """What is known without a live read. It is for settings that most requests never depend on."""
        answers = self._answers
        return answers[key].value if answers and key in answers else self._view.get(key)

    def get(self, key: Key) -> Record | Gap:
        """A record, `Gap.ABSENT` or `Gap.UNKNOWN`."""
        value = self.peek(key) if self._answers else self._view.get(key)
        if type(value) is Gap:
            kind, _, name = key
            if not _can_exist(name):
                # No live read is spent on such a name, and none could be addressed.
                return value if value is Gap.UNKNOWN else Gap.ABSENT
            if value is Gap.MISS:
                self.misses[key] = None
            if name in kind.always_present:
                return Gap.UNKNOWN
            if value is not Gap.ABSENT:
                # Only the server can ask a query, and the others fall back on the pods that they hold.
                if not kind.pod_label:
                    self.unknown[key] = None
                return Gap.UNKNOWN
        return value

    def find(self, key: Key, expected: type[R]) -> R | None:
        record = self.get(key)
        return record if isinstance(record, expected) else None

    def each(self, kind: Kind, namespace: str, expected: type[R], tag: str = "") -> Iterator[R]:
        for key in self._view.keys(kind, namespace, tag):
            record = self.get(key)
            # A live read may have shown that it no longer has the tag.
            if isinstance(record, expected) and (not tag or key not in self._answers or tag in record.tags()):
                yield record

    def anywhere(self, kind: Kind, tag: str, expected: type[R], most: int) -> list[R]:
        """Those of any namespace that are known without a live read. None at all if there are over `most`."""
        keys = self._view.keys(kind, "", tag)
        return [
            each for each in map(self.peek, keys if len(keys) <= most else ()) if isinstance(each, expected)
        ]

    def has_any(self, kind: Kind, tag: str = "") -> bool:
        """For a cluster-scoped kind that most clusters lack, so that not knowing it is no gap."""
        return bool(self._view.keys(kind, "", tag))

    def summary(
        self,
        kind: Kind,
        expected: type[R],
        make: Callable[[Iterable[R]], T],
        update: Callable[[T, Mapping[Key, R | None]], T] | None = None,
    ) -> T:
        """What `make` works out from all of a cluster-scoped kind. It is kept until one of them changes.

        `update` then gets the last summary and the records that changed, with None for those that are gone.
        """
        keys = self._view.keys(kind, "")
        made, changed = cast("T | None", getattr(keys, "summary", None)), getattr(keys, "changed", ())
        if made is not None and not changed:
            return made
        if made is None or update is None:
            made = make(record for key in keys if isinstance(record := self._view.get(key), expected))
        else:
            # An update that fails halfway must not be built upon.
            cast(Index, keys).summary = None
            now = ((key, self._view.get(key)) for key in changed)
            made = update(made, {key: each if isinstance(each, expected) else None for key, each in now})
        if isinstance(keys, Index):
            keys.summary, keys.changed = made, {}
        return made

    def changes_since_summary(self, kind: Kind) -> int:
        """How many records the next `summary` would pass to its `update`."""
        return len(getattr(self._view.keys(kind, ""), "changed", ()))

    def knows_all(self, kind: Kind, namespace: str = "") -> bool:
        complete = self._view.is_complete(kind, namespace)
        if not complete:
            self.unknown[kind, namespace, ""] = None
        return complete

    def is_unserved(self, kind: Kind) -> bool:
        return self._view.is_unserved(kind)

    def basis(self, key: Key) -> Basis:
        """For a conclusion that depends on this object if it can be known, and stands if it can't."""
        return CERTAIN if self.peek(key) is Gap.UNKNOWN else Basis((key,))

    def is_doubtful(self, key: Key) -> bool:
        """Whether a live read of it was tried and failed."""
        return key in self._answers and not self._answers[key].confirmed

    def suggestion(self, key: Key) -> str:
        kind, namespace, name = key
        names = (known[2] for known in self._view.keys(kind, namespace))
        return did_you_mean(name, filterfalse(is_reserved_class, names) if kind is PRIORITY_CLASS else names)

    def default_class(self) -> PriorityClass | None:
        """The class that the API server gives to a pod that names none."""
        defaults = self.each(PRIORITY_CLASS, "", PriorityClass, GLOBAL_DEFAULT_TAG)
        return min(defaults, key=lambda each: each.value, default=None)

    def owner(self, meta: Meta) -> Record | None:
        ref = meta.owner
        if ref is None or ref.kind is None:
            return None
        key = (ref.kind, meta.namespace if ref.kind.namespaced else "", ref.name)
        owner = self.get(key)
        if isinstance(owner, Gap):
            return None
        # Manifests have no UIDs, so there a name is enough.
        if ref.uid != owner.meta.uid and ref.uid and owner.meta.uid:
            if key not in self._answers:
                self.misses[key] = None
            return None
        return owner


class _WithPlanned(Lookups):
    __slots__ = ("_planned",)

    def __init__(self, base: Lookups, planned: dict[Key, Record]) -> None:
        answers = {key: Answer(record, True) for key, record in planned.items()}
        super().__init__(base._view, {**base._answers, **answers})
        self.misses, self.unknown, self._planned = base.misses, base.unknown, planned
        self.unjudged = base.unjudged

    def each(self, kind: Kind, namespace: str, expected: type[R], tag: str = "") -> Iterator[R]:
        for key, record in self._planned.items():
            if key[:2] == (kind, namespace) and isinstance(record, expected) and tag in ("", *record.tags()):
                yield record
        stored = super().each(kind, namespace, expected, tag)
        yield from (record for record in stored if record.meta.key not in self._planned)
