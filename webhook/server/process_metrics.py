"""The Prometheus metrics that `serve` and `watch` both have."""

from collections.abc import Callable, Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Counter, ProcessCollector, disable_created_metrics
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from webhook.cluster.cache import WatchState
from webhook.cluster.watches import Watches


class ProcessMetrics:
    def __init__(self) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.reloads = self._counter(
            "reloads",
            "Changes of the certificate or policy file. The result is ok or failed.",
            "file",
            "result",
        )
        self.closed_connections = self._counter(
            "closed_connections",
            "Connections to the https or metrics port that were closed to save memory.",
            "port",
        )

    def _counter(self, name: str, description: str, *labels: str) -> Callable[..., Counter]:
        """Cached, because finding the counter for some labels costs more than counting."""
        return cache(Counter(f"gangkeeper_{name}_total", description, labels, registry=self.registry).labels)


class CacheCollector(Collector):
    def __init__(self, watches: Watches) -> None:
        self._watches = watches

    def collect(self) -> Iterator[Metric]:
        states = GaugeMetricFamily(
            "gangkeeper_cache_state",
            "1 for the state of a kind's cache: watching, syncing, disconnected, not_installed, forbidden or "
            "unreadable.",
            labels=["kind", "state"],
        )
        objects = GaugeMetricFamily(
            "gangkeeper_cache_objects",
            "Cached objects of a kind, which is spelled as in podgroups.scheduling.volcano.sh.",
            labels=["kind"],
        )
        for kind, caches in self._watches.watched().items():
            objects.add_metric([kind.resource], sum(len(each.store.records) for each in caches))
            # Of several watches, one that is in trouble speaks for the kind.
            shown = min((each.state for each in caches), key=lambda state: state is WatchState.WATCHING)
            for state in WatchState:
                states.add_metric([kind.resource, state], state is shown)
        yield from (states, objects)
