"""Rules on whether pods end up in the group that was meant."""

from collections.abc import Iterable, Iterator

from webhook.context.demand import other_members
from webhook.context.membership import in_force, memberships
from webhook.context.stand_in import FITS, obstacle
from webhook.context.subject import Subject, makes_own_group, owners, scheduler_of
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Group, Job, Pod, pod_total
from webhook.model.record import GroupRef, Scheduler
from webhook.model.view import Gap
from webhook.model.wording import pods, quoted
from webhook.rules.rule import rule


def _pods_joining(subject: Subject, jobs: Iterable[Job], ref: GroupRef) -> list[int | None]:
    """For each job that really joins the group."""
    counts = []
    for job in jobs:
        named = job.meta.marks.named_group
        overwritten = scheduler_of(job, subject.policy) is ref.scheduler in job.operator.groups_for
        if overwritten and not (named and named.value == ref.name):
            continue
        roles = (
            role
            for role in job.roles
            if ref.members_tag
            in (each.members_tag for each in role.template.marks.groups or job.meta.marks.groups)
        )
        joining = pod_total(role.ceiling for role in roles)
        counts.append(None if joining is None or job.copies is None else joining * job.copies)
    return counts


@rule(
    "group-larger-than-members",
    Mode.WARN,
    (Job, Group),
    summary="At least one job names an ownerless group, and together they have fewer pods than its minimum.",
    reason="None of them starts until more pods join. Others may yet do so.",
    example="A Job with `parallelism: 2` names a PodGroup with `minMember: 3`.",
    fix="Lower the group's minimum, add pods, or submit the other members.",
)
def group_larger_than_members(subject: Subject) -> Iterator[Fault]:
    gang, scheduler, meta = subject.gang, subject.scheduler, subject.meta
    if meta.owner and (meta.owner.kind or isinstance(gang, Group)):
        return
    if isinstance(gang, Group):
        if (
            scheduler is None
            or meta.kind is not scheduler.group_kind
            or not (gang.minimum and gang.minimum.count)
        ):
            return
        ref = GroupRef(scheduler, meta.kind, meta.name, gang.minimum.field)
        members = pod_total(_pods_joining(subject, other_members(subject, ref.members_tag), ref))
        if members and members < gang.minimum.count:
            yield Fault(
                ref.field,
                f"{ref.field} is {gang.minimum.count}, but the jobs that name this group have "
                f"{pods(members)}, so they wait until more join. Set it to {members}, or add pods.",
            )
        return
    for membership, group in in_force(subject):
        needed, ref = group.minimum.count if group.minimum else None, membership.ref
        own = pod_total(role.ceiling for role in membership.roles)
        if group.meta.owner or not needed or not own or own >= needed:
            continue
        members = pod_total([own, *_pods_joining(subject, other_members(subject, ref.members_tag), ref)])
        if members is not None and members < needed:
            yield Fault(
                ref.field,
                f"{ref.field} names {quoted(ref.name)}, whose minimum is {needed}, but its jobs have "
                f"{pods(members)}, so they wait until more join. Add pods, or lower that minimum.",
                about=ref.name,
            )


def _may_yet_be_made(subject: Subject, scheduler: Scheduler) -> bool:
    """Some operators make the group after its first pod, and an unseen owner may be one of them."""
    chain = owners(subject)
    unseen_owner = (chain[-1].meta if chain else subject.meta).owner is not None
    return unseen_owner or any(isinstance(job, Job) and scheduler in job.operator.groups_for for job in chain)


@rule(
    "group-not-found",
    Mode.WARN,
    (Job, Pod),
    summary="A pod or template names a group that doesn't exist and that no operator is about to create.",
    reason="The pods stay Pending until the group appears. That is only a warning, since it may come next.",
    example="A pod has the annotation `scheduling.k8s.io/group-name: later`, and there is no such PodGroup.",
    fix="Create the group, or correct the name.",
)
def group_not_found(subject: Subject) -> Iterator[Fault]:
    for membership in memberships(subject):
        ref = membership.ref
        if membership.group is Gap.ABSENT and not _may_yet_be_made(subject, ref.scheduler):
            name = f"{ref.name}/{ref.part}" if ref.part else ref.name
            hint = subject.lookups.suggestion(subject.key(ref.kind, ref.name))
            yield Fault(
                ref.field,
                f"{ref.field} names {quoted(name)}, but there is no such {ref.scheduler.title} group.{hint} "
                "The pods wait until you create it.",
                about=name,
            )
    kind = subject.scheduler.group_kind if subject.scheduler else None
    for role in subject.gang.roles:
        marks = role.template.marks
        alike = None if marks.groups or makes_own_group(subject) else marks.look_alike
        if kind and alike and subject.lookups.get(key := subject.key(kind, alike.value)) is Gap.ABSENT:
            yield Fault(
                alike.field,
                f"{alike.field} names {quoted(alike.value)}, but there is no such group."
                f"{subject.lookups.suggestion(key)} The pods won't join it unless you create it first.",
                about=alike.value,
            )


