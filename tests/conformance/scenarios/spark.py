"""What Spark's operator reserves, and what its webhook writes into the pods."""

from tests.conformance import PLAY
from tests.conformance.build.cluster import limit_range, volcano_queue
from tests.conformance.build.jobs import spark_application
from tests.conformance.documents import merged
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import VOLCANO

ONE_CORE = {"spark.executor.cores": "1"}


def application(conf=None, **executor):
    """Its two executors have no `cores` of their own."""
    job = spark_application(batchScheduler="volcano", batchSchedulerOptions={"queue": PLAY})
    job = merged(job, {"spec": {"sparkConf": conf or {}, "executor": executor}})
    fields = {key: value for key, value in job["spec"]["executor"].items() if key != "cores"}
    return job | {"spec": job["spec"] | {"executor": fields}}


SCENARIOS = [
    Scenario(
        name="spark-with-cores-in-its-configuration",
        on=VOLCANO,
        cluster=[volcano_queue(cpu=4)],
        job=application(ONE_CORE),
        quiet=True,
    ),
    Scenario(
        name="spark-reserves-its-core-limit",
        on=VOLCANO,
        cluster=[volcano_queue(cpu=4)],
        job=application(ONE_CORE, coreLimit="2"),
        stuck="quota insufficient",
        rule="gang-exceeds-queue",
        fix=Fix("smaller pods", job=application(ONE_CORE, coreLimit="1")),
    ),
    Scenario(
        name="spark-memory-limit-within-limit-range",
        on=VOLCANO,
        cluster=[volcano_queue(), limit_range(max={"memory": "2Gi"})],
        job=application(memoryLimit="2g"),
        quiet=True,
    ),
]
