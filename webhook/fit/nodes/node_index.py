"""How much each of a cluster's nodes holds, indexed so that a question costs a few steps, not one a node."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import Any

from webhook.fit.nodes import sorters
from webhook.fit.nodes.column import Column, NodeSet, union
from webhook.fit.nodes.derived import Derived
from webhook.fit.nodes.label_index import Changes, LabelIndex, amended
from webhook.fit.nodes.objects import Node
from webhook.model.quantity import NO_RESOURCES, Resources, total

PodCapacity = dict[int, NodeSet]
"""Nodes, by how many pods of one size each can hold. Those that can hold none are left out."""

_ANY_NUMBER = 2**31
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


def _at_least_zero(amounts: list[int]) -> list[int]:
    return amounts if min(amounts, default=0) >= 0 else [max(each, 0) for each in amounts]


class NodeIndex(LabelIndex):
    """It never changes. `updated` gives the next one, once a node's lasting facts have changed."""

    is_empty = True
    """No pod's holdings have been taken off the nodes."""
    _owed: "tuple[NodeIndex, tuple[Changes, ...]] | None" = None
    """An earlier index's `with_devices_back`, and the updates since. Few jobs need it up to date."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        super().__init__(nodes)
        self._columns: dict[str, Column] = {}
        self._amounts: dict[str, list[int]] = {}
        self._taken: dict[Derived, Counter[int]] = {}
        """By position. A cluster's pods may hold thousands of ports, of which few are asked about."""
        self._sum_up(enumerate(self._nodes))

    def _sum_up(self, new: Iterable[tuple[int, Node]]) -> None:
        """`new` are the nodes whose amounts have yet to be entered, with their positions."""
        self.memo: dict[object, Any] = {}
        """For what others work out from the empty nodes. The copies that `less` makes share it."""
        self._rooms: dict[object, PodCapacity] = {}
        by_resources = self.grouped(Node, sorters.listed_resources)
        self.boundless: NodeSet = self.everything ^ union(by_resources.values())
        self.absent_devices = frozenset(name for _, absent in by_resources for name in absent)
        listed = dict.fromkeys(name for names, _ in by_resources for name in names)
        self._amounts = {name: self._amounts.get(name) or [0] * self.size for name in listed}
        for position, node in new:
            for name, amount in () if node.boundless else zip(node.resources, node.amounts, strict=True):
                self._amounts[name][position] = amount
        self.advertised = frozenset(name for name, amounts in self._amounts.items() if any(amounts))

    def updated(self, *updates: Changes) -> "NodeIndex":
        """What was indexed stays so, at a few steps for each change. Their order decides the positions."""
        later = object.__new__(NodeIndex)
        new, changed = later._follow(self, updates)
        later._taken = {}
        later._amounts = {
            name: amended(each, later.size, dict.fromkeys(new, 0)) for name, each in self._amounts.items()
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
