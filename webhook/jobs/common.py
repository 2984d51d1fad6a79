"""What the readers of several job kinds share."""

from collections.abc import Iterable

from webhook.model.gang import Operator
from webhook.model.quantity import Resources, total
from webhook.model.record import Marks, QueueRef
from webhook.model.role import Minimum, Role
from webhook.schedulers.kueue import KUEUE

NO_GROUP = Operator()
"""For a job whose operator hasn't been asked to make a group."""


def kueue_queue(*candidates: Marks) -> tuple[QueueRef, ...]:
    """The LocalQueue on the first of these that names one."""
    return present(next((queue for marks in candidates if (queue := marks.queue(KUEUE))), None))


def present(*queues: QueueRef | None) -> tuple[QueueRef, ...]:
    return tuple(queue for queue in queues if queue)


def product(left: int | None, right: int | None) -> int | None:
    return None if left is None or right is None else left * right


def fixed(count: int | None) -> Minimum:
    """A minimum that the operator works out, and that no field sets."""
    return Minimum(count, "", derived=True)


def requests_of(counted: Iterable[tuple[Role, int | None]]) -> Resources:
    return total((role.template.size.requests, count or 0) for role, count in counted)


def reserves_in_order(roles: tuple[Role, ...], minimum: int | None) -> Resources | None:
    """The requests of the first `minimum` pods, starting with each role's own minimum if all fit in.

    None if the roles' classes differ, since operators then order the roles by the classes' values.
    """
    classes = {role.template.priority_class.name if role.template.priority_class else "" for role in roles}
    if not minimum or len(classes) > 1:
        return None
    counts = [(role.minimum.count or 0) if role.minimum else 0 for role in roles]
    if sum(counts) > minimum:
        counts = [0] * len(roles)
    remaining = minimum - sum(counts)
    for index, role in enumerate(roles):
        taken = max(0, min(remaining, (role.count or 0) - counts[index]))
        counts[index] += taken
        remaining -= taken
    return requests_of(zip(roles, counts, strict=True))
