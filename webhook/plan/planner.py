"""Works out, once, what will become of a job, a pod or a group."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webhook.model.cluster import ClassRef, PriorityClass
from webhook.model.finding import LOOK_ALIKE
from webhook.model.group import Group
from webhook.model.place import Place
from webhook.model.record import Key
from webhook.model.shape import JobShape, Pod, Role
from webhook.model.template import GroupLink, Template
from webhook.model.value import Value
from webhook.model.wrapper import Wrapper
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Quorum
from webhook.plan.gang_plan import Form, GangPlan, Inherited, IntendedGroup, PlannedPart, Pods
from webhook.plan.scheduler import GroupsAnyJob, Placer, Scheduler
from webhook.plan.sizing import sized, sized_group
from webhook.store.view import Gap
from webhook.wording import quoted


def make_plan(subject: JobShape | Group, context: Context) -> GangPlan:
    if isinstance(subject, Group):
        return _plan_group(sized_group(subject, context), context)
    if isinstance(subject, Wrapper):
        return _plan_wrapper(subject, context)
    return _plan_job(_with_link_as_meant(context.resolved(subject), context), context)


def _has_link(job: JobShape, link: GroupLink) -> bool:
    return any(its.tag == link.tag for role in job.roles if (its := role.template.group_link))


def _with_link_as_meant(shape: JobShape, context: Context) -> JobShape:
    """Kubernetes' Job controller links pods to a group of its own, even those meant for another scheduler."""
    if not (isinstance(shape, Pod) and (link := shape.template.group_link)):
        return shape
    jobs = context.owning_jobs()
    if not jobs or any(_has_link(context.resolved(job), link) for job in jobs):
        return shape
    placer = context.policy.scheduler_of(shape.template)
    added = None if placer and not placer.is_kube_scheduler else replace(link, written=False)
    return replace(
        shape, roles=(replace(shape.roles[0], template=replace(shape.template, group_link=added)),)
    )


def _plan_job(written: JobShape, context: Context) -> GangPlan:
    shape = sized(written, context)
    plan = plan_shape(shape, context)
    # Its queue has turned out to send it to a cluster that has LimitRanges of its own.
    return plan_shape(written, context) if plan.runs_elsewhere and shape is not written else plan


def _plan_wrapper(wrapper: Wrapper, context: Context) -> GangPlan:
    admitters = context.catalog.admitters if wrapper.queued_whole else ()
    own = sized(wrapper, context)
    queued = [(each, gangs) for each in admitters if (gangs := each.plan(own, context))]
    admitted = tuple([gang for _, gangs in queued for gang in gangs])
    for scheduler, gangs in queued:
        own = scheduler.hand_over(own, gangs, context)
    own_plan = GangPlan(
        form=Form.JOB,
        subject=own,
        context=context,
        gangs=admitted,
        classes=_named_classes(own, admitted),
        runs_elsewhere=own.runs_elsewhere,
    )
    parts = [PlannedPart(Place(), own_plan)]
    lookups = context.lookups.including([part.record for part in wrapper.parts])
    for part in wrapper.parts:
        record = part.record
        inside = context.inside(wrapper, record, lookups)
        if isinstance(record, Group):
            parts.append(PlannedPart(part.place, make_plan(record, inside)))
        elif isinstance(record, JobShape) and record.meta.kind.admitted:
            job = inside.resolved(record)
            if wrapper.runs_elsewhere:
                job = replace(job, runs_elsewhere=True)
            for scheduler, gangs in queued:
                job = scheduler.hand_over(scheduler.as_component(job, wrapper), gangs, inside)
            inside.wrappers_gang = next((gang for gang in admitted if gang.queue), None)
            parts.append(PlannedPart(part.place, _plan_job(job, inside)))
    return combined(parts)


