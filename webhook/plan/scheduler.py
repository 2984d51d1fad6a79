"""What admission asks of a scheduler.

Each package in `webhook/schedulers/` has one class. It derives from `Placer` or `Admitter`, and from each
other part that the scheduler has.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from webhook.model.fields import Json, MetadataKey
    from webhook.model.finding import Edit, Fault
    from webhook.model.group import Group
    from webhook.model.record import Kind
    from webhook.model.shape import JobShape, Role
    from webhook.model.template import Template
    from webhook.model.value import Value
    from webhook.plan.context import Context
    from webhook.plan.gang import Gang, Member
    from webhook.plan.gang_plan import GangPlan, Inherited, IntendedGroup
    from webhook.plan.mutation import Change, Mutation
    from webhook.plan.placement import Confinement, EntryLimit, Recall, Route, SkippedFilter
    from webhook.plan.policy import Policy
    from webhook.plan.rule import Rule


class Scheduler:
    """A system that places gangs on nodes, or admits them to a cluster."""

    name: str
    """As in the policy file."""
    title: str
    """As in messages."""
    kinds: tuple[Kind, ...] = ()
    """Its own objects. Those that are admitted must read as a `Group`."""
    pod_queries: tuple[Kind, ...] = ()
    marks: tuple[str, ...] = ()
    """Prefixes of its label and annotation keys. A pod that has one is sent to the webhook."""
    keys: tuple[MetadataKey, ...] = ()
    """The labels and annotations that it reads on jobs and pods."""
    group_kind: Kind | None = None
    group_key: MetadataKey | None = None
    """Where a pod names the group that it joins."""
    rules: tuple[Rule, ...] = ()
    """Rules that hold for this scheduler alone."""
    mutations: tuple[Mutation, ...] = ()

    def plan(self, shape: JobShape, context: Context) -> Sequence[Gang]:
        """The gangs that it will make of a job's pods, or of one pod. Empty if it takes none of them."""
        raise NotImplementedError

    def plan_group(self, group: Group, context: Context) -> Sequence[Gang]:
        """The gangs that one of its own objects declares."""
        raise NotImplementedError

    def class_for_pods(
        self, inherited: Inherited | None, role: Role, gang: Gang, shape: JobShape, context: Context
    ) -> Inherited | None:
        """The class for a member that has none, given the one that it would otherwise inherit."""
        return inherited

    def class_for_group(self, plan: GangPlan) -> Change | None:
        """The class for one of its own groups, which a controller has made without the pods' class."""
        return None

    def stray_keys(self, job: JobShape, plan: GangPlan) -> Iterable[Fault]:
        """Its labels and annotations that are written where nothing reads them."""
        return ()

    def __repr__(self) -> str:
        return f"Scheduler({self.name})"


class Placer(Scheduler):
    """It chooses nodes for pods, by itself or as a part of kube-scheduler."""

    scheduler_names: tuple[str, ...] = ()
    """The `schedulerName` values that select it, unless the policy lists others."""
    link_fields: tuple[str, ...] = ()
    """The fields of a pod's spec that put it in one of its gangs."""
    places_pods: bool = True
    """False for one that works beside whichever scheduler the pods name."""
    is_kube_scheduler: bool = False
    """Whether it is part of kube-scheduler, whose profiles an admin may give any name."""
    skipped_filters: frozenset[SkippedFilter] = frozenset()

    def places(self, template: Template, policy: Policy) -> bool:
        return policy.scheduler_of(template) is self

    def recall(self, plan: GangPlan) -> Recall | None:
        """None for one that looks at every node afresh for each pod."""
        return None

    def has_gang_for(self, template: Template, shape: JobShape) -> bool:
        """Whether a template asks to be in one of its gangs, whichever scheduler it names."""
        return self.group_key in template.marks

    def intended_group(self, role: Role, shape: JobShape, context: Context) -> IntendedGroup | None:
        """The group that pods were meant for, if they name none."""
        return None

    def group_decides_class(self, plan: GangPlan) -> bool:
        """Whether a job's pods will be in a group whose priority wouldn't follow a class that they get."""
        return False

    def split_gangs(self, plan: GangPlan) -> Iterable[Fault]:
        """Its gangs that it can't place, because their pods name different schedulers."""
        return ()

    def as_submitted(self, template: Json) -> Json:
        """A pod or template without what this scheduler's own webhook adds to every one."""
        return template


