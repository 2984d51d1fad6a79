"""YuniKorn's cycle. It places a gang's placeholders one at a time, so two gangs may each get a part."""

from collections.abc import Sequence

from webhook.fit.nodes.column import positions, union
from webhook.model.fields import annotation
from webhook.model.marks import mark_text
from webhook.status.table import Seat, Table
from webhook.status.turns import Turns

PARAMETERS = annotation("yunikorn.apache.org/schedulingPolicyParameters")
# A pod reserves a node only after two seconds, and only while its queue has room. Neither is known here.
_LATE_RESERVATIONS = 0.5


class YuniKornTurns(Turns):
    is_guessed = True
    is_known = False
    places_pods = True
    holds_gangs = False

    def place(self, table: Table, seats: Sequence[Seat]) -> None:
        """Priority counts across queues. Their shares are only in its REST API, so any may be next."""
        wanting = [each for each in seats if each.next_pods and each.waiting[0].nodes]
        for seat in (each for each in seats if not each.waiting):
            seat.reserved_nodes.clear()
        while wanting:
            table.steps += len(wanting) + len(seats)
            table.chance.shuffle(wanting)
            namespace = max(wanting, key=lambda each: each.player.priority).player.family.namespace
            rivals = (each for each in wanting if each.player.family.namespace == namespace)
            seat = min(rivals, key=lambda each: each.rank[:2])
            seat.nodes = ~union(1 << at for each in seats if each is not seat for at in each.reserved_nodes)
            if self.offer_nodes(table, seat):
                at = seat.placed[-1].at
                seat.reserved_nodes = [each for each in seat.reserved_nodes if each != at][
                    : len(seat.waiting)
                ]
                seat.has_placeholders &= seat.lacking > 0
            else:
                wanting.remove(seat)
                self._reserve(table, seat)

    def _reserve(self, table: Table, seat: Seat) -> None:
        """Each pod that finds no room reserves the node that is closest to having it, for itself alone."""
        if not seat.waiting or table.chance.random() < _LATE_RESERVATIONS:
            return
        unreserved = [
            at for at in positions(seat.waiting[0].nodes & seat.nodes) if at not in seat.reserved_nodes
        ]
        table.chance.shuffle(unreserved)
        unreserved.sort(key=lambda at: -table.free[at]["cpu"])
        seat.reserved_nodes += unreserved[: len(seat.waiting) - len(seat.reserved_nodes)]

    def times_out(self, seat: Seat) -> bool:
        """The time counts from its first placeholder that gets a node."""
        return seat.has_placeholders and bool(seat.placed)

    def time_out(self, table: Table, seat: Seat) -> None:
        """A Hard gang fails. The pods of a Soft one are placed like any others, and keep what they get."""
        table.vacate(seat)
        seat.has_placeholders, seat.reserved_nodes = False, []
        stated = (mark_text(pod.status.marks, PARAMETERS) for pod in seat.player.family.pods[:1])
        if any("gangSchedulingStyle=Hard" in each for each in stated):
            seat.waiting, seat.has_failed = [], True
