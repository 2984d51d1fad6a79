"""Prometheus metrics. Every label takes its values from a registry, never from a request."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from math import inf

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    ProcessCollector,
    disable_created_metrics,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from webhook.cluster.cache import State
from webhook.cluster.live_reads import LiveReads
from webhook.cluster.view import ClusterView

OTHER_KIND = "other"

# From an answer out of the cache, up to the longest that a review waits for live reads.
_SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, inf)


class _Tally(Collector):
    """A counter without the library's locks and label checks, for what is counted on every review."""

    def __init__(self, registry: CollectorRegistry, name: str, description: str, *labels: str) -> None:
        self._family = partial(CounterMetricFamily, f"gangkeeper_{name}_total", description, labels=labels)
        self.counts: defaultdict[tuple[str, ...], int] = defaultdict(int)
        registry.register(self)

    def collect(self) -> Iterator[Metric]:
        family = self._family()
        for labels, count in self.counts.items():
            family.add_metric(labels, count)
        yield family


class _Durations(Collector):
    """The same for a histogram."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(_SECONDS))
        self._sums: defaultdict[str, float] = defaultdict(float)

    def observe(self, route: str, seconds: float) -> None:
        self._counts[route][bisect_left(_SECONDS, seconds)] += 1
        self._sums[route] += seconds

    def collect(self) -> Iterator[Metric]:
        family = HistogramMetricFamily(
            "gangkeeper_request_duration_seconds",
            "Time from a review's arrival to its answer.",
            labels=["route"],
        )
        for route, counts in self._counts.items():
            buckets = list(zip(map(floatToGoString, _SECONDS), accumulate(counts), strict=True))
            family.add_metric([route], buckets, self._sums[route])
        yield family


class Metrics:
    def __init__(self) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = _Tally(registry, "requests", "Reviews.", "route", "kind", "result").counts
        self.findings = _Tally(registry, "findings", "Findings.", "rule", "mode").counts
        self.injections = _Tally(
            registry, "injections", "Injections, made or held back.", "mutation", "applied"
        ).counts
        self.durations = _Durations()
        registry.register(self.durations)
        self.reloads = self._counter("reloads", "Changes seen in a file.", "file", "result").labels
        self.events = self._counter("events", "Events for warnings to controllers.", "result").labels
        self.certificate_expiry = Gauge(
            "gangkeeper_certificate_expiry_timestamp_seconds",
            "When the certificate being served expires.",
            registry=self.registry,
        )

    def _counter(self, name: str, description: str, *labels: str) -> Counter:
        return Counter(f"gangkeeper_{name}_total", description, labels, registry=self.registry)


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
        for kind, kind_cache in self._view.caches.items():
            objects.add_metric([kind.resource], len(kind_cache.store.records))
            for state in State:
                states.add_metric([kind.resource, state], state is kind_cache.state)
            for result in ("found", "absent", "failed"):
                reads.add_metric([kind.resource, result], self._reads.counts[kind, result])
        yield from (states, objects, reads)
