"""The minimum that KAI's pod-grouper derives for each kind of job."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.finding import Fault
from webhook.model.minimum import Minimum, default_minimum, parse_minimum, pod_total, product
from webhook.model.shape import JobShape, Role, Wait
from webhook.model.value import CERTAIN, Basis, guess
from webhook.plan.gang import Quorum
from webhook.plan.members import controller_quorum
from webhook.schedulers.kai.keys import MIN_MEMBER
from webhook.wording import quoted

_SINCE_0_16 = guess("This applies from KAI 0.16.")
_UP_TO_0_17 = guess("Releases after KAI 0.17 allow it.")
_NO_GROUP = "so KAI makes no group, and the pods stay Pending"
_MIN_AVAILABLE = "spec.runPolicy.schedulingPolicy.minAvailable"
_ONE_POD = default_minimum(1)
_REQUIRED_ROLES = {"MPIJob": ("Launcher", "Worker"), "XGBoostJob": ("Master", "Worker")}


class KaiDemand(Struct, frozen=True, gc=False):
    """What one group needs."""

    roles: Sequence[Role]
    """Those that are in the group, less any wait that KAI allows for."""
    minimum: Minimum | None
    floors: Mapping[str, int] = {}
    quorums: tuple[Quorum, ...] = ()
    flaws: tuple[Fault, ...] = ()
    """Why the group won't be made, or can't be filled."""


def _zero(minimum: Minimum | None, basis: Basis = _UP_TO_0_17) -> tuple[Fault, ...]:
    if minimum is None or minimum.value != 0:
        return ()
    return (Fault(minimum.field, f"The minimum is 0, {_NO_GROUP}.", "Set it to 1 or more.", basis=basis),)


def _without_waits(roles: Sequence[Role]) -> list[Role]:
    return [replace(role, waits=None) if role.waits else role for role in roles]


def one_pod(job: JobShape) -> KaiDemand:
    return KaiDemand(job.roles, _ONE_POD)


def spark(job: JobShape) -> KaiDemand:
    """The first pod is the driver, which then creates the executors."""
    return KaiDemand(job.roles, _ONE_POD, {job.roles[0].name: 1})


def batch_job(job: JobShape) -> KaiDemand:
    written = parse_minimum(job.marks.get(MIN_MEMBER))
    if written is None:
        return one_pod(job)
    return KaiDemand(job.roles, written, {}, (controller_quorum(written, job.roles[0], job),), _zero(written))


def _uncountable_roles(job: JobShape) -> Iterator[Fault]:
    names = [role.name for role in job.roles]
    for name in _REQUIRED_ROLES.get(job.meta.kind.name, ()):
        if name not in names:
            problem = f"This job has no role {name} and no minAvailable, {_NO_GROUP}."
            yield Fault("spec", problem, "Set", name, destination=_MIN_AVAILABLE)
    for size in (role.replicas for role in job.roles):
        if size and not (size.written and size.value != 0):
            fix = "Set it to 1 or more, or remove that role."
            problem = f"A role's replica count is {0 if size.written else 'unset'}, {_NO_GROUP}."
            yield Fault(size.field, problem, fix)


def kubeflow_job(job: JobShape) -> KaiDemand:
    """KAI leaves out an MPI launcher only until it exists. It holds nothing up, but has to fit too."""
    roles = _without_waits(job.roles)
    if job.minimum:
        return KaiDemand(roles, job.minimum, flaws=_zero(job.minimum))
    every_pod = default_minimum(pod_total(role.count for role in roles), _MIN_AVAILABLE)
    return KaiDemand(roles, every_pod, flaws=tuple(_uncountable_roles(job)))


def pytorch_job(job: JobShape) -> KaiDemand:
    """The master is always needed, and counts towards an elastic job's `minReplicas`."""
    demand = kubeflow_job(job)
    elastic = None if job.minimum else next((role.fewest for role in job.roles if role.fewest), None)
    return replace(
        demand,
        minimum=elastic or demand.minimum,
        floors={role.name: role.count or 0 for role in job.roles if role.name == "Master"},
        quorums=(Quorum(elastic, job.most, "this PyTorchJob", "elastic", job.roles),) if elastic else (),
    )


