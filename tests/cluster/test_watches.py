"""Watches that expire, die, are refused, or lose their CRD."""

import asyncio
import sys

import pytest
from aiohttp import web

from tests.cluster.mock import mock_kubeconfig
from tests.cluster.rig import CLASS, GROUP, QUEUE, eventually, running_rig
from tests.faults import gangs
from tests.faults.proxy import Proxy
from tests.harness import crds
from tests.harness.api import ref
from tests.harness.registration import install_rbac
from webhook.cluster import listing, reflector
from webhook.cluster.api import connect
from webhook.cluster.cache import KindCache, WatchState
from webhook.cluster.listed_view import open_cluster
from webhook.cluster.scope import Scope
from webhook.cluster.watchdog import SAMPLE_OBJECTS
from webhook.config.catalog import CONFIG_MAP, POD, find_kind
from webhook.model.record import Record
from webhook.store.view import Gap

LOCAL_QUEUE = find_kind("kueue.x-k8s.io", "LocalQueue")
JOB_SET = find_kind("jobset.x-k8s.io", "JobSet")


@pytest.fixture
def network(plane):
    with Proxy(plane.port) as proxy:
        yield proxy


@pytest.fixture
async def rig(plane, network, namespace):
    async with running_rig(network.kubeconfig(plane.admin_kubeconfig)) as rig:
        yield rig


async def test_an_expired_watch_is_replaced_by_a_new_list(plane, network, rig, namespace):
    deleted = plane.admin.create(gangs.group("deleted", namespace)).check()
    await eventually(lambda: rig.cached(GROUP, namespace, "deleted"))
    assert await rig.injected_class(gangs.pod("worker", namespace, group="created")) is None

    network.ports = []
    network.drop_connections()
    await eventually(lambda: rig.state(GROUP) is WatchState.DISCONNECTED)
    plane.admin.delete(deleted).check()
    plane.admin.create(gangs.group("created", namespace)).check()
    plane.compact()
    network.ports = [plane.port]

    await eventually(lambda: not rig.cached(GROUP, namespace, "deleted") and rig.view.is_complete(GROUP))
    assert isinstance(rig.view.get((GROUP, namespace, "created")), Record)


def test_a_commands_list_goes_on_after_the_history_is_compacted(plane, namespace, monkeypatch):
    monkeypatch.setattr(listing, "_MAX_PAGE_OBJECTS", 2)
    names = [f"group-{number:02}" for number in range(20)]
    for name in names:
        plane.admin.create(gangs.group(name, namespace)).check()
    with open_cluster(str(plane.admin_kubeconfig)) as reader:
        listed = reader.objects(GROUP, Scope(namespace=namespace))
        first = next(listed)
        plane.compact()
        assert [each["metadata"]["name"] for each in (first, *listed)] == names


async def test_a_dead_connection_is_noticed_and_reviews_stop_waiting(plane, network, namespace, monkeypatch):
    monkeypatch.setattr(reflector, "WATCH_SECONDS", (2, 2))
    plane.admin.create(gangs.group("known", namespace)).check()
    async with running_rig(network.kubeconfig(plane.admin_kubeconfig)) as rig:
        network.holding = True
        await eventually(lambda: all(c.state is not WatchState.WATCHING for c in rig.view.caches.values()))
        assert rig.view.get((GROUP, namespace, "known")) is Gap.MISS
        assert rig.view.unsynced() == []

        assert await rig.injected_class(gangs.pod("worker", namespace, group="known")) is None
        # It answered while its reads were still hanging.
        assert rig.confirmer.reads.counts.total() == 0
        assert await rig.allows(gangs.group("job", namespace, queue="nowhere"))

        network.holding = False
        network.drop_connections()
        await eventually(lambda: rig.view.is_complete(GROUP) and rig.view.is_complete(QUEUE))
        assert not await rig.allows(gangs.group("job", namespace, queue="elsewhere"))


