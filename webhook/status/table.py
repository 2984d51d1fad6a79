"""The jobs and nodes of a rehearsal, and the moves that a scheduler can make with them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import TypeVar

from msgspec import Struct

from webhook.fit.nodes.column import NodeSet, positions
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.model.recovery import Recovery
from webhook.status.family import Family

T = TypeVar("T")

# Evicted jobs come back, and would go on for ever. The count starts again whenever a job ends.
_EVICTIONS_OF_EACH = 3
# Later than any time that an object states.
_START = 1e12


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
    preempts: bool
    """Its pods' class lets them."""
    placed: Sequence[tuple[int, PodShape]]
    """Each with its node's position."""
    lost: Sequence[PodShape]
    """Those on lost nodes. Kubernetes evicts them in a few minutes."""
    waiting: Sequence[PodShape]
    successors: Sequence[PodShape]
    """Those that are created once the lost ones have been evicted."""
    minimum: int
    """How many of its pods must have nodes at once. With 0, it may end at any time."""
    is_gang_scheduled: bool
    """They get nodes together, or not at all."""
    is_in_doubt: bool
    """A play can't show whether it starts or ends, and supposes that it does."""
    is_in: bool
    may_get_in: bool
    is_service: bool
    ends: bool
    """Once its minimum has nodes."""
    recovery: Recovery | None


class Placed(Struct, frozen=True, eq=False):
    seat: Seat
    at: int
    pod: PodShape


class Seat:
    """What has become of one player."""

    def __init__(self, player: Player) -> None:
        record = player.group or player.family.head
        self.player, self.is_in = player, player.is_in
        self.placed: list[Placed] = []
        self.waiting, self.lost = list(player.waiting), player.lost
        self.has_pods = player.is_in or bool(player.family.pods)
        self.has: Counter[str] = Counter()
        self.sums = [self.has]
        """All that its placed pods count towards, such as its queue's use."""
        self.nodes: NodeSet = -1
        """Those that its queue has sent it to."""
        self.charges: dict[tuple[str, str], int] = {}
        """What its queue has set aside for it, by flavor and resource."""
        self.queued_since = self.in_since = record.status.created
        self.name = record.meta.uid, record.meta.name
        """Times are in whole seconds, and schedulers break a tie by the UID."""
        self.evictions = self.timeouts = 0
        self.is_ending = False
        self.is_parked = False
        """Its queue has tried it, and won't again until some quota is freed."""
        self.is_due_again = False
        """That has happened."""
        self.is_pausing = False
        """It has timed out, and is kept out of its queue for a while."""
        self.has_placeholders = any(pod.meta.is_active for pod in player.family.placeholders)
        """Its pods here stand for placeholders."""
        self.reserved_nodes: list[int] = []
        """Those that no other job gets while its pods wait."""
        self.has_failed = False
        """Its scheduler has given it up after a timeout."""

    @property
    def lacking(self) -> int:
        return self.player.minimum - len(self.placed)

    @property
    def rank(self) -> tuple[int, float, tuple[str, str]]:
        """The usual order within a queue."""
        return -self.player.priority, self.queued_since, self.name

    @property
    def next_pods(self) -> list[PodShape]:
        """Those that its scheduler would place in one go. There may be none."""
        count = max(self.lacking, 1) if self.player.is_gang_scheduled else 1
        return self.waiting[:count] if self.is_in and self.has_pods and count <= len(self.waiting) else []

    @property
    def is_evictable(self) -> bool:
        return not self.is_ending and self.evictions < _EVICTIONS_OF_EACH

    @property
    def has_gained(self) -> bool:
        """Whether it has room that it didn't have today."""
        return self.is_in > self.player.is_in or bool(
            self.reserved_nodes
            or Counter(each.at for each in self.placed) - Counter(at for at, _ in self.player.placed)
        )


def _add(sums: Iterable[Counter[str]], amounts: Resources, sign: int) -> None:
    for each in sums:
        for name, amount in amounts.items():
            each[name] += sign * amount


def requests_of(pods: Iterable[PodShape]) -> Counter[str]:
    found: Counter[str] = Counter()
    for pod in pods:
        _add((found,), pod.requests, 1)
    return found


def fewest(victims: Iterable[T], is_enough: Callable[[list[T]], bool]) -> list[T] | None:
    """Takes victims in order until that is enough, and then spares each that isn't needed after all."""
    taken: list[T] = []
    for victim in victims:
        taken.append(victim)
        if is_enough(taken):
            for spared in taken[-2::-1]:
                if is_enough(rest := [each for each in taken if each is not spared]):
                    taken = rest
            return taken
    return None


