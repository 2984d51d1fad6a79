"""Queues, and the scheduler configuration that gives them their meaning."""

from msgspec import Struct

from webhook.model.quantity import Resources
from webhook.model.record import Key, Kind, Record
from webhook.model.selector import Selector


def children_tag(parent: str) -> str:
    return f"child-of:{parent}"


class CappedQueue(Record, frozen=True, kw_only=True):
    """Volcano's Queue."""

    state: str
    parent: str
    capability: Resources
    """Only the limits that the scheduler enforces."""

    @property
    def closed(self) -> bool:
        return self.state in ("Closed", "Closing")

    def tags(self) -> tuple[str, ...]:
        return (children_tag(self.parent),) if self.parent else ()


class LocalQueue(Record, frozen=True, kw_only=True):
    cluster_queue: Key
    stop_policy: str


class Allowance(Struct, frozen=True, gc=False):
    nominal: int
    borrowing_limit: int | None
    lending_limit: int | None


class QuotaNode(Record, frozen=True, kw_only=True):
    """A ClusterQueue or a Cohort: a member of one of Kueue's quota trees."""

    allowances: dict[tuple[str, str], Allowance]
    """By flavor and resource."""
    parent: Key | None
    sibling_kinds: tuple[Kind, ...]
    """The kinds that can share its parent."""

    def tags(self) -> tuple[str, ...]:
        return (children_tag(self.parent[2]),) if self.parent else ()


class ClusterQueue(QuotaNode, frozen=True, kw_only=True):
    covered: dict[str, int]
    """The resources that it covers, each with the most of it that one flavor has."""
    namespace_selector: Selector | None
    """None selects no namespace."""
    stop_policy: str


class SchedulerConfig(Record, frozen=True, kw_only=True):
    """What Volcano's actions and plugins, as configured, will do."""

    limits_queues: bool
    hierarchical: bool
    holds_gangs: bool
    """Pods wait until their group's minimum exists."""
    preempts_pods: bool
    preempts_gangs: bool
    shields_minimum: bool
    """Preemption leaves each gang its minimum."""
