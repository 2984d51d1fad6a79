"""Lets a PodGroup that a Volcano Job's tasks name take the place of the one that Volcano generates."""

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.cluster import is_reserved_class
from webhook.model.finding import NAMED_GROUP, Edit
from webhook.model.group import Group
from webhook.model.record import Key
from webhook.model.shape import GroupRequest, JobShape
from webhook.model.value import Value
from webhook.plan.context import Context
from webhook.plan.gang import Overwritten
from webhook.plan.gang_plan import Form, GangPlan, Inherited, Pods
from webhook.plan.members import own_floors
from webhook.plan.mutation import Change, Mutation, PodChange, mark_pods, set_key
from webhook.schedulers.volcano.claimants import earlier_claimant, group_of_pods, has_leftover_pods
from webhook.schedulers.volcano.keys import DEFAULT_QUEUE, GROUP_NAME
from webhook.schedulers.volcano.objects import POD_GROUP, VolcanoPodGroup
from webhook.schedulers.volcano.queues import queue_named
from webhook.store.view import Gap
from webhook.wording import quoted


class NamedGroupVerdict(Struct, frozen=True, gc=False):
    """Whether the named group can serve the job. With neither `name` nor `reason`, that can't be known."""

    name: str = ""
    """The group, if it can."""
    reason: str = ""
    fix: str = ""
    missing: Key | None = None


def _cannot(reason: str, fix: str) -> NamedGroupVerdict:
    return NamedGroupVerdict(reason=reason, fix=fix)


def _requested_names(job: JobShape) -> set[str]:
    """What each task names, blank for none. A job that is applied again may bring only the annotation."""
    marks = (role.template.marks.get(GROUP_NAME) for role in job.roles)
    names = {mark.value if mark else "" for mark in marks}
    marked = job.meta.marks.get(NAMED_GROUP)
    return {marked.value} if marked and not any(names) else names


def _verdict(job: JobShape, request: GroupRequest, context: Context) -> NamedGroupVerdict:
    names = _requested_names(job)
    if len(names) != 1 or not all(names):
        return _cannot("not every task names it", "Name one group in all tasks.")
    key = context.key(POD_GROUP, names.pop())
    group = context.lookups.get(key)
    if group is Gap.ABSENT:
        return NamedGroupVerdict(
            reason="there is no such PodGroup", fix="Create it before the job.", missing=key
        )
    if not isinstance(group, VolcanoPodGroup) or request.minimum is None or request.minimum.value is None:
        return NamedGroupVerdict()
    return (
        _unavailable(group, job, context)
        or _differs(job, request, group)
        or _lacks_constraint(job, request, group, request.minimum.value)
        or _fits_queue(group, context)
    )


def _unavailable(group: VolcanoPodGroup, job: JobShape, context: Context) -> NamedGroupVerdict | None:
    if group.meta.terminating:
        return _cannot("that group is being deleted", "Create it again before the job.")
    if group.meta.owner:
        return _cannot("that group has an owner", "Name a group that has no owner.")
    # Any pods of the two jobs would count towards the one minimum, so neither would be a gang.
    other = next(context.jobs_tagged(NAMED_GROUP.tag(group.meta.name)), None) or next(
        (
            each
            for each in context.jobs_tagged(GROUP_NAME.tag(group.meta.name))
            if _joins_by_template(each, context)
        ),
        None,
    )
    if other := other or earlier_claimant(job, group.meta.name, context):
        return _taken_by(other)
    if has_leftover_pods(group, job, context):
        return _cannot("Succeeded pods in that group would count towards its minimum", "Delete those first.")
    return None


def _taken_by(other: JobShape) -> NamedGroupVerdict:
    user = f"{other.meta.kind.display} {quoted(other.meta.name)}"
    if other.meta.finished:
        return _cannot(f"{user} has left its pods in that group", "Delete that job first.")
    return _cannot(f"{user} is using that group", "Give each job its own group.")


