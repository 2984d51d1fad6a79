"""The table of the gangs that aren't running."""

from collections import Counter
from collections.abc import Iterator, Sequence

import click

from webhook.commands.why import WhyReport, most_wasteful_first
from webhook.diagnosis.diagnose import Diagnosis
from webhook.diagnosis.standing import dearest_in
from webhook.files.problem import inert
from webhook.model.quantity import total
from webhook.reports.why import COLOURS, aligned, amounts, notes
from webhook.status.cause import State
from webhook.wording.times import span

_HEADINGS = ("NAMESPACE", "NAME", "STATE", "CAUSE", "PODS", "HOLDS", "QUEUE", "AGE")
_STATE = _HEADINGS.index("STATE")


def _folded(answers: WhyReport) -> list[list[Diagnosis]]:
    """Gangs whose rows would differ only in name and age go together."""
    alike: dict[object, list[Diagnosis]] = {}
    for each in answers.diagnoses:
        key = each.family.head.meta.key[:2], _cells(each, 1, answers)
        alike.setdefault(key, []).append(each)
    return sorted(alike.values(), key=lambda row: most_wasteful_first(row[0], len(row)))


def _cells(diagnosis: Diagnosis, gangs: int, answers: WhyReport) -> tuple[str, ...]:
    count, held = diagnosis.count, amounts(dearest_in(diagnosis.holds))
    return (
        diagnosis.cause.state,
        (diagnosis.cause.id or "") + "*" * bool(answers.notice_of(diagnosis)),
        f"{count.running}/{count.wanted}" if count else "-",
        held + " each" * (gangs > 1) if held else "-",
        diagnosis.queue or "-",
    )


def _row(gangs: Sequence[Diagnosis], answers: WhyReport) -> tuple[str, ...]:
    meta = gangs[0].family.head.meta
    kind = f"{meta.kind.name.lower()}.{meta.kind.group}".rstrip(".")
    name = f"{kind}/{meta.name}" + f" (+{len(gangs) - 1})" * (len(gangs) > 1)
    ages = [
        age for each in gangs if (age := answers.seconds_since(each.family.head.status.created)) is not None
    ]
    oldest = "{}{:.1}".format(*span(max(ages))) if ages else "-"
    return tuple(map(inert, (meta.namespace, name, *_cells(gangs[0], len(gangs), answers), oldest)))


def _totals(diagnoses: Sequence[Diagnosis]) -> str:
    states = Counter(each.cause.state for each in diagnoses)
    tally = ", ".join(f"{states[state]} {state}" for state in State if states[state]) + "."
    if not (held := dearest_in(total((each.holds, 1) for each in diagnoses))):
        return tally
    holders = sum(not held.keys().isdisjoint(each.holds) for each in diagnoses)
    verb = "is" if amounts(held).startswith("1 ") and len(held) == 1 else "are"
    gangs = "1 gang that isn't" if holders == 1 else f"{holders} gangs that aren't"
    return inert(f"{tally} {amounts(held)} {verb} held by {gangs} whole.")


def table(answers: WhyReport, policy_note: str, namespace: str, folds: bool) -> Iterator[str]:
    others = ", ".join(f"{number} {state}" for state, number in answers.left_out.items() if number)
    if not answers.diagnoses:
        where = f"in namespace {inert(namespace)}" if namespace else "in any namespace"
        yield f"No gang is held up {where}{f' ({others})' if others else ''}."
        yield from notes(answers, policy_note)
        return
    rows = _folded(answers) if folds else [[each] for each in answers.diagnoses]
    cells = aligned([_HEADINGS, *(_row(gangs, answers) for gangs in rows)])
    for row, gangs in zip(cells, (None, *rows), strict=True):
        if gangs:
            row[_STATE] = click.style(row[_STATE], fg=COLOURS[gangs[0].cause.state])
        yield "   ".join(row[bool(namespace) :]).rstrip()
    yield ""
    hint = "gangkeeper why NAME" + " -n NAMESPACE" * (not namespace)
    yield f"{f'Not shown: {others}. ' if others else ''}For one job's answer: {hint}"
    if len(rows) < len(answers.diagnoses):
        yield "(+N) stands for N more jobs like that one. To list each: --output wide"
    if answers.notices:
        yield "* marks an answer from the Event of gangkeeper watch, which may read more than you may."
    yield from notes(answers, policy_note)
    yield from ("", _totals(answers.diagnoses))
