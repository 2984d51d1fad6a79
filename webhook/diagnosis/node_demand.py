"""What a stored job asks of the nodes. Pods that exist are read as they are, and the rest from its plan."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from webhook.diagnosis.neighbours import Neighbours, as_roles, shared_claims
from webhook.diagnosis.phrases import unmodelled_filters
from webhook.diagnosis.plans import alike, roles_of
from webhook.diagnosis.today import Today
from webhook.fit.nodes.column import union
from webhook.fit.nodes.demand import NodeDemand, PodSet
from webhook.fit.nodes.filters import claims_of, has_filters, with_filters, with_ties
from webhook.fit.nodes.fitting import Fitting
from webhook.fit.nodes.unmodelled import AFFINITY, ANTI_AFFINITY, NEW_VOLUMES, PORTS, SPREAD, VOLUMES
from webhook.model.group import Group
from webhook.model.needs import NODE_NAME, Apart, Constraint
from webhook.model.selector import Requirement
from webhook.model.shape import Pod, Role
from webhook.model.status import Statement
from webhook.plan.gang import Gang, Origin
from webhook.plan.placement import DIRECT, Confinement, Route
from webhook.status.family import Family

_APART = "Its anti-affinity"


class StoredDemand(Struct, frozen=True, kw_only=True):
    enough: NodeDemand
    """If this fits, the job starts."""
    least: NodeDemand
    """If this doesn't fit, the job doesn't start. The two differ where only some pods must be close."""
    with_its_own: NodeDemand
    """`least`, and those of its pods that have nodes and keep them. It is for nodes that count as empty."""
    rivals: tuple[Pod, ...] = ()
    """`enough` is so only once these pods have gone, wherever they are."""


def schedulers_words(family: Family) -> list[str]:
    """What is said of the pods that wait, and of the groups that are held back."""
    said: list[Statement | None] = [pod.status.unscheduled for pod in family.waiting]
    for group in family.held_groups:
        said += family.reader_of(group).objections(group)
    return list(dict.fromkeys(each.message for each in said if each))


def _pod_set(role: Role, route: Route) -> PodSet:
    # A stored pod has all of its labels, so an anti-affinity that needs others is against other pods.
    apart = (
        each for each in role.template.needs.apart if all(need.matches(None) for need in each.if_labelled)
    )
    return PodSet(role=role, route=route, most=role.count or 0, apart=tuple(apart))


def _where_they_are(pods: Sequence[Pod]) -> PodSet:
    [role] = roles_of(pods)
    its_nodes = Requirement(NODE_NAME, "In", tuple(sorted({pod.status.node for pod in pods})))
    route = Route(constraints=(Constraint(((its_nodes,),), "Its node"),))
    return PodSet(role=role, route=route, most=len(pods), floor=len(pods))


def _keeps_apart(placed: Pod, apart: Apart, role: Role) -> bool:
    # A task group's placeholders are alike, which helps where a snapshot has less of those that are placed.
    return apart in placed.status.needs.apart or (placed.placeholder and placed.marks == role.template.marks)


def _away_from(role: Role, placed: Sequence[Pod], fitting: Fitting) -> Route:
    """Keeps pods out of the domains that their own anti-affinity has given to their siblings."""
    node_index, constraints = fitting.node_index, []
    for apart in role.template.needs.apart:
        by_name = node_index.by_value(NODE_NAME)
        taken = union(by_name.get(pod.status.node, 0) for pod in placed if _keeps_apart(pod, apart, role))
        if values := {node.label(apart.topology_key) or "" for node in node_index.members(taken)}:
            elsewhere = Requirement(apart.topology_key, "NotIn", tuple(sorted(values)))
            constraints.append(Constraint(((elsewhere,),), _APART))
    return Route(implied=tuple(constraints)) if constraints else DIRECT


def _due(family: Family, all_at_once: bool) -> tuple[Sequence[Pod], int, Group | None]:
    """The waiting pods of one gang, how many of them have to get nodes together, and their group."""
    waiting = family.waiting
    if waiting[0].placeholder:
        return waiting, len(waiting), None
    # A minimum of one is no gang, and says nothing of how many pods the job can work with.
    fewest = 1 if all_at_once else 0
    for group in (each for each in family.groups if each.meta.is_active):
        for minimum, its_pods in family.reader_of(group).gangs_in(group, family.pods):
            placed = sum(pod.bound for pod in its_pods)
            members = [pod for pod in its_pods if pod.meta.is_active and not pod.bound]
            if members and max(placed, fewest) < minimum:
                return members, min(minimum - placed, len(members)), group
    return waiting, len(waiting) if all_at_once else 1, None


def _with_floors(sets: list[PodSet], group: Group, family: Family) -> list[PodSet]:
    """A group may insist on some pods of each role. One whose pods differ is left to the minimum."""
    role_floor = partial(family.reader_of(group).role_floor, group)
    by_name = {pod.meta.name: pod for pod in family.pods}
    roles = [role_floor(by_name[each.role.name]) for each in sets]
    placed, shapes = Counter(role_floor(pod) for pod in family.pods if pod.bound), Counter(roles)
    return [
        replace(each, floor=min(max(role[1] - placed[role], 0), each.most)) if shapes[role] == 1 else each
        for each, role in zip(sets, roles, strict=True)
    ]


def _confinements(gangs: Sequence[Gang], fitting: Fitting) -> list[Confinement]:
    """Those that can keep a pod from a node, the one of the most pods first."""
    asked = (each for gang in gangs for each in fitting.plan.demand.topology(gang))
    binding = (each for each in asked if isinstance(each, Confinement) and each.needed > 1)
    return sorted(binding, key=lambda each: -each.needed)


def _shown_by(sets: Sequence[PodSet]) -> set[str]:
    """The scheduler's filters that the pods give it cause to run."""
    shown = set()
    for pods in sets:
        needs, claims = pods.role.template.needs, pods.role.template.uses.claims
        asked = {PORTS: needs.ports, AFFINITY: needs.near, SPREAD: needs.spread, VOLUMES: claims}
        shown |= {name for name, its in asked.items() if its}
        # Their own siblings explain this one.
        shown |= (
            {ANTI_AFFINITY}
            if pods.route and any(each.field == _APART for each in pods.route.implied)
            else set()
        )
    return shown


