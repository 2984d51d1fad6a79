"""A frozen copy of a store, and what has changed between two."""

import random

import pytest

from tests.benchmarks import nodes
from tests.observer.timeline import SETTLE, Timeline
from tests.why import scenes
from webhook.cluster.cache import KindCache
from webhook.config.catalog import CATALOG, POD
from webhook.diagnosis.reads import SparingReader, read_with_status
from webhook.fit.nodes.objects import NODE
from webhook.observer.cluster import FrozenCluster, _EventCache
from webhook.store.store import Store


def contents(store):
    return dict(store.records), {listing: set(keys) for listing, keys in store._index.items()}


@pytest.mark.parametrize("seed", range(5))
def test_later_changes_leave_a_frozen_copy_alone(seed):
    chance, store, never_frozen, copies = random.Random(seed), Store(), Store(), []
    for _ in range(200):
        pod = scenes.pod(f"pod-{chance.randrange(6)}", of=scenes.in_volcano_group(chance.choice("ab")))
        pod["metadata"]["namespace"] = chance.choice("xy")
        record, is_removed = read_with_status(CATALOG, POD, pod), chance.random() < 0.5
        for each in (store, never_frozen):
            each.remove(record.meta.key) if is_removed else each.put(record)
        if chance.random() < 0.3:
            copies.append((store.frozen(), contents(never_frozen)))
    assert all(contents(copy) == then for copy, then in copies)
    assert contents(store) == contents(never_frozen)


def test_a_heartbeat_is_no_change_and_a_cordon_is_one():
    cache, node = KindCache(NODE, read=SparingReader(CATALOG)), nodes.node(1)

    def after_a_write():
        cache.put(cache.record_of(node))
        return FrozenCluster({NODE: cache.store.frozen()}, {}, set())

    first = after_a_write()
    for each in node["status"]["conditions"]:
        each["lastHeartbeatTime"] = "2030-01-01T00:00:00Z"
    assert after_a_write().changes_since(first) == []
    node["spec"] = {"unschedulable": True}
    assert [each.meta.name for each in after_a_write().changes_since(first)] == ["node-1"]


def test_of_all_events_only_those_that_bear_on_an_answer_are_a_change():
    cache, pod = _EventCache(SparingReader(CATALOG)), scenes.pod("train-0")
    assert cache.record_of(scenes.event(pod, "Pulled", "The image was pulled.")) is None
    first = cache.frozen()
    cache.put(ours := cache.record_of(Timeline().holds("stuck member-lost", 2 * SETTLE).event))
    cache.remove(ours.meta.key)
    assert cache.frozen() is first
    cache.put(theirs := cache.record_of(scenes.event(pod, "FailedScheduling", scenes.NO_CPU)))
    assert list(cache.frozen().records.values()) == [theirs]
    cache.remove(theirs.meta.key)
    assert cache.frozen().records == {}
