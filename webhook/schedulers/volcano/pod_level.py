"""Older releases of Volcano charge a queue for a pod's containers, and ignore the pod's own `resources`."""

from collections.abc import Iterator

from msgspec.structs import replace

from webhook.model.quantity import Resources
from webhook.model.queue import Ceiling
from webhook.model.size import Size, assembled
from webhook.model.value import guess
from webhook.plan.gang import Gang

_IF_COUNTED = guess("This assumes Volcano counts pod-level resources, as 1.15 does.")


def for_any_release(gang: Gang) -> Gang:
    """A limit that only pod-level resources can exceed rests on a guess, so that it never denies."""
    queue = gang.queue
    if queue is None or not queue.status.ceilings:
        return gang
    sizes = [member.role.template.size for member in gang.members]
    if not any(size.parts and size.parts.pod_level for size in sizes):
        return gang
    ceilings = tuple(part for each in queue.status.ceilings for part in _split(each, gang, sizes))
    return replace(gang, queue=replace(queue, status=replace(queue.status, ceilings=ceilings)))


def _of_containers(size: Size) -> Resources:
    parts = size.parts
    return assembled(replace(parts, pod_level=None)).requests if parts and parts.pod_level else size.requests


def _split(ceiling: Ceiling, gang: Gang, sizes: list[Size]) -> Iterator[Ceiling]:
    charges = [_of_containers(size) for size in sizes]
    declared = gang.reserved.value if gang.reserved and gang.reserved.written else {}
    certain: dict[str, int] = {}
    doubtful: dict[str, int] = {}
    for name, limit in ceiling.limits.items():
        prices = [charge.get(name, 0) for charge in charges]
        is_alike = prices == [size.requests.get(name, 0) for size in sizes]
        is_above = max(gang.cheapest(prices), declared.get(name, 0)) > limit
        (certain if is_alike or is_above else doubtful)[name] = limit
    yield replace(ceiling, limits=certain)
    yield replace(ceiling, limits=doubtful, basis=ceiling.basis + _IF_COUNTED)
