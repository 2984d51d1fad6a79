"""The mutations that write a team's default queue and class on a new job."""

from collections.abc import Iterable

from webhook.model.cluster import PRIORITY_CLASS, ClassRef
from webhook.model.finding import Edit
from webhook.model.group import Group
from webhook.plan.gang_plan import GangPlan
from webhook.plan.mutation import Default, Mutation, set_field
from webhook.plan.scheduler import HasQueues, Scheduler


def _queue_default(scheduler: HasQueues) -> Default:
    def name_for(plan: GangPlan) -> str:
        name = plan.terms.default_queues.get(scheduler.name, "")
        return name if name and scheduler.lacks_queue(plan) and plan.can_judge_queue(scheduler, name) else ""

    return Default(f"defaultQueue.{scheduler.name}", name_for, scheduler.queue_edits)


def default_queue(schedulers: Iterable[Scheduler]) -> Mutation:
    return Mutation(
        id="default-queue",
        summary="A new job that is already a scheduler's, and has no queue from any source, gets the "
        "namespace's `defaultQueue` for that scheduler.",
        defaults=tuple(_queue_default(each) for each in schedulers if isinstance(each, HasQueues)),
        withheld="That is its namespace's default, so it wasn't applied.",
    )


def _group_decides_class(plan: GangPlan) -> bool:
    """Whether the pods are in a group that has a class, or may have one, or that must agree with the job."""
    if any(placer.group_decides_class(plan) for placer in plan.context.catalog.placers.values()):
        return True
    for gang in plan.gangs:
        if gang.group and (gang.priority_class or not isinstance(gang.group.record, Group)):
            return True
    return plan.names_stand_in_group or getattr(plan.subject, "group_is_hidden", False)


def _class_for(plan: GangPlan) -> str:
    name = plan.terms.default_class
    # The class may not exist in the cluster that such a job goes to.
    if not name or plan.runs_elsewhere:
        return ""
    has_class = (
        plan.classes
        or any(pods.inherited_class for pods in plan.pods)
        or any(gang.priority_class and gang.priority_class.written for gang in plan.gangs)
    )
    if has_class or _group_decides_class(plan):
        return ""
    ref = ClassRef(name, "", kind=PRIORITY_CLASS)
    found = plan.find_class(ref)
    # One that is known to be missing is proposed all the same, so that the job hears why it went without.
    return name if (not found.meta.terminating if found else plan.class_is_absent(ref)) else ""


def _class_edits(plan: GangPlan, name: str) -> list[Edit]:
    kind = plan.meta.kind
    if kind.class_field:
        return [set_field(kind.class_field, name)] if plan.pods else []
    templates = [pods.role.template for pods in plan.pods] if kind.templates else []
    return [set_field(f"{template.path}spec.priorityClassName", name) for template in templates]


DEFAULT_CLASS = Mutation(
    id="default-priority-class",
    summary="A new job that has no class from any source gets the namespace's `defaultPriorityClass`: in its "
    "kind's field for the whole job, or else in each pod template.",
    defaults=(Default("defaultPriorityClass", _class_for, _class_edits),),
    withheld="That is its namespace's default, so it wasn't applied.",
)
