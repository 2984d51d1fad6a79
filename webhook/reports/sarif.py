"""SARIF 2.1.0, for code scanning."""

import os
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from webhook.commands.result import PlacedFinding, Report, Result
from webhook.config.catalog import MUTATIONS, RULES
from webhook.files.problem import Problem, fatal
from webhook.model.fields import Json
from webhook.model.finding import Mode
from webhook.reports.json import encoded
from webhook.reports.summary import not_checked, not_judged
from webhook.reports.text import message
from webhook.wording import printable

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Mode.DENY: "error", Mode.WARN: "warning", Mode.AUDIT: "note", Mode.IGNORE: "none"}


def render(report: Report) -> Iterator[str]:
    notifications = [_notification(problem) for problem in report.problems]
    if unknown := not_checked(report):
        level = "error" if report.requires_complete else "note"
        notifications.append({"level": level, "message": _message(unknown)})
    if unjudged := not_judged(report):
        notifications.append({"level": "note", "message": _message(unjudged)})
    rules = [_rule(rule) for rule in sorted({finding.rule for _, finding in report.findings()})]
    run = {
        "tool": {"driver": {"name": "gangkeeper", "version": version("gangkeeper"), "rules": rules}},
        "invocations": [
            {"executionSuccessful": not fatal(report.problems), "toolExecutionNotifications": notifications}
        ],
        "results": [_result(result, finding) for result, finding in report.findings()],
        "properties": {"policy": report.policy},
    }
    yield encoded({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule_id: str) -> Json:
    """An audit reports a missed injection under its mutation's ID."""
    if rule_id in MUTATIONS:
        return {"id": rule_id, "shortDescription": _message(MUTATIONS[rule_id].summary)}
    rule = RULES[rule_id]
    return {
        "id": rule.id,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(rule.reason),
        "help": _message(rule.fix),
        "defaultConfiguration": {"level": _LEVELS[rule.default]},
    }


def _result(result: Result, finding: PlacedFinding) -> Json:
    location: Json = {"logicalLocations": [{"fullyQualifiedName": result.address, "kind": "resource"}]}
    if result.file is not None:
        location |= _in_file(result.file, finding.line)
    return {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.mode],
        "message": _message(f"{result.title}: {message(finding)}"),
        "locations": [location],
        "properties": {"field": finding.field},
    }


def _notification(problem: Problem) -> Json:
    notification: Json = {"level": "error" if problem.fatal else "warning", "message": _message(str(problem))}
    return notification | ({"locations": [_in_file(problem.file, problem.line)]} if problem.line else {})


def _in_file(file: str, line: int | None) -> Json:
    path = Path(file)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}}


def _message(said: str) -> Json:
    # `[text](target)` would be a link, and `{0}` a placeholder.
    return {"text": printable(said).replace("](", "] (").replace("{", "{{").replace("}", "}}")}