def _joins_by_template(job: JobShape, context: Context) -> bool:
    request = context.resolved(job).group
    return request is None or bool(request.basis.guess)


def _differs(job: JobShape, request: GroupRequest, group: VolcanoPodGroup) -> NamedGroupVerdict | None:
    if group.queue and request.queue and group.queue.value != request.queue.value:
        reason = f"its queue is {quoted(group.queue.value)} and the job's is {quoted(request.queue.value)}"
        return _cannot(reason, "Make them equal.")
    its_minimum, minimum = (each.value if each else 0 for each in (group.minimum, request.minimum))
    if its_minimum != minimum:
        return _cannot(
            f"its minMember is {its_minimum} and the job's minimum is {minimum}", "Make them equal."
        )
    its_class = group.priority_class.value if group.priority_class else ""
    if job.priority_class and job.priority_class.value != its_class:
        fix = f"Set its priorityClassName to {quoted(job.priority_class.value)}."
        if is_reserved_class(job.priority_class.value):
            fix = "Give both a class that is meant for jobs."
        return _cannot("that group lacks the job's priority class", fix)
    return None


def _lacks_constraint(
    job: JobShape, request: GroupRequest, group: VolcanoPodGroup, minimum: int
) -> NamedGroupVerdict | None:
    if request.topology and request.topology != group.topology:
        return _cannot("that group lacks the job's networkTopology", "Copy that to the group.")
    if set(request.partitions) != set(group.partitions):
        return _cannot("its subGroupPolicy differs from the tasks' partitionPolicy", "Make them agree.")
    enforced, pods = group.enforced_task_minimums(), job.most or 0
    most = {role.name: role.most or 0 for role in job.roles}
    for task, floor in own_floors(job.roles, request.minimum).items():
        implied = minimum - (pods - most[task])
        if floor > max(implied, enforced.get(task, 0)):
            return _cannot(
                f"that group lacks the minimum of task {quoted(task)}", f"Put {floor} in its minTaskMember."
            )
    for task, needed in enforced.items():
        if needed > most.get(task, 0):
            return _cannot(
                f"its minTaskMember needs more {quoted(task)} pods than the job has", "Lower that."
            )
    return None


def _fits_queue(group: VolcanoPodGroup, context: Context) -> NamedGroupVerdict:
    if group.reserved and group.queue:
        status = queue_named(group.queue, context).status
        if not status.usable and group.queue.value != DEFAULT_QUEUE:
            return NamedGroupVerdict()
        for ceiling in status.ceilings:
            for resource, limit in ceiling.limits.items():
                if group.reserved.value.get(resource, 0) > limit:
                    return _cannot(
                        f"its minResources has more {resource} than {ceiling.holder} allows", "Lower that."
                    )
    return NamedGroupVerdict(group.meta.name)


def overwritten_names(job: JobShape, request: GroupRequest, context: Context) -> tuple[Overwritten, ...]:
    """The first name in the job's tasks that won't hold, with the reason."""
    marked = job.meta.marks.get(NAMED_GROUP)
    enabled = MUTATION.id in context.terms.mutations
    if enabled and marked and (other := earlier_claimant(job, marked.value, context)):
        written = (role.template.marks.get(GROUP_NAME) for role in job.roles)
        taken = _taken_by(other)
        return (Overwritten(next(filter(None, written), marked), taken.reason, taken.fix),)
    for role in job.roles:
        name = role.template.marks.get(GROUP_NAME)
        if name is None or (enabled and marked and marked.value == name.value):
            continue
        if not enabled:
            return (
                Overwritten(name, "the named-group mutation is off", "Remove it, or have that switched on."),
            )
        verdict = _verdict(job, request, context)
        if verdict.name and not context.creating:
            verdict = _cannot(
                "the job wasn't marked when it was created", "That holds until you next submit it."
            )
        return (
            (Overwritten(name, verdict.reason, verdict.fix, missing=verdict.missing),)
            if verdict.reason
            else ()
        )
    return ()


