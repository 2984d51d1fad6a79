"""How much of one resource each node has, indexed so that no question costs a step for each node."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import accumulate, compress
from operator import or_

NodeSet = int
"""One bit for each node of a `NodeIndex`."""

_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")
# Jobs mostly ask about the same few sets of nodes.
_MAX_TOTALS = 256
# Each update of a column goes through this many changes at most. Past that, it is made afresh.
_MAX_AMENDED = 512


def union(sets: Iterable[NodeSet]) -> NodeSet:
    return reduce(or_, sets, 0)


def flags(nodes: NodeSet) -> bytes:
    """For `compress`: whether each position is in the set."""
    return f"{nodes:b}"[::-1].encode().translate(_AS_FLAGS)


def positions(nodes: NodeSet) -> Iterator[int]:
    while nodes:
        lowest = nodes & -nodes
        yield lowest.bit_length() - 1
        nodes ^= lowest


class Column:
    def __init__(self, amounts: Sequence[int]) -> None:
        self.amounts = amounts
        by_amount: dict[int, NodeSet] = {}
        for position, amount in enumerate(amounts):
            by_amount[amount] = by_amount.get(amount, 0) | 1 << position
        self._index(by_amount)

    def updated(self, amounts: Sequence[int], changed: Collection[int]) -> "Column":
        """`amounts` differ from ours only at these positions, which may lie past the end of either."""
        return _Amended(self, amounts, changed) if len(changed) <= _MAX_AMENDED else Column(amounts)

    def _index(self, by_amount: Mapping[int, NodeSet]) -> None:
        self._steps = sorted(by_amount)
        self._at_least = [*accumulate((by_amount[each] for each in reversed(self._steps)), or_, initial=0)][
            ::-1
        ]
        self._totals: dict[NodeSet, int] = {}

    def at_least(self, amount: int) -> NodeSet:
        return self._at_least[bisect_left(self._steps, amount)]

    def largest(self, among: NodeSet = -1) -> int:
        if self._steps and self._at_least[-2] & among:
            return self._steps[-1]
        beyond = bisect_left(self._at_least, True, key=lambda nodes: not nodes & among)
        return self._steps[beyond - 1] if beyond else 0

    def largest_first(self, among: NodeSet) -> Iterator[int]:
        """The positions of these nodes."""
        among &= self.at_least(0)
        while among:
            equal = among & self.at_least(self.largest(among))
            yield from positions(equal)
            among ^= equal

    def total(self, among: NodeSet) -> int:
        among &= self.at_least(0)
        if among not in self._totals:
            if len(self._totals) >= _MAX_TOTALS:
                self._totals.clear()
            self._totals[among] = sum(compress(self.amounts, flags(among)))
        return self._totals[among]


class _Amended(Column):
    """An older column, with the nodes that have changed indexed beside it.

    Nodes seldom report exactly the same memory, so a column may have a set of nodes for each node.
    """

    def __init__(self, base: Column, amounts: Sequence[int], changed: Collection[int]) -> None:
        self.amounts, self._base, self._changed = amounts, base, changed
        self._kept = base.at_least(0) & ~union(1 << position for position in changed)
        by_amount: dict[int, NodeSet] = defaultdict(int)
        for position in (each for each in changed if each < len(amounts)):
            by_amount[amounts[position]] |= 1 << position
        self._index(by_amount)

    def updated(self, amounts: Sequence[int], changed: Collection[int]) -> Column:
        return self._base.updated(amounts, {*self._changed, *changed})

    def at_least(self, amount: int) -> NodeSet:
        return self._base.at_least(amount) & self._kept | super().at_least(amount)

    def largest(self, among: NodeSet = -1) -> int:
        return max(self._base.largest(among & self._kept), super().largest(among))

    def total(self, among: NodeSet) -> int:
        """The older column mostly has its own total of these nodes already."""
        changed = [each for each in self._changed if among >> each & 1]
        gained, lost = (
            sum([amounts[each] for each in changed if each < len(amounts)])
            for amounts in (self.amounts, self._base.amounts)
        )
        return self._base.total(among) + gained - lost


class GroupedColumn(Column):
    """For a resource of which many nodes have the same. Making it costs no step for each node."""

    def __init__(self, groups: Iterable[tuple[int, NodeSet]], size: int) -> None:
        """Each group is an amount, and the nodes that have it. The others of the `size` nodes have none."""
        self._size = size
        self._groups: dict[int, NodeSet] = {}
        for amount, nodes in groups:
            if amount > 0 and nodes:
                self._groups[amount] = self._groups.get(amount, 0) | nodes
        self._index({0: ((1 << size) - 1) & ~union(self._groups.values())} | self._groups)

    @cached_property
    def amounts(self) -> Sequence[int]:  # type: ignore[override]
        amounts = [0] * self._size
        for amount, nodes in self._groups.items():
            for position in compress(range(self._size), flags(nodes)):
                amounts[position] = amount
        return amounts

    def total(self, among: NodeSet) -> int:
        return sum([amount * (nodes & among).bit_count() for amount, nodes in self._groups.items()])
