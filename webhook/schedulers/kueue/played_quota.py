"""Kueue's quotas in a rehearsal: what each Workload would take, what is left, and who borrows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache

from webhook.fit.nodes.column import NodeSet
from webhook.fit.nodes.search import search_of
from webhook.fit.queues import SharedQuota
from webhook.model.selector import Requirement
from webhook.plan.context import Context
from webhook.schedulers.kueue.flavors import flavors_of, ruled_out
from webhook.schedulers.kueue.line import line_of
from webhook.schedulers.kueue.objects import CLUSTER_QUEUE, COHORT_KINDS, ClusterQueue
from webhook.schedulers.kueue.preemption import QuotaEntry, borrowing
from webhook.schedulers.kueue.quota_use import least_admitted, root_of
from webhook.schedulers.kueue.workload import WORKLOAD
from webhook.status.reader import Surroundings
from webhook.status.table import Player, Seat, Table

Usage = Mapping[QuotaEntry, int]


def used_by_queue(table: Table, entry: QuotaEntry) -> Counter[str]:
    return table.used[CLUSTER_QUEUE, entry]


def charge(table: Table, queue: ClusterQueue, usage: Usage, sign: int) -> None:
    for entry, amount in usage.items():
        used_by_queue(table, entry)[queue.meta.name] += sign * amount


class PlayedQuota:
    """It keeps what is the same in every play. The use is on each play's table."""

    def __init__(self, context: Context, around: Surroundings) -> None:
        self._context, self._around = context, around
        self._queues: dict[str, ClusterQueue] = {}
        self.queue, self.choices, self.pool = cache(self._queue), cache(self._choices), cache(self._pool)
        self._left, self._nodes = cache(self._left_of), cache(self._nodes_of)

    def _queue(self, player: Player) -> ClusterQueue | None:
        if player.group is None or player.group.meta.kind is not WORKLOAD:
            return None
        if queue := line_of(player.group, self._around).queue:
            self._queues[queue.meta.name] = queue
        return queue

    def _pool(self, player: Player) -> tuple[str, str]:
        """It is the same for all that share quota: their cohorts' root, or else their ClusterQueue."""
        if (queue := self.queue(player)) is None:
            return "", ""
        return (root, "") if (root := root_of(queue, self._around)) else ("", queue.meta.name)

    def _choices(self, player: Player) -> list[list[Usage]]:
        """For each group of resources that it uses: what it would take of each flavor that suits it."""
        queue, workload = self.queue(player), player.group
        if queue is None or workload is None:
            return [[]]
        context = self._around.context_of(workload)
        unfit = {name for role in workload.roles for name in ruled_out(role.template, queue, context)}
        found: list[list[Usage]] = []
        for group in queue.groups:
            amounts = ((name, least_admitted(workload, name, self._around)) for name in group.resources)
            if needed := {name: amount for name, amount in amounts if amount}:
                flavors = (each for each in group.flavors if each not in unfit)
                found.append([{(each, name): amount for name, amount in needed.items()} for each in flavors])
        return found

    def _left_of(self, name: str, entry: QuotaEntry, used: tuple[tuple[str, int], ...]) -> int:
        quota = SharedQuota(self._around.lookups, COHORT_KINDS, entry, dict(used))
        return quota.available(self._queues[name]) or 0

    def _nodes_of(self, name: str, entries: frozenset[QuotaEntry]) -> NodeSet:
        search, flavors = search_of(self._context), flavors_of(self._queues[name], self._context)
        labels = (
            each for its, _ in entries if (flavor := flavors.get(its)) for each in flavor.labels.items()
        )
        term = tuple([Requirement(key, "In", (value,)) for key, value in dict(labels).items()])
        return search.node_index.matching(term) if search else -1

    def most(self, queue: ClusterQueue, entry: QuotaEntry) -> int:
        return self._left(queue.meta.name, entry, ())

    def reserve(self, table: Table, seat: Seat, queue: ClusterQueue, usage: Usage) -> None:
        seat.charges, seat.nodes = dict(usage), self._nodes(queue.meta.name, frozenset(usage))
        charge(table, queue, usage, 1)

    def short(self, table: Table, queue: ClusterQueue, usage: Usage) -> list[QuotaEntry]:
        """Those of which the queue has too little left."""
        table.steps += 4 * len(usage)
        return [
            entry
            for entry, amount in usage.items()
            if amount > self._left(queue.meta.name, entry, tuple(used_by_queue(table, entry).items()))
        ]

    def borrowing(self, table: Table, queue: ClusterQueue, more: Usage) -> Fraction:
        """Of the entries in `more`, with that added."""
        table.steps += 4 * len(more)
        used = {
            entry: used_by_queue(table, entry)[queue.meta.name] + amount for entry, amount in more.items()
        }
        return borrowing(queue, used, {entry: self.most(queue, entry) for entry in more})

    @contextmanager
    def without(self, table: Table, gone: Sequence[Seat]) -> Iterator[None]:
        table.steps += 4 * len(gone)
        charges = [(queue, each.charges) for each in gone if (queue := self.queue(each.player))]
        for queue, usage in charges:
            charge(table, queue, usage, -1)
        yield
        for queue, usage in charges:
            charge(table, queue, usage, 1)
