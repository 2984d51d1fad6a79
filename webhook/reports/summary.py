"""The closing lines that the formats for people share."""

from collections.abc import Iterator

from webhook.commands.result import Report
from webhook.files.problem import fatal
from webhook.model.finding import Mode
from webhook.wording import counted, listed


def not_checked(report: Report) -> str:
    """What couldn't be looked up and how to supply it, or nothing."""
    if not report.not_checked:
        return ""
    kinds = (
        f"{kind} ({listed(sorted(names))})" if names else kind
        for kind, names in sorted(report.not_checked.items())
    )
    failure = " That fails --require-complete." if report.requires_complete else ""
    return f"Not checked: {', '.join(kinds)}.{failure} {report.remedy}"


def not_judged(report: Report) -> str:
    asked = ", ".join(sorted(report.unjudged))
    return asked and f"Not checked: {asked}. gangkeeper doesn't judge that."


def summary(report: Report) -> Iterator[str]:
    yield from filter(None, (report.policy_note, not_checked(report), not_judged(report)))
    if report.skipped:
        skipped = counted(report.skipped.total(), "object")
        yield f"Skipped {skipped} of other kinds: {listed(sorted(report.skipped))}."
    occasional = {
        "note": report.count(Mode.AUDIT),
        "injection": sum(len(result.injections) for result in report.results),
        "input error": len(fatal(report.problems)),
    }
    counts = [f"{report.denied} would be denied", counted(report.warnings, "warning")]
    counts += (counted(count, noun) for noun, count in occasional.items() if count)
    yield f"Checked {counted(report.objects, 'object')}: {', '.join(counts)}."
