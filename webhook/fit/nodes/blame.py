"""Names the host port, volume or label that leaves too few places, since the nodes' sizes won't show it."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from webhook.fit.nodes.bounds import Shortage
from webhook.fit.nodes.demand import PodSet
from webhook.fit.nodes.ports import Port, port_requests
from webhook.fit.nodes.ties import Filter, Implied
from webhook.model.quantity import ONE

# Each costs another count of the places.
_MAX_TRIED = 4


def of_port(port: str) -> Filter:
    return Filter(port, "do without that host port, or have nodes added")


def _without_ports(pods: PodSet) -> PodSet:
    template = pods.role.template
    template = replace(template, needs=replace(template.needs, ports=()))
    return replace(pods, role=replace(pods.role, template=template))


def _without(cause: Filter, pods: PodSet) -> PodSet:
    if pods.route is None:
        return pods
    kept = (each for each in pods.route.implied if not (isinstance(each, Implied) and each.filter == cause))
    return replace(pods, route=replace(pods.route, implied=tuple(kept)))


def _suspects(sets: Sequence[PodSet]) -> Iterator[tuple[Filter, list[PodSet]]]:
    """Each with the sets as they would be without it."""
    if ported := [each for each in sets if each.role.template.needs.ports]:
        first = max(ported, key=lambda each: each.most).role.template.needs.ports[:1]
        yield of_port(next(iter(port_requests(first)))), list(map(_without_ports, sets))
    implied = (its for each in sets if each.route for its in each.route.implied)
    for cause in list(dict.fromkeys(each.filter for each in implied if isinstance(each, Implied)))[
        :_MAX_TRIED
    ]:
        yield cause, [_without(cause, each) for each in sets]


def blamed(
    found: Shortage, sets: Sequence[PodSet], shortage_of: Callable[[Sequence[PodSet]], Shortage | None]
) -> Shortage:
    if isinstance(found.resource, Port):
        return Shortage(-(-found.needed // ONE), found.available // ONE, filter=of_port(found.resource))
    for cause, relaxed in () if found.filter else _suspects(sets):
        left = shortage_of(relaxed)
        if left is None or (left.resource == found.resource and left.available > found.available):
            return replace(found, filter=cause)
    return found
