"""Whether a gang fits some nodes. Bounds prove that it doesn't, and a placement proves that it does."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.nodes.blame import blamed
from webhook.fit.nodes.bounds import FittedPods, Shortage, shortage, shortage_in_each
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.demand import NodeDemand, PodSet
from webhook.fit.nodes.node_index import NodeIndex, places
from webhook.fit.nodes.search import NodeSearch, PodFit
from webhook.fit.nodes.tie_bounds import tie_shortage
from webhook.fit.nodes.tie_placing import FIRST_CHOICE, SpreadPlacement, confined
from webhook.fit.nodes.today import NodeUse
from webhook.fit.nodes.with_devices import blamed_on_devices, tied_by_claims, unproved
from webhook.fit.verdicts import FITS, Never, NotNow, Unknown, Verdict

# Each attempt is short, but a cluster may have thousands of domains.
_MAX_DOMAINS_TRIED = 64
_UNPROVED = Unknown()


class NodeShortage(Struct, frozen=True, gc=False, kw_only=True):
    shortage: Shortage | None
    """None if the bounds don't show it."""
    pods: PodSet
    """Those that are hardest to place."""
    pod_fit: PodFit
    node_index: NodeIndex
    is_for_taints: bool = False
    """It would be gone if the pods tolerated every taint."""


_PodFits = Sequence[tuple[PodSet, PodFit]]


def pod_fit_of(pods: PodSet, search: NodeSearch) -> PodFit | None:
    return search.pod_fit(pods.role.template, pods.route) if pods.route else None


def fit_nodes(demand: NodeDemand, search: NodeSearch, use: NodeUse | None = None) -> Verdict[NodeShortage]:
    """`search` is of the nodes with the leaving holders gone. With no `use`, only `Never` is looked for."""
    pod_fits = [(each, pod_fit) for each in demand.pod_sets if (pod_fit := pod_fit_of(each, search))]
    most = sum(each.most for each in demand.pod_sets)
    # The pods that can't be judged are taken to fit.
    needed = min(demand.needed, most) - (most - sum(each.most for each, _ in pod_fits))
    if not pod_fits:
        return _UNPROVED
    sets, fits = as_fitted(pod_fits), [pod_fit for _, pod_fit in pod_fits]
    as_asked, demand = demand, tied_by_claims(demand, fits) if len(sets) == len(demand.pod_sets) else demand
    if found := _shortage(search, sets, needed, demand):
        lenient = [
            replace(each, room=pod_fit.room_despite_taints)
            for each, (_, pod_fit) in zip(sets, pod_fits, strict=True)
        ]
        is_for_taints = lenient != sets and not _shortage(search, lenient, needed, demand)
        found = blamed(found, demand.pod_sets, partial(_shortage_of, search, needed, demand))
        found = blamed_on_devices(
            found, fits, lambda: _shortage_of(search.without_devices(), needed, as_asked, demand.pod_sets)
        )
        return Never(replace(_hardest(pod_fits, found, search.node_index), is_for_taints=is_for_taints))
    if use is None or len(pod_fits) < len(demand.pod_sets):
        return _UNPROVED
    if unmodelled := tuple(dict.fromkeys(unproved(demand, fits, search.node_index))):
        return Unknown(unmodelled)
    return _placed(demand, sets, needed, search, use)


def as_fitted(pod_fits: _PodFits) -> list[FittedPods]:
    return [
        FittedPods(
            requests=pod_fit.requests, room=pod_fit.room, most=each.most, floor=each.floor, apart=each.apart
        )
        for each, pod_fit in pod_fits
    ]


def _domains(demand: NodeDemand, node_index: NodeIndex) -> Iterable[NodeSet]:
    if demand.areas is None:
        return (node_index.everything,)
    return (domain for area in demand.areas for domain in node_index.domains(area))


def _shortage(
    search: NodeSearch, sets: Sequence[FittedPods], needed: int, demand: NodeDemand
) -> Shortage | None:
    if demand.areas is None:
        found = shortage(search, sets, needed)
    else:
        found = shortage_in_each(search, sets, needed, _domains(demand, search.node_index))
    # A tie says nothing once some of the pods may run where we can't see.
    if found or not demand.ties or len(sets) < len(demand.pod_sets):
        return found
    return tie_shortage(search, demand.ties, sets, needed)


def _shortage_of(
    search: NodeSearch, needed: int, demand: NodeDemand, sets: Sequence[PodSet]
) -> Shortage | None:
    pod_fits = [(each, pod_fit) for each in sets if (pod_fit := pod_fit_of(each, search))]
    return _shortage(search, as_fitted(pod_fits), needed, demand)


def _hardest(pod_fits: _PodFits, found: Shortage | None, node_index: NodeIndex) -> NodeShortage:
    pods, pod_fit = min(pod_fits, key=lambda each: (bool(each[1].room), places(each[1].room) - each[0].most))
    return NodeShortage(shortage=found, pods=pods, pod_fit=pod_fit, node_index=node_index)


def _placed(
    demand: NodeDemand, sets: Sequence[FittedPods], needed: int, search: NodeSearch, use: NodeUse
) -> Verdict[NodeShortage]:
    today = search.of(use.free)
    pod_fits = [(each, pod_fit) for each in demand.pod_sets if (pod_fit := pod_fit_of(each, today))]
    if len(pod_fits) < len(sets):
        return _UNPROVED
    sets_today = as_fitted(pod_fits)
    lack = _hardest(pod_fits, _shortage(today, sets_today, needed, demand), use.free)
    usable = union(nodes for each in sets for nodes in each.room.values())
    resource = (lack.shortage and lack.shortage.resource) or _scarcest(lack.pod_fit, use.free, usable)
    if lack.shortage:
        found = blamed(lack.shortage, demand.pod_sets, partial(_shortage_of, today, needed, demand))
        lack = replace(lack, shortage=found)
    if (kept := confined(search, demand.ties, sets, sets_today, needed)) is None:
        return Unknown((FIRST_CHOICE,))
    sets = kept

    def room_in(domain: NodeSet, of: Sequence[FittedPods]) -> int:
        return sum([min(each.most, places(each.room, domain)) for each in of])

    domains = [each for each in _domains(demand, search.node_index) if room_in(each, sets) >= needed]
    for domain in sorted(domains, key=lambda each: -room_in(each, sets_today))[:_MAX_DOMAINS_TRIED]:
        placement = SpreadPlacement(use, demand.asker, resource, demand.ties, sets)
        if placement.places(sets, needed, domain):
            holdings = placement.displaced()
            return NotNow(lack, resource, tuple(holdings)) if holdings else FITS
    return _UNPROVED


def _scarcest(pod_fit: PodFit, free: NodeIndex, usable: NodeSet) -> str:
    """The resource that the fewest nodes have enough of, or else that the fewest pods would use up."""

    def plenty(name: str) -> tuple[int, float]:
        amount = pod_fit.requests[name]
        return (free.having(name, amount) & usable).bit_count(), free.total(name, usable) / amount

    return min(pod_fit.requests, key=plenty)
