"""KAI's cycle: it allocates, moves pods together, reclaims from other queues, and preempts within one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from webhook.fit.nodes.column import positions, union
from webhook.model.group import Group
from webhook.schedulers.kai.played_queues import KaiFacts, PlayedQueues
from webhook.schedulers.kai.shares import amount_in
from webhook.schedulers.kai.sizes import GPU
from webhook.status.reader import Surroundings
from webhook.status.table import Placed, PodShape, Seat, Table, fewest, requests_of
from webhook.status.turns import Turns

Victim = list[Placed]
"""Pods that go together: one above its job's minimum, or all that are left."""


def _job_rank(seat: Seat) -> tuple[object, ...]:
    """A job that lacks its minimum comes before one that has just that, and one that has more comes last."""
    return -seat.player.priority, seat.lacking <= 0, seat.lacking < 0, seat.rank


def _victims_in(seat: Seat) -> Iterator[Victim]:
    spare = max(-seat.lacking, 0) if seat.player.is_gang_scheduled else len(seat.placed)
    newest_first = seat.placed[::-1]
    yield from ([each] for each in newest_first[:spare])
    if rest := newest_first[spare:]:
        yield rest


class KaiTurns(Turns):
    places_pods = True
    cycles_between_pods = 0.25

    def __init__(self, group: Group, around: Surroundings) -> None:
        self._facts = KaiFacts(group, around)

    def seat(self, table: Table, seat: Seat) -> None:
        seat.sums += self._facts.sums_of(table, seat)

    def node_for(self, table: Table, pod: PodShape, roomy: Sequence[int]) -> int:
        """It packs pods, as it is shipped."""
        resource = GPU if amount_in(pod.requests, GPU) else "cpu"
        return min(roomy, key=lambda at: amount_in(table.free[at], resource))

    def place(self, table: Table, seats: Sequence[Seat]) -> None:
        cycle = _Cycle(self, self._facts, table, seats)
        for action in (cycle.allocate, cycle.consolidate, cycle.reclaim, cycle.preempt):
            cycle.take_turns(action)

    def times_out(self, seat: Seat) -> bool:
        return bool(seat.placed)


