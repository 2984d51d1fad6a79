"""What each job has of KAI's queues today, and what each queue's fair share is."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.verdicts import Fate, Holding
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.quantity import Resources, total
from webhook.model.shape import Pod
from webhook.plan.context import Context
from webhook.schedulers.kai.claims import claimed
from webhook.schedulers.kai.classes import protection
from webhook.schedulers.kai.keys import GROUP_NAME
from webhook.schedulers.kai.objects import POD_GROUP, KaiPodGroup, KaiQueue
from webhook.schedulers.kai.queues import queues_above
from webhook.schedulers.kai.shares import FairShares, on_nodes
from webhook.schedulers.kai.sizes import charge
from webhook.status.reader import Surroundings
from webhook.status.stranded import stranded_holding


def queue_of(group: Group) -> str:
    return group.queue.value if group.queue else ""


def is_protected(group: Group, context: Context) -> bool:
    """Whether it can't be preempted."""
    stated = group.preemptibility if isinstance(group, KaiPodGroup) else None
    return protection(stated, group.priority_class, context) is not None


def charged(pods: list[Pod], around: Surroundings) -> Resources:
    by_claims = (claimed(pod.status.claims, around.context_of(pod)) for pod in pods if pod.status.claims)
    return total((each, 1) for each in (*(charge(pod.template) for pod in pods), *by_claims))


class KaiAccount(Struct, frozen=True):
    placed: Holding
    asked: Resources
    is_protected: bool


def _accounts(members: list[Pod], is_protected: bool, around: Surroundings) -> Iterator[KaiAccount]:
    """Of one group. Each pod on a lost node has its own."""
    alive = []
    for pod in (each for each in members if each.bound):
        if lost := stranded_holding(pod, {}, around):
            yield KaiAccount(replace(lost, amounts=charged([pod], around)), {}, is_protected)
        else:
            alive.append(pod)
    asked = charged([pod for pod in members if not pod.bound], around)
    yield KaiAccount(around.holding(members[0], charged(alive, around)), asked, is_protected)


class KaiLedger:
    def __init__(self, context: Context, around: Surroundings) -> None:
        self._around = around
        pods: dict[tuple[str, ...], list[Pod]] = defaultdict(list)
        for pod in around.everywhere(context.catalog.pod, Pod):
            if pod.meta.is_active:
                pods[pod.meta.namespace, mark_text(pod.marks, GROUP_NAME)].append(pod)
        by_queue: dict[str, list[KaiAccount]] = defaultdict(list)
        for group in around.everywhere(POD_GROUP, Group):
            if members := pods.get(group.meta.key[1:]):
                by_queue[queue_of(group)] += _accounts(members, is_protected(group, context), around)
        self._below: dict[str, list[KaiAccount]] = defaultdict(list)
        for name, accounts in by_queue.items():
            for above in {name, *(each.meta.name for each in queues_above(name, around.lookups))}:
                self._below[above] += accounts

    def holdings(self, queue: str, only_protected: bool) -> list[Holding]:
        """Of the queue, and of those below it."""
        return [each.placed for each in self._below[queue] if each.is_protected or not only_protected]

    def used(self, queue: str, only_protected: bool) -> Resources:
        amounts = (
            (each.placed.amounts, 1) for each in self._below[queue] if each.is_protected or not only_protected
        )
        return self._around.once((KaiLedger, queue, only_protected), partial(total, amounts))

    def _staying(self, queue: str, up_to: Fate | None) -> Iterator[KaiAccount]:
        return (each for each in self._below[queue] if up_to is None or each.placed.fate > up_to)

    def allocated(self, queue: str, resource: str, up_to: Fate | None) -> int:
        """Once the jobs of that fate have gone. With None, it is today's."""
        amounts = (each.placed.amounts.get(resource, 0) for each in self._staying(queue, up_to))
        return self._around.once((KaiLedger, queue, resource, up_to), partial(sum, amounts))

    def _requested(self, resource: str, up_to: Fate | None, queue: str) -> int:
        asked = sum(each.asked.get(resource, 0) for each in self._staying(queue, up_to))
        return self.allocated(queue, resource, up_to) + asked

    def fair_share(self, queue: KaiQueue, resource: str, up_to: Fate | None, asked: int) -> int | None:
        """With the queue asking for at least that much more. None if the nodes can't be read."""
        if (in_all := on_nodes(resource, self._around)) is None:
            return None
        above = {each.meta.name for each in queues_above(queue.meta.name, self._around.lookups)}

        def requested(name: str) -> int:
            key = KaiLedger, FairShares, name, resource, up_to
            found = self._around.once(key, partial(self._requested, resource, up_to, name))
            return max(found, self.allocated(name, resource, up_to) + asked) if name in above else found

        key = FairShares, queue.meta.name, resource, up_to, asked
        return self._around.once(
            key, lambda: FairShares(resource, in_all, requested, self._around.lookups).of(queue)
        )


def ledger_of(group: Group, around: Surroundings) -> KaiLedger:
    return around.once(KaiLedger, lambda: KaiLedger(around.context_of(group), around))
