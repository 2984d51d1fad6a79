"""Places pods that have pod affinity or spread constraints."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from webhook.fit.nodes.bounds import FittedPods, shortage
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.node_index import NodeIndex, places, within
from webhook.fit.nodes.placing import Placement
from webhook.fit.nodes.search import NodeSearch
from webhook.fit.nodes.tie_bounds import needed_of, pods_by_domain, spread_over
from webhook.fit.nodes.ties import Spreading, Tie, Together
from webhook.fit.nodes.today import NodeUse
from webhook.fit.verdicts import Holder
from webhook.plan.placement import Area, Recall

FIRST_CHOICE = "first pod's choice of a domain"
# Among thousands of domains, a count of their places has to do for the rest.
_MAX_REFINED = 64


def confined(
    search: NodeSearch,
    ties: Sequence[Tie],
    sets: Sequence[FittedPods],
    today: Sequence[FittedPods],
    needed: int,
) -> Sequence[FittedPods] | None:
    """The sets, with those that must be together kept to the domain that has the most room today.

    A scheduler places the first of them with no thought for the rest. So this is None if some domain
    could take that pod, and never all of them.
    """
    for tie in (each for each in ties if isinstance(each, Together)):
        members, pods = [sets[index] for index in tie.members], needed_of(tie.members, sets, needed)
        usable = union(nodes for each in members for nodes in each.room.values())
        domains = [each for each in search.node_index.domains(Area(levels=tie.keys)) if each & usable]
        for number, domain in enumerate(domains):
            inside = [replace(each, room=within(each.room, domain)) for each in members]
            if _room(inside, domain) < pods or (number < _MAX_REFINED and shortage(search, inside, pods)):
                return None
        best = max(domains, key=lambda each: _room([today[index] for index in tie.members], each), default=0)
        sets = [
            replace(each, room=within(each.room, best)) if index in tie.members else each
            for index, each in enumerate(sets)
        ]
    return sets


def _room(sets: Sequence[FittedPods], domain: NodeSet) -> int:
    return sum([min(each.most, places(each.room, domain)) for each in sets])


class _Skew:
    """How many pods one spread constraint counts in each domain."""

    def __init__(self, node_index: NodeIndex, tie: Spreading) -> None:
        self.tie, self._node_index, self._among = tie, node_index, spread_over(node_index, tie)
        key = tie.rule.topology_key
        domains = [nodes for each in node_index.by_value(key).values() if (nodes := each & self._among)]
        self._has_enough = len(domains) >= tie.rule.min_domains
        self._counts: Counter[NodeSet] = pods_by_domain(node_index, key, self._among, tie.staying)
        self._by_count: dict[int, NodeSet] = {}
        for domain in domains:
            self._by_count[self._counts[domain]] = self._by_count.get(self._counts[domain], 0) | domain
        self._emptiest_at_first = min(self._by_count, default=0)

    def allowed(self) -> NodeSet:
        # A scheduler that recalls refusals may never come back to a domain that was once too far ahead.
        emptiest = (
            min(self._by_count, default=0) if self.tie.recall is Recall.NEVER else self._emptiest_at_first
        )
        emptiest = emptiest if self._has_enough else 0
        limit = emptiest + self.tie.rule.max_skew
        return union(nodes for count, nodes in self._by_count.items() if count < limit)

    def add(self, position: int) -> None:
        if self._among >> position & 1:
            domain = self._node_index.domain_of(self.tie.rule.topology_key, position) & self._among
            count = self._counts[domain]
            self._counts[domain] += 1
            self._by_count[count + 1] = self._by_count.get(count + 1, 0) | domain
            self._by_count[count] ^= domain
            if not self._by_count[count]:
                del self._by_count[count]


class SpreadPlacement(Placement):
    """One pod at a time, as a scheduler goes about it."""

    def __init__(
        self,
        use: NodeUse,
        asker: Holder | None,
        resource: str,
        ties: Sequence[Tie],
        sets: Sequence[FittedPods],
    ) -> None:
        super().__init__(use, asker, resource)
        self._skews = [_Skew(use.free, each) for each in ties if isinstance(each, Spreading)]
        self._indexes = {id(each): index for index, each in enumerate(sets)}

    def _place(self, pods: FittedPods, wanted: int, among: NodeSet) -> int:
        index = self._indexes[id(pods)]
        counting = [each for each in self._skews if index in each.tie.counted]
        if not counting:
            return super()._place(pods, wanted, among)
        for placed in range(wanted):
            allowed = among
            for skew in (each for each in counting if index in each.tie.members):
                allowed &= skew.allowed()
            if not super()._place(pods, 1, allowed):
                return placed
            for skew in counting:
                skew.add(self._latest)
            if not self._room(self._latest, pods.requests, True):
                among &= ~(1 << self._latest)
        return max(wanted, 0)
