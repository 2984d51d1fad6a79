"""Proves that pods can't all be placed at once. A trial packing can miss a way; these bounds never do."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.crowding import Needed, crowd_each_other
from webhook.fit.nodes.node_index import NodeIndex, PodCapacity, places, within
from webhook.fit.nodes.search import NodeSearch
from webhook.fit.nodes.ties import Filter
from webhook.model.needs import Apart
from webhook.model.quantity import Resources

_MAX_REFINED = 64
# Each size of pod is set against each other.
_MAX_PAIRED = 6


class FittedPods(Struct, frozen=True, gc=False, kw_only=True):
    """Identical pods of a gang, with the nodes that could take them."""

    requests: Resources
    room: PodCapacity
    most: int
    floor: int = 0
    apart: tuple[Apart, ...] = ()


class Shortage(Struct, frozen=True, gc=False):
    needed: int
    available: int
    resource: str = ""
    """Blank if the numbers are of pods."""
    topology_key: str = ""
    """Set if anti-affinity over this label is what leaves too few places."""
    filter: Filter | None = None
    """Set if something else than the pods' sizes and selectors does."""


def _domain_count(node_index: NodeIndex, key: str, nodes: NodeSet, enough: int) -> int:
    """Anti-affinity doesn't bind on a node that lacks the label."""
    if nodes & ~node_index.labelled(key):
        return enough
    domains = node_index.by_value(key)
    if len(domains) == node_index.labelled(key).bit_count():
        return nodes.bit_count()
    return sum([1 for domain in domains.values() if domain & nodes])


def least_taken(demands: Sequence[FittedPods], placeable: Sequence[int], needed: int, resource: str) -> int:
    """The least of a resource that any `needed` pods take."""
    prices = [each.requests.get(resource, 0) for each in demands]
    spent = sum(price * each.floor for price, each in zip(prices, demands, strict=True))
    remaining = needed - sum(each.floor for each in demands)
    for index in sorted(range(len(demands)), key=prices.__getitem__):
        taken = max(min(remaining, placeable[index] - demands[index].floor), 0)
        spent, remaining = spent + prices[index] * taken, remaining - taken
    return spent


def _by_places(
    search: NodeSearch, demands: Sequence[FittedPods], placeable: Sequence[int], needed: int
) -> Iterator[Shortage]:
    """Each says how many places of some sort any placement needs, and how many there are."""
    node_index, indexes = search.node_index, range(len(demands))
    usable = [union(each.room.values()) for each in demands]

    def needed_of(chosen: Sequence[int]) -> int:
        others = sum(placeable) - sum([placeable[index] for index in chosen])
        return max(sum([demands[index].floor for index in chosen]), needed - others)

    yield Shortage(needed, sum(placeable))
    for easiest, nodes in zip(demands, usable, strict=True):
        if not search.affords(len(demands) * len(easiest.requests)):
            return
        # Each of these pods takes up a place that one of `easiest` could have had.
        rivals = [
            index
            for index in indexes
            if not usable[index] & ~nodes and _asks_at_least(demands[index].requests, easiest.requests)
        ]
        yield Shortage(needed_of(rivals), places(easiest.room))
    for apart in dict.fromkeys(apart for each in demands for apart in each.apart):
        if not search.affords(len(demands) + len(node_index.by_value(apart.topology_key)) // 8):
            return
        bound = [index for index in indexes if apart in demands[index].apart]
        pods, nodes = needed_of(bound), union(usable[index] for index in bound)
        yield Shortage(
            pods, _domain_count(node_index, apart.topology_key, nodes, pods), "", apart.topology_key
        )


def _asks_at_least(requests: Resources, other: Resources) -> bool:
    return requests is other or all(requests.get(name, 0) >= each for name, each in other.items())


def _by_totals(
    search: NodeSearch, demands: Sequence[FittedPods], placeable: Sequence[int], needed: int
) -> Iterator[Shortage]:
    """Each says how much of a resource any placement needs, and how much there is."""
    node_index, usable = search.node_index, [union(each.room.values()) for each in demands]
    for resource in dict.fromkeys(name for each in demands for name in each.requests):
        nodes = union([its for its, each in zip(usable, demands, strict=True) if resource in each.requests])
        if not nodes & node_index.boundless and search.affords(len(demands) + node_index.size // 32):
            yield Shortage(
                least_taken(demands, placeable, needed, resource), node_index.total(resource, nodes), resource
            )


def _crowding(
    search: NodeSearch, demands: Sequence[FittedPods], placeable: Sequence[int], needed: int
) -> Shortage | None:
    spare = sum(placeable) - needed
    sizes = [
        Needed(each.requests, each.room, pods)
        for each, most in zip(demands, placeable, strict=True)
        if (pods := max(each.floor, most - spare)) > 0
    ]
    for one, other in combinations(sizes, 2):
        if crowd_each_other(search, one, other):
            return Shortage(one.pods + other.pods, one.pods + other.pods - 1)
    return None


def shortage(search: NodeSearch, demands: Sequence[FittedPods], needed: int) -> Shortage | None:
    """Why no `needed` of the pods, with each floor among them, fit the empty nodes. None proves nothing."""
    placeable = [min(each.most, places(each.room)) for each in demands]
    # A number of pods says more than a total, and the widest gap is the one that has to be closed.
    widest = max(
        _by_places(search, demands, placeable, needed), key=lambda each: each.needed - each.available
    )
    if widest.needed > widest.available:
        return widest
    # With one size of pod, its places have settled the matter.
    if all(each.requests is demands[0].requests and each.room is demands[0].room for each in demands):
        return None
    for each in _by_totals(search, demands, placeable, needed):
        if each.needed > each.available:
            return each
    return _crowding(search, demands, placeable, needed) if len(demands) <= _MAX_PAIRED else None


def shortage_in_each(
    search: NodeSearch, demands: Sequence[FittedPods], needed: int, domains: Iterable[NodeSet]
) -> Shortage | None:
    """That of the domain which comes nearest, if none can hold the pods."""
    if needed <= 0 and not any(each.floor for each in demands):
        return None
    nearest, steps = Shortage(max(needed, 1), 0), sum(1 + len(each.room) // 2 for each in demands)
    for index, domain in enumerate(domains):
        if not search.affords(steps):
            return None
        rough = Shortage(needed, sum([min(each.most, places(each.room, domain)) for each in demands]))
        found: Shortage | None = rough
        # That sum gives each role the whole domain. Among many domains it has to do for those that fail it.
        if rough.available >= needed or (index < _MAX_REFINED and _is_nearer(rough, nearest)):
            found = shortage(search, [replace(d, room=within(d.room, domain)) for d in demands], needed)
        if found is None:
            return None
        nearest = found if _is_nearer(found, nearest) else nearest
    return nearest


def _is_nearer(one: Shortage, other: Shortage) -> bool:
    return one.available * other.needed > other.available * one.needed
