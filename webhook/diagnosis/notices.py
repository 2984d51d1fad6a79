"""The Events in which `watch` tells a job's answer. They are also all that it remembers across a restart."""

from collections.abc import Iterable
from enum import StrEnum
from hashlib import sha256

from webhook.diagnosis.standing import dearest_in
from webhook.model.event import EVENT
from webhook.model.fields import Json, mapping, nested, parse_int, text, whole
from webhook.model.quantity import NO_RESOURCES, Resources, parse_resources
from webhook.model.record import Meta, Record
from webhook.model.timestamps import NO_TIME, read_time, written_time
from webhook.status.cause import State
from webhook.wording import amount_of, format_quantity, printable

COMPONENT = "gangkeeper-watch"
_LABEL = "app.kubernetes.io/managed-by"
SELECTOR = f"{_LABEL}={COMPONENT}"
# The API server keeps an Event for an hour after its last write, by default.
REFRESH_SECONDS = 1800
# Writes are rate-limited, so a refresh may be somewhat late.
_OVERDUE_SECONDS = REFRESH_SECONDS + 900
# Together with what the gang holds, they stay within the 1,024 bytes that events.k8s.io allows a note.
_MAX_PROBLEM_BYTES, _MAX_FIX_BYTES, _MAX_HOLDS_BYTES = 560, 240, 120
_MAX_RESOURCES = 8
# Leaves room for the suffix within a name's 253 characters.
_MAX_NAME_STEM = 220
_WITHDRAWN = "No longer so: "
_PREFIX = "gangkeeper.io/"
_STATES = {state.value: state for state in State}


class NoticeReason(StrEnum):
    STUCK = "GangStuck"
    HOLDS_IDLE = "GangHoldsIdle"
    WAITING = "GangWaiting"
    RECOVERED = "GangRecovered"

    @property
    def is_warning(self) -> bool:
        return self in (NoticeReason.STUCK, NoticeReason.HOLDS_IDLE)


_REASONS = {reason.value: reason for reason in NoticeReason}


class Notice(Record, frozen=True, kw_only=True):
    subject_uid: str
    number: int
    """A job's notices are counted from 1, and each takes the place of the one before."""
    reason: NoticeReason
    state: State
    cause: str
    problem: str
    fix: str
    holds: Resources = NO_RESOURCES
    since: float
    """When this answer was first seen."""
    held_since: float = NO_TIME
    told_at: float
    """When it was written, or last refreshed."""
    count: int = 1
    is_withdrawn: bool = False
    """It has stopped being true, and nothing has taken its place."""
    follows_warning: bool = False
    """The job has had a Warning, and hasn't been whole since."""

    @property
    def order(self) -> tuple[int, int, bool]:
        """Each write for a job makes this greater."""
        return self.number, self.count, self.is_withdrawn

    @property
    def stands(self) -> bool:
        """Whether it says that the job isn't whole."""
        return not self.is_withdrawn and self.reason is not NoticeReason.RECOVERED

    def tags(self) -> tuple[str, ...]:
        return (notice_tag(self.subject_uid),)


def notice_tag(uid: str) -> str:
    return f"notice-of:{uid}"


def notice_meta(job: Meta, number: int) -> Meta:
    """Two replicas that would tell the same thing choose the same name, so the API server stores only one."""
    stem, digest = job.name[:_MAX_NAME_STEM].rstrip("-."), sha256(job.uid.encode()).hexdigest()[:10]
    return Meta(EVENT, "v1", job.namespace, f"{stem}.{digest}.{number}")


def _bounded(words: str, most_bytes: int) -> str:
    encoded = printable(words).encode()
    if len(encoded) <= most_bytes:
        return encoded.decode()
    cut = encoded[: most_bytes - 4].decode(errors="ignore")
    return f"{cut.rpartition(' ')[0] or cut} ..."


def bounded_problem(problem: str) -> str:
    return _bounded(problem, _MAX_PROBLEM_BYTES)


def bounded_fix(fix: str) -> str:
    return _bounded(fix, _MAX_FIX_BYTES)


