"""The worst latency while the caches are busy."""

import json
import time
from contextlib import contextmanager
from functools import partial

from tests.benchmarks import objects
from tests.benchmarks.load import ALLOWED
from tests.benchmarks.results import Row
from tests.benchmarks.stage import in_parallel
from tests.faults import gangs
from tests.faults.proxy import Proxy
from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.registration import install_rbac
from tests.harness.webhook import Webhook
from tests.server.client import memory_mib

MEMORY_TARGET_MIB = 200
RELISTED = (gangs.GROUPS, "jobs.batch.volcano.sh")
# Few, so that the latency is the server's own rather than time spent in its queue.
CONNECTIONS = 2


def measure_relist(stage):
    site = stage.large
    with Webhook(site.plane) as server:
        calm = _calm(site, server, stage.sizes.seconds)
        with _worst_latencies(site, server) as worst:
            for name in RELISTED:
                _upgrade_crd(site.plane, name)
            wait_until(_sees_relists(server), "both kinds to be listed again", timeout=240)
        peak = memory_mib(server, "VmHWM")
    during = f"during a relist of {len(site.jobs):,} jobs and their groups"
    return [
        Row(
            f"Peak memory {during}",
            f"{peak:.0f} MiB",
            "",
            f"Under {MEMORY_TARGET_MIB} MiB",
            peak < MEMORY_TARGET_MIB,
        ),
        Row(
            f"Worst latency {during}: a gang pod, read live meanwhile",
            f"{worst[0]:.0f} ms",
            f"calm: {calm[0]:.0f} ms",
        ),
        Row("The same: a review that needs neither kind", f"{worst[1]:.0f} ms", f"calm: {calm[1]:.0f} ms"),
    ]


def measure_flood(stage):
    """The events are held back and then let go at once, which is faster than any API server makes them."""
    site, groups = stage.large, stage.large.groups[: stage.sizes.burst]
    admin = site.plane.admin
    with (
        Proxy(site.plane.port) as network,
        Webhook(kubeconfig=network.kubeconfig(install_rbac(site.plane))) as server,
    ):
        cached = partial(server.metric, "gangkeeper_cache_objects", kind=gangs.GROUPS)
        calm, before = _calm(site, server, stage.sizes.seconds), cached()
        network.holding = True
        in_parallel(partial(admin.patch, changes={"status": {"phase": "Inqueue"}}), groups)
        last = admin.create(gangs.group("after-the-flood", "default")).check()
        with _worst_latencies(site, server) as worst:
            network.holding = False
            wait_until(lambda: cached() > before, "the last event")
    admin.delete(last).check()
    what = f"Worst latency of a gang pod during a flood of {len(groups):,} watch events"
    return [Row(what, f"{worst[0]:.0f} ms", f"calm: {calm[0]:.0f} ms")]


@contextmanager
def _worst_latencies(site, server):
    """Afterwards, the list holds the worst of a gang pod's review, and of an ordinary pod's."""
    ordinary = objects.ordinary_pod()
    ordinary["metadata"]["name"] = "web"
    no_lookups = site.load([gangs.review(ordinary)], "/mutate?timeout=5s", ALLOWED)
    worst = []
    with (
        site.pod_reviews.running(server.port, CONNECTIONS) as gang,
        no_lookups.running(server.port, CONNECTIONS) as plain,
    ):
        time.sleep(1)  # wrk reads its requests before it sends any
        yield worst
    worst += [gang[0].worst_ms, plain[0].worst_ms]


def _calm(site, server, seconds):
    with _worst_latencies(site, server) as worst:
        time.sleep(seconds)
    return worst


def _upgrade_crd(plane, name):
    """Any change to a CRD's spec rebuilds the API server's cache of it, which expires every watch."""
    crd = ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", name)
    plane.admin.patch(crd, {"spec": {"names": {"categories": [gangs.unique("upgrade")]}}}).check()


def _sees_relists(server):
    """A condition that follows the log, since a relist can come and go between two scrapes."""
    position, states = server.log_file.stat().st_size, dict.fromkeys(RELISTED, "")

    def relisted():
        nonlocal position
        with server.log_file.open("rb") as log:
            log.seek(position)
            complete = log.read().rpartition(b"\n")[0]
        position += len(complete)
        for line in complete.split(b"\n"):
            if b'"cache state changed"' in line and (change := json.loads(line))["resource"] in states:
                states[change["resource"]] += f" {change['state']}"
        return all("syncing" in history and history.endswith("watching") for history in states.values())

    return relisted
