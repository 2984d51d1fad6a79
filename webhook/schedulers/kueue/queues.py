"""Whether a LocalQueue, and the ClusterQueue behind it, take work."""

from collections.abc import Iterator
from itertools import islice

from webhook.model.queue import UNKNOWN_QUEUE, Obstacle, Queue, QueueStatus
from webhook.model.record import Key
from webhook.model.selector import EVERYTHING
from webhook.model.value import Basis, Value
from webhook.plan.context import Context
from webhook.plan.gang import Gang
from webhook.plan.gang_plan import GangPlan
from webhook.plan.queues import missing_queue
from webhook.schedulers.kueue.integrations import selects_namespace
from webhook.schedulers.kueue.keys import MULTIKUEUE
from webhook.schedulers.kueue.objects import (
    ADMISSION_CHECK,
    CLUSTER_QUEUE,
    LOCAL_QUEUE,
    AdmissionCheck,
    ClusterQueue,
    LocalQueue,
)
from webhook.store.view import Gap
from webhook.wording import quoted

# A namespace can hold any number of LocalQueues.
_MAX_SEARCHED = 64


def queue_named(name: Value[str], context: Context) -> Queue:
    memo = (LOCAL_QUEUE, name.value)
    if memo not in context.memo:
        context.memo[memo] = _status(name.value, context)
    return Queue(name, context.memo[memo])


def cluster_queue_of(queue: Queue | None, context: Context) -> ClusterQueue | None:
    local = context.lookups.find(context.key(LOCAL_QUEUE, queue.name.value), LocalQueue) if queue else None
    return context.lookups.find((CLUSTER_QUEUE, "", local.cluster_queue), ClusterQueue) if local else None


def admission_of(plan: GangPlan) -> Iterator[tuple[Gang, Queue, ClusterQueue, Basis]]:
    """Kueue's gang with its queues, if they are known."""
    gang = plan.gangs[0]
    if gang.queue and (behind := cluster_queue_of(gang.queue, plan.context)):
        keys = plan.context.key(LOCAL_QUEUE, gang.queue.name.value), behind.meta.key
        yield gang, gang.queue, behind, Basis(keys) + gang.queue.name.basis


def dispatches_elsewhere(queue: Queue | None, context: Context) -> bool | None:
    """Whether MultiKueue sends the queue's jobs to other clusters. None if an AdmissionCheck is unknown."""
    behind = cluster_queue_of(queue, context)
    checks = (
        [context.lookups.get((ADMISSION_CHECK, "", name)) for name in behind.admission_checks]
        if behind
        else []
    )
    if any(isinstance(check, AdmissionCheck) and check.controller == MULTIKUEUE for check in checks):
        return True
    return None if Gap.UNKNOWN in checks else False


def _status(name: str, context: Context) -> QueueStatus:
    key = context.key(LOCAL_QUEUE, name)
    local = context.lookups.get(key)
    if not isinstance(local, LocalQueue):
        return _missing(key, context) if local is Gap.ABSENT else UNKNOWN_QUEUE
    return QueueStatus(not local.meta.terminating, tuple(_obstacles(local, context)))


def _missing(key: Key, context: Context) -> QueueStatus:
    name = key[2]
    if not isinstance(context.lookups.peek((CLUSTER_QUEUE, "", name)), ClusterQueue):
        return missing_queue(key)
    local_queues = islice(context.lookups.each(LOCAL_QUEUE, key[1], LocalQueue), _MAX_SEARCHED)
    leading = next((each.meta.name for each in local_queues if each.cluster_queue == name), None)
    fix = (
        f"Use {quoted(leading)}, which points at it." if leading else "Create a LocalQueue that points at it."
    )
    problem = "but there is no such LocalQueue here: that is a ClusterQueue"
    return QueueStatus(obstacles=(Obstacle("queue-not-found", problem, fix, Basis((key,))),))


def _obstacles(local: LocalQueue, context: Context) -> Iterator[Obstacle]:
    key = CLUSTER_QUEUE, "", local.cluster_queue
    behind, basis = context.lookups.get(key), Basis((local.meta.key, key))
    if behind is Gap.ABSENT:
        problem = f"whose ClusterQueue {quoted(local.cluster_queue)} doesn't exist"
        meant = context.lookups.peek(context.key(LOCAL_QUEUE, local.cluster_queue))
        if isinstance(meant, LocalQueue) and meant.meta.name != local.meta.name:
            fix = "Use that one, or point this one at a ClusterQueue."
            yield Obstacle("queue-not-found", f"{problem}: that is a LocalQueue", fix, basis)
        else:
            yield Obstacle("queue-not-found", problem, "Create it first, or use another queue.", basis, key)
    for queue in (local, behind):
        if isinstance(queue, (LocalQueue, ClusterQueue)) and queue.stop_policy:
            problem = (
                f"but {queue.meta.kind.name} {quoted(queue.meta.name)} has stopPolicy "
                f"{quoted(queue.stop_policy)} and admits nothing"
            )
            yield Obstacle("queue-stopped", problem, "Wait, or use another queue.", Basis((queue.meta.key,)))
    if isinstance(behind, ClusterQueue) and behind.namespace_selector != EVERYTHING:
        yield from _excludes_namespace(behind, basis, context)


def _excludes_namespace(queue: ClusterQueue, basis: Basis, context: Context) -> Iterator[Obstacle]:
    selector, name = queue.namespace_selector, context.meta.namespace
    if selector is None:
        reason, fix = (
            "has no namespaceSelector, which excludes every namespace",
            "have its selector set to {}",
        )
    else:
        is_selected, its_labels = selects_namespace(selector, context)
        if is_selected is not False:
            return
        basis += its_labels
        reason, fix = f"excludes namespace {quoted(name)} by its namespaceSelector", "relabel the namespace"
    problem = f"whose ClusterQueue {quoted(queue.meta.name)} {reason}"
    yield Obstacle("queue-namespace-not-selected", problem, f"Use another queue, or {fix}.", basis)
