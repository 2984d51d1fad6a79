"""What KAI says of a gang. One reason covers a wait and a hopeless job, and its figures tell them apart."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from webhook.fit.amounts import AmountVerdict, Stock, empty_stock, fit_amount, todays_stock
from webhook.fit.verdicts import Fate, Never
from webhook.model.cards import WHOLE_GPUS
from webhook.model.cluster import PriorityClass
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.shape import Pod
from webhook.model.status import Statement
from webhook.schedulers.kai.classes import NON_PREEMPTIBLE_FROM
from webhook.schedulers.kai.keys import GROUP_NAME
from webhook.schedulers.kai.ledger import charged, is_protected, ledger_of, queue_of
from webhook.schedulers.kai.objects import OVER_LIMIT, POD_GROUP, KaiPodGroup, Objection, QueueFigures
from webhook.schedulers.kai.preemption import PREEMPTED_BY, last_eviction, preemption
from webhook.schedulers.kai.queues import queues_above
from webhook.schedulers.kai.sizes import GPU
from webhook.schedulers.kai.turns import KaiTurns
from webhook.status.cause import Cause, State
from webhook.status.family import Family, minimum_of
from webhook.status.preemption import Preemption
from webhook.status.reader import StatusReader, Surroundings
from webhook.status.turns import Turns
from webhook.status.waits import QUEUE_FULL, prove_wait, short_of
from webhook.wording import amount_of, quoted

_SHARED_CLAIM = "is a shared GPU claim"
_NO_QUEUE = "QueueDoesNotExist"
# In the order in which KAI checks them. The GPUs' figure is 0 where there is no limit, so it must be last.
_RESOURCES = ("cpu", "memory", "nvidia.com/gpu")


def _current_objections(family: Family) -> Iterator[tuple[Group, Objection]]:
    """Older releases leave the condition in place, so it counts only for a group whose pods still wait."""
    waiting = {mark_text(pod.marks, GROUP_NAME) for pod in family.unplaced}
    for group in family.groups_of(POD_GROUP):
        if isinstance(group, KaiPodGroup) and group.meta.name in waiting:
            yield from ((group, each) for each in group.status.objections)


def _title(queue: str, is_limit: bool) -> str:
    return (
        f"Queue {quoted(queue)}" if is_limit else f"For work that can't be preempted, queue {quoted(queue)}"
    )


def _wait_for(
    figures: QueueFigures, resource: str, is_limit: bool, family: Family, around: Surroundings
) -> Cause | None:
    name, limit, used = figures.queue, figures.limit[resource], figures.used.get(resource, 0)

    def stock(up_to: Fate) -> Stock:
        holdings = ledger_of(family.groups_of(POD_GROUP)[0], around).holdings(
            name, only_protected=not is_limit
        )
        if resource in WHOLE_GPUS:
            holdings = [replace(each, amounts={resource: each.amounts.get(GPU, 0)}) for each in holdings]
        return todays_stock(resource, limit, used, holdings, up_to, Fate.ENDS)

    def ask(up_to: Fate) -> AmountVerdict:
        key = name, is_limit, resource, limit, used, up_to
        return fit_amount(figures.asked[resource], around.once(key, partial(stock, up_to)), family.holder)

    return prove_wait(
        ask, lambda lack, _: f"{_title(name, is_limit)} {short_of(lack)}.", QUEUE_FULL, family.namespace
    )


def _over_limit(figures: QueueFigures, is_limit: bool, family: Family, around: Surroundings) -> Cause | None:
    name, limit, used = figures.queue, figures.limit, figures.used
    asked = ((each, figures.asked[each]) for each in _RESOURCES if figures.asked.get(each) and each in limit)
    resource, needed = next(
        ((r, amount) for r, amount in asked if amount > limit[r] - used.get(r, 0)), ("", 0)
    )
    if not resource:
        return None
    if isinstance(fit_amount(needed, empty_stock(resource, limit[resource])), Never):
        noun, way_out = ("limit", "larger queue") if is_limit else ("quota", "priority class below 100")
        most, wanted = (amount_of(resource, each) for each in (limit[resource], needed))
        problem = f"{_title(name, is_limit)} has a {noun} of {most}, and the gang needs {wanted}."
        fix = f"Ask for fewer or smaller pods, or use a {way_out}."
        return Cause(State.STUCK, "gang-exceeds-queue", problem, fix)
    return _wait_for(figures, resource, is_limit, family, around)


def _by_our_sums(family: Family, group: Group, around: Surroundings) -> Iterator[Cause | None]:
    """KAI names only the first limit that a gang is over, and none while some of its pods are placed."""
    members = [pod for pod in family.active if mark_text(pod.marks, GROUP_NAME) == group.meta.name]
    waiting = [pod for pod in members if not pod.bound]
    asked = charged(waiting[: max(minimum_of(group) - len(members) + len(waiting), 1)], around)
    queues = queues_above(queue_of(group), around.lookups) if waiting else []
    for is_limit in (True, False) if is_protected(group, around.context_of(group)) else (True,):
        for queue in queues:
            name, limits = queue.meta.name, queue.limit if is_limit else queue.quota
            for resource in (each for each in limits if 0 < asked.get(each, 0) <= limits[each]):
                used = ledger_of(group, around).used(name, only_protected=not is_limit)
                yield _wait_for(QueueFigures(name, limits, used, asked), resource, is_limit, family, around)


class KaiStatus(StatusReader):
    group_kinds = (POD_GROUP,)
    ranks_groups = True
    event_reasons = ("NotReady", "StaleJob", "PodGrouperWarning", "Evict")
    phrases = ("Job is not ready for scheduling", "Job is stale", PREEMPTED_BY, _SHARED_CLAIM)
    shortage = "didn't have enough resources"

    def gang_of(self, pod: Pod) -> str:
        return mark_text(pod.marks, GROUP_NAME)

    def describe(self, group: Group) -> str:
        return f"In queue {queue_of(group)}"

    def objections(self, group: Group) -> Iterable[Statement]:
        return group.status.objections if isinstance(group, KaiPodGroup) else ()

    def verdicts(self, family: Family, around: Surroundings) -> Mapping[str, bool]:
        says_so = any(each.reason == _NO_QUEUE for _, each in _current_objections(family))
        said = (pod.status.unscheduled for pod in family.unplaced)
        refuses_claim = any(each and _SHARED_CLAIM in each.message for each in said)
        found = {"queue-not-found": says_so, "device-claim-invalid": refuses_claim}
        return {rule: True for rule, holds in found.items() if holds}

    def hold(self, family: Family, around: Surroundings) -> Cause | None:
        for group, each in _current_objections(family):
            if each.reason == _NO_QUEUE:
                problem = f"KAI has no queue {quoted(queue_of(group))}, or that queue's parent is missing."
                return Cause(State.STUCK, "queue-not-found", problem, "Create it, or use another queue.")
        said = (
            _over_limit(each.figures, each.reason == OVER_LIMIT, family, around)
            for _, each in _current_objections(family)
            if each.figures
        )
        ours = (each for group in family.groups_of(POD_GROUP) for each in _by_our_sums(family, group, around))
        found = list(filter(None, (*said, *ours)))
        return min(found, key=lambda each: list(State).index(each.state), default=None)

    def classes(self, around: Surroundings) -> Iterable[PriorityClass]:
        """A higher one would have to fit the queue's quota."""
        return (each for each in super().classes(around) if each.value < NON_PREEMPTIBLE_FROM)

    def preemption(self, family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
        return preemption(family, holder, outranks, around)

    def turns(self, family: Family, around: Surroundings) -> Turns:
        return KaiTurns(family.groups_of(POD_GROUP)[0], around)

    def last_eviction(self, family: Family, holders: Sequence[Family], around: Surroundings) -> str:
        return last_eviction(family, around)

    def gives_up(self, family: Family, around: Surroundings) -> str:
        placed = Counter(self.gang_of(pod) for pod in family.active if pod.bound)
        is_partial = not any(pod.meta.phase == "Succeeded" for pod in family.pods) and any(
            0 < placed[each.meta.name] < minimum_of(each) for each in family.groups_of(POD_GROUP)
        )
        return "KAI evicts a gang that has been below its minimum for a minute." if is_partial else ""
