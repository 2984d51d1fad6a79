"""Proves that two sizes of pod crowd each other out, although each fits and so does their total.

Four workers of 60 CPUs and a launcher of 8 ask for less than four nodes of 64 have, and yet need five.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec import Struct

from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.derived import Derived
from webhook.fit.nodes.node_index import PodCapacity, places
from webhook.fit.nodes.search import NodeSearch
from webhook.model.quantity import Resources

# Each number of pods on one node costs a look at the nodes. Smaller pods than that waste little room.
_MAX_ON_A_NODE = 8


class Needed(Struct, frozen=True, gc=False):
    """Identical pods that all have to be placed."""

    requests: Resources
    room: PodCapacity
    pods: int


def _surely_leaves_room(first: Needed, second: Needed) -> bool:
    """Even if each pod of the first spoils one of the second's best nodes."""
    return places(second.room) - first.pods * max(second.room) >= second.pods


def _costs(search: NodeSearch, first: Needed, second: Needed, pods: int) -> Iterator[tuple[int, NodeSet]]:
    """The nodes that hold this many of the first, by how many places that costs the second."""
    nodes = union(those for most, those in first.room.items() if most >= pods)
    taken = {
        name: name.taken_by(first.requests, pods, search.node_index)
        if isinstance(name, Derived)
        else pods * first.requests.get(name, 0)
        for name in second.requests
    }
    left = search.node_index.room_left(second.requests, taken, nodes, max(second.room))
    left[0] = nodes ^ union(left.values())
    yield 0, nodes & ~union(second.room.values())
    for before, those in second.room.items():
        for after, others in left.items() if those & nodes else ():
            if both := those & others:
                yield max(before - after, 0), both


def _crowds_out(search: NodeSearch, first: Needed, second: Needed) -> bool:
    on_a_node, most = min(max(first.room), first.pods), max(second.room)
    steps = (
        on_a_node
        * (1 + min(most, search.node_index.size))
        * (3 * len(second.requests) + len(second.room) // 4)
    )
    if on_a_node > _MAX_ON_A_NODE or not search.can_spare(steps):
        return False
    by_rate = sorted(
        (Fraction(cost, pods), nodes)
        for pods in range(1, on_a_node + 1)
        for cost, nodes in _costs(search, first, second, pods)
    )
    # Each node is filled at the best rate that it has for any number of pods, and the cheapest nodes first.
    lost, remaining, filled = Fraction(), first.pods, 0
    for rate, nodes in by_rate:
        pods = min(places(first.room, nodes & ~filled), remaining)
        lost, remaining, filled = lost + rate * pods, remaining - pods, filled | nodes
        if not remaining:
            break
    return places(second.room) - ceil(lost) < second.pods


def crowd_each_other(search: NodeSearch, one: Needed, other: Needed) -> bool:
    """False proves nothing."""
    if not (one.room and other.room) or _surely_leaves_room(one, other) or _surely_leaves_room(other, one):
        return False
    if union((*one.room.values(), *other.room.values())) & search.node_index.boundless:
        return False
    return _crowds_out(search, one, other) or _crowds_out(search, other, one)
