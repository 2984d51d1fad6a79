"""One line for each finding, as a compiler writes them."""

from collections.abc import Iterator

import click

from webhook.admission.explain import Explanation, GroupPlan, RolePlan
from webhook.commands.result import AbridgedFinding, PlacedFinding, Report, Result
from webhook.files.problem import Problem, inert, place
from webhook.reports.summary import summary
from webhook.wording import pods

_COLOURS = {
    "error": "red",
    "deny": "red",
    "warn": "yellow",
    "audit": "blue",
    "inject": "green",
    "explain": "cyan",
}


def render(report: Report) -> Iterator[str]:
    for result in report.results:
        for finding in result.findings:
            yield _line(result, finding.line, finding.mode, message(finding))
        for injection in result.injections:
            yield _line(result, result.line, "inject", f"[{injection.mutation}] {injection.summary}")
        for sentence in _explained(result.explanation) if result.explanation else ():
            yield _line(result, result.line, "explain", sentence)
    yield from map(inert, summary(report))


def problem_line(problem: Problem) -> str:
    return _styled(place(problem.file, problem.line), "error" if problem.fatal else "warn", problem.message)


def message(finding: PlacedFinding) -> str:
    """With the whole field, where a warning had no room for it."""
    parts = [finding.message]
    if isinstance(finding, AbridgedFinding):
        parts.append(f"({finding.field})")
    if finding.enforced_mode is not finding.mode:
        parts.append(f"(would be {finding.enforced_mode} if the namespace were enforced)")
    return " ".join(parts)


def _line(result: Result, line: int | None, level: str, said: str) -> str:
    if result.file is None:
        return _styled(result.address, level, said)
    return _styled(place(result.file, line), level, f"{result.title}: {said}")


def _styled(where: str, level: str, said: str) -> str:
    """click.echo drops the colour where the output is no terminal."""
    return f"{inert(where + ':')} {click.style(f'{level}:', fg=_COLOURS[level], bold=True)} {inert(said)}"


def _explained(explanation: Explanation) -> Iterator[str]:
    yield f"scheduler {explanation.scheduler}" if explanation.scheduler else "no gang scheduler handles it"
    yield (
        _group(explanation.group)
        if explanation.group
        else "it gets no group, so its pods are scheduled one by one"
    )
    yield from map(_role, explanation.roles)


def _group(group: GroupPlan) -> str:
    minimum = "unknown" if group.minimum is None else pods(group.minimum)
    resources = " ".join(f"{name}={amount}" for name, amount in group.resources.items())
    devices = " ".join(f"{name}={count}" for name, count in group.devices.items())
    claimed = devices and f"devices {devices}, "
    return (
        f"group: minimum {minimum}, resources {resources or 'none'}, {claimed}"
        f"class {group.priority_class or 'none'}, queue {group.queue or 'none'}"
    )


def _role(role: RolePlan) -> str:
    count = "an unknown number of pods" if role.pods is None else pods(role.pods)
    priority = "unknown" if role.priority is None else role.priority
    source = f" from {role.source}" if role.priority_class else ""
    said = f"role {role.name}: {count}, priority {priority}, class {role.priority_class or 'none'}{source}"
    return f"{said}, devices {'; '.join(role.devices)}" if role.devices else said
