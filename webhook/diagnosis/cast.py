"""Makes today's jobs and nodes into what a rehearsal plays with."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from webhook.diagnosis import causes
from webhook.diagnosis.case import Case
from webhook.diagnosis.headcount import has_deadline, is_service
from webhook.diagnosis.node_demand import of_waiting_pods
from webhook.diagnosis.plans import roles_of
from webhook.diagnosis.rivalry import decider_of
from webhook.diagnosis.source import EVERYWHERE
from webhook.diagnosis.today import Today
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.fit import pod_fit_of
from webhook.fit.nodes.fitting import Fitting, fitting_of
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.objects import NODE, Node
from webhook.fit.pools.growth import may_grow
from webhook.fit.verdicts import Fate
from webhook.jobs.pod import POD
from webhook.model.group import Group
from webhook.model.quantity import ONE
from webhook.model.shape import Pod, Role
from webhook.plan.gang import Origin
from webhook.plan.placement import DIRECT
from webhook.status.cause import Cause, State
from webhook.status.family import Family
from webhook.status.preemption import pods_priority
from webhook.status.table import Player, PodShape
from webhook.status.turns import Opening, Turns
from webhook.status.waits import BEHIND_OTHERS, NEVER_FREED, QUEUE_SHARE

# A play's cost grows with the square of the jobs. Past these, a wait rests on today's holders alone.
_MAX_JOBS = 150
_MAX_PODS = 5000
_FOR_ROOM = (NEVER_FREED.id, QUEUE_SHARE.id, BEHIND_OTHERS.id, causes.DEADLOCK.id, "empty-group-holds-queue")
FOR_NODES = ("pod-fits-no-node", "gang-exceeds-nodes", causes.NODES_UNAVAILABLE.id)
# A queue lets these in, since it looks only at amounts.
_ONCE_IN = (
    "volume-not-ready",
    "min-available-exceeds-replicas",
    "min-available-deadlock",
    "pods-refused",
    causes.MEMBER_LOST.id,
)


class Standing(Struct, frozen=True):
    case: Case
    cause: Cause | None
    """None for a job that runs whole."""
    fate: Fate

    @property
    def stuck_for(self) -> str | None:
        return self.cause.id if self.cause and self.cause.state in (State.STUCK, State.FAILED) else None

    @property
    def may_leave(self) -> bool:
        """Without ever having been whole."""
        if self.cause and self.cause.if_never_freed:
            return has_deadline(self.case.family)
        return self.fate is Fate.MAY_END or (self.fate is Fate.ENDS and self.is_broken)

    @property
    def lacks_pods(self) -> bool:
        """Whether its pods have yet to be created, as beside a full ResourceQuota."""
        case = self.case
        is_missing = self.cause and case.family.is_job and case.count.missing
        return bool(is_missing) and not (self.is_broken or case.breakdown.casualties)

    @property
    def surely_leaves(self) -> bool:
        """It has ended and holds nothing, or it is broken and will be given up."""
        family = self.case.family
        return (family.head.meta.finished and not family.active) or (
            self.fate is Fate.ENDS and self.is_broken
        )

    @property
    def is_broken(self) -> bool:
        """Whether it is stuck for a reason that no play would show."""
        return self.stuck_for not in (None, *_FOR_ROOM, *FOR_NODES)


def jobs_in_play(today: Today) -> list[Family] | None:
    """Those that have a group or a pod. Services that run are the first to be left out. None if too many."""
    if not all(today.knows_all(kind, EVERYWHERE) for kind in (POD, NODE)):
        return None
    groups = [
        each
        for kind in today.readers.of
        for each in today.source.records(kind, EVERYWHERE)
        if each.meta.is_active
    ]
    pods = (
        [each for each in today.everywhere(POD, Pod) if each.meta.is_active]
        if len(groups) <= _MAX_JOBS
        else []
    )
    if not 0 < len(pods) <= _MAX_PODS:
        return None
    families = dict.fromkeys(today.families(each.meta.namespace).of(each) for each in (*groups, *pods))
    found = [
        each
        for each in families
        if today.holding(next(iter(each.active), each.head), {}).fate is not Fate.FIXED
    ]
    if len(found) > _MAX_JOBS:
        found = [each for each in found if each.groups or each.unplaced or not is_service(each)]
    return found if len(found) <= _MAX_JOBS else None


def _gang_size(case: Case) -> int:
    """How many of its pods their own scheduler places together."""
    gangs = case.plans.job.gangs if case.plans.job else ()
    return max((gang.needs for gang in gangs if gang.origin is not Origin.ADMISSION), default=0)


def _shape_of(pod: Pod, nodes: NodeSet) -> PodShape:
    return PodShape({**pod.template.size.requests, "pods": ONE}, nodes)


def _holding_pods(family: Family) -> list[Pod]:
    """While placeholders reserve room for a job, they stand for its pods."""
    placeholders = [pod for pod in family.placeholders if pod.meta.is_active]
    return placeholders if placeholders and not any(pod.bound for pod in family.active) else family.active


def _as_submitted(family: Family) -> Sequence[Role]:
    """A queue writes its choice of nodes into a job that it admits, and takes that back with an eviction."""
    queued = (
        each
        for each in family.groups
        if each.meta.kind in family.readers.queueing_kinds and each.meta.is_active
    )
    return () if is_service(family) else next((each.roles for each in queued), ())


class _Casting:
    def __init__(self, nodes: Sequence[Node], today: Today) -> None:
        self._today, self._working = today, NodeIndex(node.as_it_is() for node in nodes)
        self.positions = {node.meta.name: at for at, node in enumerate(nodes)}
        self._lost = {node.meta.name for node in nodes if node.status.is_lost}

    def _shapes(self, roles: Sequence[Role], fitting: Fitting | None, is_planned: bool) -> list[PodShape]:
        shapes = []
        for role in roles:
            search = fitting.search.of(self._working) if fitting else None
            pod_fit = (
                search.pod_fit(role.template, fitting.route(role) if is_planned else DIRECT)
                if search and fitting
                else None
            )
            requests = {
                name: each
                for name, each in role.template.size.requests.items()
                if each and (not pod_fit or name in pod_fit.requests)
            }
            shapes += [PodShape(requests | {"pods": ONE}, pod_fit.nodes if pod_fit else 0)] * min(
                role.count or 0, _MAX_PODS
            )
        return shapes

    def _is_plain(self, family: Family, fitting: Fitting | None) -> bool:
        """Whether amounts, labels and taints are all that decides where its waiting pods may go."""
        if fitting is None or not family.waiting:
            return not family.head.status.unmodelled
        demand = of_waiting_pods(family, fitting, False, False, self._today)
        enough, search = demand.enough, fitting.search.of(self._working)
        if demand.rivals or enough.unmodelled or enough.areas or enough.ties:
            return False
        fits = ((each, pod_fit_of(each, search)) for each in enough.pod_sets)
        return all(
            fit and not each.apart and fit.requests.keys() <= {*each.role.template.size.requests, "pods"}
            for each, fit in fits
        )

    def _to_place(
        self, standing: Standing, pods: Sequence[Pod], placed: int, is_in: bool, is_gang: bool
    ) -> tuple[list[PodShape], NodeSet]:
        """Its pods that wait or are yet to be created, and the nodes that any of its pods may use."""
        case, plan, family = standing.case, standing.case.plans.job, standing.case.family
        fitting = fitting_of(case.plans.past_admission(plan)) if plan else None
        planned = (
            self._shapes([each.role for each in plan.pods], fitting, True) if plan and family.is_job else []
        )
        if case.plans.is_queued and is_in and (roles := _as_submitted(family)):
            planned = (
                self._shapes(roles, fitting, True)
                if len(roles) == len(plan.pods if plan else ())
                else planned
            )
        waiting = self._shapes(roles_of([pod for pod in pods if not pod.bound]), fitting, False)
        if case.plans.is_queued and len({tuple(each.requests.items()) for each in planned}) == 1:
            # Once it is evicted, its queue may send it to other nodes.
            waiting = planned[:1] * len(waiting)
        if not is_service(family) and not (standing.is_broken and is_in):
            waiting += planned[placed + len(waiting) + case.count.done :]
        is_held_back = is_gang or not any(pod.status.unscheduled for pod in family.waiting)
        never_placed = (standing.is_broken and is_held_back) or (standing.stuck_for in FOR_NODES and is_gang)
        if never_placed or not (standing.fate is Fate.ENDS or self._is_plain(family, fitting)):
            return [PodShape(each.requests, 0) for each in waiting], 0
        return waiting, union(each.nodes for each in (*waiting, *planned))

    def _player(self, standing: Standing, group: Group | None, pods: Sequence[Pod]) -> tuple[Player, Turns]:
        case, family = standing.case, standing.case.family
        reader = decider_of(family, True) if group is None else family.reader_of(group)
        turns = self._today.once((Turns, reader), partial(reader.turns, family, self._today))
        is_gang = turns.holds_gangs and _gang_size(case) > 1
        lost = [pod for pod in pods if pod.status.node in self._lost]
        alive = [
            pod for pod in pods if pod.status.node in self.positions and pod.status.node not in self._lost
        ]
        is_in = group is None or family.reader_of(group).is_admitted(group)
        waiting, nodes = self._to_place(standing, pods, len(alive), is_in, is_gang)
        if is_service(family):
            successors = [_shape_of(pod, nodes) for pod in lost]
        else:
            created = max(len(waiting) - len(lost), len(pods) - len(lost) - len(alive))
            waiting, successors = waiting[:created], waiting[created:]
        to_come = len(waiting) + len(successors)
        if standing.may_leave or (
            standing.fate is not Fate.STAYS and not all(each.nodes for each in waiting)
        ):
            # A play can't show that it stays, so it may leave at any time.
            minimum = 0
        elif (size := _gang_size(case)) > 1:
            minimum = max(size - case.count.done, 1)
        else:
            minimum = (
                1
                if case.takes_turns or is_service(family)
                else max(len(alive) + to_come, case.count.wanted - case.count.done, 1)
            )
        is_held_elsewhere = standing.lacks_pods or any(pod.status.gates for pod in pods)
        lookups = self._today.lookups
        by_pod = turns.places_pods or not decider_of(family, False).ranks_groups
        player = Player(
            family=family,
            group=group,
            queue=group.queue.value if group and group.queue else "",
            reserved=group.reserved.value if group and group.reserved else {},
            recovery=family.head.status.recovery,
            priority=decider_of(family, True).priority_of(family, self._today),
            pod_priority=pods_priority(family, lookups),
            preempts=by_pod and decider_of(family, False).preempts_by_pod(family, self._today),
            placed=[(self.positions[pod.status.node], _shape_of(pod, nodes)) for pod in alive],
            waiting=waiting,
            lost=[_shape_of(pod, 0) for pod in lost],
            successors=successors,
            is_service=is_service(family),
            minimum=minimum,
            is_gang_scheduled=is_gang,
            is_in_doubt=not (minimum or standing.surely_leaves) or (is_in and is_held_elsewhere),
            is_in=is_in,
            may_get_in=is_in or not standing.is_broken or standing.stuck_for in _ONCE_IN,
            ends=standing.may_leave or not (standing.is_broken or is_service(family)),
        )
        return player, turns

    def players(self, standing: Standing) -> Iterator[tuple[Player, Turns]]:
        family = standing.case.family
        groups = [each for each in family.groups if each.meta.is_active]
        groups.sort(key=lambda each: each.meta.kind not in family.readers.queueing_kinds)
        if len(groups) < 2 or not is_service(family):
            yield self._player(standing, groups[0] if groups else None, _holding_pods(family))
            return
        for group in (each for each in groups if each.meta.kind is groups[0].meta.kind):
            gang_of, owner = family.reader_of(group).gang_of, group.meta.owner
            members = [
                pod
                for pod in family.active
                if gang_of(pod) == group.meta.name or (owner and owner.uid == pod.meta.uid)
            ]
            yield self._player(standing, group, members)


def opening_of(standings: Sequence[Standing], today: Today) -> Opening | None:
    """None if more nodes may come."""
    nodes = today.everywhere(NODE, Node)
    if any(node.boundless for node in nodes) or may_grow(today.context_of(standings[0].case.family.head)):
        return None
    casting = _Casting(nodes, today)
    turns = dict(each for standing in standings for each in casting.players(standing))
    free = [Counter(node.as_it_is().allocatable) for node in nodes]
    seated = {pod.meta.key for standing in standings for pod in _holding_pods(standing.case.family)}
    fixed: Counter[str] = Counter()
    for pod in (each for each in today.pods() if each.status.node in casting.positions):
        requests = _shape_of(pod, 0).requests
        if pod.meta.key not in seated and today.holding(pod, requests).fate is not Fate.ENDS:
            free[casting.positions[pod.status.node]].subtract(requests)
            fixed.update(requests)
    return Opening(free, fixed, turns)
