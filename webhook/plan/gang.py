"""One gang of a plan: pods that a scheduler starts, or a queue admits, together."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from msgspec import Struct

from webhook.model.cluster import ClassRef
from webhook.model.group import Group
from webhook.model.minimum import Minimum, pod_total
from webhook.model.quantity import Resources
from webhook.model.queue import Queue, QueueConflict
from webhook.model.record import Key
from webhook.model.shape import JobShape, Role, Wait
from webhook.model.size import Size
from webhook.model.value import CERTAIN, Basis, Value
from webhook.store.view import Gap
from webhook.wording import pods

if TYPE_CHECKING:
    from webhook.plan.scheduler import Scheduler


class Origin(Enum):
    OPERATOR = "the job's controller asks for it"
    AUTOMATIC = "the scheduler derives it from the pods"
    NAMED = "the pods name a group"
    ADMISSION = "a queue admits the pods before any scheduler sees them"
    SUBJECT = "it is the group under review"


class Member(Struct, frozen=True, gc=False):
    """One role's part in a gang."""

    role: Role
    most: int | None
    """The most of its pods that can be in the gang at once."""
    floor: int = 0
    """How many of them the scheduler insists on."""
    wait: Wait | None = None
    """Set if some of them are created only once others of this gang are scheduled."""
    early: int | None = 0
    """With `wait`: how many of them exist before that."""
    charge: Resources | None = None
    """What one pod counts against its queue's ceilings, where the scheduler has a measure of its own."""

    @property
    def charged(self) -> Resources:
        return self.role.template.size.requests if self.charge is None else self.charge


class Quorum(Struct, frozen=True, gc=False):
    """A minimum that something will read, beside the pods that there are to meet it."""

    minimum: Minimum
    most: int | None = None
    holder: str = ""
    """Whose pods those are, as in `this MPIJob`."""
    about: str = ""
    roles: tuple[Role, ...] = ()
    """To be listed in a message."""
    basis: Basis = CERTAIN


class NamedGroup(Struct, frozen=True, gc=False):
    """A group that pods name."""

    name: Value[str]
    key: Key
    tag: str
    """What its members are indexed under."""
    record: Group | Gap = Gap.UNKNOWN
    shown: str = ""
    """Its name in messages, if that is more than the object's."""


class Overwritten(Struct, frozen=True, gc=False):
    """A group name in a template, which the job's operator will replace."""

    name: Value[str]
    reason: str
    fix: str
    basis: Basis = CERTAIN
    missing: Key | None = None


class Gang(Struct, frozen=True, gc=False, kw_only=True):
    scheduler: Scheduler
    origin: Origin
    members: tuple[Member, ...] = ()
    """Empty for a group whose pods are unknown."""
    basis: Basis = CERTAIN
    """That these pods will be such a gang."""

    minimum: Minimum | None = None
    """What the members have to meet by themselves. None if there is none, or if other jobs help."""
    enforcement: Basis = CERTAIN
    """That the scheduler is configured to honour the minimum."""
    waits_for_pods: bool = True
    """Whether the scheduler starts none until the minimum exists. Some only reserve room for them."""
    quorums: tuple[Quorum, ...] = ()
    reserved: Value[Resources] | None = None
    """What it asks its queue for, where that isn't simply the minimum's own pods."""
    extra_pods: tuple[tuple[Size, int], ...] = ()
    """Pods besides the members that have to get the same class, such as placeholders, with their number."""

    queue: Queue | None = None
    queue_conflicts: tuple[QueueConflict, ...] = ()

    priority_class: ClassRef | None = None
    class_from_pods: bool = False
    """The scheduler copies the gang's class from one of its pods, so nobody chose it for all of them."""
    named_classes: tuple[ClassRef, ...] = ()
    """Those that the object names in the scheduler's own labels."""
    fallback_classes: tuple[str, ...] = ()
    """Those that the scheduler gives to such a gang if nobody names one. No allow-list forbids them."""
    group_priority: Value[int] | None = None
    """The scheduler preempts for the gang at this priority, whatever its pods have."""
    needs_equal_priority: bool = False
    """The scheduler fails the gang if a pod's priority differs from its group's."""

    group: NamedGroup | None = None
    group_expected: bool = False
    """The group is missing, but an operator may be about to create it."""
    pods_naming_group: int | None = None
    """The pods of all jobs that name the group. Set only if those are known to be below its minimum."""
    overwritten: tuple[Overwritten, ...] = ()
    name_collision: Basis | None = None
    """Set if a PodGroup has the job's name, and the job can't start beside it."""

    job: JobShape | None = None
    """For a group under review: the job that it was made for."""
    job_class: ClassRef | None = None
    """The class that this job wants it to have."""
    heirs: tuple[Role, ...] = ()
    """That job's roles whose pods would be below the group's priority unless they were given its class."""

    @property
    def most(self) -> int | None:
        return pod_total(member.most for member in self.members) if self.members else None

    @property
    def needs(self) -> int:
        """The minimum, or 0 if it has none that is known."""
        return (self.minimum and self.minimum.value) or 0

    @property
    def claims_devices(self) -> bool:
        return any(member.role.template.needs.claims for member in self.members)

    @property
    def sizes_basis(self) -> Basis:
        """The objects that have added to its pods' sizes."""
        keys = {key: None for member in self.members for key in member.role.template.size.basis.objects}
        return Basis(tuple(keys)) if keys else CERTAIN

    def stated(self) -> str:
        """The start of a message: what the minimum is."""
        if self.origin is Origin.NAMED:
            return f"The named group's minimum is {pods(self.needs)}"
        if not (self.minimum and self.minimum.field):
            return f"The gang needs {pods(self.needs)} at once"
        return f"The gang's minimum {'is' if self.minimum.written else 'defaults to'} {pods(self.needs)}"

    def cheapest(self, prices: list[int]) -> int:
        """The least that any pods which meet the minimum cost, given the price of one pod of each member."""
        members = self.members
        spent, remaining = 0, self.needs
        for member, price in zip(members, prices, strict=True):
            floor = member.floor if member.most is None else min(member.floor, member.most)
            spent, remaining = spent + price * floor, remaining - member.floor
        for index in sorted(range(len(prices)), key=prices.__getitem__) if remaining > 0 else ():
            member = members[index]
            taken = remaining if member.most is None else max(min(remaining, member.most - member.floor), 0)
            spent, remaining = spent + prices[index] * taken, remaining - taken
        return spent

    def least_charge(self, resource: str) -> int:
        """The least that the minimum can count against its queue."""
        return self.cheapest([member.charged.get(resource, 0) for member in self.members])

    def least(self, resource: str) -> int:
        """The least of a resource that the minimum can request."""
        return self.cheapest([member.role.template.size.requests.get(resource, 0) for member in self.members])
