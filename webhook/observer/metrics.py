"""The metrics of `watch`. They are worked out at each scrape, so none outlives its gang or its leader."""

import heapq
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from webhook.diagnosis.notices import NoticeReason
from webhook.diagnosis.standing import devices_in, waste_of
from webhook.model.quantity import ONE
from webhook.observer.cluster import WatchedCluster
from webhook.observer.history import History
from webhook.observer.roster import Roster
from webhook.server.process_metrics import ProcessMetrics
from webhook.status.cause import UNKNOWN, State
from webhook.wording import clipped

MOST_STUCK_SERIES = 500
# A queue's name may come from an annotation, which has no such limit.
_MAX_LABEL = 253
# A counter that has stood still for this long is dropped, so that deleted namespaces don't pile up.
_FORGET_SECONDS = 3600

_Labels = tuple[str, ...]


class WatchMetrics(ProcessMetrics):
    def __init__(self) -> None:
        super().__init__()
        self.events = self._counter(
            "watch_events",
            "Writes of Events. The result is created, refreshed, withdrawn or failed.",
            "reason",
            "result",
        )
        # A counter that first appears at 1 shows no increase.
        for reason in NoticeReason:
            self.events(reason, "failed")


def _gauge(name: str, description: str, labels: _Labels, values: Mapping[_Labels, float]) -> Metric:
    family = GaugeMetricFamily(f"gangkeeper_{name}", description, labels=labels)
    for each, value in values.items():
        family.add_metric(each, value)
    return family


class ReplicaCollector(Collector):
    def __init__(self, cluster: WatchedCluster, is_leader: Callable[[], bool]) -> None:
        self._cluster, self._is_leader = cluster, is_leader

    def collect(self) -> Iterator[Metric]:
        yield _gauge("watch_leader", "1 for the replica that holds the Lease.", (), {(): self._is_leader()})
        unseen: dict[_Labels, float] = {(kind.resource, state): 1 for kind, state in self._cluster.unseen()}
        yield _gauge(
            "watch_unseen",
            "1 for a kind that is syncing, disconnected, forbidden or unreadable.",
            ("kind", "state"),
            unseen,
        )


def _shown(history: History) -> tuple[State, str]:
    """Stuck is an alarm, so it starts and ends as the Event does."""
    if history.settled and history.is_stuck:
        return history.settled.answer
    return (State.UNKNOWN, UNKNOWN) if history.latest.state is State.STUCK else history.latest.answer


def _summed(holdings: Iterable[tuple[str, Mapping[str, int]]]) -> dict[_Labels, float]:
    sums: Counter[_Labels] = Counter()
    for namespace, holds in holdings:
        for resource, amount in holds.items():
            sums[namespace, resource] += amount
    return {labels: amount / ONE for labels, amount in sums.items()}


class GangCollector(Collector):
    """For one term of a leader."""

    def __init__(self, roster: Roster, settle: float, lag: Callable[[float], float | None]) -> None:
        """`lag` is None while there is nothing to report."""
        self._roster, self._settle, self._lag = roster, settle, lag
        self._idle: dict[_Labels, float] = {}
        self._idle_seconds: dict[_Labels, tuple[float, float]] = {}
        """Each with the time at which it last grew."""
        self._counted_at = time.monotonic()

    def count_idle_time(self) -> None:
        """What was idle at the last call is taken to have stayed so until this one."""
        now, seconds = time.monotonic(), self._idle_seconds
        for labels, amount in self._idle.items():
            seconds[labels] = seconds.get(labels, (0, 0))[0] + amount * (now - self._counted_at), now
        self._counted_at, today = now, time.time()
        self._idle = _summed(
            (gang.job.namespace, history.latest.holds)
            for gang, history in self._roster.histories()
            if history.has_held_for(self._settle, today)
        )
        self._idle_seconds = dict.fromkeys(self._idle, (0.0, now)) | {
            labels: each for labels, each in seconds.items() if now - each[1] < _FORGET_SECONDS
        }

    def collect(self) -> Iterator[Metric]:
        now = time.time()
        if (lag := self._lag(now)) is not None:
            yield _gauge(
                "watch_lag_seconds", "How far behind the cluster the most outdated answer is.", (), {(): lag}
            )
            yield self._gangs()
            yield self._stuck()
            yield from self._idleness(now)

    def _gangs(self) -> Metric:
        counts: Counter[_Labels] = Counter(
            (gang.job.namespace, each.latest.scheduler, clipped(each.latest.queue, _MAX_LABEL), *_shown(each))
            for gang, each in self._roster.histories()
            if each.is_stuck or each.latest.state is not State.FINISHED
        )
        labels = "namespace", "scheduler", "queue", "state", "cause"
        return _gauge(
            "gangs",
            "Gangs that haven't finished. One counts as unknown until stuck has settled.",
            labels,
            counts,
        )

    def _stuck(self) -> Metric:
        stuck = heapq.nlargest(
            MOST_STUCK_SERIES,
            ((gang.job, each) for gang, each in self._roster.histories() if each.is_stuck),
            key=lambda pair: (waste_of(pair[1].latest.holds), -int(pair[1].settled_since), pair[0].uid),
        )
        # An Event keeps whole seconds, and the next leader must give the same value.
        since: dict[_Labels, float] = {
            (job.namespace, job.kind.name, job.name, _shown(each)[1]): int(each.settled_since)
            for job, each in stuck
        }
        description = f"Unix time at which a gang got stuck, for the {MOST_STUCK_SERIES} that hold most."
        return _gauge("gang_stuck_since_seconds", description, ("namespace", "kind", "name", "cause"), since)

    def _idleness(self, now: float) -> Iterator[Metric]:
        self.count_idle_time()
        labels = "namespace", "resource"
        yield _gauge(
            "idle_resource",
            "Cores, bytes or devices held by gangs that lack some of their pods.",
            labels,
            self._idle,
        )
        overdue = _summed(
            (gang.job.namespace, devices_in(each.latest.holds))
            for gang, each in self._roster.histories()
            if each.is_stuck or each.holds_idle_devices(now)
        )
        yield _gauge(
            "idle_devices_overdue",
            "Devices held by gangs that are stuck, or have lacked pods for ten minutes.",
            labels,
            overdue,
        )
        total = CounterMetricFamily(
            "gangkeeper_idle_resource_seconds_total",
            "gangkeeper_idle_resource, summed over time.",
            labels=labels,
        )
        for each, (seconds, _) in self._idle_seconds.items():
            total.add_metric(each, seconds)
        yield total
