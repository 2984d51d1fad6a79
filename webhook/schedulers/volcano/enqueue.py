"""Volcano's enqueue action, which measures a PodGroup's `minResources` against today's nodes."""

from fractions import Fraction

from msgspec.structs import replace

from webhook.model.shape import JobShape
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Origin
from webhook.plan.placement import EntryLimit
from webhook.schedulers.volcano.config import config_key, config_or_shipped
from webhook.schedulers.volcano.objects import QUEUE, VolcanoPodGroup, VolcanoQueue, is_compared


def _share(gang: Gang, context: Context) -> Fraction | None:
    config = config_or_shipped(context)
    queue = context.lookups.find((QUEUE, "", gang.queue.name.value), VolcanoQueue) if gang.queue else None
    # A queue's guarantee counts towards its cap even where the nodes don't have that much.
    return Fraction(1) if config.caps_at_nodes and queue and not queue.guarantee else config.overcommit


def entry_limit(gang: Gang, shape: JobShape, context: Context) -> EntryLimit | None:
    group, request = gang.group.record if gang.group else None, shape.group
    reserved, hides_pods = gang.reserved, False
    if gang.group and isinstance(group, VolcanoPodGroup) and group.reserved:
        reserved = replace(group.reserved, field=gang.group.name.field, written=False)
    # Where a job is sent to a named group, its own group's reservation is removed.
    elif gang.origin is Origin.OPERATOR and request and request.awaited and reserved is request.reserved:
        reserved, hides_pods = request.awaited, True
    if reserved is None or (share := _share(gang, context)) is None:
        return None
    return EntryLimit(
        reserved=replace(
            reserved, value={name: each for name, each in reserved.value.items() if is_compared(name, each)}
        ),
        share=share,
        hides_pods=hides_pods,
        fix="have nodes added first",
        basis=context.lookups.basis(config_key(context)),
    )
