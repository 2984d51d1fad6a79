"""Rules on whether a gang's minimum can ever be met."""

from collections.abc import Iterator

from webhook.context.demand import Demand, demands, role_named
from webhook.context.membership import gets_automatic_group
from webhook.context.subject import Subject, makes_own_group, owning_job
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Group, Job, Pod, Workload, pod_total
from webhook.model.role import Minimum, Role
from webhook.model.wording import clipped, listed, pods, quoted
from webhook.rules.rule import EVERY_FORM, rule


def _overall_minimum(subject: Subject) -> Minimum | None:
    """None where nothing reads it, as with Volcano's annotation on a job for another scheduler."""
    gang = subject.gang
    if gang.minimum is None or not isinstance(gang, Job) or gang.operator.gang_by_flag:
        return gang.minimum
    return gang.minimum if makes_own_group(subject) or gets_automatic_group(subject) else None


def _census(roles: tuple[Role, ...], total: int) -> str:
    counted = [f"{role.ceiling} {clipped(role.name, 20)}" for role in roles if role.ceiling]
    return pods(total) + (f" ({listed(counted, 3)})" if len(counted) > 1 else "")


@rule(
    "min-available-invalid",
    Mode.DENY,
    EVERY_FORM,
    summary="A minimum is negative or not a whole number. Zero is legal.",
    reason="Operators refuse such a value where nobody sees it, or fall back to 1, which is no gang.",
    example='A Deployment has the annotation `scheduling.volcano.sh/group-min-member: "two"`.',
    fix="Write a whole number, 0 or more.",
)
def min_available_invalid(subject: Subject) -> Iterator[Fault]:
    gang = subject.gang
    minimums = [_overall_minimum(subject)]
    for role in gang.roles:
        minimums += role.minimum, role.partial_minimum
    if isinstance(gang, Group):
        minimums += [minimum for _, minimum in gang.role_minimums]
    elif isinstance(gang, Pod) and gang.claim:
        minimums.append(gang.claim.total)
    for minimum in minimums:
        if minimum and minimum.invalid:
            message = f"{minimum.field} is {clipped(minimum.invalid)}. Set it to a whole number, 0 or more."
            yield Fault(minimum.field, message, about=minimum.field)


def _above(minimum: Minimum | None, ceiling: int | None) -> bool:
    # At zero replicas a job is merely switched off.
    return bool(minimum and minimum.count and ceiling and minimum.count > ceiling)


def _too_high(
    minimum: Minimum, holder: str, census: str, ceiling: int, about: str, fatal: bool = True
) -> Fault:
    stated = f"needs {minimum.count} pods" if minimum.derived else f"is {minimum.count}"
    outcome = "so it would never start" if fatal else "so it can't start at this size"
    fix = f"Ask for {ceiling} or fewer." if minimum.derived else f"Set it to {ceiling} or less."
    return Fault(
        minimum.field, f"{minimum.field} {stated}, but {holder} has {census}, {outcome}. {fix}", about, fatal
    )


def _group_above_job(group: Group, job: Job) -> Iterator[Fault]:
    holder = f"its {job.meta.kind.display} {quoted(job.meta.name)}"
    fatal = not job.operator.autoscaled
    ceiling = (job.ceiling or 0) * (job.copies or 0)
    if group.minimum and _above(group.minimum, ceiling):
        census = _census(job.roles, ceiling) if job.copies == 1 else pods(ceiling)
        yield _too_high(group.minimum, holder, census, ceiling, "", fatal)
    for task, minimum in group.role_minimums:
        role = role_named(job.roles, task)
        if role and role.ceiling and job.copies == 1 and _above(minimum, role.ceiling):
            enforced = fatal and task in group.enforced_role_minimums
            yield _too_high(
                minimum, holder, f"{pods(role.ceiling)} in that role", role.ceiling, task, enforced
            )


@rule(
    "min-available-exceeds-replicas",
    Mode.DENY,
    (Job, Group, Workload),
    summary="A job's, role's, owned group's or pod set's minimum is above the pods that can ever exist. "
    "Never at zero replicas, and only a warning for a Deployment or StatefulSet.",
    reason="The scheduler waits for pods that will never be created, so the job stays Pending.",
    example="An MPIJob has one launcher, two workers and `minAvailable: 5`.",
    fix="Lower the minimum, or raise the replicas.",
)
def min_available_exceeds_replicas(subject: Subject) -> Iterator[Fault]:
    gang = subject.gang
    if isinstance(gang, Job):
        if gang.copies == 0:
            return
        minimum, ceiling = _overall_minimum(subject), gang.ceiling
        if minimum and not minimum.derived and ceiling and _above(minimum, ceiling):
            name = gang.roles[0].name if subject.is_part else ""
            holder = f"each Job of {quoted(name)}" if name else f"this {subject.kind}"
            yield _too_high(
                minimum, holder, _census(gang.roles, ceiling), ceiling, name, not gang.operator.autoscaled
            )
    elif isinstance(gang, Group) and (job := owning_job(subject)):
        yield from _group_above_job(gang, job)
    for role in gang.roles:
        for minimum in (role.minimum, role.partial_minimum):
            if minimum and role.ceiling and _above(minimum, role.ceiling):
                holder = quoted(role.name) if role.name else f"this {subject.kind}"
                yield _too_high(minimum, holder, pods(role.ceiling), role.ceiling, f"role {role.name}")


