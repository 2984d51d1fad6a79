"""What a rule is: a pure function from a plan to its faults. It applies no mode."""

from collections.abc import Callable, Iterable
from enum import Enum

from msgspec import Struct

from webhook.model.finding import Fault, Mode
from webhook.plan.gang_plan import Form, GangPlan

RuleCheck = Callable[[GangPlan], Iterable[Fault]]


class Nature(Enum):
    FAULT = "something is wrong with the object"
    ALLOW_LIST = "an admin's limit, which also binds controllers, placeholders and MultiKueue's copies"
    REFUSAL = "the API server would refuse a pod because of an injection"
    SETUP = "it follows from how the scheduler is configured, and is no reason to withhold an injection"
    NODES = "it rests on the nodes, which are matched for a job and never on behalf of its pods"
    FIT = "it rests on the rest of the cluster, and is likewise judged once for a job"


class Rule(Struct, frozen=True, kw_only=True):
    id: str
    default: Mode
    forms: tuple[Form, ...]
    """What it is judged on."""
    summary: str
    reason: str
    example: str
    fix: str
    check: RuleCheck
    nature: Nature = Nature.FAULT


def rule(
    rule_id: str,
    default: Mode,
    forms: tuple[Form, ...],
    *,
    summary: str,
    reason: str,
    example: str,
    fix: str,
    nature: Nature = Nature.FAULT,
) -> Callable[[RuleCheck], Rule]:
    return lambda check: Rule(
        id=rule_id,
        default=default,
        forms=forms,
        summary=summary,
        reason=reason,
        example=example,
        fix=fix,
        check=check,
        nature=nature,
    )
