"""GangPlan: what will become of a job, a pod or a group. Rules, mutations and `--explain` read only this."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from webhook.model.cluster import (
    PRIORITY_CLASS,
    RESOURCE_QUOTA,
    ClassRef,
    PriorityClass,
    Quota,
    is_reserved_class,
)
from webhook.model.fields import MetadataKey
from webhook.model.finding import NAMED_GROUP, Fault
from webhook.model.group import Group
from webhook.model.place import Place
from webhook.model.record import Key, Kind, Meta
from webhook.model.shape import JobShape, Role, WholeJob
from webhook.model.value import Basis, Value
from webhook.plan.demand import Demand
from webhook.plan.gang import Gang, Origin, Quorum
from webhook.plan.messages import in_queue
from webhook.store.view import Gap

if TYPE_CHECKING:
    from webhook.plan.context import Context
    from webhook.plan.policy import Policy, Terms
    from webhook.plan.scheduler import HasQueues, Placer


class Form(Enum):
    """What sort of object a plan is of."""

    JOB = "job"
    GROUP = "group"
    POD = "pod"


EVERY_FORM = tuple(Form)


class Inherited(Struct, frozen=True, gc=False):
    """A name that pods lack, and that something around them gives."""

    name: str
    source: str
    """As in `MPIJob train`."""
    field: str = ""
    """The field of the object under review that leads to it, if one does."""


class IntendedGroup(Struct, frozen=True, gc=False):
    """The group that pods which name none were evidently meant for."""

    key: MetadataKey
    """Where they would have to name it."""
    group: Inherited


class Pods(Struct, frozen=True, gc=False, kw_only=True):
    """What will become of one role's pods."""

    role: Role
    scheduler: Placer | None = None
    """The gang scheduler that will place them."""
    gangs: tuple[Gang, ...] = ()
    ignored_gang: Placer | None = None
    """Set if they are in a gang of this scheduler, but go to one that ignores it."""
    priority_class: ClassRef | None = None
    """Their class, unless it is a global default that the API server filled in."""
    inherited_class: Inherited | None = None
    """What they should get if they have none."""
    intended_group: IntendedGroup | None = None
    missing_group: tuple[Value[str], Key] | None = None
    """A group that they name under the look-alike key, and that doesn't exist."""


class PlannedPart(Struct, frozen=True):
    place: Place
    plan: GangPlan


class GangPlan(Struct, frozen=True, kw_only=True, dict=True):
    form: Form
    subject: JobShape | Group
    context: Context
    """For a scheduler's own rules. The others use the methods below."""
    gangs: tuple[Gang, ...] = ()
    """An admission queue's gang comes first, and contains the others."""
    pods: tuple[Pods, ...] = ()
    quorums: tuple[Quorum, ...] = ()
    """The minimums in the job's own fields. Each gang may have more."""
    classes: tuple[ClassRef, ...] = ()
    """Every class that the object names."""
    job_class: ClassRef | None = None
    """The PriorityClass that a job names for all of its pods."""
    ranks: int = 0
    """A minimum below this would start a job that can't work."""
    priority: int | None = None
    """A pod's number, as the API server has filled it in."""
    asks_for_gang: bool = False
    runs_elsewhere: bool = False
    is_placeholder: bool = False
    parts: tuple[PlannedPart, ...] = ()
    """For a wrapper: the plan of what is its own, then one for each object in it. Rules read only these."""

    @property
    def meta(self) -> Meta:
        return self.subject.meta

    @property
    def whole_job(self) -> WholeJob | None:
        return self.subject.whole_job

    @property
    def policy(self) -> Policy:
        return self.context.policy

    @property
    def terms(self) -> Terms:
        return self.context.terms

    @property
    def creating(self) -> bool:
        return self.context.creating

    @property
    def updating(self) -> bool:
        return self.context.operation == "UPDATE"

    @property
    def queued(self) -> Gang | None:
        """The gang in which a queue admits these pods."""
        own = (gang for gang in self.gangs if gang.origin is Origin.ADMISSION)
        return next(own, self.context.wrappers_gang)

    @cached_property
    def demand(self) -> Demand:
        return Demand(self.subject, self.context, self.queued, self.ranks)

    @property
    def stands_alone(self) -> bool:
        """False for what a job has created. Whether that fits was judged once, on the job."""
        return self.meta.owner is None if self.form is Form.POD else not self.meta.is_child

    def terms_basis(self) -> Basis:
        """The Namespace's labels choose the terms."""
        return self.context.namespace_basis()

    def find_class(self, ref: ClassRef | None) -> PriorityClass | None:
        return self.context.lookups.find((ref.kind, "", ref.value), PriorityClass) if ref else None

    def class_is_absent(self, ref: ClassRef) -> bool:
        return self.context.lookups.get((ref.kind, "", ref.value)) is Gap.ABSENT

    def other_kind_of_class(self, ref: ClassRef) -> tuple[Kind, MetadataKey | None] | None:
        """The kind that does have a class of that name, with the label for it unless it is PriorityClass."""
        kinds = [(PRIORITY_CLASS, None), *self.context.catalog.class_labels]
        peek = self.context.lookups.peek
        return next(
            (each for each in kinds if isinstance(peek((each[0], "", ref.value)), PriorityClass)), None
        )

    def can_judge_queue(self, scheduler: HasQueues, name: str) -> bool:
        """False if the queue is being deleted, or is an object that can't be looked up."""
        if scheduler.queue_kind is None:
            return True
        queue = self.context.lookups.get(self.context.key(scheduler.queue_kind, name))
        return queue is Gap.ABSENT if isinstance(queue, Gap) else not queue.meta.terminating

    @property
    def names_stand_in_group(self) -> bool:
        """Whether it names a group to take the place of its own. The two have to agree on queue and class."""
        return self.meta.kind.has_named_groups and (
            NAMED_GROUP in self.meta.marks
            or any(
                pods.scheduler and pods.scheduler.group_key in pods.role.template.marks for pods in self.pods
            )
        )

    def may_inject(self, name: str) -> bool:
        """Whether this namespace's pods may be given the PriorityClass. It may yet turn out not to exist."""
        return not is_reserved_class(name) and self.terms.allows_class(name)

    @property
    def this(self) -> str:
        """The object under review, as a message starts with it."""
        return f"This {self.meta.kind.name if self.form is Form.GROUP else self.form.value}"

    def default_class(self) -> PriorityClass | None:
        return self.context.lookups.default_class()

    def default_priority(self) -> int | None:
        """That of a pod with no class, if it can be known."""
        if default := self.default_class():
            return default.value
        return 0 if self.context.lookups.knows_all(PRIORITY_CLASS) else None

    def resource_quotas(self) -> Iterator[Quota]:
        return self.context.lookups.each(RESOURCE_QUOTA, self.meta.namespace, Quota)

    def queue_faults(self, rule_id: str) -> Iterator[Fault]:
        """The obstacles in the gangs' queues that one rule reports."""
        for gang in self.gangs:
            queue = gang.queue
            for obstacle in queue.status.obstacles if queue else ():
                if queue and obstacle.rule == rule_id:
                    yield Fault(
                        queue.name.field,
                        f"{in_queue(self.this, queue)}, {obstacle.problem}.",
                        obstacle.fix,
                        f"{gang.scheduler.name}/{queue.name.value}",
                        queue.name.basis + obstacle.basis,
                        obstacle.missing,
                    )
