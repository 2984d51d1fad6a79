"""Volcano's mutations, other than `named-group`."""

from webhook.model.finding import Edit
from webhook.model.shape import JobShape, Pod
from webhook.plan.gang import Origin
from webhook.plan.gang_plan import Form, GangPlan, Inherited, Pods
from webhook.plan.mutation import Change, Mutation, PodChange, mark_pods
from webhook.schedulers.volcano.keys import NAME, QUEUE_NAME
from webhook.schedulers.volcano.objects import VolcanoPodGroup
from webhook.schedulers.volcano.queues import queue_named


def _owners_queue(plan: GangPlan, pods: Pods) -> PodChange | None:
    """Volcano takes an automatic group's queue from the pod, and ignores the one on the pod's owner."""
    if not any(gang.origin is Origin.AUTOMATIC and gang.scheduler.name == NAME for gang in pods.gangs):
        return None
    if QUEUE_NAME in pods.role.template.marks:
        return None
    job, controller = plan.subject, pods.role.controller
    holders = [(owner.meta.marks, owner.meta.described, False) for owner in plan.context.owners()]
    if plan.form is Form.JOB and isinstance(job, JobShape):
        own = (*((controller.marks,) if controller else ()), job.child_marks, job.marks, job.meta.marks)
        holders[:0] = [(marks, job.meta.described, True) for marks in own]
    for marks, source, is_own in holders:
        if name := marks.get(QUEUE_NAME):
            usable = queue_named(name, plan.context).status.usable
            return mark_pods(
                pods, QUEUE_NAME, Inherited(name.value, source, name.field if is_own else ""), usable
            )
    return None


def leaders_class(plan: GangPlan) -> Change | None:
    group = plan.subject
    if not (isinstance(group, VolcanoPodGroup) and group.of_leader) or group.priority_class:
        return None
    leader = next(iter(plan.context.owners()), None)
    named = leader.template.priority_class if isinstance(leader, Pod) else None
    if leader is None or named is None or not plan.may_inject(named.value) or not plan.find_class(named):
        return None
    return Change(
        f"{named.value} from {leader.meta.described}", (Edit(("spec", "priorityClassName"), named.value),)
    )


QUEUE_NAME_MUTATION = Mutation(
    id="queue-name",
    summary="A Volcano pod with no group and no queue gets the `scheduling.volcano.sh/queue-name` on its "
    "nearest owner's own metadata, if its gang can run in that queue.",
    for_pods=_owners_queue,
    withheld="So its pods won't be put there.",
)
