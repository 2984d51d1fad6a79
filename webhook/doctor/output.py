"""A report as lines of text, or as JSON. The caller escapes what the cluster wrote."""

import json
from collections.abc import Iterator

from webhook.doctor.result import Examination

_VERDICTS = {
    0: "{} is in effect.",
    1: "{} is not in effect.",
    2: "doctor couldn't tell whether {} is in effect.",
}


def text_lines(report: Examination) -> Iterator[str]:
    for check, results in report.checks.items():
        for result in results:
            yield f"{result.state:9}{check:14}{result.message}"
            if result.fix:
                yield f"{'':23}Fix: {result.fix}"
    namespaces_by_mode: dict[str, list[str]] = {}
    for name, mode in report.namespaces.items():
        namespaces_by_mode.setdefault(mode, []).append(name)
    modes = [f"{mode}: {', '.join(names)}" for mode, names in sorted(namespaces_by_mode.items())]
    for title, lines in (
        ("Schedulers", report.schedulers),
        ("Operators", report.operators),
        ("Autoscalers", report.autoscalers),
        ("Namespaces", modes),
    ):
        yield from ("", title)
        yield from (f"  {line}" for line in lines or ["none found"])
    yield ""
    verdict = (
        "{} is only partly in effect." if report.failed and report.reached else _VERDICTS[report.exit_code]
    )
    yield verdict.format("gangkeeper watch" if report.is_watch_only else "gangkeeper")


def json_lines(report: Examination) -> Iterator[str]:
    checks = [
        {"check": check, "state": result.state, "message": result.message, "fix": result.fix or None}
        for check, results in report.checks.items()
        for result in results
    ]
    found = {
        "schedulers": report.schedulers,
        "operators": report.operators,
        "autoscalers": report.autoscalers,
        "namespaces": report.namespaces,
    }
    yield from json.dumps(
        {"inEffect": report.exit_code == 0, "checks": checks, **found}, indent=2
    ).splitlines()
