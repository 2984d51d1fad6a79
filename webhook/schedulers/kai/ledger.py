"""What each job has of KAI's queues today, and what each queue's fair share is."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from webhook.fit.nodes.search import search_of
from webhook.fit.shares import ShareClaim, divide
from webhook.fit.verdicts import Fate, Holding
from webhook.model.cards import WHOLE_GPUS
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.quantity import Resources, total
from webhook.model.record import children_tag
from webhook.model.shape import Pod
from webhook.plan.context import Context
from webhook.schedulers.kai.claims import claimed
from webhook.schedulers.kai.classes import protection
from webhook.schedulers.kai.keys import GROUP_NAME
from webhook.schedulers.kai.objects import POD_GROUP, QUEUE, KaiPodGroup, KaiQueue
from webhook.schedulers.kai.queues import queues_above
from webhook.schedulers.kai.sizes import GPU, charge
from webhook.status.reader import Surroundings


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
    """Of one group."""

    placed: Holding
    asked: Resources
    is_protected: bool


class KaiLedger:
    def __init__(self, context: Context, around: Surroundings) -> None:
        self._context, self._around = context, around
        pods: dict[tuple[str, ...], list[Pod]] = defaultdict(list)
        for pod in around.everywhere(context.catalog.pod, Pod):
            if pod.meta.is_active:
                pods[pod.meta.namespace, mark_text(pod.marks, GROUP_NAME)].append(pod)
        by_queue: dict[str, list[KaiAccount]] = defaultdict(list)
        for group in around.everywhere(POD_GROUP, Group):
            if members := pods.get(group.meta.key[1:]):
                placed = around.holding(members[0], charged([pod for pod in members if pod.bound], around))
                asked = charged([pod for pod in members if not pod.bound], around)
                by_queue[queue_of(group)].append(KaiAccount(placed, asked, is_protected(group, context)))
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

    def _claim(self, queue: KaiQueue, resource: str, up_to: Fate | None) -> int:
        asked = sum(each.asked.get(resource, 0) for each in self._staying(queue.meta.name, up_to))
        wanted = self.allocated(queue.meta.name, resource, up_to) + asked
        return min(wanted, queue.limit.get(resource, wanted))

    def _on_nodes(self, resource: str) -> int | None:
        search = search_of(self._context)
        names = WHOLE_GPUS if resource == GPU else (resource,)
        return sum(map(search.node_index.total, names)) if search else None

    def _divided(self, queue: KaiQueue, resource: str, up_to: Fate | None) -> dict[str, int] | None:
        """Each of its siblings gets its quota first, and then a part of the rest by its over-quota weight."""
        lookups = self._around.lookups
        parent = lookups.find((QUEUE, "", queue.parent), KaiQueue) if queue.parent else None
        if (
            amount := self.fair_share(parent, resource, up_to) if parent else self._on_nodes(resource)
        ) is None:
            return None
        found = lookups.each(QUEUE, "", KaiQueue, children_tag(queue.parent) if queue.parent else "")
        siblings = {
            each.meta.name: each for each in found if each.parent == queue.parent and each.pool == queue.pool
        }
        wanted = {name: self._claim(each, resource, up_to) for name, each in siblings.items()}
        first = {name: min(wanted[name], each.quota.get(resource, amount)) for name, each in siblings.items()}
        claims = {
            name: ShareClaim(each.weights.get(resource, 0), wanted[name] - first[name])
            for name, each in siblings.items()
        }
        more = divide(amount - sum(first.values()), claims)
        return {name: first[name] + more[name] for name in siblings}

    def fair_share(self, queue: KaiQueue, resource: str, up_to: Fate | None) -> int | None:
        """None if the nodes can't be read."""
        key = KaiLedger, queue.parent, queue.pool, resource, up_to
        shares = self._around.once(key, partial(self._divided, queue, resource, up_to))
        return shares.get(queue.meta.name) if shares else None


def ledger_of(group: Group, around: Surroundings) -> KaiLedger:
    return around.once(KaiLedger, lambda: KaiLedger(around.context_of(group), around))
