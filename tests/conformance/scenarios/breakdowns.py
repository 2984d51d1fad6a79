"""Gangs that break after they have got nodes. Each runs again once the answer's advice is followed."""

from tests.conformance import JOB, PLAY
from tests.conformance.build import jobs
from tests.conformance.build.cluster import (
    coscheduling_group,
    kai_queue,
    kueue_queues,
    nodes,
    volcano_group,
    volcano_queue,
)
from tests.conformance.build.jobs import bare_pods, batch_job, kueue_member, mpi_job, template, volcano_job
from tests.conformance.documents import name_of
from tests.conformance.live.kubelet import timestamp
from tests.conformance.live.troubles import (
    bound_pods,
    container_status,
    hold_kubelets,
    is_held_up,
    kill,
    out_of_memory,
    release_kubelets,
    report,
    submit_again,
)
from tests.conformance.scenario import Scenario
from tests.conformance.scenarios.waits import COSCHEDULED, KAI_POD, ON_KAI, TEAM
from tests.conformance.stages import COSCHEDULING, KAI, KUEUE, VOLCANO

ON_VOLCANO = {"on": VOLCANO, "cluster": [volcano_queue()], "quiet": True}
ON_KUEUE = {"on": KUEUE, "cluster": kueue_queues(), "quiet": True}
OOM = "OOMKilled, exit code 137"
PLAIN_PODS = bare_pods(template("volcano", annotations={jobs.VOLCANO_GROUP: "pg"}))


def loses_a_worker(cure):
    def then(play):
        play.runs()
        worker = play.pods()[-1]
        kill(play, worker)
        # Long enough for a controller to have replaced it, were it going to.
        play.calm(15)
        is_held_up(play)
        cure(play, worker)

    return then


def create_it_again(play, worker):
    play.delete(worker)
    play.submit(PLAIN_PODS[-1])


def loses_a_node(play):
    play.runs()
    name = play.pods()[-1]["spec"]["nodeName"]
    [node] = (each for each in play.find("Node") if name_of(each) == name)
    stranded = [pod for pod in play.pods() if pod["spec"]["nodeName"] == name]
    play.venue.kubelet.lose(node, stranded)
    return stranded


def outlasts_its_eviction(play):
    """The taint controller deletes the pods, and no kubelet is there to finish that."""
    stranded = loses_a_node(play)
    play.delete(*stranded)
    play.calm(15)
    is_held_up(play)
    # As the pod garbage collector does once the Node is deleted.
    for pod in stranded:
        report(play, pod, phase="Failed")
        play.admin.request("DELETE", play.admin.path(pod), {"gracePeriodSeconds": 0})


def is_replaced_on_eviction(play):
    stranded = loses_a_node(play)
    is_held_up(play)
    play.delete(*stranded)


def backs_off(play):
    """A Job pauses for 20 seconds after two failures."""
    play.runs()
    for pod in play.pods()[:2]:
        kill(play, pod)
    is_held_up(play)


def keeps_crashing(play):
    play.runs()
    crashed = container_status("main", out_of_memory(), restartCount=14, lastState=out_of_memory())
    report(play, worker := play.pods()[-1], containerStatuses=[crashed])
    is_held_up(play)
    play.delete(worker)


def fails_for_good(play):
    play.runs()
    kill(play, play.pods()[0])
    play.shows("Job: Failed=True")
    is_held_up(play)
    submit_again(play)


def does_not_start(name, answer, says, pod=None, **status):
    def then(play):
        report(play, bound_pods(play)[-1], **{key: [make()] for key, make in status.items()})
        is_held_up(play)
        release_kubelets(play)

    return Scenario(
        name=name,
        job=volcano_job(pod),
        before=hold_kubelets,
        then=then,
        answer=answer,
        says=(says,),
        **ON_VOLCANO,
    )


def waiting_for(reason):
    return lambda: container_status("main", {"waiting": {"reason": reason}})


