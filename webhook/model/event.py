"""Kubernetes' Event."""

from webhook.model.fields import Json, mapping, text
from webhook.model.record import Kind, Meta, Record
from webhook.model.sharing import shared
from webhook.model.status import Statement, Status, read_statement
from webhook.model.timestamps import NO_TIME, read_time

_NOTHING = Statement("", "")


class EventStatus(Status, frozen=True, kw_only=True):
    said: Statement = _NOTHING
    last_seen: float = NO_TIME


_SILENT = EventStatus()


class Event(Record, frozen=True, kw_only=True):
    subject: tuple[str, str]
    """The kind and name of the object that it is about."""
    subject_uid: str
    status: EventStatus = _SILENT

    @property
    def said(self) -> Statement:
        return self.status.said

    @property
    def last_seen(self) -> float:
        return self.status.last_seen

    def tags(self) -> tuple[str, ...]:
        return (about_tag(*self.subject),)


def about_tag(kind: str, name: str) -> str:
    return f"about:{kind}/{name}"


def _read(obj: Json, meta: Meta) -> Event:
    about = mapping(obj, "involvedObject")
    subject = shared(text(about, "kind")), text(about, "name")
    return Event(meta=meta, subject=subject, subject_uid=text(about, "uid"))


def _read_status(obj: Json, common: Status) -> EventStatus:
    times = (
        read_time(obj, "lastTimestamp"),
        read_time(obj, "eventTime"),
        read_time(mapping(obj, "series"), "lastObservedTime"),
        read_time(mapping(obj, "metadata"), "creationTimestamp"),
    )
    return EventStatus(created=times[-1], said=read_statement(obj), last_seen=max(times))


EVENT = Kind(
    group="",
    name="Event",
    plural="events",
    versions=("v1",),
    read=_read,
    read_status=_read_status,
    custom=False,
)
