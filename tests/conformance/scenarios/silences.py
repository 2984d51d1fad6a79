"""A program is frozen, so that it takes no step. The job runs once the program does again.

Nothing is written while it is frozen, so `why` is asked with a later clock instead of after ten minutes.
"""

from tests.conformance import RIVAL
from tests.conformance.build.cluster import coscheduling_group, kai_queue, kueue_queues, volcano_queue
from tests.conformance.build.jobs import batch_job, job_set, mpi_job, template, volcano_job
from tests.conformance.live.troubles import freeze, is_held_up
from tests.conformance.scenario import Scenario
from tests.conformance.scenarios.waits import COSCHEDULED, KAI_POD, ON_KAI, TEAM, YUNIKORN_JOB
from tests.conformance.stages import COSCHEDULING, KAI, KUBE_SCHEDULER, KUEUE, VOLCANO, YUNIKORN

SILENT = "stuck controller-silent"


def is_away(name, program, says, answer=SILENT, **fields):
    def before(play):
        freeze(play, program)

    def then(play):
        is_held_up(play, minutes_later=11 if answer == SILENT else 0)
        freeze(play, program, False)

    return Scenario(name=name, before=before, then=then, answer=answer, says=(says,), alone=True, **fields)


def fills_the_queue(play):
    play.submit(batch_job(name=RIVAL, **TEAM))
    play.runs(3, RIVAL)


def rival_finishes_unseen(play):
    play.shows("insufficient unused quota")
    freeze(play, "kueue.kueue")
    play.finish(*play.pods(RIVAL))
    play.until(lambda: "SuccessCriteriaMet" in str(play.find("Job")), "the rival to succeed")
    is_held_up(play, minutes_later=11)
    freeze(play, "kueue.kueue", False)


def is_gated(play):
    play.shows("SchedulingGated")
    is_held_up(play, minutes_later=11)
    for pod in play.pods():
        play.admin.patch(pod, {"spec": {"schedulingGates": None}}).check()


ON_VOLCANO = {"on": VOLCANO, "cluster": [volcano_queue()], "job": volcano_job()}
KAI_JOB = {"on": KAI, "cluster": [kai_queue()], "job": batch_job(KAI_POD, **ON_KAI)}

SCENARIOS = [
    is_away("scheduler-is-away", "volcano.vc-scheduler", "Volcano's scheduler", **ON_VOLCANO),
    is_away(
        "scheduler-is-late", "volcano.vc-scheduler", "Volcano's scheduler", "unknown unknown", **ON_VOLCANO
    ),
    is_away("controller-is-away", "volcano.vc-controller-manager", "Volcano Job operator", **ON_VOLCANO),
    is_away("scheduler-is-away", "kai.scheduler", '"kai-scheduler"', **KAI_JOB),
    is_away("podgrouper-is-away", "kai.podgrouper", "podgrouper", **KAI_JOB),
    is_away("scheduler-is-away", "yunikorn.yunikorn-scheduler", '"yunikorn"', on=YUNIKORN, job=YUNIKORN_JOB),
    is_away(
        "scheduler-is-away",
        "coscheduling.kube-scheduler",
        '"scheduler-plugins-scheduler"',
        on=COSCHEDULING,
        job=[coscheduling_group(), batch_job(COSCHEDULED)],
    ),
    is_away(
        "scheduler-is-away",
        "kubernetes.kube-scheduler",
        '"default-scheduler"',
        on=KUBE_SCHEDULER,
        job=batch_job(),
    ),
    is_away(
        "operator-is-away", "mpi-operator.mpi-operator", "mpi-operator", on=KUBE_SCHEDULER, job=mpi_job()
    ),
    is_away(
        "job-controller-is-away",
        "kubernetes.kube-controller-manager",
        "kube-controller-manager",
        on=KUBE_SCHEDULER,
        job=job_set(),
    ),
    Scenario(
        name="kueue-is-away",
        on=KUEUE,
        cluster=kueue_queues(cpu=4),
        job=batch_job(**TEAM),
        before=fills_the_queue,
        then=rival_finishes_unseen,
        answer=SILENT,
        says=(f"Job {RIVAL} has finished", "Kueue"),
        alone=True,
    ),
    Scenario(
        name="pods-are-gated",
        on=KUBE_SCHEDULER,
        job=batch_job(template(schedulingGates=[{"name": "example.com/data"}])),
        then=is_gated,
        answer="unknown pods-gated",
        says=("example.com/data", "11 minutes"),
    ),
]