@pytest.mark.parametrize("silently", [True, False])
async def test_without_its_watch_a_class_is_read_live(plane, network, rig, namespace, silently):
    old = plane.admin.create(gangs.priority_class(name := gangs.unique("class"), 1)).check()
    plane.admin.create(gangs.group("pg", namespace, priority_class=name)).check()
    await eventually(lambda: rig.cached(CLASS, "", name) and rig.cached(GROUP, namespace, "pg"))
    pod = gangs.pod("worker", namespace, group="pg")
    assert (await rig.mutated(pod))["spec"]["priority"] == 1

    rig.api.watches.clear()
    network.cut_connections() if silently else network.drop_connections()
    plane.admin.delete(old).check()
    plane.admin.create(gangs.priority_class(name, 2)).check()
    await eventually(lambda: not rig.view.is_complete(CLASS))

    # A read fails if it is given one of the dead connections, and then the class is withheld.
    async with asyncio.timeout(30):
        while "priority" not in (mutated := await rig.mutated(pod, patience=0.5))["spec"]:
            await asyncio.sleep(0.1)
    assert plane.admin.create(mutated).check()["spec"]["priority"] == 2

    rig.api.watches.set()
    await eventually(lambda: rig.view.is_complete(CLASS), timeout=90)
    assert (await rig.mutated(pod))["spec"]["priority"] == 2


async def test_a_quiet_watch_of_classes_stays_trusted_and_a_cut_one_does_not(plane, network, rig):
    cache = rig.view.caches[CLASS]
    listed = cache.last_heartbeat
    await eventually(lambda: cache.last_heartbeat > listed + 2.5 and cache.is_current())
    assert isinstance(rig.view.get((CLASS, "", "high")), Record)

    network.holding = True
    await asyncio.sleep(2.1)
    assert rig.view.get((CLASS, "", "high")) is Gap.MISS
    assert cache.last_known((CLASS, "", "high")) is Gap.UNKNOWN


async def test_ordinary_pods_are_not_cached(plane, namespace):
    plane.admin.create(gangs.ordinary_pod("ordinary", namespace)).check()
    member = gangs.ordinary_pod("member", namespace)
    member["metadata"]["labels"] = {"kueue.x-k8s.io/pod-group-name": "group"}
    plane.admin.create(member).check()
    async with running_rig(plane.admin_kubeconfig) as rig:
        assert list(rig.view.keys(POD, namespace)) == [(POD, namespace, "member")]


async def test_only_the_config_maps_that_the_policy_names_are_watched(plane, rig, namespace):
    for name in ("first", "second", "third"):
        plane.admin.create(ref("v1", "ConfigMap", name, namespace)).check()
    caches = rig.view.watched()[CONFIG_MAP]
    for names in (("first", "second"), ("third", "second"), ("second", "first")):
        volcano, kueue = ((namespace, name) for name in names)
        rig.view.follow_config_maps({"volcanoConfigMap": volcano, "kueueConfigMap": kueue})
        await eventually(lambda: all(each.is_current() for each in caches))
        assert tuple(key[2] for each in caches for key in each.store.records) == names
        assert tuple(rig.view.get((CONFIG_MAP, namespace, name)).meta.name for name in names) == names


async def test_a_crd_comes_changes_its_versions_and_goes(plane, rig, namespace):
    key = (LOCAL_QUEUE, namespace, "team")
    assert rig.view.get(key) is Gap.UNKNOWN
    assert rig.view.is_unserved(LOCAL_QUEUE)

    definition = crds.minimal_definition(LOCAL_QUEUE.resource)
    newer, older = definition["spec"]["versions"]
    newer["served"] = False
    plane.admin.create(definition).check()
    await eventually(lambda: rig.view.is_complete(LOCAL_QUEUE))
    team = ref("kueue.x-k8s.io/v1beta1", "LocalQueue", "team", namespace) | {"spec": {"clusterQueue": "all"}}
    plane.admin.create(team).check()
    await eventually(lambda: rig.cached(*key))
    assert rig.view.get(key).meta.version == "v1beta1"
    assert not rig.view.is_unserved(LOCAL_QUEUE)

    newer["served"], older["served"] = True, False
    plane.admin.patch(definition, {"spec": definition["spec"]}).check()
    await eventually(
        lambda: rig.view.is_complete(LOCAL_QUEUE) and rig.view.get(key).meta.version == "v1beta2"
    )

    plane.admin.delete(definition).check()
    await eventually(lambda: rig.state(LOCAL_QUEUE) is WatchState.NOT_INSTALLED)
    assert rig.view.get(key) is Gap.UNKNOWN
    assert rig.view.is_unserved(LOCAL_QUEUE)


async def test_large_and_deeply_nested_objects_do_not_stop_a_kind(plane, rig, namespace):
    plane.admin.create(crds.minimal_definition(JOB_SET.resource)).check()
    await eventually(lambda: rig.view.is_complete(JOB_SET))
    nested = []
    for _ in range(600):
        nested = [nested]
    for name, filling in (("large", "x" * 10**6), ("deep", nested)):
        plane.admin.create(
            ref("jobset.x-k8s.io/v1alpha2", "JobSet", name, namespace) | {"filling": filling}
        ).check()

    # The default limit of 1,000 would need an object that this test's own client can't write.
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(500)
    try:
        await eventually(
            lambda: rig.cached(JOB_SET, namespace, "large") and rig.cached(JOB_SET, namespace, "deep")
        )
        listed = [
            obj["metadata"]["name"] async for obj in rig.api.objects(JOB_SET, Scope(namespace=namespace))
        ]
    finally:
        sys.setrecursionlimit(limit)
    assert listed == ["deep", "large"]


