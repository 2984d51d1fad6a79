"""How a job stands to those in its way: whether it may preempt them, and whether they have passed it."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from webhook.diagnosis.today import Today
from webhook.model.cluster import is_reserved_class
from webhook.status.cause import Cause, State, name_of, named
from webhook.status.family import Family
from webhook.status.preemption import SPARES, Preemption
from webhook.status.reader import StatusReader
from webhook.wording import capitalized, quoted

_OF_KUBE_SCHEDULER = StatusReader()
# A job may wait for hundreds, and an answer names only a few.
_MAX_HOLDERS = 8


def decider_of(family: Family, is_in_queue: bool) -> StatusReader:
    """The scheduler that would preempt for the job. One that only admits never does so for nodes."""
    readers = family.readers
    groups = (*(family.held_groups if is_in_queue else ()), *family.groups)
    placing = (each for each in groups if is_in_queue or each.meta.kind not in readers.queueing_kinds)
    if group := next(placing, None):
        return family.reader_of(group)
    groupless = (each for each in readers.all if not each.group_kinds)
    return next((each for each in groupless if any(map(each.gang_of, family.pods[:1]))), _OF_KUBE_SCHEDULER)


class Rivalry:
    def __init__(self, family: Family, cause: Cause, today: Today) -> None:
        self._family, self._cause, self._today = family, cause, today
        self._decider = decider_of(family, cause.is_in_queue)
        self._priority = self._priority_of(family)

    def _priority_of(self, family: Family) -> int:
        return self._today.once(
            (self._decider, family), lambda: self._decider.priority_of(family, self._today)
        )

    @cached_property
    def _holders(self) -> list[Family]:
        return list(filter(None, map(self._today.family_of, self._cause.blocked_by[:_MAX_HOLDERS])))

    def preemption_of(self, holder: Family) -> Preemption:
        if holder is self._family:
            return SPARES
        outranks = self._priority > self._priority_of(holder)
        return self._decider.preemption(self._family, holder, outranks, self._today)

    def _names(self, families: list[Family]) -> str:
        return named((name_of(each.holder, self._family.namespace) for each in families), len(families))

    def _why_not(self) -> Iterator[str]:
        spared: dict[Preemption, list[Family]] = {}
        for holder in self._holders:
            if (found := self.preemption_of(holder)).why_not:
                spared.setdefault(found, []).append(holder)
        for found in list(spared)[:2]:
            yet = "" if found.acts is False else " yet"
            yield f"It doesn't preempt {self._names(spared[found])}{yet}, because {found.why_not}."

    def _passing(self) -> Iterator[str]:
        """Most schedulers let a job that fits today go ahead, and save no room for one that doesn't."""
        created = self._family.head.status.created
        later = [
            each
            for each in self._holders
            if each.head.status.created > created > 0
            and each.running
            and self._priority_of(each) <= self._priority
        ]
        if later and not self._family.running:
            names = capitalized(self._names(later))
            yield f"{names} came later and started first. It keeps waiting for as long as later jobs do that."

    def _higher_class(self) -> str:
        """A sentence, if there is a class with which the job would have all that is in its way evicted."""
        family, decider, today, holders = self._family, self._decider, self._today, self._holders
        if len(holders) < len(self._cause.blocked_by) or not all(
            decider.preemption(family, each, True, today).acts and not self.preemption_of(each).acts
            for each in holders
        ):
            return ""
        highest = max(map(self._priority_of, holders))
        classes = (
            each
            for each in decider.classes(today)
            if each.value > highest >= self._priority
            and each.preemption_policy != "Never"
            and not is_reserved_class(each.meta.name)
        )
        lowest = min(classes, key=lambda each: (each.value, each.meta.name), default=None)
        if lowest is None:
            return ""
        higher = f"{lowest.meta.kind.name} {quoted(lowest.meta.name)}"
        return f"With {higher} it would preempt {self._names(holders)}."

    def explained(self) -> Cause:
        """The cause, with what its owner would ask next."""
        cause, family = self._cause, self._family
        evicted = (reader.last_eviction(family, self._holders, self._today) for reader in family.readers.all)
        history = next(filter(None, evicted), "")
        is_passed = cause.state is State.WAITING and not history
        remarks = (*self._why_not(), *(self._passing() if is_passed else ()))
        advice = self._higher_class() if self._holders else ""
        return replace(
            cause,
            problem=" ".join(filter(None, (history, cause.problem, *remarks))),
            fix=" ".join(filter(None, (cause.fix, advice))),
        )
