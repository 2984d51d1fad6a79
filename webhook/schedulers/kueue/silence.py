"""The steps that Kueue takes at once, so that a missing one shows that Kueue is away."""

import re
from functools import partial

from webhook.model.group import Group
from webhook.schedulers.kueue.line import line_of, was_tried, workloads_by_queue
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.cause import name_of
from webhook.status.family import Family
from webhook.status.reader import Surroundings
from webhook.status.silence import Silence
from webhook.wording import capitalized, quoted

_RUNS = "Kueue's controller manager is running"
# From what Kueue says of a Workload for whose sake it keeps others waiting.
_STALLS = "PodsReady condition|Pending the preemption"
_ADMISSION_GATE = "kueue.x-k8s.io/admission"


def _is_stalled(around: Surroundings) -> bool:
    refusals = (
        each.status.condition("QuotaReserved", "False") for each in around.everywhere(WORKLOAD, Group)
    )
    return any(each and re.search(_STALLS, each.message) for each in refusals)


def _has_a_head(queue: str, around: Surroundings) -> bool:
    members = workloads_by_queue(around).get(queue, ())
    return any(was_tried(each) and not status_of(each).cluster_queue for each in members)


def _never_tried(workload: Group, around: Surroundings) -> Silence | None:
    """A running Kueue doesn't try those behind the head of a strict line, or any while it is stalled."""
    line = line_of(workload, around)
    if was_tried(line.spokesman(workload)) or line.holds_up(workload) or not around.knows_all(WORKLOAD, ""):
        return None
    has_a_head = partial(_has_a_head, line.name, around)
    if line.is_strict is not False and around.once((_has_a_head, line.name), has_a_head):
        return None
    if around.once(_is_stalled, partial(_is_stalled, around)):
        return None
    problem = f"Kueue hasn't admitted Workload {quoted(workload.meta.name)}, and hasn't said why."
    return Silence(problem, _RUNS, workload.status.created)


def _quota_of_an_ended_job(around: Surroundings) -> tuple[Group, float] | None:
    """A Workload whose job has ended, and when that was, if Kueue has written on no Workload since."""
    workloads = around.everywhere(WORKLOAD, Group)
    last_word = max((each.status.last_change for each in workloads), default=0)
    for workload in (each for each in workloads if each.meta.is_active and status_of(each).cluster_queue):
        job = around.lookups.owner(workload.meta)
        if job and (job.meta.finished or job.status.is_ending) and job.status.last_change >= last_word:
            return workload, job.status.last_change
    return None


def _not_started(family: Family, workload: Group, around: Surroundings) -> Silence | None:
    gated = [pod.status.created for pod in family.unplaced if _ADMISSION_GATE in pod.status.gates]
    if not (gated or family.head.meta.suspended):
        return None
    # An admission check may have sent the job to another cluster, and it then stays suspended here.
    if (queue := line_of(workload, around).queue) is None or queue.admission_checks:
        return None
    step = "lifted its pods' gate" if gated else "resumed it"
    since = max(workload.status.last_change, family.head.status.last_change, *gated)
    return Silence(f"Kueue has admitted it, and hasn't {step}.", _RUNS, since)


def silence_of(family: Family, around: Surroundings) -> Silence | None:
    workloads = family.groups_of(WORKLOAD)
    waiting = [each for each in workloads if not each.status.condition("Admitted")]
    if not waiting:
        # Kueue suspends a job that it evicts before it takes the admission back.
        is_in = len(workloads) == 1 and not workloads[0].status.condition("Evicted")
        return _not_started(family, workloads[0], around) if is_in else None
    if ended := around.once(_quota_of_an_ended_job, partial(_quota_of_an_ended_job, around)):
        job = name_of(around.holder_of(ended[0]), family.namespace)
        return Silence(
            f"{capitalized(job)} has finished, and Kueue hasn't taken its quota back.", _RUNS, ended[1]
        )
    return _never_tried(waiting[0], around)
