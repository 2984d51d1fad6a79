"""Proves that pods can be placed, by placing them. It may miss a way, so a failure proves nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from webhook.fit.nodes.bounds import FittedPods
from webhook.fit.nodes.column import NodeSet, positions, union
from webhook.fit.nodes.node_index import places
from webhook.fit.nodes.today import NodeUse
from webhook.fit.verdicts import Holder, Holding
from webhook.model.needs import Apart
from webhook.model.quantity import Resources, total


class Placement:
    """One attempt, within some nodes."""

    def __init__(self, use: NodeUse, asker: Holder | None, resource: str) -> None:
        """Among nodes that have to be cleared, it takes those with the most of `resource` free."""
        self._use, self._asker, self._resource = use, asker, resource
        self._loads: dict[int, Counter[str]] = {}
        self._barred: dict[Apart, NodeSet] = {}
        self._latest = -1
        """The position of the node that got the last pod."""

    def places(self, sets: Sequence[FittedPods], needed: int, among: NodeSet) -> bool:
        hardest_first = sorted(sets, key=lambda each: places(each.room, among))
        placed = [self._place(each, each.floor, among) for each in hardest_first]
        if any(count < each.floor for each, count in zip(hardest_first, placed, strict=True)):
            return False
        remaining = needed - sum(placed)
        is_whole = needed >= sum(each.most for each in sets)
        for each in hardest_first if is_whole else reversed(hardest_first):
            remaining -= self._place(each, min(remaining, each.most - each.floor), among)
        return remaining <= 0

    def displaced(self) -> list[Holding]:
        """What has to leave for the pods that were placed, with one entry for each holder."""
        gone: dict[Holder, list[Holding]] = {}
        for position, load in self._loads.items():
            free = Counter({name: self._use.free.amount(name, position) for name in load})
            # Those that leave another node anyway come first.
            for each in sorted(self._leaving(position), key=lambda each: self._rank(each, gone)):
                short = (name for name in load if load[name] > free[name])
                if each.holder in gone or any(each.amounts.get(name) for name in short):
                    gone.setdefault(each.holder, []).append(each)
                    free.update(each.amounts)
        return [
            Holding(holder, its[0].fate, total((each.amounts, 1) for each in its))
            for holder, its in gone.items()
        ]

    def _rank(self, holding: Holding, gone: dict[Holder, list[Holding]]) -> tuple[bool, int, int]:
        return holding.holder not in gone, holding.fate, -holding.amounts.get(self._resource, 0)

    def _leaving(self, position: int) -> list[Holding]:
        return [each for each in self._use.leaving[position] if each.holder != self._asker]

    def _candidates(self, pods: FittedPods, among: NodeSet) -> Iterator[tuple[int, bool]]:
        """Each node's position, and whether its holders may be taken away. What is free is used first."""
        usable, free = union(pods.room.values()) & among, self._use.free
        yield from ((position, False) for position in positions(usable & free.holding(pods.requests)))
        yield from ((position, True) for position in free.largest_first(self._resource, usable))

    def _place(self, pods: FittedPods, wanted: int, among: NodeSet) -> int:
        placed = 0
        for position, clearing in self._candidates(pods, among) if wanted > 0 else ():
            if any(self._barred.get(each, 0) >> position & 1 for each in pods.apart):
                continue
            domains = [self._use.free.domain_of(each.topology_key, position) for each in pods.apart]
            most = 1 if any(domains) else wanted - placed
            if count := min(self._room(position, pods.requests, clearing), most):
                self._latest, load = position, self._loads.setdefault(position, Counter())
                load.update({name: amount * count for name, amount in pods.requests.items()})
                for apart, domain in zip(pods.apart, domains, strict=True):
                    self._barred[apart] = self._barred.get(apart, 0) | domain
                if (placed := placed + count) == wanted:
                    break
        return placed

    def _room(self, position: int, requests: Resources, clearing: bool) -> int:
        load: Resources = self._loads.get(position, {})
        leaving = self._leaving(position) if clearing else ()

        def left(name: str) -> int:
            freed = sum([each.amounts.get(name, 0) for each in leaving])
            return self._use.free.amount(name, position) + freed - load.get(name, 0)

        return max(min([left(name) // amount for name, amount in requests.items()]), 0)
