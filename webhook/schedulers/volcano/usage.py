"""Who has a Volcano Queue's room today."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from webhook.model.fields import mapping, text
from webhook.model.quantity import Resources, amount_of, parse_resources
from webhook.model.standing import (
    NEW_GROUP_SECONDS,
    Cause,
    State,
    Stored,
    Surroundings,
    held_by,
    named,
    queue_full,
    short_of,
    unsettled,
)
from webhook.model.wording import quoted
from webhook.schedulers.volcano.keys import DEFAULT_QUEUE
from webhook.schedulers.volcano.objects import POD_GROUP, QUEUE, VolcanoQueue

# Far deeper than any real hierarchy. The limit also ends cycles.
_MAX_ANCESTORS = 32


def queue_of(group: Stored) -> str:
    return text(group.spec, "queue") or DEFAULT_QUEUE


def reserved_by(group: Stored) -> Resources:
    return parse_resources(mapping(group.spec, "minResources"))


def _lineage(name: str, around: Surroundings) -> Iterator[Stored]:
    for _ in range(_MAX_ANCESTORS):
        queue = around.get((QUEUE, "", name)) if name else None
        if queue is None:
            return
        yield queue
        name = text(queue.spec, "parent")


class _Usage:
    """The groups that a queue, with the queues below it, has let in."""

    def __init__(self, queue: Stored, namespace: str, around: Surroundings) -> None:
        by_queue = defaultdict(list)
        for group in around.everywhere(POD_GROUP, namespace):
            if group.meta.phase in ("Inqueue", "Running", "Unknown"):
                by_queue[queue_of(group)].append(group)
        self.held = {
            group: reserved_by(group)
            for name, groups in by_queue.items()
            if queue in _lineage(name, around)
            for group in groups
        }
        self.allocated = parse_resources(mapping(queue.status, "allocated"))
        # `status.allocated` leaves these out, so a full queue can show nothing in use.
        self.reserving = {group: held for group, held in self.held.items() if group.meta.phase == "Inqueue"}
        self.empty = {
            group: held
            for group, held in self.reserving.items()
            if not group.meta.owner and held and around.is_unused(group)
        }
        self.new = [
            group
            for group in self.empty
            if around.age(group) < NEW_GROUP_SECONDS and not group.condition("Scheduled", "True")
        ]


def _sum(held: dict[Stored, Resources], resource: str) -> int:
    return sum(each.get(resource, 0) for each in held.values())


def _held_by_empty_groups(
    usage: _Usage, queue: str, resource: str, lacks: str, spare: int, namespace: str, passed_over: set[str]
) -> Cause:
    """`spare` is what they may hold and leave room. `passed_over` are those that the job itself names."""
    left = {
        group: held
        for group, held in usage.empty.items()
        if group not in usage.new or (group.meta.namespace == namespace and group.meta.name in passed_over)
    }
    if _sum(left, resource) <= spare:
        new = named(group.holder(namespace) for group in usage.new)
        problem = f"{queue} {lacks}. The room is reserved for {new}, whose job may be submitted next."
        return unsettled(problem, "Ask again in ten minutes.")
    groups = [group for group, held in left.items() if held.get(resource)]
    first = groups[0].meta
    command = shlex.join(("kubectl", "delete", POD_GROUP.resource, "-n", first.namespace, "--", first.name))
    return Cause(
        State.STUCK,
        "empty-group-holds-queue",
        f"{queue} {lacks}. {named(group.holder(namespace) for group in groups)} "
        f"{'reserves' if len(groups) == 1 else 'reserve'} {amount_of(resource, _sum(left, resource))} "
        "that no job uses.",
        f"{'' if first.namespace == namespace else 'Ask its owner. '}If it is no longer needed: {command}",
    )


def lack_of_room(
    group: Stored, needed: Resources, passed_over: set[str], around: Surroundings
) -> Cause | None:
    """Reservations keep a group out of the queue. Once it is in, only pods that are placed count."""
    namespace, is_outside = group.meta.namespace, group.meta.phase == "Pending"
    waits = []
    for queue in _lineage(queue_of(group), around):
        limits = queue.record.capability if isinstance(queue.record, VolcanoQueue) else {}
        # What is above the limit itself is a rule's to explain.
        asked = {name: limit for name, limit in limits.items() if 0 < needed.get(name, 0) <= limit}
        if not asked:
            continue
        usage = around.once((_Usage, queue), partial(_Usage, queue, namespace, around))
        title = f"Queue {quoted(queue.meta.name)}"
        for resource, limit in asked.items():
            reserved = _sum(usage.reserving, resource) if is_outside else 0
            free = limit - usage.allocated.get(resource, 0) - reserved
            lacks = short_of(resource, needed[resource], free)
            if is_outside and needed[resource] + _sum(usage.empty, resource) > limit:
                spare = limit - needed[resource]
                return _held_by_empty_groups(usage, title, resource, lacks, spare, namespace, passed_over)
            if needed[resource] > free:
                others = (each for each in usage.held.items() if each[0] is not group)
                waits.append(queue_full(f"{title} {lacks}.{held_by(others, resource, namespace)}"))
    return next(iter(waits), None)
