"""Watches that stay open and end in order, while something on the way drops their events."""

import asyncio
import copy
from contextlib import asynccontextmanager

import pytest

from tests.cluster.rig import CLASS, GROUP, QUEUE, HeldApi, eventually, running_rig
from tests.engine.examples import EXAMPLES
from tests.engine.world import kind_of, placed
from tests.faults import gangs
from webhook.cluster import reflector, watchdog
from webhook.cluster.api import connect
from webhook.cluster.cache import KindCache
from webhook.cluster.scope import Scope
from webhook.config.catalog import read_record


@pytest.fixture(autouse=True)
def short_watches(monkeypatch):
    monkeypatch.setattr(reflector, "WATCH_SECONDS", (3, 3))
    monkeypatch.setattr(reflector, "SAMPLE_OBJECTS", 2)
    monkeypatch.setattr(watchdog, "GRACE_SECONDS", 1)


@asynccontextmanager
async def watching_groups(plane, namespace):
    async with connect(str(plane.admin_kubeconfig)) as api:
        held, cache = HeldApi(api), KindCache(GROUP)
        watcher = reflector.Reflector(held, cache, Scope(namespace=namespace))
        watcher.start("v1beta1")
        await eventually(cache.is_current)
        try:
            yield held, cache
        finally:
            await watcher.stop()


CHANGES = {
    "edit": lambda admin, group: admin.patch(group, {"spec": {"priorityClassName": "low"}}),
    "deletion": lambda admin, group: admin.delete(group),
    "creation": lambda admin, group: admin.create(gangs.group("new", group["metadata"]["namespace"])),
}


@pytest.mark.parametrize(
    ("change", "groups", "whole_seconds"),
    [*((change, 1, 1800) for change in CHANGES), ("deletion", 4, 1800), ("edit", 4, 2)],
    ids=[*CHANGES, "deletion past the sample", "edit past the sample"],
)
async def test_a_missed_change_is_found_by_a_list(
    plane, namespace, monkeypatch, change, groups, whole_seconds
):
    monkeypatch.setattr(watchdog, "WHOLE_SECONDS", whole_seconds)
    *_, last = (plane.admin.create(gangs.group(f"group-{n}", namespace)).check() for n in range(groups))
    async with watching_groups(plane, namespace) as (api, cache):
        api.drops_events = True
        CHANGES[change](plane.admin, last).check()
        stored = [read_record(GROUP, obj) for obj in plane.admin.list(gangs.VOLCANO, "PodGroup", namespace)]
        assert list(cache.store.records.values()) != stored
        await eventually(lambda: list(cache.store.records.values()) == stored and cache.is_current())


async def test_a_missed_edit_is_found_in_an_object_that_earlier_lists_agreed_with(
    plane, namespace, monkeypatch
):
    monkeypatch.setattr(reflector, "WATCH_SECONDS", (2, 2))
    group = plane.admin.create(gangs.group("group", namespace)).check()
    async with watching_groups(plane, namespace) as (api, cache):
        readings, record_of = [], cache.record_of
        monkeypatch.setattr(cache, "record_of", lambda obj: readings.append(obj) or record_of(obj))
        for _ in range(2):
            await eventually(lambda last=cache.last_heartbeat: cache.last_heartbeat > last)
        assert len(readings) == 1
        api.drops_events = True
        edited = read_record(GROUP, CHANGES["edit"](plane.admin, group).check())
        await eventually(lambda: list(cache.store.records.values()) == [edited])


async def test_a_stale_class_is_not_injected_and_every_kind_is_listed_again(plane, namespace, monkeypatch):
    monkeypatch.setattr(reflector, "WATCH_SECONDS", (60, 60))
    old = plane.admin.create(gangs.priority_class(name := gangs.unique("class"), 1)).check()
    plane.admin.create(gangs.group("pg", namespace, priority_class=name)).check()
    pod = gangs.pod("worker", namespace, group="pg")
    async with running_rig(plane.admin_kubeconfig) as rig:
        rig.api.drops_events = True
        plane.admin.create(gangs.queue(queue := gangs.unique("queue"))).check()
        plane.admin.delete(old).check()
        plane.admin.create(gangs.priority_class(name, 2)).check()
        await asyncio.sleep(2)
        assert plane.admin.create(await rig.mutated(pod)).check()["spec"]["priority"] == 2
        await eventually(lambda: rig.cached(QUEUE, "", queue) and rig.view.is_complete(CLASS))


async def test_a_healthy_watch_is_never_listed_again_however_busy(plane, namespace, monkeypatch):
    monkeypatch.setattr(reflector, "WATCH_SECONDS", (2, 2))
    monkeypatch.setattr(watchdog, "GRACE_SECONDS", 1.5)

    def churn():
        for number in range(3):
            group = plane.admin.create(gangs.group(f"a-{number}", namespace)).check()
            plane.admin.patch(group, {"spec": {"minMember": 2}}).check()
            plane.admin.delete(group).check()
        plane.admin.delete(plane.admin.create(gangs.priority_class("brief", 1)).check()).check()

    for name in "bcd":
        plane.admin.create(gangs.group(name, namespace)).check()
    async with running_rig(plane.admin_kubeconfig) as rig:
        stores = {kind: cache.store for kind, cache in rig.view.caches.items()}
        until = asyncio.get_running_loop().time() + 7
        while asyncio.get_running_loop().time() < until:
            await asyncio.to_thread(churn)
        assert [kind for kind, cache in rig.view.caches.items() if cache.store is not stores[kind]] == []


def test_two_readings_of_one_object_are_equal():
    """Otherwise its kind's watch would be taken for silent at every comparison."""
    for example in EXAMPLES:
        for obj in map(placed, example.objects(example.bad)):
            assert read_record(kind_of(obj), obj) == read_record(kind_of(obj), copy.deepcopy(obj)), example.id
