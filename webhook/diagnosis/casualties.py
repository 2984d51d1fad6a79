"""The pods that a gang has lost since it started, and what will be done about each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from webhook.diagnosis.node_health import unhealthy_devices
from webhook.diagnosis.reads import as_identifier
from webhook.diagnosis.today import Today
from webhook.fit.nodes.objects import NODE, Node
from webhook.jobs.pod import POD
from webhook.model.pod_status import PodStatus
from webhook.model.record import Meta, OwnerRef
from webhook.model.recovery import UNKNOWN_RECOVERY, Recovery, Response
from webhook.model.shape import JobShape, Pod
from webhook.model.timestamps import NO_TIME
from webhook.status.family import Family
from webhook.status.reader import SECONDS_OF_SILENCE
from webhook.store.view import Gap
from webhook.wording import quoted

_UNATTENDED = Recovery(
    failed=Response.NONE, advice="Create a pod in its place, or create all of the pods again."
)
_REVIVE_NODE = "Ask an admin to bring the node back, or to delete its Node object if the machine is gone."
_MAX_VANISHED = 10_000
_NO_PLACE = "No pod can take its place while it exists."


class Casualty(Struct, frozen=True):
    pod: Pod
    problem: str
    """Names the pod, its node and the reason."""
    since: float
    response: Response
    fix: str = ""
    """For one that nothing replaces."""


def node_of(pod: Pod, today: Today) -> str:
    """As in `node "b"`."""
    return "a node" if today.for_tenants else f"node {quoted(pod.status.node)}"


def where(pod: Pod, today: Today) -> str:
    """As in `pod "a" on node "b"`. A bad device is a likely reason for whatever has happened there."""
    if not pod.bound:
        return f"pod {quoted(pod.meta.name)}"
    node = today.lookups.peek((NODE, "", pod.status.node))
    devices = unhealthy_devices(node) if isinstance(node, Node) else ""
    if today.for_tenants and not devices:
        return f"pod {quoted(pod.meta.name)}"
    return f"pod {quoted(pod.meta.name)} on {node_of(pod, today)}" + f" ({devices})" * bool(devices)


def how_it_died(pod: Pod) -> str:
    death, failure = pod.status.death, pod.status.failure
    reason = as_identifier(failure.reason) if failure else ""
    if reason or death is None:
        return reason or "no reason is given"
    return f"{as_identifier(death.reason) or 'Error'}, exit code {death.exit_code}"


def _recovery(pod: Pod, today: Today) -> Recovery:
    if (ref := pod.meta.owner) is None:
        return _UNATTENDED
    # A pod that makes others, as a Spark driver does, is a program that we don't know.
    if ref.kind is None or ref.kind is POD:
        return UNKNOWN_RECOVERY
    owner = today.lookups.owner(pod.meta)
    return (owner and owner.status.recovery) or ref.kind.recovery


def _after_eviction(pod: Pod, node: Node, since: float, today: Today) -> tuple[Response, str]:
    """For a pod whose controller replaces it as soon as Kubernetes has evicted it."""
    taints = [each for each in node.status.passing_taints if each.effect == "NoExecute"]
    # The API server gives every pod tolerations, so one that has none was pared down.
    delay = min(map(pod.status.stay_under, taints)) if taints and pod.status.stays else None
    if delay == inf:
        return Response.NONE, "The pod tolerates that with no time limit, so Kubernetes never evicts it."
    is_sure = delay is not None and not (since and today.has_come(since + delay + SECONDS_OF_SILENCE))
    return Response.REPLACES if is_sure else Response.UNKNOWN, "It is replaced once Kubernetes evicts it."


def _on_a_lost_node(pod: Pod, today: Today) -> Casualty | None:
    # Kubernetes marks such a pod as not ready, which spares reading the nodes for a sound job.
    if not pod.bound or pod.status.is_ready:
        return None
    node, unready = today.lookups.peek((NODE, "", pod.status.node)), pod.status.condition("Ready", "False")
    since = unready.since if unready else NO_TIME
    place = f"Pod {quoted(pod.meta.name)} is on {node_of(pod, today)}"
    if not isinstance(node, Node):
        # A kubelet gives a reason when it marks a pod. The controller that has lost touch with it gives none.
        if unready is None or unready.reason or pod.meta.phase != "Running":
            return None
        if node is not Gap.ABSENT:
            today.note_unread(NODE)
            return Casualty(pod, f"{place}, which may have stopped answering.", since, Response.UNKNOWN)
        response = Response.UNKNOWN if pod.meta.owner else Response.NONE
        problem = f"{place}, which is gone. Kubernetes deletes such a pod in about a minute."
        return Casualty(pod, problem, since, response, _UNATTENDED.advice)
    if not node.status.is_lost:
        return None
    response = (recovery := _recovery(pod, today)).stopping
    sequel = _NO_PLACE if response is Response.NONE else ""
    if response is Response.REPLACES and recovery.is_last_try and not pod.meta.terminating:
        response, sequel = (
            Response.NONE,
            "Its eviction will count as a failure, and the Job has no retries left.",
        )
    elif response is Response.REPLACES and pod.meta.terminating:
        sequel = "Kubernetes has evicted it."
    elif response is Response.REPLACES:
        response, sequel = _after_eviction(pod, node, since, today)
    return Casualty(pod, f"{place}, which isn't ready. {sequel}".strip(), since, response, _REVIVE_NODE)


def on_lost_nodes(family: Family, today: Today) -> list[Casualty]:
    """Those of its active pods. Their phase still says that they run."""
    return list(filter(None, (_on_a_lost_node(pod, today) for pod in family.active)))


def _stopping(pod: Pod, today: Today) -> Casualty:
    if lost := _on_a_lost_node(pod, today):
        return lost
    recovery, deadline = _recovery(pod, today), pod.status.deadline
    problem = f"Its {where(pod, today)} is being deleted"
    # Before that, a finalizer or a slow kubelet may yet let it go.
    if recovery.stopping is Response.NONE and today.has_come(deadline + SECONDS_OF_SILENCE):
        fix = "Ask an admin what keeps it: a finalizer, or a kubelet that can't end it."
        return Casualty(pod, f"{problem}, and is long overdue. {_NO_PLACE}", deadline, Response.NONE, fix)
    response = Response.REPLACES if recovery.failed is Response.REPLACES else Response.UNKNOWN
    return Casualty(pod, f"{problem}.", min(deadline, today.now), response)


def _failed(pod: Pod, today: Today) -> Casualty:
    recovery, death = _recovery(pod, today), pod.status.death
    response = recovery.after_failure(pod.meta.name, death.exit_code if death else None)
    problem = f"Its {where(pod, today)} has failed: {how_it_died(pod)}."
    sequel = " Nothing will replace it." * (response is Response.NONE)
    return Casualty(pod, problem + sequel, pod.status.ended, response, recovery.advice)


def fallen(family: Family, today: Today) -> list[Casualty]:
    """The pods that have failed or are being deleted, and that have no successor. The latest is first."""
    stopping = (_stopping(pod, today) for pod in family.stopping)
    failed = (_failed(pod, today) for pod in family.pods if pod.meta.phase == "Failed")
    births: dict[OwnerRef | None, list[float]] = defaultdict(list)
    for pod in sorted((*family.pods, *family.stopping), key=lambda pod: pod.status.created):
        births[pod.meta.owner].append(pod.status.created)
    gaps = []
    for each in sorted((*stopping, *failed), key=lambda each: -each.since):
        later = births[each.pod.meta.owner]
        is_later = later and later[-1] > each.pod.status.created and later[-1] >= each.since
        if is_later and each.response is not Response.NONE:
            later.pop()
        else:
            gaps.append(each)
    return gaps


def vanished(family: Family, known: Sequence[Casualty]) -> Iterator[Casualty]:
    """The pods that a Job has counted as failed, and that are gone, as after an eviction.

    A pod made from the Job's template stands for each.
    """
    for job in (family.head, *family.parts):
        recovery, meta = job.status.recovery, job.meta
        if not (isinstance(job, JobShape) and recovery and meta.is_active and not job.status.succeeded):
            continue
        own = [pod for pod in family.pods if pod.meta.owner and pod.meta.owner.name == meta.name]
        unseen = job.status.failed - sum(pod.meta.phase == "Failed" for pod in own)
        if unseen <= 0 or len(job.roles) != 1:
            continue
        [role] = job.roles
        told = sum(bool(each.pod.meta.owner and each.pod.meta.owner.name == meta.name) for each in known)
        lacking = (role.count or 0) - sum(pod.meta.is_active for pod in own) - told
        status = PodStatus(unmodelled=job.status.unmodelled)
        # The indexes that it has given up come first.
        given_up = len(recovery.policies) - sum(each.response is Response.NONE for each in known)
        for number in range(min(lacking, unseen, _MAX_VANISHED)):
            its_meta = Meta(POD, "v1", meta.namespace, f"{meta.name}-{number}", finished=True)
            pod = Pod(meta=its_meta, roles=(role,), marks=role.template.marks, status=status)
            problem = f"A pod of {meta.described} was evicted or deleted."
            if number < given_up:
                yield Casualty(
                    pod, f"{problem} Nothing will replace it.", NO_TIME, Response.NONE, recovery.advice
                )
            else:
                yield Casualty(pod, problem, NO_TIME, recovery.failed)


def with_replacements(family: Family, lost: Sequence[Casualty], job: JobShape) -> Family | None:
    """The job as it will be once these pods have been created again. None if their roles don't show."""
    gone = {each.pod.meta.key for each in lost}
    pods = [pod for pod in family.pods if pod.meta.key not in gone]
    for pod in (each.pod for each in lost):
        size = pod.template.size.requests
        roles = [each for each in job.roles if len(job.roles) == 1 or each.template.size.requests == size]
        if len(needs := {each.template.needs for each in roles}) != 1:
            return None
        meta = replace(pod.meta, phase="Pending", finished=False, terminating=False)
        status = replace(pod.status, node="", needs=needs.pop(), conditions=())
        pods.append(replace(pod, meta=meta, bound=False, status=status))
    return replace(family, pods=pods)
