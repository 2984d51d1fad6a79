"""Kubernetes' Event."""

from webhook.model.fields import Json, mapping, text
from webhook.model.record import Kind, Meta, Record
from webhook.model.status import Statement, read_statement
from webhook.model.timestamps import read_time


class Event(Record, frozen=True, kw_only=True):
    subject: tuple[str, str]
    """The kind and name of the object that it is about."""
    subject_uid: str
    said: Statement
    last_seen: float

    def tags(self) -> tuple[str, ...]:
        return (about_tag(*self.subject),)


def about_tag(kind: str, name: str) -> str:
    return f"about:{kind}/{name}"


def _read(obj: Json, meta: Meta) -> Event:
    about = mapping(obj, "involvedObject")
    times = (
        read_time(obj, "lastTimestamp"),
        read_time(obj, "eventTime"),
        read_time(mapping(obj, "series"), "lastObservedTime"),
        read_time(mapping(obj, "metadata"), "creationTimestamp"),
    )
    return Event(
        meta=meta,
        subject=(text(about, "kind"), text(about, "name")),
        subject_uid=text(about, "uid"),
        said=read_statement(obj),
        last_seen=max(times),
    )


EVENT = Kind(group="", name="Event", plural="events", versions=("v1",), read=_read, custom=False)
