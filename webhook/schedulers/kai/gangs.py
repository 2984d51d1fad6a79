"""The groups that KAI's pod-grouper will make."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webhook.model.cluster import ClassRef
from webhook.model.finding import Fault
from webhook.model.minimum import default_minimum
from webhook.model.queue import QueueConflict
from webhook.model.shape import JobShape, Pod, Role
from webhook.model.template import DEFAULT_SCHEDULER
from webhook.model.value import CERTAIN, Basis, Value, guess
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Member, Origin, Overwritten
from webhook.plan.members import members
from webhook.plan.queues import overruled
from webhook.plan.scheduler import Scheduler
from webhook.schedulers.kai.classes import (
    Protection,
    group_class,
    labelled_class,
    protection,
    shared_protection,
    stated_preemptibility,
)
from webhook.schedulers.kai.keys import GROUP_NAME, QUEUE_NAME, SKIP_GROUPER
from webhook.schedulers.kai.minimums import KaiDemand
from webhook.schedulers.kai.objects import QUEUE
from webhook.schedulers.kai.owners import Top
from webhook.schedulers.kai.queues import pool_name, queue_name, queue_named
from webhook.schedulers.kai.sizes import charge
from webhook.store.view import Gap
from webhook.wording import quoted

_UNLESS_OWNER_DECIDES = guess("This assumes its owner's labels agree.")
_ONLY_THE_JOBS_COUNTS = guess("KAI uses the job's queue.")
_IF_THAT_POD_IS_FIRST = guess("KAI takes the queue of the pod that it sees first.")
_IF_MOVED = guess("This assumes all of its pods go to KAI.")
_ONE_POD = default_minimum(1)


class DerivedGang(Gang, frozen=True, gc=False, kw_only=True):
    flaws: tuple[Fault, ...] = ()
    protection: Protection | None = None


def charged(found: Sequence[Member]) -> tuple[Member, ...]:
    return tuple([replace(member, charge=charge(member.role.template)) for member in found])


def class_of(role: Role, top: Top, context: Context) -> ClassRef:
    return top.fixed_class or group_class(top.marks, role.template, top.grouping.fallback_class, context)


def protection_of(role: Role, ref: ClassRef, top: Top, context: Context) -> Protection | None:
    return protection(stated_preemptibility((top.marks, role.template.marks)), ref, context)


def _queue_of(role: Role, shape: JobShape, top: Top, context: Context) -> Value[str]:
    template, unread = role.template, None if top.grouping.readable else shape.marks.get(QUEUE_NAME)
    field = QUEUE_NAME.field("" if top.grouping.readable else template.path)
    name = queue_name(top.marks, template.marks, field)
    # KAI can't read this label. A missing queue there is a fault whether or not an admin has let it.
    if unread and not name.written and context.lookups.get((QUEUE, "", unread.value)) is Gap.ABSENT:
        return unread
    return name


def _shared_queue(
    roles: Sequence[Role], shape: JobShape, top: Top, context: Context
) -> tuple[Value[str], Sequence[QueueConflict]]:
    """The group's queue, and the templates that name another."""
    if ruling := top.marks.get(QUEUE_NAME):
        labels = (role.template.marks.get(QUEUE_NAME) for role in roles)
        holder = f"this {shape.meta.kind.display}"
        return ruling, overruled(labels, ruling.value, holder, _ONLY_THE_JOBS_COUNTS)
    names = [(role, _queue_of(role, shape, top, context)) for role in roles]
    first, name = next((each for each in names if each[1].written), names[0])
    conflicts = [
        QueueConflict(own, name.value, f"role {quoted(first.name)}", "change that", _IF_THAT_POD_IS_FIRST)
        for _, own in names
        if own.value != name.value
    ]
    return replace(name, basis=_IF_THAT_POD_IS_FIRST) if conflicts else name, conflicts


def _overwritten(roles: Sequence[Role]) -> Iterator[Overwritten]:
    for role in roles:
        if name := role.template.marks.get(GROUP_NAME):
            fix = f'Remove it, or add annotation {SKIP_GROUPER.key}: "true".'
            yield Overwritten(name, "KAI makes its own group", fix)


