"""Judges a wrapper as the objects that it will make, with their fields as they are in the wrapper."""

from msgspec.structs import replace

from webhook.model.finding import NAMED_GROUP, PREEMPTION, Fault
from webhook.model.place import OUTER, Place
from webhook.model.record import Meta, Record
from webhook.model.shape import JobShape, Pod

_ONLY_ON_THE_JOB = (PREEMPTION, NAMED_GROUP)


def as_wrapped(record: Record, wrapper: Meta) -> Record:
    """Pods inherit from the wrapper's metadata as from their job's, so the job is given those marks too."""
    if not isinstance(record, JobShape):
        return record
    outer = {
        key: replace(mark, field=OUTER + mark.field)
        for key, mark in wrapper.marks.items()
        if key not in _ONLY_ON_THE_JOB
    }
    meta = replace(record.meta, marks={**outer, **record.meta.marks}) if outer else record.meta
    if isinstance(record, Pod):
        # It is a template still: the API server has filled nothing in, and nothing is injected yet.
        return JobShape(
            meta=meta, roles=record.roles, marks=record.marks, queueing_class=record.queueing_class
        )
    return replace(record, meta=meta)


def relocated(fault: Fault, place: Place) -> Fault:
    return replace(
        fault,
        field=place.field(fault.field),
        related=place.field(fault.related),
        destination=place.field(fault.destination),
    )
