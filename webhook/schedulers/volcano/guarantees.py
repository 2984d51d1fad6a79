"""What other queues' guarantees leave for a Volcano Queue. They are set aside even while nobody uses them."""

from collections.abc import Iterator

from msgspec import Struct

from webhook.fit.nodes.search import search_of
from webhook.fit.queues import lineage
from webhook.model.record import Key
from webhook.plan.context import Context
from webhook.schedulers.volcano.config import config_or_shipped
from webhook.schedulers.volcano.objects import GUARANTEED, QUEUE, VolcanoQueue
from webhook.wording import listed, quoted


class Remainder(Struct, frozen=True, gc=False):
    queue: str
    """The one that is left with this: the gang's own, or one above it."""
    resource: str
    amount: int
    guaranteed: tuple[Key, ...]
    """The queues for which the rest is set aside."""
    is_of_nodes: bool
    """It is what is left of today's nodes, and not of a parent's capability."""

    @property
    def others(self) -> str:
        names = [quoted(name) for _, _, name in self.guaranteed]
        return f"queue{'s' * (len(names) > 1)} {listed(names, 2)}"


def nodes_total(resource: str, context: Context) -> int | None:
    """Volcano counts nodes that are cordoned or lost too. None if the nodes don't say."""
    search = search_of(context)
    if search is None or search.node_index.boundless or resource not in search.node_index.advertised:
        return None
    return search.node_index.total(resource) - search.node_index.unhealthy.get(resource, 0)


def remainders(name: str, context: Context) -> Iterator[Remainder]:
    """One for each resource of which another queue is guaranteed some."""
    if not (
        context.lookups.has_any(QUEUE, GUARANTEED) and (config := config_or_shipped(context)).limits_queues
    ):
        return
    guaranteed = list(context.lookups.each(QUEUE, "", VolcanoQueue, GUARANTEED))
    queues = lineage(context.lookups, QUEUE, name, VolcanoQueue)
    for resource in dict.fromkeys(resource for each in guaranteed for resource in each.guarantee):
        # From 1.14.2, a hierarchy of queues may be larger than the cluster.
        left = None if config.hierarchical else nodes_total(resource, context)
        for queue in reversed(queues) if config.hierarchical else queues[:1]:
            others = [
                each
                for each in guaranteed
                if each.meta.name != queue.meta.name
                and resource in each.guarantee
                and (each.parent == queue.parent or not config.hierarchical)
            ]
            if left is not None and others:
                set_aside = sum(each.guarantee[resource] for each in others)
                left = max(left - set_aside, queue.guarantee.get(resource, 0))
                keys = tuple([each.meta.key for each in others])
                yield Remainder(queue.meta.name, resource, left, keys, not config.hierarchical)
            if (capability := queue.capability.get(resource)) is not None:
                left = capability if left is None else min(left, capability)
