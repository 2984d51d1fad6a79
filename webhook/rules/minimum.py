"""Rules on whether a gang's minimum can ever be met."""

from collections.abc import Iterator

from webhook.model.finding import Fault, Mode
from webhook.model.minimum import pod_total
from webhook.model.shape import Wait
from webhook.plan.gang import Gang, Member, Origin, Quorum
from webhook.plan.gang_plan import EVERY_FORM, Form, GangPlan
from webhook.plan.rule import Nature, rule
from webhook.wording import clipped, listed, pods, quoted, sentence


def _quorums(plan: GangPlan) -> list[Quorum]:
    return [*plan.quorums, *[quorum for gang in plan.gangs for quorum in gang.quorums]]


@rule(
    "min-available-invalid",
    Mode.DENY,
    EVERY_FORM,
    summary="A minimum is negative or not a whole number. Zero is legal.",
    reason="Operators refuse such a value where nobody sees it, or fall back to 1, which is no gang.",
    example='A Deployment has the annotation `scheduling.volcano.sh/group-min-member: "two"`.',
    fix="Write a whole number, 0 or more.",
)
def min_available_invalid(plan: GangPlan) -> Iterator[Fault]:
    for quorum in _quorums(plan):
        if (minimum := quorum.minimum).invalid:
            problem = f"The gang's minimum is {clipped(minimum.invalid)}, which is not a number of pods."
            yield Fault(minimum.field, problem, "Set it to a whole number, 0 or more.", minimum.field)


def _census(quorum: Quorum, most: int) -> str:
    counted = [f"{role.most} {clipped(role.name, 20)}" for role in quorum.roles if role.most]
    return pods(most) + (f" ({listed(counted, 3)})" if len(counted) > 1 else "")


@rule(
    "min-available-exceeds-replicas",
    Mode.DENY,
    (Form.JOB, Form.GROUP),
    summary="A job's, role's, owned group's or pod set's minimum is above the pods that can ever exist. "
    "Never at zero replicas, and only a warning for a Deployment or StatefulSet.",
    reason="The scheduler waits for pods that will never be created, so the job stays Pending.",
    example="An MPIJob has one launcher, two workers and `minAvailable: 5`.",
    fix="Lower the minimum, or raise the replicas.",
)
def min_available_exceeds_replicas(plan: GangPlan) -> Iterator[Fault]:
    for quorum in _quorums(plan):
        minimum, most = quorum.minimum, quorum.most
        # At zero replicas a job is merely switched off.
        if minimum.value and most and minimum.value > most:
            basis = minimum.basis + quorum.basis
            stated = f"The minimum {'is' if minimum.written else 'defaults to'} {pods(minimum.value)}"
            outcome = "so it can't start at this size" if basis.guess else "so it would never start"
            problem = f"{stated}, but {quorum.holder} has only {_census(quorum, most)}, {outcome}."
            fix = f"Set it to {most}." if plan.ranks else f"Set it to {most} or less."
            yield Fault(minimum.field, problem, fix, quorum.about, basis)


def _early(member: Member) -> int | None:
    """How many of its pods exist while none of the gang is scheduled."""
    return member.early if member.wait else member.most


def _held_back(gang: Gang, early: int) -> tuple[Member, Wait] | None:
    """A member whose later pods the minimum counts on."""
    late = [(member, member.wait) for member in gang.members if member.wait and member.most != member.early]
    for member, wait in late:
        if member.floor > (member.early or 0):
            return member, wait
    # A minimum above all of the pods is another rule's fault.
    return late[0] if late and early < gang.needs and (gang.most is None or gang.needs <= gang.most) else None


