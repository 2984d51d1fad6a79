"""KAI's queues in a rehearsal: whose turn it is, what a queue has room for, and from whom it may take."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.schedulers.kai.ledger import is_protected
from webhook.schedulers.kai.objects import QUEUE, KaiQueue
from webhook.schedulers.kai.preemption import exceeded, parting_queues
from webhook.schedulers.kai.queues import queues_above
from webhook.schedulers.kai.shares import FairShares, amount_in, on_nodes
from webhook.schedulers.kai.sizes import GPU
from webhook.status.reader import Surroundings
from webhook.status.table import Placed, Seat, Table, requests_of

_RESOURCES = (GPU, "cpu", "memory")


def _charge(requests: Resources) -> dict[str, int]:
    return {each: amount for each in _RESOURCES if (amount := amount_in(requests, each))}


class KaiFacts:
    """What is the same in every play."""

    def __init__(self, group: Group, around: Surroundings) -> None:
        context, self.lookups = around.context_of(group), around.lookups
        self.above = cache(lambda name: queues_above(name, around.lookups))
        self.is_protected = cache(lambda player: bool(player.group and is_protected(player.group, context)))
        self.total = cache(lambda resource: on_nodes(resource, around) or 0)

    def sums_of(self, table: Table, seat: Seat) -> list[Counter[str]]:
        kinds = (False, True) if self.is_protected(seat.player) else (False,)
        queues = self.above(seat.player.queue)
        return [
            table.used[QUEUE, each.meta.name, only_protected] for each in queues for only_protected in kinds
        ]


class PlayedQueues:
    """For one cycle, since KAI works out the fair shares once in each."""

    def __init__(self, facts: KaiFacts, table: Table, seats: Sequence[Seat]) -> None:
        self._facts, self._table, self._seats = facts, table, seats
        self._shares: dict[str, FairShares] = {}

    def _above(self, seat: Seat) -> list[KaiQueue]:
        return self._facts.above(seat.player.queue)

    def _has(self, queue: KaiQueue, only_protected: bool = False) -> Counter[str]:
        return self._table.used[QUEUE, queue.meta.name, only_protected]

    def _would_have(
        self, queue: KaiQueue, more: Resources, gone: Sequence[Placed] = (), only_protected: bool = False
    ) -> dict[str, int]:
        """Of the resources in `more`."""
        has = self._has(queue, only_protected)
        self._table.steps += 16 + len(gone)
        freed = [each.pod.requests for each in gone if queue in self._above(each.seat)]
        return {
            name: amount + amount_in(has, name) - sum([amount_in(each, name) for each in freed])
            for name, amount in more.items()
        }

    def _fair_share(self, queue: KaiQueue, resource: str) -> int:
        if resource not in self._shares:
            requested: Counter[str] = Counter()
            for seat in self._seats:
                asked = sum([amount_in(pod.requests, resource) for pod in seat.waiting])
                for each in self._above(seat):
                    requested[each.meta.name] += amount_in(seat.has, resource) + asked
            self._table.steps += len(self._seats)
            facts = self._facts
            self._shares[resource] = FairShares(
                resource, facts.total(resource), requested.__getitem__, facts.lookups
            )
        return self._shares[resource].of(queue)

    def _allowed(self, queue: KaiQueue) -> dict[str, int]:
        """What it may keep, whoever wants to reclaim."""
        most = {name: max(quota, self._fair_share(queue, name)) for name, quota in queue.quota.items()}
        return {name: min(amount, queue.limit.get(name, amount)) for name, amount in most.items()}

    def _queue_rank(self, queue: KaiQueue, seat: Seat) -> tuple[object, ...]:
        """Those that would be within their quota go first, then those with least of what they may keep."""
        allowed, needed = self._allowed(queue), _charge(requests_of(seat.next_pods))

        def share(has: Resources) -> float:
            parts = ((amount, allowed.get(name, self._facts.total(name))) for name, amount in has.items())
            return max((amount / whole if whole else float(amount) for amount, whole in parts), default=0)

        has = self._would_have(queue, needed)
        is_over = bool(exceeded(has, queue.quota))
        return is_over, share(has), share(_charge(self._has(queue))), queue.status.created

    def allows(self, seat: Seat, gone: Sequence[Placed] = ()) -> bool:
        needed, is_protected = _charge(requests_of(seat.next_pods)), self._facts.is_protected(seat.player)
        return not any(
            (queue.limit and exceeded(self._would_have(queue, needed, gone), queue.limit))
            or (is_protected and exceeded(self._would_have(queue, needed, (), True), queue.quota))
            for queue in self._above(seat)
        )

    def may_take(self, seat: Seat, other: Seat, gone: Sequence[Placed]) -> bool:
        """With those gone already. Within its own quota, a queue may take all that is above another's."""
        if not (parting := parting_queues(self._above(seat), self._above(other))):
            return False
        (ours, theirs), needed = parting, _charge(requests_of(seat.next_pods))
        is_within_quota = not exceeded(self._would_have(ours, needed), ours.quota)
        left = self._would_have(theirs, dict.fromkeys(theirs.quota, 0), gone)
        return bool(exceeded(left, theirs.quota if is_within_quota else self._allowed(theirs)))

    def may_reclaim(self, seat: Seat) -> bool:
        queue = self._above(seat)[0]
        has = self._would_have(queue, _charge(requests_of(seat.next_pods)))
        return not exceeded(has, {name: self._fair_share(queue, name) for name in has if name in queue.quota})

    def first_of(self, heads: Sequence[Seat], depth: int = 0) -> Seat:
        """From the top of the tree, each queue competes with the job that it would put forward."""
        if len(heads) == 1:
            return heads[0]
        branches: dict[str, tuple[KaiQueue, list[Seat]]] = {}
        for seat in heads:
            way_up = self._above(seat)
            queue = way_up[max(len(way_up) - 1 - depth, 0)]
            branches.setdefault(queue.meta.name, (queue, []))[1].append(seat)
        entries = [(queue, self.first_of(its, depth + 1)) for queue, its in branches.values()]
        return (
            entries[0][1] if len(entries) == 1 else min(entries, key=lambda each: self._queue_rank(*each))[1]
        )
