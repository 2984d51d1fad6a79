"""All of a cluster's nodes, indexed so that a question costs a few steps and not one for each node."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import compress
from typing import Any

from webhook.fit.nodes.column import Column, NodeSet, flags, union
from webhook.fit.nodes.derived import Derived
from webhook.fit.nodes.objects import Node, is_absent
from webhook.model.needs import NODE_NAME, Constraint, Taint, Term, Toleration, meets, untolerated
from webhook.model.quantity import Resources, total
from webhook.model.selector import Requirement
from webhook.plan.placement import Area

PodCapacity = dict[int, NodeSet]
"""Nodes, by how many pods of one size each can hold. Those that can hold none are left out."""

_ANY_NUMBER = 2**31
# Admins define areas, but editing them while no node changes would otherwise leave the old ones here.
_MAX_AREAS = 8192
_NO_SIZES = Column(())


def within(room: PodCapacity, among: NodeSet) -> PodCapacity:
    return {pods: kept for pods, nodes in room.items() if (kept := nodes & among)}


def places(room: PodCapacity, among: NodeSet = -1) -> int:
    """How many pods the nodes can hold together."""
    return sum([pods * (nodes & among).bit_count() for pods, nodes in room.items()])


class NodeIndex:
    """It is made once, and again only after a node's lasting facts have changed."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._nodes = list(nodes)
        self._tainted: dict[tuple[Taint, ...], NodeSet] = {}
        self._values: dict[str, dict[str, NodeSet]] = {}
        self._labelled: dict[str, NodeSet] = {}
        self._domains: dict[Area, list[NodeSet]] = {}
        self._columns: dict[str, Column] = {}
        self._amounts: dict[str, list[int]] = {}
        self._taken: dict[Derived, Counter[int]] = {}
        """By position. A cluster's pods may hold thousands of ports, of which few are asked about."""
        self.memo: dict[object, Any] = {}
        """For what others work out from the empty nodes. The copies that `less` makes share it."""
        self.size = len(self._nodes)
        self.boundless: NodeSet = 0
        absent = set()
        for position, node in enumerate(self._nodes):
            self._tainted[node.taints] = self._tainted.get(node.taints, 0) | 1 << position
            if node.boundless:
                self.boundless |= 1 << position
                continue
            for name, amount in zip(node.resources, node.amounts, strict=True):
                if name not in self._amounts:
                    self._amounts[name] = [0] * self.size
                self._amounts[name][position] = amount
                if not amount and is_absent(name, amount):
                    absent.add(name)
        self.taints = sum(map(len, self._tainted))
        self.everything: NodeSet = (1 << self.size) - 1
        self._keys = frozenset[str]().union(*{id(n.label_keys): n.label_keys for n in self._nodes}.values())
        self.advertised = frozenset(name for name, amounts in self._amounts.items() if any(amounts))
        self.absent_devices = frozenset(absent)

    @cached_property
    def with_devices_back(self) -> "NodeIndex":
        """The most that the nodes could be once every device plugin is running."""
        return NodeIndex(node.with_devices_back() for node in self._nodes)

    @cached_property
    def unhealthy(self) -> Resources:
        """The devices that the nodes can't give out today. Only `why` knows of any."""
        return total((node.status.unhealthy, 1) for node in self._nodes if node.status.unhealthy)

    def less(self, taken: Iterable[Iterable[Resources]]) -> "NodeIndex":
        """What is left once these are taken of each node in turn. Its sets of nodes mean what ours do."""
        left = copy(self)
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
        return [node.meta.name for node in self.members(nodes)]

    def by_value(self, key: str) -> dict[str, NodeSet]:
        """The nodes that have a label, by its value."""
        if key not in self._keys:
            return {}
        if key not in self._values:
            found: dict[str, NodeSet] = {}
            for position, value in enumerate(self._column(key)):
                if value is not None:
                    found[value] = found.get(value, 0) | 1 << position
            self._values[key], self._labelled[key] = found, union(found.values())
        return self._values[key]

    def _column(self, key: str) -> Iterator[str | None]:
        keys, index = None, -1
        for node in self._nodes:
            if node.label_keys is not keys:
                keys = node.label_keys
                index = keys.index(key) if key in keys else -1
            yield node.label_values[index] if index >= 0 else None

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
            if not self._keys.issuperset(area.levels):
                return []
            if len(self._domains) >= _MAX_AREAS:
                self._domains.clear()
            self._domains[area] = self._split(nodes, area.levels) if area.levels else [nodes]
        return self._domains[area]

    def _named_like(self, pattern: str) -> NodeSet:
        by_name = self.by_value(NODE_NAME)
        try:
            return union(by_name[name] for name in filter(re.compile(pattern).search, by_name))
        except (re.error, OverflowError, RecursionError):
            # It is written for Go, and may mean any node there.
            return self.everything

    def _split(self, nodes: NodeSet, levels: tuple[str, ...]) -> list[NodeSet]:
        """Two blocks may each have a rack of one name, so a domain goes by all of the levels above it too."""
        found: dict[tuple[str | None, ...], NodeSet] = {}
        paths = enumerate(zip(*map(self._column, levels), strict=True))
        for position, path in compress(paths, flags(nodes)):
            if None not in path:
                found[path] = found.get(path, 0) | 1 << position
        return list(found.values())

    def domain_of(self, key: str, position: int) -> NodeSet:
        """The nodes that share one node's value of a label. None if it lacks the label."""
        value = self._nodes[position].label(key)
        return 0 if value is None else self.by_value(key)[value]

    def _sizes(self, resource: str) -> Column:
        """Boundless nodes count as having none."""
        if resource not in self._amounts and not self._has_amounts(resource):
            return resource.sizes(self) if isinstance(resource, Derived) else _NO_SIZES
        if resource not in self._columns:
            self._columns[resource] = Column([max(each, 0) for each in self._amounts[resource]])
        return self._columns[resource]

    def holding(self, requests: Resources, pods: int = 1) -> NodeSet:
        nodes = self.everything
        for name, amount in requests.items():
            nodes &= self._sizes(name).at_least(amount * pods)
        return nodes

    def most_on_one_node(self, requests: Resources) -> int:
        """No node holds more pods of this size."""
        return min([self._sizes(name).largest() // amount for name, amount in requests.items()])

    def room(self, requests: Resources) -> PodCapacity:
        """`requests` has no zeros, and at least the pod itself, as 1 of `pods`."""
        room: PodCapacity = {_ANY_NUMBER: self.boundless} if self.boundless else {}
        most = self.most_on_one_node(requests)
        spans = [(1, most + 1, self.holding(requests))] if most else []
        # Halves each range of numbers until its nodes all hold the same. Many nodes hold the most.
        while spans:
            low, high, nodes = spans.pop()
            if nodes and high - low == 1:
                room[low] = room.get(low, 0) | nodes
            elif nodes:
                middle = most if high > most else (low + high) // 2
                upper = nodes & self.holding(requests, middle)
                spans += (low, middle, nodes ^ upper), (middle, high, upper)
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
