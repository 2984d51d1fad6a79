"""The nodes as they are today: which of them work, and who holds what on each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.ports import Port
from webhook.fit.verdicts import Fate, Holder, Holding
from webhook.model.quantity import Resources


class NodeUse(Struct, frozen=True):
    """Today's nodes, of which some holders may be taken away."""

    free: NodeIndex
    leaving: Sequence[Sequence[Holding]]
    """For each node of the index, in the order in which they would be missed least."""


class UsedNodes:
    def __init__(self, working: NodeIndex, holdings: Mapping[str, Sequence[Holding]]) -> None:
        """`holdings` are by a node's name, with one for each holder."""
        self._working = working
        self._holdings = [holdings.get(name, ()) for name in working.names(working.everything)]
        self._free = working.less([each.amounts for each in held] for held in self._holdings)
        self._totals: dict[Holder, Counter[str]] = defaultdict(Counter)
        for each in (each for held in self._holdings for each in held):
            # How many nodes a holder has a port on says nothing.
            self._totals[each.holder].update(
                {name: its for name, its in each.amounts.items() if not isinstance(name, Port)}
            )
        self._supplies: dict[Fate, tuple[NodeIndex, NodeUse]] = {}

    def total_of(self, holder: Holder) -> Resources:
        return self._totals[holder]

    def without(self, up_to: Fate) -> tuple[NodeIndex, NodeUse]:
        """What there is once every holder of that fate, or a likelier one, has gone."""
        if up_to not in self._supplies:
            staying = ([each.amounts for each in held if each.fate > up_to] for held in self._holdings)
            leaving = [_in_order(each for each in held if each.fate <= up_to) for held in self._holdings]
            self._supplies[up_to] = self._working.less(staying), NodeUse(self._free, leaving)
        return self._supplies[up_to]


def _in_order(holdings: Iterable[Holding]) -> list[Holding]:
    return sorted(holdings, key=lambda each: (each.fate, *each.holder.key[1:]))