async def test_a_passing_refusal_keeps_the_records_and_a_lasting_one_drops_them(plane, network, monkeypatch):
    async with running_rig(network.kubeconfig(install_rbac(plane))) as rig:
        plane.admin.delete(ref("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "gangkeeper")).check()
        await asyncio.sleep(1.2)  # so that the watches count as having lasted, and are retried at once
        network.drop_connections()
        await eventually(lambda: rig.state(QUEUE) is WatchState.DISCONNECTED)
        await asyncio.sleep(0.5)
        assert rig.cached(QUEUE, "", "default")

        monkeypatch.setattr(reflector, "_REFUSAL_GRACE_SECONDS", 0)
        await eventually(lambda: rig.state(QUEUE) is WatchState.FORBIDDEN)
        assert rig.view.get((QUEUE, "", "default")) is Gap.UNKNOWN
        assert not rig.cached(QUEUE, "", "default")


BROKEN_WATCHES = {
    "closes at once": lambda: web.Response(),
    "sends garbage": lambda: web.Response(body=b"<html>\n"),
    "is a proxy's error page": lambda: web.Response(status=503, text="no healthy upstream"),
}


@pytest.mark.parametrize("broken_watch", BROKEN_WATCHES.values(), ids=BROKEN_WATCHES)
async def test_a_watch_that_a_proxy_breaks_is_retried_ever_more_slowly(tmp_path, broken_watch):
    """The server is a mock, since a real one does none of this."""
    attempts, lists = [], []

    async def serve(request):
        if "watch" not in request.query:
            lists.append(request.query["limit"])
            return web.json_response({"metadata": {"resourceVersion": "1"}, "items": []})
        attempts.append(asyncio.get_running_loop().time())
        return broken_watch()

    async with mock_kubeconfig(tmp_path, serve) as kubeconfig, connect(kubeconfig) as api:
        watcher = reflector.Reflector(api, KindCache(QUEUE), Scope())
        watcher.start("v1beta1")
        await eventually(lambda: len(attempts) >= 5 and watcher.cache.state is WatchState.DISCONNECTED)
        await watcher.stop()
    assert attempts[4] - attempts[3] >= 0.39
    assert len([limit for limit in lists if int(limit) > SAMPLE_OBJECTS]) == 1


@pytest.mark.parametrize(
    ("kind", "had_watched", "status", "message", "state"),
    [
        (QUEUE, False, 500, "failed to decrypt", WatchState.UNREADABLE),
        (QUEUE, False, 429, "storage is (re)initializing", WatchState.UNREADABLE),
        (QUEUE, True, 500, "conversion webhook for Queue failed", WatchState.UNREADABLE),
        (QUEUE, True, 500, "etcdserver: request timed out", WatchState.DISCONNECTED),
        (QUEUE, False, 503, "no healthy upstream", WatchState.DISCONNECTED),
        (CLASS, False, 500, "failed to decrypt", WatchState.DISCONNECTED),
    ],
)
async def test_which_lasting_errors_make_a_kind_unreadable(
    tmp_path, monkeypatch, kind, had_watched, status, message, state
):
    monkeypatch.setattr(reflector, "_REFUSAL_GRACE_SECONDS", 0.01)
    monkeypatch.setattr(reflector, "_LAST_RETRY_SECONDS", 0.05)
    states = []

    async def serve(request):
        states.append(watcher.cache.state)
        if not had_watched or len(states) > 2:
            return web.json_response({"message": message}, status=status)
        return web.Response() if "watch" in request.query else web.json_response({"metadata": {}})

    async with mock_kubeconfig(tmp_path, serve) as kubeconfig, connect(kubeconfig) as api:
        watcher = reflector.Reflector(api, KindCache(kind), Scope())
        watcher.start(kind.versions[0])
        await eventually(lambda: len(states) > 5)
        await watcher.stop()
    first_refusal = 2 if had_watched else 0
    assert (states[first_refusal + 1], states[-1]) == (WatchState.DISCONNECTED, state)
    assert watcher.settled == (had_watched or state is WatchState.UNREADABLE)
