"""Whether nodes may come that the cluster doesn't have today."""

from webhook.fit.nodes.objects import (
    AUTOSCALER_STATUS,
    GROWS,
    KARPENTERS,
    NODE,
    NODE_POOL,
    POOL_NAME,
    STATIC,
    NodePool,
)
from webhook.fit.nodes.search import search_of
from webhook.model.record import Record
from webhook.plan.context import Context
from webhook.plan.policy import Nodes


def is_known_to_grow(context: Context) -> bool:
    """Goes by the policy and by what is cached, so it costs no live read."""
    lookups, stated = context.lookups, context.policy.nodes
    if stated is not Nodes.AUTO:
        return stated is Nodes.AUTOSCALED
    if lookups.has_any(NODE_POOL, GROWS) or lookups.has_any(NODE, GROWS):
        return True
    # Karpenter's nodes speak for its NodePools where we can't read those.
    return lookups.has_any(NODE, KARPENTERS) and not lookups.has_any(NODE_POOL)


def is_filling(context: Context) -> bool:
    """Whether a static NodePool lacks some of its nodes. They come under any policy, and for no pod."""
    pools = list(context.lookups.each(NODE_POOL, "", NodePool, STATIC))
    if not pools or (search := search_of(context)) is None:
        return bool(pools)
    node_index = search.node_index
    # Karpenter calls a node initialized once its devices are there. A pool's status counts it before that.
    booting = node_index.labelled("karpenter.sh/registered") & ~node_index.labelled(
        "karpenter.sh/initialized"
    )
    members = node_index.by_value(POOL_NAME)
    return any((members.get(pool.meta.name, 0) & ~booting).bit_count() < pool.replicas for pool in pools)


def may_grow(context: Context) -> bool:
    """It may cost a live read, so ask only once there is something to report."""
    if is_known_to_grow(context) or is_filling(context):
        return True
    status = context.catalog.config_map, *AUTOSCALER_STATUS
    return context.policy.nodes is Nodes.AUTO and isinstance(context.lookups.get(status), Record)
