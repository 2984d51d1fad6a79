"""The rule on whether pods go to the scheduler that their group belongs to."""

from collections.abc import Iterator
from functools import lru_cache

from webhook.model.finding import Fault, Mode
from webhook.model.shape import JobShape
from webhook.model.template import DEFAULT_SCHEDULER, Template
from webhook.model.value import CERTAIN, guess
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import rule
from webhook.plan.scheduler import HasQueues
from webhook.wording import did_you_mean, quoted

_IF_STOCK_PROFILE = guess("This assumes kube-scheduler lacks that plugin.")
_COMMON_ENDING = "-scheduler"


@lru_cache(maxsize=64)
def _near_miss(name: str, known: tuple[str, ...]) -> str:
    # Many names end alike, which says nothing of a typo: what comes before has to be close too.
    stem = name.removesuffix(_COMMON_ENDING)
    if stem != name:
        if stem in known:
            return did_you_mean(name, [stem], cutoff=0).strip()
        known = tuple(each for each in known if did_you_mean(stem, [each.removesuffix(_COMMON_ENDING)]))
    return did_you_mean(name, known, cutoff=0.75).strip()


def _queue_out_of_reach(plan: GangPlan, template: Template) -> Fault | None:
    """For pods that go to a scheduler which we don't know."""
    job, field = plan.subject, template.scheduler_field
    if not isinstance(job, JobShape) or plan.runs_elsewhere or not plan.stands_alone:
        return None
    for scheduler in plan.context.catalog.schedulers:
        if isinstance(scheduler, HasQueues) and (queue := scheduler.queue_asked_for(template, job)):
            return Fault(
                field,
                f"The pods go to scheduler {quoted(template.scheduler_name)}, so they won't be in "
                f"{scheduler.title} queue {quoted(queue.value)}.",
                f"Set it to {quoted(plan.policy.scheduler_name(scheduler) or scheduler.name)}.",
                basis=queue.basis + guess(f"This assumes {scheduler.title} doesn't run under that name."),
            )
    return None


@rule(
    "scheduler-mismatch",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="A pod or template is in a group, but on a scheduler that ignores it (typos included). Or it "
    "names a Volcano queue, and a scheduler that gangkeeper doesn't know. Or the pods of one native PodGroup "
    "name different schedulers.",
    reason="The pods are placed one by one, or not at all if no scheduler has that name.",
    example="A pod names a Volcano group and has `schedulerName: volcanoo`.",
    fix="Set `schedulerName`. If the scheduler is installed under that name, list it in the policy's "
    "`schedulerNames`.",
)
def scheduler_mismatch(plan: GangPlan) -> Iterator[Fault]:
    policy, wrapper = plan.policy, plan.context.wrapper
    for pods in plan.pods:
        template, ignored = pods.role.template, pods.ignored_gang
        name, field = template.scheduler_name, template.scheduler_field
        # The job is judged again when it is created, with the name that its wrapper has given it.
        if not name and wrapper and wrapper.may_set_scheduler:
            continue
        # Any other name may be a scheduler that we don't know, so only a near miss is taken for a typo.
        is_unknown = bool(name) and name != DEFAULT_SCHEDULER and name not in policy.schedulers
        hint = _near_miss(name[:253], (*policy.schedulers, DEFAULT_SCHEDULER)) if is_unknown else ""
        if ignored and not (ignored.is_kube_scheduler and is_unknown and not hint):
            yield Fault(
                field,
                f"The pods go to scheduler {quoted(name or DEFAULT_SCHEDULER)}, "
                f"which ignores the {ignored.title} gang that they are in.",
                f"Set it to {quoted(policy.scheduler_name(ignored) or DEFAULT_SCHEDULER)}.",
                basis=_IF_STOCK_PROFILE if ignored.is_kube_scheduler and not name else CERTAIN,
            )
            continue
        lost_queue = _queue_out_of_reach(plan, template) if is_unknown and not pods.scheduler else None
        if hint and (plan.asks_for_gang or lost_queue):
            yield Fault(
                field, f"The pods go to scheduler {quoted(name)}, which is not a known gang scheduler.", hint
            )
        elif lost_queue:
            yield lost_queue
    for placer in plan.context.catalog.placers.values():
        yield from placer.split_gangs(plan)