def _note(notice: Notice) -> tuple[str, int]:
    """With the place at which its problem starts."""
    lead = _WITHDRAWN * notice.is_withdrawn + f"[{notice.cause}] " * bool(notice.cause)
    held = " and ".join(amount_of(name, amount) for name, amount in dearest_in(notice.holds).items())
    holds = _bounded(f"Its pods hold {held} meanwhile.", _MAX_HOLDS_BYTES) if held else ""
    return lead + " ".join((notice.problem, *filter(None, (notice.fix, holds)))), len(lead)


def as_event(notice: Notice, job: Meta) -> Json:
    """It has every field that a later write may change, so it serves as a patch too."""
    note, start = _note(notice)
    held = list({**dearest_in(notice.holds), **notice.holds}.items())[:_MAX_RESOURCES]
    facts = {
        "state": notice.state.value,
        "cause": notice.cause,
        # Where the problem and the fix are in the note, which spares etcd a second copy of them.
        "spans": f"{start},{len(notice.problem)},{len(notice.fix)}",
        "holds": ",".join(f"{name}={format_quantity(name, amount)}" for name, amount in held),
        "held-since": written_time(notice.held_since) if notice.held_since else "",
        "withdrawn": "true" * notice.is_withdrawn,
        "follows-warning": "true" * notice.follows_warning,
    }
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {
            "name": notice.meta.name,
            "namespace": job.namespace,
            "labels": {_LABEL: COMPONENT},
            "annotations": {_PREFIX + key: value for key, value in facts.items()},
        },
        "involvedObject": {
            "apiVersion": f"{job.kind.group}/{job.version}".lstrip("/"),
            "kind": job.kind.name,
            "namespace": job.namespace,
            "name": job.name,
            "uid": job.uid,
        },
        "type": "Warning" if notice.reason.is_warning else "Normal",
        "reason": notice.reason.value,
        "message": note,
        "source": {"component": COMPONENT},
        "reportingComponent": COMPONENT,
        "count": notice.count,
        "firstTimestamp": written_time(notice.since),
        "lastTimestamp": written_time(notice.told_at),
    }


def is_notice(event: Json) -> bool:
    return (
        text(event, "reason") in _REASONS and text(nested(event, "metadata", "labels"), _LABEL) == COMPONENT
    )


def read_notice(event: Json) -> Notice:
    """For an Event that `is_notice`. Whoever may write Events can write one, so it never raises."""
    metadata, note = mapping(event, "metadata"), text(event, "message")
    facts, name = mapping(metadata, "annotations"), text(metadata, "name")
    spans = [parse_int(each) or 0 for each in text(facts, f"{_PREFIX}spans").split(",")]
    start, problem, fix = spans if len(spans) == 3 else (0, len(note), 0)
    holds = (each.partition("=") for each in text(facts, f"{_PREFIX}holds").split(",")[:_MAX_RESOURCES])
    return Notice(
        meta=Meta(EVENT, "v1", text(metadata, "namespace"), name),
        subject_uid=text(mapping(event, "involvedObject"), "uid"),
        number=parse_int(name.rpartition(".")[2]) or 0,
        reason=_REASONS[text(event, "reason")],
        state=_STATES.get(text(facts, f"{_PREFIX}state"), State.UNKNOWN),
        cause=_bounded(text(facts, f"{_PREFIX}cause"), _MAX_HOLDS_BYTES),
        problem=bounded_problem(note[start:][:problem]),
        fix=bounded_fix(note[start + problem + 1 :][:fix]),
        holds=parse_resources({resource: amount for resource, _, amount in holds if amount}),
        since=read_time(event, "firstTimestamp"),
        held_since=read_time(facts, f"{_PREFIX}held-since"),
        told_at=read_time(event, "lastTimestamp"),
        count=whole(event.get("count")) or 1,
        is_withdrawn=bool(text(facts, f"{_PREFIX}withdrawn")),
        follows_warning=bool(text(facts, f"{_PREFIX}follows-warning")),
    )


def latest_notice(notices: Iterable[Notice]) -> Notice | None:
    return max(notices, key=lambda each: each.order, default=None)


def standing_notice(events: Iterable[Json], uid: str, now: float) -> Notice | None:
    """What `watch` says of a job at present. None if it says nothing, or has stopped refreshing it."""
    notices = map(read_notice, filter(is_notice, events))
    latest = latest_notice(each for each in notices if each.subject_uid == uid)
    return latest if latest and latest.stands and now - latest.told_at < _OVERDUE_SECONDS else None
