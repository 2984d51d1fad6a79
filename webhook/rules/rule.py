"""What a rule is."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from webhook.context.subject import Subject
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Gang, Group, Job, Pod, Workload

Check = Callable[[Subject], Iterable[Fault]]
EVERY_FORM: tuple[type[Gang], ...] = (Job, Group, Workload, Pod)
UNDER_KUEUE: tuple[type[Gang], ...] = (Job, Workload, Pod)
UNDER_A_GANG_SCHEDULER: tuple[type[Gang], ...] = (Job, Group, Pod)


class Rule(Struct, frozen=True, kw_only=True):
    id: str
    default: Mode
    forms: tuple[type[Gang], ...]
    """What it is judged on. Here a Workload doesn't count as a Group."""
    summary: str
    reason: str
    example: str
    fix: str
    check: Check
    allow_list: bool = False
    """An admin's limit, which also binds controllers, placeholders and MultiKueue's copies."""


def rule(
    rule_id: str,
    default: Mode,
    forms: tuple[type[Gang], ...],
    *,
    summary: str,
    reason: str,
    example: str,
    fix: str,
    allow_list: bool = False,
) -> Callable[[Check], Rule]:
    return lambda check: Rule(
        id=rule_id,
        default=default,
        forms=forms,
        summary=summary,
        reason=reason,
        example=example,
        fix=fix,
        check=check,
        allow_list=allow_list,
    )
