"""Rules on whether a job's pods could ever be placed on the cluster's nodes, even if those were empty."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from webhook.fit.nodes.bounds import Shortage
from webhook.fit.nodes.fitting import Fitting, fitting_of, needs_any_of
from webhook.fit.nodes.lack import MAY_GET_DEVICES_BACK, lack_of, size_shown
from webhook.fit.nodes.objects import MADE_FOR_A_POD, NODE
from webhook.fit.nodes.ties import given, way_round
from webhook.fit.pools.fit import UNKNOWN_MACHINES, PoolFitting, pools_beside
from webhook.fit.pools.growth import (
    filling_pools,
    growth_of,
    is_known_not_to_grow,
    is_open_to_any_node,
    may_grow,
)
from webhook.fit.pools.labels import HOSTNAME
from webhook.fit.pools.lack import lack_beside_pools, shortage_beside_pools
from webhook.model.finding import Fault, Mode
from webhook.model.shape import JobShape, Role
from webhook.model.value import CERTAIN, Basis, guess
from webhook.plan.demand import held_together
from webhook.plan.gang import Gang, Origin
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.placement import Confinement, EntryLimit
from webhook.plan.policy import Nodes
from webhook.plan.rule import Nature, rule
from webhook.rules.capacity import smaller_gang
from webhook.wording import amount_of, in_total, pods, quoted, sentence

_FORMS = (Form.JOB, Form.POD)
_NOT_NEEDED = guess("The job can start without these pods.")
_UNSEEN = guess("No autoscaler will see its pods.")
_OWN_NODES = guess("This assumes its pods don't run on Fargate.")
# As many as are reported. Finding what the nearest node lacks is the costly part.
_MAX_EXPLAINED = 8


def _on_todays_nodes(plan: GangPlan, faults: Iterable[Fault], counts_pools: bool = True) -> Iterator[Fault]:
    """What the policy's `nodes` makes of faults that more nodes could cure."""
    is_open = is_open_to_any_node(plan.context)
    found = [] if is_open else list(faults)
    if is_open and plan.policy.nodes is Nodes.AUTO:
        plan.context.lookups.note_unjudged(UNKNOWN_MACHINES)
    elif found and growth_of(plan.context):
        if not counts_pools:
            plan.context.lookups.note_unjudged("the topology of nodes that may be added")
        # A fast scale-up can overshoot a limit, and a pool is changed in a moment.
        yield from (replace(fault, only_warns=True) for fault in found if counts_pools)
    elif found:
        mode = Mode.DENY if plan.policy.nodes is Nodes.FIXED else None
        doubt = _OWN_NODES if plan.context.lookups.has_any(NODE, MADE_FOR_A_POD) else CERTAIN
        yield from (replace(fault, mode=mode, basis=fault.basis + doubt) for fault in found)


def _running_roles(plan: GangPlan) -> list[Role]:
    switched_off = isinstance(plan.subject, JobShape) and plan.subject.copies == 0
    return [] if switched_off else [each.role for each in plan.pods if each.role.most != 0]


def _lacks_topology(fitting: Fitting, role: Role) -> bool:
    """Whether there are nodes for its pods, but none with the labels of the topology's levels."""
    pod_fit, topology, node_index = fitting.pod_fit(role), fitting.route(role).topology, fitting.node_index
    if pod_fit is None or topology is None or pod_fit.selected:
        return False
    nodes = node_index.everything
    for constraint in pod_fit.constraints[:-1]:
        nodes &= node_index.allowed_by(constraint)
    return nodes != 0


def _need_for(fitting: Fitting, unfit: Sequence[Role]) -> dict[str, Basis]:
    """That the job can't start without a role's pods, by the path of its template."""
    plan, paths = fitting.plan, {role.template.path for role in unfit}
    starting = [role for role in _running_roles(plan) if role.count != 0]
    if plan.ranks or all(role.template.path in paths for role in starting):
        needed = {role.template.path: CERTAIN for role in starting}
        # A lower minimum lets a job start without some of its ranks.
        if not plan.ranks or not any(gang.minimum and gang.minimum.written for gang in plan.gangs):
            return needed
    needed = {}
    for gang in (gang for gang in plan.gangs if gang.needs):
        left_out = [member for member in gang.members if member.role.template.path in paths]
        too_few = needs_any_of([replace(member, floor=0) for member in left_out], gang.members, gang.needs)
        for member in (member for member in left_out if member.floor or too_few):
            path = member.role.template.path
            if path not in needed or needed[path].guess:
                needed[path] = held_together(gang)
    return needed


