"""Rules on priority classes."""

from collections.abc import Iterator

from webhook.context.membership import in_force
from webhook.context.priority import (
    Inherited,
    default_priority,
    effective_class,
    find_class,
    inherited_class,
    injectable,
    own_class,
    quota_refusal,
)
from webhook.context.subject import Subject, makes_own_group, owning_job
from webhook.model.cluster import PRIORITY_CLASS
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Gang, Group, Job, Pod, Workload
from webhook.model.record import ClassRef
from webhook.model.role import Role
from webhook.model.size import Size
from webhook.model.view import Gap
from webhook.model.wording import quoted
from webhook.rules.rule import EVERY_FORM, UNDER_A_GANG_SCHEDULER, UNDER_KUEUE, rule


def named_classes(gang: Gang) -> list[ClassRef]:
    refs = (gang.priority_class, gang.workload_class, *[role.template.priority_class for role in gang.roles])
    return [ref for ref in refs if ref]


@rule(
    "priority-class-not-found",
    Mode.DENY,
    EVERY_FORM,
    summary="A job, group or Workload names a PriorityClass or WorkloadPriorityClass that doesn't exist.",
    reason="Volcano silently runs such a group at the default priority, Kueue never makes the Workload, "
    "and the API server refuses such pods.",
    example="A PodGroup has `priorityClassName: hihg`.",
    fix="Correct the name, or create the class before what uses it.",
)
def priority_class_not_found(subject: Subject) -> Iterator[Fault]:
    for ref in named_classes(subject.gang):
        key = (ref.kind, "", ref.name)
        if subject.lookups.get(key) is Gap.ABSENT:
            yield Fault(
                ref.field,
                f"{ref.field} is {quoted(ref.name)}, but there is no such {ref.kind.name}."
                f"{subject.lookups.suggestion(key)} Correct the name, or create the class first.",
                about=f"{ref.kind.name}/{ref.name}",
            )


@rule(
    "priority-class-withheld",
    Mode.WARN,
    (Job, Pod),
    summary="The job's class won't be given to its pods, because a scoped ResourceQuota would refuse them.",
    reason="A pod at the default priority is better than no pod, but its submitter expects otherwise.",
    example='A job names class `high`, and a quota scoped to `high` has `pods: "0"`.',
    fix="Raise the quota, set the requests and limits that it requires, or use another class.",
)
def priority_class_withheld(subject: Subject) -> Iterator[Fault]:
    if "priority-class" not in subject.policy.mutations or subject.is_part:
        return
    heirs: dict[Inherited, list[tuple[Size, int]]] = {}
    for role in subject.gang.roles:
        inherited = None if own_class(subject, role.template) else inherited_class(subject, role.template)
        if inherited and role.count:
            heirs.setdefault(inherited, []).append((role.template.size, role.count))
    for inherited, sizes in heirs.items():
        refusal = quota_refusal(subject, inherited.name, sizes)
        if refusal and injectable(subject, inherited):
            field = inherited.field or "spec.priorityClassName"
            yield Fault(
                field,
                f"{field}: pods that don't fit won't get class {quoted(inherited.name)}, since {refusal}. "
                "Meet or raise that quota, or use another class.",
                about=inherited.name,
            )


def _contradicts_job(subject: Subject, group: Group) -> Iterator[Fault]:
    own = group.workload_class or group.priority_class
    job = owning_job(subject) if own and not group.automatic else None
    if own is None or job is None:
        return
    expected = job.kueue_class if isinstance(group, Workload) else job.group_class
    # A job that names only its pods' class says nothing about a WorkloadPriorityClass.
    if expected is None or (own.kind is not PRIORITY_CLASS and expected.kind is PRIORITY_CLASS):
        return
    if (own.kind, own.name) != (expected.kind, expected.name):
        yield Fault(
            own.field,
            f"{own.field} is {quoted(own.name)}, but its {job.meta.kind.display} {quoted(job.meta.name)} "
            f"names {expected.kind.name} {quoted(expected.name)}. Use that, or change the job's "
            f"{expected.field}.",
            about=own.name,
        )


def _priority(subject: Subject, number: int | None, ref: ClassRef | None) -> int | None:
    if number is not None:
        return number
    if ref is None:
        return default_priority(subject) if subject.lookups.knows_all(PRIORITY_CLASS) else None
    found = find_class(subject, ref)
    return found.value if found else None


def _differs_from_native_group(subject: Subject) -> Iterator[Fault]:
    gang = subject.gang
    for membership, group in in_force(subject):
        if not group.pods_must_match:
            continue
        expected = _priority(subject, group.priority.value if group.priority else None, group.priority_class)
        for template in (role.template for role in membership.roles):
            ref = template.priority_class
            # A template with no class gets the group's.
            if ref is None and not isinstance(gang, Pod):
                continue
            actual = _priority(subject, gang.priority if isinstance(gang, Pod) else None, ref)
            if expected is not None and actual is not None and actual != expected:
                field = ref.field if ref else "spec.priorityClassName"
                fix = (
                    f"Set it to {quoted(group.priority_class.name)}."
                    if group.priority_class
                    else "Remove it."
                )
                yield Fault(
                    field,
                    f"{field} gives priority {actual}, but group {quoted(group.meta.name)} has {expected}, "
                    f"and Kubernetes fails a group whose pods differ from it. {fix}",
                    about=ref.name if ref else "",
                )


