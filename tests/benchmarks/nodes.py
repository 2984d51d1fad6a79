"""A large cluster's nodes: how fast a job is judged against them, and what they cost everything else."""

import itertools
import threading
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from statistics import median

from tests.benchmarks import objects
from tests.benchmarks.results import Row, alternate, comparison, spread
from tests.benchmarks.stage import in_parallel, require
from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.webhook import Webhook
from tests.server.client import connect, memory_mib, post

POOLS, JOB_PODS = 50, 1000
# A kubelet whose status hasn't changed reports it this often. Its other heartbeats go to a Lease.
REPORT_SECONDS = 300
TARGET_MS, TARGET_MIB = 10, 250
HOST = "kubernetes.io/hostname"


def _conditions():
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return [
        {"type": kind, "status": str(kind == "Ready"), "reason": f"Kubelet{kind}", "lastHeartbeatTime": now}
        for kind in ("MemoryPressure", "DiskPressure", "PIDPressure", "Ready")
    ]


def node(number):
    """With the labels and images of a real one, its own hostname, and slightly less memory than the last."""
    name, pool = f"node-{number}", number % POOLS
    size = {
        "cpu": str(16 + 4 * pool),
        "memory": f"{(64 + 16 * pool) * 2**20 - number * 4}Ki",
        "ephemeral-storage": "500Gi",
        "nvidia.com/gpu": str(pool % 5 * 2),
        "pods": "110",
    }
    labels = {
        HOST: name,
        "pool": f"pool-{pool}",
        "topology.kubernetes.io/zone": f"zone-{number % 3}",
        "example.com/rack": f"rack-{number // 20}",
        **{f"feature.node.kubernetes.io/feature-{each}": "true" for each in range(20)},
    }
    images = [
        {"names": [f"example.com/team/image-{each}@sha256:{each:064}"], "sizeBytes": 2**30}
        for each in range(25)
    ]
    made = ref("v1", "Node", name)
    made["metadata"]["labels"] = labels
    return made | {
        "status": {"capacity": size, "allocatable": size, "conditions": _conditions(), "images": images}
    }


def job_review(gpus, pods=JOB_PODS):
    """A master and its workers, one to a node. Each pod takes a quarter of the smallest nodes' memory."""
    job = objects.volcano_job(0)
    [task] = job["spec"]["tasks"]
    requests = {"cpu": "4", "memory": "16Gi", "nvidia.com/gpu": str(gpus)}
    apart = {"labelSelector": {"matchLabels": {"app": "large"}}, "topologyKey": HOST}
    pod = task["template"]["spec"] | {
        "containers": [
            {"name": "main", "image": "busybox", "resources": {"requests": requests, "limits": requests}}
        ],
        "nodeSelector": {"feature.node.kubernetes.io/feature-7": "true"},
        "affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [apart]}},
    }
    template = {"metadata": {"labels": {"app": "large"}}, "spec": pod}
    tasks = [
        {"name": name, "replicas": replicas, "template": template}
        for name, replicas in (("master", 1), ("worker", pods - 1))
    ]
    job["metadata"]["name"] = "large"
    job["spec"] |= {"tasks": tasks, "minAvailable": pods, "queue": "default"}
    return objects.job_review(job)


@contextmanager
def status_updates(admin, count, query):
    stop = threading.Event()

    def report():
        began = time.monotonic()
        for turn in itertools.count():
            if stop.wait(max(began + turn * REPORT_SECONDS / count - time.monotonic(), 0)):
                return
            path = f"/api/v1/nodes/node-{turn % count}/status{query}"
            admin.request(
                "PATCH", path, {"status": {"conditions": _conditions()}}, "application/merge-patch+json"
            ).check()

    kubelets = threading.Thread(target=report)
    kubelets.start()
    try:
        yield
    finally:
        stop.set()
        kubelets.join()


def _milliseconds(connection, review, rule):
    began = time.perf_counter()
    answer = post(connection, "/validate?timeout=5s", review).text
    spent = (time.perf_counter() - began) * 1000
    require(f"[{rule}]" in answer if rule else "warnings" not in answer, f"a wrong answer: {answer}")
    return spent


def _judging(site, server, sizes):
    fits, too_large = job_review(gpus=2), job_review(gpus=9)
    what = f"a job of {JOB_PODS:,} pods on {sizes.nodes:,} nodes"
    with closing(connect(server)) as connection:
        samples = {
            f"Judging {what}, which fits": [_milliseconds(connection, fits, None) for _ in range(100)],
            "The same, when no node is large enough": [
                _milliseconds(connection, too_large, "pod-fits-no-node") for _ in range(100)
            ],
        }
        after_change = []
        for turn in range(sizes.rounds):
            site.plane.admin.create(node(sizes.nodes + turn)).check()
            _wait_for_nodes(server, sizes.nodes + turn + 1)
            after_change.append(_milliseconds(connection, fits, None))
    return [
        *(
            Row(name, spread(each, 1, " ms"), target=f"Under {TARGET_MS} ms", holds=median(each) < TARGET_MS)
            for name, each in samples.items()
        ),
        Row("The first such job after a node has joined", spread(after_change, 1, " ms")),
    ]


def _wait_for_nodes(server, count):
    wait_until(lambda: server.metric("gangkeeper_cache_objects", kind="nodes") == count, f"{count} nodes")


def measure(stage):
    site, sizes = stage.large, stage.sizes
    admin = site.plane.admin
    in_parallel(admin.create, map(node, range(sizes.nodes)))
    try:
        with Webhook(site.plane) as server:
            rows = _judging(site, server, sizes)

            def rate(query):
                with status_updates(admin, sizes.nodes, query):
                    return site.pod_reviews.run(server.port, 2 * sizes.seconds).rate

            # A dry run takes as much of the shared cores, and never reaches gangkeeper.
            rates = alternate(
                sizes.rounds, {"quiet": partial(rate, "?dryRun=All"), "busy": partial(rate, "")}
            )
            memory = memory_mib(server)
    finally:
        admin.request("DELETE", "/api/v1/nodes")
    return [
        *rows,
        Row(
            f"Resident memory with {sizes.many_jobs:,} jobs, their groups and {sizes.nodes:,} nodes",
            f"{memory:.0f} MiB",
            target=f"Under {TARGET_MIB} MiB",
            holds=memory < TARGET_MIB,
        ),
        comparison(
            "Pod reviews a second while those nodes report their status",
            rates["busy"],
            "while their reports are dry runs",
            rates["quiet"],
            at_least=0.9,
        ),
    ]
