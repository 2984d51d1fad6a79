"""How fast a job is judged when today's nodes don't suffice, and the NodePools have to be gone through."""

from statistics import median
from time import process_time

from tests.benchmarks.nodes import POOLS, TARGET_MS, job_review, node
from tests.benchmarks.results import Row, spread
from tests.engine.nodes import GPU, expression
from tests.engine.objects import changed, volcano_config
from tests.engine.pools import CPUS, POOL_NAME, ZONE, pool
from tests.engine.world import World, request

FEATURE = "feature.node.kubernetes.io/feature-7"


def _pool(number, gpus):
    requirements = expression(ZONE, "In", "zone-0", "zone-1", "zone-2"), expression(CPUS, "Lt", "257")
    return pool(
        f"pool-{number}", *requirements, labels={FEATURE: "true"}, limits={"cpu": "100000", GPU: gpus}
    )


def _milliseconds(world, job, rule):
    began = process_time()
    findings = world.decide(request("validate", job)).findings
    spent = (process_time() - began) * 1000
    assert [each.rule for each in findings if each.mode == "warn"] == ([rule] if rule else []), findings
    return spent


def measure(stage):
    count = stage.sizes.nodes
    nodes = [
        changed(node(at), {"metadata": {"labels": {POOL_NAME: f"pool-{at % POOLS}"}}}) for at in range(count)
    ]
    rows = []
    for what, gpus, limit, rule in (
        (
            f"a job of 1,000 pods that needs new nodes, on {count:,} nodes in {POOLS} NodePools",
            16,
            10**4,
            None,
        ),
        ("the same, when the pools' limits are too low", 32, 64, "gang-exceeds-nodes"),
    ):
        world = World(volcano_config("allocate"), *nodes, *(_pool(at, limit) for at in range(POOLS)))
        job = job_review(gpus)["request"]["object"]
        samples = [_milliseconds(world, job, rule) for _ in range(100)]
        holds = median(samples) < TARGET_MS
        rows.append(
            Row(f"Deciding on {what}", spread(samples, 1, " ms"), target=f"Under {TARGET_MS} ms", holds=holds)
        )
    return rows
