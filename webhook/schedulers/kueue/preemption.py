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


def _allows(policy: str, workload: Group, victim: Group, outranks: bool) -> bool:
    is_newer_equal = workload.priority == victim.priority and workload.status.created < victim.status.created
    by_policy = {
        "Any": True,
        "LowerPriority": outranks,
        "LowerOrNewerEqualPriority": outranks or is_newer_equal,
    }
    return by_policy.get(policy, False)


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
            if needed and use.most:
                ours_most = max(ours_most, Fraction(use.borrowed(line.name, up_to) + needed, use.most))
                theirs_most = max(theirs_most, Fraction(use.borrowed(theirs.name, up_to), use.most))
    return ours_most, theirs_most


def _from_a_borrower(
    workload: Group,
    victim: Group,
    queue: ClusterQueue,
    other: ClusterQueue,
    outranks: bool,
    around: Surroundings,
) -> Preemption:
    config, _ = config_of(around.context_of(workload))
    policy, title = queue.preemption, f"ClusterQueue {quoted(queue.meta.name)}"
    assert policy is not None
    ours_today, theirs_today = _borrowed(workload, victim, None, around)
    if not _allows(policy.in_cohort, workload, victim, outranks):
        has_claim = theirs_today > 0 and (outranks or not ours_today)
        return Preemption(False, f"{title} has reclaimWithinCohort: {policy.in_cohort}" if has_claim else "")
    ours, theirs = _borrowed(workload, victim, Fate.ENDS, around)
    # In a deeper tree, what counts is what the cohorts above the two queues borrow.
    sure = EVICTS if queue.parent == other.parent else MAY_EVICT
    if not theirs:
        within = f"ClusterQueue {quoted(other.meta.name)} is within its own quota"
        return Preemption(False, within if outranks and not theirs_today else "")
    if not ours:
        return sure
    if config is None or config.shares_fairly:
        if ours * other.weight < theirs * queue.weight:
            return sure if config else MAY_EVICT
        if config:
            return Preemption(
                False, "under fair sharing its own queue would then have borrowed more, for its weight"
            )
    if not policy.while_borrowing:
        return Preemption(False, f"it would itself borrow, and {title} has borrowWithinCohort: Never")
    return MAY_EVICT if outranks else SPARES


def preemption(family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
    victims = [each for each in holder.groups_of(WORKLOAD) if status_of(each).cluster_queue]
    if not (victims and (workloads := family.groups_of(WORKLOAD))):
        return SPARES
    workload, victim = workloads[0], victims[0]
    queue, other = line_of(workload, around).queue, line_of(victim, around).queue
    if queue is None or other is None or queue.preemption is None:
        return MAY_EVICT if outranks or queue is not other else SPARES
    if queue is not other:
        return _from_a_borrower(workload, victim, queue, other, outranks, around) if queue.parent else SPARES
    policy, title = queue.preemption, f"ClusterQueue {quoted(queue.meta.name)}"
    if not _allows(policy.in_queue, workload, victim, outranks):
        return Preemption(False, f"{title} has withinClusterQueue: {policy.in_queue}" if outranks else "")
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
