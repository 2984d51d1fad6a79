"""Whether a gang fits today's nodes together with those that could be added. It only proves that it can't.

The pods that the pools could hold are taken off the demand, and the rest is fitted on the other nodes.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.nodes.bounds import Shortage
from webhook.fit.nodes.demand import NodeDemand, PodSet
from webhook.fit.nodes.fit import pod_fit_of
from webhook.fit.nodes.fitting import Fitting, needs_any_of
from webhook.fit.nodes.lack import MAY_GAIN_TOLERATION
from webhook.fit.nodes.objects import POOL_NAME
from webhook.fit.pools.growth import Growth, growth_of
from webhook.fit.pools.machines import ANY_NUMBER
from webhook.fit.pools.offers import Ask, Mismatch, Offer, PoolRefusal, offer
from webhook.fit.pools.ties import UNJUDGED_TIES, Choices, across_nodes, tie_shortage
from webhook.model.needs import Constraint, Toleration
from webhook.model.selector import Requirement
from webhook.model.shape import Role
from webhook.model.value import CERTAIN, Basis
from webhook.plan.gang import Member
from webhook.plan.placement import DIRECT

# Each part of a gang that is tried costs a look at the nodes.
_MAX_PARTS = 12
UNKNOWN_MACHINES = "the machines that an autoscaler can get"


class Prospects(Struct, frozen=True):
    """What the pools could do for identical pods."""

    ask: Ask
    offers: tuple[Offer, ...]
    refusals: tuple[PoolRefusal, ...]

    @property
    def pods(self) -> int:
        return sum([each.pods for each in self.offers])

    @property
    def awaits_a_toleration(self) -> bool:
        return any(each.mismatch is Mismatch.TAINT for each in self.refusals)


class PooledPods(Struct, frozen=True):
    pods: PodSet
    prospects: Prospects


class PoolShortage(Struct, frozen=True, kw_only=True):
    parts: tuple[PooledPods, ...]
    """The pods for which there is too little room."""
    needed: int
    """How many of those have to run at once."""
    elsewhere: Shortage
    """What the other nodes lack, for the pods that the pools can't hold."""
    basis: Basis
    is_tied: bool = False
    """No number of nodes would do, since the pods must share one or be apart. `elsewhere` then covers all."""


class PoolFitting:
    """One plan on the empty nodes, and on the pools."""

    def __init__(self, fitting: Fitting, growth: Growth) -> None:
        self.fitting, self.growth = fitting, growth

    def prospects(self, pods: PodSet) -> Prospects | None:
        """None if there is no telling."""
        pod_fit = pod_fit_of(pods, self.fitting.search)
        if pod_fit is None:
            return None
        template, context = pods.role.template, self.fitting.plan.context
        devices = [name for name in template.size.requests if "/" in name]
        if self.growth.is_open or (self.growth.has_fargate and not devices):
            context.lookups.note_unjudged(UNKNOWN_MACHINES)
            return None
        # The search holds each `PodFit`, so its id is not used again.
        key = Prospects, id(pod_fit), pods.apart, bool(template.path)
        if key not in context.memo:
            # The clouds that run Karpenter give a new pod a toleration for each device that it asks for.
            gained = tuple([Toleration(name, effect="NoSchedule") for name in devices if template.path])
            # A queue's topology levels are labels that nodes get once they are up.
            topology = (pods.route or DIRECT).topology
            constraints = [each for each in pod_fit.constraints if each != topology]
            ask = Ask(pod_fit.requests, constraints, pod_fit.tolerations + gained, pods.apart)
            context.memo[key] = pod_fit, self._asked(ask)
        found: Prospects | None = context.memo[key][1]
        return found

    def of_role(self, role: Role) -> Prospects | None:
        return self.prospects(self.fitting.demand([Member(role, 1, 1)], 1).pod_sets[0])

    def fits_nowhere(self, role: Role) -> bool:
        prospects = self.of_role(role) if self.fitting.fits_nowhere(role) else None
        return prospects is not None and not prospects.offers

    def needs_a_pod_that_fits_nowhere(self, members: Sequence[Member], needed: int) -> bool:
        unfit = [member for member in members if member.most != 0 and self.fits_nowhere(member.role)]
        return bool(unfit) and needs_any_of(unfit, members, needed)

    def _asked(self, ask: Ask) -> Prospects | None:
        offers, refusals, search = [], [], self.fitting.search
        lookups = self.fitting.plan.context.lookups
        for pool in self.growth.pools:
            if not search.affords(ask.steps + len(pool.taints) * len(ask.tolerations)):
                return None
            answer = offer(pool, ask, search.node_index, lookups)
            if isinstance(answer, PoolRefusal):
                refusals.append(answer)
            else:
                offers.append(answer)
        if offers:
            lookups.note_unjudged(UNKNOWN_MACHINES)
        return Prospects(ask, tuple(offers), tuple(refusals))

    def never_fits(self, demand: NodeDemand) -> PoolShortage | None:
        """None proves nothing."""
        most = sum(each.most for each in demand.pod_sets)
        spare = most - min(demand.needed, most)
        judged = ((each, self.prospects(each)) for each in demand.pod_sets if each.most)
        parts = [
            PooledPods(replace(pods, floor=max(pods.floor, pods.most - spare)), prospects)
            for pods, prospects in judged
            if prospects and prospects.pods < ANY_NUMBER
        ]
        for chosen in list(dict.fromkeys(_rivals(parts)))[:_MAX_PARTS]:
            if found := self._shortage(tuple([parts[at] for at in chosen]), spare, demand):
                return found
        return self._tied(demand, spare) if demand.ties or across_nodes(demand) else None

    def _tied(self, demand: NodeDemand, spare: int) -> PoolShortage | None:
        search, sets = self.fitting.search, list[Choices | None]()
        for pods in demand.pod_sets:
            pod_fit, prospects = pod_fit_of(pods, search), self.prospects(pods)
            if pod_fit and prospects and not prospects.awaits_a_toleration:
                sets.append(Choices(pod_fit, prospects.offers, max(pods.floor, pods.most - spare)))
            else:
                sets.append(None)
        found = tie_shortage(demand, sets, search.node_index)
        if not (found and (today := self.fitting.never_fits(demand))):
            self.fitting.plan.context.lookups.note_unjudged(UNJUDGED_TIES)
            return None
        basis = (found.filter.doubt if found.filter else CERTAIN) + today[1] + self.growth.basis
        return PoolShortage(parts=(), needed=found.needed, elsewhere=found, basis=basis, is_tied=True)

    def _shortage(self, parts: tuple[PooledPods, ...], spare: int, demand: NodeDemand) -> PoolShortage | None:
        if not self.fitting.search.affords(sum(4 * len(each.prospects.offers) for each in parts)):
            return None
        needed = max(sum(each.pods.floor for each in parts), sum(each.pods.most for each in parts) - spare)
        left = [_left_over(each) for each in parts]
        remaining = max(needed - _room_in_pools(parts), sum(each.floor for each in left))
        if remaining <= 0:
            return None
        rest = replace(demand, pod_sets=left, needed=remaining)
        if any(each.prospects.offers for each in parts) or len(parts) < len(demand.pod_sets):
            # How a whole gang must be spread, or kept together, says nothing of a part of it.
            rest = NodeDemand(left, remaining)
        if (found := self.fitting.never_fits(rest)) is None:
            return None
        elsewhere, basis = found
        if any(each.prospects.awaits_a_toleration for each in parts):
            basis += MAY_GAIN_TOLERATION
        return PoolShortage(parts=parts, needed=needed, elsewhere=elsewhere, basis=basis + self.growth.basis)


