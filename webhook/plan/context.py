"""The surroundings in which one object is planned: the cluster, the policy and the object's owners."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from webhook.model.cluster import NAMESPACE, Namespace
from webhook.model.limit_ranges import Limits, combined
from webhook.model.pod_admission import LIMIT_RANGE, LimitRange
from webhook.model.record import Key, Kind, Meta, Record
from webhook.model.shape import JobShape, Pod, PodList
from webhook.model.value import Basis
from webhook.model.wrapper import Wrapper
from webhook.plan.gang import Gang
from webhook.plan.policy import Policy, Terms
from webhook.store.lookups import Lookups

# The longest real chain has five owners: a LeaderWorkerSet's worker. The limit also ends cycles.
MAX_OWNERS = 8


class DependentShape(JobShape, frozen=True, kw_only=True):
    """A job that can't be read from its own object alone."""

    def resolved(self, context: "Context") -> JobShape:
        """The shape under its operator's settings, with any part that another object holds."""
        raise NotImplementedError


class Context:
    __slots__ = (
        "_owners",
        "catalog",
        "lookups",
        "memo",
        "meta",
        "operation",
        "outer",
        "policy",
        "terms",
        "wrapper",
        "wrappers_gang",
    )

    def __init__(self, meta: Meta, operation: str, lookups: Lookups, policy: Policy, terms: Terms) -> None:
        self.meta = meta
        self.operation = operation
        """`CREATE`, `UPDATE`, or `AUDIT` for an object that is stored already."""
        self.lookups = lookups
        self.policy = policy
        self.terms = terms
        self.catalog = policy.catalog
        self.memo: dict[object, Any] = {}
        """For what is worked out from the cluster alone, since one object may be planned several times."""
        self.wrapper: Wrapper | None = None
        """Set if the object is only written inside another, whose controller will create it."""
        self.wrappers_gang: Gang | None = None
        """For a job inside a wrapper: the gang in which a queue admits the wrapper as a whole."""
        self.outer: Context | None = None
        self._owners: tuple[Record, ...] | None = None

    @property
    def creating(self) -> bool:
        return self.operation == "CREATE"

    def about(self, stored: Record) -> "Context":
        """The same surroundings, for another object that exists already."""
        return Context(stored.meta, "UPDATE", self.lookups, self.policy, self.terms)

    def inside(self, wrapper: Wrapper, part: Record, lookups: Lookups) -> "Context":
        """The same surroundings, for an object that this one will create."""
        context = Context(part.meta, "CREATE", lookups, self.policy, self.terms)
        context.wrapper, context.outer = wrapper, self
        return context

    def under(self, policy: Policy) -> "Context":
        """The same surroundings, with other settings."""
        return Context(self.meta, self.operation, self.lookups, policy, self.terms)

    def key(self, kind: Kind, name: str) -> Key:
        """The object of that name, as seen from this object's namespace."""
        return kind, self.meta.namespace if kind.namespaced else "", name

    def namespace(self) -> Namespace | None:
        return self.lookups.find((NAMESPACE, "", self.meta.namespace), Namespace)

    def namespace_basis(self) -> Basis:
        return self.lookups.basis((NAMESPACE, "", self.meta.namespace))

    def limits(self) -> Limits:
        """The namespace's LimitRanges, as far as they are known."""
        if Limits not in self.memo:
            self.memo[Limits] = combined(self.lookups.each(LIMIT_RANGE, self.meta.namespace, LimitRange))
        limits: Limits = self.memo[Limits]
        return limits

    def resolved(self, job: JobShape) -> JobShape:
        """A wrapper that only makes a job stands for that job, as the owner of a group or a Workload."""
        if isinstance(job, DependentShape):
            return job.resolved(self)
        inner = (
            job.parts[0].record if isinstance(job, Wrapper) and job.parts and not job.queued_whole else None
        )
        return replace(self.resolved(inner), meta=job.meta) if isinstance(inner, JobShape) else job

    def owners(self) -> tuple[Record, ...]:
        """Nearest first, as far as they are known."""
        if self._owners is None:
            chain: list[Record] = []
            meta = self.meta
            while len(chain) < MAX_OWNERS and (owner := self.lookups.owner(meta)):
                chain.append(owner)
                meta = owner.meta
            self._owners = tuple(chain)
        return self._owners

    def owning_jobs(self) -> list[JobShape]:
        """As they were read. `resolved` gives the parts that depend on other objects."""
        return [each for each in self.owners() if isinstance(each, JobShape) and not isinstance(each, Pod)]

    def jobs_tagged(self, tag: str) -> Iterator[JobShape]:
        """The other jobs in the namespace that have a tag, such as that of a group which they name."""
        for kind in self.catalog.jobs:
            for job in self.lookups.each(kind, self.meta.namespace, JobShape, tag):
                if job.meta.key != self.meta.key and not self._is_earlier_run(job.meta):
                    yield job

    def _is_earlier_run(self, other: Meta) -> bool:
        """Whether the wrapper made it from the template that is being planned."""
        owner, wrapper = other.owner, self.wrapper and self.wrapper.meta
        return bool(owner and wrapper and (owner.kind, owner.name) == (wrapper.kind, wrapper.name))

    def pods_tagged(self, tag: str) -> Iterator[Pod]:
        """The other pods that have a tag. The server caches only the members of Kueue's pod groups."""
        for pod in self.lookups.each(self.catalog.pod, self.meta.namespace, Pod, tag):
            if pod.meta.name != self.meta.name:
                yield pod

    def live_pods(self, query: Kind, label_value: str, tag: str) -> Iterator[Pod]:
        """Asks the API server for them. Where that can't be done, `tag` finds them in the view."""
        answer = self.lookups.find(self.key(query, label_value), PodList)
        return (pod for pod in answer.pods if tag in pod.tags()) if answer else self.pods_tagged(tag)
