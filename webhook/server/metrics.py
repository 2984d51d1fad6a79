"""Prometheus metrics. Every label takes its values from a registry, never from a request."""

from collections.abc import Callable, Iterator
from functools import cache

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from webhook.cluster.cache import WatchState
from webhook.cluster.live_reads import LiveReads
from webhook.cluster.view import ClusterView

OTHER_KIND = "other"

# From an answer out of the cache, up to the longest that a review waits for live reads.
_SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


def as_label(truth: bool | None) -> str:
    return "true" if truth else "false"


class Metrics:
    def __init__(self) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = self._counter("requests", "Reviews.", "route", "kind", "result", "dry_run")
        self.findings = self._counter("findings", "Findings.", "rule", "mode", "dry_run")
        self.injections = self._counter(
            "injections", "Injections, made or held back.", "mutation", "applied", "dry_run"
        )
        self.durations = cache(
            Histogram(
                "gangkeeper_request_duration_seconds",
                "Time from a review's arrival to its answer.",
                ["route"],
                buckets=_SECONDS,
                registry=registry,
            ).labels
        )
        self.reloads = self._counter("reloads", "Changes seen in a file.", "file", "result")
        self.events = self._counter("events", "Events for warnings to controllers.", "result")
        self.refused_callers = Counter(
            "gangkeeper_refused_callers_total", "Requests refused for who sent them.", registry=registry
        )
        self.closed_connections = self._counter("closed_connections", "Closed to bound memory.", "port")
        self.caller_lookups = self._counter("caller_lookups", "Lookups of a caller's address.", "result")
        self.certificate_expiry = Gauge(
            "gangkeeper_certificate_expiry_timestamp_seconds",
            "When the certificate being served expires.",
            registry=self.registry,
        )

    def _counter(self, name: str, description: str, *labels: str) -> Callable[..., Counter]:
        """Cached, because finding the counter for some labels costs more than counting."""
        return cache(Counter(f"gangkeeper_{name}_total", description, labels, registry=self.registry).labels)


class ClusterCollector(Collector):
    def __init__(self, view: ClusterView, reads: LiveReads) -> None:
        self._view = view
        self._reads = reads

    def collect(self) -> Iterator[Metric]:
        states = GaugeMetricFamily(
            "gangkeeper_cache_state", "1 for the state that a kind's cache is in.", labels=["kind", "state"]
        )
        objects = GaugeMetricFamily("gangkeeper_cache_objects", "Objects in a cache.", labels=["kind"])
        reads = CounterMetricFamily(
            "gangkeeper_live_reads_total", "Reads of single objects.", labels=["kind", "result"]
        )
        for kind, caches in self._view.watched().items():
            objects.add_metric([kind.resource], sum(len(each.store.records) for each in caches))
            # Of several watches, one that is in trouble speaks for the kind.
            shown = min((each.state for each in caches), key=lambda state: state is WatchState.WATCHING)
            for state in WatchState:
                states.add_metric([kind.resource, state], state is shown)
            for result in ("found", "absent", "failed"):
                reads.add_metric([kind.resource, result], self._reads.counts[kind, result])
        yield from (states, objects, reads)