def pools_beside(fitting: Fitting) -> PoolFitting | None:
    """None if today's nodes are all. Ask only once they are shown not to do."""
    growth = growth_of(fitting.plan.context)
    return PoolFitting(fitting, growth) if growth else None


def _rivals(parts: Sequence[PooledPods]) -> Iterator[tuple[int, ...]]:
    """Sets of parts that compete. Judged with all the others, a cheap pod could hide a lack of GPUs."""
    pools = [{each.pool.name for each in part.prospects.offers} for part in parts]
    for at, part in enumerate(parts[:_MAX_PARTS]):
        asked = part.prospects.ask.requests.keys()
        yield tuple(
            [
                other
                for other, each in enumerate(parts)
                if pools[other] <= pools[at] and asked <= each.prospects.ask.requests.keys()
            ]
        )
    yield tuple(range(len(parts)))
    yield from ((at,) for at in range(len(parts)))


def _left_over(part: PooledPods) -> PodSet:
    pods, route = part.pods, part.pods.route or DIRECT
    if names := tuple([each.pool.name for each in part.prospects.offers if each.pool.name]):
        outside = Constraint(((Requirement(POOL_NAME, "NotIn", names),),))
        route = replace(route, constraints=(*route.constraints, outside))
    return replace(pods, route=route, floor=max(pods.floor - part.prospects.pods, 0))


def _most_within(parts: Sequence[PooledPods], resource: str, amount: int) -> int:
    """The cheapest pods are taken first."""
    taken = 0
    for part in sorted(parts, key=lambda each: each.prospects.ask.requests.get(resource, 0)):
        price = part.prospects.ask.requests.get(resource, 0)
        count = min(part.pods.most, amount // price if price else ANY_NUMBER)
        taken, amount = taken + count, amount - count * price
    return taken


def _shared_totals(offers: Sequence[Offer]) -> dict[str, int]:
    names = set(offers[0].totals).intersection(*(each.totals for each in offers))
    return {name: max(each.totals[name] for each in offers) for name in names}


def _room_in_one_pool(parts: Sequence[PooledPods], offers: Sequence[Offer]) -> int:
    asks, nodes = [each.prospects.ask for each in parts], offers[0].nodes
    bounds = [sum(min(part.pods.most, each.pods) for part, each in zip(parts, offers, strict=True))]
    bounds += [_most_within(parts, *total) for total in _shared_totals(offers).items()]
    if frozenset.intersection(*(each.alone_by for each in asks)):
        bounds.append(nodes)
    if all(each.requests == asks[0].requests for each in asks):
        bounds.append(nodes * max(each.on_each_node for each in offers))
    return min(bounds)


def _room_in_pools(parts: Sequence[PooledPods]) -> int:
    """No more of these pods fit the pools' nodes."""
    by_pool: dict[str, list[tuple[PooledPods, Offer]]] = {}
    for part in parts:
        for each in part.prospects.offers:
            by_pool.setdefault(each.pool.name, []).append((part, each))
    room, totals = 0, []
    for pairs in by_pool.values():
        offers = [each for _, each in pairs]
        room += _room_in_one_pool([part for part, _ in pairs], offers)
        totals.append(_shared_totals(offers))
    taken = [each for each in parts if each.prospects.offers]
    limited = set(totals[0]).intersection(*totals) if totals else ()
    return min([room, *(_most_within(taken, name, sum(each[name] for each in totals)) for name in limited)])
