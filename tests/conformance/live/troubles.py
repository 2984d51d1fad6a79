"""Steps that do a job harm, and the step that asks `why` about the result."""

import signal
from datetime import UTC, datetime, timedelta

from tests.conformance.documents import name_of
from tests.conformance.live.asking import ask_why
from tests.conformance.live.kubelet import timestamp


def is_held_up(play, minutes_later=0):
    """Asks `why` once the pods have stopped changing. The scenario's `answer` has the right answer.

    With `minutes_later`, it asks as if nothing had happened for that much longer.
    """
    play.calm()
    # A play that has the cluster to itself may turn on the cluster's totals, which take every namespace.
    now = datetime.now(UTC) + timedelta(minutes=minutes_later)
    play.why_waiting = ask_why(play, now, everywhere=play.scenario.alone)


def freeze(play, program, is_frozen=True):
    """One of the stage's processes, such as `volcano.vc-scheduler`. The scenario must be `alone`."""
    play.venue.process(program).send_signal(signal.SIGSTOP if is_frozen else signal.SIGCONT)


def cordon(play, node, is_cordoned=True):
    play.admin.patch(node, {"spec": {"unschedulable": is_cordoned}}).check()


def hold_kubelets(play):
    """They start no pod until `release_kubelets`, so that a step can say what they report."""
    play.venue.kubelet.lost |= set(map(name_of, play.find("Node")))


def release_kubelets(play):
    play.venue.kubelet.lost -= set(map(name_of, play.find("Node")))
    for pod in play.pods():
        play.admin.patch(pod, {"metadata": {"annotations": {"example.com/retried": "true"}}})


def bound_pods(play):
    play.until(lambda: sum("nodeName" in pod["spec"] for pod in play.pods()) == play.scenario.size, "nodes")
    return play.pods()


def container_status(name, state, **more):
    return {
        "name": name,
        "image": "busybox",
        "imageID": "",
        "ready": False,
        "restartCount": 0,
        "state": state,
    } | more


def out_of_memory():
    ended = {"exitCode": 137, "reason": "OOMKilled", "startedAt": timestamp(2), "finishedAt": timestamp()}
    return {"terminated": ended}


def report(play, pod, **status):
    """As its kubelet."""
    play.admin.write_status(pod, status).check()


def kill(play, pod):
    """For want of memory."""
    name = pod["spec"]["containers"][0]["name"]
    report(play, pod, phase="Failed", containerStatuses=[container_status(name, out_of_memory())])


def submit_again(play, *corrected):
    """Removes the job, and then submits it as it was or as it is corrected."""
    job = play.scenario.submissions[-1]
    play.delete(job)
    play.until(lambda: not play.find("Pod") and not play.find(job["kind"]), "the job to be gone")
    play.submit(*corrected or [job])
