"""Gives someone who may not read the whole cluster the answer that `watch` has put on their job."""

from collections import defaultdict
from contextlib import suppress

from msgspec.structs import replace

from webhook.cluster.errors import ApiError, Forbidden, Unreadable
from webhook.cluster.listed_view import Reader
from webhook.cluster.scope import Scope
from webhook.commands.why import WhyReport, most_wasteful_first
from webhook.diagnosis.notices import SELECTOR, standing_notice
from webhook.model.event import EVENT
from webhook.model.fields import Json, items, mapping, nested, text
from webhook.model.timestamps import read_time
from webhook.status.cause import UNKNOWN, Cause, State
from webhook.status.family import Family


def with_answers_from_events(answers: WhyReport, reader: Reader, namespace: str, now: float) -> WhyReport:
    """An answer that the user's own rights settle stays, since it is the newer. A blank namespace is all."""
    if not any(map(answers.is_in_doubt, answers.diagnoses)):
        return answers
    events_by_uid: dict[str, list[Json]] = defaultdict(list)
    with suppress(Forbidden, Unreadable):
        for event in reader.objects(EVENT, Scope(namespace=namespace, label_selector=SELECTOR)):
            events_by_uid[text(mapping(event, "involvedObject"), "uid")].append(event)
    diagnoses, taken = [], {}
    for diagnosis in answers.diagnoses:
        family, meta = diagnosis.family, diagnosis.family.head.meta
        notice = standing_notice(events_by_uid[meta.uid], meta.uid, now)
        if (
            notice
            and notice.state in (State.STUCK, State.WAITING)
            and answers.is_in_doubt(diagnosis)
            and not _has_changed_since(notice.told_at, family, reader)
        ):
            cause = Cause(notice.state, notice.cause or UNKNOWN, notice.problem, notice.fix)
            diagnosis, taken[meta.key] = replace(diagnosis, cause=cause), notice
        diagnoses.append(diagnosis)
    return replace(answers, diagnoses=sorted(diagnoses, key=most_wasteful_first), notices=taken)


def _has_changed_since(time: float, family: Family, reader: Reader) -> bool:
    """`watch` takes a while to notice a change, and may not be running at all."""
    # Only a queue's groups count with their conditions: Volcano renews the time of one that is unchanged.
    admissions = (each for each in family.groups if each.meta.kind in family.readers.queueing_kinds)
    changes = (
        *(each.status.last_change for each in (family.head, *family.pods, *admissions)),
        *(each.status.created for each in family.groups),
    )
    return max(changes) > time or _last_edit(family, reader) > time


def _last_edit(family: Family, reader: Reader) -> float:
    """Of the job's spec or labels. A job of a kind that the user may not read shows none."""
    job: Json = {}
    with suppress(ApiError):
        job = reader.get(family.head.meta.key) or {}
    edits = (
        read_time(entry, "time")
        for _, entry in items(mapping(job, "metadata"), "managedFields")
        if nested(entry, "fieldsV1", "f:spec") or nested(entry, "fieldsV1", "f:metadata", "f:labels")
    )
    return max(edits, default=0)
