"""What host ports, pod affinity, spread constraints and volumes cost a decision."""

from statistics import median
from time import process_time

from tests.benchmarks.nodes import HOST, JOB_PODS, TARGET_MS, node
from tests.benchmarks.results import Row, spread
from tests.engine import filters, jobs
from tests.engine.nodes import GPU, RACK, asking
from tests.engine.objects import volcano_config
from tests.engine.world import World, placed, request


def _job(pods, port=None, **spec):
    """A master and its workers, of two sizes."""
    tasks = []
    for name, count, cpu in (("master", 1, "2"), ("worker", pods - 1, "4")):
        template = asking({"cpu": cpu, "memory": "16Gi", GPU: "2"}, labels=filters.APP, **spec)
        template["spec"]["containers"][0]["ports"] = [{"containerPort": 29500, "hostPort": port}]
        tasks.append(jobs.task(name, count, template))
    return placed(jobs.volcano_job(minimum=pods, tasks=tasks))


def _milliseconds(world, job, is_told):
    began = process_time()
    findings = world.decide(request("validate", job)).findings
    spent = (process_time() - began) * 1000
    assert [each.rule for each in findings if each.mode == "warn"] == ["gang-exceeds-nodes"] * is_told, (
        findings
    )
    return spent


def measure(stage):
    count = stage.sizes.nodes
    world = World(volcano_config("allocate"), *map(node, range(count)), *filters.bound(zone="zone-1"))
    everything = filters.near() | filters.spread(key=HOST) | filters.mounting()
    some = min(JOB_PODS, count // 5)
    cases = {
        f"CPU time to decide on a job of {some:,} pods on {count:,} nodes, with none of these": (
            _job(some),
            False,
        ),
        "With a host port, an affinity by zone, a spread by node and a volume's zone": (
            _job(some, 29500, **everything),
            False,
        ),
        "With an affinity by rack, when no rack is large enough": (
            _job(some, **filters.near(key=RACK)),
            True,
        ),
        "With a spread by node, and more pods than it allows": (
            _job(count * 9 // 10, **filters.spread(key=HOST)),
            True,
        ),
    }
    samples = {what: [_milliseconds(world, *case) for _ in range(100)] for what, case in cases.items()}
    return [
        Row(what, spread(each, 1, " ms"), target=f"Under {TARGET_MS} ms", holds=median(each) < TARGET_MS)
        for what, each in samples.items()
    ]
