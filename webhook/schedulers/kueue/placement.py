"""Which nodes Kueue sends a role's pods to, and how close together it keeps them."""

from collections.abc import Iterator, Sequence

from webhook.model.fields import parse_int
from webhook.model.finding import Fault
from webhook.model.needs import TOLERATES_ALL, Constraint, Term, Toleration, label_term
from webhook.model.selector import Requirement
from webhook.model.shape import Role
from webhook.model.value import Basis, Value, guess
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Member
from webhook.plan.placement import DIRECT, Area, Confinement, Route
from webhook.schedulers.kueue.flavors import (
    Choice,
    Reason,
    choices,
    flavors_of,
    topology_of,
    topology_request,
)
from webhook.schedulers.kueue.keys import (
    MULTIKUEUE,
    PROVISIONING,
    REQUIRED_TOPOLOGY,
    SLICE_SIZE,
    SLICE_TOPOLOGY,
)
from webhook.schedulers.kueue.objects import (
    ADMISSION_CHECK,
    LOCAL_QUEUE,
    TOPOLOGY,
    AdmissionCheck,
    ClusterQueue,
    Flavor,
)
from webhook.schedulers.kueue.queues import cluster_queue_of
from webhook.wording import listed, quoted

# Kueue writes a flavor's selector into a job as it resumes it, and refusing that would strand the job.
_MAY_BE_KUEUES = guess("Kueue may have added that selector.")
_WITH_TOPOLOGIES = guess("Before 0.14, Kueue may ignore this.")


def _checks(queue: ClusterQueue, flavors: Sequence[Flavor], context: Context) -> list[AdmissionCheck | None]:
    """Those that apply under any of these flavors. None for one that is missing or unknown."""
    names = {flavor.meta.name for flavor in flavors}
    return [
        context.lookups.find((ADMISSION_CHECK, "", check), AdmissionCheck)
        for check in queue.admission_checks
        if check not in queue.checked_flavors or not names.isdisjoint(queue.checked_flavors[check])
    ]


def _considered(flavor: Flavor, levels: Sequence[str]) -> Term:
    """Kueue counts a node only if it has the flavor's labels, and that of every level."""
    return label_term(flavor.labels) + tuple([Requirement(level, "Exists") for level in levels])


def _levels(choice: Choice, context: Context) -> list[tuple[Flavor, tuple[str, ...]]]:
    """Each usable flavor with its Topology's levels. Empty unless they all have one."""
    found = [(flavor, each.levels) for flavor in choice.usable if (each := topology_of(flavor, context))]
    return found if len(found) == len(choice.usable) else []


def _named(flavors: Sequence[Flavor]) -> str:
    return f"flavor{'s' * (len(flavors) > 1)} {listed([quoted(flavor.meta.name) for flavor in flavors], 2)}"


