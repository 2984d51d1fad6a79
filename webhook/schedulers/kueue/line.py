"""The order in which a ClusterQueue tries its Workloads."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property, partial

from webhook.model.group import Group
from webhook.schedulers.kueue.objects import CLUSTER_QUEUE, LOCAL_QUEUE, ClusterQueue, LocalQueue
from webhook.schedulers.kueue.words import SET_ASIDE, said_of
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.reader import Surroundings
from webhook.wording import quoted


def _cluster_queue_name(workload: Group, around: Surroundings) -> str:
    if admitted := status_of(workload).cluster_queue:
        return admitted
    name = workload.queue.value if workload.queue else ""
    local = around.lookups.find((LOCAL_QUEUE, workload.meta.namespace, name), LocalQueue)
    return local.cluster_queue if local else ""


def queued_since(workload: Group) -> float:
    """One that has timed out, or has failed an admission check, goes to the end of the line."""
    evicted = workload.status.condition("Evicted")
    is_requeued = evicted and evicted.reason in ("PodsReadyTimeout", "AdmissionCheck")
    return (evicted and is_requeued and evicted.since) or workload.status.created


def _rank(workload: Group) -> tuple[int, float]:
    return -(workload.priority.value if workload.priority else 0), queued_since(workload)


def was_tried(workload: Group) -> bool:
    return any(each.type == "QuotaReserved" for each in workload.status.conditions)


def _likeness(workload: Group) -> Hashable:
    roles = [
        (role.count, frozenset(role.template.size.requests.items()), role.template.needs)
        for role in workload.roles
    ]
    return _rank(workload)[0], *roles


def _by_cluster_queue(around: Surroundings) -> dict[str, list[Group]]:
    found = defaultdict(list)
    for workload in sorted(around.everywhere(WORKLOAD, Group), key=lambda each: (_rank(each), each.meta.uid)):
        if workload.meta.is_active:
            found[_cluster_queue_name(workload, around)].append(workload)
    return found


def workloads_by_queue(around: Surroundings) -> dict[str, list[Group]]:
    """By the name of their ClusterQueue, in its order."""
    return around.once(_by_cluster_queue, partial(_by_cluster_queue, around))


class Line:
    """The Workloads that wait for one ClusterQueue, as far as they can be read."""

    def __init__(self, name: str, around: Surroundings) -> None:
        self.name = name
        self.title = f"ClusterQueue {quoted(name)}" if name else "Its ClusterQueue"
        self.queue = around.lookups.find((CLUSTER_QUEUE, "", name), ClusterQueue) if name else None
        members = workloads_by_queue(around).get(name, []) if name else []
        self.pending = [each for each in members if _is_in_line(each)]
        self._places: dict[tuple[int, float], int] = {}
        for place, each in enumerate(self.pending):
            self._places.setdefault(_rank(each), place)
        self._tried = {_likeness(each): each for each in self.pending if was_tried(each)}

    @cached_property
    def _retried(self) -> int | None:
        """The place of the first that Kueue tries again in every cycle, since it only just lost its quota."""
        return next((at for at, each in enumerate(self.pending) if SET_ASIDE in said_of(each)), None)

    def holds_up(self, workload: Group) -> Group | None:
        """Even a line that isn't strict gets no further than a Workload that is tried again and again."""
        if self._retried is None or was_tried(self.spokesman(workload)):
            return None
        head = self.pending[self._retried]
        return head if _rank(head) <= _rank(workload) else None

    def spokesman(self, workload: Group) -> Group:
        """From 0.18, Kueue skips a Workload that is like one which has just failed. That speaks for it."""
        is_skipped = self.is_strict is False and not was_tried(workload)
        return self._tried.get(_likeness(workload), workload) if is_skipped else workload

    @property
    def is_strict(self) -> bool | None:
        """None if the queue can't be read."""
        return self.queue.is_strict if self.queue else None

    def ahead_of(self, workload: Group) -> list[Group]:
        """Times are in whole seconds, so one of the same rank is ahead only if Kueue has tried it first."""
        first_equal = self._places.get(_rank(workload), 0)
        equal = [] if workload.status.conditions else self.pending[first_equal : first_equal + 1]
        return self.pending[:first_equal] + [each for each in equal if each is not workload]


def _is_in_line(workload: Group) -> bool:
    status = status_of(workload)
    return status.is_active and not status.cluster_queue


def line_of(workload: Group, around: Surroundings) -> Line:
    name = _cluster_queue_name(workload, around)
    return around.once((Line, name), partial(Line, name, around))
