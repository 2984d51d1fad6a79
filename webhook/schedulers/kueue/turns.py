"""Kueue's cycle: each ClusterQueue puts a Workload forward, and those that borrow nothing go first."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from webhook.model.group import Group
from webhook.schedulers.kueue.config import config_of
from webhook.schedulers.kueue.line import queued_since
from webhook.schedulers.kueue.objects import ClusterQueue
from webhook.schedulers.kueue.played_quota import PlayedQuota, Usage, charge, used_by_queue
from webhook.schedulers.kueue.preemption import QuotaEntry
from webhook.schedulers.kueue.timeouts import has_timeout
from webhook.schedulers.kueue.victims import VictimSearch
from webhook.schedulers.kueue.workload import status_of
from webhook.status.reader import Surroundings
from webhook.status.table import Seat, Table
from webhook.status.turns import Turns


class _Bid(Struct):
    """The head of one line, with the flavors that it would get."""

    seat: Seat
    queue: ClusterQueue
    usage: Usage
    victims: list[Seat] | None
    """Empty if it fits. None if it would have to preempt, and nobody will do."""


class KueueTurns(Turns):
    cycles_between_jobs = 0.75

    def __init__(self, group: Group, around: Surroundings) -> None:
        context = around.context_of(group)
        config, _ = config_of(context)
        self.is_known = config is not None
        self._shares_fairly = config is not None and config.shares_fairly
        self._quota = PlayedQuota(context, around)
        self._has_timeout = cache(lambda player: has_timeout(player.group, around))

    def seat(self, table: Table, seat: Seat) -> None:
        if (workload := seat.player.group) and (queue := self._quota.queue(seat.player)):
            reserved = status_of(workload).usage
            usage = {
                (flavor, name): amount for flavor, its in reserved.items() for name, amount in its.items()
            }
            self._quota.reserve(table, seat, queue, usage)
            seat.queued_since = queued_since(workload)
            if admitted := workload.status.condition("QuotaReserved"):
                seat.in_since = admitted.since

    def _bid(self, table: Table, seat: Seat, queue: ClusterQueue, holders: Sequence[Seat]) -> _Bid | None:
        """Of each group of resources: the first flavor that has room, or else the first to preempt in."""

        def search(usage: Usage) -> VictimSearch:
            return VictimSearch(self._quota, table, seat, queue, usage, self._shares_fairly)

        usage: dict[QuotaEntry, int] = {}
        fits = True
        for flavors in self._quota.choices(seat.player):
            if roomy := next((each for each in flavors if not self._quota.short(table, queue, each)), None):
                usage |= roomy
                continue
            if not (in_reach := [each for each in flavors if search(each).is_in_reach]):
                return None
            with_victims = (each for each in in_reach if len(in_reach) == 1 or search(each).among(holders))
            usage |= next(with_victims, in_reach[0])
            fits = False
        if not seat.player.may_get_in:
            return None if fits else _Bid(seat, queue, usage, None)
        return _Bid(seat, queue, usage, [] if fits else search(usage).among(holders))

    def _set_aside(self, table: Table, queue: ClusterQueue, usage: Usage) -> Usage:
        """What Kueue keeps from the cohort, for one cycle, for a head that has nobody to preempt."""
        if queue.preemption is None or queue.preemption.in_cohort == "Any":
            return {}
        borrows, found = bool(self._quota.borrowing(table, queue, usage)), {}
        for entry, amount in usage.items():
            if allowance := queue.allowances.get(entry):
                above = allowance.borrowing_limit if borrows else 0
                room = allowance.nominal + (above or 0) - used_by_queue(table, entry)[queue.meta.name]
                found[entry] = amount if above is None else max(min(amount, room), 0)
        return found

    def _admit(self, table: Table, bid: _Bid, victims: list[Seat]) -> bool:
        """False if one that came earlier in the cycle has taken its quota, or its victims."""
        with self._quota.without(table, victims):
            is_short = self._quota.short(table, bid.queue, bid.usage)
        if is_short or not all(each.charges for each in victims):
            return False
        for victim in victims:
            victim.evictions += 1
            self._put_out(table, victim)
        self._quota.reserve(table, bid.seat, bid.queue, bid.usage)
        bid.seat.is_in, bid.seat.in_since = True, table.now()
        return True

    def _cycle(self, table: Table, bids: Sequence[_Bid]) -> bool:
        """It says whether any was admitted."""

        def order(bid: _Bid) -> tuple[object, ...]:
            borrowed = self._quota.borrowing(table, bid.queue, bid.usage)
            return borrowed / (bid.queue.weight or 1) if self._shares_fairly else borrowed > 0, bid.seat.rank

        if all(each.victims is None for each in bids):
            return False
        has_admitted, set_aside = False, []
        for bid in sorted(bids, key=order):
            if bid.victims is None:
                set_aside.append((bid.queue, usage := self._set_aside(table, bid.queue, bid.usage)))
                charge(table, bid.queue, usage, 1)
            else:
                has_admitted |= self._admit(table, bid, bid.victims)
        for queue, usage in set_aside:
            charge(table, queue, usage, -1)
        return has_admitted

    def _lines(self, seats: Sequence[Seat]) -> list[list[tuple[Seat, ClusterQueue]]]:
        """The head of each is last."""
        lines = defaultdict(list)
        outside = (each for each in seats if not (each.is_in or each.is_parked or each.is_pausing))
        for seat in sorted(outside, key=lambda each: each.rank, reverse=True):
            workload, queue = seat.player.group, self._quota.queue(seat.player)
            if workload and queue and status_of(workload).is_active:
                lines[queue.meta.name].append((seat, queue))
        return list(lines.values())

    def let_in(self, table: Table, seats: Sequence[Seat]) -> bool:
        """Its cycles, until one admits any. A head that fails is parked, unless its line is strict."""
        holders = [each for each in seats if each.charges]
        # One that has its quota waits only for an admission check.
        if checked := next((each for each in holders if not each.is_in), None):
            checked.is_in = True
            return True
        lines, has_parked = self._lines(seats), True
        bids: dict[Seat, _Bid | None] = {}
        while has_parked:
            heads, has_parked = [line[-1] for line in lines], False
            bids = {
                seat: bids[seat] if seat in bids else self._bid(table, seat, queue, holders)
                for seat, queue in heads
            }
            for line, (seat, queue) in zip(lines, heads, strict=True):
                if not queue.is_strict and ((bid := bids[seat]) is None or bid.victims is None):
                    has_parked = line.pop()[0].is_parked = True
            if self._cycle(table, list(filter(None, bids.values()))):
                return True
            lines = list(filter(None, lines))
        # Kueue waits a second before it tries the parked again, so a strict line gets freed quota first.
        due = [each for each in seats if each.is_due_again]
        for seat in due:
            seat.is_parked = seat.is_due_again = False
        return bool(due)

    def _put_out(self, table: Table, seat: Seat) -> None:
        """A service gets a new pod for each that it loses, and that has a new Workload."""
        table.vacate(seat)
        self.leave(table, seat)
        seat.is_in, seat.has_pods, seat.nodes = False, False, -1
        if seat.player.is_service:
            seat.queued_since = table.now()

    def leave(self, table: Table, seat: Seat) -> None:
        if queue := self._quota.queue(seat.player):
            charge(table, queue, seat.charges, -1)
            seat.charges, pool = {}, self._quota.pool(seat.player)
            for other in (each for each in table.seats if each.is_parked):
                other.is_due_again |= self._quota.pool(other.player) == pool

    def lose_pods(self, table: Table, seat: Seat) -> None:
        if seat.player.is_service:
            self._put_out(table, seat)

    def times_out(self, seat: Seat) -> bool:
        return seat.player.group is not None and self._has_timeout(seat.player)

    def time_out(self, table: Table, seat: Seat) -> None:
        """It goes to the end of the line."""
        self._put_out(table, seat)
        seat.is_pausing, seat.queued_since = True, table.now()
