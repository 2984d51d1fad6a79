"""Whether KAI evicts one job for another, and for whom it has."""

import re

from webhook.fit.verdicts import Fate
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.schedulers.kai.ledger import charged, is_protected, ledger_of, queue_of
from webhook.schedulers.kai.objects import POD_GROUP, KaiQueue
from webhook.schedulers.kai.queues import queues_above
from webhook.status.cause import name_of
from webhook.status.family import Family
from webhook.status.preemption import EVICTS, MAY_EVICT, SPARES, Preemption
from webhook.status.reader import Surroundings
from webhook.wording import amount_of, quoted

PREEMPTED_BY = r"was preempted by (?:higher priority )?workload ([a-z0-9-]{1,63})/([a-z0-9.-]{0,252}[a-z0-9])"


def _over_share(
    queue: KaiQueue, needed: Resources, group: Group, up_to: Fate | None, around: Surroundings
) -> str:
    """A clause, if the gang would take its own queue above its fair share."""
    ledger = ledger_of(group, around)
    for resource, amount in needed.items():
        share = ledger.fair_share(queue, resource, up_to)
        if share is not None and ledger.allocated(queue.meta.name, resource, up_to) + amount > share:
            most = amount_of(resource, share)
            return f"it would take queue {quoted(queue.meta.name)} above its fair share of {most}"
    return ""


def _reclaim(family: Family, group: Group, theirs: Group, outranks: bool, around: Surroundings) -> Preemption:
    ours_up, theirs_up = (queues_above(queue_of(each), around.lookups) for each in (group, theirs))
    # The two are compared where their ways up the tree part.
    rival = next((each for each in reversed(theirs_up) if each not in ours_up), None)
    if not ours_up or rival is None:
        return MAY_EVICT
    ledger = ledger_of(group, around)
    needed = {name: amount for name, amount in charged(family.unplaced, around).items() if amount}

    def is_over_quota(up_to: Fate | None) -> bool:
        limited = (each for each in needed if each in rival.quota)
        return any(ledger.allocated(rival.meta.name, each, up_to) > rival.quota[each] for each in limited)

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
