"""What a queue deserves. Under the `proportion` plugin, no pod is placed above that, even on idle nodes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from webhook.fit.amounts import Stock, in_leaving_order, shared_stock
from webhook.fit.shares import ShareClaim, divide
from webhook.fit.verdicts import Fate, Holder, Holding
from webhook.plan.context import Context
from webhook.schedulers.volcano.config import config_or_shipped
from webhook.schedulers.volcano.guarantees import nodes_total, remainders
from webhook.schedulers.volcano.ledger import VolcanoLedger, allocated_in
from webhook.schedulers.volcano.objects import QUEUE, VolcanoQueue
from webhook.status.reader import Surroundings


def capability_of(queue: VolcanoQueue, resource: str, context: Context) -> int | None:
    """The most that it can have: its own capability, or what the others' guarantees leave of the nodes."""
    config, name = config_or_shipped(context), queue.meta.name
    if not config.limits_queues:
        return None
    left = (
        each.amount for each in remainders(name, context) if (each.queue, each.resource) == (name, resource)
    )
    on_nodes = None if config.hierarchical else nodes_total(resource, context)
    limits = (*left, queue.capability.get(resource), on_nodes)
    return min((each for each in limits if each is not None), default=None)


def claim_of(queue: VolcanoQueue, resource: str, requested: int, capability: int | None) -> ShareClaim:
    wanted = requested if capability is None else min(requested, capability)
    return ShareClaim(queue.weight or 1, wanted, queue.guarantee.get(resource, 0))


def stated_share(queue: VolcanoQueue, resource: str, capability: int | None) -> int | None:
    """What it deserves under the `capacity` plugin. None if it states no share of the resource."""
    if resource not in queue.deserved and resource not in queue.guarantee:
        return None
    claim = claim_of(queue, resource, queue.deserved.get(resource, 0), capability)
    return max(claim.wanted, claim.guaranteed)


class Shares:
    """Of one resource. Only queues that have a group take part."""

    def __init__(self, resource: str, total: int, ledger: VolcanoLedger, around: Surroundings) -> None:
        self._resource, self._total, self._ledger, self._around = resource, total, ledger, around
        found = (around.lookups.find((QUEUE, "", name), VolcanoQueue) for name in ledger.groups)
        self.queues = {each.meta.name: each for each in found if each}
        self._most = {
            name: capability_of(each, resource, ledger.context) for name, each in self.queues.items()
        }
        self.requested: Counter[str] = Counter()
        """By queue: what its pods request, whether they have nodes or not."""
        self._requests: list[Holding] = []
        self._queues_of: dict[Holder, Counter[str]] = {}
        for name in self.queues:
            for each in (each for account in ledger.of(name) for each in (*account.placed, *account.asked)):
                if amount := each.amounts.get(resource):
                    self._requests.append(each)
                    self._queues_of.setdefault(each.holder, Counter())[name] += amount
                    self.requested[name] += amount
        self._stocks: dict[tuple[str, Fate], Stock] = {}
        self._divisions: dict[tuple[str, Fate | None], dict[str, int]] = {}

    def _deserved(self, asker: str, released: Mapping[str, int]) -> dict[str, int]:
        """With `released` no longer requested, and the asker's queue wanting all that it can get."""
        requested = {name: self.requested[name] - released.get(name, 0) for name in self.queues}
        requested[asker] = self._total
        claims = {
            name: claim_of(each, self._resource, requested[name], self._most[name])
            for name, each in self.queues.items()
        }
        return divide(self._total, claims)

    def deserved_without(self, asker: str, up_to: Fate | None) -> dict[str, int]:
        """By queue, once the jobs of that fate have gone. With None, it is today's."""
        if (asker, up_to) not in self._divisions:
            gone = () if up_to is None else self._leaving(up_to)
            self._divisions[asker, up_to] = self._deserved(asker, self._released_by(gone))
        return self._divisions[asker, up_to]

    def _released_by(self, gone: Sequence[Holding]) -> Counter[str]:
        released: Counter[str] = Counter()
        for each in gone:
            for name, amount in self._queues_of.get(each.holder, {}).items():
                released[name] += amount
        return released

    def _leaving(self, up_to: Fate) -> list[Holding]:
        return self._around.once(
            (Shares, self._resource, up_to), partial(in_leaving_order, self._requests, self._resource, up_to)
        )

    def free_today(self, queue: str) -> int:
        allocated = allocated_in(queue, self._ledger, self._around).get(self._resource, 0)
        return self.deserved_without(queue, None)[queue] - allocated

    def stock(self, queue: str, up_to: Fate) -> Stock:
        """A job of the same queue frees what it has. One of another queue lowers that queue's share."""
        if (queue, up_to) not in self._stocks:
            resource = self._resource
            placed = (each for account in self._ledger.of(queue) for each in account.placed)
            own = in_leaving_order(placed, resource, up_to)
            others = [each for each in self._leaving(up_to) if queue not in self._queues_of[each.holder]]
            allocated = allocated_in(queue, self._ledger, self._around).get(resource, 0)

            def free_without(gone: Sequence[Holding]) -> int:
                freed = sum(each.amounts[resource] for each in gone if queue in self._queues_of[each.holder])
                return self._deserved(queue, self._released_by(gone))[queue] - allocated + freed

            leaving = sorted((*own, *others), key=lambda each: each.fate)
            self._stocks[queue, up_to] = shared_stock(resource, leaving, free_without)
        return self._stocks[queue, up_to]


def shares_of(resource: str, total: int, ledger: VolcanoLedger, around: Surroundings) -> Shares:
    return around.once((Shares, resource), partial(Shares, resource, total, ledger, around))