class _Cycle:
    def __init__(self, turns: Turns, facts: KaiFacts, table: Table, seats: Sequence[Seat]) -> None:
        self._turns, self._is_protected, self._table = turns, facts.is_protected, table
        self._seats = [each for each in seats if facts.above(each.player.queue)]
        self._queues = PlayedQueues(facts, table, self._seats)
        self._evictable: tuple[int, list[Seat], list[Placed]] = -1, [], []
        """After so many moves: the jobs that could be evicted, and those of their pods that fit elsewhere."""

    def _likeness(self, seat: Seat) -> Hashable:
        """It is the same for jobs that have the same chance."""
        player, pods = seat.player, seat.next_pods
        asked = pods[0].nodes, len(pods), *pods[0].requests.items(), *pods[-1].requests.items()
        return seat if seat.placed else (player.queue, player.priority, self._is_protected(player), asked)

    def take_turns(self, action: Callable[[Seat], Callable[[], bool] | None]) -> None:
        """`action` gives a way to try a job, unless the job has no chance."""
        wanting = [each for each in self._seats if each.next_pods and each.next_pods[0].nodes]
        # Working out the order is the costly part, and mostly there is nothing to try.
        chances: dict[Hashable, bool] = {}
        for seat in wanting:
            if (likeness := self._likeness(seat)) not in chances:
                chances[likeness] = bool(action(seat))
        if not (hopeful := {each for each in wanting if chances[self._likeness(each)]}):
            return
        lines: dict[str, list[Seat]] = defaultdict(list)
        for seat in sorted(self._seats, key=_job_rank):
            if seat.next_pods:
                lines[seat.player.queue].append(seat)
        while hopeful:
            heads = [line[0] for line in lines.values() if line]
            seat = next(iter(hopeful)) if len(hopeful) == 1 else self._queues.first_of(heads)
            attempt = action(seat) if seat in hopeful and seat.next_pods else None
            if attempt and attempt() and seat.next_pods:
                lines[seat.player.queue].sort(key=_job_rank)
            else:
                lines[seat.player.queue].remove(seat)
                hopeful.discard(seat)

    def allocate(self, seat: Seat) -> Callable[[], bool] | None:
        has_chance = (
            self._table.has_room(seat) and self._queues.allows(seat) and self._table.would_fit(seat, ())
        )
        return partial(self._turns.offer_nodes, self._table, seat) if has_chance else None

    def _that_could_go(self) -> tuple[list[Seat], list[Placed]]:
        """The first would go first."""
        table = self._table
        if self._evictable[0] != len(table.moves):
            found = (each for each in self._seats if each.placed and each.is_evictable)
            jobs = [each for each in found if not self._is_protected(each.player)]
            jobs.sort(key=_job_rank, reverse=True)
            movable = [pod for each in jobs for pod in each.placed if table.nodes_for(pod.pod, -1)]
            self._evictable = len(table.moves), jobs, movable
        table.steps += len(self._evictable[1])
        return self._evictable[1:]

    def _holders(self, seat: Seat) -> Iterator[Seat]:
        return (each for each in self._that_could_go()[0] if each is not seat)

    def _attempt(
        self, seat: Seat, victims: list[Victim], carry_out: Callable[[list[Placed]], bool]
    ) -> Callable[[], bool] | None:
        """KAI searches for a set of victims. This tries them in its order, and then in others."""
        table = self._table

        def is_enough(taken: list[Victim]) -> bool:
            gone = [pod for each in taken for pod in each]
            return table.would_fit(seat, gone) and self._queues.allows(seat, gone)

        def attempt() -> bool:
            for order in (victims, *(table.chance.sample(victims, len(victims)) for _ in victims[1:3])):
                before = len(table.moves)
                if carry_out([pod for each in fewest(order, is_enough) or () for pod in each]):
                    return True
                table.undo(before)
            return False

        return attempt if victims and is_enough(victims) else None

    def _replace(self, seat: Seat, gone: list[Placed]) -> bool:
        """A gang that would be left below its minimum goes whole."""
        self._table.evict(gone, seat)
        for other in dict.fromkeys(each.seat for each in gone):
            if other.player.is_gang_scheduled and other.lacking > 0:
                self._table.evict(other.placed, seat)
        return self._turns.offer_nodes(self._table, seat)

    def consolidate(self, seat: Seat) -> Callable[[], bool] | None:
        """It moves pods that can be preempted, if all of them then have nodes again."""
        table, needed = self._table, requests_of(seat.next_pods)
        if self._is_protected(seat.player) or not self._queues.allows(seat):
            return None
        movable = [each for each in self._that_could_go()[1] if each.seat is not seat]
        nodes = list(positions(union((seat.next_pods[0].nodes, *(each.pod.nodes for each in movable)))))
        if any(sum([table.free[at][name] for at in nodes]) < amount for name, amount in needed.items()):
            return None

        def carry_out(gone: list[Placed]) -> bool:
            counts = {each.seat: len(each.seat.placed) for each in gone}
            table.evict(gone, seat)
            if not self._turns.offer_nodes(table, seat):
                return False
            for other, count in counts.items():
                while len(other.placed) < count:
                    if not self._turns.offer_nodes(table, other):
                        return False
            return True

        return self._attempt(seat, [[each] for each in movable], carry_out)

    def reclaim(self, seat: Seat) -> Callable[[], bool] | None:
        if not self._queues.may_reclaim(seat):
            return None

        def carry_out(gone: list[Placed]) -> bool:
            others = list(dict.fromkeys(each.seat for each in gone))
            earlier = ([each for each in gone if each.seat in others[:at]] for at in range(len(others)))
            return all(map(partial(self._queues.may_take, seat), others, earlier)) and self._replace(
                seat, gone
            )

        holders = (each for each in self._holders(seat) if self._queues.may_take(seat, each, ()))
        return self._attempt(seat, [victim for each in holders for victim in _victims_in(each)], carry_out)

    def preempt(self, seat: Seat) -> Callable[[], bool] | None:
        player = seat.player
        lower = (
            each
            for each in self._holders(seat)
            if each.player.queue == player.queue and each.player.priority < player.priority
        )
        victims = [victim for each in lower for victim in _victims_in(each)]
        return self._attempt(seat, victims, partial(self._replace, seat))