def on_each_scheduler(name, **fields):
    """For a plain Job."""
    for on, cluster, made in (
        (KUEUE, kueue_queues(), batch_job(template(), **TEAM)),
        (KAI, [kai_queue()], batch_job(KAI_POD, **ON_KAI)),
        (COSCHEDULING, [coscheduling_group()], batch_job(COSCHEDULED)),
        (
            VOLCANO,
            [volcano_queue(), volcano_group()],
            batch_job(template("volcano", annotations={jobs.VOLCANO_GROUP: "pg"})),
        ),
    ):
        yield Scenario(name=name, on=on, cluster=cluster, job=made, **fields)


SCENARIOS = [
    Scenario(
        name="worker-out-of-memory",
        job=volcano_job(),
        then=loses_a_worker(lambda play, worker: play.delete(worker)),
        answer="stuck member-lost",
        says=(f"{JOB}-worker-2", OOM),
        **ON_VOLCANO,
    ),
    Scenario(
        name="mpi-worker-out-of-memory",
        job=mpi_job(policy={"queue": PLAY}),
        then=loses_a_worker(lambda play, _: submit_again(play)),
        answer="stuck member-lost",
        says=(f"{JOB}-worker-1", OOM),
        **ON_VOLCANO,
    ),
    Scenario(
        name="plain-pod-out-of-memory",
        on=VOLCANO,
        cluster=[volcano_queue(), volcano_group()],
        job=PLAIN_PODS,
        then=loses_a_worker(create_it_again),
        answer="stuck member-lost",
        says=(f"{JOB}-2", OOM),
    ),
    Scenario(
        name="pod-group-member-out-of-memory",
        job=[kueue_member(number) for number in range(3)],
        then=loses_a_worker(lambda play, _: play.submit(kueue_member(3))),
        answer="stuck replacement-missing",
        says=(f"{JOB}-2",),
        **ON_KUEUE,
    ),
    Scenario(
        name="pod-stays-on-a-lost-node",
        job=volcano_job(),
        then=outlasts_its_eviction,
        answer="stuck member-lost",
        says=("which isn't ready",),
        **ON_VOLCANO,
    ),
    Scenario(
        name="job-waits-for-a-pod-on-a-lost-node",
        job=batch_job(podReplacementPolicy="Failed", **TEAM),
        then=outlasts_its_eviction,
        answer="stuck member-lost",
        says=("which isn't ready",),
        **ON_KUEUE,
    ),
    *on_each_scheduler(
        "job-replaces-a-pod-on-a-lost-node",
        nodes=nodes(4, cpu=1),
        then=is_replaced_on_eviction,
        answer="waiting pods-restarting",
        says=("which isn't ready",),
    ),
    *on_each_scheduler(
        "job-replaces-failed-pods", then=backs_off, answer="waiting pods-restarting", says=(OOM,)
    ),
    Scenario(
        name="container-keeps-crashing",
        job=volcano_job(template(restartPolicy="OnFailure")),
        then=keeps_crashing,
        answer="stuck container-crashing",
        says=(f"{JOB}-worker-2", "OOMKilled, 15 times"),
        **ON_VOLCANO,
    ),
    Scenario(
        name="job-fails",
        job=batch_job(backoffLimit=0, **TEAM),
        then=fails_for_good,
        answer="failed job-failed",
        says=("BackoffLimitExceeded",),
        **ON_KUEUE,
    ),
    does_not_start(
        "image-is-not-pulled",
        "stuck image-not-pulled",
        f"{JOB}-worker-2",
        containerStatuses=waiting_for("ImagePullBackOff"),
    ),
    does_not_start(
        "container-is-not-created",
        "stuck container-not-created",
        f"{JOB}-worker-2",
        containerStatuses=waiting_for("CreateContainerConfigError"),
    ),
    does_not_start(
        "init-container-takes-its-time",
        "waiting pods-starting",
        'init container "fetch"',
        template(initContainers=[{"name": "fetch", "image": "busybox"}]),
        initContainerStatuses=lambda: container_status("fetch", {"running": {"startedAt": timestamp()}}),
    ),
]
