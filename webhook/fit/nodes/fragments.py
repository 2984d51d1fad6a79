"""Tells nodes that are full from nodes whose free room is only in the wrong places."""

from webhook.fit.nodes.bounds import Shortage, least_taken
from webhook.fit.nodes.column import union
from webhook.fit.nodes.demand import NodeDemand
from webhook.fit.nodes.fit import as_fitted, pod_fit_of
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.search import NodeSearch
from webhook.fit.nodes.ties import Spreading


def free_in_all(demand: NodeDemand, empty: NodeSearch, free: NodeIndex) -> dict[str, Shortage] | None:
    """What the pods take of each resource, and what is free in all. None if that is too little of any.

    Room counts only on a node that could take a pod which asks for it, if that node were empty.
    """
    # Pods that have to spread would gain nothing if the room were in one piece.
    if any(isinstance(each, Spreading) for each in demand.ties):
        return None
    sets = as_fitted([(each, pod_fit) for each in demand.pod_sets if (pod_fit := pod_fit_of(each, empty))])
    for each in (each for each in sets if each.apart):
        # Pods that keep apart need as many nodes that aren't full, however small the pods are.
        not_full = union(each.room.values()) & free.holding(dict.fromkeys(each.requests, 1))
        if not_full.bit_count() < min(each.most, demand.needed):
            return None
    totals = {}
    for resource in dict.fromkeys(name for each in sets for name in each.requests):
        # The pods that fit the fewest nodes can't draw on the room of the others' nodes.
        asking = [(each, union(each.room.values())) for each in sets if resource in each.requests]
        if any(each.floor * each.requests[resource] > free.total(resource, nodes) for each, nodes in asking):
            return None
        needed = least_taken(sets, [each.most if each.room else 0 for each in sets], demand.needed, resource)
        totals[resource] = Shortage(needed, free.total(resource, union(its for _, its in asking)), resource)
    return totals if all(each.needed <= each.available for each in totals.values()) else None
