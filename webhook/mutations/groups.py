"""Mutations that put pods in their group, and send them to that group's scheduler."""

from msgspec.structs import replace

from webhook.model.finding import Edit
from webhook.model.group import Group
from webhook.plan.gang_plan import GangPlan, Pods
from webhook.plan.mutation import Mutation, PodChange, mark_pods


def _group_name(plan: GangPlan, pods: Pods) -> PodChange | None:
    intended = pods.intended_group
    return mark_pods(pods, intended.key, intended.group) if intended else None


def _scheduler_name(plan: GangPlan, pods: Pods) -> PodChange | None:
    template, scheduler = pods.role.template, pods.ignored_gang
    if template.scheduler_name or pods.scheduler or scheduler is None or scheduler.group_key is None:
        return None
    name = plan.policy.scheduler_name(scheduler)
    for gang in pods.gangs if name else ():
        group = gang.group.record if gang.group else None
        # With no `gang.group`, the job's operator is about to create it.
        if gang.scheduler is scheduler and (group is None or isinstance(group, Group)):
            return PodChange(
                f"{name} from {(group or plan).meta.described}",
                (Edit(("spec", "schedulerName"), name),),
                template=replace(template, scheduler_name=name),
            )
    return None


GROUP_NAME = Mutation(
    id="group-name",
    summary="A pod with no group gets the existing one that is named by the look-alike annotation "
    "`scheduling.volcano.sh/group-name`, or on an owner's own metadata, or that its job owns. A placeholder "
    "gets its originator's annotation. A YuniKorn pod with exactly one task group is put in it, if it fits "
    "that group's placeholder.",
    for_pods=_group_name,
    withheld="So its pods won't be put in that group.",
)
SCHEDULER_NAME = Mutation(
    id="scheduler-name",
    summary="A pod on the default scheduler that is in an existing Volcano or coscheduling group gets "
    "that scheduler.",
    on_by_default=False,
    for_pods=_scheduler_name,
    withheld="So its pods stay on the default scheduler.",
)
