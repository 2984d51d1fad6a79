"""Runs the rules over a plan."""

from collections.abc import Callable
from functools import cache

from webhook.admission.registry import RULES
from webhook.admission.wrappers import relocated
from webhook.model.finding import Fault
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import Nature, Rule
from webhook.plan.scheduler import Scheduler
from webhook.rules.reading import too_large_to_judge
from webhook.schedulers import SCHEDULERS

Faults = dict[str, dict[tuple[str, str], Fault]]
"""By rule ID, then by field and by what each is about."""

_SCHEDULER_OF = {rule.id: scheduler for scheduler in SCHEDULERS for rule in scheduler.rules}
_COPY_KEYS = frozenset(scheduler.copy_key for scheduler in SCHEDULERS if scheduler.copy_key)
_ALLOW_LISTS = [rule for rule in RULES.values() if rule.nature is Nature.ALLOW_LIST]
_REFUSALS = [rule for rule in RULES.values() if rule.nature is Nature.REFUSAL]
_ON_NODES = [rule for rule in RULES.values() if rule.nature in (Nature.NODES, Nature.FIT)]


def is_remote_copy(plan: GangPlan) -> bool:
    return not _COPY_KEYS.isdisjoint(plan.meta.marks)


@cache
def _rules_for(form: Form, schedulers: frozenset[Scheduler | None]) -> list[Rule]:
    """A scheduler's own rules run only on a plan that has one of its gangs."""
    return [
        rule
        for rule in RULES.values()
        if form in rule.forms and _SCHEDULER_OF.get(rule.id) in schedulers and rule not in _ON_NODES
    ]


def _rules(plan: GangPlan) -> list[Rule]:
    # One refused placeholder ends its whole gang, and a copy was judged in the cluster that it came from.
    if plan.is_placeholder or is_remote_copy(plan):
        return _ALLOW_LISTS + _REFUSALS
    if plan.meta.too_large:
        return [*_ALLOW_LISTS, too_large_to_judge]
    return _rules_for(plan.form, frozenset([None, *[gang.scheduler for gang in plan.gangs]]))


def _node_rules(plan: GangPlan) -> list[Rule]:
    is_spared = plan.is_placeholder or is_remote_copy(plan) or plan.meta.too_large
    return (
        []
        if is_spared or plan.form is Form.GROUP
        else [rule for rule in _ON_NODES if plan.form in rule.forms]
    )


def find_faults(plan: GangPlan) -> Faults:
    """Whatever a rule's mode: one that the policy ignores still keeps an injection away."""
    return _run(_rules, plan)


def find_faults_on_nodes(plan: GangPlan) -> Faults:
    """Of the rules that `find_faults` leaves out, since a job's pods must cost no matching of nodes."""
    return _run(_node_rules, plan) if plan.stands_alone else {}


def _run(rules_for: Callable[[GangPlan], list[Rule]], plan: GangPlan) -> Faults:
    found: Faults = {}
    for part in plan.parts:
        for rule_id, faults in _run(rules_for, part.plan).items():
            for fault in (relocated(each, part.place) for each in faults.values()):
                found.setdefault(rule_id, {}).setdefault((fault.field, fault.about), fault)
    for rule in () if plan.parts else rules_for(plan):
        for fault in rule.check(plan):
            found.setdefault(rule.id, {}).setdefault((fault.field, fault.about), fault)
    return found
