"""Rules on whether a gang's minimum fits under the ceilings that are configured for it."""

from collections.abc import Iterator

from msgspec import Struct

from webhook.fit.quotas import counted_by, demand_on, fit_quota, waves_of
from webhook.fit.verdicts import Never
from webhook.model.finding import Fault, Mode
from webhook.model.queue import Ceiling
from webhook.model.value import CERTAIN, Basis
from webhook.plan.gang import Gang
from webhook.plan.gang_plan import EVERY_FORM, Form, GangPlan
from webhook.plan.rule import Nature, rule
from webhook.wording import amount_of, format_quantity, in_total, pods, quoted

_FEWER_PODS = "Ask for fewer or smaller pods"


class _Excess(Struct, frozen=True, gc=False):
    stated: str
    """The start of a message: what asks for too much."""
    field: str
    fix: str
    basis: Basis


def smaller_gang(plan: GangPlan, gang: Gang) -> str:
    """A job that needs all of its ranks would start under a lower minimum, and then do no work."""
    settable = gang.minimum and gang.minimum.field and gang.needs > 1 and not plan.ranks
    return "Lower the minimum or the pods' requests" if settable else _FEWER_PODS


def _basis(gang: Gang, prices: list[int], limit: int) -> Basis:
    """That the minimum's pods are placed together. It doesn't matter if no one pod fits by itself."""
    if all(price > limit for price in prices):
        return Basis(gang.basis.objects) + gang.sizes_basis
    return (
        gang.basis + gang.enforcement + (gang.minimum.basis if gang.minimum else Basis()) + gang.sizes_basis
    )


def _excesses(plan: GangPlan, gang: Gang, ceiling: Ceiling, resource: str, limit: int) -> Iterator[_Excess]:
    reserved, field = gang.reserved, gang.minimum.field if gang.minimum else ""
    held = reserved.value.get(resource, 0) if reserved else 0
    if reserved and reserved.written and held > limit:
        stated = f"The gang reserves {amount_of(resource, held)}"
        yield _Excess(stated, reserved.field, "Reserve less", gang.basis + ceiling.reservation)
    prices = [member.charged.get(resource, 0) for member in gang.members]
    least, by_release = gang.cheapest(prices), CERTAIN
    if least <= limit and gang.claims_devices and (claimed := plan.demand.claimed(gang)):
        prices = [price + more.get(resource, 0) for price, more in zip(prices, claimed[0], strict=True)]
        least, by_release = gang.cheapest(prices), claimed[1]
    if least > limit:
        stated = f"{gang.stated()}{in_total(resource, least)}"
        yield _Excess(stated, field, smaller_gang(plan, gang), by_release + _basis(gang, prices, limit))
    if reserved and not reserved.written and held > limit:
        stated = f"{gang.stated()}, for which the operator reserves {amount_of(resource, held)}"
        yield _Excess(stated, field, _FEWER_PODS, gang.basis + reserved.basis + ceiling.reservation)