def _deadlock_fix(plan: GangPlan, gang: Gang, wait: Wait, early: int) -> str:
    # A lower minimum must also switch off a waiting role's own, by falling below the sum of them all.
    own = [(member.wait, member.role.minimum.value or 0) for member in gang.members if member.role.minimum]
    workable = (
        min(early, sum(least for _, least in own) - 1)
        if any(late and least for late, least in own)
        else early
    )
    fixes = []
    # Where only a controller's first pod starts alone, a minimum of that pod would be no gang.
    if workable >= max(plan.ranks, 1) and wait.roles:
        if gang.origin is Origin.NAMED:
            fixes.append(f"lower that group's minimum to {workable}")
        elif gang.minimum and gang.minimum.field:
            fixes.append(f"set it to {workable}")
    return sentence(
        ", or ".join([*fixes, wait.fix] if wait.fix else fixes) or "have all of its pods created together"
    )


@rule(
    "min-available-deadlock",
    Mode.DENY,
    (Form.JOB, Form.GROUP),
    summary="The minimum counts pods that are created only after others run (`WaitForWorkersReady`, "
    "`dependsOn`, `InOrder`, `OrderedReady`, exclusive placement).",
    reason="The gang waits for the later pods, and the later pods wait for the gang.",
    example="A Volcano-scheduled MPIJob has `launcherCreationPolicy: WaitForWorkersReady` and the default "
    "minimum, which counts the launcher.",
    fix="Lower the minimum to the pods that start first, or start all pods together.",
)
def min_available_deadlock(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        if not (gang.waits_for_pods and gang.minimum and any(member.wait for member in gang.members)):
            continue
        early = pod_total(_early(member) for member in gang.members)
        if early is None or not gang.needs or not (held := _held_back(gang, early)):
            continue
        member, wait = held
        if wait.roles:
            order = f"but {quoted(member.role.name)} waits for the others to run"
        else:
            order = "but the rest wait until the first runs"
        yield Fault(
            gang.minimum.field or wait.field,
            f"{gang.stated()}, {order}, so none would start.",
            _deadlock_fix(plan, gang, wait, early),
            basis=gang.basis + gang.enforcement + gang.minimum.basis + wait.basis,
            related=wait.field,
        )


@rule(
    "min-available-rollout",
    Mode.WARN,
    (Form.JOB,),
    summary="A Deployment's rolling update can never bring up `group-min-member` new pods.",
    reason="Each ReplicaSet is a gang of its own. The new one waits for pods that the update holds back.",
    example='A Deployment has 2 replicas, the default strategy and `group-min-member: "2"`.',
    fix="Raise `maxSurge` or `maxUnavailable`, or use the `Recreate` strategy.",
)
def min_available_rollout(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        # Each ReplicaSet gets an automatic group of its own. In a named one, the old pods count too.
        controller = (
            gang.members[0].role.controller
            if gang.origin is Origin.AUTOMATIC and gang.waits_for_pods
            else None
        )
        rollout = controller.rollout if controller else None
        if rollout and rollout.value < gang.needs <= (gang.most or 0):
            yield Fault(
                rollout.field,
                f"A rolling update brings up {pods(rollout.value)} at a time, but group-min-member is "
                f"{gang.needs}, so it would never finish.",
                f"Set maxSurge to {gang.needs}, or use strategy Recreate.",
                basis=gang.enforcement,
            )


@rule(
    "min-available-below-size",
    Mode.WARN,
    (Form.JOB,),
    summary="A Kubeflow job that needs all of its ranks has a lower minimum. Never for an elastic job or a "
    "minimum of 0. An MPIJob needs only its workers.",
    reason="Part of the job starts, does no work, and holds its resources while it waits for the rest.",
    example="A PyTorchJob has eight pods, no `elasticPolicy` and `minAvailable: 4`.",
    fix="Set the minimum to the number of pods, or make the job elastic.",
    nature=Nature.FIT,
)
def min_available_below_size(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        minimum, is_whole_job = gang.minimum, len(gang.members) == len(plan.pods)
        if minimum and minimum.written and is_whole_job and 0 < gang.needs < plan.ranks:
            which = "that minimum" if gang.origin is Origin.NAMED else "it"
            yield Fault(
                minimum.field,
                f"{gang.stated()}, but this {plan.meta.kind.display} needs {pods(plan.ranks)} to do any "
                "work, so part of it may start and wait.",
                f"Set {which} to {gang.most or plan.ranks}.",
                basis=gang.basis,
            )