def _left_behind(demand: KaiDemand, taken: Sequence[Role], scheduler_name: str) -> Iterator[Fault]:
    """KAI counts every role towards the minimum, but only its own pods can meet it."""
    paths, needs = {role.template.path for role in taken}, (demand.minimum and demand.minimum.value) or 0
    too_few = sum(needs if role.most is None else role.most for role in taken) < needs
    for role in demand.roles:
        template = role.template
        if template.path not in paths and role.most != 0 and (too_few or demand.floors.get(role.name)):
            field = template.scheduler_field
            problem = (
                f"Some pods go to scheduler {quoted(template.scheduler_name or DEFAULT_SCHEDULER)}, "
                "but KAI waits for those pods before it starts the others."
            )
            yield Fault(field, problem, f"Set it to {quoted(scheduler_name)}.", role.name)


def _gang(
    scheduler: Scheduler,
    demand: KaiDemand,
    roles: Sequence[Role],
    shape: JobShape,
    top: Top,
    context: Context,
) -> DerivedGang:
    basis = CERTAIN if top.is_certain else _UNLESS_OWNER_DECIDES
    classes = [class_of(role, top, context) for role in roles]
    protected = shared_protection(
        [protection_of(role, ref, top, context) for role, ref in zip(roles, classes, strict=True)]
    )
    name, conflicts = _shared_queue(roles, shape, top, context)
    pool = pool_name(top.marks, roles[0].template.marks)
    # An owner that we can't see may name the queue, and the allow-list would then refuse the wrong one.
    is_known = top.is_certain or name.written
    left = tuple(_left_behind(demand, roles, context.policy.scheduler_name(scheduler)))
    labels = (labelled_class(marks) for marks in (top.marks, *(role.template.marks for role in roles)))
    return DerivedGang(
        scheduler=scheduler,
        origin=Origin.AUTOMATIC,
        members=charged(members(roles, shape, demand.floors)),
        basis=basis + (_IF_MOVED if len(roles) < len(demand.roles) else CERTAIN),
        minimum=None if shape.copies == 0 or all(role.most == 0 for role in roles) else demand.minimum,
        quorums=tuple([replace(each, basis=each.basis + basis) for each in demand.quorums]),
        queue=queue_named(replace(name, basis=name.basis + basis), pool, protected, context)
        if is_known
        else None,
        queue_conflicts=tuple(conflicts),
        priority_class=classes[0],
        class_from_pods=True,
        named_classes=() if shape.meta.is_child else tuple(filter(None, labels)),
        fallback_classes=(top.grouping.fallback_class,),
        overwritten=tuple(_overwritten(roles)),
        flaws=(*demand.flaws, *left) if top.is_certain else (),
        protection=protected,
    )


def gangs_of_top(
    scheduler: Scheduler, taken: Sequence[Role], shape: JobShape, top: Top, context: Context
) -> list[Gang]:
    """For the object that decides its pods' groups. `taken` are the roles that go to KAI."""
    if top.grouping.demand is None:
        return [_gang(scheduler, KaiDemand([role], _ONE_POD), [role], shape, top, context) for role in taken]
    demand, paths = top.grouping.demand(shape), {role.template.path for role in taken}
    roles = [role for role in demand.roles if role.template.path in paths]
    return [_gang(scheduler, demand, roles, shape, top, context)] if roles else []


def gang_of_child(
    scheduler: Scheduler, taken: Sequence[Role], shape: JobShape, top: Top, context: Context
) -> Gang:
    """For what a job creates. The job was judged for its minimum, and for any queue that it names."""
    own = taken[0].template.marks.get(QUEUE_NAME)
    ruling, meta = top.marks.get(QUEUE_NAME), top.record.meta
    queue, conflicts = None, []
    if own and not ruling:
        name = own if top.is_certain else replace(own, basis=_UNLESS_OWNER_DECIDES)
        queue = queue_named(name, pool_name(top.marks, taken[0].template.marks), None, context)
    elif own and ruling and own.value != ruling.value and isinstance(shape, Pod):
        holder = f"its {meta.kind.display} {quoted(meta.name)}"
        conflicts = [QueueConflict(own, ruling.value, holder, "change the job's queue", Basis((meta.key,)))]
    return Gang(
        scheduler=scheduler,
        origin=Origin.AUTOMATIC,
        members=tuple([Member(role, role.most) for role in taken]),
        queue=queue,
        queue_conflicts=tuple(conflicts),
        class_from_pods=True,
        fallback_classes=(top.grouping.fallback_class,),
    )
