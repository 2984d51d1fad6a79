"""Queues and minimums that are written where neither Volcano nor the job's operator reads them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webhook.model.finding import Fault
from webhook.model.marks import first_mark
from webhook.model.shape import JobShape
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, Value, guess
from webhook.plan.gang import Gang, Origin
from webhook.plan.gang_plan import GangPlan
from webhook.plan.stray_keys import anywhere, controller_path, moved_to, on_job, stray, under_section
from webhook.schedulers.volcano.keys import (
    GROUP_MIN_MEMBER,
    MIN_MEMBER_AS_LABEL,
    OTHER_QUEUE_KEYS,
    QUEUE_NAME,
)
from webhook.schedulers.volcano.mutations import QUEUE_NAME_MUTATION
from webhook.wording import quoted

_UNLESS_REPLACED = guess("This assumes the operator doesn't replace it.")


def _doubt(job: JobShape) -> Basis:
    """That the job's operator makes the group, and so decides what is read."""
    return Basis(guess=(job.group.basis + job.group.placement).guess) if job.group else CERTAIN


def queue_asked_for(template: Template, job: JobShape) -> Value[str] | None:
    """In the kind's own field or under any of the keys that people use, whether or not it is read there."""
    request = job.possible_group
    if request and request.queue:
        is_forced = request.sets_scheduler_name == "always"
        return replace(request.queue, basis=_UNLESS_REPLACED) if is_forced else request.queue
    keys = (QUEUE_NAME, *OTHER_QUEUE_KEYS)
    return first_mark(template.marks, keys) or next((mark for key in keys for mark in on_job(job, key)), None)


def stray_queues(plan: GangPlan, job: JobShape, gangs: Sequence[Gang]) -> Iterator[Fault]:
    queues = [gang.queue.name for gang in gangs if gang.queue]
    if len(queues) < len(gangs):
        return
    marks = [mark for key in OTHER_QUEUE_KEYS for mark in anywhere(job, key)]
    basis = _doubt(job)
    if gangs[0].origin is Origin.OPERATOR:
        # On a template it is right for an operator that makes no group, which this one may be.
        marks += on_job(job, QUEUE_NAME) if basis.guess else anywhere(job, QUEUE_NAME)
    elif QUEUE_NAME_MUTATION.id not in plan.terms.mutations:
        marks += on_job(job, QUEUE_NAME)
    used, queue = {name.value for name in queues}, queues[0]
    for mark in marks:
        if mark.value not in used:
            used.add(mark.value)
            why = f"nothing reads it there, so the queue is {quoted(queue.value)}"
            yield stray(mark, why, "Set", basis, queue.field or "spec.queue")


def stray_minimums(job: JobShape, gangs: Sequence[Gang]) -> Iterator[Fault]:
    in_force = {str(gang.needs) for gang in gangs}
    read = {quorum.minimum.field for gang in gangs for quorum in gang.quorums}
    gang = gangs[0]
    for mark in (*anywhere(job, GROUP_MIN_MEMBER), *anywhere(job, MIN_MEMBER_AS_LABEL)):
        if mark.field in read or mark.value in in_force or not gang.needs:
            continue
        in_force.add(mark.value)
        role, why = gang.members[0].role, f"nothing reads it there, so the minimum is {gang.needs}"
        if gang.origin is Origin.OPERATOR:
            field = gang.minimum.field if gang.minimum else ""
            yield stray(mark, why, "Set" if field else "Remove it.", _doubt(job), field)
        elif role.controller:
            fault = stray(mark, why, under_section(GROUP_MIN_MEMBER, "the job"), _doubt(job))
            yield moved_to(controller_path(role), GROUP_MIN_MEMBER, fault)
        else:
            yield stray(mark, why, "Create a PodGroup, and name it on the pods.", _doubt(job))