class Admitter(Scheduler):
    """It holds whole jobs back until its quota has room, and so plans before any placer."""

    class_label: tuple[Kind, MetadataKey] | None = None
    """If it has its own kind of priority class: that kind, and the label that names one."""
    copy_key: MetadataKey | None = None
    """Marks an object that it copied here from the cluster in which it was judged."""

    def hand_over(self, shape: JobShape, gangs: Sequence[Gang], context: Context) -> JobShape:
        """The job as it will be once it is admitted."""
        raise NotImplementedError

    def as_component(self, job: JobShape, wrapper: JobShape) -> JobShape:
        """A job as it sees it inside a wrapper that it has a gang for."""
        raise NotImplementedError

    def route(self, role: Role, gang: Gang, context: Context) -> Route | None:
        """What it adds to a role's pods. None if they may run on other nodes."""
        raise NotImplementedError

    def finds_nodes_first(self, gang: Gang, context: Context) -> bool:
        """Whether it may hold a gang until it has found nodes for the pods."""
        raise NotImplementedError

    def mapped_class(self, holders: Sequence[JobShape], context: Context) -> Inherited | None:
        """The PriorityClass tied to its own kind of class. `holders` are an object and its owners."""
        raise NotImplementedError

    def default_labels(self, shape: JobShape, context: Context) -> dict[str, str]:
        """What its own webhook would add to a new job. `check` has to stand in for that webhook."""
        raise NotImplementedError


class HasQueues(Scheduler):
    """Its gangs wait in queues, which the policy can limit and give a default for."""

    queue_kind: Kind | None = None
    """None if its queues are no objects."""
    lists_are_opt_in: bool = False
    """A plain `allowedQueues` list only warns until the policy names it, as older files don't expect it."""

    def lacks_queue(self, plan: GangPlan) -> bool:
        """Whether a job is surely this scheduler's, and has no queue from any source."""
        raise NotImplementedError

    def queue_edits(self, plan: GangPlan, name: str) -> Sequence[Edit]:
        """What puts a job in one of its queues."""
        raise NotImplementedError

    def queue_spelling(self, name: str) -> str:
        """Makes the different spellings of one queue equal."""
        return name

    def queue_asked_for(self, template: Template, shape: JobShape) -> Value[str] | None:
        """The queue of its own that a job names for these pods, although it gets no gang here."""
        return None


class HasTopology(Scheduler):
    """It can keep a gang's pods close together."""

    def topology(self, gang: Gang, shape: JobShape, context: Context) -> Iterable[Confinement | Fault]:
        """How close together a gang's pods must be, or why it can't give the topology that they ask for."""
        raise NotImplementedError


class HasPlaceholders(Scheduler):
    """It reserves room for a gang with pods of its own."""

    def placeholders(self, gang: Gang) -> Sequence[Member]:
        """For a gang with a minimum that doesn't wait for its pods: those with which it reserves room."""
        raise NotImplementedError


class HasEntryLimit(Scheduler):
    """It may not start on a gang that is too large for the cluster."""

    def entry_limit(self, gang: Gang, shape: JobShape, context: Context) -> EntryLimit | None:
        """Set if it compares what a gang reserves with the total of today's nodes."""
        raise NotImplementedError


class GroupsAnyJob(Placer):
    """It makes the gang of any job whose pods it gets, with no help from the job's operator."""

    operator_names: ClassVar[Mapping[str, str]] = {}
    """By operator: what that operator's flag calls it, if it can send pods there."""
    queue_label: MetadataKey
    """The label on a job that shows it to be meant."""

    def is_chosen_for(self, template: Template, shape: JobShape) -> bool:
        """Whether a job shows that its operator sends these pods here, though it asks for no group."""
        raise NotImplementedError
