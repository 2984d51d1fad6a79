"""JobShape: what a job's controller will do. It says nothing of what a scheduler then makes of it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.cluster import ClassRef
from webhook.model.fields import Json
from webhook.model.finding import Edit, Fault
from webhook.model.marks import NO_MARKS, Marks
from webhook.model.minimum import Minimum, pod_total
from webhook.model.operator import Operator
from webhook.model.pod_status import NO_POD_STATUS, PodStatus
from webhook.model.quantity import Resources
from webhook.model.record import Kind, Record, owned_tag
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, Value


class Wait(Struct, frozen=True, gc=False):
    """A controller creates some pods only once others are scheduled or running."""

    field: str
    """The field that asks for this order."""
    fix: str = ""
    """How to have all pods created together, as a clause. Blank if there is no way."""
    roles: tuple[str, ...] = ()
    """The roles that are waited for."""
    basis: Basis = CERTAIN
    unless_suspended: bool = False
    """A job that is created suspended doesn't wait."""


class PodController(Struct, frozen=True, gc=False, kw_only=True):
    """The Job, ReplicaSet or StatefulSet that directly owns a role's pods."""

    marks: Marks
    pods: int | None
    """How many pods one of them has at a time."""
    copies: int | None = 1
    """How many of them the role has. Only a JobSet has more than one."""
    first_pod_alone: Wait | None = None
    """Set if it creates its other pods only after its first is scheduled."""
    rollout: Value[int] | None = None
    """The most new pods that a rolling update brings up at once."""
    gang_minimum: Minimum | None = None
    """The minimum of the native PodGroup that a Job asks Kubernetes for, in `spec.scheduling`."""
    completions: int | None = None
    """How many pods of a Job have to succeed, if it says."""
    is_indexed_and_parallel: bool = False
    """It is an Indexed Job whose `parallelism` is above 1 and equals its `completions`."""


class Role(Struct, frozen=True, gc=False, kw_only=True):
    """A set of identical pods. Counts are for one copy of the job, and None if they can't be worked out."""

    name: str
    template: Template
    count: int | None
    """The pods that it starts with."""
    most: int | None
    """The most that can exist at once."""
    minimum: Minimum | None = None
    """How many of them the job's own PodGroup needs."""
    partial_minimum: Minimum | None = None
    """The fewest that its author accepts, if a queue has no room for all."""
    replicas: Value[int | None] | None = None
    """The pods that its size field asks of one controller, before any other field raises or caps that."""
    fewest: Minimum | None = None
    """The pods that an elastic role's `minReplicas` stands for."""
    suspended: int = 0
    """Pods that are declared but switched off. They are in neither `count` nor `most`."""
    waits: Wait | None = None
    controller: PodController | None = None


class Topology(Struct, frozen=True, gc=False):
    """A `networkTopology`: how close together the pods have to be."""

    mode: str
    highest_tier: int | None
    highest_tier_name: str


class Partition(Struct, frozen=True, gc=False):
    """A role's pods, split into subgroups that each start whole."""

    role: str
    size: int | None
    minimum: int | None
    topology: Topology | None


class GroupRequest(Struct, frozen=True, gc=False, kw_only=True):
    """The gang that a job's operator asks a scheduler for. It holds all of the job's roles."""

    scheduler: str
    """The scheduler's name, as in the policy file."""
    minimum: Minimum | None
    """None if the operator only sends the pods to that scheduler, and asks for no gang."""
    names: tuple[str, ...] = ()
    """The names that the operator may give the PodGroup."""
    reserved: Value[Resources] | None = None
    """Its `minResources`. None if those are unknown, or no more than the minimum's own pods request."""
    awaited: Value[Resources] | None = None
    """Set if the operator creates its pods only once the scheduler has accepted these `minResources`."""
    queue: Value[str] | None = None
    queue_field: str = ""
    """Where the author could name a queue."""
    queue_item: Json | None = None
    """If that field is in a list: the other keys of an item that can be added to it."""
    priority_class: ClassRef | None = None
    topology: Topology | None = None
    partitions: tuple[Partition, ...] = ()
    sets_scheduler_name: Literal["never", "if blank", "always"] = "never"
    """When the operator sets the pods' `schedulerName`."""
    passes_class: Basis | None = None
    """Set if the operator itself gives the job's PriorityClass to pods that have none."""
    needs_free_name: bool = False
    """The job never starts if a PodGroup that it doesn't own has the job's name."""
    keeps_edited_queue: bool = False
    """The operator leaves the queue alone if someone changes it on the PodGroup."""
    basis: Basis = CERTAIN
    """Has a guess unless the job has asked for a gang, or is sure to get one."""
    placement: Basis = CERTAIN
    """Has a guess if the pods may well run under another scheduler, or in another queue than the default."""


class WholeJobConflict(Struct, frozen=True, gc=False):
    """Why whole-job preemption can't be had."""

    reason: str
    """A clause that follows `but`."""
    fix: str
    field: str = ""
    """The one that rules it out, if one does."""


class WholeJob(Struct, frozen=True, gc=False, kw_only=True):
    """How an object can be made to stop as a whole when one of its pods is preempted."""

    summary: str
    edits: tuple[Edit, ...] = ()
    """What has to be written for that. Empty if it is so already, or if the author chose otherwise."""
    restores: tuple[Edit, ...] = ()
    """What has to be written again, if these were injected and the original manifest is then applied."""
    in_effect: bool = False
    conflict: WholeJobConflict | None = None
    caveat: str = ""
    """A sentence on what else it takes, for a message that recommends the annotation."""
    own_policy_fix: str = ""
    """Set if the author's own policy lets part of the job run on after an eviction: how to change it."""