@rule(
    "priority-mismatch",
    Mode.DENY,
    EVERY_FORM,
    summary="A group's or Workload's class contradicts the one that its owning job names; or, from "
    "Kubernetes 1.37, a pod's priority differs from its native group's.",
    reason="The gang would be queued and preempted at a priority that its job didn't ask for, until the "
    "operator reverts the edit. Kubernetes 1.37 fails such a group outright.",
    example="An MPIJob names class `high`, and its PodGroup is given `low`.",
    fix="Change the class on the job; its operator passes that on.",
)
def priority_mismatch(subject: Subject) -> Iterator[Fault]:
    gang = subject.gang
    return _contradicts_job(subject, gang) if isinstance(gang, Group) else _differs_from_native_group(subject)


def _classes_over_roles(subject: Subject) -> Iterator[tuple[ClassRef | None, tuple[Role, ...]]]:
    """Each group's class, with the roles that are in that group."""
    gang, scheduler = subject.gang, subject.scheduler
    has_class = scheduler is not None and scheduler.groups_have_class
    if isinstance(gang, Group):
        if has_class and gang.priority_class and not gang.automatic and (job := owning_job(subject)):
            yield gang.priority_class, job.roles
        return
    if isinstance(gang, Job) and makes_own_group(subject):
        yield gang.group_class if has_class else gang.priority_class, gang.roles
    for membership, group in in_force(subject):
        if not (group.automatic or group.of_leader or group.pods_must_match):
            yield group.priority_class, membership.roles


@rule(
    "pod-priority-below-group",
    Mode.WARN,
    UNDER_A_GANG_SCHEDULER,
    summary="A role's own class is lower than its group's. Never compared with a WorkloadPriorityClass.",
    reason="The gang is queued at its group's priority, but those pods are evicted at their own, and the "
    "job can't go on without them.",
    example="An MPIJob names class `high`, and its Worker template names `low`.",
    fix="Remove the role's class, or raise it. If the difference is meant, set the rule to `ignore`.",
)
def pod_priority_below_group(subject: Subject) -> Iterator[Fault]:
    for group_class, roles in _classes_over_roles(subject):
        for role in roles:
            ref = own_class(subject, role.template)
            if group_class is None or ref is None or ref.name == group_class.name:
                continue
            own, groups = find_class(subject, ref), find_class(subject, group_class)
            if own and groups and own.value < groups.value:
                on_group = isinstance(subject.gang, Group)
                whose = "Its job's " if on_group else ""
                yield Fault(
                    group_class.field if on_group else ref.field,
                    f"{whose}{ref.field} is {quoted(ref.name)} ({own.value}), "
                    f"below the gang's {quoted(group_class.name)} ({groups.value}), so those pods are "
                    f"evicted first. Set it to {quoted(group_class.name)}.",
                    about=role.name,
                )


@rule(
    "workload-priority-value",
    Mode.WARN,
    (Workload,),
    summary="A new Workload's number differs from its class's. Later edits of `spec.priority` are fine.",
    reason="Kueue orders Workloads by the number alone.",
    example="A Workload names WorkloadPriorityClass `urgent` (9000) and has `priority: 1`.",
    fix="Set `spec.priority` to the class's value.",
)
def workload_priority_value(subject: Subject) -> Iterator[Fault]:
    group = subject.gang
    if not (isinstance(group, Workload) and group.priority and subject.creating):
        return
    named = find_class(subject, group.workload_class or group.priority_class)
    if named and named.value != group.priority.value:
        yield Fault(
            group.priority.field,
            f"{group.priority.field} is {group.priority.value}, but {named.meta.kind.name} "
            f"{quoted(named.meta.name)} is {named.value}, and Kueue goes by the number. Set it to "
            f"{named.value}.",
        )


def _queueing_priority(subject: Subject) -> int | None:
    gang = subject.gang
    if isinstance(gang, Workload):
        return gang.priority.value if gang.priority else None
    queued = any(queue.scheduler.admits for queue in gang.queues)
    named = find_class(subject, gang.kueue_class if queued and isinstance(gang, Job) else gang.workload_class)
    return named.value if named else None


@rule(
    "priority-inversion",
    Mode.WARN,
    UNDER_KUEUE,
    summary="Workload priority is positive, while the pods' class is below the cluster's default pod "
    "priority.",
    reason="Kueue admits the job ahead of others, and then any ordinary pod can preempt its pods.",
    example="A Job has WorkloadPriorityClass `urgent` (9000), and its template has class `scavenger` (-10).",
    fix="Give the pods a higher class. An admin can map one with `gangkeeper.io/pod-priority-class` on the "
    "WorkloadPriorityClass.",
)
def priority_inversion(subject: Subject) -> Iterator[Fault]:
    queueing = _queueing_priority(subject)
    if queueing is None or queueing <= 0:
        return
    for role in subject.gang.roles:
        effective = effective_class(subject, role.template)
        if effective and effective[0].value < (default := default_priority(subject)):
            found, field = effective[0], effective[1] or f"{role.template.path}spec.priorityClassName"
            yield Fault(
                field,
                f"{field} gives pods class {quoted(found.meta.name)} ({found.value}), so although the job "
                f"queues at {queueing}, any ordinary pod ({default}) can preempt them. Use a class of "
                f"{default} or more.",
                about=role.name,
            )
