"""The cluster as a diagnosis sees it: its records, its jobs, and the fates of those that hold room."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, TypeVar

from webhook.diagnosis.families import Families
from webhook.diagnosis.reads import bears_on_an_answer
from webhook.diagnosis.source import EVERYWHERE, Source
from webhook.fit.verdicts import Fate, Holder, Holding
from webhook.jobs.pod import POD
from webhook.model.cluster import NAMESPACE, namespace_labels
from webhook.model.event import EVENT, Event, about_tag
from webhook.model.quantity import Resources
from webhook.model.record import Key, Kind, Record
from webhook.model.shape import Pod
from webhook.model.timestamps import NO_TIME
from webhook.plan.context import Context
from webhook.plan.policy import Policy
from webhook.status.family import Family
from webhook.status.reader import readers_of
from webhook.store.lookups import Lookups

R = TypeVar("R", bound=Record)
T = TypeVar("T")

# The owners of pods that stay as long as their node does. A Node owns its static pods.
_FIXTURES = ("DaemonSet", "Node")
# A kubelet reports a killed pod within a few seconds of its deadline.
_SECONDS_TO_KILL = 10
# A view costs a pass over all pods, and 4 MiB for each thousand holders, so a large cluster gets fewer.
_MIN_VIEWS, _MAX_VIEWS, _MAX_HOLDERS_IN_ALL_VIEWS = 2, 16, 16_000


class Today:
    def __init__(
        self,
        source: Source,
        policy: Policy,
        now: float | None,
        fate_of: Callable[[Family], Fate],
        for_tenants: bool = False,
    ) -> None:
        self.source, self.policy, self._now, self._fate_of = source, policy, now, fate_of
        self.for_tenants = for_tenants
        """The answers then name no node, no value of a node's label, and nothing of another namespace."""
        self.readers = readers_of(policy.catalog)
        self.lookups = Lookups(source, {})
        self.unread: dict[str, None] = {}
        """What was wanted and couldn't be read, in words."""
        self.awaited: set[float] = set()
        """The times to come that an answer has depended on. `watch` asks again when the first has come."""
        self._families: dict[str, Families] = {}
        self._holders: dict[Family, Holder] = {}
        self._held_by: dict[Key, Family] = {}
        self._memo: dict[Hashable, Any] = {}

    @cached_property
    def now(self) -> float:
        """Files that give no time were saved no earlier than the latest thing that they tell of."""
        if self._now is not None:
            return self._now
        records = [
            each
            for kind in (*self.readers.family_kinds, EVENT)
            for each in self.source.records(kind, EVERYWHERE)
        ]
        return max(
            (
                *(each.last_seen if isinstance(each, Event) else each.status.created for each in records),
                *(condition.since for each in records for condition in each.status.conditions),
            ),
            default=NO_TIME,
        )

    def has_come(self, time: float) -> bool:
        if time > self.now:
            self.awaited.add(time)
        return time <= self.now

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._memo:
            self._memo[key] = work()
        result: T = self._memo[key]
        return result

    def forget(self) -> None:
        """A fate has changed."""
        # A view and what was worked out from it refer to each other, and would wait for a collection.
        for view in self._memo.get(Today, {}).values():
            view.forget()
        self._memo.clear()

    def without(self, evicted: frozenset[Family]) -> "Today | None":
        """As if these jobs were sure to end. None once too many such clusters have been worked out."""
        if not evicted:
            return self
        views: dict[frozenset[Family], Today] = self.once(Today, dict)
        is_affordable = (len(views) + 1) * len(self._holders) <= _MAX_HOLDERS_IN_ALL_VIEWS
        if evicted not in views and len(views) < (_MAX_VIEWS if is_affordable else _MIN_VIEWS):
            view = views[evicted] = copy(self)
            view._memo, view._fate_of = {}, lambda each: Fate.ENDS if each in evicted else self._fate_of(each)
        return views.get(evicted)

    def context_of(self, record: Record, lookups: Lookups | None = None) -> Context:
        lookups, namespace = lookups or self.lookups, record.meta.namespace
        # The Namespace matters to few plans, so it isn't reported as unread for this alone.
        labels = namespace_labels(namespace, lookups.peek((NAMESPACE, "", namespace)))
        return Context(record.meta, "AUDIT", lookups, self.policy, self.policy.terms(labels))

    def is_hidden(self, kind: Kind, namespace: str) -> bool:
        return self.source.is_hidden(kind, namespace)

    def knows_all(self, kind: Kind, namespace: str) -> bool:
        # Files that were saved by hand are taken to have every job that matters, and Events expire anyway.
        if kind is EVENT or kind in self.readers.owner_kinds:
            return not self.is_hidden(kind, namespace)
        return self.source.is_unserved(kind) or self.source.is_complete(kind, namespace)

    def note_unread(self, kind: Kind, where: str = "") -> None:
        if not self.source.is_unserved(kind):
            self.unread[kind.resource + where] = None

    def everywhere(self, kind: Kind, expected: type[R]) -> Sequence[R]:
        found = [each for each in self.source.records(kind, EVERYWHERE) if isinstance(each, expected)]
        if not self.knows_all(kind, EVERYWHERE):
            in_some = any(self.knows_all(kind, each) for each in self._families)
            self.note_unread(kind, " in other namespaces" if in_some else "")
        return found

    def pods(self) -> Sequence[Pod]:
        # A pod that is being deleted keeps its room until it is gone.
        return self.once(
            POD, lambda: [p for p in self.everywhere(POD, Pod) if p.bound and not p.meta.finished]
        )

    def families(self, namespace: str) -> Families:
        if namespace not in self._families:
            records = (
                each for kind in self.readers.family_kinds for each in self.source.records(kind, namespace)
            )
            self._families[namespace] = Families(
                sorted(records, key=lambda each: each.meta.name), namespace, self.readers, self.for_tenants
            )
        return self._families[namespace]

    def events_of(self, *subjects: Record) -> list[Event]:
        found = []
        for meta in (each.meta for each in subjects):
            tagged = self.lookups.each(EVENT, meta.namespace, Event, about_tag(meta.kind.name, meta.name))
            # Events outlive their object, and a new job may have its name.
            its_own = (each for each in tagged if not meta.uid or each.subject_uid in ("", meta.uid))
            found += [each for each in its_own if bears_on_an_answer(each.said.reason, self.readers)]
        if subjects and not self.knows_all(EVENT, subjects[0].meta.namespace):
            self.note_unread(EVENT)
        return sorted(found, key=lambda each: (each.last_seen, each.meta.name))

    def family_of(self, holder: Holder) -> Family | None:
        """None for a pod that is being deleted."""
        return self._held_by.get(holder.key)

    def holder_of(self, record: Record) -> Holder:
        return self._holder(self.families(record.meta.namespace).of(record))

    def by_itself(self, record: Record) -> Holder:
        meta = record.meta
        return Holder(meta.kind.name, meta.namespace, meta.name, meta.key, self.for_tenants)

    def _holder(self, family: Family) -> Holder:
        if family not in self._holders:
            self._holders[family] = family.holder
            self._held_by[family.head.meta.key] = family
        return self._holders[family]

    def holding(self, record: Record, amounts: Resources) -> Holding:
        meta = record.meta
        if isinstance(record, Pod) and meta.terminating:
            is_overdue = self.has_come(record.status.deadline + _SECONDS_TO_KILL)
            return Holding(self.by_itself(record), Fate.STAYS if is_overdue else Fate.ENDS, amounts)
        family = self.families(meta.namespace).of(record)
        is_fixed = meta.owner is not None and meta.owner.kind_name in _FIXTURES
        return Holding(self._holder(family), Fate.FIXED if is_fixed else self._fate_of(family), amounts)
