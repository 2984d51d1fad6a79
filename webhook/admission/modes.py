"""Decides how loudly a fault is reported, and words it."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, product

from msgspec.structs import replace

from webhook.model.finding import Fault, Finding, Mode
from webhook.plan.messages import advice, explanation, joined
from webhook.plan.policy import Stage, Terms
from webhook.plan.rule import Rule
from webhook.wording import clipped, printable

# The API server may cut a longer warning short, and the fix is at the end.
MAX_WARNING = 256
_MAX_DENIAL = 1024
_WIDTHS = (96, 80, 64, 56, 48, 40, 32, 24)
# Of a path that is cut to less than this, only the end is worth keeping.
_BOTH_ENDS = 48
_MIN_WORD = 32
_MIN_PROBLEM = 48
_LAST_NAME = re.compile(r"[./]([\w-]+\]?)$")


def configured_mode(rule: Rule, fault: Fault, terms: Terms) -> Mode:
    """Whatever the policy says, a fault that rests on a guess is a warning at most."""
    mode = terms.rules.get(rule.id, fault.mode or rule.default)
    return Mode.WARN if mode is Mode.DENY and (fault.basis.guess or fault.only_warns) else mode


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

    def worded(each: Fault) -> str:
        return printable(joined(f"[{rule.id}]", explanation(each, hint), advice(each), help_link))

    shown, message = _fitted(fault, worded, limit)
    field = printable(clipped(fault.field, _MAX_DENIAL))
    return Finding(rule.id, mode, field, message, enforced, shown.field != fault.field)


def _path_within(path: str, width: int) -> str:
    return clipped(path, width) if width >= _BOTH_ENDS or len(path) <= width else f"...{path[3 - width :]}"


def _shortened(fault: Fault) -> Iterator[Fault]:
    """Gives up what matters least first: parts of paths and long names, the second field, then the first."""
    words = printable(fault.problem).split(" ")
    longest = max(map(len, (*words, fault.field, fault.related)))
    widths = dict.fromkeys(min(width, longest) for width in _WIDTHS)
    for related, width in product(dict.fromkeys((fault.related, "")), widths):
        shown = replace(
            fault,
            problem=" ".join([clipped(word, max(width, _MIN_WORD)) for word in words]),
            field=_path_within(fault.field, width),
            related=_path_within(related, width),
        )
        yield shown
    if last_name := _LAST_NAME.search(shown.field):
        yield replace(shown, field=f"...{last_name[1]}")
    yield replace(shown, field="")


def _fitted(fault: Fault, worded: Callable[[Fault], str], limit: int) -> tuple[Fault, str]:
    """The fault as it is shown, and its message."""
    for shown in chain([fault], _shortened(fault)):
        if len(message := worded(shown)) <= limit:
            return shown, message
    room = len(shown.problem) - (len(message) - limit)
    shown = replace(shown, problem=clipped(shown.problem, max(room, _MIN_PROBLEM)))
    return shown, clipped(worded(shown), limit)
