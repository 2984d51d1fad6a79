"""What Kueue's own configuration changes. The stage skips ephemeral storage, and charges 2 credits a CPU."""

from tests.conformance.build.cluster import kueue_queues
from tests.conformance.build.jobs import KUEUE_QUEUE, batch_job, kubeflow_job, template
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import KUEUE_CONFIGURED

CREDITS = "example.com/credits"


def job(queue="team", **more):
    """Three pods of one CPU."""
    return batch_job(template(resources={"requests": {"cpu": "1"} | more}), labels={KUEUE_QUEUE: queue})


def scenario(name, credits=6, **fields):
    return Scenario(name=name, on=KUEUE_CONFIGURED, cluster=kueue_queues(quotas={CREDITS: credits}), **fields)


SCENARIOS = [
    scenario("resource-is-excluded", job=job(**{"ephemeral-storage": "1Gi"}), quiet=True),
    scenario(
        "resource-is-not-excluded",
        job=job(memory="1Gi"),
        stuck="resource memory unavailable",
        rule="resource-not-covered",
        fix=Fix("coveredResources", cluster=kueue_queues(quotas={CREDITS: 6, "memory": "8Gi"})),
    ),
    scenario("transformed-within-quota", job=job(), quiet=True),
    scenario(
        "transformed-above-quota",
        credits=5,
        job=job(),
        stuck="insufficient quota for example.com/credits",
        rule="workload-exceeds-quota",
        fix=Fix("larger queue", cluster=kueue_queues(quotas={CREDITS: 6})),
    ),
    scenario(
        "integration-is-off",
        job=kubeflow_job(labels={KUEUE_QUEUE: "absent"}),
        rule="scheduling-key-ignored",
    ),
    scenario(
        "integration-is-on",
        job=job("absent"),
        stuck="LocalQueue absent doesn't exist",
        rule="queue-not-found",
        twin=Fix(job=job()),
    ),
]
