"""What `why` prints: one answer, a table, or JSON."""

from collections.abc import Iterator

import click

from webhook.commands.result import PolicySource
from webhook.commands.why import WhyReport
from webhook.diagnosis.diagnose import Diagnosis
from webhook.diagnosis.tree import Branch
from webhook.files.problem import inert
from webhook.reports.json import encoded
from webhook.status.cause import State
from webhook.wording import pods

_COLOURS = {
    State.STUCK: "red",
    State.FAILED: "red",
    State.UNKNOWN: "magenta",
    State.WAITING: "yellow",
    State.RUNNING: "green",
    State.FINISHED: "green",
}
_VERBS = {State.FAILED: "has failed", State.FINISHED: "has finished", State.UNKNOWN: "isn't running"}
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def _span(seconds: int) -> tuple[int, str]:
    """As kubectl does, it moves to a larger unit only from two of that."""
    unit, size = next(each for each in _UNITS if seconds >= 2 * each[1] or each[1] == 1)
    return seconds // size, unit


def _tally(diagnosis: Diagnosis) -> str:
    count = diagnosis.count
    if count is None or not count.wanted or diagnosis.cause.state in (State.FAILED, State.FINISHED):
        return ""
    if count.running > count.wanted or (count.running == count.wanted and count.unplaced):
        return f"{count.running} of its pods run" + (
            f" and {count.unplaced} can't start" if count.unplaced else ""
        )
    verb = "runs" if 1 in (count.running, count.wanted) else "run"
    return f"{count.running} of its {pods(count.wanted)} {verb}"


def _headline(diagnosis: Diagnosis, age: int | None) -> tuple[str, str, str]:
    """The job, its state, and the rest of the sentence."""
    meta, state = diagnosis.family.head.meta, diagnosis.cause.state
    rest = f": {tally}" if (tally := _tally(diagnosis)) else ""
    if age is not None and state in (State.STUCK, State.WAITING, State.UNKNOWN):
        number, unit = _span(age)
        rest += f", after {number} {unit}{'s' * (number != 1)}"
    return f"{meta.kind.name} {meta.namespace}/{meta.name}", _VERBS.get(state, f"is {state}"), f"{rest}."


def _rows(branch: Branch, lead: str = "", below: str = "") -> Iterator[tuple[str, str]]:
    yield lead + inert(branch.label), inert(branch.status)
    for child in branch.children:
        is_last = child is branch.children[-1]
        yield from _rows(child, below + ("└─ " if is_last else "├─ "), below + ("   " if is_last else "│  "))


def _aligned(rows: list[tuple[str, ...]]) -> Iterator[list[str]]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]


def _notes(answers: WhyReport, policy: PolicySource) -> Iterator[str]:
    notes = [f"Couldn't read: {', '.join(answers.unread)}." if answers.unread else "", policy.sentence]
    if any(notes):
        yield ""
    yield from map(inert, filter(None, notes))


def one_answer(answers: WhyReport, policy: PolicySource) -> Iterator[str]:
    """click.echo drops the colour where the output is no terminal."""
    (diagnosis,) = answers.diagnoses
    cause = diagnosis.cause
    job, state, rest = _headline(diagnosis, answers.age(diagnosis))
    yield f"{inert(job)} {click.style(state, fg=_COLOURS[cause.state], bold=True)}{rest}"
    if cause.problem:
        yield ""
        yield (f"{click.style(f'[{cause.id}]', bold=True)} " if cause.id else "") + inert(cause.problem)
    if cause.fix:
        yield inert(cause.fix)
    yield ""
    yield from ("   ".join(row).rstrip() for row in _aligned(list(_rows(diagnosis.tree))))
    if diagnosis.evidence:
        yield from ("", "Evidence:")
        yield from (f"  {inert(line)}" for line in diagnosis.evidence)
    yield from _notes(answers, policy)


def table(answers: WhyReport, policy: PolicySource, namespace: str) -> Iterator[str]:
    rows: list[tuple[str, ...]] = [("NAMESPACE", "NAME", "STATE", "CAUSE", "PODS", "AGE")]
    for each in answers.diagnoses:
        meta, age = each.family.head.meta, answers.age(each)
        kind = f"{meta.kind.name.lower()}.{meta.kind.group}".rstrip(".")
        count = f"{each.count.running}/{each.count.wanted}" if each.count else "-"
        shown_age = "-" if age is None else "{}{:.1}".format(*_span(age))
        names = inert(meta.namespace), inert(f"{kind}/{meta.name}")
        rows.append((*names, each.cause.state, each.cause.id or "", count, shown_age))
    for row, shown in zip(_aligned(rows), (None, *answers.diagnoses), strict=True) if rows[1:] else ():
        if shown:
            row[2] = click.style(row[2], fg=_COLOURS[shown.cause.state])
        yield "   ".join(row[bool(namespace) :]).rstrip()
    others = ", ".join(f"{number} {state}" for state, number in answers.left_out.items() if number)
    where = f"in namespace {inert(namespace)}" if namespace else "in any namespace"
    if not answers.diagnoses:
        yield f"No gang is held up {where}{f' ({others})' if others else ''}."
    else:
        yield ""
        yield f"{f'Not shown: {others}. ' if others else ''}For one job's answer: gangkeeper why NAME"
    yield from _notes(answers, policy)


def _result(diagnosis: Diagnosis, answers: WhyReport) -> dict[str, object]:
    head, cause, count = diagnosis.family.head, diagnosis.cause, diagnosis.count
    job, state, rest = _headline(diagnosis, answers.age(diagnosis))
    return {
        "apiVersion": f"{head.meta.kind.group}/{head.meta.version}".lstrip("/"),
        "kind": head.meta.kind.name,
        "resource": head.meta.kind.resource,
        "namespace": head.meta.namespace,
        "name": head.meta.name,
        "state": cause.state,
        "cause": cause.id,
        "summary": f"{job} {state}{rest}",
        "message": f"{cause.problem} {cause.fix}".strip() or f"{job} {state}{rest}",
        "fix": cause.fix,
        "pods": count and {"running": count.running, "wanted": count.wanted},
        "blockedBy": [
            {"kind": each.kind, "namespace": each.namespace, "name": each.name} for each in cause.blocked_by
        ],
        "evidence": diagnosis.evidence,
    }


def as_json(answers: WhyReport, policy: PolicySource) -> str:
    results = [_result(each, answers) for each in answers.diagnoses]
    return encoded({"results": results, "unread": answers.unread, "policy": policy})
