"""Which KAI Queue a group is in, whether that takes work, and how much."""

from collections.abc import Iterator

from webhook.fit.queues import lineage
from webhook.model.marks import Marks
from webhook.model.queue import Ceiling, Obstacle, Queue, QueueStatus
from webhook.model.record import children_tag
from webhook.model.value import Basis, Value, guess
from webhook.plan.context import Context
from webhook.plan.queues import missing_queue
from webhook.schedulers.kai.classes import Protection
from webhook.schedulers.kai.keys import DEFAULT_QUEUE, NODE_POOL, PROJECT, QUEUE_NAME
from webhook.schedulers.kai.objects import QUEUE, KaiQueue
from webhook.store.lookups import Lookups
from webhook.store.view import Gap
from webhook.wording import quoted

_IF_STOCK_QUEUE_LABEL = guess("This assumes KAI's usual queue label.")
_IF_STOCK_POOL_LABEL = guess("This assumes KAI's usual pool label.")


def queue_name(owner: Marks, pod: Marks, field: str) -> Value[str]:
    """From the labels of the highest owner and of a pod. `field` is where a queue is best named."""
    if named := owner.get(QUEUE_NAME) or pod.get(QUEUE_NAME):
        return named
    project, pool = owner.get(PROJECT) or pod.get(PROJECT), pod.get(NODE_POOL)
    name = DEFAULT_QUEUE if project is None else f"{project.value}-{pool.value}" if pool else project.value
    return Value(name, field, False, _IF_STOCK_QUEUE_LABEL)


def pool_name(owner: Marks, pod: Marks) -> str:
    named = owner.get(NODE_POOL) or pod.get(NODE_POOL)
    return named.value if named else ""


def queues_above(name: str, lookups: Lookups) -> list[KaiQueue]:
    """The queue and its ancestors."""
    return lineage(lookups, QUEUE, name, KaiQueue)


def queue_named(
    name: Value[str], pool: str, protection: Protection | None, context: Context, via: str = ""
) -> Queue:
    """As a group of that node pool finds it. Only a group with `protection` has to fit the quotas."""
    memo = (QUEUE, name.value, pool)
    if memo not in context.memo:
        context.memo[memo] = queues_above(name.value, context.lookups), _status(name.value, pool, context)
    queues, status = context.memo[memo]
    if protection:
        ceilings = (*status.ceilings, *quota_ceilings(queues, protection))
        status = QueueStatus(status.usable, status.obstacles, ceilings)
    return Queue(name, status, via)


def _status(name: str, pool: str, context: Context) -> QueueStatus:
    queues, key = queues_above(name, context.lookups), (QUEUE, "", name)
    if not queues:
        return missing_queue(key) if context.lookups.get(key) is Gap.ABSENT else QueueStatus()
    limits = [Ceiling(holder, queue.limit, basis) for holder, queue, basis in _levels(queues) if queue.limit]
    obstacles = (*_out_of_sight(queues, pool, context), *_children(queues[0], context))
    return QueueStatus(not queues[0].meta.terminating, obstacles, tuple(limits))


def _levels(queues: list[KaiQueue]) -> Iterator[tuple[str, KaiQueue, Basis]]:
    for depth, queue in enumerate(queues):
        holder = f"{'parent queue' if depth else 'queue'} {quoted(queue.meta.name)}"
        yield holder, queue, Basis(tuple([each.meta.key for each in queues[: depth + 1]]))


def quota_ceilings(queues: list[KaiQueue], protection: Protection) -> Iterator[Ceiling]:
    for holder, queue, basis in _levels(queues):
        if queue.quota:
            yield Ceiling(
                f"non-preemptible work in {holder}",
                queue.quota,
                basis + protection.basis,
                alternative=protection.way_out,
                # An injection that turns a doubt into a certainty must count as adding a fault.
                about="possible quota" if protection.basis.guess else "quota",
            )


def _pool(name: str) -> str:
    return f"node pool {quoted(name)}" if name else "the default node pool"


def _out_of_sight(queues: list[KaiQueue], pool: str, context: Context) -> Iterator[Obstacle]:
    """Each pool's scheduler sees only that pool's queues, and drops a queue whose parent it can't see."""
    keys = tuple([queue.meta.key for queue in queues])
    parent = QUEUE, "", queues[-1].parent
    if parent[2] and context.lookups.get(parent) is Gap.ABSENT:
        problem = f"but KAI ignores it, as there is no parent queue {quoted(parent[2])}"
        fix = "Create that parent, or use another queue."
        yield Obstacle("queue-not-found", problem, fix, Basis((*keys, parent)))
    elif stranger := next((queue for queue in queues if queue.pool != pool), None):
        if stranger is not queues[0]:
            which, fix = f"its parent {quoted(stranger.meta.name)}", "Use another queue."
        elif stranger.pool:
            which, fix = "that", f"Set label {NODE_POOL.key} to {quoted(stranger.pool)}."
        else:
            which, fix = "that", f"Remove label {NODE_POOL.key}."
        problem = f"but {which} is in {_pool(stranger.pool)}, and the pods are in {_pool(pool)}"
        yield Obstacle("queue-not-found", problem, fix, Basis(keys) + _IF_STOCK_POOL_LABEL)


def _children(queue: KaiQueue, context: Context) -> Iterator[Obstacle]:
    for child in context.lookups.each(QUEUE, "", KaiQueue, children_tag(queue.meta.name)):
        if child.pool == queue.pool and child.meta.name != queue.meta.name:
            fix = f"Use a queue below it, such as {quoted(child.meta.name)}."
            basis = Basis((queue.meta.key, child.meta.key))
            yield Obstacle("queue-not-leaf", "but it has child queues, so it runs no jobs itself", fix, basis)
            return