def _unplaceable_pods(plan: GangPlan) -> Iterator[Fault]:
    if not (fitting := fitting_of(plan)):
        return
    unfit = [role for role in _running_roles(plan) if fitting.fits_nowhere(role)]
    if pools := pools_beside(fitting) if unfit else None:
        unfit = list(filter(pools.fits_nowhere, unfit))
    needed = _need_for(fitting, unfit) if unfit else {}
    # Two roles may share a template.
    by_path = {role.template.path: role for role in unfit if not _lacks_topology(fitting, role)}
    for path in sorted(by_path, key=lambda path: path not in needed)[:_MAX_EXPLAINED]:
        role = by_path[path]
        if pod_fit := fitting.pod_fit(role):
            lack = lack_of(fitting.node_index, pod_fit, role.template.spec_field)
            if pools and (prospects := pools.of_role(role)):
                lack = lack_beside_pools(lack, pod_fit, prospects, pools.growth, role.template.spec_field)
            basis = needed.get(path, _NOT_NEEDED) + lack.basis + fitting.route(role).basis
            basis += role.template.size.basis
            if fitting.may_fit_with_devices_back(role):
                basis += MAY_GET_DEVICES_BACK
            yield Fault(lack.field, lack.problem, lack.fix, role.name, basis)


@rule(
    "pod-fits-no-node",
    Mode.WARN,
    _FORMS,
    nature=Nature.NODES,
    summary="No node, even an empty one, could take one of the job's pods, and no pool of an autoscaler "
    "could add one. It denies under `nodes: fixed`.",
    reason="The pod stays Pending, and its gang holds its place in the queue for ever.",
    example="Each worker asks for 8 GPUs, and the largest node has 4.",
    fix="Ask for less in each pod, correct the selector or affinity, or add a toleration.",
)
def pod_fits_no_node(plan: GangPlan) -> Iterator[Fault]:
    return _on_todays_nodes(plan, _unplaceable_pods(plan))


def _numbers(short: Shortage, needed: int, holder: str, verb: str) -> str:
    """What follows a gang's minimum in a message. `verb` is the form of `have` that suits `holder`."""
    if short.resource and short.resource != "pods":
        available = size_shown(short.resource, short.available)
        return f"{in_total(short.resource, short.needed)}, but {holder} {verb} {available}"
    room = f"{holder} {verb} room for {short.available}"
    if short.needed != needed:
        which = "" if short.filter else " it covers" if short.topology_key else " hardest to place"
        room += f" of the {short.needed}{which}"
    if key := short.topology_key:
        return f", but anti-affinity allows one per {'node' if key == HOSTNAME else quoted(key)}, and {room}"
    return f", but {room}"


def _field_of(gang: Gang) -> str:
    own = gang.queue.name.field if gang.queue and gang.origin is Origin.ADMISSION else ""
    return (gang.minimum and gang.minimum.field) or own or gang.members[0].role.template.spec_field


def _too_many_for_pools(pools: PoolFitting, gang: Gang) -> Fault | None:
    plan = pools.fitting.plan
    if pools.needs_a_pod_that_fits_nowhere(gang.members, gang.needs):
        return None
    members, needed, basis = plan.demand.together(gang)
    if not (found := pools.never_fits(pools.fitting.demand(members, needed))):
        return None
    problem, fix = shortage_beside_pools(found, needed, pools.growth)
    return Fault(
        _field_of(gang),
        problem,
        sentence(fix) if found.is_tied else f"{smaller_gang(plan, gang)}, or {fix}.",
        gang.scheduler.name,
        found.basis + basis,
    )


