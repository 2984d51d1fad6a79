"""What `why` prints: one answer, or JSON."""

from collections.abc import Iterator

import click

from webhook.commands.result import PolicySource
from webhook.commands.why import WhyReport
from webhook.diagnosis.blockers import ON_NODES
from webhook.diagnosis.diagnose import Diagnosis
from webhook.diagnosis.standing import dearest_in
from webhook.diagnosis.tree import Branch
from webhook.files.problem import inert
from webhook.model.quantity import Resources
from webhook.model.timestamps import written_time
from webhook.reports.json import encoded_in_pieces
from webhook.status.cause import UNKNOWN, State
from webhook.wording import amount_of, format_quantity, pods
from webhook.wording.times import duration

COLOURS = {
    State.STUCK: "red",
    State.FAILED: "red",
    State.UNKNOWN: "magenta",
    State.WAITING: "yellow",
    State.RUNNING: "green",
    State.FINISHED: "green",
}
# In a full queue each of a thousand jobs may wait for a thousand others, which is 150 MB of names.
MAX_HOLDERS_IN_A_LISTING = 100
# The policy says what each schedulerName stands for, and whether nodes can be added.
_CAUSES_THAT_POLICY_DECIDES = {"scheduler-not-installed", "scheduler-mismatch", *ON_NODES}
_VERBS = {State.FAILED: "has failed", State.FINISHED: "has finished", State.UNKNOWN: "isn't running"}


def amounts(held: Resources) -> str:
    return " and ".join(amount_of(name, amount) for name, amount in held.items())


def _tally(diagnosis: Diagnosis) -> str:
    count = diagnosis.count
    if count is None or not count.wanted or diagnosis.cause.state in (State.FAILED, State.FINISHED):
        return ""
    verb = "runs" if count.running == 1 else "run"
    if count.running > count.wanted or (count.running == count.wanted and count.unplaced):
        return f"{count.running} of its pods {verb}" + f" and {count.unplaced} can't start" * bool(
            count.unplaced
        )
    # Of a job with one pod, the state says it all.
    return f"{count.running} of its {pods(count.wanted)} {verb}" if count.wanted > 1 else ""


def _headline(diagnosis: Diagnosis, age: int | None) -> tuple[str, str, str]:
    """The job, its state, and the rest of the sentence."""
    meta, state = diagnosis.family.head.meta, diagnosis.cause.state
    rest = f": {tally}" if (tally := _tally(diagnosis)) else ""
    if age is not None and state in (State.STUCK, State.WAITING, State.UNKNOWN):
        rest += f", after {duration(age)}"
    return f"{meta.kind.name} {meta.namespace}/{meta.name}", _VERBS.get(state, f"is {state}"), f"{rest}."


def _rows(branch: Branch, lead: str = "", below: str = "") -> Iterator[tuple[str, str]]:
    yield lead + inert(branch.label), inert(branch.status)
    for child in branch.children:
        is_last = child is branch.children[-1]
        yield from _rows(child, below + ("└─ " if is_last else "├─ "), below + ("   " if is_last else "│  "))


def aligned(rows: list[tuple[str, ...]]) -> Iterator[list[str]]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]


def _may_rest_on_policy(answers: WhyReport) -> bool:
    """The policy also says which pods make gangs at all, so it bears on a table with no rows."""
    causes = {each.cause.id for each in answers.diagnoses if not answers.notice_of(each)}
    is_unexplained = UNKNOWN in causes and not answers.unread
    return not answers.diagnoses or is_unexplained or not causes.isdisjoint(_CAUSES_THAT_POLICY_DECIDES)


def notes(answers: WhyReport, policy_note: str) -> Iterator[str]:
    """Only those that bear on the answers."""
    unread = answers.unread if any(map(answers.is_in_doubt, answers.diagnoses)) else answers.unlisted
    notes = [
        f"Couldn't read: {', '.join(unread)}." if unread else "",
        policy_note if _may_rest_on_policy(answers) else "",
    ]
    if any(notes):
        yield ""
    yield from map(inert, filter(None, notes))


def one_answer(answers: WhyReport, policy_note: str) -> Iterator[str]:
    """click.echo drops the colour where the output is no terminal."""
    (diagnosis,) = answers.diagnoses
    cause = diagnosis.cause
    job, state, rest = _headline(diagnosis, answers.seconds_since(diagnosis.since))
    yield f"{inert(job)} {click.style(state, fg=COLOURS[cause.state], bold=True)}{rest}"
    if diagnosis.holds:
        yield inert(f"Its pods hold {amounts(dearest_in(diagnosis.holds))} meanwhile.")
    if cause.problem:
        yield ""
        yield (f"{click.style(f'[{cause.id}]', bold=True)} " if cause.id else "") + inert(cause.problem)
    if cause.fix:
        yield inert(cause.fix)
    if notice := answers.notice_of(diagnosis):
        age = duration(answers.seconds_since(notice.told_at) or 0)
        yield ""
        yield f"This answer is from the job's {notice.reason} Event, which gangkeeper watch wrote {age} ago."
        yield "You may not read enough of the cluster to work it out yourself."
    yield ""
    yield from ("   ".join(row).rstrip() for row in aligned(list(_rows(diagnosis.tree))))
    if diagnosis.evidence:
        yield from ("", "Evidence:")
        yield from (f"  {inert(line)}" for line in diagnosis.evidence)
    yield from notes(answers, policy_note)


def _result(diagnosis: Diagnosis, answers: WhyReport, most_holders: int | None) -> dict[str, object]:
    head, cause, count = diagnosis.family.head, diagnosis.cause, diagnosis.count
    job, state, rest = _headline(diagnosis, answers.seconds_since(diagnosis.since))
    notice = answers.notice_of(diagnosis)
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
        "scheduler": diagnosis.scheduler or None,
        "queue": diagnosis.queue or None,
        "since": written_time(diagnosis.since) if diagnosis.since else None,
        "holds": {name: format_quantity(name, amount) for name, amount in diagnosis.holds.items()},
        "blockedBy": [
            {"kind": each.kind, "namespace": each.namespace, "name": each.name}
            for each in cause.blocked_by[:most_holders]
        ],
        "blockedByCount": len(cause.blocked_by),
        "evidence": diagnosis.evidence,
        "fromEvent": notice
        and {"name": notice.meta.name, "reason": notice.reason, "time": written_time(notice.told_at)},
    }


def as_json(answers: WhyReport, policy: PolicySource) -> Iterator[str]:
    most_holders = MAX_HOLDERS_IN_A_LISTING if len(answers.diagnoses) > 1 else None
    results = (_result(each, answers, most_holders) for each in answers.diagnoses)
    return encoded_in_pieces({"results": results, "unread": answers.unread, "policy": policy})
