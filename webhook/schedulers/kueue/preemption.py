"""Whether Kueue evicts one Workload to give its quota to another, and for whom it has."""

import re
from collections.abc import Mapping
from fractions import Fraction

from webhook.fit.verdicts import Fate
from webhook.model.group import Group
from webhook.schedulers.kueue.config import config_of
from webhook.schedulers.kueue.line import line_of, queued_since
from webhook.schedulers.kueue.objects import ClusterQueue
from webhook.schedulers.kueue.quota_use import flavor_use, least_admitted
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.cause import name_of
from webhook.status.family import Family
from webhook.status.preemption import EVICTS, MAY_EVICT, SPARES, Preemption
from webhook.status.reader import Surroundings
from webhook.wording import quoted

QuotaEntry = tuple[str, str]
"""A flavor and a resource."""

PREEMPTED_FOR = r"Preempted to accommodate a workload \(UID: ([\w-]{1,64})"


def allowed_by(policy: str, ours: tuple[int, float], theirs: tuple[int, float]) -> bool:
    """Each Workload is given by its priority, and by since when it is queued."""
    by_policy = {
        "Any": True,
        "LowerPriority": ours[0] > theirs[0],
        "LowerOrNewerEqualPriority": (ours[0], theirs[1]) > (theirs[0], ours[1]),
    }
    return by_policy.get(policy, False)


def borrowing(
    queue: ClusterQueue, used: Mapping[QuotaEntry, int], wholes: Mapping[QuotaEntry, int]
) -> Fraction:
    """The most that the queue has above its own quota of any of these, as a part of all there is of it."""
    above = (
        (amount - (its.nominal if (its := queue.allowances.get(entry)) else 0), entry)
        for entry, amount in used.items()
    )
    return max(
        (Fraction(each, wholes[entry] or each) for each, entry in above if each > 0), default=Fraction(0)
    )


def _title(queue: ClusterQueue) -> str:
    return f"ClusterQueue {quoted(queue.meta.name)}"


def _borrowed(
    workload: Group,
    victim: Group,
    queues: tuple[ClusterQueue, ClusterQueue],
    up_to: Fate | None,
    around: Surroundings,
) -> tuple[Fraction, Fraction]:
    """What the Workload's queue would borrow with it, and what the victim's does, with that fate gone."""
    line, (queue, other) = line_of(workload, around), queues
    entries = (
        (flavor, resource) for flavor, amounts in status_of(victim).usage.items() for resource in amounts
    )
    needed = {entry: amount for entry in entries if (amount := least_admitted(workload, entry[1], around))}
    uses = {entry: flavor_use(line, *entry, around) for entry in needed}
    wholes = {entry: use.most or needed[entry] for entry, use in uses.items()}
    ours = {entry: use.used(queue.meta.name, up_to) + needed[entry] for entry, use in uses.items()}
    theirs = {entry: use.used(other.meta.name, up_to) for entry, use in uses.items()}
    return borrowing(queue, ours, wholes), borrowing(other, theirs, wholes)


def from_a_borrower(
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
            False, "under fair sharing its own queue would then have a larger share than that job's queue"
        )
    if not (queue.preemption and queue.preemption.while_borrowing):
        return Preemption(
            False, f"it would have to borrow quota itself, and {_title(queue)} has borrowWithinCohort: Never"
        )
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
    # The caller may ask what a higher priority would do, so `outranks` stands for the two priorities.
    is_equal = workload.priority == victim.priority
    ranks = (1 if outranks else 0 if is_equal else -1, queued_since(workload)), (0, queued_since(victim))
    if queue is not other:
        today, later = (
            _borrowed(workload, victim, (queue, other), each, around) for each in (None, Fate.ENDS)
        )
        if not (queue.parent and other.parent):
            return SPARES
        if not allowed_by(policy.in_cohort, *ranks):
            has_claim = today[1] > 0 and (outranks or not today[0])
            return Preemption(
                False, f"{_title(queue)} has reclaimWithinCohort: {policy.in_cohort}" if has_claim else ""
            )
        config, _ = config_of(around.context_of(workload))
        now, then = (
            from_a_borrower(each, queue, other, outranks, config.shares_fairly if config else None)
            for each in (today, later)
        )
        return Preemption(then.acts, now.why_not)
    if not allowed_by(policy.in_queue, *ranks):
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
