"""Whether Kueue evicts one Workload to give its quota to another, and for whom it has."""

import re
from fractions import Fraction

from webhook.fit.verdicts import Fate
from webhook.model.group import Group
from webhook.schedulers.kueue.config import config_of
from webhook.schedulers.kueue.line import line_of
from webhook.schedulers.kueue.objects import ClusterQueue
from webhook.schedulers.kueue.quota_use import flavor_use, least_admitted
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.cause import name_of
from webhook.status.family import Family
from webhook.status.preemption import EVICTS, MAY_EVICT, SPARES, Preemption
from webhook.status.reader import Surroundings
from webhook.wording import quoted

PREEMPTED_FOR = r"Preempted to accommodate a workload \(UID: ([\w-]{1,64})"


def allowed_by(policy: str, workload: Group, victim: Group, outranks: bool) -> bool:
    is_newer_equal = workload.priority == victim.priority and workload.status.created < victim.status.created
    by_policy = {
        "Any": True,
        "LowerPriority": outranks,
        "LowerOrNewerEqualPriority": outranks or is_newer_equal,
    }
    return by_policy.get(policy, False)


def _title(queue: ClusterQueue) -> str:
    return f"ClusterQueue {quoted(queue.meta.name)}"


def _borrowed(
    workload: Group, victim: Group, up_to: Fate | None, around: Surroundings
) -> tuple[Fraction, Fraction]:
    """What the Workload's queue would borrow with it, and what the victim's does, as parts of the whole."""
    line, theirs = line_of(workload, around), line_of(victim, around)
    ours_most = theirs_most = Fraction(0)
    for flavor, amounts in status_of(victim).usage.items():
        for resource in amounts:
            use, needed = (
                flavor_use(line, flavor, resource, around),
                least_admitted(workload, resource, around),
            )
            if needed:
                whole = use.most or needed
                ours_most = max(ours_most, Fraction(use.borrowed(line.name, up_to) + needed, whole))
                theirs_most = max(theirs_most, Fraction(use.borrowed(theirs.name, up_to), whole))
    return ours_most, theirs_most


def _from_a_borrower(
    borrowed: tuple[Fraction, Fraction],
    queue: ClusterQueue,
    other: ClusterQueue,
    outranks: bool,
    shares_fairly: bool | None,
) -> Preemption:
    """For a queue whose policy lets it take from the other."""
    ours, theirs = borrowed
    # In a deeper tree, what counts is what the cohorts above the two queues borrow.
    sure = EVICTS if queue.parent == other.parent else MAY_EVICT
    if not theirs:
        return Preemption(False, f"{_title(other)} is within its own quota" if outranks else "")
    if not ours:
        return sure
    if shares_fairly is not False and ours * other.weight < theirs * queue.weight:
        return sure if shares_fairly else MAY_EVICT
    if shares_fairly:
        return Preemption(
            False, "under fair sharing its own queue would then have borrowed more, for its weight"
        )
    if not (queue.preemption and queue.preemption.while_borrowing):
        return Preemption(False, f"it would itself borrow, and {_title(queue)} has borrowWithinCohort: Never")
    return MAY_EVICT if outranks else SPARES


def preemption(family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
    victims = [each for each in holder.groups_of(WORKLOAD) if status_of(each).cluster_queue]
    if not (victims and (workloads := family.groups_of(WORKLOAD))):
        return SPARES
    workload, victim = workloads[0], victims[0]
    queue, other = line_of(workload, around).queue, line_of(victim, around).queue
    if queue is None or other is None or queue.preemption is None:
        return MAY_EVICT if outranks or queue is not other else SPARES
    policy = queue.preemption
    if queue is not other:
        today, later = (_borrowed(workload, victim, each, around) for each in (None, Fate.ENDS))
        if not (queue.parent and other.parent):
            return SPARES
        if not allowed_by(policy.in_cohort, workload, victim, outranks):
            has_claim = today[1] > 0 and (outranks or not today[0])
            return Preemption(
                False, f"{_title(queue)} has reclaimWithinCohort: {policy.in_cohort}" if has_claim else ""
            )
        config, _ = config_of(around.context_of(workload))
        now, then = (
            _from_a_borrower(each, queue, other, outranks, config.shares_fairly if config else None)
            for each in (today, later)
        )
        return Preemption(then.acts, now.why_not)
    if not allowed_by(policy.in_queue, workload, victim, outranks):
        return Preemption(
            False, f"{_title(queue)} has withinClusterQueue: {policy.in_queue}" if outranks else ""
        )
    is_above_quota = any(
        least_admitted(workload, resource, around) > allowance.nominal
        for (flavor, resource), allowance in queue.allowances.items()
        if flavor in status_of(victim).usage
    )
    return MAY_EVICT if is_above_quota else EVICTS


def last_eviction(family: Family, around: Surroundings) -> str:
    for workload in family.groups_of(WORKLOAD):
        evicted = workload.status.condition("Evicted")
        if evicted and evicted.reason == "Preempted":
            found = re.search(PREEMPTED_FOR, evicted.message)
            by_uid = around.once(
                last_eviction, lambda: {each.meta.uid: each for each in around.everywhere(WORKLOAD, Group)}
            )
            other = by_uid.get(found[1]) if found else None
            name = name_of(around.holder_of(other), family.namespace) if other else "another job"
            return f"Kueue preempted it for {name}."
    return ""
