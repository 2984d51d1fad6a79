"""Volcano's cycle: it enqueues what fits, gives nodes to the queue with least of its share, and evicts."""

from collections.abc import Sequence

from webhook.model.group import Group
from webhook.schedulers.volcano.cycle import Cycle, VolcanoFacts
from webhook.schedulers.volcano.objects import QUEUE
from webhook.schedulers.volcano.victims import Evictions
from webhook.status.reader import Surroundings
from webhook.status.table import Seat, Table
from webhook.status.turns import Turns


class VolcanoTurns(Turns):
    places_pods = True
    cycles_between_pods = 0.25

    def __init__(self, group: Group, around: Surroundings) -> None:
        self._facts = VolcanoFacts(group, around)
        self.is_known = self._facts.is_known

    def seat(self, table: Table, seat: Seat) -> None:
        seat.sums += [table.used[QUEUE, each] for each in self._facts.above(seat.player.queue)]

    def let_in(self, table: Table, seats: Sequence[Seat]) -> bool:
        return Cycle(self._facts, table, seats).enqueue()

    def place(self, table: Table, seats: Sequence[Seat]) -> None:
        cycle, config = Cycle(self._facts, table, seats), self._facts.config
        cycle.allocate(self)
        evictions = Evictions(self._facts, table, cycle)
        if config.preempts_pods or config.preempts_gangs:
            evictions.evict(evictions.preempted_node)
        if config.reclaims_pods or config.reclaims_gangs:
            evictions.evict(evictions.reclaimed_node)

    def lose_pods(self, table: Table, seat: Seat) -> None:
        """Its group is Pending again, and a Volcano Job creates no pods until that is enqueued."""
        seat.is_in, seat.has_pods = False, seat.player.is_service
