"""What KAI says of a gang. One reason covers a wait and a hopeless job, and its figures tell them apart."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from webhook.fit.amounts import AmountVerdict, empty_stock, fit_amount, todays_stock
from webhook.fit.verdicts import Fate, Holding, Never
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.shape import Pod
from webhook.model.status import Statement
from webhook.schedulers.kai.keys import GROUP_NAME
from webhook.schedulers.kai.objects import OVER_LIMIT, POD_GROUP, KaiPodGroup, Objection, QueueFigures
from webhook.schedulers.kai.queues import queues_above
from webhook.status.cause import Cause, State
from webhook.status.family import Family
from webhook.status.reader import StatusReader, Surroundings
from webhook.status.waits import QUEUE_FULL, prove_wait, short_of
from webhook.wording import amount_of, quoted

_NO_QUEUE = "QueueDoesNotExist"
# In the order in which KAI checks them. The GPUs' figure is 0 where there is no limit, so it must be last.
_RESOURCES = ("cpu", "memory", "nvidia.com/gpu")


def _queue_name(group: Group) -> str:
    return group.queue.value if group.queue else ""


def _current_objections(family: Family) -> Iterator[tuple[Group, Objection]]:
    """Older releases leave the condition in place, so it counts only for a group whose pods still wait."""
    waiting = {mark_text(pod.marks, GROUP_NAME) for pod in family.unplaced}
    for group in family.groups_of(POD_GROUP):
        if isinstance(group, KaiPodGroup) and group.meta.name in waiting:
            yield from ((group, each) for each in group.status.objections)


def _holdings(queue: str, around: Surroundings) -> list[Holding]:
    groups = around.everywhere(POD_GROUP, KaiPodGroup)
    below = {
        name
        for name in set(map(_queue_name, groups))
        if queue in (name, *(each.meta.name for each in queues_above(name, around.lookups)))
    }
    inside = {each.meta.key[1:] for each in groups if _queue_name(each) in below}
    return [
        around.holding(pod, pod.template.size.requests)
        for pod in around.pods()
        if (pod.meta.namespace, mark_text(pod.marks, GROUP_NAME)) in inside
    ]


def _over_limit(figures: QueueFigures, is_limit: bool, family: Family, around: Surroundings) -> Cause | None:
    name, limit, used = figures.queue, figures.limit, figures.used
    title = f"Queue {quoted(name)}" if is_limit else f"For work that can't be preempted, queue {quoted(name)}"
    asked = ((each, figures.asked[each]) for each in _RESOURCES if figures.asked.get(each) and each in limit)
    resource, needed = next(
        ((r, amount) for r, amount in asked if amount > limit[r] - used.get(r, 0)), ("", 0)
    )
    if not resource:
        return None
    if isinstance(fit_amount(needed, empty_stock(resource, limit[resource])), Never):
        noun, way_out = ("limit", "larger queue") if is_limit else ("quota", "priority class below 100")
        most, wanted = (amount_of(resource, each) for each in (limit[resource], needed))
        problem = f"{title} has a {noun} of {most}, and the gang needs {wanted}."
        fix = f"Ask for fewer or smaller pods, or use a {way_out}."
        return Cause(State.STUCK, "gang-exceeds-queue", problem, fix)
    holdings = around.once((_holdings, name), partial(_holdings, name, around))

    def ask(up_to: Fate) -> AmountVerdict:
        figures = resource, limit[resource], used.get(resource, 0)
        stock = around.once(
            (name, *figures, up_to), partial(todays_stock, *figures, holdings, up_to, Fate.ENDS)
        )
        return fit_amount(needed, stock, family.holder)

    return prove_wait(ask, lambda lack, _: f"{title} {short_of(lack)}.", QUEUE_FULL, family.namespace)


class KaiStatus(StatusReader):
    group_kinds = (POD_GROUP,)
    event_reasons = ("NotReady", "StaleJob", "PodGrouperWarning")
    phrases = ("Job is not ready for scheduling", "Job is stale")
    shortage = "didn't have enough resources"

    def gang_of(self, pod: Pod) -> str:
        return mark_text(pod.marks, GROUP_NAME)

    def describe(self, group: Group) -> str:
        return f"In queue {_queue_name(group)}"

    def objections(self, group: Group) -> Iterable[Statement]:
        return group.status.objections if isinstance(group, KaiPodGroup) else ()

    def verdicts(self, family: Family, around: Surroundings) -> Mapping[str, bool]:
        says_so = any(each.reason == _NO_QUEUE for _, each in _current_objections(family))
        return {"queue-not-found": True} if says_so else {}

    def hold(self, family: Family, around: Surroundings) -> Cause | None:
        for group, each in _current_objections(family):
            if each.reason == _NO_QUEUE:
                problem = f"KAI has no queue {quoted(_queue_name(group))}, or lacks its parent."
                return Cause(State.STUCK, "queue-not-found", problem, "Create it, or use another queue.")
            if each.figures and (
                cause := _over_limit(each.figures, each.reason == OVER_LIMIT, family, around)
            ):
                return cause
        return None

    def gives_up(self, family: Family, around: Surroundings) -> str:
        is_partial = family.groups_of(POD_GROUP) and family.running and family.unplaced
        return "KAI evicts a gang that has been below its minimum for a minute." if is_partial else ""
