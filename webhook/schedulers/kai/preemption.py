"""Whether KAI evicts one job for another, and for whom it has."""

import re
from collections.abc import Sequence

from webhook.fit.verdicts import Fate
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.schedulers.kai.ledger import charged, is_protected, ledger_of, queue_of
from webhook.schedulers.kai.objects import POD_GROUP, KaiQueue
from webhook.schedulers.kai.queues import queues_above
from webhook.status.cause import name_of
from webhook.status.family import Family, minimum_of
from webhook.status.preemption import EVICTS, MAY_EVICT, SPARES, Preemption
from webhook.status.reader import Surroundings
from webhook.status.waits import amount_or_no
from webhook.wording import quoted

PREEMPTED_BY = r"was preempted by (?:higher priority )?workload ([a-z0-9-]{1,63})/([a-z0-9.-]{0,252}[a-z0-9])"


def exceeded(has: Resources, limits: Resources) -> str:
    """The first resource of which a queue has more than that, if there is any."""
    return next((name for name, amount in has.items() if amount > limits.get(name, amount)), "")


def parting_queues(ours: Sequence[KaiQueue], theirs: Sequence[KaiQueue]) -> tuple[KaiQueue, KaiQueue] | None:
    """Two jobs are compared where their ways down the tree part. Each way is given from its leaf."""
    ways = zip(reversed(ours), reversed(theirs), strict=False)
    return next(((one, other) for one, other in ways if one is not other), None)


def _over_share(
    queue: KaiQueue, needed: Resources, group: Group, up_to: Fate | None, around: Surroundings
) -> str:
    """A clause, if the gang would take its own queue above its fair share."""
    ledger = ledger_of(group, around)
    has = {name: ledger.allocated(queue.meta.name, name, up_to) + amount for name, amount in needed.items()}
    found = ((name, ledger.fair_share(queue, name, up_to, amount)) for name, amount in needed.items())
    shares = {name: share for name, share in found if share is not None}
    if not (resource := exceeded(has, shares)):
        return ""
    most = amount_or_no(resource, shares[resource]) if shares[resource] else "nothing"
    return f"it would take queue {quoted(queue.meta.name)} above its fair share of {most}"


def _reclaim(family: Family, group: Group, theirs: Group, outranks: bool, around: Surroundings) -> Preemption:
    ours_up, theirs_up = (queues_above(queue_of(each), around.lookups) for each in (group, theirs))
    if not (parting := parting_queues(ours_up, theirs_up)):
        return MAY_EVICT
    ledger, rival = ledger_of(group, around), parting[1]
    # An elastic job reclaims for its minimum first.
    first = family.unplaced[: max(minimum_of(group) - len(family.active) + len(family.unplaced), 1)]
    needed = {name: amount for name, amount in charged(first, around).items() if amount}

    def is_over_quota(up_to: Fate | None) -> bool:
        has = {each: ledger.allocated(rival.meta.name, each, up_to) for each in needed}
        return bool(exceeded(has, rival.quota))

    if not is_over_quota(None):
        return Preemption(False, f"queue {quoted(rival.meta.name)} is within its quota" if outranks else "")
    why_not = _over_share(ours_up[0], needed, group, None, around)
    if not is_over_quota(Fate.ENDS) or _over_share(ours_up[0], needed, group, Fate.ENDS, around):
        return Preemption(False, why_not)
    # It takes only what is above the other queue's share, which may not be enough.
    return Preemption(None, why_not)


def preemption(family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
    if not (groups := family.groups_of(POD_GROUP)):
        return MAY_EVICT
    if not (theirs := holder.groups_of(POD_GROUP)):
        return Preemption(False, "KAI evicts only the pods that it schedules" if outranks else "")
    if is_protected(theirs[0], around.context_of(theirs[0])):
        return Preemption(False, "KAI never evicts work that is non-preemptible" if outranks else "")
    if queue_of(groups[0]) == queue_of(theirs[0]):
        return EVICTS if outranks else SPARES
    return _reclaim(family, groups[0], theirs[0], outranks, around)


def last_eviction(family: Family, around: Surroundings) -> str:
    said = [
        each.said for each in around.events_of(*family.groups_of(POD_GROUP)) if each.said.reason == "Evict"
    ]
    if not said:
        return ""
    if not (found := re.search(PREEMPTED_BY, said[-1].message)):
        return "KAI evicted its pods."
    other = around.lookups.find((POD_GROUP, found[1], found[2]), Group)
    name = name_of(around.holder_of(other), family.namespace) if other else "another job"
    return f"KAI evicted its pods for {name}."