def route(role: Role, gang: Gang, context: Context) -> Route | None:
    if gang.queue is None:
        return DIRECT
    queue = cluster_queue_of(gang.queue, context)
    if queue is None:
        return None
    known = [flavor for flavor in flavors_of(queue, context).values() if flavor]
    made = choices(role.template, queue, context)
    if made and any(each.is_complete and not each.usable for each in made):
        return None
    is_settled = made is not None and all(each.is_complete for each in made)
    usable = [flavor for each in made or () for flavor in each.usable]
    checks = _checks(queue, usable, context) if is_settled else _checks(queue, known, context)
    if len(known) < len(flavors_of(queue, context)) and queue.checked_flavors:
        return None
    if any(check is None or check.controller in (MULTIKUEUE, PROVISIONING) for check in checks):
        return None
    keys = [context.key(LOCAL_QUEUE, gang.queue.name.value), queue.meta.key]
    basis = Basis((*keys, *(flavor.meta.key for flavor in usable))) + gang.queue.name.basis
    if context.operation == "UPDATE":
        basis += _MAY_BE_KUEUES
    # Any AdmissionCheck may add tolerations.
    tolerations: tuple[Toleration, ...] = TOLERATES_ALL
    if not (made and is_settled):
        return Route(
            tolerations=() if is_settled and not checks else tolerations,
            may_add_more=bool(checks) or not is_settled,
            basis=basis,
        )
    if not checks:
        tolerations = tuple(dict.fromkeys(each for flavor in usable for each in flavor.tolerations))
    constraints = [
        Constraint(tuple([label_term(flavor.labels) for flavor in each.usable]), source=_named(each.usable))
        for each in made
        if all(flavor.labels for flavor in each.usable)
    ]
    topology = None
    if levelled := next(filter(None, (_levels(each, context) for each in made)), None):
        request = topology_request(role.template)
        topology = Constraint(
            tuple([_considered(*each) for each in levelled]),
            request.field if request else "",
            f"Topology {quoted(levelled[0][0].topology)}",
        )
        basis += Basis(tuple([(TOPOLOGY, "", flavor.topology) for flavor, _ in levelled]))
    return Route(
        constraints=tuple(constraints),
        tolerations=tolerations,
        topology=topology,
        may_add_more=bool(checks or topology) or any(each.usable[1:] for each in made),
        basis=basis,
    )


def has_topologies(gang: Gang, context: Context) -> bool:
    queue = cluster_queue_of(gang.queue, context)
    return queue is not None and any(each and each.topology for each in flavors_of(queue, context).values())


def _unoffered(role: Role, choice: Choice, queue: ClusterQueue, context: Context) -> Fault | None:
    """For a role that some flavor would take, but for its topology."""
    by_reason = {refusal.reason: refusal for refusal in reversed(choice.refusals)}
    whose = f"no flavor that it can use in ClusterQueue {quoted(queue.meta.name)}"
    if refusal := by_reason.get(Reason.NO_LEVEL):
        topology = topology_of(refusal.flavor, context)
        problem = f"A pod asks for topology level {quoted(refusal.key)}, but {whose} has it."
        return Fault(
            refusal.field,
            problem,
            f"Use one of: {listed(topology.levels if topology else (), 3)}.",
            role.name,
        )
    if refusal := by_reason.get(Reason.NO_TOPOLOGY):
        problem = f"A pod asks for a topology, but {whose} has one."
        return Fault(refusal.field, problem, "Remove it, or use another queue.", role.name, _WITH_TOPOLOGIES)
    return None


def _confinement(
    role: Role, level: Value[str], pods: int, choice: Choice, context: Context
) -> Confinement | None:
    levelled = _levels(choice, context)
    if not levelled or pods < 1:
        return None
    return Confinement(
        field=level.field,
        domain=quoted(level.value),
        areas=tuple(
            [
                Area((_considered(flavor, levels),), levels=levels[: levels.index(level.value) + 1])
                for flavor, levels in levelled
                if level.value in levels
            ]
        ),
        members=(Member(role, pods, pods),),
        needed=pods,
        fix="require a wider level",
        about=role.name,
    )


def topology(gang: Gang, context: Context) -> Iterator[Fault | Confinement]:
    asking = [each for each in gang.members if each.floor and topology_request(each.role.template)]
    if not (queue := cluster_queue_of(gang.queue, context) if asking else None):
        return
    for member in asking:
        role, marks = member.role, member.role.template.marks
        required = [(marks[REQUIRED_TOPOLOGY], member.floor)] if REQUIRED_TOPOLOGY in marks else []
        if SLICE_TOPOLOGY in marks and SLICE_SIZE in marks:
            required.append(
                (marks[SLICE_TOPOLOGY], min(parse_int(marks[SLICE_SIZE].value) or 0, member.floor))
            )
        for choice in (each for each in choices(role.template, queue, context) or () if each.is_complete):
            if choice.usable:
                yield from filter(None, (_confinement(role, *each, choice, context) for each in required))
            elif fault := _unoffered(role, choice, queue, context):
                yield fault
