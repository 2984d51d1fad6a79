"""KAI's cycle: the queues that have least of their quota go first, within their limits."""

from collections.abc import Sequence
from functools import cache

from webhook.model.cards import WHOLE_GPUS
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.schedulers.kai.ledger import is_protected, queue_of
from webhook.schedulers.kai.objects import KaiQueue
from webhook.schedulers.kai.queues import queues_above
from webhook.schedulers.kai.sizes import GPU
from webhook.status.reader import Surroundings
from webhook.status.turns import Player, PodShape, Seat, Table, Turns


def _charge(requests: Resources, resource: str) -> int:
    return (
        sum([requests.get(each, 0) for each in WHOLE_GPUS]) if resource == GPU else requests.get(resource, 0)
    )


class KaiTurns(Turns):
    def __init__(self, group: Group, around: Surroundings) -> None:
        context = around.context_of(group)

        def queues(player: Player) -> list[KaiQueue]:
            return queues_above(queue_of(player.group), around.lookups) if player.group else []

        self._above = cache(queues)
        self._is_protected = cache(lambda player: player.group and is_protected(player.group, context))

    def _allocated(
        self, queue: KaiQueue, resource: str, seats: Sequence[Seat], only_protected: bool = False
    ) -> int:
        inside = (
            each
            for each in seats
            if each.placed and any(above is queue for above in self._above(each.player))
        )
        return sum(
            [
                _charge(each.has, resource)
                for each in inside
                if not only_protected or self._is_protected(each.player)
            ]
        )

    def _is_within(
        self,
        limits: Resources,
        queue: KaiQueue,
        pods: Sequence[PodShape],
        seats: Sequence[Seat],
        only_protected: bool = False,
    ) -> bool:
        for resource, limit in limits.items():
            amount = sum([_charge(pod.requests, resource) for pod in pods])
            if (amount or not pods) and self._allocated(
                queue, resource, seats, only_protected
            ) + amount > limit:
                return False
        return True

    def in_order(self, table: Table, seats: Sequence[Seat]) -> Sequence[Seat]:
        """Between queues on the same side of their quota, KAI goes by shares that aren't worked out here."""
        wanting = [each for each in seats if each.waiting and self._above(each.player)]
        places: dict[str, tuple[bool, float]] = {}
        for seat in wanting:
            if (queue := self._above(seat.player)[0]).meta.name not in places:
                is_over = not self._is_within(queue.quota, queue, seat.waiting[: max(seat.lacking, 1)], seats)
                places[queue.meta.name] = is_over, table.chance.random()
        return sorted(wanting, key=lambda each: places[self._above(each.player)[0].meta.name])

    def allows(self, seat: Seat, pods: Sequence[PodShape], seats: Sequence[Seat]) -> bool:
        return all(
            self._is_within(queue.limit, queue, pods, seats)
            and (
                not self._is_protected(seat.player) or self._is_within(queue.quota, queue, pods, seats, True)
            )
            for queue in self._above(seat.player)
        )

    def evicts(self, seat: Seat, other: Seat, seats: Sequence[Seat]) -> bool:
        ours, theirs = self._above(seat.player)[:1], self._above(other.player)[:1]
        if not (ours and theirs and other.placed) or self._is_protected(other.player):
            return False
        if ours == theirs:
            return seat.player.priority > other.player.priority
        is_entitled = self._is_within(ours[0].quota, ours[0], seat.waiting[: seat.lacking], seats)
        return is_entitled and not self._is_within(theirs[0].quota, theirs[0], (), seats)

    def times_out(self, seat: Seat) -> bool:
        return len(seat.placed) > seat.lost
