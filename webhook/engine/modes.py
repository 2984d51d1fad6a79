"""Decides how loudly a fault is reported."""

from webhook.model.finding import Fault, Finding, Mode
from webhook.model.policy import Stage, Terms
from webhook.model.wording import clipped, printable
from webhook.rules.rule import Rule

# The API server may cut a longer warning short, and the fix is at the end.
MAX_WARNING = 256
_MAX_DENIAL = 1024
_MIN_FIELD = 40


def configured_mode(rule: Rule, fault: Fault, terms: Terms) -> Mode:
    mode = terms.rules.get(rule.id, rule.default)
    return Mode.WARN if mode is Mode.DENY and not fault.fatal else mode


def finding(rule: Rule, fault: Fault, terms: Terms, may_deny: bool = True) -> Finding | None:
    enforced = configured_mode(rule, fault, terms)
    if enforced is Mode.IGNORE or terms.stage is Stage.IGNORE:
        return None
    if enforced is Mode.DENY and not may_deny:
        enforced = Mode.WARN
    mode = enforced
    if terms.stage is Stage.AUDIT:
        mode = Mode.AUDIT
    elif terms.stage is Stage.WARN and mode is Mode.DENY:
        mode = Mode.WARN
    field = printable(fault.field)
    message = _fitted(
        f"[{rule.id}] {printable(fault.message)}", field, _MAX_DENIAL if mode is Mode.DENY else MAX_WARNING
    )
    return Finding(rule.id, mode, field, message, enforced)


def _fitted(message: str, field: str, limit: int) -> str:
    """Shortens the field's path first, since the values and the fix matter more."""
    excess = len(message) - limit
    if excess > 0 and field:
        message = message.replace(field, clipped(field, max(len(field) - excess, _MIN_FIELD)))
    return clipped(message, limit)
