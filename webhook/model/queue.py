"""A gang's queue, as its scheduler sees it."""

from msgspec import Struct

from webhook.model.quantity import Resources
from webhook.model.record import Key, Record, children_tag
from webhook.model.value import CERTAIN, Basis, Value


class QueueNode(Record, frozen=True, kw_only=True):
    """An object that has a place in a tree of queues."""

    parent: str
    """The name of the one above it, if there is one."""

    def tags(self) -> tuple[str, ...]:
        return (children_tag(self.parent),) if self.parent else ()


class Allowance(Struct, frozen=True, gc=False):
    """The quota for one resource of one flavor."""

    nominal: int
    borrowing_limit: int | None
    lending_limit: int | None


class SharingQueue(QueueNode, frozen=True, kw_only=True):
    """One that lends its quota to the others of its tree, and borrows theirs."""

    allowances: dict[tuple[str, str], Allowance]
    """By flavor and resource."""


class Obstacle(Struct, frozen=True, gc=False):
    """Why a queue would start nothing that is put in it, in the scheduler's own words."""

    rule: str
    """The ID of the rule that reports it."""
    problem: str
    """A clause that follows the queue's name, such as `but that queue is Closed`."""
    fix: str
    basis: Basis
    missing: Key | None = None


class Ceiling(Struct, frozen=True, gc=False):
    """Configured limits that a gang has to fit even when nothing else runs."""

    holder: str
    """As in `parent queue "division"`."""
    limits: Resources
    basis: Basis
    """That the scheduler compares the gang's pods with these limits."""
    reservation: Basis = CERTAIN
    """That it also compares what the PodGroup reserves."""
    alternative: str = ""
    """The fix that leaves the gang's size alone, as a clause. Blank if that is a larger queue."""
    about: str = ""
    """Tells apart the sorts of ceiling that one queue has."""
    queue: str = ""
    """The name of the queue whose limits they are."""


class QueueStatus(Struct, frozen=True, gc=False):
    usable: bool = False
    """It is known to exist, and is not being deleted."""
    obstacles: tuple[Obstacle, ...] = ()
    ceilings: tuple[Ceiling, ...] = ()
    """Its own first, then those of its ancestors."""


UNKNOWN_QUEUE = QueueStatus()


class Queue(Struct, frozen=True, gc=False):
    name: Value[str]
    status: QueueStatus = UNKNOWN_QUEUE
    via: str = ""
    """The group that `name.field` names, if the queue is that group's."""


class QueueConflict(Struct, frozen=True, gc=False):
    """An object names one queue, and the job or group that it belongs to names another."""

    own: Value[str]
    theirs: str
    holder: str
    """As in `its MPIJob "train"`."""
    alternative: str
    """The fix that keeps the object's own queue, as a clause."""
    basis: Basis
