"""Jobs that name no queue, and that Kueue holds all the same under `manageJobsWithoutQueueName`."""

from collections.abc import Iterator

from webhook.model.finding import Fault, Mode
from webhook.model.shape import JobShape
from webhook.model.value import Basis
from webhook.plan.context import Context
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import rule
from webhook.plan.stray_keys import on_pods
from webhook.schedulers.kueue.config import config_of
from webhook.schedulers.kueue.integrations import surely_manages
from webhook.schedulers.kueue.keys import DEFAULT_QUEUE, QUEUE_NAME
from webhook.schedulers.kueue.objects import LOCAL_QUEUE
from webhook.store.view import Gap


def held_without_queue(job: JobShape, context: Context) -> Basis | None:
    # What another object makes is admitted with that object, and a Deployment's pods one by one.
    wrapper = context.wrapper
    if QUEUE_NAME in job.marks or (job.meta.owner and not wrapper):
        return None
    config, _ = config_of(context)
    if not (config and config.holds_unlabelled):
        return None
    in_queued_wrapper = wrapper and (QUEUE_NAME in wrapper.marks or surely_manages(wrapper.meta, context))
    if in_queued_wrapper or (job.admitted_singly and on_pods(job, QUEUE_NAME)):
        return None
    default = context.key(LOCAL_QUEUE, DEFAULT_QUEUE)
    managed = surely_manages(job.meta, context)
    return managed + Basis((default,)) if managed and context.lookups.get(default) is Gap.ABSENT else None


@rule(
    "queue-label-missing",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="The job names no queue, Kueue has `manageJobsWithoutQueueName` on, and the namespace has no "
    "LocalQueue named `default`.",
    reason="Kueue suspends the job, and admits it only once it has been given a queue.",
    example="A JobSet has no label `kueue.x-k8s.io/queue-name`, in a cluster where Kueue takes every job.",
    fix="Add that label, with the name of a LocalQueue.",
)
def queue_label_missing(plan: GangPlan) -> Iterator[Fault]:
    job = plan.subject
    if isinstance(job, JobShape) and (basis := held_without_queue(job, plan.context)):
        problem = "This job names no queue, and on this cluster Kueue suspends it until it names one."
        yield Fault(
            job.meta.kind.field_of(QUEUE_NAME),
            problem,
            "Set that label to the name of a LocalQueue.",
            basis=basis,
        )
