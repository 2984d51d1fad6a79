"""Rules on whether a queue takes the work. Each scheduler finds and words its own queues' obstacles."""

from collections.abc import Iterator

from webhook.model.finding import Fault, Mode
from webhook.model.queue import Queue
from webhook.plan.gang_plan import EVERY_FORM, GangPlan
from webhook.plan.messages import in_queue
from webhook.plan.rule import rule
from webhook.wording import quoted


@rule(
    "queue-not-found",
    Mode.DENY,
    EVERY_FORM,
    summary="There is no such Volcano Queue, LocalQueue, or ClusterQueue behind the LocalQueue.",
    reason="The job would wait, with nothing to say why, until the queue appears.",
    example="A PodGroup has `queue: smal`.",
    fix="Correct the name, or create the queue before what uses it. Where they can't be applied in order, "
    "set this rule to `warn`.",
)
def queue_not_found(plan: GangPlan) -> Iterator[Fault]:
    return plan.queue_faults("queue-not-found")


@rule(
    "queue-not-leaf",
    Mode.DENY,
    EVERY_FORM,
    summary="The Volcano Queue has children. Only a warning where hierarchical capacity is off.",
    reason="Only leaf queues take work, and one group in a parent queue can stop allocation in all queues.",
    example="A PodGroup names queue `division`, which is the parent of `squad`.",
    fix="Use one of its children.",
)
def queue_not_leaf(plan: GangPlan) -> Iterator[Fault]:
    return plan.queue_faults("queue-not-leaf")


@rule(
    "queue-mismatch",
    Mode.DENY,
    EVERY_FORM,
    summary="A group, Workload or pod names another queue than its owning job does; or a job or pod, than "
    "the ownerless group that it joins. On Kueue and KAI, a pod template that differs from its job gets a "
    "warning.",
    reason="Only the group's or Workload's queue counts, so the work is charged where its author didn't "
    "mean.",
    example="An MPIJob names queue `small`, and its PodGroup is in `default`.",
    fix="Name the same queue in both.",
)
def queue_mismatch(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        for conflict in gang.queue_conflicts:
            templates = (each.role.template.path for each in plan.pods)
            is_a_templates = any(path and conflict.own.field.startswith(path) for path in templates)
            who = "A pod template" if is_a_templates else plan.this
            yield Fault(
                conflict.own.field,
                f"{in_queue(who, Queue(conflict.own))}, but {conflict.holder} is in queue "
                f"{quoted(conflict.theirs)}.",
                f"Name the same queue, or {conflict.alternative}.",
                f"{gang.scheduler.name}/{conflict.own.value}",
                conflict.basis,
            )