def joined_group(job: JobShape, context: Context) -> Value[str] | None:
    """The named group that the job's pods will be put in."""
    marked = job.meta.marks.get(NAMED_GROUP) if MUTATION.id in context.terms.mutations else None
    return marked if marked and not earlier_claimant(job, marked.value, context) else None


def _names_a_group(subject: JobShape | Group) -> bool:
    if isinstance(subject, Group):
        return NAMED_GROUP in subject.meta.marks
    return subject.meta.kind.has_named_groups and any(_requested_names(subject))


def _mark_job(plan: GangPlan) -> Change | None:
    job = plan.subject
    if not (isinstance(job, JobShape) and job.meta.kind.has_named_groups and job.group and plan.creating):
        return None
    verdict, marked = _verdict(job, job.group, plan.context), job.meta.marks.get(NAMED_GROUP)
    if verdict.name and not (marked and marked.value == verdict.name):
        return Change(f"{verdict.name} from its tasks", (set_key(NAMED_GROUP, verdict.name),))
    if verdict.reason and marked:
        # A copy of an earlier job brings the mark along, and its pods would join a group that no longer fits.
        return Change(f"removed, since {marked.value} can't stand in", (set_key(NAMED_GROUP, None),), True)
    return None


def _restore_mark(plan: GangPlan) -> Change | None:
    job = plan.subject
    names = _requested_names(job) if isinstance(job, JobShape) and NAMED_GROUP not in job.meta.marks else ()
    return (
        Change("", tuple(set_key(NAMED_GROUP, name) for name in names if name)) if len(names) == 1 else None
    )


def _release_reservation(plan: GangPlan) -> Change | None:
    """The generated group stays empty. If it reserved as much as the named one, the two could deadlock."""
    group, owner = plan.subject, plan.meta.owner
    named = plan.meta.marks.get(NAMED_GROUP)
    if not (named and isinstance(group, VolcanoPodGroup) and group.reserved):
        return None
    if not (owner and owner.kind and owner.kind.has_named_groups):
        return None
    job = next(iter(plan.context.owning_jobs()), None)
    if job and earlier_claimant(job, named.value, plan.context):
        return None
    return Change(f"minResources left to {named.value}", (Edit(("spec", "minResources"), None),), True)


def _join(plan: GangPlan, pods: Pods) -> PodChange | None:
    owner, context = plan.meta.owner, plan.context
    if plan.form is not Form.POD or not (owner and owner.kind and owner.kind.has_named_groups):
        return None
    job = next(iter(context.owning_jobs()), None)
    named = job.meta.marks.get(NAMED_GROUP) if job else None
    current = pods.role.template.marks.get(GROUP_NAME)
    if job is None or named is None or (current and current.value == named.value):
        return None
    group = context.lookups.find(context.key(POD_GROUP, named.value), VolcanoPodGroup)
    if group is None or group.automatic or group.meta.terminating:
        return None
    # A job stays whole in the group that it has started in.
    started_in = group_of_pods(job, named.value, context)
    if started_in != named.value and (started_in or earlier_claimant(job, named.value, context)):
        return None
    return replace(mark_pods(pods, GROUP_NAME, Inherited(named.value, job.meta.described)), required=True)


MUTATION = Mutation(
    id="named-group",
    summary="A Volcano Job whose tasks all name a PodGroup that can stand in for the generated one is marked "
    "with `gangkeeper.io/pod-group`. Its pods then join that group, and the generated one loses "
    "`minResources`.",
    chooses_group=True,
    for_pods=_join,
    for_object=lambda plan: _mark_job(plan) or _release_reservation(plan),
    concerns=_names_a_group,
    restores=_restore_mark,
    repairs=_release_reservation,
    withheld="So its pods stay in the generated group.",
)
