"""How many pods each domain of a label holds, at a cost that doesn't grow with the number of domains."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import itemgetter
from struct import unpack

from webhook.fit.nodes.column import NodeSet, flags, union
from webhook.fit.nodes.node_index import NodeIndex, PodCapacity

# One decision asks about the same few rooms several times.
_MAX_ROOMS = 8


def _by_digit(room: PodCapacity) -> Iterator[tuple[int, NodeSet]]:
    """Each binary digit, with the nodes whose number of pods has it."""
    for digit in range(max(room, default=0).bit_length()):
        if nodes := union(those for pods, those in room.items() if pods >> digit & 1):
            yield digit, nodes


def _on_each_node(room: PodCapacity, size: int) -> Sequence[int]:
    """The numbers are put together in one integer, with four bytes for each node."""
    packed = 0
    for digit, nodes in _by_digit(room):
        packed |= int.from_bytes(flags(nodes).decode().encode("utf-32-le"), "little") << digit
    return unpack(f"<{size}I", packed.to_bytes(4 * size, "little"))


class DomainRoom:
    def __init__(self, node_index: NodeIndex, key: str) -> None:
        self._by_value, self._values = node_index.by_value(key), node_index.values_of(key)
        self.domains = list(self._by_value.values())
        self.is_per_node = len(self.domains) == node_index.labelled(key).bit_count()
        self._places: dict[object, Sequence[int]] = {}

    @cached_property
    def _of_each_domain(self) -> Callable[[Sequence[int]], Sequence[int]]:
        return itemgetter(*[node.bit_length() - 1 for node in self.domains])

    def places(self, room: PodCapacity) -> Sequence[int]:
        """For each of `domains`."""
        if (found := self._places.get(key := tuple(room.items()))) is None:
            if len(self._places) >= _MAX_ROOMS:
                self._places.clear()
            found = self._places[key] = self._counted(room)
        return found

    def _counted(self, room: PodCapacity) -> Sequence[int]:
        # With one position, `itemgetter` would give no tuple.
        if self.is_per_node and len(self.domains) > 1:
            return self._of_each_domain(_on_each_node(room, len(self._values)))
        found = [0] * len(self.domains)
        for digit, nodes in _by_digit(room):
            counts = Counter(compress(self._values, flags(nodes)))
            found = [
                pods + (counts.get(value, 0) << digit)
                for pods, value in zip(found, self._by_value, strict=True)
            ]
        return found


def domain_room(node_index: NodeIndex, key: str) -> DomainRoom:
    # Submitters choose the key, so nothing is kept for one that no node has.
    if not node_index.labelled(key):
        return DomainRoom(node_index, key)
    if (DomainRoom, key) not in node_index.memo:
        node_index.memo[DomainRoom, key] = DomainRoom(node_index, key)
    found: DomainRoom = node_index.memo[DomainRoom, key]
    return found
