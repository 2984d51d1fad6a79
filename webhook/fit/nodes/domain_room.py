"""How many pods each domain of a label holds, at a cost that doesn't grow with the number of domains."""

from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter, sub
from struct import unpack

from webhook.fit.nodes.column import flags, positions, union
from webhook.fit.nodes.node_index import NodeIndex, PodCapacity


def _on_each_node(room: PodCapacity, size: int) -> Sequence[int]:
    """The numbers are put together a binary digit at a time, in one integer with four bytes for each node."""
    packed = 0
    for digit in range(max(room, default=0).bit_length()):
        if nodes := union(those for pods, those in room.items() if pods >> digit & 1):
            packed |= int.from_bytes(flags(nodes).decode().encode("utf-32-le"), "little") << digit
    return unpack(f"<{size}I", packed.to_bytes(4 * size, "little"))


class DomainRoom:
    def __init__(self, node_index: NodeIndex, key: str) -> None:
        self.domains = list(node_index.by_value(key).values())
        self._size = node_index.size
        self.is_per_node = len(self.domains) == node_index.labelled(key).bit_count()
        # With one position, `itemgetter` would give no tuple. The extra ones are never counted.
        self._by_domain = itemgetter(*(each for nodes in self.domains for each in positions(nodes)), 0, 0)
        self._at_borders = itemgetter(0, *accumulate(nodes.bit_count() for nodes in self.domains), 0)

    def places(self, room: PodCapacity) -> Sequence[int]:
        """For each of `domains`."""
        by_node: Sequence[int] = self._by_domain(_on_each_node(room, self._size))
        if self.is_per_node:
            return by_node[:-2]
        sums = self._at_borders([*accumulate(by_node, initial=0)])
        return [*map(sub, sums[1:-1], sums)]


def domain_room(node_index: NodeIndex, key: str) -> DomainRoom:
    # Submitters choose the key, so nothing is kept for one that no node has.
    if not node_index.labelled(key):
        return DomainRoom(node_index, key)
    if (DomainRoom, key) not in node_index.memo:
        node_index.memo[DomainRoom, key] = DomainRoom(node_index, key)
    found: DomainRoom = node_index.memo[DomainRoom, key]
    return found
