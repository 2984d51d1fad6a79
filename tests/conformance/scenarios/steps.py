"""Jobs to which something happens: an outage, a failure, an edit or a full queue."""

from tests.conformance import PLAY, RIVAL
from tests.conformance.build.cluster import kueue_queues, volcano_group, volcano_queue, workload_class
from tests.conformance.build.jobs import (
    KUEUE_CLASS,
    KUEUE_QUEUE,
    VOLCANO_GROUP,
    WHOLE_JOB,
    batch_job,
    kueue_member,
    mpi_job,
    task,
    template,
    volcano_job,
)
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import KUEUE, VOLCANO

NAMED_GROUP_JOB = volcano_job(template(annotations={VOLCANO_GROUP: "pg"}), minAvailable=3)
WHOLE_JOB_JOB = volcano_job(annotations=WHOLE_JOB, tasks=[task(minAvailable=3, maxRetry=3)])
"""Volcano refuses to apply a manifest again unless it spells out the task's defaults."""
MPI_JOB = mpi_job(policy={"queue": PLAY, "priorityClass": "high"})
MAPPED = {KUEUE_CLASS: PLAY}


def loses_a_pod_after_the_outage(play):
    play.runs()
    play.outage(False)
    play.delete(play.pods()[0])


def replaces_a_failed_member(play):
    play.runs()
    play.fail(play.pods()[0])
    play.submit(kueue_member(3, labels=MAPPED))


def is_applied_again(play):
    play.runs()
    play.edit(WHOLE_JOB_JOB, WHOLE_JOB_JOB)


def minimum_becomes(minimum):
    """The running pods stay, so the new minimum tells only when one of them has to be replaced."""

    def then(play):
        play.runs()
        play.edit(MPI_JOB, {"spec": {"runPolicy": {"schedulingPolicy": {"minAvailable": minimum}}}})
        play.until(lambda: play.find("PodGroup")[0]["spec"]["minMember"] == minimum, "the group to follow")
        play.delete(play.pods("worker")[0])

    return then


def waits_behind(name, rival, waiting, cause="queue-full", **fields):
    """A full queue is no fault: the job is admitted in silence, and starts when the queue empties."""

    def fill(play):
        play.submit(rival)
        play.runs(3, RIVAL)

    def empty(play):
        play.shows(waiting)
        play.is_waiting()
        play.delete(rival)

    return Scenario(
        name=name, before=fill, then=empty, quiet=True, waits_for=cause, blames=(RIVAL,), **fields
    )


SCENARIOS = [
    Scenario(
        name="mpi-job-in-an-outage",
        on=VOLCANO,
        cluster=[volcano_queue()],
        before=lambda play: play.outage(),
        job=MPI_JOB,
        predictable_pods=False,
    ),
    Scenario(
        name="named-group-job-started-in-an-outage",
        on=VOLCANO,
        cluster=[volcano_queue(), volcano_group()],
        before=lambda play: play.outage(),
        job=NAMED_GROUP_JOB,
        then=loses_a_pod_after_the_outage,
    ),
    Scenario(
        name="whole-job-applied-again",
        on=VOLCANO,
        cluster=[volcano_queue()],
        job=WHOLE_JOB_JOB,
        then=is_applied_again,
    ),
    Scenario(
        name="mpi-minimum-raised-in-mid-run",
        on=VOLCANO,
        cluster=[volcano_queue()],
        job=MPI_JOB,
        then=minimum_becomes(5),
        stuck="PodGroup: Unschedulable=True.* 5 minAvailable",
        rule="min-available-exceeds-replicas",
        fix=Fix(r"\b3\b", then=minimum_becomes(3)),
    ),
    Scenario(
        name="pod-group-member-replaced",
        on=KUEUE,
        cluster=[*kueue_queues(), workload_class(pod_class="high")],
        job=[kueue_member(number, labels=MAPPED) for number in range(3)],
        then=replaces_a_failed_member,
        quiet=True,
    ),
    waits_behind(
        "queue-full",
        volcano_job(name=RIVAL),
        "quota insufficient",
        on=VOLCANO,
        cluster=[volcano_queue(cpu=4)],
        job=volcano_job(),
    ),
    waits_behind(
        "queue-full",
        batch_job(name=RIVAL, labels={KUEUE_QUEUE: "team"}),
        "insufficient unused quota",
        on=KUEUE,
        cluster=kueue_queues(cpu=4),
        job=batch_job(labels={KUEUE_QUEUE: "team"}),
    ),
]
