"""All of a cluster's nodes, indexed so that a question costs a step for each pool and not for each node."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import compress
from operator import or_

from msgspec import Struct

from webhook.model.needs import NODE_NAME, Constraint, Taint, Term, Toleration, meets, untolerated
from webhook.model.placement import Area
from webhook.model.quantity import Resources
from webhook.model.selector import Requirement
from webhook.nodes.objects import Node, is_absent

NodeSet = int
"""One bit for each node of a fleet."""
Room = dict[int, NodeSet]
"""Nodes, by how many pods of one size each can hold. Those that can hold none are left out."""

_ANY_NUMBER = 2**31
# Admins define areas, but editing them while no node changes would otherwise leave the old ones here.
_MAX_AREAS = 8192


class _Pool(Struct, frozen=True, gc=False):
    """Nodes of nearly one size. They are next to each other in the fleet."""

    nodes: NodeSet
    positions: range
    amounts: dict[str, tuple[int, ...]]
    """By resource, that of each node."""
    least: Resources
    most: Resources
    total: Resources

    def amounts_among(self, resource: str, among: NodeSet) -> Iterable[int]:
        chosen = (self.nodes & among) >> self.positions.start
        return compress(self.amounts.get(resource, ()), _bits(chosen)) if chosen else ()


def _bits(nodes: NodeSet) -> Iterator[bool]:
    return map("1".__eq__, reversed(f"{nodes:b}"))


def union(sets: Iterable[NodeSet]) -> NodeSet:
    return reduce(or_, sets, 0)


def within(room: Room, among: NodeSet) -> Room:
    return {pods: kept for pods, nodes in room.items() if (kept := nodes & among)}


def places(room: Room, among: NodeSet = -1) -> int:
    """How many pods the nodes can hold together."""
    return sum([pods * (nodes & among).bit_count() for pods, nodes in room.items()])


def _pods_in(size: Resources, requests: Resources) -> int:
    return min([size.get(name, 0) // amount for name, amount in requests.items()])


def _make_pool(nodes: list[Node], first: int) -> _Pool:
    amounts = dict(zip(nodes[0].resources, zip(*[node.amounts for node in nodes], strict=True), strict=True))
    least, most, total = ({name: of(each) for name, each in amounts.items()} for of in (min, max, sum))
    positions = range(first, first + len(nodes))
    return _Pool(((1 << len(nodes)) - 1) << first, positions, amounts, least, most, total)


class Fleet:
    """It is made once, and again only after a node's lasting facts have changed."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        alike: dict[tuple[object, ...], list[Node]] = {}
        for node in nodes:
            alike.setdefault((node.model, node.taints, node.boundless), []).append(node)
        self._nodes: list[Node] = []
        self._pools: list[_Pool] = []
        self._tainted: dict[tuple[Taint, ...], NodeSet] = {}
        self._values: dict[str, dict[str, NodeSet]] = {}
        self._labelled: dict[str, NodeSet] = {}
        self._domains: dict[Area, list[NodeSet]] = {}
        self.boundless: NodeSet = 0
        for members in alike.values():
            pool, taints = _make_pool(members, len(self._nodes)), members[0].taints
            self._nodes += members
            self._tainted[taints] = self._tainted.get(taints, 0) | pool.nodes
            if members[0].boundless:
                self.boundless |= pool.nodes
            else:
                self._pools.append(pool)
        self.size, self.pools, self.taints = len(self._nodes), len(alike), sum(map(len, self._tainted))
        self.everything: NodeSet = (1 << self.size) - 1
        self._keys = frozenset[str]().union(*{id(n.label_keys): n.label_keys for n in self._nodes}.values())
        self.advertised = frozenset(name for pool in self._pools for name, most in pool.most.items() if most)
        self.absent_devices = frozenset(
            name for pool in self._pools for name, least in pool.least.items() if is_absent(name, least)
        )

    @cached_property
    def with_devices_back(self) -> "Fleet":
        """The most that the nodes could be once every device plugin is running."""
        return Fleet(node.with_devices_back() for node in self._nodes)

    def members(self, nodes: NodeSet) -> Iterator[Node]:
        return compress(self._nodes, _bits(nodes))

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
        for position, path in compress(paths, _bits(nodes)):
            if None not in path:
                found[path] = found.get(path, 0) | 1 << position
        return list(found.values())

    def room(self, requests: Resources) -> Room:
        """`requests` has no zeros, and at least the pod itself, as 1 of `pods`."""
        room: Room = {_ANY_NUMBER: self.boundless} if self.boundless else {}
        for pool in self._pools:
            if not (most := _pods_in(pool.most, requests)):
                continue
            if _pods_in(pool.least, requests) == most:
                room[most] = room.get(most, 0) | pool.nodes
                continue
            counts = [[each // amount for each in pool.amounts[name]] for name, amount in requests.items()]
            for position, pods in zip(pool.positions, map(min, zip(*counts, strict=True)), strict=True):
                if pods:
                    room[pods] = room.get(pods, 0) | 1 << position
        return room

    def total(self, resource: str, among: NodeSet = -1) -> int:
        """Boundless nodes are left out, as they are from `largest`."""
        return sum(
            sum(pool.amounts_among(resource, among)) if pool.nodes & ~among else pool.total.get(resource, 0)
            for pool in self._pools
        )

    def having(self, resource: str, amount: int) -> NodeSet:
        nodes = 0
        for pool in self._pools:
            if pool.least.get(resource, 0) >= amount:
                nodes |= pool.nodes
            elif pool.most.get(resource, 0) >= amount:
                sizes = zip(pool.positions, pool.amounts[resource], strict=True)
                nodes |= union(1 << position for position, size in sizes if size >= amount)
        return nodes

    def largest(self, resource: str, among: NodeSet) -> int:
        sizes = (
            max(pool.amounts_among(resource, among), default=0)
            if pool.nodes & ~among
            else pool.most.get(resource, 0)
            for pool in self._pools
        )
        return max(sizes, default=0)