def _too_many_pods(fitting: Fitting, gang: Gang, counts_filters: bool = True) -> Fault | None:
    members, needed, basis = fitting.plan.demand.together(gang)
    if not (found := fitting.never_fits(fitting.demand(members, needed))):
        return None
    shortage, rests_on = found
    if shortage.filter and not counts_filters:
        return None
    stated = gang.stated() if needed == gang.needs else f"The gang needs {pods(needed)} at once"
    nodes = "the nodes" if shortage.topology_key else "even when empty the nodes"
    return Fault(
        _field_of(gang),
        f"{stated}{_numbers(shortage, needed, nodes, 'have')}{given(shortage.filter)}.",
        way_round(shortage.filter) or f"{smaller_gang(fitting.plan, gang)}, or have nodes added.",
        gang.scheduler.name,
        rests_on + basis,
    )


def _reserves_too_much(fitting: Fitting, gang: Gang, limit: EntryLimit) -> Fault | None:
    node_index, reserved = fitting.node_index, limit.reserved
    for resource, amount in (
        fitting.search.counted(reserved.value).items() if not node_index.boundless else ()
    ):
        if amount > (total := node_index.total(resource)) * limit.share:
            field = reserved.field or _field_of(gang)
            doubt = MAY_GET_DEVICES_BACK if resource in node_index.absent_devices else CERTAIN
            return Fault(
                field,
                f"The {'gang' if reserved.written else 'operator'} reserves "
                f"{amount_of(resource, amount)}, but today's nodes have {size_shown(resource, total)}, "
                f"so {gang.scheduler.title} holds it back.",
                f"Ask for less, or {limit.fix}.",
                gang.scheduler.name,
                gang.basis + reserved.basis + limit.basis + doubt,
            )
    return None


def _gangs(plan: GangPlan) -> list[Gang]:
    """An admission queue's comes last, since it matters only if the pods' own scheduler finds room."""
    gangs = [gang for gang in plan.gangs if gang.needs and gang.members]
    return sorted(gangs, key=lambda gang: gang.origin is Origin.ADMISSION)


def _oversized(fitting: Fitting, gang: Gang, counts_pods: bool) -> Fault | None:
    if fitting.needs_a_pod_that_fits_nowhere(gang.members, gang.needs):
        fault = None
    else:
        fault = _too_many_pods(fitting, gang) if counts_pods else None
        if (fault is None or fault.basis.guess) and (limit := fitting.plan.demand.entry_limit(gang)):
            held = _reserves_too_much(fitting, gang, limit)
            fault = held if held and not (fault and held.basis.guess) else fault
        if fault is None:
            return None
    if pools := pools_beside(fitting):
        return _too_many_for_pools(pools, gang) if counts_pods else None
    return fault


def _oversized_gangs(plan: GangPlan) -> Iterator[Fault]:
    gangs, reported = _gangs(plan), False
    fitting = fitting_of(plan) if gangs else None
    for gang in gangs:
        if fitting and (
            fault := _oversized(fitting, gang, not (reported and gang.origin is Origin.ADMISSION))
        ):
            reported = True
            yield fault


def _hidden_gangs(plan: GangPlan) -> Iterator[Fault]:
    """Those whose pods are not created until today's nodes have room for them."""
    for gang in _gangs(plan):
        fault, limit = None, plan.demand.entry_limit(gang)
        if limit and limit.hides_pods and (fitting := fitting_of(plan)):
            is_here = all(fitting.pod_fit(member.role) for member in gang.members)
            fault = _reserves_too_much(fitting, gang, limit) if is_here else None
        elif plan.demand.needs_nodes_first(gang) and (fitting := fitting_of(plan)):
            pod_fits = [
                fitting.pod_fit(each.role) for each in gang.members if fitting.route(each.role).topology
            ]
            # A pool with no nodes at all may be one that something else brings up.
            if pod_fits and all(pod_fit and pod_fit.selected for pod_fit in pod_fits):
                # The queue looks for room, and knows nothing of ports, volumes or other pods' labels.
                fault = _too_many_pods(fitting, gang, counts_filters=False)
        if fault:
            yield replace(fault, basis=_UNSEEN)


