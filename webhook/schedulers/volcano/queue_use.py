"""Who has a Volcano Queue's room today."""

from collections import defaultdict
from functools import partial

from webhook.fit.amounts import AmountVerdict, Stock, fit_all, fit_amount, todays_stock
from webhook.fit.queues import lineage
from webhook.fit.verdicts import Fate, Fits, Holding
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.quantity import Resources, total
from webhook.model.shape import Pod
from webhook.schedulers.volcano.keys import DEFAULT_QUEUE, GROUP_NAME
from webhook.schedulers.volcano.objects import POD_GROUP, QUEUE, VolcanoQueue
from webhook.schedulers.volcano.queues import queue_named
from webhook.status.cause import Cause
from webhook.status.family import Family
from webhook.status.reader import Surroundings
from webhook.status.waits import QUEUE_FULL, prove_wait, short_of
from webhook.wording import quoted


def queue_of(group: Group) -> str:
    return group.queue.value if group.queue else DEFAULT_QUEUE


def reserved_by(group: Group) -> Resources:
    return group.reserved.value if group.reserved else {}


def _placed_pods(around: Surroundings) -> dict[tuple[str, ...], list[Pod]]:
    """By the namespace and name of their group."""
    found: dict[tuple[str, ...], list[Pod]] = defaultdict(list)
    for pod in around.pods():
        found[pod.meta.namespace, mark_text(pod.marks, GROUP_NAME)].append(pod)
    return found


def _groups_below(around: Surroundings) -> dict[str, list[Group]]:
    """By a queue's name: the groups that are in it, or in a queue below it."""
    own: dict[str, list[Group]] = defaultdict(list)
    found: dict[str, list[Group]] = defaultdict(list)
    for group in around.everywhere(POD_GROUP, Group):
        own[queue_of(group)].append(group)
    for name, groups in own.items():
        for queue in lineage(around.lookups, QUEUE, name, VolcanoQueue):
            found[queue.meta.name] += groups
    return found


class _QueueUse:
    def __init__(self, name: str, around: Surroundings) -> None:
        groups = around.once(_groups_below, partial(_groups_below, around)).get(name, ())
        placed = around.once(_placed_pods, partial(_placed_pods, around))
        queue = around.lookups.find((QUEUE, "", name), VolcanoQueue)
        self._allocated = queue.status.allocated if queue else {}
        self._placed = [
            around.holding(pod, pod.template.size.requests)
            for group in groups
            for pod in placed.get(group.meta.key[1:], ())
        ]
        unseen = (each for each in groups if each.meta.phase == "Running" and each.meta.key[1:] not in placed)
        self._placed += [around.holding(group, reserved_by(group)) for group in unseen]
        # The Queue's own figure leaves these out, so a full queue can show nothing in use.
        self._reserved: list[Holding] = [
            around.holding(group, reserved_by(group)) for group in groups if group.meta.phase == "Inqueue"
        ]
        self._stocks: dict[tuple[str, int, bool, Fate], Stock] = {}

    def stock(self, resource: str, limit: int, is_outside: bool, up_to: Fate) -> Stock:
        """Reservations keep a group out of the queue. Once it is in, only pods that are placed count."""
        key = resource, limit, is_outside, up_to
        if key not in self._stocks:
            reserved = self._reserved if is_outside else []
            used = total((each, 1) for each in (self._allocated, *(each.amounts for each in reserved)))
            holdings = [*self._placed, *reserved]
            self._stocks[key] = todays_stock(
                resource, limit, used.get(resource, 0), holdings, up_to, Fate.MAY_END
            )
        return self._stocks[key]


def lack_of_room(family: Family, group: Group, needed: Resources, around: Surroundings) -> Cause | None:
    if group.queue is None:
        return None
    if not around.knows_all(QUEUE, ""):
        around.note_unread(QUEUE)
    is_outside, holder = group.meta.phase == "Pending", family.holder
    ceilings = queue_named(group.queue, around.context_of(group)).status.ceilings
    # What is above a limit itself is a rule's to explain.
    limits = [
        (ceiling.queue, resource, limit)
        for ceiling in ceilings
        for resource, limit in ceiling.limits.items()
        if not ceiling.basis.guess and 0 < needed.get(resource, 0) <= limit
    ]

    def verdicts(up_to: Fate) -> list[AmountVerdict]:
        found = []
        for queue, resource, limit in limits:
            use = around.once((_QueueUse, queue), partial(_QueueUse, queue, around))
            found.append(fit_amount(needed[resource], use.stock(resource, limit, is_outside, up_to), holder))
        return found

    short = (
        entry[0]
        for entry, each in zip(limits, verdicts(Fate.ENDS), strict=True)
        if not isinstance(each, Fits)
    )
    if (first := next(short, None)) is None:
        return None
    return prove_wait(
        lambda up_to: fit_all(verdicts(up_to)),
        lambda lack, _: f"Queue {quoted(first)} {short_of(lack)}.",
        QUEUE_FULL,
        family.namespace,
    )
