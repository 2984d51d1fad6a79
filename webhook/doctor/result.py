"""What doctor found."""

from enum import StrEnum

from msgspec import Struct

_MAX_LISTED = 8


class CheckState(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"
    UNKNOWN = "unknown"
    """It couldn't be checked, and the message says why."""


class CheckResult(Struct, frozen=True):
    state: CheckState
    message: str
    fix: str = ""


class Examination(Struct, frozen=True, kw_only=True):
    checks: dict[str, list[CheckResult]]
    """By the part checked, in the order in which to fix them."""
    reached: bool
    """Whether the webhook answered a dry run, or without a webhook, whether watch is reporting."""
    is_watch_only: bool
    schedulers: list[str]
    operators: list[str]
    autoscalers: list[str]
    namespaces: dict[str, str]
    """Each one's mode."""

    @property
    def failed(self) -> bool:
        return any(has_failure(results) for results in self.checks.values())

    @property
    def exit_code(self) -> int:
        dry_runs = self.checks.get("dry run", ())
        proved = self.reached and all(each.state is not CheckState.UNKNOWN for each in dry_runs)
        return 1 if self.failed else 0 if proved else 2


def has_failure(results: list[CheckResult]) -> bool:
    return any(result.state is CheckState.FAILED for result in results)


def may_not_read(what: str) -> CheckResult:
    return CheckResult(CheckState.UNKNOWN, f"You may not read {what}.")


def some_of(names: list[str]) -> str:
    return ", ".join(names[:_MAX_LISTED]) + (" and more" if len(names) > _MAX_LISTED else "")
