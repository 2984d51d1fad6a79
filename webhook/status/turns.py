"""Who gets the room that is freed. Each scheduler has its own order, and its own limits on the way."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct

from webhook.fit.nodes.column import NodeSet, positions
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.status.family import Family


class PodShape(Struct, frozen=True, gc=False):
    requests: Resources
    nodes: NodeSet
    """Those that could take it if they were empty."""


class Player(Struct, kw_only=True, eq=False):
    """A job as it is today, or one replica of a service that has a group for each."""

    family: Family
    group: Group | None
    """The one that its queue knows it by."""
    queue: str
    reserved: Resources
    """Those of that group."""
    priority: int
    """As its queue ranks it."""
    pod_priority: int
    preempts_below: int | None
    """Set if kube-scheduler places its pods, and may evict those of a lower priority for them."""
    placed: Sequence[tuple[int, PodShape]]
    """Each with its node's position."""
    waiting: Sequence[PodShape]
    minimum: int
    """How many of its pods must have nodes at once."""
    is_gang_scheduled: bool
    """They get nodes together, or not at all."""
    is_in: bool
    may_get_in: bool
    ends: bool
    """Once its minimum has nodes."""
    is_fragile: bool
    """It fails if one of its pods is deleted."""
    lost: int = 0
    """How many of `placed`, from the first, are on lost nodes. Kubernetes evicts those in a few minutes."""

    @property
    def rank(self) -> tuple[int, float, str]:
        """The usual order within a queue."""
        record = self.group or self.family.head
        return -self.priority, record.status.created, record.meta.name


class Seat:
    """What has become of one player."""

    def __init__(self, player: Player) -> None:
        self.player, self.is_in = player, player.is_in
        self.placed, self.waiting, self.lost = list(player.placed), list(player.waiting), player.lost
        self.has_pods = player.is_in or bool(player.family.pods)
        self.nodes: NodeSet = -1
        """Those that its queue has sent it to."""
        self.charges: Mapping[tuple[str, str], int] | None = None
        """What its queue has set aside for it, by flavor and resource. None while that is as it is today."""
        self.has: Counter[str] = Counter()
        for _, pod in self.placed:
            self.has.update(pod.requests)

    @property
    def lacking(self) -> int:
        return self.player.minimum - len(self.placed) + self.lost

    def saved(self) -> dict[str, object]:
        return vars(self) | {
            "placed": list(self.placed),
            "waiting": list(self.waiting),
            "has": self.has.copy(),
        }

    @property
    def has_gained(self) -> bool:
        """Whether it has room that it didn't have today."""
        return self.is_in > self.player.is_in or bool(
            Counter(at for at, _ in self.placed) - Counter(at for at, _ in self.player.placed)
        )


class Opening(Struct, frozen=True):
    """What every play begins with."""

    free: Sequence[Resources]
    """On each node."""
    fixed: Resources
    """What the pods that are no player's take in all."""
    turns: Mapping[Player, "Turns"]


class Table:
    """The nodes and the jobs in one play."""

    def __init__(self, opening: Opening, chance: Random) -> None:
        self.free, self.fixed, self.chance = [Counter(each) for each in opening.free], opening.fixed, chance
        # How a scheduler scores nodes isn't read, so a play spreads pods, packs them, or does neither.
        self._liking = chance.choice((1, 1, -1, 0))
        self.seats = [Seat(each) for each in sorted(opening.turns, key=lambda each: each.rank)]

    def nodes_for(self, pod: PodShape, among: NodeSet) -> list[int]:
        free, requests = self.free, pod.requests.items()
        return [
            at
            for at in positions(pod.nodes & among)
            if all(free[at][name] >= each for name, each in requests)
        ]

    def _node_for(self, pod: PodShape, among: NodeSet) -> int | None:
        free, roomy = self.free, self.nodes_for(pod, among)
        self.chance.shuffle(roomy)
        return max(roomy, key=lambda at: self._liking * free[at]["cpu"], default=None)

    def place(self, seat: Seat, count: int) -> bool:
        """All of that many of its waiting pods, or none."""
        found: list[tuple[int, PodShape]] = []
        for pod in seat.waiting[:count]:
            if (at := self._node_for(pod, seat.nodes)) is None:
                for at, placed in found:
                    self.free[at].update(placed.requests)
                return False
            self.free[at].subtract(pod.requests)
            found.append((at, pod))
        for _, pod in found:
            seat.has.update(pod.requests)
        seat.placed += found
        del seat.waiting[:count]
        return True

    def vacate(self, seat: Seat) -> None:
        """Its pods leave their nodes, and wait again. Those on lost nodes never come back."""
        for at, pod in seat.placed[seat.lost :]:
            self.free[at].update(pod.requests)
            seat.has.subtract(pod.requests)
            seat.waiting.append(pod)
        del seat.placed[seat.lost :]


class Turns:
    """One scheduler's part in every play. This one has no queue, and goes by priority and then by age."""

    is_guessed = False
    """Its queues can't be read, so a play may raise a doubt and can't settle one."""

    def let_in(self, table: Table, seats: Sequence[Seat]) -> bool:
        """Lets into their queues those of its jobs that fit now, and says whether there were any."""
        return False

    def in_order(self, table: Table, seats: Sequence[Seat]) -> Sequence[Seat]:
        """As it offers them nodes."""
        return seats

    def allows(self, seat: Seat, pods: Sequence[PodShape], seats: Sequence[Seat]) -> bool:
        """Whether the job's queue has room for these pods to be placed."""
        return True

    def evicts(self, seat: Seat, other: Seat, seats: Sequence[Seat]) -> bool:
        """Whether it would take the room of another job, if that lets this one start."""
        return False

    def times_out(self, seat: Seat) -> bool:
        """Whether it evicts this job, which is in and has long been without its minimum."""
        return False

    def put_out(self, seat: Seat) -> None:
        """The job has been evicted."""
