"""Prometheus metrics. Every label takes its values from a registry, never from a request."""

from collections.abc import Iterator
from functools import cache

from prometheus_client import (
    Counter,
    Gauge,
    Histogram,
)
from prometheus_client.core import CounterMetricFamily, Metric

from webhook.cluster.live_reads import LiveReads
from webhook.cluster.view import ClusterView
from webhook.server.process_metrics import CacheCollector, ProcessMetrics

OTHER_KIND = "other"

# From an answer out of the cache, up to the longest that a review waits for live reads.
_SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


def as_label(truth: bool | None) -> str:
    return "true" if truth else "false"


class Metrics(ProcessMetrics):
    def __init__(self) -> None:
        super().__init__()
        registry = self.registry
        self.requests = self._counter(
            "requests",
            "Reviews on the routes mutate and validate. The result is allowed, patched, denied, error or "
            "invalid. An unknown kind counts as other.",
            "route",
            "kind",
            "result",
            "dry_run",
        )
        self.findings = self._counter("findings", "What the rules have reported.", "rule", "mode", "dry_run")
        self.injections = self._counter(
            "injections",
            "Injections. applied is false for one that the audit mode held back.",
            "mutation",
            "applied",
            "dry_run",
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
        self.events = self._counter(
            "events",
            "Events about controllers' objects. The result is created, duplicate, dropped, absent or failed.",
            "result",
        )
        self.refused_callers = Counter(
            "gangkeeper_refused_callers_total",
            "Requests that got HTTP 403 because of who sent them.",
            registry=registry,
        )
        self.caller_lookups = self._counter(
            "caller_lookups",
            "Lookups of a caller's address. The result is served, refused or failed.",
            "result",
        )
        self.certificate_expiry = Gauge(
            "gangkeeper_certificate_expiry_timestamp_seconds",
            "When the certificate being served expires.",
            registry=self.registry,
        )


class ClusterCollector(CacheCollector):
    def __init__(self, view: ClusterView, reads: LiveReads) -> None:
        super().__init__(view)
        self._reads = reads

    def collect(self) -> Iterator[Metric]:
        yield from super().collect()
        reads = CounterMetricFamily(
            "gangkeeper_live_reads_total",
            "Direct reads of single objects. The result is found, absent or failed.",
            labels=["kind", "result"],
        )
        for kind in self._watches.watched():
            for result in ("found", "absent", "failed"):
                reads.add_metric([kind.resource, result], self._reads.counts[kind, result])
        yield reads
