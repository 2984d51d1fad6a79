"""Whether a Volcano Queue takes work, and how much."""

from collections.abc import Iterator

from webhook.fit.devices.claims import CLASS_PREFIX
from webhook.fit.pools.growth import is_open_to_any_node
from webhook.fit.pools.objects import NODE_POOL
from webhook.fit.queues import lineage
from webhook.model.quantity import Resources
from webhook.model.queue import UNKNOWN_QUEUE, Ceiling, Obstacle, Queue, QueueStatus
from webhook.model.record import children_tag
from webhook.model.value import Basis, Value, guess
from webhook.plan.context import Context
from webhook.plan.queues import missing_queue
from webhook.schedulers.volcano.config import VOLCANO_CONFIG, SchedulerConfig, enabled
from webhook.schedulers.volcano.guarantees import remainders
from webhook.schedulers.volcano.keys import DEFAULT_QUEUE, QUEUE_NAME
from webhook.schedulers.volcano.objects import QUEUE, VolcanoQueue
from webhook.store.view import Gap
from webhook.wording import quoted

_VGPU = "volcano.sh/vgpu-"
_VGPU_VARIES = guess("Volcano 1.9 and 1.12 don't enforce this.")


def may_be_redirected(name: str, context: Context) -> bool:
    """Volcano's own webhook, where it is on, moves a new group from `default` to its Namespace's queue."""
    namespace = context.namespace() if name == DEFAULT_QUEUE else None
    return namespace is not None and QUEUE_NAME in namespace.meta.marks


def queue_named(name: Value[str], context: Context, via: str = "") -> Queue:
    memo = (QUEUE, name.value)
    if memo not in context.memo:
        context.memo[memo] = _status(name.value, context)
    return Queue(name, context.memo[memo], via)


def _status(name: str, context: Context) -> QueueStatus:
    key = QUEUE, "", name
    queue = context.lookups.get(key)
    if not isinstance(queue, VolcanoQueue):
        return missing_queue(key) if queue is Gap.ABSENT else UNKNOWN_QUEUE
    return QueueStatus(
        not queue.meta.terminating,
        tuple(_obstacles(queue, context)),
        (*_ceilings(queue, context), *_left_by_guarantees(name, context)),
    )


def _hierarchical(context: Context) -> Basis:
    return enabled(lambda config: config.hierarchical, "Volcano's queue hierarchy is off for now.", context)


def _obstacles(queue: VolcanoQueue, context: Context) -> Iterator[Obstacle]:
    meta = queue.meta
    if queue.state in ("Closed", "Closing"):
        problem = f"but that queue is {queue.state} and starts nothing"
        yield Obstacle("queue-closed", problem, "Use an open queue.", Basis((meta.key,)))
    for child in context.lookups.each(QUEUE, "", VolcanoQueue, children_tag(meta.name)):
        if child.meta.name != meta.name:
            fix = f"Use a queue below it, such as {quoted(child.meta.name)}."
            basis = Basis((meta.key, child.meta.key)) + _hierarchical(context)
            yield Obstacle("queue-not-leaf", "but it has child queues, so it runs no jobs itself", fix, basis)
            return


def _enforced(capability: Resources, context: Context) -> tuple[Resources, Resources]:
    """The limits that Volcano enforces: those on its vGPUs, and the others."""
    vgpu, others = {}, {}
    for name, limit in capability.items():
        if name.startswith(_VGPU):
            vgpu[name] = limit
        # A limit of 0 on a class of devices is no limit.
        elif not name.startswith(CLASS_PREFIX) or (limit > 0 and _limits_device_classes(context)):
            others[name] = limit
    return vgpu, others


def _limits_device_classes(context: Context) -> bool:
    config, _ = VOLCANO_CONFIG.find(context, SchedulerConfig)
    return config is None or config.limits_device_classes


def _ceilings(queue: VolcanoQueue, context: Context) -> Iterator[Ceiling]:
    queues = lineage(context.lookups, QUEUE, queue.meta.name, VolcanoQueue)
    for depth, limiting in enumerate(queues):
        if not limiting.capability:
            continue
        basis = Basis(tuple([each.meta.key for each in queues[: depth + 1]]))
        basis += enabled(lambda config: config.limits_queues, "No plugin enforces that for now.", context)
        if depth:
            basis += _hierarchical(context)
        reservation = enabled(
            lambda config: config.enqueues, "Volcano's enqueue check is off for now.", context
        )
        holder = f"{'parent queue' if depth else 'queue'} {quoted(limiting.meta.name)}"
        vgpu, limits = _enforced(limiting.capability, context)
        if vgpu:
            yield Ceiling(holder, vgpu, basis + _VGPU_VARIES, reservation)
        yield Ceiling(holder, limits, basis, reservation, queue=limiting.meta.name)


def _left_by_guarantees(name: str, context: Context) -> Iterator[Ceiling]:
    for left in remainders(name, context):
        # More nodes would raise it.
        if not (left.is_of_nodes and (is_open_to_any_node(context) or context.lookups.has_any(NODE_POOL))):
            yield Ceiling(
                f"{'queue' if left.queue == name else 'parent queue'} {quoted(left.queue)}",
                {left.resource: left.amount},
                Basis(left.guaranteed, f"The rest is guaranteed to {left.others}."),
                alternative="have that lowered",
                about="guarantee",
            )
