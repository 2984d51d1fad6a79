"""Reads the view on behalf of one decision, and notes what the decision rested on."""

from collections.abc import Iterator
from typing import TypeVar

from webhook.model.gang import Group, Job
from webhook.model.record import GroupRef, Key, Kind, Meta, Record
from webhook.model.view import Answers, Gap, View
from webhook.model.wording import did_you_mean

R = TypeVar("R", bound=Record)

_MAX_NAME_LENGTH = 253


def _can_exist(name: str) -> bool:
    return 0 < len(name) <= _MAX_NAME_LENGTH and name.isascii() and name.strip(".") != "" and "/" not in name


class Lookups:
    __slots__ = ("_answers", "_view", "job_kinds", "misses", "read", "unknown")

    def __init__(self, view: View, answers: Answers, job_kinds: tuple[Kind, ...]) -> None:
        self.job_kinds = job_kinds
        self._view = view
        self._answers = answers
        self.read: list[Key] = []
        self.misses: list[Key] = []
        self.unknown: list[Key] = []

    def get(self, key: Key) -> Record | Gap:
        """A record, `Gap.ABSENT` or `Gap.UNKNOWN`."""
        answers = self._answers
        value = answers[key].value if answers and key in answers else self._view.get(key)
        if type(value) is Gap:
            kind, _, name = key
            if not _can_exist(name):
                # No live read is spent on such a name, and none could be addressed.
                return value if value is Gap.UNKNOWN else Gap.ABSENT
            if value is Gap.MISS:
                self.misses.append(key)
            if name in kind.always_present:
                return Gap.UNKNOWN
            if value is not Gap.ABSENT:
                self.unknown.append(key)
                return Gap.UNKNOWN
        self.read.append(key)
        return value

    def find(self, key: Key, expected: type[R]) -> R | None:
        record = self.get(key)
        return record if isinstance(record, expected) else None

    def each(self, kind: Kind, namespace: str, expected: type[R], tag: str = "") -> Iterator[R]:
        """Only the records that the caller takes count as read."""
        for key in self._view.keys(kind, namespace, tag):
            record = self.get(key)
            # A live read may have shown that it no longer has the tag.
            if isinstance(record, expected) and (not tag or key not in self._answers or tag in record.tags()):
                yield record

    def knows_all(self, kind: Kind, namespace: str = "") -> bool:
        complete = self._view.is_complete(kind)
        if not complete:
            self.unknown.append((kind, namespace, ""))
        return complete

    def is_doubtful(self, key: Key) -> bool:
        return key in self._answers and not self._answers[key].confirmed

    def suggestion(self, key: Key) -> str:
        kind, namespace, name = key
        return did_you_mean(name, (known[2] for known in self._view.keys(kind, namespace)))

    def group(self, ref: GroupRef, namespace: str) -> Group | Gap:
        group = self.get((ref.kind, namespace, ref.name))
        if not isinstance(group, Group):
            return group if group is Gap.ABSENT else Gap.UNKNOWN
        if not group.parts:
            return group
        return next((part for name, part in group.parts if name == ref.part), Gap.ABSENT)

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
                self.misses.append(key)
            return None
        return owner.resolved(self.get) if isinstance(owner, Job) else owner
