"""Proves that pod affinity or a spread constraint leaves too few places. It holds for today's nodes only."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress

from msgspec.structs import replace

from webhook.fit.nodes.bounds import FittedPods, Shortage, shortage_in_each
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.domain_room import domain_room
from webhook.fit.nodes.node_index import NodeIndex, places, within
from webhook.fit.nodes.search import NodeSearch
from webhook.fit.nodes.ties import Filter, Spreading, Tie, Together
from webhook.model.needs import NODE_NAME
from webhook.model.quantity import total
from webhook.plan.placement import Recall

_ANY_NUMBER = 2**31
# Domains whose places suffice may still fail a closer look. Past this many, one is taken to pass it.
_MAX_REFINED = 16
# Volcano stops looking once it has found this many nodes for a pod, and recalls nothing of the rest.
_ALL_TRIED = 100
_ONE_PASS = Filter(
    "that Volcano spreads in one pass", "use ScheduleAnyway, or turn predicateErrorCacheEnable off"
)
# Each domain of one label is compared with each of the other's.
_MAX_COMPARED = 16

_Places = tuple[int, ...]
"""Of one domain, for each of several sets."""


def needed_of(chosen: Iterable[int], sets: Sequence[FittedPods], needed: int) -> int:
    """How many of any `needed` pods are of the chosen sets."""
    chosen = set(chosen)
    others = sum(min(each.most, places(each.room)) for index, each in enumerate(sets) if index not in chosen)
    return max(sum(sets[index].floor for index in chosen), needed - others)


def _one_to_a_node(node_index: NodeIndex, pods: FittedPods) -> FittedPods:
    """Anti-affinity by node is often paired with a rule on racks or zones."""
    nodes = union(pods.room.values())
    keys = (each.topology_key for each in pods.apart)
    if nodes and any(
        domain_room(node_index, key).is_per_node and not nodes & ~node_index.labelled(key) for key in keys
    ):
        return replace(pods, room={1: nodes})
    return pods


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


def _by_domain(
    search: NodeSearch, key: str, sets: Sequence[FittedPods], among: NodeSet = -1
) -> list[Sequence[int]] | None:
    """The places of each set in each domain. None past the bound on the work."""
    if not search.affords(len(sets) * (1 + search.node_index.size // 8)):
        return None
    rooms = domain_room(search.node_index, key)
    found: dict[object, Sequence[int]] = {}
    for each in sets:
        if (alike := tuple(each.room.items())) not in found:
            found[alike] = rooms.places(within(each.room, among))
    return [found[tuple(each.room.items())] for each in sets]


def _alike(columns: Sequence[Sequence[int]]) -> dict[_Places, int]:
    """Each distinct row, with the number of domains that have it. Thousands of nodes make a few rows."""
    distinct = {id(each): each for each in columns}
    order = [list(distinct).index(id(each)) for each in columns]
    rows = Counter(zip(*distinct.values(), strict=True))
    return {tuple([row[at] for at in order]): times for row, times in rows.items()}


def _held(sets: Sequence[FittedPods], in_domain: _Places, has_copies: bool = False) -> int:
    """`in_domain` may have one more number than there are sets: that of the smallest pods."""
    apiece = (fit if has_copies else min(fit, each.most) for each, fit in zip(sets, in_domain, strict=False))
    return min([sum(apiece), *in_domain[len(sets) :]])


def _in_one_domain(
    search: NodeSearch, key: str, members: Sequence[FittedPods], needed: int
) -> Shortage | None:
    node_index = search.node_index
    if (columns := _by_domain(search, key, [*members, *_smallest(search, members)])) is None:
        return None
    held = {each: _held(members, each) for each in _alike(columns)}
    if (most := max(held.values(), default=0)) < needed:
        return Shortage(needed, most)
    rooms = domain_room(node_index, key)
    if not rooms.is_per_node:
        enough = [*compress(rooms.domains, (held[each] >= needed for each in zip(*columns, strict=True)))]
        return None if enough[_MAX_REFINED:] else shortage_in_each(search, members, needed, enough)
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
    pods = followers + (tie.anchor is not None)
    return next(filter(None, (_in_one_domain(search, key, members, pods) for key in tie.keys)), None)


def spread_over(node_index: NodeIndex, tie: Spreading) -> NodeSet:
    nodes = node_index.everything if tie.tolerations is None else node_index.tolerated(tie.tolerations)
    for constraint in tie.among:
        nodes &= node_index.allowed_by(constraint)
    return nodes


def pods_by_domain(node_index: NodeIndex, key: str, among: NodeSet, names: Iterable[str]) -> Counter[NodeSet]:
    """Of pods on the nodes of these names."""
    nodes = (node_index.by_value(NODE_NAME).get(name, 0) & among for name in names)
    return Counter(node_index.domain_of(key, node.bit_length() - 1) & among for node in nodes if node)


def _lies_within(node_index: NodeIndex, inner: str, outer: str) -> bool:
    """Whether nodes with one value of the inner label never differ in the outer one."""
    rooms, outers = domain_room(node_index, inner), node_index.by_value(outer).values()
    if inner == outer or rooms.is_per_node:
        return True
    return max(len(rooms.domains), len(outers)) <= _MAX_COMPARED and all(
        sum(1 for domain in outers if domain & each) <= 1 for each in rooms.domains
    )


def _at_odds(node_index: NodeIndex, tie: Spreading, ties: Sequence[Tie]) -> Filter | None:
    """Set if another tie keeps all the pods that it counts in one of its domains."""
    if tie.staying or tie.passing or tie.has_copies:
        return None
    for other in (each for each in ties if isinstance(each, Together) and each.anchor is None):
        if set(tie.counted) <= set(other.members) and any(
            _lies_within(node_index, key, tie.rule.topology_key) for key in other.keys
        ):
            given = f"{other.filter.given} and its spread constraint"
            return Filter(given, "drop one of the two", other.filter.doubt + tie.filter.doubt)
    return None


def _spreading(
    search: NodeSearch, tie: Spreading, sets: Sequence[FittedPods], needed: int, ties: Sequence[Tie]
) -> Shortage | None:
    node_index, rule, key = search.node_index, tie.rule, tie.rule.topology_key
    if (pods := needed_of(tie.members, sets, needed)) <= 0:
        return None
    among = spread_over(node_index, tie)
    counted, members = ([sets[index] for index in each] for each in (tie.counted, tie.members))
    of_counted = [*counted, *_smallest(search, counted)]
    of_members = of_counted if tie.counted == tie.members else [*members, *_smallest(search, members)]
    # One place on each node shows which domains there are.
    any_node = FittedPods(requests={}, room={1: among}, most=0)
    if (columns := _by_domain(search, key, [any_node, *of_counted, *of_members], among)) is None:
        return None
    domains = domain_room(node_index, key).domains
    none = bytes(len(domains))
    for names in (tie.staying, tie.passing):
        there = pods_by_domain(node_index, key, among, names)
        columns.append([there[each & among] for each in domains] if there else none)
    split = 1 + len(of_counted)
    alike = {row: times for row, times in _alike(columns).items() if row[0]}
    # The emptiest domain can get no fuller than this, and it holds back all of the others.
    fullest = (_held(counted, each[1:split], tie.has_copies) + each[-2] + each[-1] for each in alike)
    limit = (min(fullest, default=0) if sum(alike.values()) >= rule.min_domains else 0) + rule.max_skew
    available = sum(
        times * min(_held(members, each[split:-2]), max(limit - each[-2], 0)) for each, times in alike.items()
    )
    if available < pods:
        return Shortage(pods, available, filter=tie.filter)
    if pods > rule.max_skew and sum(alike.values()) > 1 and (cause := _at_odds(node_index, tie, ties)):
        return Shortage(pods, rule.max_skew, filter=cause)
    return _in_one_pass(tie, sets, needed, sum(alike.values()))


def _in_one_pass(tie: Spreading, sets: Sequence[FittedPods], needed: int, domains: int) -> Shortage | None:
    """Under a skew of 1, a domain that gets a pod refuses the next, and is then never tried again.

    So a role gets a pod into each domain, a second into the last, and one more for each pod of other roles.
    """
    is_alone = not (tie.staying or tie.passing or tie.has_copies)
    if not (tie.recall is Recall.ALWAYS and tie.rule.max_skew == 1 and domains > 1 and is_alone):
        return None
    for index in tie.members:
        most = domains + 1 + sum(sets[other].most for other in tie.counted if other != index)
        pods = needed_of([index], sets, needed)
        if pods > most and union(sets[index].room.values()).bit_count() <= _ALL_TRIED:
            return Shortage(pods, most, filter=replace(_ONE_PASS, doubt=tie.filter.doubt))
    return None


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
            found = _spreading(search, tie, sets, needed, ties)
        if found:
            return replace(found, filter=found.filter or tie.filter)
    return None
