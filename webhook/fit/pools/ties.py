"""Proves that pods which must share a node, or must each have a zone, can't, however many nodes are added."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from webhook.fit.nodes.bounds import Shortage
from webhook.fit.nodes.column import union
from webhook.fit.nodes.demand import NodeDemand
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.search import PodFit
from webhook.fit.nodes.ties import Together
from webhook.fit.pools.labels import ANY, HOSTNAME
from webhook.fit.pools.machines import ANY_NUMBER
from webhook.fit.pools.offers import Offer
from webhook.model.needs import NODE_NAME, Apart

UNJUDGED_TIES = "affinity, spread and shared volumes on nodes that may be added"
# Real jobs have one or two. This bounds the work.
_MAX_TIES = 4
_MAX_DOMAINS = 64


class Choices(Struct, frozen=True, gc=False):
    """Where one set of a demand's pods could go."""

    pod_fit: PodFit
    offers: Sequence[Offer]
    floor: int

    @property
    def on_one_node(self) -> int:
        pooled = (min(each.on_each_node, each.pods) for each in self.offers)
        return max((0, *self.pod_fit.room_despite_taints, *pooled))


def across_nodes(demand: NodeDemand) -> list[Apart]:
    """Its anti-affinities by zone, rack or the like."""
    each = (apart for pods in demand.pod_sets for apart in pods.apart)
    return [apart for apart in dict.fromkeys(each) if apart.topology_key != HOSTNAME]


def _on_one_node(tie: Together, members: Sequence[Choices]) -> Iterator[Shortage]:
    for size in members:
        alike = [each for each in members if each.pod_fit.requests == size.pod_fit.requests]
        most = max(each.on_one_node for each in alike)
        yield Shortage(sum(each.floor for each in alike), most, filter=tie.filter)


def _domains(key: str, members: Sequence[Choices], node_index: NodeIndex) -> int:
    """Anti-affinity doesn't bind on a node that lacks the label."""
    by_value, found = node_index.by_value(key), set[str]()
    for each in members:
        selected = union(each.pod_fit.room_despite_taints.values())
        pooled = [offer.labels.get(key, ANY) for offer in each.offers]
        is_open = any(values.is_exclusion or values.may_be_absent for values in pooled)
        if is_open or selected & ~node_index.labelled(key) or len(by_value) > _MAX_DOMAINS:
            return ANY_NUMBER
        found.update(
            (value for value, nodes in by_value.items() if nodes & selected), *(v.listed for v in pooled)
        )
    return len(found)


def tie_shortage(
    demand: NodeDemand, sets: Sequence[Choices | None], node_index: NodeIndex
) -> Shortage | None:
    """There is one of `sets` for each of the demand's, or None if its pods may go anywhere."""
    bounds: list[Shortage] = []
    for tie in demand.ties[:_MAX_TIES]:
        if (
            isinstance(tie, Together)
            and tie.anchor is None
            and not {NODE_NAME, HOSTNAME}.isdisjoint(tie.keys)
        ):
            bounds += _on_one_node(tie, [each for at in tie.members if (each := sets[at])])
    for apart in across_nodes(demand)[:_MAX_TIES]:
        members = [
            each for each, pods in zip(sets, demand.pod_sets, strict=True) if each and apart in pods.apart
        ]
        key = apart.topology_key
        bounds.append(
            Shortage(sum(each.floor for each in members), _domains(key, members, node_index), "", key)
        )
    return next((each for each in bounds if each.needed > each.available), None)
