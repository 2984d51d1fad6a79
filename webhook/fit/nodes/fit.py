"""Whether a gang fits some nodes. Bounds prove that it doesn't, and a placement proves that it does."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.nodes.bounds import Seated, Shortage, shortage, shortage_in_each
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.demand import NodeDemand, PodSet
from webhook.fit.nodes.fleet import Fleet, places
from webhook.fit.nodes.placing import Placement
from webhook.fit.nodes.survey import Seat, Survey
from webhook.fit.nodes.today import NodeUse
from webhook.fit.verdicts import FITS, Never, NotNow, Unknown, Verdict

# Each attempt is short, but a cluster may have thousands of domains.
_MAX_DOMAINS_TRIED = 64
_UNPROVED = Unknown()


class NodeShortage(Struct, frozen=True, gc=False, kw_only=True):
    shortage: Shortage | None
    """None if the bounds don't show it."""
    pods: PodSet
    """Those that are hardest to place."""
    seat: Seat
    fleet: Fleet
    is_for_taints: bool = False
    """It would be gone if the pods tolerated every taint."""


_Seats = Sequence[tuple[PodSet, Seat]]


def seat_of(pods: PodSet, survey: Survey) -> Seat | None:
    return survey.seat(pods.role.template, pods.route) if pods.route else None


def fit_nodes(demand: NodeDemand, survey: Survey, use: NodeUse | None = None) -> Verdict[NodeShortage]:
    """`survey` is of the nodes with the leaving holders gone. With no `use`, only `Never` is looked for."""
    seats = [(each, seat) for each in demand.pod_sets if (seat := seat_of(each, survey))]
    most = sum(each.most for each in demand.pod_sets)
    # The pods that can't be judged are taken to fit.
    needed = min(demand.needed, most) - (most - sum(each.most for each, _ in seats))
    if not seats:
        return _UNPROVED
    sets = _seated(seats)
    if found := _shortage(survey, sets, needed, demand):
        lenient = [
            replace(each, room=seat.room_despite_taints) for each, (_, seat) in zip(sets, seats, strict=True)
        ]
        is_for_taints = lenient != sets and not _shortage(survey, lenient, needed, demand)
        return Never(replace(_hardest(seats, found, survey.fleet), is_for_taints=is_for_taints))
    if use is None or len(seats) < len(demand.pod_sets):
        return _UNPROVED
    uncounted = (
        name
        for each, seat in seats
        for name, amount in each.role.template.size.requests.items()
        if amount and name not in seat.requests
    )
    if unmodelled := tuple(dict.fromkeys((*demand.unmodelled, *uncounted))):
        return Unknown(unmodelled)
    return _placed(demand, sets, needed, survey, use)


def _seated(seats: _Seats) -> list[Seated]:
    return [
        Seated(requests=seat.requests, room=seat.room, most=each.most, floor=each.floor, apart=each.apart)
        for each, seat in seats
    ]


def _domains(demand: NodeDemand, fleet: Fleet) -> Iterable[NodeSet]:
    if demand.areas is None:
        return (fleet.everything,)
    return (domain for area in demand.areas for domain in fleet.domains(area))


def _shortage(survey: Survey, sets: Sequence[Seated], needed: int, demand: NodeDemand) -> Shortage | None:
    if demand.areas is None:
        return shortage(survey, sets, needed)
    return shortage_in_each(survey, sets, needed, _domains(demand, survey.fleet))


def _hardest(seats: _Seats, found: Shortage | None, fleet: Fleet) -> NodeShortage:
    pods, seat = min(seats, key=lambda each: (bool(each[1].room), places(each[1].room) - each[0].most))
    return NodeShortage(shortage=found, pods=pods, seat=seat, fleet=fleet)


def _placed(
    demand: NodeDemand, sets: Sequence[Seated], needed: int, survey: Survey, use: NodeUse
) -> Verdict[NodeShortage]:
    today = survey.of(use.free)
    seats = [(each, seat) for each in demand.pod_sets if (seat := seat_of(each, today))]
    if len(seats) < len(sets):
        return _UNPROVED
    sets_today = _seated(seats)
    lack = _hardest(seats, _shortage(today, sets_today, needed, demand), use.free)
    usable = union(nodes for each in sets for nodes in each.room.values())
    resource = (lack.shortage and lack.shortage.resource) or _scarcest(lack.seat, use.free, usable)

    def room_in(domain: NodeSet, of: Sequence[Seated]) -> int:
        return sum([min(each.most, places(each.room, domain)) for each in of])

    domains = [each for each in _domains(demand, survey.fleet) if room_in(each, sets) >= needed]
    for domain in sorted(domains, key=lambda each: -room_in(each, sets_today))[:_MAX_DOMAINS_TRIED]:
        placement = Placement(use, demand.asker, resource)
        if placement.places(sets, needed, domain):
            holdings = placement.displaced()
            return NotNow(lack, resource, tuple(holdings)) if holdings else FITS
    return _UNPROVED


def _scarcest(seat: Seat, free: Fleet, usable: NodeSet) -> str:
    """The resource that the fewest nodes have enough of, or else that the fewest pods would use up."""

    def plenty(name: str) -> tuple[int, float]:
        amount = seat.requests[name]
        return (free.having(name, amount) & usable).bit_count(), free.total(name, usable) / amount

    return min(seat.requests, key=plenty)
