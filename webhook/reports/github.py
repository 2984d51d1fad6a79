"""Workflow commands, which GitHub Actions shows as annotations on a pull request."""

from collections.abc import Iterator

from webhook.commands.result import Report
from webhook.files.problem import inert, without_log_commands
from webhook.files.sources import STDIN_NAME
from webhook.model.finding import Mode
from webhook.reports.summary import summary
from webhook.reports.text import message
from webhook.wording import printable

_LEVELS = {Mode.DENY: "error", Mode.WARN: "warning", Mode.AUDIT: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(report: Report) -> Iterator[str]:
    for problem in report.problems:
        level = "error" if problem.fatal else "warning"
        yield _command(level, problem.file if problem.line else None, problem.line, "input", str(problem))
    for result, finding in report.findings():
        said = f"{result.title}: {message(finding)}"
        yield _command(_LEVELS[finding.mode], result.file, finding.line, finding.rule, said)
    for result in report.results:
        for injection in result.injections:
            yield inert(f"{result.title}: [{injection.mutation}] {injection.summary}")
    yield from map(inert, summary(report))


def _command(level: str, file: str | None, line: int | None, title: str, said: str) -> str:
    properties = {"file": file, "line": line} if file and file != STDIN_NAME else {}
    properties["title"] = f"gangkeeper {title}"
    written = ",".join(
        f"{key}={printable(str(value)).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    return without_log_commands(f"::{level} {written}::{printable(said).translate(_IN_MESSAGE)}")
