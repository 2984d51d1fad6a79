"""Volcano's actions `preempt` and `reclaim` in a rehearsal. Both evict single pods, node by node."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from webhook.fit.nodes.column import positions
from webhook.schedulers.volcano.cycle import Cycle, VolcanoFacts, job_rank
from webhook.schedulers.volcano.votes import is_over_share, may_reclaim, offers, opinions_on
from webhook.status.table import Placed, PodShape, Seat, Table
from webhook.status.turns import place_each


class Evictions:
    def __init__(self, facts: VolcanoFacts, table: Table, cycle: Cycle) -> None:
        self._facts, self._config, self._table, self._cycle = facts, facts.config, table, cycle
        self._own = set(cycle.seats)

    def evict(self, find_node: Callable[[Seat, PodShape], int | None]) -> None:
        """Only for a job that lacks its minimum, and only if it then has that."""
        starving = [
            each for each in self._cycle.seats if each.lacking > 0 and each.next_pods and each.player.preempts
        ]
        for seat in self._cycle.in_order(starving):
            place_each(self._table, seat, partial(find_node, seat))

    def _candidates(
        self, pod: PodShape, is_rival: Callable[[str], bool]
    ) -> Iterator[tuple[int, list[Placed]]]:
        """Each node in turn, with the pods there that are in such queues. The first would go first."""
        table, nodes = self._table, list(positions(pod.nodes))
        table.chance.shuffle(nodes)
        for at in nodes:
            table.steps += 1 + len(table.on_node[at])
            found = [
                each
                for each in table.on_node[at]
                if each.seat in self._own
                and is_rival(each.seat.player.queue)
                and each.seat.is_evictable
                and self._facts.is_preemptable(each.seat.player)
            ]
            if table.has_room_on(at, pod, found):
                yield at, sorted(found, key=lambda each: job_rank(each.seat), reverse=True)

    def _offered(self, seat: Seat, candidates: list[Placed], tiers: Sequence[set[str]]) -> list[Placed]:
        """Each plugin counts the pods that it has offered already as gone."""
        spare: dict[Seat, int] = {}
        left: dict[str, Counter[str]] = {}
        votes: list[tuple[Placed, Mapping[str, bool | None]]] = []
        for each in candidates:
            victim, name = each.seat, each.seat.player.queue
            spare[victim] = spare.get(victim, 1 - victim.lacking) - 1
            has = left.setdefault(name, self._cycle.has(name).copy())
            deserved = {resource: self._cycle.deserved(name, resource) for resource in each.pod.requests}
            guarantee = {} if self._config.shares_by_weight else self._facts.queues[name].guarantee
            is_over = is_over_share(has, deserved) and all(
                has[resource] - each.pod.requests.get(resource, 0) >= amount
                for resource, amount in guarantee.items()
            )
            has.subtract(each.pod.requests if is_over else {})
            outranks = seat.player.priority > victim.player.priority
            votes.append((each, opinions_on(victim.player.family, outranks, spare[victim] > 0, is_over)))
        by_tier = ([each for each, opinions in votes if offers([tier], opinions)] for tier in tiers)
        return next(filter(None, by_tier), [])

    def _made_room(
        self, seat: Seat, victims: list[Placed], is_enough: Callable[[list[Placed]], bool]
    ) -> bool:
        count = next((count for count in range(len(victims) + 1) if is_enough(victims[:count])), None)
        if count is None:
            return False
        takes_gangs = self._config.preempts_gangs or self._config.reclaims_gangs
        whole = dict.fromkeys(pod for each in victims[:count] for pod in each.seat.placed)
        self._table.evict(whole if takes_gangs else victims[:count], seat)
        return True

    def preempted_node(self, seat: Seat, pod: PodShape) -> int | None:
        config = self._config
        tiers = [{"priority"}] if config.preempts_gangs else config.preempt_voters

        def is_enough(at: int, gone: list[Placed]) -> bool:
            return self._table.has_room_on(at, pod, gone) and self._cycle.allows(seat, pod.requests, gone)

        for at, found in self._candidates(pod, seat.player.queue.__eq__):
            victims = self._offered(seat, [each for each in found if each.seat is not seat], tiers)
            if self._made_room(seat, victims, partial(is_enough, at)):
                return at
        return None

    def reclaimed_node(self, seat: Seat, pod: PodShape) -> int | None:
        """It passes over a node that has no pod of another queue, even an empty one."""
        config, ours, queues = self._config, seat.player.queue, self._facts.queues
        tiers = [{"proportion"}] if config.reclaims_gangs else config.reclaim_voters
        wanted = self._cycle.has(ours) + Counter(pod.requests)
        deserved = {resource: self._cycle.deserved(ours, resource) for resource in pod.requests}
        if not (
            self._cycle.allows(seat, pod.requests) and may_reclaim(wanted, deserved, config.shares_by_weight)
        ):
            return None
        for at, found in self._candidates(pod, lambda name: name != ours and queues[name].reclaimable):
            is_enough = partial(self._table.has_room_on, at, pod)
            if (found or config.reclaims_gangs) and self._made_room(
                seat, self._offered(seat, found, tiers), is_enough
            ):
                return at
        return None
