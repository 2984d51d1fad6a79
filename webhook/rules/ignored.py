"""Rules on whether anything in the cluster will act on what a job asks for."""

from collections.abc import Iterator

from webhook.model.finding import Fault, Mode
from webhook.model.operator import NO_GANGS
from webhook.model.shape import JobShape
from webhook.plan.gang import Gang, Origin
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import Nature, rule
from webhook.plan.scheduler import Admitter, GroupsAnyJob, HasQueues, Scheduler
from webhook.wording import quoted


def _job(plan: GangPlan) -> JobShape | None:
    """None if another cluster's schedulers and operators will have it."""
    job = plan.subject
    return job if isinstance(job, JobShape) and not plan.runs_elsewhere else None


@rule(
    "scheduling-key-ignored",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="A queue, group or minimum is written where nothing reads it: as an annotation instead of a "
    "label, on the wrong object, or for another operator or scheduler. Never where a mutation honours it.",
    reason="The job runs in the default queue or without its gang, or stays suspended.",
    example="A Job has `kueue.x-k8s.io/queue-name` among its annotations.",
    fix="Move it to the place that the message names.",
    nature=Nature.FIT,
)
def scheduling_key_ignored(plan: GangPlan) -> Iterator[Fault]:
    if (job := _job(plan)) is None:
        return
    yield from job.stray_keys
    is_marked = any(job.outer_marks) or any(job.pod_marks)
    for scheduler in plan.context.catalog.schedulers:
        if is_marked:
            yield from scheduler.stray_keys(job, plan)
        request = job.group
        if (
            request
            and request.queue
            and request.scheduler == scheduler.name
            and not isinstance(scheduler, HasQueues)
        ):
            queue = request.queue
            problem = (
                f"{plan.this} asks for queue {quoted(queue.value)}, but {scheduler.title} has no queues."
            )
            yield Fault(queue.field, problem, "Remove it.", queue.value, request.basis)


def _field_that_asks(gang: Gang, job: JobShape) -> str:
    """Blank if it is only our guess that the job goes to the gang's scheduler."""
    if gang.group:
        return gang.group.name.field
    if gang.queue and gang.queue.name.written:
        return gang.queue.name.field
    request = job.group
    if gang.origin is not Origin.OPERATOR or (request and (request.basis + request.placement).guess):
        return ""
    return (job.wish and job.wish.field) or (gang.minimum and gang.minimum.field) or "spec"


def _asked_for(plan: GangPlan, job: JobShape) -> dict[Scheduler, str]:
    """With the field that asks for each."""
    fields: dict[Scheduler, str] = {}
    for each in plan.pods:
        template, scheduler = each.role.template, each.scheduler
        is_named = template.scheduler_name and plan.policy.scheduler_of(template) is scheduler
        # A profile of kube-scheduler places pods that are in no group without any API of its own.
        if scheduler and is_named and not scheduler.is_kube_scheduler:
            fields.setdefault(scheduler, template.scheduler_field)
    for gang in plan.gangs:
        if field := _field_that_asks(gang, job):
            fields.setdefault(gang.scheduler, field)
    return fields


@rule(
    "scheduler-not-installed",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="The job asks for a scheduler, and the cluster says that it serves none of that scheduler's API. "
    "YuniKorn has no API to be known by.",
    reason="Pods that name the scheduler stay Pending. A job for Kueue stays suspended, or runs unqueued.",
    example="A PyTorchJob has `schedulerName: volcano`, in a cluster without Volcano's CRDs.",
    fix="Have the scheduler installed, or remove what asks for it.",
    nature=Nature.FIT,
)
def scheduler_not_installed(plan: GangPlan) -> Iterator[Fault]:
    job = _job(plan)
    for scheduler, field in _asked_for(plan, job).items() if job else ():
        main = scheduler.group_kind or (scheduler.queue_kind if isinstance(scheduler, HasQueues) else None)
        # Its other API groups, such as a topology's, may have been installed or removed by themselves.
        kinds = [kind for kind in scheduler.kinds if main and main.custom and kind.group == main.group]
        if main and kinds and all(map(plan.context.lookups.is_unserved, kinds)):
            yield Fault(
                field,
                f"{plan.this} asks for {scheduler.title}, but this cluster doesn't serve its API "
                f"({main.resource}).",
                f"Have {scheduler.title} installed, or remove that field.",
                scheduler.name,
            )


def _is_made_without_operator(gang: Gang) -> bool:
    if isinstance(gang.scheduler, Admitter):
        return False
    return isinstance(gang.scheduler, GroupsAnyJob) or gang.origin is Origin.NAMED or gang.needs > 1


@rule(
    "operator-gang-disabled",
    Mode.WARN,
    (Form.JOB,),
    summary="The job asks for gang scheduling, its operator runs without the flag for that scheduler, and "
    "nothing else makes the gang. The flag is stated in the policy's `operators`, or read from the "
    "operator's Deployment.",
    reason="The operator ignores the job's minimum and queue, so its pods start one at a time.",
    example="A SparkApplication has `batchScheduler: volcano`, and the operator lacks "
    "`--enable-batch-scheduler`.",
    fix="Have the operator started with the flag that the message names.",
    nature=Nature.FIT,
)
def operator_gang_disabled(plan: GangPlan) -> Iterator[Fault]:
    job = _job(plan)
    if job is None or job.operator is None or job.wish is None or job.group_is_hidden:
        return
    operator, wish = job.operator, job.wish
    setting = plan.policy.operators.get(operator.name)
    if setting == NO_GANGS:
        if any(map(_is_made_without_operator, plan.gangs)):
            return
        runs = "has it turned off"
    elif setting and wish.value not in ("", setting) and not operator.job_chooses:
        runs = f"is set to use {setting}"
    else:
        return
    switch = operator.switches.get(wish.value) or next(iter(operator.switches.values()))
    wanted = f"gang scheduling by {wish.value}" if wish.value else "gang scheduling"
    problem = f"This job asks for {wanted}, but {operator.name} {runs}."
    yield Fault(wish.field, problem, f"Have the operator run with {switch}.")
