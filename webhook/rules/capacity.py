"""Rules on whether a gang's minimum fits under the ceilings that are configured for it."""

from collections.abc import Iterator

from webhook.context.demand import Demand, demands
from webhook.context.queues import lineage, resolved_queues
from webhook.context.subject import Subject
from webhook.model.cluster import RESOURCE_QUOTA, Quota
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Group, Job
from webhook.model.quantity import format_quantity
from webhook.model.queue import CappedQueue
from webhook.model.wording import clipped, quoted
from webhook.rules.rule import UNDER_A_GANG_SCHEDULER, rule


def _smaller_gang(demand: Demand) -> str:
    settable = demand.minimum.field and demand.count > 1
    return "Lower the minimum or the pods' requests" if settable else "Ask for fewer or smaller pods"


def _amount(resource: str, value: int) -> str:
    return f"{format_quantity(resource, value)} {clipped(resource)}"


def _excess(demand: Demand, resource: str, limit: int, queue_field: str) -> tuple[str, str, str, bool] | None:
    """The field to blame, what it asks for, the fix, and whether that is certain to block the gang."""
    declared, job = demand.declared, demand.job
    if declared and (asked := declared.value.get(resource, 0)) > limit:
        return declared.field, f"{declared.field} has {_amount(resource, asked)}", "Lower it", True
    field = demand.minimum.field or queue_field
    if (least := demand.least(resource)) > limit:
        return (
            field,
            f"{demand.stated()}, which takes {_amount(resource, least)}",
            _smaller_gang(demand),
            True,
        )
    if job and demand.reserves and (held := demand.reserves.get(resource, 0)) > limit:
        asks = f"{demand.stated()}, for which the operator reserves {_amount(resource, held)}"
        return field, asks, "Ask for fewer or smaller pods", not job.operator.reserves_vary
    return None


@rule(
    "gang-exceeds-queue",
    Mode.DENY,
    UNDER_A_GANG_SCHEDULER,
    summary="The gang's minimum resources are above the Volcano Queue's capability, or an ancestor's. Only "
    "a warning where the plugin that enforces it is off.",
    reason="The gang can't be enqueued even when the queue is empty.",
    example="A Volcano Job needs five pods of one GPU each at once, in a queue with a capability of three.",
    fix="Lower the minimum or the requests, or use a larger queue.",
)
def gang_exceeds_queue(subject: Subject) -> Iterator[Fault]:
    for demand in demands(subject):
        for ref, queue in resolved_queues(subject):
            via = demand.joined.meta.name if demand.joined else ""
            if not isinstance(queue, CappedQueue) or ref.scheduler is not demand.scheduler or ref.via != via:
                continue
            reported = set()
            for limiting in lineage(subject, queue):
                for resource, limit in limiting.capability.items():
                    excess = None if resource in reported else _excess(demand, resource, limit, ref.field)
                    if excess is None:
                        continue
                    reported.add(resource)
                    field, asks, fix, certain = excess
                    config = subject.config(demand.scheduler)
                    enforced = config is None or (
                        config.limits_queues and (limiting is queue or config.hierarchical)
                    )
                    whose = "queue" if limiting is queue else "parent queue"
                    named_in = "" if field in asks else f" ({field})"
                    yield Fault(
                        field,
                        f"{asks}, but {whose} {quoted(limiting.meta.name)}{named_in} is capped at "
                        f"{format_quantity(resource, limit)}. {fix}, or use a larger queue.",
                        about=f"{ref.name}/{resource}",
                        fatal=certain and enforced,
                    )


@rule(
    "gang-exceeds-resource-quota",
    Mode.DENY,
    (Job, Group),
    summary="The cheapest pods that meet the minimum are above the hard limit of an unscoped ResourceQuota. "
    "A declared `minResources` doesn't count.",
    reason="The API server refuses the last pods, and the first ones wait for them while holding the quota.",
    example='A gang needs eight pods at once, in a namespace whose quota has `pods: "5"`.',
    fix="Lower the minimum or the requests, or have the quota raised.",
)
def gang_exceeds_resource_quota(subject: Subject) -> Iterator[Fault]:
    for demand in demands(subject):
        if not demand.roles:
            continue
        for quota in subject.lookups.each(RESOURCE_QUOTA, subject.meta.namespace, Quota):
            for key, hard in quota.hard.items() if not quota.scopes else ():
                least = demand.cheapest([role.template.size.charge(key) for role in demand.roles])
                if least > hard:
                    yield Fault(
                        demand.minimum.field or f"{demand.roles[0].template.path}spec",
                        f"{demand.stated()}, which takes {_amount(key, least)}, but "
                        f"ResourceQuota {quoted(quota.meta.name)} allows {format_quantity(key, hard)}. "
                        f"{_smaller_gang(demand)}, or have the quota raised.",
                        about=f"{quota.meta.name}/{key}",
                    )
