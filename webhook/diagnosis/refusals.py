"""Why a job has fewer pods than it should, where no rule has said."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from webhook.diagnosis import causes
from webhook.diagnosis.headcount import Headcount
from webhook.diagnosis.phrases import QUOTA_EXCEEDED, refusal_in
from webhook.diagnosis.reads import INVALID_SPEC, is_creation_failure
from webhook.diagnosis.today import Today
from webhook.fit.amounts import AmountVerdict, Shortfall, Stock, fit_all, fit_amount, todays_stock
from webhook.fit.quotas import charged_to, demand_on, waves_of
from webhook.fit.verdicts import Fate
from webhook.jobs.pod import POD
from webhook.model.cluster import RESOURCE_QUOTA, Quota
from webhook.model.event import Event
from webhook.model.quantity import Resources, total
from webhook.model.shape import Pod
from webhook.plan.gang_plan import GangPlan
from webhook.status.cause import Cause, State, unsettled
from webhook.status.family import Family
from webhook.status.waits import amount_or_no, prove_wait
from webhook.wording import amount_of, quoted


def _expected_refusals(family: Family) -> Iterator[str]:
    """The webhooks that turn pods away for now, as a step of starting the job."""
    for job in (family.head, *family.parts) if family.pods else ():
        yield from job.meta.kind.expected_refusals
    for group in family.held_groups:
        yield from family.reader_of(group).expected_refusals


def latest_refusal(family: Family, events: Sequence[Event]) -> str:
    """The API server's reason for refusing the job's pods, if a controller has passed one on."""
    # Events outlive the problem. A pod that was created after one shows that it is over.
    newest = max((pod.status.created for pod in family.pods), default=0)
    said = (
        *(job.status.condition("ReplicaFailure") for job in (family.head, *family.parts)),
        *(
            each.said
            for each in reversed(events)
            if each.last_seen >= newest and is_creation_failure(each.said.reason)
        ),
        family.head.status.failure,
    )
    expected = [f'"{webhook}"' for webhook in _expected_refusals(family)]
    refusals = (refusal_in(each.message) for each in said if each)
    return next((each for each in refusals if each and not any(name in each for name in expected)), "")


def _stock(quota: Quota, key: str, up_to: Fate, today: Today) -> Stock:
    pods = (each for each in today.lookups.each(POD, quota.meta.namespace, Pod) if not each.meta.finished)
    holdings = [
        today.holding(pod, charges) for pod in pods if (charges := charged_to(quota, pod.template)).get(key)
    ]
    return todays_stock(key, quota.hard[key], quota.used.get(key, 0), holdings, up_to, Fate.MAY_END)


def _still_needed(
    family: Family, plan: GangPlan, quota: Quota, count: Headcount, is_refused: bool
) -> Resources:
    """What the pods that are due, and don't exist, would count against the quota."""
    first, *later = (demand_on(plan, quota, wave) for wave in waves_of(plan))
    if count.wanted - count.missing < first.pods or not later:
        own = total((charged_to(quota, pod.template), 1) for pod in family.active)
        return {key: first.charge(key) - own.get(key, 0) for key in quota.hard}
    # Only a refusal shows that a later step is due, and not which. It takes at least one pod of one.
    next_pods = [charged_to(quota, role.template) for each in later for role, _, _ in each.counted]
    return (
        {key: min(each[key] for each in next_pods) for key in quota.hard} if is_refused and next_pods else {}
    )


def _full_quota(family: Family, quota: Quota, needed: Resources, today: Today) -> Cause | None:
    def ask(up_to: Fate) -> AmountVerdict:
        short = (key for key, amount in needed.items() if amount > 0)
        stocks = (
            today.once((quota.meta.key, key, up_to), partial(_stock, quota, key, up_to, today))
            for key in short
        )
        return fit_all(fit_amount(needed[each.resource], each, family.holder) for each in stocks)

    def describe(lack: Shortfall, key: str) -> str:
        return (
            f"ResourceQuota {quoted(quota.meta.name)} has {amount_or_no(key, lack.available)} free, "
            f"and the pods that the job has yet to create need {amount_of(key, lack.needed)}."
        )

    is_full = any(
        amount > 0 and amount > quota.hard[key] - quota.used.get(key, 0) for key, amount in needed.items()
    )
    return prove_wait(ask, describe, causes.QUOTA_FULL, family.namespace) if is_full else None


def refused_pods(
    family: Family, count: Headcount, plan: GangPlan | None, events: Sequence[Event], today: Today
) -> Cause | None:
    refusal = latest_refusal(family, events)
    is_held = family.head.meta.suspended or family.held_groups
    if not count.missing or (is_held and not refusal):
        return None
    if refusal and not re.fullmatch(QUOTA_EXCEEDED, refusal):
        problem = f"The API server refuses its pods: {refusal}."
        return Cause(State.STUCK, "pods-refused", problem, "Correct the pod template, or what it refers to.")
    # The quota's own figures decide, since an Event may be gone, or be out of date.
    for quota in today.lookups.each(RESOURCE_QUOTA, family.namespace, Quota):
        needed = _still_needed(family, plan, quota, count, bool(refusal)) if plan else {}
        if cause := _full_quota(family, quota, needed, today):
            return cause
    if refusal:
        if not today.knows_all(RESOURCE_QUOTA, family.namespace):
            today.note_unread(RESOURCE_QUOTA)
        return unsettled(f"The API server refused its last pod: {refusal}. That may have been fixed since.")
    if not family.pods and any(each.said.reason in INVALID_SPEC for each in events):
        return causes.SPEC_REFUSED.of("Its operator finds the job invalid, and creates no pods.")
    return None