def _deadlock_fix(demand: Demand, early: int) -> str:
    """A lower minimum must also switch off a waiting role's own, by falling below the sum of them all."""
    waiting_floor = any(role.waits_for and role.minimum and role.minimum.count for role in demand.roles)
    own_sum = sum(role.minimum.count or 0 for role in demand.roles if role.minimum)
    workable = min(early, own_sum - 1) if waiting_floor else early
    fixes = []
    if workable > 0 and demand.joined:
        fixes.append(f"lower that group's minimum to {workable}")
    elif workable > 0 and demand.minimum.field:
        fixes.append(f"set it to {workable}")
    if demand.job and demand.job.operator.start_order_fix:
        fixes.append(demand.job.operator.start_order_fix)
    fix = ", or ".join(fixes) or "lower the minimum"
    return f"{fix[0].upper()}{fix[1:]}."


@rule(
    "min-available-deadlock",
    Mode.DENY,
    (Job, Group),
    summary="The minimum counts pods that are created only after others run (`WaitForWorkersReady`, "
    "`dependsOn`, `InOrder`).",
    reason="The gang waits for the later pods, and the later pods wait for the gang.",
    example="A Volcano-scheduled MPIJob has `launcherCreationPolicy: WaitForWorkersReady` and the default "
    "minimum, which counts the launcher.",
    fix="Lower the minimum to the pods that start first, or start all pods together.",
)
def min_available_deadlock(subject: Subject) -> Iterator[Fault]:
    for demand in demands(subject):
        waiting = [
            (role, floor) for role, floor in zip(demand.roles, demand.floors, strict=True) if role.waits_for
        ]
        if not waiting:
            continue
        early = pod_total(role.ceiling for role in demand.roles if not role.waits_for)
        late = next((role for role, floor in waiting if floor), None)
        if late is None and early is not None and demand.count > early:
            total = pod_total(role.ceiling for role in demand.roles)
            late = next((role for role, _ in waiting if role.ceiling != 0), None)
            late = late if total is None or demand.count <= total else None
        if late is None or early is None:
            continue
        config = subject.config(demand.scheduler)
        yield Fault(
            demand.minimum.field or late.waits_for,
            f"{demand.stated()}, counting {quoted(late.name)}, which {late.waits_for} holds back until "
            f"others run, so none would start. {_deadlock_fix(demand, early)}",
            fatal=config is None or config.holds_gangs,
        )


@rule(
    "min-available-rollout",
    Mode.WARN,
    (Job,),
    summary="A Deployment's rolling update can never bring up `group-min-member` new pods.",
    reason="Each ReplicaSet is a gang of its own. The new one waits for pods that the update holds back.",
    example='A Deployment has 2 replicas, the default strategy and `group-min-member: "2"`.',
    fix="Raise `maxSurge` or `maxUnavailable`, or use the `Recreate` strategy.",
)
def min_available_rollout(subject: Subject) -> Iterator[Fault]:
    job = subject.gang
    if not (isinstance(job, Job) and job.rollout):
        return
    minimum = _overall_minimum(subject)
    if minimum and minimum.count and job.rollout.value < minimum.count <= (job.ceiling or 0):
        yield Fault(
            job.rollout.field,
            f"{job.rollout.field} brings up {pods(job.rollout.value)} at a time, but group-min-member is "
            f"{minimum.count}, so an update would never finish. Set maxSurge to {minimum.count}, or use "
            "strategy Recreate.",
        )


@rule(
    "min-task-member-unknown-role",
    Mode.DENY,
    (Group,),
    summary="`minTaskMember` names a role that the owning job lacks.",
    reason="Volcano waits for pods of that role, and there will be none.",
    example="A group has `minTaskMember: {wroker: 2}`, and its job's task is `worker`.",
    fix="Use the name of one of the job's roles.",
)
def min_task_member_unknown_role(subject: Subject) -> Iterator[Fault]:
    group = subject.gang
    job = owning_job(subject) if isinstance(group, Group) and group.role_minimums else None
    if not isinstance(group, Group) or job is None:
        return
    names = [role.template.task or role.name.lower() for role in job.roles]
    # Where a job doesn't name its roles, Volcano derives them from its pods' names.
    if not names or not all(names):
        return
    for task, minimum in group.role_minimums:
        if minimum.count and role_named(job.roles, task) is None:
            yield Fault(
                minimum.field,
                f"{minimum.field} asks for {pods(minimum.count)}, but {job.meta.kind.display} "
                f"{quoted(job.meta.name)} has no role {quoted(task)}. Use one of: {listed(names)}.",
                about=task,
            )


@rule(
    "min-task-member-ignored",
    Mode.WARN,
    (Group,),
    summary="A hand-made group's `minTaskMember` adds up to more than `minMember`.",
    reason="Volcano then ignores every per-role minimum.",
    example="A group has `minMember: 2` and `minTaskMember: {ps: 1, worker: 2}`.",
    fix="Raise `minMember` to the sum.",
)
def min_task_member_ignored(subject: Subject) -> Iterator[Fault]:
    group = subject.gang
    if not (isinstance(group, Group) and group.role_minimums and group.minimum) or group.meta.owner:
        return
    summed = sum(minimum.count or 0 for _, minimum in group.role_minimums)
    if group.minimum.count is not None and summed > group.minimum.count:
        yield Fault(
            "spec.minTaskMember",
            f"spec.minTaskMember adds up to {summed}, but spec.minMember is {group.minimum.count}, so "
            f"Volcano ignores the per-role minimums. Set spec.minMember to {summed}.",
        )
