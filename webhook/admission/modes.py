"""Decides how loudly a fault is reported, and words it."""

from webhook.model.finding import Fault, Finding, Mode
from webhook.plan.policy import Stage, Terms
from webhook.plan.rule import Rule
from webhook.wording import clipped, printable

# The API server may cut a longer warning short, and the fix is at the end.
MAX_WARNING = 256
_MAX_DENIAL = 1024
# The narrowest still holds every rule's ID.
_WORD_WIDTHS = (96, 80, 64, 48, 40, 32)


def configured_mode(rule: Rule, fault: Fault, terms: Terms) -> Mode:
    """Whatever the policy says, a fault that rests on a guess is a warning at most."""
    mode = terms.rules.get(rule.id, fault.mode or rule.default)
    return Mode.WARN if mode is Mode.DENY and fault.basis.guess else mode


def finding(rule: Rule, fault: Fault, terms: Terms, may_deny: bool = True, hint: str = "") -> Finding | None:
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
    limit = _MAX_DENIAL if mode is Mode.DENY else MAX_WARNING
    help_link = f"See {terms.help_url}" if terms.help_url and mode is Mode.DENY else ""
    ending = printable(" ".join(filter(None, (fault.basis.guess, hint.strip(), fault.fix, help_link))))
    start = f"[{rule.id}] {printable(fault.problem)}"
    message = f"{_fitted(start, max(limit - len(ending) - 1, limit // 2))} {ending}".rstrip()
    return Finding(
        rule.id, mode, printable(clipped(fault.field, _MAX_DENIAL)), clipped(message, limit), enforced
    )


def _fitted(message: str, limit: int) -> str:
    """Shortens the longest words first. Those are fields' paths, and the values matter more."""
    words = message.split(" ")
    for width in _WORD_WIDTHS:
        if len(message) <= limit:
            break
        message = " ".join(clipped(word, width) for word in words)
    return clipped(message, limit)
