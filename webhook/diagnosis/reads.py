"""Reads an object with its status, as `why` needs it. A snapshot keeps what this takes."""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial

from msgspec.structs import replace

from webhook.admission.reach import is_bystander, reaches
from webhook.admission.records import read_record
from webhook.diagnosis import autoscaler_words
from webhook.diagnosis.phrases import recognised
from webhook.fit.nodes.unmodelled import unmodelled_in
from webhook.jobs.pod import POD
from webhook.model.event import EVENT
from webhook.model.fields import Json, mapping, nested, text, whole
from webhook.model.finding import INJECTED
from webhook.model.marks import MarkReader
from webhook.model.paths import steps, value_at, values_at
from webhook.model.record import Kind, OwnerRef, Record
from webhook.model.shape import Pod
from webhook.model.sharing import shared
from webhook.model.status import NO_STATUS, Status, with_state
from webhook.model.timestamps import read_time
from webhook.plan.catalog import Catalog
from webhook.status.reader import Readers, readers_of

INVALID_SPEC = (
    "ValidationError",
    "InvalidRayClusterSpec",
    "InvalidRayCronJobSpec",
    "InvalidRayJobSpec",
    "InvalidRayServiceSpec",
)
OF_KUBELET = ("FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox")
ASKED_FOR_A_VOLUME, OF_PROVISIONER = "ExternalProvisioning", ("Provisioning", "ProvisioningFailed")
_EVENT_REASONS = {
    ASKED_FOR_A_VOLUME,
    *OF_PROVISIONER,
    *INVALID_SPEC,
    *autoscaler_words.EVENT_REASONS,
    *OF_KUBELET,
    "FailedScheduling",
}
_DEADLINES = (
    ("spec", "activeDeadlineSeconds"),
    ("spec", "runPolicy", "activeDeadlineSeconds"),
    ("spec", "maximumExecutionTimeSeconds"),
)
# A list has each job's pods in a row. A watch mixes those of the jobs that are changing.
_MAX_OWNERS_REMEMBERED = 256
_CREATION_FAILED = re.compile(r"Failed\w*Creat|CreationFailed|CreateFailed|MPIJobFailed")


def is_creation_failure(reason: str) -> bool:
    return reason not in OF_KUBELET and _CREATION_FAILED.search(reason) is not None


def bears_on_an_answer(event_reason: str, readers: Readers) -> bool:
    """No other Event is read, or quoted."""
    return (
        event_reason in _EVENT_REASONS
        or event_reason in readers.event_reasons
        or is_creation_failure(event_reason)
    )


def is_irrelevant(catalog: Catalog, kind: Kind, obj: Json) -> bool:
    return kind is EVENT and not bears_on_an_answer(text(obj, "reason"), readers_of(catalog))


def as_identifier(reason: str) -> str:
    """A reason is meant to be one word from a fixed list. Some controllers put a sentence there."""
    return reason if len(reason) < 64 and re.fullmatch(r"([A-Z][a-z]*){1,12}", reason, re.ASCII) else ""


def free_text(readers: Readers) -> Mapping[str, Callable[[str], str]]:
    """By a key in a status or an Event: what cuts its text down to the part that bears on an answer."""
    cut_down = partial(recognised, readers=readers)
    return {"message": cut_down, "errorMessage": cut_down, "reason": as_identifier}


@cache
def _mark_reader(readers: Readers) -> MarkReader:
    return MarkReader((INJECTED, *(key for reader in readers.all for key in reader.keys)))


@cache
def _template_paths(kind: Kind) -> list[list[str]]:
    return [steps(path) for path in kind.templates]


def _common_status(catalog: Catalog, kind: Kind, obj: Json, asks_for_gang: bool) -> Status:
    metadata = mapping(obj, "metadata")
    templates = (
        each for path in _template_paths(kind) for each in values_at(obj, path) if isinstance(each, dict)
    )
    status = Status(
        created=read_time(metadata, "creationTimestamp"),
        has_deadline=any(whole(value_at(obj, path)) for path in _DEADLINES),
        asks_for_gang=asks_for_gang,
        marks=_mark_reader(readers_of(catalog))(metadata, "metadata."),
        unmodelled=tuple(dict.fromkeys(name for each in templates for name in unmodelled_in(each))),
    )
    return status if kind is POD else with_state(status, mapping(obj, "status"), kind.status_fields)


def _read(catalog: Catalog, kind: Kind, obj: Json, asks_for_gang: bool) -> Record:
    record = read_record(catalog, kind, obj)
    status = (
        _common_status(catalog, kind, obj, asks_for_gang)
        if kind in readers_of(catalog).family_kinds
        else NO_STATUS
    )
    if kind.read_status:
        status = kind.read_status(obj, status)
    return record if status is NO_STATUS else replace(record, status=status)


def read_with_status(catalog: Catalog, kind: Kind, obj: Json) -> Record:
    """Never raises, whatever JSON the object holds."""
    record = _read(
        catalog, kind, obj, reaches(catalog, kind, obj, "") and not is_bystander(catalog, kind, obj)
    )
    meta = record.meta
    meta = replace(
        meta, version=shared(meta.version), namespace=shared(meta.namespace), phase=shared(meta.phase)
    )
    if not isinstance(record, Pod):
        return replace(record, meta=meta)
    # `take_fields` leaves these out. A snapshot keeps only those that some pod's rule looks at.
    labels = nested(obj, "metadata", "labels").items()
    flat = tuple([shared(part) for each in labels if type(each[1]) is str for part in each])
    return replace(record, meta=meta, labels=shared(flat))


def take_fields(catalog: Catalog, kind: Kind, traced: Json) -> None:
    """Asks for each field whose value is read. Whether the webhook is sent an object goes by keys alone."""
    _read(catalog, kind, traced, False)


class SparingReader:
    """Reads objects with their status. The pods of one owner share what is equal."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._latest: dict[OwnerRef | None, Pod] = {}
        """By owner, with the one that was read longest ago first."""

    def __call__(self, kind: Kind, obj: Json) -> Record:
        record = read_with_status(self._catalog, kind, obj)
        if not isinstance(record, Pod):
            return record
        if (last := self._latest.pop(record.meta.owner, None)) and last.roles == record.roles:
            meta = replace(record.meta, owner=last.meta.owner, marks=last.marks)
            status = record.status
            equal = (
                name
                for name in ("created", "needs", "volume_claims", "marks", "conditions")
                if getattr(status, name) == getattr(last.status, name)
            )
            status = replace(status, **{name: getattr(last.status, name) for name in equal})
            record = replace(record, meta=meta, roles=last.roles, marks=last.marks, status=status)
        self._latest[record.meta.owner] = record
        if len(self._latest) > _MAX_OWNERS_REMEMBERED:
            del self._latest[next(iter(self._latest))]
        return record
