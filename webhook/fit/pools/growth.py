"""Which nodes may come that the cluster doesn't have today."""

from msgspec import Struct

from webhook.fit.nodes.objects import (
    CREATES_GROUPS,
    KARPENTERS,
    MADE_FOR_A_POD,
    MANAGED,
    NODE,
    POOL_NAME,
    SCALING_DOWN,
)
from webhook.fit.nodes.search import search_of
from webhook.fit.pools.objects import (
    AUTOSCALER_STATUS,
    GROWS,
    NODE_POOL,
    NODES,
    STATIC,
    NodeGroup,
    NodeGroups,
    NodePool,
    Pool,
)
from webhook.model.quantity import ONE
from webhook.model.value import CERTAIN, Basis, guess
from webhook.plan.context import Context
from webhook.plan.policy import Nodes
from webhook.store.view import Gap

_MAY_HAVE_AN_AUTOSCALER = guess("This assumes no managed node group grows.")


class Growth(Struct, frozen=True, kw_only=True):
    is_open: bool = False
    """Any nodes may come, for all that can be read."""
    pools: tuple[Pool, ...] = ()
    groups: tuple[NodeGroup, ...] = ()
    """Cluster Autoscaler's. Together they are the pool that has no name."""
    has_fargate: bool = False
    """A pod that needs no device may get a node of its own."""
    basis: Basis = CERTAIN


_OPEN = Growth(is_open=True)


def is_open_to_any_node(context: Context) -> bool:
    """Goes by the policy and by what is cached, so it costs no live read."""
    lookups, stated = context.lookups, context.policy.nodes
    if stated is not Nodes.AUTO:
        return stated is Nodes.AUTOSCALED
    # Karpenter's nodes speak for its NodePools where we can't read those.
    return lookups.has_any(NODE, CREATES_GROUPS) or (
        lookups.has_any(NODE, KARPENTERS) and not lookups.has_any(NODE_POOL)
    )


def filling_pools(context: Context) -> list[Pool]:
    """The static NodePools that lack some of their nodes. Those come under any policy, and for no pod."""
    static = list(context.lookups.each(NODE_POOL, "", NodePool, STATIC))
    if not static or (search := search_of(context)) is None:
        return [each.pool for each in static]
    node_index = search.node_index
    # Karpenter calls a node initialized once its devices are there. A pool's status counts it before that.
    booting = node_index.labelled("karpenter.sh/registered") & ~node_index.labelled(
        "karpenter.sh/initialized"
    )
    members = node_index.by_value(POOL_NAME)
    return [
        each.pool
        for each in static
        if (members.get(each.meta.name, 0) & ~booting).bit_count() < (each.replicas or 0)
    ]


def _as_one_pool(status: NodeGroups, context: Context) -> Pool:
    """A node that isn't ready may still lack its labels or devices, so it counts as yet to come."""
    search = search_of(context)
    removed_since = max(status.nodes - (search.node_index.size if search else 0), 0)
    to_come = sum(max(each.most, each.target, each.ready) - each.ready for each in status.groups)
    return Pool(limits={NODES: (to_come + removed_since) * ONE})


def _growth(context: Context) -> Growth | None:
    if is_open_to_any_node(context):
        return _OPEN
    lookups, pools = context.lookups, filling_pools(context)
    if context.policy.nodes is Nodes.FIXED:
        return Growth(pools=tuple(pools)) if pools else None
    has_karpenter = lookups.has_any(NODE_POOL, GROWS)
    if has_karpenter:
        found = lookups.each(NODE_POOL, "", NodePool)
        pools += [each.pool for each in found if each.replicas is None and not each.meta.terminating]
    has_fargate, is_managed = (lookups.has_any(NODE, each) for each in (MADE_FOR_A_POD, MANAGED))
    if has_fargate and not has_karpenter:
        return _OPEN
    status = lookups.get((context.catalog.config_map, *AUTOSCALER_STATUS))
    if isinstance(status, NodeGroups):
        pools.append(_as_one_pool(status, context))
        return Growth(pools=tuple(pools), groups=status.groups, has_fargate=has_fargate)
    # Karpenter itself mostly runs on a managed group, which grows only if Cluster Autoscaler runs too.
    if (
        not isinstance(status, Gap)
        or lookups.has_any(NODE, SCALING_DOWN)
        or (is_managed and not (has_karpenter and status is Gap.ABSENT))
    ):
        return _OPEN
    doubt = _MAY_HAVE_AN_AUTOSCALER if is_managed else CERTAIN
    return Growth(pools=tuple(pools), has_fargate=has_fargate, basis=doubt) if pools else None


def growth_of(context: Context) -> Growth | None:
    """None if today's nodes are all. It may cost a live read, so ask only once there is a fault to report."""
    if Growth not in context.memo:
        context.memo[Growth] = _growth(context)
    growth: Growth | None = context.memo[Growth]
    return growth


def may_grow(context: Context) -> bool:
    has_pools = context.policy.nodes is Nodes.AUTO and context.lookups.has_any(NODE_POOL, GROWS)
    return has_pools or growth_of(context) is not None


def is_known_not_to_grow(context: Context) -> bool:
    """Goes by the policy and by what this decision has found out already, so it costs no live read."""
    return context.policy.nodes is Nodes.FIXED or (Growth in context.memo and not may_grow(context))
