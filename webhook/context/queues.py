"""Which queues the subject will wait in."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webhook.context.membership import gets_automatic_group, in_force
from webhook.context.subject import Subject, makes_own_group, remembered
from webhook.model.gang import Gang, Group, Job
from webhook.model.queue import CappedQueue, ClusterQueue, LocalQueue, children_tag
from webhook.model.record import QueueRef, Record, Scheduler
from webhook.model.view import Gap
from webhook.model.wording import quoted

# Far deeper than any real hierarchy.
_MAX_ANCESTORS = 32


def named_queues(gang: Gang, scheduler: Scheduler) -> list[QueueRef]:
    """The queues that a job or pod names in one system, in the place that takes effect."""
    own = gang.queue(scheduler)
    if isinstance(gang, Job) and not scheduler.admits and scheduler not in gang.operator.groups_for:
        if gang.parts:
            return [queue for part in gang.parts for queue in named_queues(part, scheduler)]
        named = (role.template.marks.queue(scheduler) or own for role in gang.roles)
        return list(dict.fromkeys(queue for queue in named if queue))
    return [own] if own else []


def _default_queue(subject: Subject, scheduler: Scheduler, field: str) -> list[QueueRef]:
    owner = subject.meta.owner
    # What a known job creates takes that job's queue, which was judged there.
    if not scheduler.default_queue or (owner and owner.kind):
        return []
    return [QueueRef(scheduler, scheduler.default_queue, field, defaulted=True)]


def _placement_queues(subject: Subject, scheduler: Scheduler) -> list[QueueRef]:
    gang = subject.gang
    if isinstance(gang, Job) and makes_own_group(subject):
        return named_queues(gang, scheduler) or _default_queue(subject, scheduler, gang.queue_field)
    if not scheduler.automatic_groups:
        return named_queues(gang, scheduler)
    if gets_automatic_group(subject) and gang.roles:
        # A queue on a job's own metadata is only passed to its pods while it is usable.
        named = [
            replace(queue, binding=False) if isinstance(gang, Job) and queue in gang.queues else queue
            for queue in named_queues(gang, scheduler)
        ]
        field = scheduler.queue_keys[0].field(gang.roles[0].template.path)
        return named or _default_queue(subject, scheduler, field)
    return [
        QueueRef(scheduler, queue.name, membership.ref.field, via=group.meta.name)
        for membership, group in in_force(subject)
        if (queue := group.queue(scheduler))
    ]


@remembered
def queues(subject: Subject) -> tuple[QueueRef, ...]:
    """Those in force, after defaults and inheritance."""
    gang, scheduler = subject.gang, subject.scheduler
    if isinstance(gang, Group):
        return gang.queues
    found = [queue for queue in gang.queues if queue.scheduler.admits]
    if scheduler and scheduler.queue_keys and not scheduler.admits:
        for queue in _placement_queues(subject, scheduler):
            if not may_be_redirected(subject, queue):
                found.append(queue)
    return tuple(found)


def may_be_redirected(subject: Subject, queue: QueueRef) -> bool:
    """Volcano's own webhook, where it is on, moves a group from `default` to its namespace's queue."""
    if queue.via or queue.name != queue.scheduler.default_queue:
        return False
    namespace = subject.namespace()
    return namespace is not None and namespace.meta.marks.queue(queue.scheduler) is not None


def look_up(subject: Subject, queue: QueueRef) -> Record | Gap:
    kind = queue.scheduler.queue_kind
    return subject.lookups.get(subject.key(kind, queue.name)) if kind else Gap.UNKNOWN


@remembered
def resolved_queues(subject: Subject) -> Sequence[tuple[QueueRef, Record | Gap]]:
    return [(queue, look_up(subject, queue)) for queue in queues(subject)]


@remembered
def cluster_queues(subject: Subject) -> Sequence[tuple[QueueRef, ClusterQueue]]:
    found = []
    for ref, local in resolved_queues(subject):
        if isinstance(local, LocalQueue) and (
            behind := subject.lookups.find(local.cluster_queue, ClusterQueue)
        ):
            found.append((ref, behind))
    return found


def first_child(subject: Subject, queue: CappedQueue) -> CappedQueue | None:
    for child in subject.lookups.each(queue.meta.kind, "", CappedQueue, children_tag(queue.meta.name)):
        if child.meta.name != queue.meta.name:
            return child
    return None


def lineage(subject: Subject, queue: CappedQueue) -> Iterator[CappedQueue]:
    """The queue, then its known ancestors."""
    seen: set[str] = set()
    current: CappedQueue | None = queue
    while current and current.meta.name not in seen and len(seen) <= _MAX_ANCESTORS:
        seen.add(current.meta.name)
        yield current
        current = (
            subject.lookups.find((queue.meta.kind, "", current.parent), CappedQueue)
            if current.parent
            else None
        )


def naming(queue: QueueRef) -> str:
    """The start of a message: how the subject comes to be in this queue."""
    if queue.via:
        return f"{queue.field} names group {quoted(queue.via)}, in queue {quoted(queue.name)}"
    if queue.defaulted:
        return f"{queue.field} is unset, so the queue is {quoted(queue.name)}"
    return f"{queue.field} is {quoted(queue.name)}"
