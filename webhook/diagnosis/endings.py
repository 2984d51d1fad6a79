"""The answer for a job that has finished or failed."""

from collections.abc import Callable

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.phrases import recognised
from webhook.diagnosis.reads import as_identifier
from webhook.status.cause import Cause, State, unsettled
from webhook.status.family import Family

_REFUSED_BY_API_SERVER = ("pods-refused", "gang-exceeds-resource-quota", "priority-class-not-found")
# A scheduler's own webhook may refuse the job's group for these.
_REFUSED_BY_SCHEDULER = ("queue-not-found", "queue-closed", "queue-not-leaf")


def ending_of(family: Family, why_it_never_ran: Callable[[str], Cause | None]) -> Cause | None:
    """None if it hasn't ended. `why_it_never_ran` is given the job's own reason for a failure."""
    head = family.head
    if head.meta.terminating:
        return Cause(State.FINISHED, None, "It is being deleted.")
    if family.is_job or not family.pods:
        failed = head.status.failure is not None
        if not (failed or head.meta.finished or head.status.is_ending):
            return None
    elif family.active:
        return None
    else:
        failed = any(pod.status.failure for pod in family.pods)
    return _failure(family, why_it_never_ran) if failed else Cause(State.FINISHED, None, "")


def _failure(family: Family, why_it_never_ran: Callable[[str], Cause | None]) -> Cause:
    failure = family.head.status.failure
    words = (recognised(failure.message, family.readers) or as_identifier(failure.reason)) if failure else ""
    # A job that got as far as a node failed there, whatever else is wrong with it today.
    if not any(pod.bound for pod in family.pods) and (root := why_it_never_ran(words)):
        return replace(root, state=State.FAILED)
    if not (words or family.pods):
        return replace(unsettled("It has ended, and nothing that is left says why."), state=State.FAILED)
    return causes.JOB_FAILED.of(f"It has failed: {words}." if words else "It has failed.")


def refusal_behind(said: str, own_reason: str, first_fault: Callable[[], Cause | None]) -> Cause | None:
    """For a job whose controller gave up. `said` is the latest refusal of its pods, if there was one."""
    # With a reason of its own, such as a deadline or a crash, only a refusal shows that it never ran.
    if not said and own_reason:
        return None
    fault = first_fault()
    roots = (*_REFUSED_BY_API_SERVER, *(_REFUSED_BY_SCHEDULER if "admission webhook" in said else ()))
    if fault and fault.id in roots:
        return fault
    fix = "Correct the pod template, or what it refers to, and submit the job again."
    return (
        Cause(State.FAILED, "pods-refused", f"The API server refused its pods: {said}.", fix)
        if said
        else None
    )
