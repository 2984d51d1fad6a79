"""Proves that pod affinity or a spread constraint leaves too few places. It holds for today's nodes only."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webhook.fit.nodes.bounds import FittedPods, Shortage, shortage_in_each
from webhook.fit.nodes.column import NodeSet, positions, union
from webhook.fit.nodes.node_index import NodeIndex, places, within
from webhook.fit.nodes.search import NodeSearch
from webhook.fit.nodes.ties import Spreading, Tie, Together
from webhook.model.needs import NODE_NAME
from webhook.model.quantity import total

_ANY_NUMBER = 2**31
_Domains = list[tuple[NodeSet, int]]
"""Each domain, with the number of those that it stands for."""


def _is_per_node(node_index: NodeIndex, key: str) -> bool:
    return len(node_index.by_value(key)) == node_index.labelled(key).bit_count()


def domains_of(
    search: NodeSearch, key: str, among: NodeSet, sets: Sequence[FittedPods], singled: NodeSet = 0
) -> _Domains | None:
    """Where each node is a domain, one stands for all that hold the same pods. None if that is too costly."""
    node_index, steps = search.node_index, sum(1 + len(each.room) // 2 for each in sets)
    if not _is_per_node(node_index, key):
        by_value = node_index.by_value(key)
        if not search.affords(len(by_value) * steps):
            return None
        return [(nodes, 1) for domain in by_value.values() if (nodes := domain & among)]
    among &= node_index.labelled(key)
    alike = [among & ~singled]
    for each in sets:
        if not search.affords(len(alike) * (1 + len(each.room)) * steps):
            return None
        parts = (*each.room.values(), ~union(each.room.values()))
        alike = [nodes for those in alike for part in parts if (nodes := those & part)]
    return [
        *((nodes & -nodes, nodes.bit_count()) for nodes in alike),
        *((1 << position, 1) for position in positions(among & singled)),
    ]


def needed_of(chosen: Iterable[int], sets: Sequence[FittedPods], needed: int) -> int:
    """How many of any `needed` pods are of the chosen sets."""
    chosen = set(chosen)
    others = sum(min(each.most, places(each.room)) for index, each in enumerate(sets) if index not in chosen)
    return max(sum(sets[index].floor for index in chosen), needed - others)


def _one_to_a_node(node_index: NodeIndex, pods: FittedPods) -> FittedPods:
    """Anti-affinity by node is often paired with a rule on racks or zones."""
    nodes = union(pods.room.values())
    keys = (each.topology_key for each in pods.apart)
    if nodes and any(_is_per_node(node_index, key) and not nodes & ~node_index.labelled(key) for key in keys):
        return replace(pods, room={1: nodes})
    return pods


def _on_one_node(search: NodeSearch, key: str, members: Sequence[FittedPods], needed: int) -> Shortage | None:
    node_index = search.node_index
    if (domains := domains_of(search, key, node_index.everything, members)) is None:
        return None
    rooms = (sum([min(each.most, places(each.room, node)) for each in members]) for node, _ in domains)
    if (most := max(rooms, default=0)) < needed:
        return Shortage(needed, most)
    floors = [each for each in members if each.floor]
    nodes = node_index.labelled(key) & node_index.holding(
        total((each.requests, each.floor) for each in floors)
    )
    for each in floors:
        nodes &= union(each.room.values())
    return None if nodes or node_index.boundless else Shortage(needed, needed - 1)


def _together(search: NodeSearch, tie: Together, sets: Sequence[FittedPods], needed: int) -> Shortage | None:
    if (followers := needed_of(set(tie.members) - {tie.anchor}, sets, needed)) <= 0:
        return None
    members = [replace(sets[index], floor=1) if index == tie.anchor else sets[index] for index in tie.members]
    pods, node_index = followers + (tie.anchor is not None), search.node_index
    for key in tie.keys:
        if _is_per_node(node_index, key):
            found = _on_one_node(search, key, members, pods)
        else:
            found = shortage_in_each(search, members, pods, node_index.by_value(key).values())
        if found:
            return found
    return None


def spread_over(node_index: NodeIndex, tie: Spreading) -> NodeSet:
    nodes = node_index.everything if tie.tolerations is None else node_index.tolerated(tie.tolerations)
    for constraint in tie.among:
        nodes &= node_index.allowed_by(constraint)
    return nodes


def pods_by_domain(node_index: NodeIndex, key: str, among: NodeSet, names: Iterable[str]) -> Counter[NodeSet]:
    """Of pods on the nodes of these names."""
    nodes = (node_index.by_value(NODE_NAME).get(name, 0) & among for name in names)
    return Counter(node_index.domain_of(key, node.bit_length() - 1) & among for node in nodes if node)


def _smallest(search: NodeSearch, sets: Sequence[FittedPods]) -> list[FittedPods]:
    """For several sets: pods that fit wherever any of theirs does. They count shared room only once."""
    if not sets[1:]:
        return []
    shared = (name for name in sets[0].requests if all(name in each.requests for each in sets))
    requests = {name: min(each.requests[name] for each in sets) for name in shared}
    if (room := search.room(requests)) is None:
        return []
    usable = union(nodes for each in sets for nodes in each.room.values())
    apart = tuple(its for its in sets[0].apart if all(its in each.apart for each in sets))
    pods = FittedPods(requests=requests, room=within(room, usable), most=_ANY_NUMBER, apart=apart)
    return [_one_to_a_node(search.node_index, pods)]


def _spreading(
    search: NodeSearch, tie: Spreading, sets: Sequence[FittedPods], needed: int
) -> Shortage | None:
    node_index, rule = search.node_index, tie.rule
    if (pods := needed_of(tie.members, sets, needed)) <= 0:
        return None
    among = spread_over(node_index, tie)
    staying, passing = (
        pods_by_domain(node_index, rule.topology_key, among, each) for each in (tie.staying, tie.passing)
    )
    counted, members = ([sets[index] for index in each] for each in (tie.counted, tie.members))
    any_counted = _smallest(search, counted)
    any_member = any_counted if tie.counted == tie.members else _smallest(search, members)
    singled = union((*staying, *passing))
    if not (
        domains := domains_of(
            search, rule.topology_key, among, [*counted, *any_counted, *any_member], singled
        )
    ):
        return None

    def room(of: Sequence[FittedPods], smallest: list[FittedPods], domain: NodeSet, most: int = 0) -> int:
        apiece = sum([min(places(each.room, domain), most or each.most) for each in of])
        return min([apiece, *(places(each.room, domain) for each in smallest)])

    # The emptiest domain can get no fuller than this, and it holds back all of the others.
    most = _ANY_NUMBER if tie.has_copies else 0
    fullest = (staying[each] + passing[each] + room(counted, any_counted, each, most) for each, _ in domains)
    emptiest = min(fullest) if sum(times for _, times in domains) >= rule.min_domains else 0
    limit = emptiest + rule.max_skew
    available = sum(
        [
            times * min(room(members, any_member, each), max(limit - staying[each], 0))
            for each, times in domains
        ]
    )
    return Shortage(pods, available) if available < pods else None


def tie_shortage(
    search: NodeSearch, ties: Sequence[Tie], sets: Sequence[FittedPods], needed: int
) -> Shortage | None:
    """None proves nothing."""
    sets = [_one_to_a_node(search.node_index, each) for each in sets] if ties else ()
    for tie in ties:
        if not search.affords(len(sets) + search.node_index.taints):
            return None
        if isinstance(tie, Together):
            found = _together(search, tie, sets, needed)
        else:
            found = _spreading(search, tie, sets, needed)
        if found:
            return replace(found, filter=tie.filter)
    return None
