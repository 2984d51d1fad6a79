"""Which autoscalers the cluster has, as far as the node rules can read them."""

from collections.abc import Collection
from contextlib import suppress

from webhook.cluster.api import Api
from webhook.cluster.errors import Forbidden
from webhook.cluster.scope import Scope
from webhook.config.catalog import CONFIG_MAP, read_record
from webhook.doctor.install import list_if_allowed
from webhook.fit.pools.objects import AUTOSCALER_STATUS, NODE_POOL, NodeGroups, NodePool
from webhook.model.record import Kind
from webhook.wording import listed

_MAX_NAMED = 8


async def find_autoscalers(api: Api, served: Collection[Kind]) -> list[str]:
    found = []
    if NODE_POOL in served:
        records = (read_record(NODE_POOL, each) for each in await list_if_allowed(api, NODE_POOL, Scope()))
        names = [
            each.meta.name + ("" if each.pool.is_ready else " (not ready)")
            for each in records
            if isinstance(each, NodePool)
        ]
        if names:
            found.append(f"Karpenter: NodePools {listed(names, _MAX_NAMED)}")
    with suppress(Forbidden):
        if written := await api.get(CONFIG_MAP, *AUTOSCALER_STATUS):
            status = read_record(CONFIG_MAP, written)
            found.append(
                f"Cluster Autoscaler: node groups {listed([each.name for each in status.groups], _MAX_NAMED)}"
                if isinstance(status, NodeGroups)
                else "Cluster Autoscaler: its status doesn't say how far node groups may grow, "
                "so gangkeeper doesn't warn of jobs that fit no node"
            )
    return found
