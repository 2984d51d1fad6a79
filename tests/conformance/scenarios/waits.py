"""Healthy waits, in which the schedulers write the same words as for a hopeless job."""

from tests.conformance import PLAY, RIVAL
from tests.conformance.build import jobs
from tests.conformance.build.cluster import (
    coscheduling_group,
    kai_queue,
    kueue_queues,
    nodes,
    resource_quota,
    volcano_queue,
)
from tests.conformance.build.jobs import batch_job, template, volcano_job
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.scenarios.steps import waits_behind
from tests.conformance.stages import (
    COSCHEDULING,
    KAI,
    KUBE_SCHEDULER,
    KUEUE,
    KUEUE_DETAILED,
    KUEUE_OLD,
    VOLCANO,
    VOLCANO_OLD,
    YUNIKORN,
    YUNIKORN_LIMITED,
)

ONE_SMALL_NODE = nodes(1, cpu=4)
TEAM = {"labels": {jobs.KUEUE_QUEUE: "team"}}
ON_KAI = {"labels": {jobs.KAI_QUEUE: PLAY}, "annotations": {"kai.scheduler/batch-min-member": "3"}}
KAI_POD = template("kai-scheduler")
YUNIKORN_RIVAL = batch_job(jobs.yunikorn_template(app=f"{RIVAL}-{PLAY}"), name=RIVAL)
YUNIKORN_JOB = batch_job(jobs.yunikorn_template())
COSCHEDULED = template(jobs.COSCHEDULER, labels={jobs.COSCHEDULING_GROUP: "pg"})


def waits_for_nodes(on, rival, job, waiting, **fields):
    return waits_behind(
        "nodes-full", rival, waiting, "nodes-full", on=on, job=job, nodes=ONE_SMALL_NODE, **fields
    )


def behind_a_larger_job():
    """It would fit beside the running job, but may not pass the one that waits."""
    running, larger = batch_job(name=RIVAL, **TEAM), batch_job(name=f"{RIVAL}-next", pods=2, **TEAM)

    def fill(play):
        play.submit(running)
        play.runs(3, RIVAL)
        play.submit(larger)
        play.calm()

    def empty(play):
        play.is_waiting()
        play.delete(running)

    return Scenario(
        name="behind-a-larger-job",
        on=(KUEUE, KUEUE_DETAILED, KUEUE_OLD),
        cluster=kueue_queues(cpu=4, queueingStrategy="StrictFIFO"),
        job=batch_job(pods=1, **TEAM),
        before=fill,
        then=empty,
        quiet=True,
        waits_for="behind-other-jobs",
        blames=(f"{RIVAL}-next",),
    )


SCENARIOS = [
    waits_for_nodes(
        (VOLCANO, VOLCANO_OLD),
        volcano_job(name=RIVAL),
        volcano_job(),
        "Insufficient cpu|overused|quota insufficient|resource fit failed",
        cluster=[volcano_queue()],
    ),
    waits_for_nodes(KUBE_SCHEDULER, batch_job(name=RIVAL), batch_job(), "Insufficient cpu"),
    waits_for_nodes(
        COSCHEDULING,
        batch_job(name=RIVAL),
        [coscheduling_group(), batch_job(COSCHEDULED)],
        "Insufficient cpu",
    ),
    waits_for_nodes(YUNIKORN, YUNIKORN_RIVAL, YUNIKORN_JOB, "Placeholder: PodScheduled=False"),
    waits_for_nodes(
        KAI,
        batch_job(KAI_POD, name=RIVAL, **ON_KAI),
        batch_job(KAI_POD, **ON_KAI),
        "PodSchedulingErrors",
        cluster=[kai_queue()],
    ),
    waits_behind(
        "queue-full",
        batch_job(KAI_POD, name=RIVAL, **ON_KAI),
        "OverLimit",
        on=KAI,
        cluster=[kai_queue(limit=4)],
        job=batch_job(KAI_POD, **ON_KAI),
    ),
    waits_behind(
        "queue-full", YUNIKORN_RIVAL, "does not fit in queue", on=YUNIKORN_LIMITED, job=YUNIKORN_JOB
    ),
    waits_behind(
        "queue-full",
        batch_job(name=RIVAL, **TEAM),
        "QuotaReserved=False (Pending|WaitingForQuota)",
        on=(KUEUE_DETAILED, KUEUE_OLD),
        cluster=kueue_queues(cpu=4),
        job=batch_job(**TEAM),
    ),
    behind_a_larger_job(),
    waits_behind(
        "resource-quota-full",
        batch_job(name=RIVAL),
        "exceeded quota",
        "resource-quota-full",
        on=KUBE_SCHEDULER,
        cluster=[resource_quota({"pods": "4"})],
        job=batch_job(),
    ),
    # The hopeless twin of `queue-full`. Without the detailed reasons, Kueue calls both of them Pending.
    Scenario(
        name="never-fits-its-queue",
        on=(KUEUE, KUEUE_DETAILED, KUEUE_OLD),
        cluster=kueue_queues(cpu=2),
        job=batch_job(**TEAM),
        stuck="QuotaReserved=False (Pending|ExceedsMaxQuota).*maximum capacity",
        rule="workload-exceeds-quota",
        fix=Fix("fewer", job=batch_job(pods=2, **TEAM)),
    ),
]
