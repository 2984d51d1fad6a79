"""A large cluster whose GPUs are claimed: the server's CPU time for one job, and its memory."""

import time
import uuid
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.benchmarks import nodes
from tests.benchmarks.nodes import JOB_PODS, POOLS, TARGET_MIB, TARGET_MS
from tests.benchmarks.results import Row, spread
from tests.benchmarks.stage import cpu_seconds, in_parallel, require
from tests.engine.devices import API, choice, claim_template, claims_of, device, device_class, device_slice
from tests.engine.pools import pool
from tests.harness.processes import wait_until
from tests.harness.webhook import Webhook
from tests.server.client import connect, memory_mib, post

DRIVER, GPUS_ON_A_NODE = "gpu.nvidia.com", 8
_PRODUCTS = (
    ("A100", "40Gi", "8.0.0"),
    ("A100", "80Gi", "8.0.0"),
    ("H100", "80Gi", "9.0.0"),
    ("B200", "180Gi", "10.0.0"),
)
_REVIEWS = 100
_REST_SECONDS = 0.005


def gpus_of(number):
    """With the attributes that NVIDIA's driver gives. Pools differ in their GPUs and in their drivers."""
    product, memory, capability = _PRODUCTS[number % POOLS % len(_PRODUCTS)]
    listed = (
        device(
            memory,
            type="gpu",
            uuid=f"GPU-{uuid.uuid5(uuid.NAMESPACE_OID, f'{number}.{at}')}",
            productName=f"NVIDIA {product}",
            brand="Nvidia",
            architecture=product[0],
            cudaComputeCapability={"version": capability},
            driverVersion={"version": f"580.{number % POOLS % 5}.0"},
            **{
                "resource.kubernetes.io/pciBusID": f"0000:{at:02x}:00.0",
                "resource.kubernetes.io/pcieRoot": f"pci{at // 2}",
            },
        )
        for at in range(GPUS_ON_A_NODE)
    )
    return device_slice(f"node-{number}", *listed, driver=DRIVER)


def template(name, memory, count=2):
    selector = f"device.capacity['{DRIVER}'].memory.compareTo(quantity('{memory}')) >= 0"
    same_root = [{"matchAttribute": "resource.kubernetes.io/pcieRoot"}] if count == 2 else None
    return claim_template(choice(count, selector, of=DRIVER), name=name, constraints=same_root)


def review(claim=None, pods=JOB_PODS):
    made = nodes.job_review(gpus=0)
    spec = made["request"]["object"]["spec"]
    spec["minAvailable"], spec["tasks"][1]["replicas"] = pods, pods - 1
    for task in spec["tasks"] if claim else ():
        task["template"]["spec"]["resourceClaims"] = claims_of(claim)
    return made


def _cpu_milliseconds(server, connection, sent, rule):
    def so_far():
        # Linux adds up a process's time only once it rests, and a handshake must not count for a review.
        time.sleep(_REST_SECONDS)
        return cpu_seconds(server.process) * 1000

    before = so_far()
    answer = post(connection, "/validate?timeout=30s", sent).text
    spent = so_far() - before
    require(f"[{rule}]" in answer if rule else "warnings" not in answer, f"a wrong answer: {answer}")
    return spent


def _holds(server, kind, count):
    wait_until(lambda: server.metric("gangkeeper_cache_objects", kind=kind) == count, f"{count} {kind}", 300)


def _judging(admin, server, sizes):
    namespace, templates = review()["request"]["namespace"], []

    def stored(*arguments):
        templates.append(admin.create(template(f"gpus-{len(templates)}", *arguments), namespace).check())
        _holds(server, "resourceclaimtemplates.resource.k8s.io", len(templates))
        return templates[-1]

    def timed(sent, rule=None, times=_REVIEWS):
        with closing(connect(server)) as connection:
            return [_cpu_milliseconds(server, connection, sent, rule) for _ in range(times)]

    unclaimed = timed(review())
    is_unloaded = "cel_expr_python" not in Path(f"/proc/{server.process.pid}/maps").read_text()
    sound = review(stored("80Gi"))
    where = f"{sizes.nodes:,} nodes with {sizes.nodes * GPUS_ON_A_NODE:,} devices and {POOLS} NodePools"
    samples = {
        f"CPU time to judge a job of {JOB_PODS:,} pods with claims, on {where}": timed(sound),
        "The same, when its selector matches no device": timed(review(stored("1Ti")), "pod-fits-no-node"),
        "The same, when too few devices match": timed(
            review(stored("180Gi", 8), sizes.nodes // 2), "gang-exceeds-nodes"
        ),
        "The same, with a selector that is new": [
            timed(review(stored(f"{41 + turn}Gi")), times=1)[0] for turn in range(sizes.rounds)
        ],
    }
    after_slice, after_both = [], []
    for number in range(sizes.nodes, sizes.nodes + sizes.rounds):
        admin.create(gpus_of(number)).check()
        _holds(server, "resourceslices.resource.k8s.io", number + 1)
        after_slice += timed(sound, times=1)
    for turn, number in enumerate(range(sizes.nodes + sizes.rounds, sizes.nodes + 2 * sizes.rounds), 1):
        for made in (nodes.node(number), gpus_of(number)):
            admin.create(made).check()
        _holds(server, "nodes", sizes.nodes + turn)
        _holds(server, "resourceslices.resource.k8s.io", number + 1)
        after_both += timed(sound, times=1)
    samples["The first such job after a slice has changed"] = after_slice
    samples["The first such job after a node has joined with its slice"] = after_both
    return [
        *(
            Row(name, spread(each, 1, " ms"), target=f"Under {TARGET_MS} ms", holds=median(each) < TARGET_MS)
            for name, each in samples.items()
        ),
        Row(
            "The same job without claims",
            spread(unclaimed, 1, " ms"),
            target="No CEL library is loaded",
            holds=is_unloaded,
        ),
    ]


def measure(stage):
    site, sizes = stage.large, stage.sizes
    admin = site.plane.admin
    in_parallel(admin.create, map(nodes.node, range(sizes.nodes)))
    in_parallel(admin.create, map(gpus_of, range(sizes.nodes)))
    # They lack a label that the job selects, so each is tried and none can help.
    in_parallel(admin.create, (pool(f"pool-{at}") for at in range(POOLS)))
    admin.create(
        device_class(DRIVER, f"device.driver == '{DRIVER}' && device.attributes['{DRIVER}'].type == 'gpu'")
    ).check()
    try:
        with Webhook(site.plane) as server:
            rows = _judging(admin, server, sizes)
            memory = memory_mib(server, "VmHWM")
    finally:
        for kind in ("ResourceSlice", "DeviceClass"):
            admin.request("DELETE", admin.collection_path(API, kind))
        admin.request("DELETE", admin.collection_path("karpenter.sh/v1", "NodePool"))
        admin.request("DELETE", "/api/v1/nodes")
    what = f"Peak resident memory with those, and {sizes.many_jobs:,} jobs and their groups"
    return [
        *rows,
        Row(what, f"{memory:.0f} MiB", target=f"Under {TARGET_MIB} MiB", holds=memory < TARGET_MIB),
    ]
