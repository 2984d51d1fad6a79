"""Jobs that a person, an operator or a queue holds back or gives up, with nobody else in their way."""

from tests.conformance import PLAY
from tests.conformance.build import jobs
from tests.conformance.build.cluster import (
    KUEUE_API,
    kueue_queues,
    nodes,
    resource,
    volcano_group,
    volcano_queue,
)
from tests.conformance.build.jobs import batch_job, mpi_job, volcano_cron_job, volcano_job
from tests.conformance.documents import merged
from tests.conformance.live.kubelet import timestamp
from tests.conformance.live.troubles import cordon, hold_kubelets, is_held_up, release_kubelets, submit_again
from tests.conformance.programs.schedulers import Kueue
from tests.conformance.scenario import Scenario
from tests.conformance.scenarios.steps import NAMED_GROUP_JOB
from tests.conformance.scenarios.waits import TEAM
from tests.conformance.stages import KUBE_SCHEDULER, KUEUE, VOLCANO, YUNIKORN, YUNIKORN_PROVIDED, Stage

_IMPATIENCE = {"timeout": "15s", "requeuingStrategy": {"backoffBaseSeconds": 45}}
KUEUE_IMPATIENT = Stage(
    "kueue-impatient",
    "Kueue, which evicts a job whose pods aren't ready in 15 seconds",
    (Kueue({"waitForPodsReady": _IMPATIENCE}),),
)
SUSPENDED = batch_job(suspend=True)
LEAP_DAY_JOB = volcano_cron_job(volcano_job(), schedule="0 0 29 2 *")
TWO_LAUNCHERS = merged(mpi_job(), {"spec": {"mpiReplicaSpecs": {"Launcher": {"replicas": 2}}}})
CHECK = resource(KUEUE_API, "AdmissionCheck", PLAY, spec={"controllerName": "example.com/budget"})


def until(shown, cure):
    def then(play):
        if shown:
            play.shows(shown)
        is_held_up(play)
        cure(play)

    return then


def is_deactivated(play):
    play.runs()
    [workload] = play.find("Workload")
    play.admin.patch(workload, {"spec": {"active": False}}).check()
    until("Evicted=True", lambda _: play.admin.patch(workload, {"spec": {"active": True}}).check())(play)


def activates_the_check(play):
    """As the check's controller."""
    active = {
        "type": "Active",
        "status": "True",
        "reason": "Active",
        "message": "",
        "lastTransitionTime": timestamp(),
    }
    play.admin.write_status(play.find("AdmissionCheck")[0], {"conditions": [active]}).check()
    play.until(lambda: "Can admit new workloads" in str(play.find("ClusterQueue")), "the queue to be active")


def passes_the_check(play):
    [workload] = play.find("Workload")
    checks = [each | {"state": "Ready"} for each in workload["status"]["admissionChecks"]]
    play.admin.write_status(workload, {"admissionChecks": checks}).check()


def is_evicted_for_its_slow_start(play):
    play.shows("Evicted=True PodsReadyTimeout")
    release_kubelets(play)
    play.until(lambda: not play.find("Pod"), "its pods to be gone")
    is_held_up(play)


def loses_a_pod_in_an_outage(play):
    """Without gangkeeper, all of its pods are in the group that Volcano made, and nothing is split."""
    play.runs()
    if not play.with_gangkeeper:
        return
    play.outage()
    play.delete(play.pods()[0])
    play.shows("PodScheduled=False|Pod: Pending")
    play.outage(False)
    is_held_up(play)
    play.delete(*(pod for pod in play.pods() if "nodeName" not in pod["spec"]))


def is_rejected(play):
    play.shows("Job: Failed=True")
    is_held_up(play)
    # What was predicted is this job, and not the corrected one.
    play.first_seen = play.made()
    submit_again(play, batch_job(jobs.yunikorn_template(app=f"again-{PLAY}")))


def runs_out_of_time(play):
    play.shows("Pod: Failed")
    is_held_up(play)
    cordon(play, play.find("Node")[0], False)
    submit_again(play, batch_job(jobs.yunikorn_template(app=f"again-{PLAY}")))


SCENARIOS = [
    Scenario(
        name="job-is-suspended",
        on=KUBE_SCHEDULER,
        job=SUSPENDED,
        then=until("Suspended=True", lambda play: play.edit(SUSPENDED, {"spec": {"suspend": False}})),
        answer="stuck job-suspended",
    ),
    Scenario(
        name="cron-job-awaits-its-time",
        on=VOLCANO,
        cluster=[volcano_queue()],
        job=LEAP_DAY_JOB,
        then=until("", lambda play: play.edit(LEAP_DAY_JOB, {"spec": {"schedule": "* * * * *"}})),
        answer="waiting awaiting-schedule",
    ),
    Scenario(
        name="operator-finds-the-spec-invalid",
        on=KUBE_SCHEDULER,
        job=TWO_LAUNCHERS,
        pods=3,
        predictable_pods=False,
        then=until("ValidationError", lambda play: submit_again(play, mpi_job())),
        answer="stuck spec-refused",
    ),
    Scenario(
        name="workload-is-deactivated",
        on=KUEUE,
        cluster=kueue_queues(),
        job=batch_job(**TEAM),
        then=is_deactivated,
        answer="stuck workload-deactivated",
    ),
    Scenario(
        name="admission-check-is-pending",
        on=KUEUE,
        cluster=[CHECK, *kueue_queues(admissionChecksStrategy={"admissionChecks": [{"name": PLAY}]})],
        job=batch_job(**TEAM),
        before=activates_the_check,
        then=until("QuotaReserved=True", passes_the_check),
        answer="waiting admission-check-pending",
        says=(PLAY,),
    ),
    Scenario(
        name="is-evicted-for-its-slow-start",
        on=KUEUE_IMPATIENT,
        cluster=kueue_queues(),
        job=batch_job(**TEAM),
        before=hold_kubelets,
        then=is_evicted_for_its_slow_start,
        answer="waiting requeue-backoff",
    ),
    Scenario(
        name="named-group-job-loses-a-pod-in-an-outage",
        on=VOLCANO,
        cluster=[volcano_queue(), volcano_group()],
        job=NAMED_GROUP_JOB,
        then=loses_a_pod_in_an_outage,
        answer="stuck missed-injection",
    ),
    Scenario(
        name="application-is-rejected",
        on=YUNIKORN_PROVIDED,
        job=batch_job(jobs.yunikorn_template(queue="root..team"), backoffLimit=0),
        then=is_rejected,
        answer="failed application-rejected",
    ),
    Scenario(
        name="reservation-times-out",
        on=YUNIKORN,
        nodes=nodes(3, cpu=1),
        job=batch_job(
            jobs.yunikorn_template(parameters="placeholderTimeoutInSeconds=10 gangSchedulingStyle=Hard"),
            backoffLimit=0,
        ),
        before=lambda play: cordon(play, play.until(lambda: play.find("Node"), "a node")[0]),
        then=runs_out_of_time,
        answer="failed reservation-timed-out",
    ),
]
