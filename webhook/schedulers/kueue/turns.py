"""Kueue's cycle: each ClusterQueue puts a Workload forward, and those that borrow nothing go first."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from webhook.fit.nodes.column import NodeSet
from webhook.fit.nodes.search import search_of
from webhook.fit.queues import SharedQuota
from webhook.model.group import Group
from webhook.model.selector import Requirement
from webhook.schedulers.kueue.config import config_of
from webhook.schedulers.kueue.flavors import flavors_of, ruled_out
from webhook.schedulers.kueue.line import line_of
from webhook.schedulers.kueue.objects import COHORT_KINDS, ClusterQueue
from webhook.schedulers.kueue.preemption import allowed_by
from webhook.schedulers.kueue.quota_use import least_admitted
from webhook.schedulers.kueue.timeouts import has_timeout
from webhook.schedulers.kueue.workload import status_of
from webhook.status.reader import Surroundings
from webhook.status.turns import Player, Seat, Table, Turns

Usage = Mapping[tuple[str, str], int]
"""By flavor and resource."""
Used = dict[tuple[str, str], Counter[str]]
"""Likewise, and then by ClusterQueue."""


def _joined(chosen: Sequence[Usage | None]) -> Usage | None:
    """Of all groups of resources. None if one has no flavor."""
    return (
        None
        if None in chosen
        else {entry: amount for each in chosen if each for entry, amount in each.items()}
    )


class KueueTurns(Turns):
    def __init__(self, group: Group, around: Surroundings) -> None:
        self._around, self._context = around, around.context_of(group)
        config, _ = config_of(self._context)
        self._shares_fairly = config is not None and config.shares_fairly
        self._queue, self._choices, self._available = (
            cache(self._queue_of),
            cache(self._choices_of),
            cache(self._left),
        )
        self._has_timeout = cache(lambda player: has_timeout(player.group, around))

    def _queue_of(self, player: Player) -> ClusterQueue | None:
        return line_of(player.group, self._around).queue if player.group else None

    def _choices_of(self, player: Player) -> list[list[Usage]]:
        """For each group of resources that it uses: what it would take of each flavor that suits it."""
        queue, workload = self._queue(player), player.group
        if queue is None or workload is None:
            return [[]]
        context = self._around.context_of(workload)
        unfit = {name for role in workload.roles for name in ruled_out(role.template, queue, context)}
        found: list[list[Usage]] = []
        for group in queue.groups:
            needed = {
                name: amount
                for name in group.resources
                if (amount := least_admitted(workload, name, self._around))
            }
            if needed:
                found.append(
                    [
                        {(flavor, name): amount for name, amount in needed.items()}
                        for flavor in group.flavors
                        if flavor not in unfit
                    ]
                )
        return found

    def _usage(self, seat: Seat) -> Usage:
        if seat.charges is None and seat.player.group:
            reserved = status_of(seat.player.group).usage
            seat.charges = {
                (flavor, name): amount for flavor, its in reserved.items() for name, amount in its.items()
            }
            if queue := self._queue(seat.player):
                seat.nodes = self._nodes_of(queue, seat.charges)
        return seat.charges or {}

    def _used(self, seats: Sequence[Seat]) -> Used:
        used: Used = defaultdict(Counter)
        for seat in seats:
            if queue := self._queue(seat.player):
                for entry, amount in self._usage(seat).items():
                    used[entry][queue.meta.name] += amount
        return used

    def _left(self, player: Player, entry: tuple[str, str], used: frozenset[tuple[str, int]]) -> int:
        queue = self._queue(player)
        return (
            queue and SharedQuota(self._around.lookups, COHORT_KINDS, entry, dict(used)).available(queue)
        ) or 0

    def _assignment(self, seat: Seat, used: Used) -> Usage | None:
        """Of each group of resources, the first flavor that has room."""

        def has_room(usage: Usage) -> bool:
            return all(
                amount <= self._available(seat.player, entry, frozenset(used[entry].items()))
                for entry, amount in usage.items()
            )

        return _joined([next(filter(has_room, flavors), None) for flavors in self._choices(seat.player)])

    def _borrowing(self, seat: Seat, usage: Usage, more: bool, used: Used) -> float:
        """The most that its queue has above its own quota of one of these, for the queue's weight."""
        if (queue := self._queue(seat.player)) is None:
            return 0
        above = (
            (used[entry][queue.meta.name] + amount * more - queue.allowances[entry].nominal)
            for entry, amount in usage.items()
            if entry in queue.allowances
        )
        return max((0, *above)) / (queue.weight or 1)

    def _nodes_of(self, queue: ClusterQueue, usage: Usage) -> NodeSet:
        search, flavors = search_of(self._context), flavors_of(queue, self._context)
        labels = (
            each for name, _ in usage if (flavor := flavors.get(name)) for each in flavor.labels.items()
        )
        term = tuple([Requirement(key, "In", (value,)) for key, value in dict(labels).items()])
        return search.node_index.matching(term) if search else -1

    def _set_aside(self, seat: Seat, queue: ClusterQueue, used: Used) -> Usage:
        """What Kueue keeps from the cohort for the head of a strict line that it can't admit yet."""
        policy = queue.preemption
        if policy is None or policy.in_cohort == "Any":
            return {}
        may_borrow = policy.while_borrowing or (self._shares_fairly and policy.in_cohort != "Never")

        def is_in_reach(usage: Usage) -> bool:
            return all(
                amount <= self._available(seat.player, entry, frozenset())
                and (
                    may_borrow
                    or amount <= queue.allowances[entry].nominal
                    or amount <= self._available(seat.player, entry, frozenset(used[entry].items()))
                )
                for entry, amount in usage.items()
                if entry in queue.allowances
            )

        return (
            _joined([next(filter(is_in_reach, flavors), None) for flavors in self._choices(seat.player)])
            or {}
        )

    def let_in(self, table: Table, seats: Sequence[Seat]) -> bool:
        used = self._used(seats)
        heads: dict[str, tuple[Seat, ClusterQueue, Usage, bool]] = {}
        for seat in (
            each
            for each in seats
            if not each.is_in and (workload := each.player.group) and status_of(workload).is_active
        ):
            if (queue := self._queue(seat.player)) is None or queue.meta.name in heads:
                continue
            # One that has its quota waits only for an admission check.
            if self._usage(seat):
                seat.is_in = True
                return True
            if seat.player.may_get_in and (usage := self._assignment(seat, used)) is not None:
                heads[queue.meta.name] = seat, queue, usage, True
            elif queue.is_strict:
                heads[queue.meta.name] = seat, queue, self._set_aside(seat, queue, used), False

        def order(head: tuple[Seat, ClusterQueue, Usage, bool]) -> float:
            borrowing = self._borrowing(head[0], head[2], True, used)
            return borrowing if self._shares_fairly else borrowing > 0

        for seat, queue, usage, fits in sorted(heads.values(), key=order):
            if not fits:
                for entry, amount in usage.items():
                    used[entry][queue.meta.name] += amount
            elif self._assignment(seat, used) == usage:
                seat.is_in, seat.charges, seat.nodes = True, usage, self._nodes_of(queue, usage)
                return True
        return False

    def times_out(self, seat: Seat) -> bool:
        return seat.player.group is not None and self._has_timeout(seat.player)

    def put_out(self, seat: Seat) -> None:
        seat.is_in, seat.has_pods, seat.charges, seat.nodes = False, False, {}, -1

    def evicts(self, seat: Seat, other: Seat, seats: Sequence[Seat]) -> bool:
        queue, theirs = self._queue(seat.player), self._queue(other.player)
        workload, victim = seat.player.group, other.player.group
        if seat.is_in or not (other.is_in and queue and theirs and queue.preemption and workload and victim):
            return False
        outranks = seat.player.priority > other.player.priority
        if queue is theirs:
            return allowed_by(queue.preemption.in_queue, workload, victim, outranks)
        used, shared = self._used(seats), self._usage(other)
        wanted = {
            entry: amount
            for flavors in self._choices(seat.player)
            for usage in flavors
            for entry, amount in usage.items()
            if entry in shared
        }
        ours, borrowed = (
            self._borrowing(seat, wanted, True, used),
            self._borrowing(other, shared, False, used),
        )
        may_borrow = ours < borrowed if self._shares_fairly else queue.preemption.while_borrowing and outranks
        is_lent = bool(queue.parent and theirs.parent and wanted and borrowed)
        return (
            is_lent
            and allowed_by(queue.preemption.in_cohort, workload, victim, outranks)
            and (not ours or may_borrow)
        )
