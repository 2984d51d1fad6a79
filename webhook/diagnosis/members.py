"""What has become of a job's pods once they have nodes."""

import re

from webhook.diagnosis import causes
from webhook.diagnosis.phrases import MISSING_MOUNT, recognised
from webhook.diagnosis.reads import OF_KUBELET, as_identifier
from webhook.diagnosis.today import Today
from webhook.fit.nodes.objects import NODE, Node
from webhook.model.recovery import Response
from webhook.model.shape import Pod
from webhook.status.cause import Cause, unsettled
from webhook.status.family import Family
from webhook.wording import pods, quoted

_IMAGE = causes.IMAGE_NOT_PULLED, "its image can't be pulled"
_SETUP = causes.CONTAINER_NOT_CREATED, "the kubelet can't create it"
_WAITING_FOR = {
    **dict.fromkeys(("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"), _IMAGE),
    **dict.fromkeys(("CreateContainerConfigError", "CreateContainerError"), _SETUP),
}


def broken_container(family: Family, crashes_count: bool) -> Cause | None:
    """A pod that crashes while others of its gang are missing is a symptom, so that may not count."""
    for pod in family.active:
        if (trouble := pod.status.trouble) is None:
            continue
        where = f"Container {quoted(trouble.container)} of pod {quoted(pod.meta.name)}"
        if trouble.is_crash and crashes_count:
            return causes.CONTAINER_CRASHING.of(
                f"{where} keeps crashing ({as_identifier(trouble.reason) or 'Error'})."
            )
        if not trouble.is_crash and trouble.reason in _WAITING_FOR:
            cause, problem = _WAITING_FOR[trouble.reason]
            return cause.of(f"{where} is in {trouble.reason}: {problem}.")
    return None


def _is_on_a_lost_node(pod: Pod, today: Today) -> bool:
    # Kubernetes marks such a pod as not ready, which spares reading the nodes for a sound job.
    if not (pod.bound and pod.status.condition("Ready", "False")):
        return False
    node = today.lookups.find((NODE, "", pod.status.node), Node)
    return node is not None and node.status.is_lost


def on_lost_nodes(family: Family, today: Today) -> list[Pod]:
    return [pod for pod in family.active if _is_on_a_lost_node(pod, today)]


def lost_member(pod: Pod) -> Cause:
    problem = f"Pod {quoted(pod.meta.name)} is on node {quoted(pod.status.node)}, which isn't ready."
    owner = pod.meta.owner and pod.meta.owner.kind
    if owner and owner.recovery.stopping is not Response.NONE:
        return unsettled(
            f"{problem} Its controller replaces it once Kubernetes evicts it.", "Ask again in five minutes."
        )
    return causes.MEMBER_LOST.of(
        f"{problem} No pod can take its place while it exists.",
        "Ask an admin to bring the node back, or to remove it.",
    )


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
    return causes.PODS_STARTING.of(f"The kubelets are starting {pods(len(starting))}.")