class Table:
    """The nodes and the jobs in one play."""

    def __init__(self, free: Sequence[Resources], taken: Resources, chance: Random) -> None:
        self.free, self.chance = [Counter(each) for each in free], chance
        self.taken = Counter(taken)
        """Of all nodes together."""
        self.on_node: list[list[Placed]] = [[] for _ in free]
        self.used: dict[Hashable, Counter[str]] = defaultdict(Counter)
        """The schedulers' own sums."""
        self.seats: list[Seat] = []
        self.moves: list[tuple[Placed, Seat | None]] = []
        """Each pod that was placed, or was evicted for a job."""
        self.steps = 0
        """The work so far, in pods that were held against a node."""
        self.interleaves_pods = False
        """The pods of jobs that are let in together reach kube-scheduler mixed, and not job by job."""
        self._time = _START

    def now(self) -> float:
        self._time += 1
        return self._time

    def seat(self, seat: Seat) -> None:
        """With the pods that it has today. `free` doesn't count those yet."""
        self.seats.append(seat)
        seat.sums.append(self.taken)
        for at, pod in seat.player.placed:
            self._bind(Placed(seat, at, pod))
        for pod in seat.lost:
            _add(seat.sums, pod.requests, 1)

    def evict_from_lost_nodes(self, seat: Seat) -> None:
        """The pods never finish stopping. They keep their nodes, and count towards no queue."""
        for pod in seat.lost:
            _add((each for each in seat.sums if each is not self.taken), pod.requests, -1)
        seat.lost = ()

    def _bind(self, placed: Placed) -> None:
        _add((self.free[placed.at],), placed.pod.requests, -1)
        _add(placed.seat.sums, placed.pod.requests, 1)
        placed.seat.placed.append(placed)
        self.on_node[placed.at].append(placed)

    def unbind(self, placed: Placed) -> None:
        """The pod is gone, and none takes its place."""
        _add((self.free[placed.at],), placed.pod.requests, 1)
        _add(placed.seat.sums, placed.pod.requests, -1)
        placed.seat.placed.remove(placed)
        self.on_node[placed.at].remove(placed)

    def nodes_for(self, pod: PodShape, among: NodeSet) -> list[int]:
        self.steps += len(self.free)
        free, found = self.free, list(positions(pod.nodes & among))
        for name, amount in pod.requests.items():
            found = [at for at in found if free[at][name] >= amount]
        return found

    def has_room(self, seat: Seat) -> bool:
        """For the first of its next pods."""
        return bool((pods := seat.next_pods) and self.nodes_for(pods[0], seat.nodes))

    def has_room_on(self, at: int, pod: PodShape, gone: Sequence[Placed]) -> bool:
        self.steps += 1 + len(gone)
        free = self.free[at]
        return all(
            free[name] + sum([each.pod.requests.get(name, 0) for each in gone]) >= amount
            for name, amount in pod.requests.items()
        )

    def would_fit(self, seat: Seat, gone: Iterable[Placed]) -> bool:
        """Its next pods, were those gone."""
        changes = [(each.at, each.pod, 1) for each in gone]
        for at, pod, _ in changes:
            _add((self.free[at],), pod.requests, 1)
        self.steps += len(changes)
        fits = True
        for pod in seat.next_pods:
            if not (fits := bool(roomy := self.nodes_for(pod, seat.nodes))):
                break
            _add((self.free[roomy[0]],), pod.requests, -1)
            changes.append((roomy[0], pod, -1))
        for at, pod, sign in changes:
            _add((self.free[at],), pod.requests, -sign)
        return fits

    def place(self, seat: Seat, at: int) -> None:
        """The first of its waiting pods."""
        self._bind(placed := Placed(seat, at, seat.waiting.pop(0)))
        self.moves.append((placed, None))

    def evict(self, pods: Iterable[Placed], for_whom: Seat) -> None:
        """Their controllers create others, which wait."""
        for each in list(pods):
            self.unbind(each)
            each.seat.waiting.append(each.pod)
            self.moves.append((each, for_whom))

    def undo(self, moves_kept: int) -> None:
        while len(self.moves) > moves_kept:
            placed, for_whom = self.moves.pop()
            if for_whom:
                placed.seat.waiting.pop()
                self._bind(placed)
            else:
                self.unbind(placed)
                placed.seat.waiting.insert(0, placed.pod)

    def vacate(self, seat: Seat) -> None:
        """All of its pods wait again. That is no eviction: it costs the job no retry."""
        for each in list(seat.placed):
            self.unbind(each)
            seat.waiting.append(each.pod)
