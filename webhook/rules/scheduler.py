"""The rule on whether pods go to the scheduler that their group belongs to."""

from collections.abc import Iterator

from webhook.context.subject import Subject, makes_own_group
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Job, Pod
from webhook.model.record import Scheduler
from webhook.model.role import DEFAULT_SCHEDULER, Template
from webhook.model.wording import did_you_mean, quoted
from webhook.rules.rule import rule


def _honours(placer: Scheduler | None, template: Template, scheduler: Scheduler) -> bool:
    if scheduler.places_pods:
        return placer is scheduler
    # Native groups need kube-scheduler, which the coscheduling plugin is built into.
    return not template.scheduler_name or (placer is not None and placer.extends_kube_scheduler)


def _wanted(subject: Subject, template: Template) -> list[Scheduler]:
    """The schedulers of the groups that the template is in."""
    gang, scheduler = subject.gang, subject.scheduler
    if isinstance(gang, Job) and scheduler and makes_own_group(subject):
        sets = gang.operator.sets_scheduler
        return [] if sets == "always" or (sets == "if blank" and not template.scheduler_name) else [scheduler]
    wanted = [ref.scheduler for ref in template.marks.groups]
    # YuniKorn's webhook moves pods off the default scheduler, but not until they are created.
    if template.task_groups and (template.scheduler_name or isinstance(gang, Pod)):
        wanted += [each for each in subject.policy.schedulers.values() if each.has_task_groups]
    return wanted


@rule(
    "scheduler-mismatch",
    Mode.WARN,
    (Job, Pod),
    summary="A pod or template is in a group, but on a scheduler that ignores it (typos included).",
    reason="The pods are placed one by one, or not at all if no scheduler has that name.",
    example="A pod names a Volcano group and has `schedulerName: volcanoo`.",
    fix="Set `schedulerName`. If the scheduler is installed under that name, list it in the policy's "
    "`schedulerNames`.",
)
def scheduler_mismatch(subject: Subject) -> Iterator[Fault]:
    gang, policy = subject.gang, subject.policy
    for template in (role.template for role in gang.roles):
        name, field = template.scheduler_name, template.scheduler_field
        wanted, placer = _wanted(subject, template), subject.placer(template)
        if wanted and not any(_honours(placer, template, each) for each in wanted):
            will_be_set = not name and "scheduler-name" in policy.mutations and wanted[0].group_key
            if not (will_be_set and isinstance(gang, Job)):
                right = policy.scheduler_name(wanted[0]) or DEFAULT_SCHEDULER
                yield Fault(
                    field,
                    f"{field} is {quoted(name or DEFAULT_SCHEDULER)}, which ignores the {wanted[0].title} "
                    f"gang that the pods are in. Set it to {quoted(right)}.",
                    about=name,
                )
        elif isinstance(gang, Job) and gang.asks_for_gang and name and placer is None:
            # Any other name may be a scheduler that we don't know, so only a near miss is reported.
            hint = did_you_mean(name, policy.schedulers, cutoff=0.8)
            if hint:
                yield Fault(
                    field, f"{field} is {quoted(name)}, which is no known gang scheduler.{hint}", about=name
                )
