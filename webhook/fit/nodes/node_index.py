"""All of a cluster's nodes, indexed so that a question costs a few steps and not one for each node."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import compress, count
from typing import Any

from webhook.fit.nodes import sorters
from webhook.fit.nodes.column import Column, NodeSet, flags, union
from webhook.fit.nodes.derived import Derived
from webhook.fit.nodes.grouping import V, grouped, regrouped
from webhook.fit.nodes.objects import Node
from webhook.model.needs import Constraint, Taint, Term, Toleration, meets, untolerated
from webhook.model.quantity import NO_RESOURCES, Resources, total
from webhook.model.record import Key
from webhook.model.selector import Requirement
from webhook.plan.placement import Area

PodCapacity = dict[int, NodeSet]
"""Nodes, by how many pods of one size each can hold. Those that can hold none are left out."""
Changes = Mapping[Key, Node | None]
"""None stands for a node that is gone."""

_ANY_NUMBER = 2**31
# Admins define areas, but editing them while no node changes would otherwise leave the old ones here.
_MAX_AREAS = 8192
# A cluster's jobs come in few sizes of pod. These two keep what is stored of those to a few MiB.
_MAX_ROOMS, _MAX_COUNTS_KEPT = 32, 128
_NO_SIZES = Column(())
# An index that nobody has asked for over this many updates is dropped.
_MAX_UPDATES_OWED = 64


def within(room: PodCapacity, among: NodeSet) -> PodCapacity:
    return {pods: kept for pods, nodes in room.items() if (kept := nodes & among)}


def places(room: PodCapacity, among: NodeSet = -1) -> int:
    """How many pods the nodes can hold together."""
    return sum([pods * (nodes & among).bit_count() for pods, nodes in room.items()])


def _amended(values: list[V], size: int, new: Mapping[int, V]) -> list[V]:
    """`new` has a value for each position past the end."""
    values = values[:size]
    for at in sorted(new):
        values[at : at + 1] = [new[at]]
    return values


def _at_least_zero(amounts: list[int]) -> list[int]:
    return amounts if min(amounts, default=0) >= 0 else [max(each, 0) for each in amounts]


class NodeIndex:
    """It never changes. `updated` gives the next one, once a node's lasting facts have changed."""

    is_empty = True
    """No pod's holdings have been taken off the nodes."""
    _owed: "tuple[NodeIndex, tuple[Changes, ...]] | None" = None
    """An earlier index's `with_devices_back`, and the updates since. Few jobs need it up to date."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._nodes = list(nodes)
        self.node_names = [node.meta.name for node in self._nodes]
        """By position."""
        self.position_of = dict(zip(self.node_names, count()))
        self._keys = sorters.label_keys(self._nodes)
        self._groups: dict[Hashable, tuple[sorters.Sorter, dict[Any, NodeSet]]] = {}
        self._labelled: dict[str, NodeSet] = {}
        self._values: dict[str, list[str | None]] = {}
        self._columns: dict[str, Column] = {}
        self._amounts: dict[str, list[int]] = {}
        self._taken: dict[Derived, Counter[int]] = {}
        """By position. A cluster's pods may hold thousands of ports, of which few are asked about."""
        self._sum_up(enumerate(self._nodes))

    def _sum_up(self, new: Iterable[tuple[int, Node]]) -> None:
        """`new` are the nodes whose amounts have yet to be entered, with their positions."""
        self.size = len(self._nodes)
        self.everything: NodeSet = (1 << self.size) - 1
        self.memo: dict[object, Any] = {}
        """For what others work out from the empty nodes. The copies that `less` makes share it."""
        self._domains: dict[Area, list[NodeSet]] = {}
        self._rooms: dict[object, PodCapacity] = {}
        self._tainted = self.grouped(Taint, sorters.taints)
        self.taints = sum(map(len, self._tainted))
        by_resources = self.grouped(Node, sorters.listed_resources)
        self.boundless: NodeSet = self.everything ^ union(by_resources.values())
        self.absent_devices = frozenset(name for _, absent in by_resources for name in absent)
        listed = dict.fromkeys(name for names, _ in by_resources for name in names)
        self._amounts = {name: self._amounts.get(name) or [0] * self.size for name in listed}
        for position, node in new:
            for name, amount in () if node.boundless else zip(node.resources, node.amounts, strict=True):
                self._amounts[name][position] = amount
        self.advertised = frozenset(name for name, amounts in self._amounts.items() if any(amounts))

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

    def updated(self, *updates: Changes) -> "NodeIndex":
        """What was indexed stays so, at a few steps for each change. Their order decides the positions."""
        later = object.__new__(NodeIndex)
        later._nodes, later.node_names = self._nodes.copy(), self.node_names.copy()
        later.position_of = self.position_of.copy()
        changed = sorted({at for changes in updates for at in later._change_nodes(changes)})
        old, new = (
            {at: each[at] for at in changed if at < len(each)} for each in (self._nodes, later._nodes)
        )
        later._keys = self._keys + sorters.label_keys(new.values()) - sorters.label_keys(old.values())
        later._groups, later._taken = {}, {}
        for key, (sorter, groups) in list(self._groups.items()):
            before, after = (dict(zip(each, sorter(each.values()), strict=True)) for each in (old, new))
            if (groups := regrouped(groups, before, after)) or not isinstance(key, str):
                later._groups[key] = sorter, groups
        untouched = ~union(1 << at for at in changed)
        later._labelled = {
            key: nodes & untouched | union(1 << at for at, node in new.items() if key in node.label_keys)
            for key, nodes in list(self._labelled.items())
            if key in later._groups
        }
        size = len(later._nodes)
        later._values = {
            key: _amended(values, size, {at: node.label(key) for at, node in new.items()})
            for key, values in self._values.items()
            if key in later._keys
        }
        later._amounts = {
            name: _amended(each, size, dict.fromkeys(new, 0)) for name, each in self._amounts.items()
        }
        later._sum_up(new.items())
        later._columns = {
            name: column.updated(later._amounts[name], changed)
            for name, column in self._columns.items()
            if name in later._amounts
        }
        owed = (self.with_devices_back, ()) if "with_devices_back" in vars(self) else self._owed
        if owed and later.absent_devices and len(owed[1]) < _MAX_UPDATES_OWED:
            later._owed = owed[0], owed[1] + updates
        return later

    def grouped(
        self, key: Hashable, sorter: Callable[[Iterable[Node]], Iterable[V | None]]
    ) -> dict[V, NodeSet]:
        """The nodes, by the value that `sorter` gives each. It is kept under `key`, in later indexes too."""
        if key not in self._groups:
            self._groups[key] = sorter, grouped(sorter(self._nodes))
        return self._groups[key][1]

    @cached_property
    def with_devices_back(self) -> "NodeIndex":
        """The most that the nodes could be once every device plugin is running. Their positions are ours."""
        owed, self._owed = self._owed, None
        if owed is None:
            return NodeIndex(node.with_devices_back() for node in self._nodes)
        earlier, updates = owed
        return earlier.updated(
            *({key: node and node.with_devices_back() for key, node in each.items()} for each in updates)
        )

    @cached_property
    def unhealthy(self) -> Resources:
        """The devices that the nodes can't give out today. Only `why` knows of any."""
        return total((node.status.unhealthy, 1) for node in self._nodes if node.status.unhealthy)

    def less(self, taken: Iterable[Iterable[Resources]]) -> "NodeIndex":
        """What is left once these are taken of each node in turn. Its sets of nodes mean what ours do."""
        left = copy(self)
        left.is_empty, left._rooms = False, {}
        left._columns, left._amounts = {}, {name: list(each) for name, each in self._amounts.items()}
        left._taken = {name: each.copy() for name, each in self._taken.items()}
        for position, parts in enumerate(taken):
            for name, amount in (entry for part in parts for entry in part.items()):
                if amounts := left._amounts.get(name):
                    amounts[position] -= amount
                elif isinstance(name, Derived):
                    left._taken.setdefault(name, Counter())[position] += amount
        return left

    def _has_amounts(self, resource: str) -> bool:
        if isinstance(resource, Derived) and resource in self._taken:
            amounts = self._amounts[resource] = list(resource.sizes(self).amounts)
            for position, amount in self._taken.pop(resource).items():
                amounts[position] -= amount
        return resource in self._amounts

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

    def _sizes(self, resource: str) -> Column:
        """Boundless nodes count as having none."""
        if resource not in self._amounts and not self._has_amounts(resource):
            return resource.sizes(self) if isinstance(resource, Derived) else _NO_SIZES
        if resource not in self._columns:
            self._columns[resource] = Column(_at_least_zero(self._amounts[resource]))
        return self._columns[resource]

    def holding(self, requests: Resources) -> NodeSet:
        nodes = self.everything
        for name, amount in requests.items():
            nodes &= self._sizes(name).at_least(amount)
        return nodes

    def most_on_one_node(self, requests: Resources) -> int:
        """No node holds more pods of this size."""
        return min([self._sizes(name).largest() // amount for name, amount in requests.items()])

    def room(self, requests: Resources) -> PodCapacity:
        """`requests` has no zeros, and at least the pod itself, as 1 of `pods`."""
        if (room := self._rooms.get(size := tuple(requests.items()))) is None:
            room = self.room_left(requests, NO_RESOURCES, self.everything, self.most_on_one_node(requests))
            room = {_ANY_NUMBER: self.boundless} | room if self.boundless else room
            if len(self._rooms) >= _MAX_ROOMS:
                self._rooms.clear()
            # A derived resource may hold on to an inventory that has been replaced.
            if len(room) <= _MAX_COUNTS_KEPT and not any(isinstance(name, Derived) for name in requests):
                self._rooms[size] = room
        return room

    def room_left(self, requests: Resources, taken: Resources, among: NodeSet, most: int) -> PodCapacity:
        """On these nodes, once each has lost `taken`. None of them holds more pods than `most`."""
        needs = [(self._sizes(name).at_least, each, taken.get(name, 0)) for name, each in requests.items()]
        room: PodCapacity = {}
        spans = [(0, most + 1, among)] if most else []
        # Halves each range of numbers until its nodes all hold the same. Many nodes hold none, or the most.
        while spans:
            low, high, nodes = spans.pop()
            if high - low == 1:
                room[low] = nodes
                continue
            upper, middle = nodes, 1 if not low else most if high > most else (low + high) // 2
            for at_least, amount, gone in needs:
                upper &= at_least(amount * middle + gone)
            if low and upper != nodes:
                spans.append((low, middle, nodes ^ upper))
            if upper:
                spans.append((middle, high, upper))
        return room

    def amount(self, resource: str, position: int) -> int:
        """Below zero where pods hold more than the node has now, as after the loss of a device."""
        if resource in self._amounts or self._has_amounts(resource):
            return self._amounts[resource][position]
        return resource.sizes(self).amounts[position] if isinstance(resource, Derived) else 0

    def total(self, resource: str, among: NodeSet = -1) -> int:
        return self._sizes(resource).total(among)

    def having(self, resource: str, amount: int) -> NodeSet:
        return self._sizes(resource).at_least(amount)

    def largest(self, resource: str, among: NodeSet) -> int:
        return self._sizes(resource).largest(among)

    def largest_first(self, resource: str, among: NodeSet) -> Iterator[int]:
        return self._sizes(resource).largest_first(among)
