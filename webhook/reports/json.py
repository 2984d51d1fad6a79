"""Everything in a report, for programs."""

import json
from collections.abc import Iterator

import msgspec

from webhook.commands.result import Report
from webhook.files.problem import without_log_commands


def render(report: Report) -> Iterator[str]:
    yield encoded(
        {
            "results": report.results,
            "problems": report.problems,
            "policy": report.policy,
            "summary": {
                "objects": report.objects,
                "denied": report.denied,
                "warnings": report.warnings,
                "skipped": dict(report.skipped),
                "notChecked": {kind: sorted(names) for kind, names in sorted(report.not_checked.items())},
                "notJudged": sorted(report.unjudged),
            },
        }
    )


def encoded(document: object) -> str:
    """ASCII only, so that it holds no terminal controls and survives any console."""
    return without_log_commands(json.dumps(msgspec.to_builtins(document), indent=2))
