"""Everything in a report, for programs."""

import json
from collections.abc import Iterator, Mapping
from textwrap import indent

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


def encoded_in_pieces(document: Mapping[str, object]) -> Iterator[str]:
    """The same, with a last newline. A value that is an iterator is a list that is never whole in memory."""
    for place, (key, value) in enumerate(document.items()):
        yield f'{"," if place else "{"}\n  "{key}": '
        if not isinstance(value, Iterator):
            yield indent(encoded(value), "  ").lstrip()
            continue
        count = 0
        for count, item in enumerate(value, 1):
            yield ("[\n" if count == 1 else ",\n") + indent(encoded(item), "    ")
        yield "\n  ]" if count else "[]"
    yield "\n}\n"
