"""Who has the quota that a Workload waits for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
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
from webhook.status.cause import Cause, named
from webhook.status.reader import Surroundings
from webhook.status.waits import QUEUE_FULL, prove_wait, short_of
from webhook.wording import amount_of, quoted


def root_of(queue: ClusterQueue, around: Surroundings) -> str:
    """A cohort needs no object of its own, so the root may be only a name."""
    cohorts = lineage(around.lookups, COHORT, queue.parent, SharingQueue)
    return (cohorts[-1].parent or cohorts[-1].meta.name) if cohorts else queue.parent


class FlavorUse:
    """One resource of one flavor, as one ClusterQueue can have it."""

    def __init__(self, line: Line, flavor: str, resource: str, around: Surroundings) -> None:
        self._queue, self._entry, self._lookups = line.queue, (flavor, resource), around.lookups
        names = {line.name}
        if line.queue and (root := root_of(line.queue, around)):
            queues = around.lookups.each(CLUSTER_QUEUE, "", ClusterQueue)
            names |= {each.meta.name for each in queues if root_of(each, around) == root}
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
        self._staying: dict[tuple[str, Fate | None], int] = {}

    def _available(self, used: Mapping[str, int]) -> int | None:
        return (
            SharedQuota(self._lookups, COHORT_KINDS, self._entry, used).available(self._queue)
            if self._queue
            else None
        )

    def used(self, name: str, up_to: Fate | None) -> int:
        """By one queue, once the jobs of that fate have gone."""
        if (name, up_to) not in self._staying:
            leaving = () if up_to is None else self.stock(up_to).leaving
            gone = sum(self._queues_of[holder][name] for holder in {each.holder for each in leaving})
            self._staying[name, up_to] = self._used[name] - gone
        return self._staying[name, up_to]

    def borrowed(self, name: str) -> int:
        """What a queue has above its own quota today. It may be negative."""
        queue = self._lookups.find((CLUSTER_QUEUE, "", name), ClusterQueue)
        allowance = queue.allowances.get(self._entry) if queue else None
        return self._used[name] - (allowance.nominal if allowance else 0)

    def borrowers(self, holders: Iterable[Holder]) -> list[str]:
        """The other queues that these are in, if they have more than their own quota."""
        names = {name for each in holders for name in self._queues_of.get(each, ())} - {self._own_name}
        return [name for name in sorted(names) if self.borrowed(name) > 0]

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


def least_admitted(workload: Group, resource: str, around: Surroundings) -> int:
    context = around.context_of(workload)
    counts = (
        (role, role.partial_minimum.value if role.partial_minimum else role.count) for role in workload.roles
    )
    return sum(charged(role.template, context).get(resource, 0) * (count or 0) for role, count in counts)


def flavor_use(line: Line, flavor: str, resource: str, around: Surroundings) -> FlavorUse:
    return around.once(
        (FlavorUse, line.name, flavor, resource), partial(FlavorUse, line, flavor, resource, around)
    )


def exceeds_every_flavor(workload: Group, line: Line, around: Surroundings) -> bool:
    def exceeds(flavor: str, resource: str) -> bool:
        most = flavor_use(line, flavor, resource, around).most
        return most is not None and least_admitted(workload, resource, around) > most

    groups = line.queue.groups if line.queue else ()
    return any(
        all(any(exceeds(flavor, each) for each in group.resources) for flavor in group.flavors)
        for group in groups
    )


class QuotaWait:
    """One Workload against its queue's quota. `said` is what Kueue last found lacking, by flavor."""

    def __init__(
        self, workload: Group, line: Line, said: Mapping[str, Resources], around: Surroundings
    ) -> None:
        self._workload, self._line, self._around = workload, line, around
        self._holder, self._is_said = around.holder_of(workload), bool(said)
        groups = line.queue.groups if line.queue else ()
        self._ours = {
            (flavor, resource): short
            for group in groups
            for flavor in group.flavors
            for resource in group.resources
            if (flavor in said or not said) and (short := self._by_our_sums(flavor, resource))
        }
        # Kueue doesn't try again when others are admitted, and never tries one that is behind a strict head.
        self._lacking = {flavor: dict(more) for flavor, more in said.items()}
        for (flavor, resource), short in self._ours.items():
            more = self._lacking.setdefault(flavor, {})
            more[resource] = max(more.get(resource, 0), short.needed - short.available)
        choices = ([each for each in group.flavors if each in said or not said] for group in groups)
        self._choices = [each for each in choices if each and self._lacking.keys() >= set(each)] or [
            list(said)
        ] * bool(said)
        """For each group of resources that is short: the flavors, of which any will do."""

    def _use(self, flavor: str, resource: str) -> FlavorUse:
        return flavor_use(self._line, flavor, resource, self._around)

    def _by_our_sums(self, flavor: str, resource: str) -> Shortfall | None:
        if not (needed := least_admitted(self._workload, resource, self._around)):
            return None
        use = self._use(flavor, resource)
        if use.available is None or use.most is None or not use.available < needed <= use.most:
            return None
        return Shortfall(resource, needed, use.available)

    def _in_flavor(self, flavor: str, up_to: Fate) -> AmountVerdict:
        stocks = (
            (more, self._use(flavor, each).stock(up_to)) for each, more in self._lacking[flavor].items()
        )
        return fit_all(fit_amount(more, stock, self._holder) for more, stock in stocks)

    def _ask(self, up_to: Fate) -> AmountVerdict:
        return fit_all(fit_any(self._in_flavor(each, up_to) for each in flavors) for flavors in self._choices)

    def _describe(self, lack: Shortfall, resource: str) -> str:
        lacking = [flavor for flavor, more in self._lacking.items() if resource in more]
        waits = ((each, self._in_flavor(each, up_to)) for up_to in Fate for each in lacking)
        flavor, holdings = next(
            ((each, wait.holdings) for each, wait in waits if isinstance(wait, NotNow)), (lacking[0], ())
        )
        use, ours = self._use(flavor, resource), self._ours.get((flavor, resource))
        lacks = short_of(ours) if ours else f"needs {amount_of(resource, lack.needed)} more for the gang"
        borrowers = use.borrowers(each.holder for each in holdings)
        shown = named(
            f"{amount_of(resource, use.borrowed(each))} to ClusterQueue {quoted(each)}" for each in borrowers
        )
        lent = f" Its cohort has lent {shown}." if shown else ""
        return f"{self._line.title} {lacks}, in flavor {quoted(flavor)}.{lent}"

    def cause(self) -> Cause | None:
        if proved := prove_wait(self._ask, self._describe, QUEUE_FULL, self._workload.meta.namespace):
            return proved
        if not self._is_said:
            return None
        # The holders that we can see don't account for it, and Kueue's own word stands.
        resource, more = next(iter(next(iter(self._lacking.values())).items()))
        return QUEUE_FULL.of(self._describe(Shortfall(resource, more, 0), resource))
