"""Compares the queue that an object names with the one that its job or its group names, and names one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from webhook.model.fields import MetadataKey
from webhook.model.finding import LAST, Edit
from webhook.model.paths import edit_path
from webhook.model.queue import Obstacle, QueueConflict, QueueStatus
from webhook.model.record import Key
from webhook.model.shape import JobShape
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, Value
from webhook.plan.context import Context
from webhook.plan.gang_plan import GangPlan
from webhook.plan.mutation import set_field
from webhook.plan.scheduler import HasQueues, Scheduler
from webhook.wording import quoted

NamedQueues = Callable[[JobShape], Sequence[Value[str]]]


def missing_queue(key: Key) -> QueueStatus:
    kind = key[0]
    problem = f"but there is no such {kind.display}{' in this namespace' if kind.namespaced else ''}"
    fix = "Correct the name, or create the queue first."
    return QueueStatus(obstacles=(Obstacle("queue-not-found", problem, fix, Basis((key,)), key),))


def overruled(
    names: Iterable[Value[str] | None], queue: str, holder: str, basis: Basis
) -> tuple[QueueConflict, ...]:
    """Those of `names` that differ from the queue of `holder`, which is the one that counts."""
    return tuple(
        [QueueConflict(own, queue, holder, "remove it", basis) for own in names if own and own.value != queue]
    )


def conflicts_with_jobs(
    scheduler: HasQueues,
    own: Value[str],
    jobs: Sequence[JobShape],
    named_queues: NamedQueues,
    basis: Basis = CERTAIN,
) -> Iterator[QueueConflict]:
    """The nearest job that names a queue decides. One that names none is contradicted by nothing."""
    for job in jobs:
        if theirs := named_queues(job):
            spelled = scheduler.queue_spelling
            if spelled(own.value) not in [spelled(each.value) for each in theirs]:
                holder = f"its {job.meta.kind.display} {quoted(job.meta.name)}"
                rests_on = basis + job.basis + Basis((job.meta.key,))
                yield QueueConflict(own, theirs[0].value, holder, "change the job's queue", rests_on)
            return


def resolved_owners(context: Context) -> list[JobShape]:
    return [context.resolved(job) for job in context.owning_jobs() if not job.meta.too_large]


def placed_by(scheduler: Scheduler, plan: GangPlan) -> list[Template]:
    """The templates of the pods that go to the scheduler."""
    return [pods.role.template for pods in plan.pods if pods.scheduler is scheduler]


def queue_edits(scheduler: Scheduler, key: MetadataKey, plan: GangPlan, name: str) -> list[Edit]:
    """Names a queue in the field that the job's operator reads, or else under `key` on each of its pods."""
    request = plan.subject.group if isinstance(plan.subject, JobShape) else None
    if request is None or request.scheduler != scheduler.name:
        # Some kinds have their templates in another object.
        templates = placed_by(scheduler, plan) if plan.meta.kind.templates else []
        return [set_field(template.field_of(key), name) for template in templates]
    in_list, is_listed, in_item = request.queue_field.partition("[].")
    if not is_listed:
        return [set_field(request.queue_field, name)] if request.queue_field else []
    if request.queue_item is None or request.queue:
        return []
    item: Any = name
    for step in reversed(edit_path(in_item)):
        item = {step: item}
    return [Edit((*edit_path(in_list), LAST), request.queue_item | item)]
