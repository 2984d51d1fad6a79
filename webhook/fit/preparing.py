"""Indexes the nodes and the devices ahead of time, so that no job has to wait for that."""

from webhook.fit.devices import cel
from webhook.fit.devices.claimed import by_node
from webhook.fit.devices.claims import CLAIM_TEMPLATE, IN_ANY_NAMESPACE
from webhook.fit.devices.selecting import inventory_of
from webhook.fit.devices.slices import SLICE
from webhook.fit.nodes.objects import NODE
from webhook.fit.nodes.search import node_index_of
from webhook.fit.pools.labels import HOSTNAME
from webhook.store.lookups import Lookups

# A job takes in this many changed nodes about as fast as one. Devices have to be matched to nodes afresh.
_LEFT_TO_A_JOB = 32


def prepare(lookups: Lookups) -> None:
    """It costs next to nothing unless a node or a slice has changed."""
    has_slices = lookups.has_any(SLICE)
    if not has_slices and 0 < lookups.changes_since_summary(NODE) <= _LEFT_TO_A_JOB:
        return
    if not ((node_index := node_index_of(lookups)) and node_index.size):
        return
    node_index.by_value(HOSTNAME)
    for each in (node_index, node_index.with_devices_back) if node_index.absent_devices else (node_index,):
        for resource in each.advertised:
            each.having(resource, 1)
    if has_slices and (inventory := inventory_of(lookups)) and inventory.everything:
        by_node(inventory, node_index)
        if lookups.has_any(CLAIM_TEMPLATE, IN_ANY_NAMESPACE):
            cel.load()
