"""The reference of the metrics, from their own help."""

from itertools import chain
from types import SimpleNamespace

from prometheus_client.metrics import MetricWrapperBase

from tests.manual.blocks import table
from webhook.observer.metrics import GangCollector, ReplicaCollector, WatchMetrics
from webhook.server.metrics import ClusterCollector, Metrics
from webhook.server.process_metrics import CacheCollector

_EMPTY_CLUSTER = SimpleNamespace(watched=dict, unseen=list, histories=list)


def _rows(metrics, *collectors):
    # prometheus-client has no public way to list the labels of a metric that has no series yet.
    registered = (
        each for each in metrics.registry._collector_to_names if isinstance(each, MetricWrapperBase)
    )
    described = [(*each.describe(), each._labelnames) for each in registered]
    described += [(each, each._labelnames) for each in chain(*(each.collect() for each in collectors))]
    return [
        (
            f"`{family.name}{'_total' * (family.type == 'counter')}`",
            ", ".join(f"`{label}`" for label in labels),
            family.documentation,
        )
        for family, labels in described
    ]


def paragraphs():
    webhook = _rows(Metrics(), ClusterCollector(_EMPTY_CLUSTER, reads=None))
    watch = _rows(
        WatchMetrics(),
        CacheCollector(_EMPTY_CLUSTER),
        ReplicaCollector(_EMPTY_CLUSTER, is_leader=lambda: True),
        GangCollector(_EMPTY_CLUSTER, settle=0, lag=lambda now: 0),
    )
    sections = {
        "The webhook": [row for row in webhook if row not in watch],
        "`watch`": [row for row in watch if row not in webhook],
        "Both": [row for row in webhook if row in watch],
    }
    yield "# Metrics"
    yield "Both servers also have the usual `process_*` metrics. Only the leader of `watch` reports on gangs."
    for title, rows in sections.items():
        yield from (f"## {title}", table(("Metric", "Labels", "Meaning"), rows))
