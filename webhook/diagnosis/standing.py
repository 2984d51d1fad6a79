"""What is told of every job besides its cause: its scheduler and queue, since when, and what it holds."""

from collections.abc import Iterator

from webhook.diagnosis.case import Case
from webhook.diagnosis.today import Today
from webhook.fit.devices.claims import CLASS_PREFIX
from webhook.fit.devices.resolving import devices_by_class, shared_by_class
from webhook.model.quantity import Resources, total
from webhook.plan.scheduler import Admitter, Scheduler
from webhook.status.cause import State
from webhook.status.family import Family

# A controller creates a job's first pods within this time of each other.
_SECONDS_TO_CREATE = 60
# In the names of resources that measure a part of a device, or the network that comes with it.
_NO_DEVICES = ("mem", "cores", "rdma", "/efa", "sriov")


def _schedulers(case: Case, known: tuple[Scheduler, ...]) -> Iterator[tuple[Scheduler, str]]:
    """Each with the job's queue there. A group says where the job is, and a plan only where it will go."""
    planned = case.plans.job.gangs if case.plans.job else ()
    for scheduler in known:
        groups = [each for each in case.family.groups if each.meta.kind in scheduler.kinds]
        gangs = [each for each in planned if each.scheduler is scheduler]
        queues = (*(each.queue for each in groups), *(each.queue.name for each in gangs if each.queue))
        if groups or gangs:
            yield scheduler, next((each.value for each in queues if each), "")


def scheduler_and_queue(case: Case, known: tuple[Scheduler, ...]) -> tuple[str, str]:
    """Of a job that a queue admits and a gang scheduler then places: the one whose turn it is."""
    family = case.family
    admissions = [each for each in family.groups if each.meta.kind in family.readers.queueing_kinds]
    is_in = any(family.reader_of(each).is_admitted(each) for each in admissions)
    found = sorted(_schedulers(case, known), key=lambda each: isinstance(each[0], Admitter) == is_in)
    return (found[0][0].name, found[0][1]) if found else ("", "")


def not_whole_since(case: Case, state: State) -> float:
    """When the job was last whole, as far as that shows, or else when it was created."""
    family = case.family
    if state is State.FAILED:
        return family.head.status.last_change
    first = min((pod.status.created for pod in family.pods), default=0)
    later = (pod for pod in family.active if pod.status.created > first + _SECONDS_TO_CREATE)
    evictions = filter(
        None, (each.status.condition("Evicted") for each in family.groups if each.meta.is_active)
    )
    breaks = (
        *(each.since for each in case.breakdown.casualties),
        *(pod.status.created for pod in later if pod.meta.phase != "Running"),
        *(each.since for each in evictions),
    )
    return min(filter(None, breaks), default=family.head.status.created)


def held_by(family: Family, today: Today) -> Resources:
    """A pod that is being deleted keeps its room until it is gone."""
    every_pod = (*family.pods, *family.placeholders, *family.stopping)
    placed = [pod for pod in every_pod if pod.bound and not pod.meta.finished]
    held = total((pod.template.size.requests, 1) for pod in placed)
    if refs := [ref for pod in placed for ref in pod.status.claims]:
        context = today.context_of(placed[0])
        claimed = total(
            [(devices_by_class(refs, context, all_counts_as=1), 1), (shared_by_class(refs, context), 1)]
        )
        held |= {CLASS_PREFIX + name: amount for name, amount in claimed.items()}
    return {name: amount for name, amount in sorted(held.items()) if amount}


def devices_in(held: Resources) -> Resources:
    """GPUs and the like."""
    return {
        name: amount
        for name, amount in held.items()
        if "/" in name and not any(word in name for word in _NO_DEVICES)
    }


def dearest_in(held: Resources) -> Resources:
    """What is most worth telling of: the devices, or else the CPU, or else whatever there is."""
    return devices_in(held) or ({"cpu": held["cpu"]} if "cpu" in held else held)


def waste_of(held: Resources) -> tuple[int, ...]:
    """For comparing. Any device counts for more than any CPU."""
    return sum(devices_in(held).values()), held.get("cpu", 0), held.get("memory", 0)
