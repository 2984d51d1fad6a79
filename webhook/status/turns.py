"""Who gets the room that is freed. Each scheduler has its own order, and its own limits on the way."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import Struct

from webhook.fit.nodes.column import positions
from webhook.model.quantity import Resources
from webhook.status.table import Placed, Player, PodShape, Seat, Table, fewest


class Opening(Struct, frozen=True):
    """What every play begins with."""

    free: Sequence[Resources]
    """On each node, without the players' pods."""
    fixed: Resources
    """What the pods that are no player's take in all."""
    turns: Mapping[Player, "Turns"]


class Turns:
    """One scheduler's part in every play. This one is kube-scheduler, which has no queue."""

    is_guessed = False
    """Its queues can't be read, so a play may raise a doubt and can't settle one."""
    is_known = True
    """All that decides its shares and evictions has been read, so a play may settle what they leave open."""
    places_pods = False
    """False if it leaves that to kube-scheduler, or to a plugin of that."""
    holds_gangs = True
    """A gang's pods get no nodes until all of them can."""
    cycles_between_jobs = 0.0
    """Of two jobs that it lets in together, how likely one's pods are placed before the other has any."""
    cycles_between_pods = 0.75
    """Of a job that ends, how likely it gives out one pod's room before the next pod has ended."""

    def seat(self, table: Table, seat: Seat) -> None:
        """Enters in its own sums what the job has today."""

    def let_in(self, table: Table, seats: Sequence[Seat]) -> bool:
        """Lets into their queues those of its jobs that fit now, and says whether there were any."""
        return False

    def place(self, table: Table, seats: Sequence[Seat]) -> None:
        """One cycle, with the evictions that it brings."""
        wanting = [each for each in seats if each.next_pods]
        wanting.sort(key=lambda each: table.chance.random() if table.interleaves_pods else each.in_since)
        for seat in sorted(wanting, key=lambda each: -each.player.pod_priority):
            while place_each(table, seat, partial(self._free_or_preempted, table, seat)):
                if table.interleaves_pods:
                    break

    def node_for(self, table: Table, pod: PodShape, roomy: Sequence[int]) -> int:
        """The first of the best. As they are shipped, kube-scheduler and Volcano spread pods."""
        return max(roomy, key=lambda at: table.free[at]["cpu"])

    def offer_nodes(self, table: Table, seat: Seat) -> bool:
        """Places all of its next pods on free room, or none."""
        return place_each(table, seat, partial(self._free_node, table, seat))

    def _free_node(self, table: Table, seat: Seat, pod: PodShape) -> int | None:
        table.chance.shuffle(roomy := table.nodes_for(pod, seat.nodes))
        return self.node_for(table, pod, roomy) if roomy else None

    def _free_or_preempted(self, table: Table, seat: Seat, pod: PodShape) -> int | None:
        """It preempts on the node where the victims matter least."""
        if (free := self._free_node(table, seat, pod)) is not None or not seat.player.preempts:
            return free
        choices: list[list[Placed]] = []
        for at in positions(pod.nodes & seat.nodes):
            table.steps += len(table.on_node[at])
            lower = [
                each
                for each in reversed(table.on_node[at])
                if _priority(each) < seat.player.pod_priority and each.seat.is_evictable
            ]
            if victims := fewest(sorted(lower, key=_priority), partial(table.has_room_on, at, pod)):
                choices.append(victims)
        if not choices:
            return None
        table.chance.shuffle(choices)
        victims = min(choices, key=lambda its: (max(map(_priority, its)), len(its), sum(map(_priority, its))))
        table.evict(victims, seat)
        return victims[0].at

    def times_out(self, seat: Seat) -> bool:
        """Whether it takes the room back from this job, which is in and has long been without its minimum."""
        return False

    def time_out(self, table: Table, seat: Seat) -> None:
        table.vacate(seat)

    def lose_pods(self, table: Table, seat: Seat) -> None:
        """The job's last pod on a node has been evicted."""

    def leave(self, table: Table, seat: Seat) -> None:
        """The job has ended."""


def _priority(placed: Placed) -> int:
    return placed.seat.player.pod_priority


def place_each(table: Table, seat: Seat, find_node: Callable[[PodShape], int | None]) -> bool:
    """All of the job's next pods, or none. What `find_node` has evicted is then undone too."""
    before, pods = len(table.moves), seat.next_pods
    for pod in pods:
        if (at := find_node(pod)) is None:
            table.undo(before)
            return False
        table.place(seat, at)
    return bool(pods)
