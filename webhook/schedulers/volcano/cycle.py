"""One cycle of Volcano in a play: what each queue deserves, and the actions `enqueue` and `allocate`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from webhook.fit.queues import lineage
from webhook.fit.shares import divide
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.schedulers.volcano.config import VOLCANO_CONFIG, SchedulerConfig, config_or_shipped
from webhook.schedulers.volcano.guarantees import nodes_total
from webhook.schedulers.volcano.keys import is_preemptable
from webhook.schedulers.volcano.objects import QUEUE, VolcanoQueue, is_compared
from webhook.schedulers.volcano.shares import capability_of, claim_of, stated_share
from webhook.schedulers.volcano.votes import (
    KNOWN_VOTERS,
)
from webhook.status.reader import Surroundings
from webhook.status.table import Placed, Player, Seat, Table, requests_of
from webhook.status.turns import Turns


def _reserving(seat: Seat, resource: str) -> int:
    """A group that has run, and has lost pods, reserves no more than those that it has left."""
    reserved = seat.player.reserved.get(resource, 0)
    return min(reserved, seat.has[resource]) if seat.placed or seat.lost else reserved


def job_rank(seat: Seat) -> tuple[object, ...]:
    """By the plugins `priority`, `gang` and `drf`, and then by age."""
    return -seat.player.priority, seat.lacking <= 0, seat.has["cpu"], seat.rank


class VolcanoFacts:
    """What is the same in every play."""

    def __init__(self, group: Group, around: Surroundings) -> None:
        context = around.context_of(group)
        config = self.config = config_or_shipped(context)
        queues = self.queues = {each.meta.name: each for each in around.lookups.each(QUEUE, "", VolcanoQueue)}
        voters = (
            *config.preempt_voters * config.preempts_pods,
            *config.reclaim_voters * config.reclaims_pods,
        )
        self.is_known = (
            VOLCANO_CONFIG.find(context, SchedulerConfig)[0] is not None
            and not (config.preempts_gangs or config.reclaims_gangs or config.hierarchical)
            and not (config.shares_by_weight and any(each.weight is None for each in queues.values()))
            and all(tier <= KNOWN_VOTERS for tier in voters)
        )

        def above(name: str) -> list[str]:
            found = lineage(context.lookups, QUEUE, name, VolcanoQueue)
            return [each.meta.name for each in (found if config.hierarchical else found[:1])]

        def divided(resource: str, requested: tuple[tuple[str, int], ...]) -> dict[str, int]:
            claims = {
                name: claim_of(queues[name], resource, amount, self.most(name, resource))
                for name, amount in requested
            }
            return divide(self.total(resource) or 0, claims)

        def is_preemptable_job(player: Player) -> bool:
            return all(is_preemptable(pod.template) for pod in player.family.pods)

        self.total = cache(lambda resource: nodes_total(resource, context))
        self.most = cache(lambda name, resource: capability_of(queues[name], resource, context))
        self.above, self.divided, self.is_preemptable = (
            cache(above),
            cache(divided),
            cache(is_preemptable_job),
        )


class Cycle:
    """What each queue deserves is worked out once for a cycle."""

    def __init__(self, facts: VolcanoFacts, table: Table, seats: Sequence[Seat]) -> None:
        self._facts, self._config, self._table = facts, facts.config, table
        self.seats = [each for each in seats if each.player.queue in facts.queues]
        self._divisions: dict[str, dict[str, int]] = {}

    def has(self, queue: str) -> Counter[str]:
        return self._table.used[QUEUE, queue]

    def deserved(self, queue: str, resource: str) -> int | None:
        facts = self._facts
        if facts.total(resource) is None:
            return None
        if not self._config.shares_by_weight:
            return stated_share(facts.queues[queue], resource, facts.most(queue, resource))
        if resource not in self._divisions:
            requested: dict[str, int] = defaultdict(int)
            for seat in self.seats:
                asked = sum([pod.requests.get(resource, 0) for pod in seat.waiting]) if seat.has_pods else 0
                requested[seat.player.queue] += seat.has[resource] + asked
            self._table.steps += len(self.seats)
            self._divisions[resource] = facts.divided(resource, tuple(sorted(requested.items())))
        return self._divisions[resource].get(queue)

    def _queue_rank(self, name: str) -> tuple[int, float, float, str]:
        """Its share is the most that it has of any resource, as a part of what it deserves."""
        queue = self._facts.queues[name]
        parts = ((has, self.deserved(name, each)) for each, has in self.has(name).items() if has)
        share = max(
            (has / deserved if deserved else 1 for has, deserved in parts if deserved is not None), default=0
        )
        return -queue.priority, share, queue.status.created, queue.meta.uid

    def in_order(self, seats: Sequence[Seat]) -> list[Seat]:
        queues = dict.fromkeys(each.player.queue for each in seats)
        ranks = {each: self._queue_rank(each) if len(queues) > 1 else () for each in queues}
        return sorted(seats, key=lambda each: (ranks[each.player.queue], job_rank(each)))

    def _is_enqueued(self, seat: Seat, reserved: Callable[[str | None, str], int]) -> bool:
        facts = self._facts
        for resource, amount in seat.player.reserved.items():
            if not (amount and is_compared(resource, amount)):
                continue
            if (factor := self._config.overcommit) and (total := facts.total(resource)):
                allowance = total * factor.numerator // factor.denominator
                if self._table.taken[resource] + reserved(None, resource) + amount > allowance:
                    return False
            for queue in facts.above(seat.player.queue) if self._config.enqueues else ():
                most = facts.most(queue, resource)
                if most is not None and reserved(queue, resource) + amount > most:
                    return False
        return True

    def _reserved(self, queue: str | None, resource: str) -> int:
        """In a queue. With None, it is what the groups that have no pod on a node reserve of the cluster."""
        self._table.steps += len(self.seats)
        inside = (
            each
            for each in self.seats
            if each.is_in
            and (queue in self._facts.above(each.player.queue) if queue else not (each.placed or each.lost))
        )
        return sum([_reserving(each, resource) for each in inside])

    def enqueue(self) -> bool:
        reserved = cache(self._reserved)
        outside = (each for each in self.seats if each.player.may_get_in and not each.is_in)
        fitting = [each for each in outside if self._is_enqueued(each, reserved)]
        for seat in self.in_order(fitting):
            if self._is_enqueued(seat, reserved):
                seat.is_in, seat.in_since = True, self._table.now()
                reserved.cache_clear()
        return bool(fitting)

    def allows(self, seat: Seat, needed: Resources, gone: Sequence[Placed] = ()) -> bool:
        """Whether its queue has room for that much more, with those of its own pods gone."""
        limit = self.deserved if self._config.shares_by_weight else self._facts.most
        for resource, amount in needed.items():
            freed = sum([each.pod.requests.get(resource, 0) for each in gone])
            for queue in self._facts.above(seat.player.queue) if is_compared(resource, amount) else ():
                most = limit(queue, resource)
                if most is not None and self.has(queue)[resource] - freed + amount > most:
                    return False
        return True

    def allocate(self, turns: Turns) -> None:
        """A job that has its minimum gets one more pod in each turn."""
        table = self._table
        wanting = [each for each in self.seats if table.has_room(each)]
        while wanting := [each for each in wanting if self.allows(each, requests_of(each.next_pods))]:
            table.steps += len(wanting)
            seat = self.in_order(wanting)[0]
            if not (turns.offer_nodes(table, seat) and table.has_room(seat)):
                wanting.remove(seat)