def _plan_group(group: Group, context: Context) -> GangPlan:
    gangs = tuple(context.catalog.scheduler_of[group.meta.kind].plan_group(group, context))
    named = [gang.priority_class for gang in gangs]
    own = [role.template.priority_class for role in group.roles]
    if gangs and gangs[0].job and gangs[0].job.runs_elsewhere:
        own = [ref and replace(ref, needed_here=False) for ref in own]
    return GangPlan(
        form=Form.GROUP,
        subject=group,
        context=context,
        gangs=gangs,
        classes=tuple([ref for ref in named + own if ref]),
        ranks=gangs[0].job.ranks if gangs and gangs[0].job else 0,
    )


def plan_shape(shape: JobShape, context: Context) -> GangPlan:
    """For a shape that is resolved already."""
    admitted: list[Gang] = []
    for scheduler in context.catalog.admitters:
        if found := scheduler.plan(shape, context):
            admitted += found
            shape = scheduler.hand_over(shape, found, context)
    placed: list[Gang] = []
    for placer in () if shape.runs_elsewhere else context.catalog.placers.values():
        placed += placer.plan(shape, context)
    is_pod = isinstance(shape, Pod)
    return GangPlan(
        form=Form.POD if is_pod else Form.JOB,
        subject=shape,
        context=context,
        gangs=(*admitted, *placed),
        pods=_plan_pods(shape, placed, admitted, context),
        quorums=() if is_pod else tuple(_own_quorums(shape)),
        classes=(*_named_classes(shape, admitted), *[ref for gang in placed for ref in gang.named_classes]),
        job_class=shape.priority_class,
        ranks=shape.ranks,
        priority=shape.priority if isinstance(shape, Pod) else None,
        asks_for_gang=shape.asks_for_gang,
        runs_elsewhere=shape.runs_elsewhere,
        is_placeholder=isinstance(shape, Pod) and shape.placeholder,
    )


def _own_quorums(job: JobShape) -> Iterator[Quorum]:
    if job.minimum:
        yield Quorum(job.minimum, job.most, f"this {job.meta.kind.display}", "", job.roles)
    for role in job.roles:
        if role.minimum and role.minimum.field:
            yield Quorum(role.minimum, role.most, quoted(role.name), f"role {role.name}")


def _named_classes(shape: JobShape, admitted: Sequence[Gang]) -> tuple[ClassRef, ...]:
    for_pods = [shape.priority_class, *[role.template.priority_class for role in shape.roles]]
    queueing = [gang.priority_class for gang in admitted]
    if shape.runs_elsewhere:
        for_pods = [
            ref if ref is None or ref in queueing else replace(ref, needed_here=False) for ref in for_pods
        ]
    return tuple([ref for ref in for_pods + queueing if ref])


def _plan_pods(
    shape: JobShape, placed: Sequence[Gang], admitted: Sequence[Gang], context: Context
) -> tuple[Pods, ...]:
    if len(shape.roles) == 1:
        return (_plan_role(shape.roles[0], (*placed, *admitted), shape, context),)
    # Roles may share a name, but no two share the place of their template unless they share their gangs.
    gangs_of: dict[str, dict[int, Gang]] = {}
    for gang in (*placed, *admitted):
        for member in gang.members:
            gangs_of.setdefault(member.role.template.path, {})[id(gang)] = gang
    return tuple(
        [
            _plan_role(role, tuple(gangs_of.get(role.template.path, {}).values()), shape, context)
            for role in shape.roles
        ]
    )


def _plan_role(role: Role, gangs: tuple[Gang, ...], shape: JobShape, context: Context) -> Pods:
    if shape.runs_elsewhere:
        return Pods(role=role, gangs=gangs, priority_class=role.template.priority_class)
    template = role.template
    scheduler, ignored = _schedulers(template, shape, context)
    own_class = _own_class(template, shape, context)
    has_group = (
        shape.group
        or shape.group_is_hidden
        or (template.group_link and template.group_link.written)
        or not context.catalog.group_keys.isdisjoint(template.marks)
    )
    return Pods(
        role=role,
        scheduler=scheduler,
        gangs=gangs,
        ignored_gang=ignored,
        priority_class=own_class,
        inherited_class=None if own_class else _inherited_class(role, gangs, shape, context),
        intended_group=None if has_group else _intended_group(role, shape, context),
        missing_group=None if has_group else _missing_group(template, scheduler, context),
    )