def _ray_pods(role: Role) -> int | None:
    if role.replicas is None:
        return 1
    return (role.fewest and role.fewest.value) or role.replicas.value


def _ray_flaws(role: Role) -> Iterator[Fault]:
    size, fewest = role.replicas, role.fewest
    if size is None or size.value is None:
        return
    if fewest and (fewest.value or 0) > size.value:
        problem = f"A worker group's replica count is below minReplicas, {_NO_GROUP}."
        yield Fault(size.field, problem, "Raise it to minReplicas.")
    elif role.suspended and size.value:
        problem = f"KAI counts the pods of {quoted(role.name)} although it is suspended, so none start."
        yield Fault(size.field, problem, "Set it and minReplicas to 0.")


def ray(job: JobShape) -> KaiDemand:
    """The head, and of each worker group its `minReplicas`, or its `replicas` if that is 0."""
    cluster = [role for role in job.roles if not role.waits]
    needed = [_ray_pods(role) for role in cluster]
    return KaiDemand(
        cluster,
        default_minimum(pod_total(needed)),
        {role.name: pods or 0 for role, pods in zip(cluster, needed, strict=True)},
        flaws=tuple([flaw for role in cluster for flaw in _ray_flaws(role)]),
    )


def leader_worker_set(job: JobShape) -> KaiDemand:
    """Under `LeaderReady`, KAI needs only the leader until that is placed, and then all pods."""
    leader_first = any(role.waits and role.waits.field.endswith("startupPolicy") for role in job.roles)
    return KaiDemand(_without_waits(job.roles) if leader_first else job.roles, default_minimum(job.most))


def _child_minimum(role: Role) -> Minimum:
    """Of each Job of one replicated job."""
    written = parse_minimum(role.controller.marks.get(MIN_MEMBER)) if role.controller else None
    size = role.replicas
    return written or Minimum(size.value if size else None, size.field if size else "", basis=_SINCE_0_16)


def _advised(wait: Wait, first_jobs: int) -> Wait:
    return replace(wait, fix=f"set annotation {MIN_MEMBER.key} to {first_jobs}")


def job_set(job: JobShape) -> KaiDemand:
    """Each replicated job starts whole. The group needs all of them, or as many as the annotation says."""
    written = parse_minimum(job.child_marks.get(MIN_MEMBER) or job.marks.get(MIN_MEMBER))
    in_order = any(role.waits and role.waits.field.endswith("startupPolicy") for role in job.roles)
    wanted = (written.value or 1) if written else 1 if in_order else len(job.roles)
    children = [(role, _child_minimum(role)) for role in job.roles]
    pods = {
        role.name: product(minimum.value, role.controller.copies if role.controller else 1)
        for role, minimum in children
    }
    first_jobs = sum(not role.waits for role in job.roles)
    chosen = sorted(children, key=lambda child: (bool(child[0].waits), pods[child[0].name] or 0))[:wanted]
    all_written = all(minimum.basis is CERTAIN for _, minimum in chosen)
    needed = pod_total(pods[role.name] for role, _ in chosen)
    stated = [written, *(minimum for _, minimum in children if minimum.basis is CERTAIN)]
    quorums = [controller_quorum(minimum, role, job) for role, minimum in children]
    return KaiDemand(
        [replace(role, waits=role.waits and _advised(role.waits, first_jobs)) for role in job.roles],
        Minimum(needed, "", False, CERTAIN if all_written else _SINCE_0_16),
        # Where more replicated jobs are ready than the group needs, KAI may start any of them.
        {role.name: pods[role.name] or 0 for role, _ in chosen} if first_jobs <= wanted else {},
        (*quorums, *([Quorum(written)] if written else ())),
        # Every release's pod-grouper refuses a JobSet's 0.
        tuple([flaw for each in stated for flaw in _zero(each, CERTAIN)]),
    )
