"""Which of a cluster's nodes a selector, a toleration or a topology's domain stands for."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress, count
from typing import Any

from webhook.fit.nodes import sorters
from webhook.fit.nodes.column import NodeSet, flags, union
from webhook.fit.nodes.grouping import V, grouped, regrouped
from webhook.fit.nodes.objects import Node
from webhook.model.needs import Constraint, Taint, Term, Toleration, meets, untolerated
from webhook.model.record import Key
from webhook.model.selector import Requirement
from webhook.plan.placement import Area

Changes = Mapping[Key, Node | None]
"""None stands for a node that is gone."""

# Admins define areas, but editing them while no node changes would otherwise leave the old ones here.
_MAX_AREAS = 8192


def amended(values: list[V], size: int, new: Mapping[int, V]) -> list[V]:
    """`new` has a value for each position past the end."""
    values = values[:size]
    for at in sorted(new):
        values[at : at + 1] = [new[at]]
    return values


class LabelIndex:
    """Nodes by name, label and taint. A node's position is its bit in a `NodeSet`."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._nodes = list(nodes)
        self.node_names = [node.meta.name for node in self._nodes]
        """By position."""
        self.position_of = dict(zip(self.node_names, count()))
        self._keys = sorters.label_keys(self._nodes)
        self._groups: dict[Hashable, tuple[sorters.Sorter, dict[Any, NodeSet]]] = {}
        self._labelled: dict[str, NodeSet] = {}
        self._values: dict[str, list[str | None]] = {}
        self._count_nodes()

    def _count_nodes(self) -> None:
        self.size = len(self._nodes)
        self.everything: NodeSet = (1 << self.size) - 1
        self._domains: dict[Area, list[NodeSet]] = {}
        self._tainted = self.grouped(Taint, sorters.taints)
        self.taints = sum(map(len, self._tainted))

    def _change_nodes(self, changes: Changes) -> list[int]:
        """Returns the positions that now differ. The last node fills a gap, so that no other moves."""
        nodes, names, position_of, changed = self._nodes, self.node_names, self.position_of, []
        for (_, _, name), node in changes.items():
            if node is not None:
                at = position_of.setdefault(name, len(nodes))
                nodes[at : at + 1], names[at : at + 1] = [node], [name]
                changed.append(at)
            elif name in position_of:
                at = position_of[names[-1]] = position_of[name]
                nodes[at], names[at] = nodes[-1], names[-1]
                del nodes[-1], names[-1], position_of[name]
                changed += at, len(nodes)
        return changed

    def _follow(self, earlier: "LabelIndex", updates: Iterable[Changes]) -> tuple[dict[int, Node], list[int]]:
        """Fills a blank index. Returns the nodes at the positions that changed, and all such positions."""
        self._nodes, self.node_names = earlier._nodes.copy(), earlier.node_names.copy()
        self.position_of = earlier.position_of.copy()
        changed = sorted({at for changes in updates for at in self._change_nodes(changes)})
        old, new = (
            {at: each[at] for at in changed if at < len(each)} for each in (earlier._nodes, self._nodes)
        )
        self._keys = earlier._keys + sorters.label_keys(new.values()) - sorters.label_keys(old.values())
        self._groups = {}
        for key, (sorter, groups) in list(earlier._groups.items()):
            before, after = (dict(zip(each, sorter(each.values()), strict=True)) for each in (old, new))
            if (groups := regrouped(groups, before, after)) or not isinstance(key, str):
                self._groups[key] = sorter, groups
        untouched = ~union(1 << at for at in changed)
        self._labelled = {
            key: nodes & untouched | union(1 << at for at, node in new.items() if key in node.label_keys)
            for key, nodes in list(earlier._labelled.items())
            if key in self._groups
        }
        self._count_nodes()
        self._values = {
            key: amended(values, self.size, {at: node.label(key) for at, node in new.items()})
            for key, values in earlier._values.items()
            if key in self._keys
        }
        return new, changed

    def grouped(
        self, key: Hashable, sorter: Callable[[Iterable[Node]], Iterable[V | None]]
    ) -> dict[V, NodeSet]:
        """The nodes, by the value that `sorter` gives each. It is kept under `key`, in later indexes too."""
        if key not in self._groups:
            self._groups[key] = sorter, grouped(sorter(self._nodes))
        return self._groups[key][1]

    def members(self, nodes: NodeSet) -> Iterator[Node]:
        return compress(self._nodes, flags(nodes))

    def names(self, nodes: NodeSet) -> list[str]:
        """For a person who may read nodes. No admission message gives one."""
        return list(compress(self.node_names, flags(nodes)))

    def by_value(self, key: str) -> dict[str, NodeSet]:
        """The nodes that have a label, by its value."""
        if key not in self._keys:
            return {}
        if key not in self._labelled:
            self._labelled[key] = union(self.grouped(key, partial(sorters.label_values, key)).values())
        return self._groups[key][1]

    def values_of(self, key: str) -> Sequence[str | None]:
        """Each node's value of a label, by position. There are none if no node has it."""
        if key in self._keys and key not in self._values:
            self._values[key] = list(sorters.label_values(key, self._nodes))
        return self._values.get(key, ())

    def labelled(self, key: str) -> NodeSet:
        return self._labelled[key] if self.by_value(key) else 0

    def cost_of(self, requirement: Requirement) -> int:
        """In steps. Indexing a label is not counted, or a verdict would depend on the reviews before it."""
        compares = requirement.operator in ("Gt", "Lt")
        return 1 + len(self.by_value(requirement.key) if compares else requirement.values)

    def meeting(self, requirement: Requirement) -> NodeSet:
        by_value, operator = self.by_value(requirement.key), requirement.operator
        if operator in ("Gt", "Lt"):
            return union(nodes for value, nodes in by_value.items() if meets(requirement, value))
        if operator in ("In", "NotIn"):
            nodes = union(by_value.get(value, 0) for value in requirement.values)
        else:
            nodes = self.labelled(requirement.key)
        return self.everything & ~nodes if operator in ("NotIn", "DoesNotExist") else nodes

    def matching(self, term: Term) -> NodeSet:
        nodes = self.everything
        for requirement in term:
            nodes &= self.meeting(requirement)
        return nodes

    def allowed_by(self, constraint: Constraint) -> NodeSet:
        return union(map(self.matching, constraint.terms))

    def tolerated(self, tolerations: tuple[Toleration, ...]) -> NodeSet:
        return union(nodes for taints, nodes in self._tainted.items() if not untolerated(taints, tolerations))

    def fewest_taints(self, among: NodeSet, tolerations: tuple[Toleration, ...]) -> list[Taint]:
        """What a pod would have to tolerate besides, to get to one of these nodes."""
        each = (untolerated(taints, tolerations) for taints, nodes in self._tainted.items() if nodes & among)
        return min(each, key=len, default=[])

    def domains(self, area: Area) -> list[NodeSet]:
        if area not in self._domains:
            nodes = union(map(self.matching, area.terms)) | union(map(self._named_like, area.patterns))
            if not all(level in self._keys for level in area.levels):
                return []
            if len(self._domains) >= _MAX_AREAS:
                self._domains.clear()
            self._domains[area] = self._split(nodes, area.levels) if area.levels else [nodes]
        return self._domains[area]

    def _for_an_area(self, key: Hashable, sorter: sorters.Sorter) -> Iterable[NodeSet]:
        if key not in self._groups and len(self._groups) >= _MAX_AREAS:
            return grouped(sorter(self._nodes)).values()
        return self.grouped(key, sorter).values()

    def _named_like(self, pattern: str) -> NodeSet:
        try:
            compiled = re.compile(pattern)
        except (re.error, OverflowError, RecursionError):
            # It is written for Go, and may mean any node there.
            return self.everything
        return union(self._for_an_area(compiled, partial(sorters.are_named_like, compiled)))

    def _split(self, nodes: NodeSet, levels: tuple[str, ...]) -> list[NodeSet]:
        return [
            kept
            for domain in self._for_an_area(levels, partial(sorters.paths, levels))
            if (kept := domain & nodes)
        ]

    def domain_of(self, key: str, position: int) -> NodeSet:
        """The nodes that share one node's value of a label. None if it lacks the label."""
        value = self._nodes[position].label(key)
        return 0 if value is None else self.by_value(key)[value]
