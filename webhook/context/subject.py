"""The object under review, with its owners and its scheduler."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from webhook.context.lookups import Lookups
from webhook.model.cluster import NAMESPACE, Namespace
from webhook.model.gang import Gang, Group, Job
from webhook.model.policy import Policy, Terms
from webhook.model.queue import SchedulerConfig
from webhook.model.record import Key, Kind, Record, Scheduler
from webhook.model.role import DEFAULT_SCHEDULER, Template

T = TypeVar("T")

# The longest real chain has five owners: a LeaderWorkerSet's worker. The limit also ends cycles.
_MAX_OWNERS = 8


class Subject:
    __slots__ = ("creating", "gang", "is_part", "lookups", "memo", "meta", "policy", "scheduler", "terms")

    def __init__(
        self,
        gang: Gang,
        lookups: Lookups,
        policy: Policy,
        terms: Terms,
        creating: bool,
        is_part: bool = False,
    ) -> None:
        self.gang = gang.resolved(lookups.get) if isinstance(gang, Job) else gang
        self.meta = gang.meta
        self.lookups = lookups
        self.policy = policy
        self.terms = terms
        self.creating = creating
        self.is_part = is_part
        self.scheduler = scheduler_of(self.gang, policy)
        self.memo: dict[object, Any] = {}

    @property
    def kind(self) -> str:
        return self.meta.kind.display

    def key(self, kind: Kind, name: str) -> Key:
        """The object of that name, as seen from the subject's namespace."""
        return kind, self.meta.namespace if kind.namespaced else "", name

    def namespace(self) -> Namespace | None:
        return self.lookups.find((NAMESPACE, "", self.meta.namespace), Namespace)

    def config(self, scheduler: Scheduler) -> SchedulerConfig | None:
        kind = scheduler.config_kind
        return self.lookups.find((kind, *self.policy.volcano_config_map), SchedulerConfig) if kind else None

    def placer(self, template: Template) -> Scheduler | None:
        """The gang scheduler that a template's `schedulerName` selects."""
        return self.policy.schedulers.get(template.scheduler_name or DEFAULT_SCHEDULER)

    def parts(self) -> list["Subject"]:
        gang = self.gang
        if not (isinstance(gang, (Group, Job)) and gang.parts):
            return []
        parts = gang.parts if isinstance(gang, Job) else [part for _, part in gang.parts]
        return [Subject(part, self.lookups, self.policy, self.terms, self.creating, True) for part in parts]


def remembered(work_out: Callable[[Subject], T]) -> Callable[[Subject], T]:
    """Works it out once for a subject, however many rules ask."""

    def recall(subject: Subject) -> T:
        memo = subject.memo
        if work_out not in memo:
            memo[work_out] = work_out(subject)
        return memo[work_out]  # type: ignore[no-any-return]

    return wraps(work_out)(recall)


def scheduler_of(gang: Gang, policy: Policy) -> Scheduler | None:
    if gang.scheduler:
        return gang.scheduler
    names_another = False
    for role in gang.roles:
        if name := role.template.scheduler_name:
            if name in policy.schedulers:
                return policy.schedulers[name]
            names_another = True
    if names_another:
        return None
    if not (isinstance(gang, Job) and gang.operator.gang_by_flag):
        return policy.schedulers.get(DEFAULT_SCHEDULER)
    if policy.kubeflow_scheduler or not gang.asks_for_gang:
        return policy.kubeflow_scheduler
    admitters = (queue.scheduler for queue in gang.queues if queue.scheduler.admits)
    return next(admitters, gang.operator.groups_for[0])


@remembered
def owners(subject: Subject) -> tuple[Record, ...]:
    """Nearest first, as far as they are known."""
    chain: list[Record] = []
    meta = subject.meta
    while len(chain) < _MAX_OWNERS and (owner := subject.lookups.owner(meta)):
        chain.append(owner)
        meta = owner.meta
    return tuple(chain)


def owning_jobs(subject: Subject) -> list[Job]:
    return [owner for owner in owners(subject) if isinstance(owner, Job)] if subject.meta.owner else []


@remembered
def owning_job(subject: Subject) -> Job | None:
    """The job that a group was made for. A group that a pod owns has none."""
    owner = subject.lookups.owner(subject.meta)
    if owner is not None and not isinstance(owner, Gang):
        owner = subject.lookups.owner(owner.meta)
    return owner if isinstance(owner, Job) else None


def makes_own_group(subject: Subject) -> bool:
    return isinstance(subject.gang, Job) and subject.scheduler in subject.gang.operator.groups_for


def described(record: Record) -> str:
    return f"{record.meta.kind.display} {record.meta.name}"
