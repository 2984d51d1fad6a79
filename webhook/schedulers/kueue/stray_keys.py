"""A LocalQueue that is named where Kueue doesn't look."""

from collections.abc import Iterator

from webhook.model.finding import Fault
from webhook.model.shape import JobShape
from webhook.model.value import guess
from webhook.plan.context import Context
from webhook.plan.stray_keys import anywhere, moved_to, on_pods, stray, under_section
from webhook.schedulers.kueue.integrations import Unmanaged, integration_for
from webhook.schedulers.kueue.keys import QUEUE_AS_ANNOTATION, QUEUE_NAME

_SINCE_0_15 = guess("This applies from Kueue 0.15.")


def stray_queues(job: JobShape, context: Context) -> Iterator[Fault]:
    named = job.marks.get(QUEUE_NAME)
    if isinstance(ignored := integration_for(job.meta, context), Unmanaged):
        if mark := named or job.marks.get(QUEUE_AS_ANNOTATION):
            yield stray(mark, ignored.reason, ignored.fix, ignored.basis)
        return
    # A schedule's Jobs get the metadata of its template, and none of its own.
    of_jobs = next(iter(job.meta.kind.marked_at), "")
    path, fix = f"{of_jobs}." if of_jobs else "", under_section(QUEUE_NAME, "the job")
    for mark in anywhere(job, QUEUE_AS_ANNOTATION)[:1]:
        if named is None or named.value != mark.value:
            yield moved_to(path, QUEUE_NAME, stray(mark, "Kueue reads only the label", fix, _SINCE_0_15))
    if named is None and of_jobs and (own := job.meta.marks.get(QUEUE_NAME)):
        yield moved_to(path, QUEUE_NAME, stray(own, "its Jobs don't get that label", fix))
    # Kueue takes such pods one by one, but a suspended job creates none.
    elif named is None and job.meta.suspended and not of_jobs and (marks := on_pods(job, QUEUE_NAME)):
        yield stray(marks[0], "Kueue resumes only a job that has the label itself", fix)
