"""Who has a named group: the Volcano Jobs that claim it, and the pods that are in it.

Two jobs that are sent together are both marked, since neither is stored when the other is admitted. So the
choice between them is made for their pods, from stored objects alone, and every replica makes the same one.
"""

from collections import Counter
from heapq import nsmallest

from msgspec.structs import replace

from webhook.model.finding import NAMED_GROUP
from webhook.model.record import Kind, Record, owned_tag
from webhook.model.shape import JobShape, Pod, PodList
from webhook.plan.context import Context
from webhook.schedulers.volcano.keys import GROUP_NAME
from webhook.schedulers.volcano.objects import VolcanoPodGroup
from webhook.store.view import Gap

_JOB_NAME = "volcano.sh/job-name"
# A failed pod counts towards no group's minimum.
PODS_OF_JOB = Kind(
    group="",
    name="Pod",
    plural="pods",
    versions=("v1",),
    read=lambda obj, meta: Record(meta=meta),
    custom=False,
    pod_label=_JOB_NAME,
    field_selector="status.phase!=Failed",
)
# The selector becomes `label!=value`, which also takes the pods that lack the label.
OTHERS_SUCCEEDED_PODS = replace(
    PODS_OF_JOB, pod_label=f"{_JOB_NAME}!", field_selector="status.phase=Succeeded"
)
POD_QUERIES = (PODS_OF_JOB, OTHERS_SUCCEEDED_PODS)
# Each one costs a query for its pods.
_MAX_OTHER_CLAIMANTS = 16


def group_of_pods(job: JobShape, named: str, context: Context) -> str:
    """The group that a job has started in, or blank if it has no pods.

    An outage can leave some in each group. Then those that have a node decide, or else the named group wins.
    """
    owned = context.live_pods(PODS_OF_JOB, job.meta.name, owned_tag(job.meta.uid)) if job.meta.uid else ()
    groups = [
        (mark.value, pod.bound)
        for pod in owned
        if not pod.meta.terminating and pod.meta.phase != "Failed"
        if (mark := pod.meta.marks.get(GROUP_NAME))
    ]
    bound = Counter(name for name, is_bound in groups if is_bound)
    return max((name for name, _ in groups), key=lambda name: (bound[name], name == named), default="")


def _turn(job: JobShape) -> tuple[bool, str, str]:
    """Creation times are whole seconds, so names break a tie. A job that isn't stored yet comes last."""
    return not job.created, job.created, job.meta.name


def earlier_claimant(job: JobShape, named: str, context: Context) -> JobShape | None:
    """Another job that has the group. One whose pods are there already comes before one that is older."""
    tag, meta = NAMED_GROUP.tag(named), job.meta
    others = [
        other
        for each in (tag, f"finished:{tag}")
        for other in context.lookups.each(meta.kind, meta.namespace, JobShape, each)
        if other.meta.name != meta.name
    ]
    is_inside = bool(others) and group_of_pods(job, named, context) == named
    for other in nsmallest(_MAX_OTHER_CLAIMANTS, others, key=lambda each: (each.meta.finished, _turn(each))):
        theirs, is_older = group_of_pods(other, named, context), _turn(other) < _turn(job)
        if theirs == named and (is_older or not is_inside):
            return other
        if not theirs and is_older and not is_inside and not other.meta.finished:
            return other
    return None


def has_leftover_pods(group: VolcanoPodGroup, job: JobShape, context: Context) -> bool:
    """Whether other jobs' Succeeded pods are in the group. Volcano counts those towards its minimum."""
    name = group.meta.name
    sample = context.lookups.find(context.key(OTHERS_SUCCEEDED_PODS, job.meta.name or name), PodList)
    pods = sample.pods if sample else context.pods_tagged(GROUP_NAME.tag(name))
    if any(_is_left_over(pod, name, job, context) for pod in pods):
        return True
    # The status lags behind a job's deletion, so it counts only where the pods can't all be seen.
    return group.has_succeeded_pods and not (sample and len(sample.pods) < PodList.MOST)


def _is_left_over(pod: Pod, group: str, job: JobShape, context: Context) -> bool:
    mark, owner = pod.meta.marks.get(GROUP_NAME), pod.meta.owner
    if pod.meta.phase != "Succeeded" or pod.meta.terminating or mark is None or mark.value != group:
        return False
    if owner is None or owner.kind is None:
        return True
    # The pods of a job that has been deleted are about to follow it.
    key = context.key(owner.kind, owner.name)
    return key != job.meta.key and context.lookups.get(key) is not Gap.ABSENT
