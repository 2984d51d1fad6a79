"""The five stories."""

from tests.conformance import PLAY, RIVAL
from tests.conformance.build.cluster import (
    kueue_queues,
    nodes,
    priority_class,
    volcano_group,
    volcano_queue,
    workload_class,
)
from tests.conformance.build.jobs import (
    KUEUE_CLASS,
    KUEUE_QUEUE,
    VOLCANO_GROUP,
    WHOLE_JOB,
    bare_pod,
    bare_pods,
    batch_job,
    mpi_job,
    task_group,
    template,
    volcano_job,
    yunikorn_template,
)
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import (
    KUEUE,
    VOLCANO,
    VOLCANO_GANGPREEMPT,
    VOLCANO_OLD,
    VOLCANO_PREEMPT,
    YUNIKORN,
)

BOTH_VOLCANOS = (VOLCANO, VOLCANO_OLD)
IN_PG = template(annotations={VOLCANO_GROUP: "pg"})
URGENT = {KUEUE_QUEUE: "team", KUEUE_CLASS: PLAY}


def preempted(play):
    """An urgent job needs one of the gang's CPUs, and then finishes."""
    play.runs()
    rival = volcano_job(template(priority="high"), pods=2, name=RIVAL, priorityClassName="high")
    play.submit(rival)
    play.runs(2, RIVAL)
    play.calm()
    play.note(survivors=sum(pod["status"]["phase"] == "Running" for pod in play.pods()))
    play.delete(rival)


def meets_an_ordinary_pod(play):
    """It has no class, and finds the node full."""
    play.runs()
    rival = bare_pod(name=RIVAL)
    play.submit(rival)
    play.until(
        lambda: any("conditions" in pod["status"] for pod in play.pods(RIVAL)), "its scheduler's answer"
    )
    play.calm()
    play.note(preempted=bool(play.pods(RIVAL)[0]["spec"].get("nodeName")))
    play.delete(rival)


def preemptible(**options):
    return volcano_job(priorityClassName="low", **options)


SCENARIOS = [
    Scenario(
        name="story-mpi-priority",
        on=BOTH_VOLCANOS,
        cluster=[volcano_queue()],
        job=mpi_job(policy={"priorityClass": "high", "queue": PLAY}),
        asks={"class": "high", "priority": 1000, "groupClass": "high", "queue": PLAY, "minimum": 3},
        quiet=True,
    ),
    Scenario(
        name="story-mpi-priority-over-global-default",
        on=VOLCANO,
        cluster=[volcano_queue(), priority_class(PLAY, 5, globalDefault=True)],
        job=mpi_job(policy={"priorityClass": "high", "queue": PLAY}),
        asks={"class": "high", "priority": 1000},
        quiet=True,
        alone=True,
    ),
    Scenario(
        name="story-mpi-minimum-too-high",
        on=BOTH_VOLCANOS,
        cluster=[volcano_queue()],
        job=mpi_job(policy={"minAvailable": 5, "queue": PLAY}),
        stuck="PodGroup: Unschedulable=True.* 5 minAvailable",
        rule="min-available-exceeds-replicas",
        fix=Fix(r"\b3\b", job=mpi_job(policy={"minAvailable": 3, "queue": PLAY})),
    ),
    Scenario(
        name="story-placeholders",
        on=YUNIKORN,
        job=bare_pods(yunikorn_template(task_group(), priority="high")),
        asks={"class": "high", "priority": 1000, "minimum": 3, "replaced": 3},
        quiet=True,
    ),
    Scenario(
        name="story-named-group",
        on=BOTH_VOLCANOS,
        cluster=[volcano_queue(), volcano_group()],
        job=volcano_job(IN_PG, minAvailable=3),
        asks={"group": "pg"},
        quiet=True,
    ),
    Scenario(
        name="story-named-group-reserves-the-queue",
        on=BOTH_VOLCANOS,
        cluster=[volcano_queue(cpu=4), volcano_group(cpu=3)],
        before=lambda play: play.shows("PodGroup: Inqueue"),
        job=volcano_job(IN_PG, minAvailable=3),
        asks={"group": "pg"},
        stuck="PodGroup: Unschedulable=True|quota insufficient",
        cause="empty-group-holds-queue",
        blames=("pg",),
        twin=Fix(cluster=[volcano_queue(cpu=6), volcano_group(cpu=3)]),
        quiet=True,
    ),
    Scenario(
        name="story-whole-job-preemption",
        on=VOLCANO_PREEMPT,
        nodes=nodes(1, cpu=4),
        cluster=[volcano_queue()],
        job=preemptible(annotations=WHOLE_JOB),
        then=preempted,
        asks={"survivors": 0},
    ),
    Scenario(
        name="story-partial-preemption",
        on=VOLCANO_PREEMPT,
        nodes=nodes(1, cpu=4),
        cluster=[volcano_queue()],
        job=preemptible(),
        then=preempted,
        asks={"survivors": 0},
        rule="gang-partial-preemption",
        fix=Fix("whole-job", job=preemptible(annotations=WHOLE_JOB)),
    ),
    Scenario(
        name="story-gangpreempt-takes-all",
        on=VOLCANO_GANGPREEMPT,
        nodes=nodes(1, cpu=4),
        cluster=[volcano_queue()],
        job=mpi_job(policy={"priorityClass": "low", "queue": PLAY}),
        then=preempted,
        asks={"survivors": 0},
        quiet=True,
    ),
    Scenario(
        name="story-workload-priority-mapped",
        on=KUEUE,
        cluster=[*kueue_queues(), workload_class(pod_class="high")],
        job=batch_job(labels=URGENT),
        asks={"class": "high", "groupClass": PLAY, "queue": "team"},
        quiet=True,
    ),
    Scenario(
        name="story-workload-priority-inversion",
        on=KUEUE,
        nodes=nodes(1, cpu=3),
        cluster=[*kueue_queues(), workload_class()],
        job=batch_job(template(priority="scavenger"), labels=URGENT),
        then=meets_an_ordinary_pod,
        asks={"preempted": False},
        rule="priority-inversion",
        fix=Fix("higher|at least|class", job=batch_job(template(priority="high"), labels=URGENT)),
    ),
]
