"""Whether a group that a Volcano Job names can take the place of the one that Volcano generates."""

from webhook.context.demand import own_floors
from webhook.context.queues import lineage, look_up
from webhook.context.subject import Subject
from webhook.model.gang import Group, Job
from webhook.model.queue import CappedQueue
from webhook.model.record import QueueRef, Scheduler
from webhook.model.view import Gap
from webhook.model.wording import quoted

FITS = ""


def requested_names(job: Job, scheduler: Scheduler) -> set[str]:
    """What each task names, blank for none. A job that is applied again may bring only the annotation."""
    refs = (role.template.marks.group(scheduler) for role in job.roles)
    names = {ref.name if ref else "" for ref in refs}
    marked = job.meta.marks.named_group
    return {marked.value} if marked and not any(names) else names


def obstacle(subject: Subject, job: Job, scheduler: Scheduler) -> str | None:
    """The condition that fails, with its fix; `FITS` if none does; None if that can't be known."""
    names = requested_names(job, scheduler)
    if len(names) != 1 or not all(names) or scheduler.group_kind is None:
        return "not every task names it. Name one group in all tasks"
    key = subject.key(scheduler.group_kind, names.pop())
    group = subject.lookups.get(key)
    if group is Gap.ABSENT:
        return f"there is no such PodGroup.{subject.lookups.suggestion(key)} Create it before the job"
    queue, minimum = job.queue(scheduler), job.minimum.count if job.minimum else None
    if not isinstance(group, Group) or queue is None or minimum is None:
        return None
    return (
        _identity_obstacle(job, group, queue, minimum)
        or _shape_obstacle(job, group, minimum)
        or _capacity_obstacle(subject, group, queue)
    )


def _identity_obstacle(job: Job, group: Group, queue: QueueRef, minimum: int) -> str:
    if group.meta.terminating:
        return "that group is being deleted. Create it again before the job"
    if group.meta.owner:
        return "that group has an owner. Name one that has none"
    its_queue = group.queue(queue.scheduler)
    if its_queue and its_queue.name != queue.name:
        return f"its queue is {quoted(its_queue.name)} and the job's is {quoted(queue.name)}. Make them equal"
    its_minimum = group.minimum.count if group.minimum else 0
    if its_minimum != minimum:
        return f"its minMember is {its_minimum} and the job's minimum is {minimum}. Make them equal"
    its_class = group.priority_class.name if group.priority_class else ""
    if job.priority_class and job.priority_class.name != its_class:
        return f"it lacks the job's class. Set its priorityClassName to {quoted(job.priority_class.name)}"
    return FITS


def _shape_obstacle(job: Job, group: Group, minimum: int) -> str:
    if job.topology and job.topology != group.topology:
        return "it lacks the job's networkTopology. Copy that to the group"
    if set(job.partitions) != set(group.partitions):
        return "its subGroupPolicy differs from the tasks' partitionPolicy. Make them agree"
    enforced, pods = group.enforced_role_minimums, job.ceiling or 0
    for role, floor in zip(job.roles, own_floors(job, minimum), strict=True):
        implied = minimum - (pods - (role.ceiling or 0))
        if floor > max(implied, enforced.get(role.name, 0)):
            return f"it lacks the minimum of task {quoted(role.name)}. Put {floor} in its minTaskMember"
    ceilings = {role.name: role.ceiling or 0 for role in job.roles}
    for task, needed in enforced.items():
        if needed > ceilings.get(task, 0):
            return f"its minTaskMember needs more {quoted(task)} pods than the job has. Lower that"
    return FITS


def _capacity_obstacle(subject: Subject, group: Group, ref: QueueRef) -> str | None:
    if group.min_resources is None:
        return FITS
    queue = look_up(subject, ref)
    if not isinstance(queue, CappedQueue):
        return FITS if ref.name == ref.scheduler.default_queue else None
    for limiting in lineage(subject, queue):
        for resource, limit in limiting.capability.items():
            if group.min_resources.value.get(resource, 0) > limit:
                return (
                    f"its minResources has more {resource} than queue {quoted(limiting.meta.name)}. Lower "
                    "that"
                )
    return FITS
