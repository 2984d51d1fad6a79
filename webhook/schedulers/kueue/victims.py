"""Which Workloads Kueue would preempt for another, in a rehearsal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from webhook.schedulers.kueue.objects import ClusterQueue
from webhook.schedulers.kueue.played_quota import PlayedQuota, Usage, used_by_queue
from webhook.schedulers.kueue.preemption import allowed_by, from_a_borrower
from webhook.status.table import Seat, Table, fewest


class VictimSearch:
    """For one Workload that doesn't fit these flavors."""

    def __init__(
        self,
        quota: PlayedQuota,
        table: Table,
        seat: Seat,
        queue: ClusterQueue,
        usage: Usage,
        shares_fairly: bool,
    ) -> None:
        self._quota, self._table, self._seat, self._queue = quota, table, seat, queue
        self._usage, self._shares_fairly = usage, shares_fairly
        self._short = {entry: usage[entry] for entry in quota.short(table, queue, usage)}

    def _nominal(self) -> Iterator[tuple[tuple[str, str], int]]:
        allowances = self._queue.allowances
        return ((entry, allowances[entry].nominal) for entry in self._short if entry in allowances)

    @property
    def is_in_reach(self) -> bool:
        """Whether Kueue looks for victims at all. Most queues preempt only for what their own quota holds."""
        queue, policy = self._queue, self._queue.preemption
        may_borrow = policy and (
            policy.while_borrowing or (self._shares_fairly and policy.in_cohort != "Never")
        )
        return all(
            self._short[entry] <= self._quota.most(queue, entry)
            and (may_borrow or self._short[entry] <= nominal)
            for entry, nominal in self._nominal()
        )

    def _is_ours(self, other: Seat) -> bool:
        return self._quota.queue(other.player) is self._queue

    def _candidates(self, holders: Sequence[Seat]) -> list[Seat]:
        """Those of other queues go first, then those of low priority, and then the latest to be admitted."""
        seat, policy, pool = self._seat, self._queue.preemption, self._quota.pool(self._seat.player)
        self._table.steps += len(holders)
        found = (
            each
            for each in holders
            if policy
            and each.is_evictable
            and self._quota.pool(each.player) == pool
            and not self._short.keys().isdisjoint(each.charges)
            and allowed_by(
                policy.in_queue if self._is_ours(each) else policy.in_cohort,
                (seat.player.priority, seat.queued_since),
                (each.player.priority, each.queued_since),
            )
        )
        return sorted(
            found, key=lambda each: (self._is_ours(each), each.player.priority, -each.in_since, each.name)
        )

    def _may_take(self, other: Seat, taken: Sequence[Seat], may_borrow: bool) -> bool:
        quota, table, queue = self._quota, self._table, self._queue
        if (theirs := quota.queue(other.player)) is queue or theirs is None:
            return theirs is queue
        with quota.without(table, taken):
            ours = quota.borrowing(table, queue, self._short) if may_borrow else Fraction(0)
            borrowed = ours, quota.borrowing(table, theirs, dict.fromkeys(self._short, 0))
        outranks = self._seat.player.priority > other.player.priority
        return from_a_borrower(borrowed, queue, theirs, outranks, self._shares_fairly).acts is not False

    def _in_turn(self, candidates: list[Seat], may_borrow: bool) -> Iterator[Seat]:
        taken: list[Seat] = []
        # Under fair sharing, giving up its own Workloads may entitle the queue to more of the others'.
        for other in candidates * (1 + self._shares_fairly):
            if other not in taken and self._may_take(other, taken, may_borrow):
                taken.append(other)
                yield other

    def _is_enough(self, may_borrow: bool, gone: list[Seat]) -> bool:
        quota, asked = self._quota, (self._table, self._queue, self._usage)
        with quota.without(self._table, gone):
            return not (quota.short(*asked) or (not may_borrow and quota.borrowing(*asked)))

    def _attempts(self, candidates: Sequence[Seat]) -> tuple[bool, ...]:
        """For each: whether the queue may end up borrowing."""
        if self._shares_fairly or all(map(self._is_ours, candidates)):
            return (True,)
        if self._queue.preemption and self._queue.preemption.while_borrowing:
            return True, False
        name = self._queue.meta.name
        is_under_quota = all(used_by_queue(self._table, entry)[name] < its for entry, its in self._nominal())
        return (False, True) if is_under_quota else (True,)

    def among(self, holders: Sequence[Seat]) -> list[Seat] | None:
        """None if no victims would do."""
        if not ((candidates := self._candidates(holders)) and self._is_enough(True, candidates)):
            return None
        attempts = self._attempts(candidates)
        found = (fewest(self._in_turn(candidates, each), partial(self._is_enough, each)) for each in attempts)
        return next(filter(None, found), None)
