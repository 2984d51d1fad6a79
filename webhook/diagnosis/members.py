"""What has become of a job's pods once they have nodes."""

import re
import shlex

from webhook.diagnosis import causes
from webhook.diagnosis.casualties import how_it_died, where
from webhook.diagnosis.phrases import MISSING_MOUNT, recognised
from webhook.diagnosis.reads import OF_KUBELET, as_identifier
from webhook.diagnosis.today import Today
from webhook.model.containers import CRASHES, SHORT_LIFE, Trouble
from webhook.model.shape import Pod
from webhook.status.cause import Cause, unsettled
from webhook.status.family import Family
from webhook.wording import counted, pods, quoted
from webhook.wording.times import since

_OUT_OF_MEMORY = "OOMKilled"
_MORE_MEMORY = "Raise its memory limit, or have it use less."
_IMAGE = causes.IMAGE_NOT_PULLED, "its image can't be pulled"
_SETUP = causes.CONTAINER_NOT_CREATED, "the kubelet can't create it"
_WAITING_FOR = {
    **dict.fromkeys(("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"), _IMAGE),
    **dict.fromkeys(("CreateContainerConfigError", "CreateContainerError"), _SETUP),
}


def crash_of(pod: Pod, today: Today) -> Trouble | None:
    trouble, relapse = pod.status.trouble, pod.status.relapse
    if trouble and trouble.is_crash:
        return trouble
    is_on_trial = relapse and today.has_come(relapse.trial[0]) and not today.has_come(relapse.trial[1])
    return relapse if is_on_trial else None


def crashing_container(family: Family, today: Today) -> Cause | None:
    """When one rank dies the others die too, so it names the likeliest root."""
    crashes = [(pod, crash) for pod in family.active if (crash := crash_of(pod, today))]
    if not crashes:
        return None
    pod, crash = max(crashes, key=lambda each: (each[1].reason == _OUT_OF_MEMORY, each[1].deaths))
    reason = as_identifier(crash.reason) or "Error"
    tally = f", {crash.deaths} times so far" * (crash.deaths > 1)
    container = f"Container {quoted(crash.container)} of {where(pod, today)}"
    others = f" Containers also crash in {counted(len(crashes) - 1, 'other pod')}." * (len(crashes) > 1)
    return causes.CONTAINER_CRASHING.of(
        f"{container} keeps crashing ({reason}{tally}).{others}",
        _MORE_MEMORY if reason == _OUT_OF_MEMORY else "",
    )


def failing_pods(family: Family, today: Today) -> Cause | None:
    """Where a container isn't restarted, it is pod after pod that dies, each in the place of the last."""
    dead = sorted((pod for pod in family.pods if pod.status.death), key=lambda pod: pod.status.ended)
    in_a_row: list[Pod] = []
    for pod in dead:
        # A pod that was evicted or deleted didn't die by itself.
        is_own_fault = not (pod.status.failure and pod.status.failure.reason) and not pod.status.is_disrupted
        if not is_own_fault or pod.status.ended - pod.status.created > SHORT_LIFE:
            in_a_row.clear()
        elif not in_a_row or pod.status.created >= in_a_row[-1].status.ended:
            in_a_row.append(pod)
    if len(in_a_row) < CRASHES:
        return None
    last = in_a_row[-1]
    return causes.CONTAINER_CRASHING.of(
        f"Its pods keep failing, {len(in_a_row)} in a row so far. The last was {where(last, today)}: "
        f"{how_it_died(last)}.",
        _MORE_MEMORY if _OUT_OF_MEMORY in how_it_died(last) else "Read kubectl logs of that pod.",
    )


def unstarted_container(family: Family) -> Cause | None:
    for pod in family.active:
        if (trouble := pod.status.trouble) and not trouble.is_crash and trouble.reason in _WAITING_FOR:
            cause, problem = _WAITING_FOR[trouble.reason]
            name = f"Container {quoted(trouble.container)} of pod {quoted(pod.meta.name)}"
            return cause.of(f"{name} is in {trouble.reason}: {problem}.")
    return None


def starting_pods(family: Family, today: Today) -> Cause:
    starting = [pod for pod in family.active if pod.bound and pod.meta.phase != "Running"]
    for event in reversed(today.events_of(*starting)):
        name, said = quoted(event.subject[1]), event.said
        if found := re.search(MISSING_MOUNT, said.message):
            problem = f"The kubelet can't mount a volume of pod {name}: {found[0]}."
            return causes.CONTAINER_NOT_CREATED.of(problem, "Create it, or correct its name.")
        if said.reason in OF_KUBELET:
            words = ": ".join(filter(None, (said.reason, recognised(said.message, family.readers))))
            return unsettled(
                f"Pod {name} has a node, and hasn't started: {words}.", "Read kubectl describe pod."
            )
    problem = f"The kubelets are starting {pods(len(starting))}."
    if not (waits := [(each, pod) for pod in starting if (each := pod.status.initializer)]):
        return causes.PODS_STARTING.of(problem)
    longest, pod = min(waits, key=lambda each: each[0].since)
    command = shlex.join(("kubectl", "logs", "-n", family.namespace, "-c", longest.container, pod.meta.name))
    return causes.PODS_STARTING.of(
        f"{problem} Its {where(pod, today)} has waited for init container {quoted(longest.container)}"
        f"{since(longest.since, today.now)}.",
        f"If that is too long, read: {command}",
    )
