"""Jobs, groups and pods, in the one shape that rules are written against."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from webhook.model.fields import Setting
from webhook.model.quantity import Resources
from webhook.model.record import ClassRef, Key, QueueRef, Record, Scheduler
from webhook.model.role import Minimum, Role
from webhook.model.view import Gap


def owned_tag(uid: str) -> str:
    return f"owned-by:{uid}"


def pod_total(counts: Iterable[int | None]) -> int | None:
    """Unknown if any part is."""
    summed = 0
    for count in counts:
        if count is None:
            return None
        summed += count
    return summed


class Topology(Struct, frozen=True, gc=False):
    mode: str
    highest_tier: int | None
    highest_tier_name: str


class Partition(Struct, frozen=True, gc=False):
    task: str
    size: int | None
    minimum: int | None
    topology: Topology | None


class Gang(Record, frozen=True, kw_only=True):
    scheduler: Scheduler | None = None
    """Set where the kind or a field decides it. Otherwise the roles' scheduler names do."""
    roles: tuple[Role, ...] = ()
    minimum: Minimum | None = None
    min_resources: Setting[Resources] | None = None
    queues: tuple[QueueRef, ...] = ()
    priority_class: ClassRef | None = None
    """The PriorityClass of the whole, as opposed to a role's."""
    workload_class: ClassRef | None = None
    topology: Topology | None = None
    partitions: tuple[Partition, ...] = ()

    def queue(self, scheduler: Scheduler) -> QueueRef | None:
        for queue in self.queues:
            if queue.scheduler is scheduler:
                return queue
        return None

    def least_admitted(self) -> list[tuple[Role, int]]:
        """The fewest pods of each role with which Kueue would start it."""
        return [(role, role.least_admitted or 0) for role in self.roles]


class Operator(Struct, frozen=True, eq=False, kw_only=True):
    """How the controller of a job kind behaves."""

    groups_for: tuple[Scheduler, ...] = ()
    """The schedulers for which it makes a group."""
    overwrites_group: bool = False
    gang_by_flag: bool = False
    """It gang-schedules by a flag of its own, which the job doesn't show."""
    sets_scheduler: Literal["never", "if blank", "always"] = "never"
    group_class_from: Literal["job", "first role", "last role"] = "job"
    """Where the group's class comes from when the job names none of its own."""
    kueue_reads_job_class: bool = False
    adopts_namesake: bool = False
    """It trips over a group that has the job's name."""
    autoscaled: bool = False
    pods_admitted_singly: bool = False
    """Kueue makes a Workload of each pod."""
    reserves_vary: bool = False
    """Its releases differ in what they reserve beyond the minimum's own pods."""
    start_order_fix: str = ""
    """How to make all of its pods start together."""


class RestartPolicy(Struct, frozen=True, gc=False):
    """What a Volcano Job does when a pod is evicted."""

    handles_eviction: bool
    """Its own policies cover the eviction of any of its pods."""
    spares_some: bool
    """One of them answers an eviction with less than stopping the whole job."""
    restarts_otherwise: bool
    default_retries: bool


class Job(Gang, frozen=True, kw_only=True):
    operator: Operator
    asks_for_gang: bool = False
    """It sets a field that only gang scheduling reads."""
    queue_field: str = ""
    """Where to name the queue of the group that its operator makes."""
    reserves: Resources | None = None
    """The resources that its operator gives the group, where those don't follow from the minimum."""
    group_names: tuple[str, ...] = ()
    """The names that its operator may give the group."""
    copies: int | None = 1
    """How many such gangs it runs side by side."""
    parts: tuple[Job, ...] = ()
    """Pieces that each get an automatic group of their own."""
    rollout: Setting[int] | None = None
    """The most new pods that a rolling update brings up at once."""
    restart_policy: RestartPolicy | None = None

    def resolved(self, get: Callable[[Key], Record | Gap]) -> Job:
        """The job in full, for a kind that keeps part of itself in another object."""
        return self

    def least_admitted(self) -> list[tuple[Role, int]]:
        least = Gang.least_admitted(self)
        return [(role, min(pods, 1)) for role, pods in least] if self.operator.pods_admitted_singly else least

    @property
    def ceiling(self) -> int | None:
        """The most pods that one of its gangs can have."""
        return pod_total(role.ceiling for role in self.roles) if self.roles else None

    @property
    def group_class(self) -> ClassRef | None:
        """The class that its group gets, by its operator's precedence."""
        source = self.operator.group_class_from
        if self.priority_class or source == "job":
            return self.priority_class
        return _first_class(self.roles if source == "first role" else reversed(self.roles))

    @property
    def kueue_class(self) -> ClassRef | None:
        """The class that Kueue queues it by."""
        own = self.priority_class if self.operator.kueue_reads_job_class else None
        return self.workload_class or own or _first_class(self.roles)

    def tags(self) -> tuple[str, ...]:
        marks = (self.meta.marks, *(role.template.marks for role in self.roles))
        return tuple({group.members_tag for each in marks for group in each.groups})


def _first_class(roles: Iterable[Role]) -> ClassRef | None:
    for role in roles:
        if role.template.priority_class:
            return role.template.priority_class
    return None


class Group(Gang, frozen=True, kw_only=True):
    """A PodGroup of any scheduler, or a native Workload."""

    role_minimums: tuple[tuple[str, Minimum], ...] = ()
    priority: Setting[int] | None = None
    automatic: bool = False
    """The scheduler made it, from whichever pod came first."""
    of_leader: bool = False
    """A LeaderWorkerSet made it for one leader pod."""
    pods_must_match: bool = False
    """The scheduler fails it if a pod's priority differs from its own."""
    parts: tuple[tuple[str, Group], ...] = ()
    """The groups that a native Workload declares, by name."""
    disrupt_all: str | dict[str, dict[str, str]] | None = None
    """The disruption mode that makes it go as a whole, in its version's spelling."""
    disruption: Literal["blank", "single", "all"] = "blank"
    """Blank also where the API server filled in its default."""

    @property
    def enforced_role_minimums(self) -> dict[str, int]:
        """Volcano ignores all of them once they add up to more than the group's minimum."""
        minimums = {name: minimum.count for name, minimum in self.role_minimums if minimum.count}
        overall = self.minimum.count if self.minimum else None
        return minimums if sum(minimums.values()) <= (overall or 0) else {}

    def tags(self) -> tuple[str, ...]:
        return (owned_tag(self.meta.owner.uid),) if self.meta.owner and not self.automatic else ()


class Workload(Group, frozen=True, kw_only=True):
    """Kueue's: a group that waits for quota, and leaves placing its pods to another scheduler."""


class PodGroupClaim(Struct, frozen=True, gc=False):
    """A plain pod's account of its Kueue pod group."""

    name: str
    total: Minimum

    @property
    def tag(self) -> str:
        return f"member-of:{self.name}"


class Pod(Gang, frozen=True, kw_only=True):
    """It has one role, of one pod."""

    priority: int | None = None
    class_is_authored: bool = False
    """Its author wrote the class. Otherwise it may be a global default that the API server filled in."""
    placeholder: bool = False
    claim: PodGroupClaim | None = None

    def tags(self) -> tuple[str, ...]:
        return (self.claim.tag,) if self.claim else ()
