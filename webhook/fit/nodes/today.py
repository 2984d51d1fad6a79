"""The nodes as they are today: which of them work, and who holds what on each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.devices.cards import CardPlaces
from webhook.fit.devices.claimed import BundlePlaces
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.ports import Port
from webhook.fit.verdicts import Fate, Holder, Holding
from webhook.model.quantity import Resources

_UNCOUNTABLE = (Port, BundlePlaces, CardPlaces)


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
            # How many nodes a holder has a port on says nothing, and nor does how many places it spoils.
            self._totals[each.holder].update(
                {name: its for name, its in each.amounts.items() if not isinstance(name, _UNCOUNTABLE)}
            )
        self._supplies: dict[Fate, tuple[NodeIndex, NodeUse]] = {}

    def with_devices(self, holdings: Iterable[tuple[str, Holding]]) -> "UsedNodes":
        """The same, with what holders have of derived resources. Each holding comes with its node's name."""
        names = self._working.names(self._working.everything)
        merged = {
            name: {each.holder: each for each in held}
            for name, held in zip(names, self._holdings, strict=True)
        }
        for name, holding in holdings:
            before = merged[name].get(holding.holder)
            merged[name][holding.holder] = (
                replace(before, amounts={**before.amounts, **holding.amounts}) if before else holding
            )
        return UsedNodes(self._working, {name: list(held.values()) for name, held in merged.items()})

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
