"""Volcano's cycle: it enqueues what fits, and then offers nodes to the queue that has least of its share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from webhook.fit.queues import lineage
from webhook.fit.shares import ShareClaim, divide
from webhook.model.group import Group
from webhook.schedulers.volcano.config import config_or_shipped
from webhook.schedulers.volcano.guarantees import nodes_total, remainders
from webhook.schedulers.volcano.keys import is_preemptable
from webhook.schedulers.volcano.objects import QUEUE, VolcanoQueue, is_compared
from webhook.schedulers.volcano.votes import offers
from webhook.status.reader import Surroundings
from webhook.status.turns import PodShape, Seat, Table, Turns


def _placed(seat: Seat, resource: str) -> int:
    """A pod that is being evicted from a lost node counts towards no queue."""
    if not seat.lost:
        return seat.has.get(resource, 0)
    return seat.has[resource] - sum(pod.requests.get(resource, 0) for _, pod in seat.placed[: seat.lost])


def _reserving(seat: Seat, resource: str) -> int:
    """A group that has run, and has lost pods, reserves no more than those that it has left."""
    reserved = seat.player.reserved.get(resource, 0)
    return min(reserved, _placed(seat, resource)) if seat.placed and seat.lacking > 0 else reserved


class VolcanoTurns(Turns):
    def __init__(self, group: Group, around: Surroundings) -> None:
        self._context = around.context_of(group)
        self._config = config_or_shipped(self._context)
        self._queues = {each.meta.name: each for each in around.lookups.each(QUEUE, "", VolcanoQueue)}
        self._total = cache(lambda resource: nodes_total(resource, self._context))
        self._above, self._most, self._divide = (
            cache(self._lineage),
            cache(self._capability),
            cache(self._divided),
        )

    def _lineage(self, name: str) -> list[str]:
        queues = lineage(self._context.lookups, QUEUE, name, VolcanoQueue)
        return [each.meta.name for each in (queues if self._config.hierarchical else queues[:1])]

    def _capability(self, name: str, resource: str) -> int | None:
        if not self._config.limits_queues:
            return None
        left = (
            each.amount
            for each in remainders(name, self._context)
            if (each.queue, each.resource) == (name, resource)
        )
        on_nodes = None if self._config.hierarchical else self._total(resource)
        limits = (*left, self._queues[name].capability.get(resource), on_nodes)
        return min((each for each in limits if each is not None), default=None)

    def _divided(self, resource: str, requested: tuple[tuple[str, int], ...]) -> dict[str, int]:
        def claim(queue: VolcanoQueue, amount: int) -> ShareClaim:
            most = self._most(queue.meta.name, resource)
            return ShareClaim(
                queue.weight or 1,
                amount if most is None else min(amount, most),
                queue.guarantee.get(resource, 0),
            )

        claims = {
            name: claim(self._queues[name], amount) for name, amount in requested if name in self._queues
        }
        return divide(self._total(resource) or 0, claims)

    def _deserved(self, name: str, resource: str, seats: Sequence[Seat]) -> int | None:
        if name not in self._queues or self._total(resource) is None:
            return None
        if not self._config.shares_by_weight:
            return self._queues[name].deserved.get(resource)
        requested: dict[str, int] = defaultdict(int)
        for seat in seats:
            asked = sum([pod.requests.get(resource, 0) for pod in seat.waiting]) if seat.has_pods else 0
            requested[seat.player.queue] += _placed(seat, resource) + asked
        return self._divide(resource, tuple(sorted(requested.items())))[name]

    def _in(self, queue: str, seats: Sequence[Seat]) -> Iterable[Seat]:
        return (each for each in seats if each.is_in and queue in self._above(each.player.queue))

    def _allocated(self, queue: str, resource: str, seats: Sequence[Seat]) -> int:
        return sum([_placed(each, resource) for each in self._in(queue, seats)])

    def _share(self, queue: str, seats: Sequence[Seat]) -> float:
        """The most that it has of any resource, as a part of what it deserves."""
        resources = {name for each in self._in(queue, seats) for name in each.has} - {"pods"}
        parts = (
            (self._allocated(queue, each, seats), self._deserved(queue, each, seats)) for each in resources
        )
        return max(
            (
                has / deserved if deserved else float(has > 0)
                for has, deserved in parts
                if deserved is not None
            ),
            default=0,
        )

    def in_order(self, table: Table, seats: Sequence[Seat]) -> Sequence[Seat]:
        wanting = [each for each in seats if each.waiting and each.player.queue in self._queues]
        queues = [self._queues[name] for name in dict.fromkeys(each.player.queue for each in wanting)]
        if len(queues) > 1:
            queues.sort(key=lambda each: (-each.priority, self._share(each.meta.name, seats), each.meta.uid))
        return [seat for queue in queues for seat in wanting if seat.player.queue == queue.meta.name]

    def _is_enqueued(self, seat: Seat, table: Table, seats: Sequence[Seat]) -> bool:
        inside = [each for each in seats if each.is_in]
        for resource, amount in seat.player.reserved.items():
            if not (amount and is_compared(resource, amount)):
                continue
            if (share := self._config.overcommit) and (total := self._total(resource)):
                placed = sum([each.has.get(resource, 0) for each in table.seats]) + table.fixed.get(
                    resource, 0
                )
                reserved = sum([_reserving(each, resource) for each in inside if not each.placed])
                if placed + reserved + amount > int(total * share):
                    return False
            for queue in self._above(seat.player.queue) if self._config.enqueues else ():
                most = self._most(queue, resource)
                if (
                    most is not None
                    and sum([_reserving(each, resource) for each in self._in(queue, inside)]) + amount > most
                ):
                    return False
        return True

    def let_in(self, table: Table, seats: Sequence[Seat]) -> bool:
        def is_outside(seat: Seat) -> bool:
            return seat.player.may_get_in and not seat.is_in

        # Working out the order is the costly part, and mostly nothing fits.
        if not any(self._is_enqueued(each, table, seats) for each in filter(is_outside, seats)):
            return False
        outside = list(filter(is_outside, self.in_order(table, seats)))
        for seat in outside:
            seat.is_in = self._is_enqueued(seat, table, seats)
        return any(seat.is_in for seat in outside)

    def allows(self, seat: Seat, pods: Sequence[PodShape], seats: Sequence[Seat]) -> bool:
        needed: Counter[str] = Counter()
        for pod in pods:
            needed.update(pod.requests)
        for resource, amount in ((name, each) for name, each in needed.items() if is_compared(name, each)):
            for queue in self._above(seat.player.queue):
                by_weight = self._config.shares_by_weight
                most = self._deserved(queue, resource, seats) if by_weight else self._most(queue, resource)
                if most is not None and self._allocated(queue, resource, seats) + amount > most:
                    return False
        return True

    def _is_over(
        self, queue: str, more: Sequence[PodShape], needed: Iterable[str], seats: Sequence[Seat]
    ) -> bool:
        for resource in needed:
            has = self._allocated(queue, resource, seats) + sum(
                [pod.requests.get(resource, 0) for pod in more]
            )
            if (deserved := self._deserved(queue, resource, seats)) is not None and has > deserved:
                return True
        return False

    def evicts(self, seat: Seat, other: Seat, seats: Sequence[Seat]) -> bool:
        config, ours, theirs = self._config, seat.player.queue, other.player.queue
        if not (
            seat.is_in
            and seat.waiting
            and other.placed
            and all(is_preemptable(pod.template) for pod in other.player.family.pods)
        ):
            return False
        if ours == theirs:
            by_plugins = config.preempts_pods and offers(
                config.preempt_voters, {"priority": True, "gang": other.lacking < 0, "conformance": True}
            )
            return seat.player.priority > other.player.priority and bool(config.preempts_gangs or by_plugins)
        needed = seat.waiting[0].requests.keys() - {"pods"}
        if (
            theirs not in self._queues
            or not self._queues[theirs].reclaimable
            or self._is_over(ours, seat.waiting[: seat.lacking], needed, seats)
        ):
            return False
        is_over = self._is_over(theirs, (), needed, seats)
        opinions = {
            "proportion": is_over,
            "capacity": is_over,
            "gang": other.lacking < 0,
            "conformance": True,
        }
        return bool(
            (config.reclaims_gangs and is_over)
            or (config.reclaims_pods and offers(config.reclaim_voters, opinions))
        )
