"""What each job has of Volcano's queues today, what it reserves, and what its waiting pods ask for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from webhook.fit.queues import lineage
from webhook.fit.verdicts import Fate, Holding
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.quantity import Resources, total
from webhook.model.shape import Pod
from webhook.plan.context import Context
from webhook.schedulers.volcano.keys import DEFAULT_QUEUE, GROUP_NAME
from webhook.schedulers.volcano.objects import POD_GROUP, QUEUE, VolcanoQueue
from webhook.status.reader import Surroundings
from webhook.status.stranded import stranded_holding


def queue_of(group: Group) -> str:
    return group.queue.value if group.queue else DEFAULT_QUEUE


def reserved_by(group: Group) -> Resources:
    return group.reserved.value if group.reserved else {}


def _sum(holdings: Sequence[Holding]) -> Resources:
    return total((each.amounts, 1) for each in holdings)


class VolcanoAccount(Struct, frozen=True):
    """Of one group. Several jobs may have pods in it."""

    group: Group
    placed: list[Holding]
    asked: list[Holding]
    stranded: list[Holding]
    """Those of `placed` that are on lost nodes. Kubernetes evicts them, and they then count for nothing."""

    def reserving(self, around: Surroundings) -> list[Holding]:
        """What counts when another group is to be enqueued. Pods above the group's minimum don't."""
        reserved, placed, lost = reserved_by(self.group), _sum(self.placed), _sum(self.stranded)
        if self.stranded or self.group.meta.phase not in ("Inqueue", "Running"):
            alive = total(((placed, 1), (lost, -1)))
            reserved = {name: min(amount, alive.get(name, 0)) for name, amount in reserved.items()}
        return [around.holding(self.group, reserved), *self.stranded] if reserved else []


def _holdings(pods: Sequence[Pod], around: Surroundings) -> list[Holding]:
    by_owner = defaultdict(list)
    for pod in pods:
        by_owner[pod.meta.owner or pod.meta.name].append(pod)
    return [
        around.holding(its[0], total((pod.template.size.requests, 1) for pod in its))
        for its in by_owner.values()
    ]


class VolcanoLedger:
    def __init__(self, context: Context, around: Surroundings) -> None:
        self.context, self._around = context, around
        self._pods: dict[tuple[str, ...], list[Pod]] = defaultdict(list)
        for pod in around.everywhere(context.catalog.pod, Pod):
            if pod.meta.is_active:
                self._pods[pod.meta.namespace, mark_text(pod.marks, GROUP_NAME)].append(pod)
        self.groups: dict[str, list[Group]] = defaultdict(list)
        """By their queue."""
        for group in around.everywhere(POD_GROUP, Group):
            self.groups[queue_of(group)].append(group)
        self._below: dict[str, list[str]] = defaultdict(list)
        for name in self.groups:
            for queue in lineage(around.lookups, QUEUE, name, VolcanoQueue):
                self._below[queue.meta.name].append(name)
        self._accounts: dict[str, list[VolcanoAccount]] = {}

    def _account(self, group: Group) -> VolcanoAccount:
        around, pods = self._around, self._pods.get(group.meta.key[1:], ())
        bound = [
            (pod, stranded_holding(pod, pod.template.size.requests, around)) for pod in pods if pod.bound
        ]
        stranded = [lost for _, lost in bound if lost]
        placed = _holdings([pod for pod, lost in bound if not lost], around) + stranded
        if not pods and group.meta.phase == "Running":
            # Its pods are in a namespace that can't be read.
            placed = [around.holding(group, reserved_by(group))]
        return VolcanoAccount(
            group, placed, _holdings([pod for pod in pods if not pod.bound], around), stranded
        )

    def of(self, queue: str) -> list[VolcanoAccount]:
        if queue not in self._accounts:
            self._accounts[queue] = list(map(self._account, self.groups.get(queue, ())))
        return self._accounts[queue]

    def below(self, queue: str) -> Iterator[VolcanoAccount]:
        """Of the queue, and of those below it."""
        return (each for name in self._below.get(queue, ()) for each in self.of(name))

    def allocated(self, queue: str, up_to: Fate | None) -> Resources:
        """What the queue's placed pods request. Its own figure counts those that we can't see too."""
        placed = [each for account in self.below(queue) for each in account.placed]
        seen, gone = _sum(placed), _sum([each for each in placed if up_to is not None and each.fate <= up_to])
        found = self._around.lookups.find((QUEUE, "", queue), VolcanoQueue)
        stated = found.status.allocated if found else {}
        return {
            name: max(seen.get(name, 0), stated.get(name, 0)) - gone.get(name, 0) for name in (*seen, *stated)
        }


def ledger_of(group: Group, around: Surroundings) -> VolcanoLedger:
    return around.once(VolcanoLedger, lambda: VolcanoLedger(around.context_of(group), around))


def allocated_in(
    queue: str, ledger: VolcanoLedger, around: Surroundings, up_to: Fate | None = None
) -> Resources:
    """Once the jobs of that fate have gone. With None, it is today's."""
    return around.once((VolcanoLedger, queue, up_to), partial(ledger.allocated, queue, up_to))