@rule(
    "gang-exceeds-nodes",
    Mode.WARN,
    _FORMS,
    nature=Nature.NODES,
    summary="Each pod fits, but the minimum can't be placed at once on the empty nodes and within the "
    "autoscalers' limits, or no autoscaler will ever see the pods. It denies under `nodes: fixed`.",
    reason="The gang waits for ever, however idle the cluster is.",
    example="Four pods of 35 CPUs must start together, and only three nodes have that many.",
    fix="Ask for fewer or smaller pods, loosen their anti-affinity, or have nodes added.",
)
def gang_exceeds_nodes(plan: GangPlan) -> Iterator[Fault]:
    lasting = list(_on_todays_nodes(plan, _oversized_gangs(plan)))
    hidden = [] if lasting or is_known_not_to_grow(plan.context) else list(_hidden_gangs(plan))
    yield from hidden if hidden and may_grow(plan.context) and not filling_pools(plan.context) else lasting


def _missing_levels(fitting: Fitting, role: Role) -> Fault | None:
    route = fitting.route(role)
    if route.topology is None or not _lacks_topology(fitting, role):
        return None
    field, pod_fit, node_index = (
        route.topology.field or role.template.spec_field,
        fitting.pod_fit(role),
        fitting.node_index,
    )
    nodes = node_index.everything
    for constraint in pod_fit.constraints[:-1] if pod_fit else ():
        nodes &= node_index.allowed_by(constraint)
    for requirement in route.topology.terms[0]:
        if not (nodes := nodes & node_index.meeting(requirement)):
            break
    return Fault(
        field,
        f"A pod needs {route.topology.source}, but no node that it may use has the label "
        f"{quoted(requirement.key)} of one of its levels.",
        "Have the nodes labelled, or use another queue.",
        role.name,
        route.basis,
    )


def _unconfinable(plan: GangPlan, confinements: Sequence[Confinement], has_levels: bool) -> Iterator[Fault]:
    if not (fitting := fitting_of(plan) if confinements or has_levels else None):
        return
    yield from filter(None, (_missing_levels(fitting, role) for role in _running_roles(plan)))
    for each in confinements:
        if fitting.needs_a_pod_that_fits_nowhere(each.members, each.needed):
            continue
        if found := fitting.never_fits(fitting.demand(each.members, each.needed, each.areas)):
            shortage, rests_on = found
            exists = any(map(fitting.node_index.domains, each.areas))
            numbers = _numbers(shortage, each.needed, "the largest", "has") + given(shortage.filter)
            yield Fault(
                each.field,
                f"{plan.this} needs {pods(each.needed)} in one {each.domain}"
                f"{numbers if exists else ', but there is none'}.",
                f"Ask for fewer or smaller pods, or {each.fix}." if exists else f"Correct it, or {each.fix}.",
                each.about,
                rests_on + each.basis,
            )


@rule(
    "topology-not-available",
    Mode.WARN,
    _FORMS,
    nature=Nature.NODES,
    summary="The job needs a topology level or tier that its flavors, nodes or HyperNodes don't have, or "
    "that no domain is large enough for. What rests on nodes follows the policy's `nodes`.",
    reason="The scheduler never finds a domain for the gang, and leaves it pending.",
    example="Eight pods must share a rack, and the largest rack has room for six.",
    fix="Require a wider level or tier, prefer it instead, or ask for fewer pods.",
)
def topology_not_available(plan: GangPlan) -> Iterator[Fault]:
    gangs = [gang for gang in plan.gangs if gang.members]
    asked = [each for gang in gangs for each in plan.demand.topology(gang)]
    yield from (each for each in asked if isinstance(each, Fault))
    confinements = [each for each in asked if isinstance(each, Confinement)]
    has_levels = (queued := plan.queued) is not None and plan.demand.needs_nodes_first(queued)
    yield from _on_todays_nodes(plan, _unconfinable(plan, confinements, has_levels), counts_pools=False)