def of_waiting_pods(
    family: Family, fitting: Fitting, all_at_once: bool, own_pods_stay: bool, today: Today
) -> StoredDemand:
    pods, needed, group = _due(family, all_at_once)
    placed = [pod for pod in (*family.pods, *family.placeholders) if pod.bound and pod.meta.is_active]
    plan = fitting.plan
    sets = [
        _pod_set(role, with_filters(_away_from(role, placed, fitting), role.template, plan))
        for role in as_roles(pods, family, plan)
    ]
    sets = _with_floors(sets, group, family) if group else sets
    unmodelled = [name for pod in pods for name in pod.status.unmodelled if name != NEW_VOLUMES]
    # The scheduler may name a filter that the pods don't show.
    explained = _shown_by(sets)
    unmodelled += [name for name in unmodelled_filters(schedulers_words(family)) if name not in explained]
    if any(len(each.apart) < len(each.role.template.needs.apart) for each in sets):
        unmodelled.append(ANTI_AFFINITY)
    # A queue that keeps pods close has written its choice of nodes into them.
    gangs = [gang for gang in fitting.plan.gangs if gang.members and gang.origin is not Origin.ADMISSION]
    close = _confinements(gangs, fitting)
    areas = close[0].areas if len(close) == 1 and close[0].needed >= needed and not placed else None
    if close and (areas is None or close[0].basis.guess):
        areas, unmodelled = None, [*unmodelled, "topology"]
    demand = NodeDemand(
        sets, needed, areas, tuple(dict.fromkeys(unmodelled)), family.holder if own_pods_stay else None
    )
    neighbours = Neighbours(family, plan, today)
    if has_filters(sets):
        mounting = {
            name: tuple(at for at, each in enumerate(sets) if name in claims_of(each.role.template))
            for name in sorted(shared_claims(family))
        }
        around = neighbours.of_pods(sets, pods, own_pods_stay)
        demand = with_ties(
            demand, around, {name: its for name, its in mounting.items() if its}, plan, fitting.node_index
        )
        neighbours.note_mounting(name for pod in pods for name in pod.status.volume_claims)
    own = [_where_they_are(pods) for pods in alike(placed)] if own_pods_stay else []
    with_its_own = replace(
        demand, pod_sets=[*demand.pod_sets, *own], needed=needed + sum(each.most for each in own)
    )
    return StoredDemand(
        enough=demand, least=demand, with_its_own=with_its_own, rivals=tuple(neighbours.rivals.values())
    )


def of_plan(family: Family, fitting: Fitting, all_at_once: bool, today: Today) -> StoredDemand | None:
    """For a job that a queue holds back. None if it isn't sure which pods have to start together."""
    gangs = [gang for gang in fitting.plan.gangs if gang.needs and gang.members]
    for gang in gangs:
        members, needed, basis = fitting.plan.demand.together(gang)
        if needed and (not basis.guess or ((all_at_once or needed == 1) and gang.origin is Origin.ADMISSION)):
            break
    else:
        return None
    neighbours = Neighbours(family, fitting.plan, today)
    least = fitting.demand(members, needed, around=neighbours.of_plan)
    neighbours.note_mounting(name for each in members for name in claims_of(each.role.template))
    enough = replace(
        least,
        unmodelled=tuple(dict.fromkeys(least.unmodelled + family.head.status.unmodelled)),
        asker=family.holder,
    )
    if close := _confinements([gang], fitting):
        first = close[0]
        least = fitting.demand(first.members, first.needed, first.areas, neighbours.of_plan)
        enough = replace(
            enough, areas=first.areas, unmodelled=enough.unmodelled + ("topology",) * (len(close) > 1)
        )
    return StoredDemand(
        enough=enough, least=least, with_its_own=least, rivals=tuple(neighbours.rivals.values())
    )
