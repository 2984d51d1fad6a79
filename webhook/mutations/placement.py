"""Mutations that send a pod to the right queue or scheduler."""

from webhook.context.membership import groups_of
from webhook.context.queues import first_child, look_up
from webhook.context.subject import Subject, described, owners
from webhook.model.finding import Edit
from webhook.model.gang import Group, Pod
from webhook.model.queue import CappedQueue
from webhook.mutations.mutation import Change, Mutation, set_key


def _queue_name(subject: Subject) -> Change | None:
    scheduler, template = subject.scheduler, subject.gang.roles[0].template
    if scheduler is None or not scheduler.automatic_groups:
        return None
    if template.marks.groups or template.marks.queue(scheduler) or groups_of(subject, template):
        return None
    for owner in owners(subject):
        if ref := owner.meta.marks.queue(scheduler):
            queue = look_up(subject, ref)
            if not isinstance(queue, CappedQueue) or queue.closed or first_child(subject, queue):
                return None
            allowed = subject.terms.allowed_queues
            if queue.meta.terminating or (allowed is not None and ref.name not in allowed):
                return None
            return Change(
                f"{ref.name} from {described(owner)}", (set_key(scheduler.queue_keys[0], ref.name),)
            )
    return None


def _scheduler_name(subject: Subject) -> Change | None:
    template = subject.gang.roles[0].template
    if template.scheduler_name or subject.scheduler:
        return None
    for ref in groups_of(subject, template):
        if not ref.scheduler.places_pods:
            return None
        name = subject.policy.scheduler_name(ref.scheduler)
        group = subject.lookups.group(ref, subject.meta.namespace)
        if name and isinstance(group, Group):
            return Change(f"{name} from {described(group)}", (Edit(("spec", "schedulerName"), name),))
    return None


QUEUE_NAME = Mutation(
    id="queue-name",
    summary="A Volcano pod with no group and no queue gets the `scheduling.volcano.sh/queue-name` on its "
    "nearest owner's own metadata, if that queue exists, is open and is a leaf.",
    changes={Pod: _queue_name},
)
SCHEDULER_NAME = Mutation(
    id="scheduler-name",
    summary="A pod on the default scheduler that is in an existing Volcano or coscheduling group gets "
    "that scheduler.",
    changes={Pod: _scheduler_name},
    on_by_default=False,
)