@rule(
    "gang-exceeds-queue",
    Mode.DENY,
    EVERY_FORM,
    summary="The gang's minimum resources are above the Volcano Queue's capability, or an ancestor's. Only "
    "a warning where the plugin that enforces it is off, or where other queues' guarantees leave too little.",
    reason="The gang can't be enqueued even when the queue is empty.",
    example="A Volcano Job needs five pods of one GPU each at once, in a queue with a capability of three.",
    fix="Ask for fewer or smaller pods, or use a larger queue.",
)
def gang_exceeds_queue(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        queue, minimum = gang.queue, gang.minimum
        if queue is None or not queue.status.ceilings or minimum is None or minimum.value is None:
            continue
        found: dict[str, Fault] = {}
        for ceiling in queue.status.ceilings:
            for resource, limit in ceiling.limits.items():
                for excess in _excesses(plan, gang, ceiling, resource, limit):
                    field = excess.field or queue.name.field
                    fault = Fault(
                        field,
                        f"{excess.stated}, but {ceiling.holder} is capped at "
                        f"{format_quantity(resource, limit)}.",
                        f"{excess.fix}, or {ceiling.alternative or 'use a larger queue'}.",
                        f"{queue.name.value}/{resource}/{ceiling.about}",
                        queue.name.basis + excess.basis + ceiling.basis,
                    )
                    # One fault for each resource: the first that is certain, or else the first.
                    if resource not in found or (found[resource].basis.guess and not fault.basis.guess):
                        found[resource] = fault
        yield from found.values()


@rule(
    "gang-exceeds-resource-quota",
    Mode.DENY,
    (Form.JOB, Form.GROUP),
    summary="The cheapest pods that meet the minimum are above the hard limit of a ResourceQuota that they "
    "fall under. A declared `minResources` doesn't count.",
    reason="The API server refuses the last pods, and the first ones wait for them while holding the quota.",
    example='A gang needs eight pods at once, in a namespace whose quota has `pods: "5"`.',
    fix="Ask for fewer or smaller pods, or have the quota raised.",
)
def gang_exceeds_resource_quota(plan: GangPlan) -> Iterator[Fault]:
    gangs = [gang for gang in plan.gangs if gang.waits_for_pods and gang.needs and gang.members]
    for quota in plan.resource_quotas() if gangs else ():
        for gang in gangs:
            scoped = [counted_by(plan, quota, member.role) for member in gang.members]
            for key, hard in quota.hard.items() if any(scoped) else ():
                prices = [
                    member.role.template.size.charge(key) if counted else 0
                    for member, counted in zip(gang.members, scoped, strict=True)
                ]
                if (least := gang.cheapest(prices)) > hard:
                    yield Fault(
                        (gang.minimum and gang.minimum.field) or f"{gang.members[0].role.template.path}spec",
                        f"{gang.stated()}{in_total(key, least)}, but ResourceQuota "
                        f"{quoted(quota.meta.name)} allows {format_quantity(key, hard)}.",
                        f"{smaller_gang(plan, gang)}, or have the quota raised.",
                        f"{quota.meta.name}/{key}",
                        sum(
                            dict.fromkeys(filter(None, scoped)),
                            _basis(gang, prices, hard) + Basis((quota.meta.key,)),
                        ),
                    )


@rule(
    "replicas-exceed-resource-quota",
    Mode.WARN,
    (Form.JOB,),
    summary="The minimum fits a ResourceQuota, but the pods that the job's controller creates at once don't.",
    reason="The API server refuses the rest. Volcano terminates such a job after about three minutes, and "
    "any other runs without those pods.",
    example='A Volcano Job has eight replicas and a minimum of three, under a quota of `pods: "5"`.',
    fix="Ask for fewer or smaller pods, or have the quota raised.",
    nature=Nature.FIT,
)
def replicas_exceed_resource_quota(plan: GangPlan) -> Iterator[Fault]:
    quotas = [] if plan.runs_elsewhere else list(plan.resource_quotas())
    if not quotas:
        return
    reported = {fault.about for fault in gang_exceeds_resource_quota.check(plan)}
    for demand in (demand_on(plan, quota, wave) for quota in quotas for wave in waves_of(plan)):
        quota = demand.quota
        for key, hard in quota.hard.items() if demand.counted else ():
            verdict = fit_quota(demand, key)
            if isinstance(verdict, Never) and (about := f"{quota.meta.name}/{key}") not in reported:
                reported.add(about)
                largest, _, scope = max(
                    demand.counted, key=lambda each: each[0].template.size.charge(key) * each[1]
                )
                field, total = largest.template.spec_field, sum(count for _, count, _ in demand.counted)
                yield Fault(
                    field,
                    f"This job has {pods(total)} at once"
                    f"{in_total(key, verdict.lack.needed)}, but "
                    f"ResourceQuota {quoted(quota.meta.name)} allows {format_quantity(key, hard)}.",
                    f"{_FEWER_PODS}, or have the quota raised.",
                    about,
                    scope + largest.template.size.basis + Basis((quota.meta.key,)),
                )
