"""The worst latency while the caches are busy, or heavy reviews arrive."""

import json
import time
from contextlib import contextmanager
from functools import partial

from tests.benchmarks import objects
from tests.benchmarks.load import ALLOWED
from tests.benchmarks.results import Row
from tests.benchmarks.stage import answers, in_parallel
from tests.engine import heavy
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
# An ordinary review may have to wait for one heavy one, which gets 250 ms beyond parsing it.
HEAVY_TARGET_MS = 300
TO_FIND_THE_WATCH = 100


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
        update = partial(in_parallel, partial(admin.patch, changes={"status": {"phase": "Inqueue"}}))
        # Only the groups' watch is held. With no word of the classes, injections would be withheld.
        network.hold_busiest(during=lambda: update(site.groups[-TO_FIND_THE_WATCH:]))
        update(groups)
        last = admin.create(gangs.group("after-the-flood", "default")).check()
        with _worst_latencies(site, server) as worst:
            network.release()
            wait_until(lambda: cached() > before, "the last event")
    admin.delete(last).check()
    what = f"Worst latency of a gang pod during a flood of {len(groups):,} watch events"
    return [Row(what, f"{worst[0]:.0f} ms", f"calm: {calm[0]:.0f} ms")]


def measure_heavy(stage):
    """The heavy reviews come one after another, on both routes, while the ordinary ones never pause."""
    site, admin = stage.small, stage.small.plane.admin
    namespace = site.plane.create_namespace()
    create = partial(admin.create, namespace=namespace)
    stored = in_parallel(create, [heavy.job_with_tasks(4000), *heavy.similar_groups(500)])
    group = heavy.group_with_task_minimums(4000, owner=stored[0])
    group["metadata"]["ownerReferences"][0]["uid"] = stored[0]["metadata"]["uid"]
    heavy_objects = [
        heavy.job_with_sidecars(4000),
        heavy.job_set_naming_missing_groups(200),
        heavy.job_naming_missing_classes(1000),
        group,
        heavy.large_deployment(700_000),
    ]
    for obj in heavy_objects:
        obj["metadata"]["namespace"] = namespace
    reviews = [gangs.review(obj) for obj in heavy_objects]
    with Webhook(site.plane) as server:
        calm = _calm(site, server, stage.sizes.seconds)
        with _worst_latencies(site, server) as worst:
            for route in ("/mutate?timeout=5s", "/validate?timeout=5s") * stage.sizes.slow_rounds:
                answers(server, route, reviews)
        peak = memory_mib(server, "VmHWM")
    in_parallel(admin.delete, stored)
    return [
        Row(
            "Worst latency of ordinary reviews while heavy ones arrive",
            f"{max(worst):.0f} ms",
            f"calm: {max(calm):.0f} ms",
            f"Under {HEAVY_TARGET_MS} ms",
            max(worst) < HEAVY_TARGET_MS,
        ),
        Row(
            "Peak memory meanwhile",
            f"{peak:.0f} MiB",
            "",
            f"Under {MEMORY_TARGET_MIB} MiB",
            peak < MEMORY_TARGET_MIB,
        ),
    ]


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
    # The first call from an address waits for that address to be looked up.
    answers(server, "/mutate", [objects.pod_review(site.jobs[0])])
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
