"""Which program should have taken a job's next step: its queue, its scheduler or its operator."""

from webhook.admission.discovery import deployments_of
from webhook.diagnosis.headcount import Headcount
from webhook.diagnosis.plans import Plans
from webhook.diagnosis.today import Today
from webhook.model.event import EVENT, Event
from webhook.model.record import Record
from webhook.model.shape import JobShape
from webhook.model.timestamps import NO_TIME
from webhook.plan.gang import Origin
from webhook.status.cause import Cause, named
from webhook.status.family import Family
from webhook.status.silence import KeepsPace, Silence
from webhook.status.waits import GATED
from webhook.wording import listed, pods, quoted
from webhook.wording.times import since

# What an operator says of a job that it has only noted, or that a queue has just resumed.
_FIRST_WORDS = ("", "Pending", "Created", "Suspended")
# Its flags are proof enough, unless a second copy of it runs under other labels. That would have answered.
_SECONDS_FOR_ANOTHER_COPY = 60


def _keeping_pace(today: Today) -> list[KeepsPace]:
    return [each for each in today.policy.catalog.schedulers if isinstance(each, KeepsPace)]


def before_the_nodes(
    family: Family, plans: Plans, count: Headcount, events: list[Event], today: Today
) -> Silence | None:
    """A step of the job's queue or group, without which its pods never get as far as waiting for nodes."""
    own = (each.silence(family, today) for each in _keeping_pace(today))
    return next(filter(None, own), None) or _of_queue(family, plans, count, events, today)


def _of_queue(
    family: Family, plans: Plans, count: Headcount, events: list[Event], today: Today
) -> Silence | None:
    """For a job that is held for a queue, which has made no group for it."""
    gangs = plans.job.gangs if plans.job else ()
    queue = next((each.scheduler for each in gangs if each.origin is Origin.ADMISSION and each.queue), None)
    is_held = family.head.meta.suspended or any(pod.status.gates for pod in family.unplaced)
    if queue is None or not is_held or (family.pods and count.missing):
        return None
    kinds = [kind for kind in queue.kinds if kind in family.readers.of]
    if any(family.groups_of(kind) or not today.knows_all(kind, family.namespace) for kind in kinds):
        return None
    if any(each.said.reason in family.readers.of[kind].event_reasons for each in events for kind in kinds):
        return None
    return Silence(
        f"{queue.title} hasn't seen the job: it has created no {kinds[0].name}.",
        f"{queue.title} is running, and manages this namespace and this kind of job",
        max(each.status.last_change for each in (family.head, *family.pods)),
    )


def of_scheduler(family: Family, count: Headcount, events: list[Event], today: Today) -> Silence:
    """For pods that have no node, and on which nothing is written."""
    waiting = family.waiting
    names = named(sorted({quoted(pod.template.scheduler_name or "default-scheduler") for pod in waiting}))
    # A scheduler may pass over pods until their siblings or their claims exist.
    is_due = not (count.missing or any(pod.status.unmodelled or pod.status.unscheduled for pod in waiting))
    is_due = is_due and not any(each.may_pass_over(family, today) for each in _keeping_pace(today))
    due = max(pod.status.created for pod in waiting)
    is_due = is_due and not any(each.last_seen >= due for each in events)
    return Silence(
        f"Scheduler {names} hasn't tried to place its pods.",
        f"a scheduler named {names} is running, with all of its components, and serves this namespace",
        due if is_due else NO_TIME,
    )


def gates(family: Family, today: Today) -> Cause | None:
    gated = [pod for pod in family.unplaced if pod.status.gates]
    # A queue's own gate is no more than the sign that it hasn't let the job in.
    if not gated or family.held_groups:
        return None
    names = named(sorted({gate for pod in gated for gate in pod.status.gates}))
    # A gate can only be given to a pod as it is created.
    how_long = since(min(pod.status.created for pod in gated), today.now)
    return GATED.of(
        f"Scheduling gate {names} has held its pods{how_long}. No scheduler looks at them until it is lifted."
    )


def controller_of(job: Record) -> str:
    kind = job.meta.kind
    if isinstance(job, JobShape) and job.operator:
        return job.operator.name
    return f"the {kind.display} operator" if kind.custom else "kube-controller-manager"


def _is_untouched(job: Record) -> bool:
    """Whether its status shows that it has never had pods. Otherwise they may have gone a moment ago."""
    if not job.meta.kind.custom:
        return job.status.is_unstarted
    held = (each.type for each in job.status.conditions if each.status == "True")
    return isinstance(job, JobShape) and bool(job.roles) and {job.status.state, *held} <= {*_FIRST_WORDS}


def _watched_namespaces(job: Record, today: Today) -> list[str]:
    """Those that its operator's flags limit it to, if the job's isn't one."""
    if not (isinstance(job, JobShape) and job.operator):
        return []
    limits = [each.running.namespaces for each in deployments_of(job.operator, today.lookups)]
    return (
        [] if any(not each or job.meta.namespace in each for each in limits) else sorted({*sum(limits, ())})
    )


def of_operator(family: Family, count: Headcount, today: Today) -> Silence:
    """For a job that lacks pods, although nothing holds it back or refuses them."""
    owners = {each.meta.owner.name for each in family.parts if each.meta.owner and each.meta.owner.kind}
    last = [each for each in family.parts if each.meta.is_active and each.meta.name not in owners]
    job = next(iter(last or family.parts[-1:]), family.head)
    program = controller_of(job)
    has_had_pods = family.pods or family.stopping or count.done
    is_due = family.is_job and not (has_had_pods or job.meta.suspended) and _is_untouched(job)
    # Some schedulers tell only in Events that they were holding the group back until just now.
    held_until = (each.last_seen for each in today.events_of(*family.groups))
    due = max((*(each.status.last_change for each in (job, *family.groups)), *held_until))
    if is_due and (watched := _watched_namespaces(job, today)):
        which = "other namespaces" if today.for_tenants else f"namespace {listed(watched)}"
        return Silence(
            f"Its operator, {program}, watches only {which}, going by its Deployment.",
            f"{program} watches namespace {quoted(family.namespace)}, or submit the job where it does",
            due,
            _SECONDS_FOR_ANOTHER_COPY,
        )
    return Silence(
        f"Its controller, {program}, has yet to create {pods(count.missing)}, and nothing says why.",
        f"{program} is running and watches this namespace, and read its log",
        # Only an Event would say that the pods are refused.
        due if is_due and today.knows_all(EVENT, family.namespace) else NO_TIME,
    )
