"""Quotes what the schedulers and controllers have written about a job."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum

from webhook.diagnosis.autoscaler_words import is_autoscalers
from webhook.diagnosis.phrases import recognised
from webhook.diagnosis.reads import INVALID_SPEC, OF_KUBELET, is_creation_failure
from webhook.model.event import Event
from webhook.model.record import Record
from webhook.model.status import Statement
from webhook.status.family import Family
from webhook.status.reader import Readers
from webhook.wording import clipped

_MAX_LINES = 6
_MAX_LENGTH = 300
_NUMBERS = re.compile(r"\d+")


class _Voice(IntEnum):
    """Who has spoken, the most telling first."""

    JOB = 0
    CONTROLLER = 1
    AUTOSCALER = 2
    KUBELET = 3
    GROUP = 4
    POD = 5
    OTHER_EVENT = 6


def _voice_of(said: Statement) -> _Voice:
    reason = said.reason
    if is_creation_failure(reason) or reason in INVALID_SPEC:
        return _Voice.CONTROLLER
    if is_autoscalers(said):
        return _Voice.AUTOSCALER
    return _Voice.KUBELET if reason in OF_KUBELET else _Voice.OTHER_EVENT


def _about(record: Record) -> str:
    return f"{record.meta.kind.name} {record.meta.name}"


def _statements(family: Family, events: Sequence[Event]) -> Iterator[tuple[_Voice, str, Statement | None]]:
    yield _Voice.JOB, _about(family.head), family.head.status.failure
    for job in (family.head, *family.parts):
        yield _Voice.CONTROLLER, _about(job), job.status.condition("ReplicaFailure")
    for group in family.groups:
        yield from ((_Voice.GROUP, _about(group), each) for each in family.reader_of(group).objections(group))
    for pod in (*family.placeholders, *family.pods):
        yield _Voice.KUBELET, _about(pod), pod.status.failure
        yield _Voice.POD, _about(pod), pod.status.unscheduled
    for event in reversed(events):
        yield _voice_of(event.said), f"Event on {' '.join(event.subject)}", event.said


def _gist(said: Statement, about: str, readers: Readers) -> str:
    """Equal for lines that differ only in their counts, or in the pod that they name."""
    message = said.message.replace(about.rpartition(" ")[2], "")
    phrases = _NUMBERS.sub("", recognised(message, readers) or message).split("; ")
    return ";".join(sorted(set(map(str.strip, phrases)))) or said.reason


def evidence_of(family: Family, events: Sequence[Event]) -> list[str]:
    """Each distinct thing once. Every voice is heard before any is heard a second time."""
    lines: dict[str, tuple[int, _Voice, str]] = {}
    heard: Counter[_Voice] = Counter()
    seen: set[tuple[str, str]] = set()
    for voice, about, said in _statements(family, events):
        if said is None or (said.reason, said.message) in seen:
            continue
        seen.add((said.reason, said.message))
        message = " ".join(said.message.split())
        # A controller may bury a refusal in a dump of its own structures.
        if voice is _Voice.CONTROLLER and len(message) > _MAX_LENGTH:
            message = recognised(message, family.readers).replace("\\", "") or message
        words = ": ".join(filter(None, (said.reason, clipped(message, _MAX_LENGTH))))
        # An autoscaler repeats the scheduler's words, and means something else by them.
        gist = (said.reason if voice is _Voice.AUTOSCALER else "") + _gist(said, about, family.readers)
        if words and gist not in lines:
            lines[gist] = heard[voice], voice, f"{about}: {words}"
            heard[voice] += 1
    chosen = sorted(lines.values(), key=lambda each: each[:2])[:_MAX_LINES]
    return [line for _, _, line in sorted(chosen, key=lambda each: each[1])]
