"""Who has the quota that a Workload waits for. Kueue has said how much more it needs of each flavor."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from webhook.fit.amounts import (
    AmountVerdict,
    Shortfall,
    Stock,
    fit_all,
    fit_amount,
    fit_any,
    in_leaving_order,
    shared_stock,
)
from webhook.fit.queues import SharedQuota, lineage
from webhook.fit.verdicts import Fate, Holder, Holding, NotNow
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.model.queue import SharingQueue
from webhook.schedulers.kueue.charges import charged
from webhook.schedulers.kueue.line import Line, workloads_by_queue
from webhook.schedulers.kueue.objects import CLUSTER_QUEUE, COHORT, COHORT_KINDS, ClusterQueue
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.cause import Cause
from webhook.status.reader import Surroundings
from webhook.status.waits import QUEUE_FULL, prove_wait, short_of
from webhook.wording import amount_of, quoted


def _root_of(queue: ClusterQueue, around: Surroundings) -> str:
    """A cohort needs no object of its own, so the root may be only a name."""
    cohorts = lineage(around.lookups, COHORT, queue.parent, SharingQueue)
    return (cohorts[-1].parent or cohorts[-1].meta.name) if cohorts else queue.parent


class _FlavorUse:
    """One resource of one flavor, as one ClusterQueue can have it."""

    def __init__(self, line: Line, flavor: str, resource: str, around: Surroundings) -> None:
        self._queue, self._entry, self._lookups = line.queue, (flavor, resource), around.lookups
        names = {line.name}
        if line.queue and (root := _root_of(line.queue, around)):
            queues = around.lookups.each(CLUSTER_QUEUE, "", ClusterQueue)
            names |= {each.meta.name for each in queues if _root_of(each, around) == root}
        self._holdings: list[Holding] = []
        self._queues_of: dict[Holder, Counter[str]] = {}
        self._used: Counter[str] = Counter()
        for name in sorted(names):
            for workload in workloads_by_queue(around).get(name, ()):
                if amount := status_of(workload).usage.get(flavor, {}).get(resource):
                    self._holdings.append(holding := around.holding(workload, {resource: amount}))
                    self._queues_of.setdefault(holding.holder, Counter())[name] += amount
                    self._used[name] += amount
        self._own_name = line.name
        self.available = self._available(self._used) if around.knows_all(WORKLOAD, "") else None
        """None unless the whole tree, and all that is in it, can be read."""
        self.most = self._available(Counter())
        self._stocks: dict[Fate, Stock] = {}

    def _available(self, used: Mapping[str, int]) -> int | None:
        return (
            SharedQuota(self._lookups, COHORT_KINDS, self._entry, used).available(self._queue)
            if self._queue
            else None
        )

    def _freed_by(self, gone: Sequence[Holding]) -> int:
        released: Counter[str] = Counter()
        for each in gone:
            released.update(self._queues_of[each.holder])
        after = None if self.available is None else self._available(self._used - released)
        return sum(released.values()) if after is None else after - (self.available or 0)

    def stock(self, up_to: Fate) -> Stock:
        """It counts from what is free today, so it starts at nothing."""
        if up_to not in self._stocks:
            resource = self._entry[1]
            leaving = in_leaving_order(self._holdings, resource, up_to)
            # Another queue's job helps only while that queue has more than its own.
            leaving.sort(key=lambda each: (each.fate, not self._freed_by([each])))
            self._stocks[up_to] = shared_stock(resource, leaving, self._freed_by)
        return self._stocks[up_to]


def _least_admitted(workload: Group, resource: str, around: Surroundings) -> int:
    context = around.context_of(workload)
    counts = (
        (role, role.partial_minimum.value if role.partial_minimum else role.count) for role in workload.roles
    )
    return sum(charged(role.template.size, context).get(resource, 0) * (count or 0) for role, count in counts)


def wait_for_quota(
    workload: Group, line: Line, lacking: Mapping[str, Resources], around: Surroundings
) -> Cause:
    """`lacking` is by flavor, as Kueue said when it last tried."""
    holder, namespace = around.holder_of(workload), workload.meta.namespace

    def use_of(flavor: str, resource: str) -> _FlavorUse:
        return around.once(
            (_FlavorUse, line.name, flavor, resource), partial(_FlavorUse, line, flavor, resource, around)
        )

    def by_our_sums(flavor: str, resource: str) -> Shortfall | None:
        """Kueue doesn't try again when others are admitted, so more may be lacking by now."""
        use, needed = use_of(flavor, resource), _least_admitted(workload, resource, around)
        if use.available is None or use.most is None or not use.available < needed <= use.most:
            return None
        return Shortfall(resource, needed, use.available)

    def more_of(flavor: str, resource: str) -> int:
        ours = by_our_sums(flavor, resource)
        return max(lacking[flavor][resource], ours.needed - ours.available if ours else 0)

    def in_flavor(flavor: str, up_to: Fate) -> AmountVerdict:
        stocks = ((each, use_of(flavor, each).stock(up_to)) for each in lacking[flavor])
        return fit_all(fit_amount(more_of(flavor, each), stock, holder) for each, stock in stocks)

    def describe(lack: Shortfall, resource: str) -> str:
        ranked = (each for up_to in Fate for each in lacking if isinstance(in_flavor(each, up_to), NotNow))
        flavor = next((each for each in ranked if resource in lacking[each]), next(iter(lacking)))
        ours = by_our_sums(flavor, resource)
        lacks = short_of(ours) if ours else f"needs {amount_of(resource, lack.needed)} more for the gang"
        return f"{line.title} {lacks}, in flavor {quoted(flavor)}."

    def ask(up_to: Fate) -> AmountVerdict:
        return fit_any(in_flavor(flavor, up_to) for flavor in lacking)

    if proved := prove_wait(ask, describe, QUEUE_FULL, namespace):
        return proved
    # The holders that we can see don't account for it, and Kueue's own word stands.
    resource, more = next(iter(next(iter(lacking.values())).items()))
    return QUEUE_FULL.of(describe(Shortfall(resource, more, 0), resource))
