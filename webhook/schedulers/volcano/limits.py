"""The limits that a Volcano group has to get past before it is offered nodes, and who uses each today."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.amounts import AmountVerdict, Shortfall, Stock, fit_all, fit_amount, todays_stock
from webhook.fit.pools.growth import may_grow
from webhook.fit.verdicts import Fate, Fits, Holding, Never
from webhook.model.group import Group
from webhook.model.quantity import Resources, total
from webhook.schedulers.volcano.config import VOLCANO_CONFIG, SchedulerConfig, config_or_shipped
from webhook.schedulers.volcano.guarantees import Remainder, nodes_total, remainders
from webhook.schedulers.volcano.ledger import VolcanoLedger, allocated_in, ledger_of, queue_of, reserved_by
from webhook.schedulers.volcano.objects import POD_GROUP, QUEUE, is_compared
from webhook.schedulers.volcano.queues import queue_named
from webhook.schedulers.volcano.shares import Shares, shares_of
from webhook.status.cause import Cause, CauseHelp, State, named, unsettled
from webhook.status.family import Family
from webhook.status.reader import Surroundings
from webhook.status.waits import QUEUE_FULL, QUEUE_SHARE, amount_or_no, prove_wait, short_of
from webhook.wording import amount_of, quoted


class Limit(Struct, frozen=True, kw_only=True):
    """On one resource."""

    title: Callable[[], str]
    """Comes before `has 4 cpu free`."""
    needed: int
    stock: Callable[[Fate], Stock]
    wait: CauseHelp = QUEUE_FULL
    is_of_nodes: bool = False
    """It is a part of what the nodes have, so it is used up whenever they are."""
    doubt: str = ""
    """A sentence, if the limit may not be what we take it for."""


def _in_queue(
    queue: str, is_entry: bool, ledger: VolcanoLedger, around: Surroundings
) -> tuple[Resources, list[Holding]]:
    """Reservations keep a group out of the queue. Once it is in, only pods that are placed count."""
    allocated = allocated_in(queue, ledger, around)
    placed = [each for account in ledger.below(queue) for each in account.placed]
    if not is_entry:
        return allocated, placed
    reserving = [each for account in ledger.below(queue) for each in account.reserving(around)]
    parts = (
        (allocated, 1),
        *((each.amounts, -1) for each in placed),
        *((each.amounts, 1) for each in reserving),
    )
    return total(parts), reserving


def _in_cluster(ledger: VolcanoLedger, around: Surroundings) -> tuple[Resources, list[Holding]]:
    """The pods of every scheduler, and what the groups that have no nodes yet reserve."""
    enqueued = (each for groups in ledger.groups.values() for each in groups if each.meta.phase == "Inqueue")
    holdings = [around.holding(group, reserved_by(group)) for group in enqueued]
    holdings += [around.holding(pod, pod.template.size.requests) for pod in around.pods()]
    return total((each.amounts, 1) for each in holdings), holdings


class GroupLimits:
    """Of one group, whose pods have yet to be given `needed`."""

    def __init__(self, family: Family, group: Group, needed: Resources, around: Surroundings) -> None:
        self._family, self._group, self._around = family, group, around
        self._queue, self._context = queue_of(group), around.context_of(group)
        self._ledger = ledger_of(group, around)
        self._config = config_or_shipped(self._context)
        self._sees_config = VOLCANO_CONFIG.find(self._context, SchedulerConfig)[0] is not None
        self._sees_all = all(
            around.knows_all(kind, "") for kind in (QUEUE, POD_GROUP, self._context.catalog.pod)
        )
        self._needed = {
            name: amount for name, amount in needed.items() if amount and is_compared(name, amount)
        }
        reserved = reserved_by(group) if group.meta.phase == "Pending" else {}
        self._reserved = {
            name: amount for name, amount in reserved.items() if amount and is_compared(name, amount)
        }

    def _stock(
        self,
        use: Callable[[], tuple[Resources, list[Holding]]],
        key: tuple[str, bool],
        resource: str,
        limit: int,
        up_to: Fate,
    ) -> Stock:
        def make() -> Stock:
            used, holdings = self._around.once((GroupLimits, key), use)
            return todays_stock(resource, limit, used.get(resource, 0), holdings, up_to, Fate.MAY_END)

        return self._around.once((GroupLimits, key, resource, limit, up_to), make)

    def _of_queue(self, queue: str, resource: str, limit: int, is_entry: bool) -> Callable[[Fate], Stock]:
        use = partial(_in_queue, queue, is_entry, self._ledger, self._around)
        return partial(self._stock, use, (queue, is_entry), resource, limit)

    def _capabilities(self, amounts: Resources, is_entry: bool) -> Iterator[Limit]:
        ceilings = queue_named(self._group.queue, self._context).status.ceilings if self._group.queue else ()
        for ceiling in (
            each for each in ceilings if not (each.basis.guess or (is_entry and each.reservation.guess))
        ):
            for resource, limit in ceiling.limits.items():
                # What is above a limit itself is a rule's to explain.
                if 0 < amounts.get(resource, 0) <= limit:
                    yield Limit(
                        title=partial("Queue {}".format, quoted(ceiling.queue)),
                        needed=amounts[resource],
                        stock=self._of_queue(ceiling.queue, resource, limit, is_entry),
                    )

    def _beside_guarantees(self, amounts: Resources, is_entry: bool) -> Iterator[Limit]:
        def title(left: Remainder) -> str:
            amount = amount_of(left.resource, left.amount)
            return f"The guarantee of {left.others} leaves {amount} for queue {quoted(left.queue)}. The queue"

        for left in remainders(self._queue, self._context):
            if left.resource in amounts:
                yield Limit(
                    title=partial(title, left),
                    needed=amounts[left.resource],
                    stock=self._of_queue(left.queue, left.resource, left.amount, is_entry),
                    wait=QUEUE_SHARE,
                    is_of_nodes=left.is_of_nodes,
                )

    def _totals(self, amounts: Resources) -> Iterator[tuple[str, int]]:
        """A gang that is larger than the cluster is a rule's to explain."""
        for resource, amount in amounts.items() if self._sees_all else ():
            if amount <= (most := nodes_total(resource, self._context) or 0):
                yield resource, most

    def _on_entry(self) -> Iterator[Limit]:
        config, reserved = self._config, self._reserved
        yield from self._capabilities(reserved, True)
        if config.enqueues:
            yield from self._beside_guarantees(reserved, True)
        for resource, most in self._totals(reserved):
            if config.overcommit:
                allowance, use = (
                    int(most * config.overcommit),
                    partial(_in_cluster, self._ledger, self._around),
                )
                yield Limit(
                    title=lambda: (
                        "Volcano hasn't enqueued it: the cluster-wide limit of its overcommit plugin"
                    ),
                    needed=reserved[resource],
                    stock=partial(self._stock, use, ("", True), resource, allowance),
                    is_of_nodes=True,
                )
            if config.caps_at_nodes:
                yield Limit(
                    title=lambda: (
                        f"Volcano hasn't enqueued it: queue {quoted(self._queue)}, "
                        "which can't exceed the nodes' total,"
                    ),
                    needed=reserved[resource],
                    stock=self._of_queue(self._queue, resource, most, True),
                    is_of_nodes=True,
                )

    def _share_title(self, shares: Shares, resource: str) -> str:
        deserved = amount_or_no(resource, shares.deserved_without(self._queue, None)[self._queue])
        rivals = (name for name, amount in shares.requested.most_common() if amount and name != self._queue)
        beside = named(f"{quoted(name)} (weight {shares.queues[name].weight or 1})" for name in rivals)
        weight = shares.queues[self._queue].weight or 1
        return (
            f"By its weight of {weight}, queue {quoted(self._queue)} deserves {deserved}"
            f"{f' beside {beside}' if beside else ''}. That share"
        )

    def _on_placing(self) -> Iterator[Limit]:
        yield from self._capabilities(self._needed, False)
        yield from self._beside_guarantees(self._needed, False)
        for resource, most in self._totals(self._needed) if self._config.shares_by_weight else ():
            shares = shares_of(resource, most, self._ledger, self._around)
            has_rivals = len(shares.requested) > (self._queue in shares.requested)
            if (
                self._queue in shares.queues
                and has_rivals
                and shares.free_today(self._queue) < self._needed[resource]
            ):
                is_weighed = all(each.weight for each in shares.queues.values())
                yield Limit(
                    title=partial(self._share_title, shares, resource),
                    needed=self._needed[resource],
                    stock=partial(shares.stock, self._queue),
                    wait=QUEUE_SHARE,
                    is_of_nodes=True,
                    doubt="" if is_weighed else "This assumes a weight of 1 for each queue that shows none.",
                )

    def _fit(self, limit: Limit, up_to: Fate) -> AmountVerdict:
        return fit_amount(limit.needed, limit.stock(up_to), self._family.holder)

    def can_be_enqueued(self) -> bool:
        """Once the jobs that end have ended."""
        return not any(isinstance(self._fit(each, Fate.ENDS), Never) for each in self._on_entry())

    def cause(self) -> Cause | None:
        verdicts = [(each, self._fit(each, Fate.ENDS)) for each in (*self._on_entry(), *self._on_placing())]
        # One that no job's ending would cure comes first, and then one that an admin has set.
        verdicts.sort(key=lambda each: (not isinstance(each[1], Never), each[0].is_of_nodes))
        if not (short := [limit for limit, verdict in verdicts if not isinstance(verdict, Fits)]):
            return None
        first = short[0]

        def describe(lack: Shortfall, _: str) -> str:
            return f"{first.title()} {short_of(lack)}."

        def ask(up_to: Fate) -> AmountVerdict:
            return fit_all(self._fit(each, up_to) for each in short)

        cause = prove_wait(ask, describe, first.wait, self._family.namespace)
        if (
            cause is None
            and first.wait is QUEUE_SHARE
            and isinstance(never := self._fit(first, Fate.STAYS), Never)
        ):
            fix = "Ask for fewer or smaller pods, or have that guarantee lowered."
            cause = Cause(State.STUCK, QUEUE_SHARE.id, describe(never.lack, ""), fix)
        elif cause and cause.state is State.STUCK and first.wait is QUEUE_SHARE:
            cause = replace(cause, id=QUEUE_SHARE.id)
        if cause and cause.state is State.STUCK and (doubt := self._doubt(first)):
            return unsettled(f"{cause.problem} {doubt}")
        return cause and replace(cause, is_of_nodes=first.is_of_nodes)

    def _doubt(self, limit: Limit) -> str:
        if not limit.is_of_nodes:
            return limit.doubt
        if may_grow(self._context):
            return "An autoscaler may yet add nodes, which would raise that limit."
        return limit.doubt if self._sees_config else "This assumes that Volcano has its default plugins."


def lack_of_room(family: Family, group: Group, needed: Resources, around: Surroundings) -> Cause | None:
    if group.queue is None:
        return None
    if not around.knows_all(QUEUE, ""):
        around.note_unread(QUEUE)
    return GroupLimits(family, group, needed, around).cause()
