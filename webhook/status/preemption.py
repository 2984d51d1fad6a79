"""Whether one job can have another evicted. Each scheduler answers for itself."""

from msgspec import Struct

from webhook.model.cluster import PRIORITY_CLASS, ClassRef, PriorityClass
from webhook.model.group import Group
from webhook.model.shape import JobShape
from webhook.status.family import Family
from webhook.store.lookups import Lookups


class Preemption(Struct, frozen=True, gc=False):
    acts: bool | None
    """Whether the scheduler evicts the holder, once that makes enough room. None if there is no telling."""
    why_not: str = ""
    """A clause, for where the job has a claim to the room, and so its owner would wonder."""


EVICTS, MAY_EVICT, SPARES = Preemption(True), Preemption(None), Preemption(False)


def class_of(named: ClassRef | None, lookups: Lookups) -> PriorityClass | None:
    found = lookups.find((named.kind, "", named.value), PriorityClass) if named else None
    return found or lookups.default_class()


def pods_class(family: Family, lookups: Lookups) -> PriorityClass | None:
    """That of its pods, or else of their template."""
    shapes = (
        each for each in (*family.pods[:1], *family.groups, family.head) if isinstance(each, JobShape | Group)
    )
    named = (role.template.priority_class for shape in shapes for role in shape.roles)
    return class_of(next(filter(None, named), None), lookups)


def pods_priority(family: Family, lookups: Lookups) -> int:
    stated = [pod.priority for pod in family.active if pod.priority is not None]
    return max(stated) if stated else found.value if (found := pods_class(family, lookups)) else 0


def never_preempts(family: Family, lookups: Lookups) -> str:
    """A clause, if its pods' class forbids it."""
    found = pods_class(family, lookups)
    is_gentle = found is not None and found.meta.kind is PRIORITY_CLASS and found.preemption_policy == "Never"
    return "its PriorityClass has preemptionPolicy: Never" if is_gentle else ""
