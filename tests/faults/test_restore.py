"""etcd is restored from a backup under a running server."""

import asyncio
import time
from functools import partial

import pytest

from tests.cluster.rig import CLASS, GROUP, eventually, running_rig
from tests.faults import gangs
from tests.faults.proxy import Proxy
from tests.faults.restorable import RestorablePlane
from tests.harness.processes import wait_until
from tests.harness.registration import install_rbac, register
from tests.harness.webhook import Webhook
from tests.server.client import log_lines
from webhook.cluster.cache import WatchState


@pytest.fixture(scope="module")
def plane(tool):
    tool("etcd")
    with RestorablePlane(crds=False, controllers=False) as plane:
        plane.install_crds(gangs.GROUPS, gangs.QUEUES)
        plane.admin.create(gangs.queue("default")).check()
        yield plane


def replace_class(plane, name, value):
    plane.admin.delete(gangs.priority_class(name, value)).check()
    plane.admin.create(gangs.priority_class(name, value)).check()


@pytest.mark.parametrize(
    "overtaken", [False, True], ids=["revision goes back", "revision is past ours again"]
)
def test_pods_get_the_restored_clusters_priority(plane, overtaken):
    name, other, namespace = gangs.unique("class"), gangs.unique("class"), plane.create_namespace()
    plane.admin.create(gangs.priority_class(name, 1)).check()
    plane.admin.create(gangs.priority_class(other, 7)).check()
    group = plane.admin.create(gangs.group("pg", namespace, priority_class=name)).check()

    def priority():
        pod = gangs.pod("worker", namespace, group="pg")
        created = plane.admin.create(pod, dry_run=True)
        return created.body["spec"]["priority"] if created.ok else None

    with (
        Proxy(plane.port) as network,
        Webhook(kubeconfig=network.kubeconfig(install_rbac(plane))) as server,
    ):
        register(plane, server.port, server.ca)
        plane.back_up()
        plane.advance_to(plane.revision() + 300)
        replace_class(plane, name, 2)
        plane.admin.create(gangs.group("lost", namespace, priority_class=name)).check()
        wait_until(lambda: priority() == 2, "the class's new value")
        ours = plane.revision()

        network.ports = []
        network.drop_connections()
        plane.restore()
        assert plane.revision() < ours
        if overtaken:
            plane.advance_to(ours + 20)
        network.ports = [plane.port]

        for kind in (CLASS.resource, gangs.GROUPS):
            wait_until(partial(server.metric, "gangkeeper_cache_state", kind=kind, state="watching"), kind)
        # Until the first heartbeats, classes are read live and so are right whatever is cached.
        time.sleep(3)
        wait_until(lambda: priority() == 1, "the restored value", timeout=20)
        assert None not in [priority() for _ in range(10)], "a pod was refused"
        assert server.metric("gangkeeper_cache_objects", kind=gangs.GROUPS) == len(
            plane.admin.list(gangs.VOLCANO, "PodGroup")
        )
        plane.admin.patch(group, {"spec": {"priorityClassName": other}}).check()
        wait_until(lambda: priority() == 7, "a change after the restore", timeout=30)
        assert not log_lines(server, level="error")


@pytest.mark.parametrize(
    "overtaken", [False, True], ids=["revision goes back", "revision is past ours again"]
)
async def test_a_restore_is_found_out_though_no_watch_failed_to_open(plane, overtaken, caplog):
    """As behind a load balancer that has another API server ready by the time that one is needed."""
    name, namespace = gangs.unique("class"), plane.create_namespace()
    plane.admin.create(gangs.priority_class(name, 1)).check()
    plane.admin.create(gangs.group("pg", namespace, priority_class=name)).check()
    plane.back_up()
    plane.advance_to(plane.revision() + 300)
    replace_class(plane, name, 2)
    plane.admin.create(gangs.group("lost", namespace)).check()
    ours, pod = plane.revision(), gangs.pod("worker", namespace, group="pg")

    async with running_rig(plane.admin_kubeconfig) as rig:
        assert (await rig.mutated(pod))["spec"]["priority"] == 2
        # Long enough that the watches don't count as closed at once.
        await asyncio.sleep(1.2)
        rig.api.watches.clear()
        await asyncio.to_thread(plane.restore)
        if overtaken:
            await asyncio.to_thread(plane.advance_to, ours + 20)
        assert rig.state(GROUP) is WatchState.DISCONNECTED
        rig.api.watches.set()

        async with asyncio.timeout(40):
            while rig.cached(GROUP, namespace, "lost") or not rig.view.is_complete(CLASS):
                assert (await rig.mutated(pod))["spec"].get("priority") != 2
                await asyncio.sleep(0.05)
        await eventually(lambda: rig.view.is_complete(GROUP))
        assert plane.admin.create(await rig.mutated(pod), dry_run=True).check()["spec"]["priority"] == 1
    assert "watch fell silent" in caplog.text