def _schedulers(template: Template, shape: JobShape, context: Context) -> tuple[Placer | None, Placer | None]:
    """The gang scheduler that the pods go to, and the one whose gang they are in if that is another."""
    policy = context.policy
    if request := shape.group:
        wanted, sets = [context.catalog.placers[request.scheduler]], request.sets_scheduler_name
        if sets == "always" or (sets == "if blank" and not template.scheduler_name):
            return wanted[0], None
    else:
        for each in () if isinstance(shape, Pod) else context.catalog.placers.values():
            if isinstance(each, GroupsAnyJob) and each.is_chosen_for(template, shape):
                return each, None
        wanted = [each for each in context.catalog.placers.values() if each.has_gang_for(template, shape)]
    for each in wanted:
        if each.places(template, policy):
            return policy.scheduler_of(template), None
    return policy.scheduler_of(template), wanted[0] if wanted else None


def _own_class(template: Template, shape: JobShape, context: Context) -> ClassRef | None:
    ref = template.priority_class
    if ref is None or ref.injected or not isinstance(shape, Pod) or shape.class_is_authored:
        return ref
    found = context.lookups.find((ref.kind, "", ref.value), PriorityClass)
    return None if found and found.global_default else ref


def _inherited_class(
    role: Role, gangs: Sequence[Gang], shape: JobShape, context: Context
) -> Inherited | None:
    holders = [shape, *context.owning_jobs()] if shape.meta.owner else [shape]
    if isinstance(shape, Pod) and shape.role_name:
        # The operator's own webhook gives such a pod its role's class, so the pod doesn't show that choice.
        roles = (each for job in holders[1:] for each in job.roles if each.name == shape.role_name)
        if any(each.template.priority_class for each in roles):
            return None
    inherited = jobs_class(holders, context)
    for gang in gangs:
        inherited = gang.scheduler.class_for_pods(inherited, role, gang, shape, context)
    return inherited


def jobs_class(holders: Sequence[JobShape], context: Context) -> Inherited | None:
    """The class that an object and its owners, nearest first, name for all of their pods."""
    for holder in holders:
        if ref := holder.priority_class:
            return Inherited(ref.value, holder.meta.described, ref.field if holder is holders[0] else "")
    for scheduler in context.catalog.admitters:
        if mapped := scheduler.mapped_class(holders, context):
            return mapped
    return None


def _intended_group(role: Role, shape: JobShape, context: Context) -> IntendedGroup | None:
    if isinstance(shape, Pod) and shape.placeholder:
        originator = next(iter(context.owners()), None)
        for key, mark in originator.marks.items() if isinstance(originator, Pod) else ():
            if originator and key in context.catalog.group_keys and key.section == "annotations":
                return IntendedGroup(key, Inherited(mark.value, originator.meta.described))
        return None
    for scheduler in context.catalog.placers.values():
        if intended := scheduler.intended_group(role, shape, context):
            return intended
    return None


def _missing_group(
    template: Template, scheduler: Scheduler | None, context: Context
) -> tuple[Value[str], Key] | None:
    name = template.marks.get(LOOK_ALIKE)
    if name is None or scheduler is None or scheduler.group_kind is None:
        return None
    key = context.key(scheduler.group_kind, name.value)
    return (name, key) if context.lookups.get(key) is Gap.ABSENT else None


def combined(parts: Sequence[PlannedPart]) -> GangPlan:
    """A wrapper's plan, from that of what is its own and those of the objects in it."""
    plans = [part.plan for part in parts]
    return replace(
        plans[0],
        gangs=tuple([gang for plan in plans for gang in plan.gangs]),
        pods=tuple([pods for plan in plans for pods in plan.pods]),
        parts=tuple(parts),
    )
