"""Jobs that meet another in a named group or across queues, and a queue that only a runtime names."""

from tests.conformance import PLAY, RIVAL
from tests.conformance.build.cluster import nodes, volcano_group, volcano_queue
from tests.conformance.build.jobs import (
    VOLCANO_GROUP,
    VOLCANO_QUEUE,
    WHOLE_JOB,
    template,
    train_job,
    training_runtime,
    volcano_job,
)
from tests.conformance.documents import dig
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import VOLCANO, VOLCANO_RECLAIM

IN_PG = template(annotations={VOLCANO_GROUP: "pg"})
FIRST_JOB = volcano_job(IN_PG, name=RIVAL, minAvailable=3)
SECOND_JOB = volcano_job(
    template(cpu=2, annotations={VOLCANO_GROUP: "pg"}),
    minAvailable=3,
    annotations={"gangkeeper.io/pod-group": "pg"},
)
OTHER_QUEUE = f"{PLAY}-{RIVAL}"


def first_job_runs(play):
    play.submit(FIRST_JOB)
    play.runs(3, RIVAL)


def both_are_marked(play):
    """The second job brings its mark through an outage, as one does that is sent with the first."""
    first_job_runs(play)
    play.outage()


def runs_in_its_own_group(play):
    play.runs()
    groups = [pod["metadata"]["annotations"][VOLCANO_GROUP] for pod in play.pods()]
    play.note(inNamedGroup=groups.count("pg"))


def queue_grows(play):
    """Until then the job has no pods, so gangkeeper sees all of them."""
    play.shows("quota insufficient")
    play.outage(False)
    play.admin.patch(play.find("Queue")[0], {"spec": {"capability": {"cpu": "12"}}}).check()
    runs_in_its_own_group(play)


def first_job_completes(play):
    first_job_runs(play)
    play.finish(*play.pods(RIVAL))
    play.until(lambda: dig(play.find("Job")[0], "status", "state", "phase") == "Completed", "it to complete")
    play.calm()


def loses_its_share(play):
    """A job in another queue is owed one of the gang's CPUs, and then finishes."""
    play.runs()
    rival = volcano_job(pods=2, name=RIVAL, queue=OTHER_QUEUE)
    play.submit(rival)
    play.runs(2, RIVAL)
    play.calm()
    play.note(survivors=sum(pod["status"]["phase"] == "Running" for pod in play.pods()))
    play.delete(rival)


SCENARIOS = [
    Scenario(
        name="named-group-claimed-twice",
        on=VOLCANO,
        cluster=[volcano_queue(cpu=4), volcano_group()],
        before=both_are_marked,
        job=SECOND_JOB,
        then=queue_grows,
        asks={"inNamedGroup": 0},
    ),
    Scenario(
        name="named-group-has-leftover-pods",
        on=VOLCANO,
        cluster=[volcano_queue(), volcano_group()],
        before=first_job_completes,
        job=volcano_job(IN_PG, minAvailable=3),
        then=runs_in_its_own_group,
        asks={"inNamedGroup": 0},
    ),
    Scenario(
        name="reclaim-splits-the-gang",
        on=VOLCANO_RECLAIM,
        nodes=nodes(1, cpu=4),
        cluster=[volcano_queue(), volcano_queue(OTHER_QUEUE)],
        job=volcano_job(),
        then=loses_its_share,
        asks={"survivors": 0},
        rule="gang-partial-preemption",
        fix=Fix("whole-job", job=volcano_job(annotations=WHOLE_JOB)),
        alone=True,
    ),
    Scenario(
        name="train-job-whose-runtime-only-names-a-queue",
        on=VOLCANO,
        cluster=[volcano_queue(), training_runtime(template("volcano"), annotations={VOLCANO_QUEUE: PLAY})],
        job=train_job(),
        asks={"queue": PLAY},
        quiet=True,
    ),
]
