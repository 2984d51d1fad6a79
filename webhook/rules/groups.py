"""Rules on whether pods end up in the group that was meant."""

from collections.abc import Iterator

from webhook.model.finding import Fault, Mode
from webhook.model.group import Group
from webhook.model.value import Basis
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import rule
from webhook.store.view import Gap
from webhook.wording import pods, quoted


@rule(
    "group-larger-than-members",
    Mode.WARN,
    (Form.JOB, Form.GROUP),
    summary="At least one job names an ownerless group, and together they have fewer pods than its minimum.",
    reason="None of them starts until more pods join. Others may yet do so.",
    example="A Job with `parallelism: 2` names a PodGroup with `minMember: 3`.",
    fix="Lower the group's minimum, add pods, or submit the other members.",
)
def group_larger_than_members(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        members, named = gang.pods_naming_group, gang.group
        if members is None:
            continue
        if named and isinstance(named.record, Group) and named.record.minimum:
            field = named.name.field
            yield Fault(
                field,
                f"{plan.this} joins group {quoted(named.name.value)}, whose minimum is "
                f"{named.record.minimum.value}, but "
                f"its jobs have only {pods(members)}, so nothing starts until more join.",
                f"Add pods, or set that minimum to {members}.",
                named.name.value,
                gang.basis,
            )
        elif gang.minimum:
            yield Fault(
                gang.minimum.field,
                f"{gang.stated()}, but the jobs that name this group have only "
                f"{pods(members)}, so nothing starts until more join.",
                f"Set it to {members}, or add pods.",
            )


@rule(
    "group-not-found",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="A pod or template names a group that doesn't exist and that no operator is about to create.",
    reason="The pods stay Pending until the group appears. That is only a warning, since it may come next.",
    example="A pod has the annotation `scheduling.k8s.io/group-name: later`, and there is no such PodGroup.",
    fix="Create the group, or correct the name.",
)
def group_not_found(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        if (named := gang.group) and named.record is Gap.ABSENT and not gang.group_expected:
            name = named.name
            problem = (
                f"{plan.this} joins group {quoted(named.shown or name.value)}, "
                f"but {gang.scheduler.title} has no such group, so the pods will wait."
            )
            yield Fault(
                name.field,
                problem,
                "Create the group, or correct the name.",
                named.tag,
                gang.basis,
                named.key,
            )
    for each in plan.pods:
        if each.missing_group:
            name, key = each.missing_group
            problem = f"{plan.this} joins group {quoted(name.value)}, but there is no such group."
            fix = "The pods won't join it unless you create it first."
            yield Fault(name.field, problem, fix, name.value, Basis((key,)), key)


@rule(
    "group-name-overwritten",
    Mode.WARN,
    (Form.JOB,),
    summary="An operator will overwrite the template's group name, and `named-group` doesn't apply.",
    reason="The pods join the operator's group, and the one that was named stays empty.",
    example="A Volcano Job with a minimum of 3 names PodGroup `pg`, which has no `minMember`.",
    fix="For a Volcano Job, meet the condition that the message names. For other kinds, remove the name.",
)
def group_name_overwritten(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        for each in gang.overwritten:
            name = each.name
            problem = f"The group name {quoted(name.value)} will be overwritten: {each.reason}."
            yield Fault(name.field, problem, each.fix, name.value, each.basis, each.missing)


@rule(
    "group-name-collision",
    Mode.DENY,
    (Form.JOB,),
    summary="A Volcano Job or gang-scheduled MPIJob shares its name with a PodGroup of its scheduler, unless "
    "that group is terminating or belongs to a job of that kind and name.",
    reason="Volcano adopts the group and points the pods at another that it never makes. mpi-operator "
    "stops at a group that it doesn't own.",
    example="PodGroup `twin` exists, and Volcano Job `twin` is created.",
    fix="Rename the job, or delete the group.",
)
def group_name_collision(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        if gang.name_collision:
            yield Fault(
                "metadata.name",
                f"A PodGroup already has the name {quoted(plan.meta.name)}, so this "
                f"{plan.meta.kind.display} would never start.",
                "Rename the job, or delete that group.",
                basis=gang.name_collision,
            )