class JobShape(Record, frozen=True, kw_only=True):
    roles: tuple[Role, ...] = ()
    copies: int | None = 1
    """How many times over the roles run side by side, as a LeaderWorkerSet's replicas do."""
    marks: Marks = NO_MARKS
    """The job's labels and annotations. For a CronJob they are those of the Jobs that it will create."""
    child_marks: Marks = NO_MARKS
    """Those that its operator puts on the job that it creates, as on a TrainJob's JobSet."""
    minimum: Minimum | None = None
    """The minimum in the kind's own field, if its author wrote one."""
    ranks: int = 0
    """How many pods its program needs in order to work at all. 0 if it is elastic, or if we can't tell."""
    priority_class: ClassRef | None = None
    """The PriorityClass of the whole job, as opposed to a role's."""
    queueing_class: ClassRef | None = None
    """The PriorityClass by which it is ordered in an admission queue, unless a label says otherwise."""
    admitted_singly: bool = False
    """An admission queue takes each of its pods by itself, and not the job as a whole."""
    group: GroupRequest | None = None
    possible_group: GroupRequest | None = None
    """What its own fields would ask for, if its operator made it a group."""
    asks_for_gang: bool = False
    """It sets a field that only gang scheduling reads."""
    operator: Operator | None = None
    """Its operator, if that makes gangs only under a flag."""
    operator_is_known: bool = False
    """That flag is stated, so nothing is inferred from the job."""
    wish: Value[str] | None = None
    """The field that asks that operator for a gang, with the scheduler that it implies, if any."""
    stray_keys: tuple[Fault, ...] = ()
    """Its operator's own keys, written where it doesn't read them."""
    creates: frozenset[tuple[Kind, str]] = frozenset()
    """The accounts and claims that its controller creates for it, by kind and name."""
    group_is_hidden: bool = False
    """Its pods get a PodGroup from something that we can't read."""
    scalable: bool = False
    """An autoscaler may change its number of pods."""
    runs_elsewhere: bool = False
    """Its pods are created in another cluster."""
    whole_job: WholeJob | None = None
    created: str = ""
    """Its `creationTimestamp`, for the kinds where that matters. Such times sort as text."""
    basis: Basis = CERTAIN
    """The other objects that it was read from, such as a TrainJob's runtime."""

    def started_suspended(self) -> JobShape:
        """The shape of this job if it is created suspended and then resumed."""
        if not any(role.waits and role.waits.unless_suspended for role in self.roles):
            return self
        roles = (
            replace(role, waits=None) if role.waits and role.waits.unless_suspended else role
            for role in self.roles
        )
        return replace(self, roles=tuple(roles))

    @property
    def most(self) -> int | None:
        """The most pods that one copy can have."""
        return pod_total(role.most for role in self.roles) if self.roles else None

    @property
    def outer_marks(self) -> list[Marks]:
        """Those of each place outside its pod templates."""
        controllers = [role.controller.marks for role in self.roles if role.controller]
        return [self.meta.marks, self.marks, self.child_marks, *controllers]

    @property
    def pod_marks(self) -> list[Marks]:
        return [role.template.marks for role in self.roles]

    def tags(self) -> tuple[str, ...]:
        # A job that another one created brings no pods of its own: its parent counts them.
        if self.meta.is_child or self.meta.terminating:
            return ()
        return tuple(f"finished:{tag}" for tag in self._groups()) if self.meta.finished else self._groups()

    def _groups(self) -> tuple[str, ...]:
        templates = [role.template for role in self.roles]
        marks = (self.meta.marks, *(template.marks for template in templates))
        named = {key.tag(mark.value) for each in marks for key, mark in each.items() if key.indexed}
        return (*named, *{template.group_link.tag for template in templates if template.group_link})


class Pod(JobShape, frozen=True, kw_only=True):
    """A pod is read as a job of one role, with one pod in it."""

    priority: int | None = None
    class_is_authored: bool = False
    """Its author wrote the class. Otherwise it may be a global default that the API server filled in."""
    class_is_injected: bool = False
    role_name: str = ""
    """Its role in its job, where the operator applies that role's settings after we have seen the pod."""
    placeholder: bool = False
    """A scheduler created it to hold room for a real pod."""
    bound: bool = False
    always_restarts: bool = False
    labels: tuple[str, ...] = ()
    """Only for `why`: each key, and then its value."""
    status: PodStatus = NO_POD_STATUS

    @property
    def template(self) -> Template:
        return self.roles[0].template

    def tags(self) -> tuple[str, ...]:
        owner = self.meta.owner
        return (*self._groups(), owned_tag(owner.uid)) if owner else self._groups()


class PodList(Record, frozen=True, kw_only=True):
    """The answer to a query for pods."""

    MOST: ClassVar[int] = 8
    """A query asks for no more. A sample tells where a job's pods are, and one pod can be over 1 MB."""
    pods: tuple[Pod, ...]


def first_class(roles: Iterable[Role]) -> ClassRef | None:
    for role in roles:
        if role.template.priority_class:
            return role.template.priority_class
    return None