def _why_overwritten(subject: Subject, job: Job, scheduler: Scheduler, name: str) -> str | None:
    """None if the name will hold, or if that can't be known."""
    if not job.meta.kind.has_named_groups:
        return f"the {subject.kind} operator uses its own group. Remove it, and name any queue on the job"
    if "named-group" not in subject.policy.mutations:
        return "the named-group mutation is off. Remove it, or have that switched on"
    marked = job.meta.marks.named_group
    if marked and marked.value == name:
        return None
    failed = obstacle(subject, job, scheduler)
    if failed != FITS:
        return failed
    return None if subject.creating else "the job wasn't marked when it was created. Create it again"


@rule(
    "group-name-overwritten",
    Mode.WARN,
    (Job,),
    summary="An operator will overwrite the template's group name, and `named-group` doesn't apply.",
    reason="The pods join the operator's group, and the one that was named stays empty.",
    example="A Volcano Job with a minimum of 3 names PodGroup `pg`, which has no `minMember`.",
    fix="For a Volcano Job, meet the condition that the message names. For other kinds, remove the name.",
)
def group_name_overwritten(subject: Subject) -> Iterator[Fault]:
    job, scheduler = subject.gang, subject.scheduler
    if not (
        isinstance(job, Job) and scheduler and job.operator.overwrites_group and makes_own_group(subject)
    ):
        return
    seen = set(job.group_names)
    for role in job.roles:
        ref = role.template.marks.group(scheduler)
        if ref and ref.name not in seen:
            seen.add(ref.name)
            if why := _why_overwritten(subject, job, scheduler, ref.name):
                yield Fault(
                    ref.field, f"{ref.field} is {quoted(ref.name)}, but will be overwritten: {why}.", ref.name
                )


@rule(
    "group-name-collision",
    Mode.DENY,
    (Job,),
    summary="A Volcano Job or gang-scheduled MPIJob shares its name with a PodGroup of its scheduler, unless "
    "that group is terminating or belongs to a job of that kind and name.",
    reason="Volcano adopts the group and points the pods at another that it never makes. mpi-operator "
    "stops at a group that it doesn't own.",
    example="PodGroup `twin` exists, and Volcano Job `twin` is created.",
    fix="Rename the job, or delete the group.",
)
def group_name_collision(subject: Subject) -> Iterator[Fault]:
    job, name = subject.gang, subject.meta.name
    kind = subject.scheduler.group_kind if subject.scheduler else None
    if not (
        isinstance(job, Job) and job.operator.adopts_namesake and kind and name and makes_own_group(subject)
    ):
        return
    group = subject.lookups.find(subject.key(kind, name), Group)
    if group is None or group.meta.terminating:
        return
    owner = group.meta.owner
    # Deleting a job and applying it again is routine, and its old group is about to be collected.
    if owner is None or owner.kind is not job.meta.kind or owner.name != name:
        yield Fault(
            "metadata.name",
            f"metadata.name is {quoted(name)}, the name of an existing PodGroup, so this {subject.kind} "
            "would never start. Rename the job, or delete that group.",
        )


@rule(
    "pod-group-inconsistent",
    Mode.DENY,
    (Pod,),
    summary="Members of a Kueue pod group disagree on the total count.",
    reason="Kueue then makes no Workload for the group, and says nothing.",
    example='One pod has `pod-group-total-count: "2"`, and the next in its group has `"3"`.',
    fix="Give every member the same count.",
)
def pod_group_inconsistent(subject: Subject) -> Iterator[Fault]:
    pod = subject.gang
    if not (isinstance(pod, Pod) and pod.claim and pod.claim.total.count is not None):
        return
    claim = pod.claim
    # The members that were admitted agree with each other, so one of them speaks for all.
    members = subject.lookups.each(pod.meta.kind, pod.meta.namespace, Pod, claim.tag)
    other = next(
        (each for each in members if each.meta.name != pod.meta.name and not each.meta.terminating), None
    )
    if other and other.claim and other.claim.total.count not in (None, claim.total.count):
        yield Fault(
            claim.total.field,
            f"{claim.total.field} is {claim.total.count}, but pod {quoted(other.meta.name)} of the same "
            f"group has {other.claim.total.count}, so Kueue would never admit it. Give every member the "
            "same count.",
        )
