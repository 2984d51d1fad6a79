"""Runs the rules over a plan."""

from collections.abc import Callable
from functools import cache

from webhook.admission.wrappers import relocated
from webhook.model.finding import Fault
from webhook.plan.catalog import Catalog
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import Nature, Rule
from webhook.plan.scheduler import Scheduler
from webhook.rules.reading import too_large_to_judge

Faults = dict[str, dict[tuple[str, str], Fault]]
"""By rule ID, then by field and by what each is about."""

_ON_NODES = (Nature.NODES, Nature.FIT)


def is_remote_copy(plan: GangPlan) -> bool:
    return not plan.context.catalog.copy_keys.isdisjoint(plan.meta.marks)


@cache
def _of_nature(catalog: Catalog, *natures: Nature) -> list[Rule]:
    return [rule for rule in catalog.rules.values() if rule.nature in natures]


@cache
def _rules_for(catalog: Catalog, form: Form, schedulers: frozenset[Scheduler]) -> list[Rule]:
    """A scheduler's own rules run only on a plan that has one of its gangs."""
    of_others = {rule.id for each in catalog.schedulers if each not in schedulers for rule in each.rules}
    return [
        rule
        for rule in catalog.rules.values()
        if form in rule.forms and rule.id not in of_others and rule.nature not in _ON_NODES
    ]


def _rules(plan: GangPlan) -> list[Rule]:
    catalog = plan.context.catalog
    # One refused placeholder ends its whole gang, and a copy was judged in the cluster that it came from.
    if plan.is_placeholder or is_remote_copy(plan):
        return _of_nature(catalog, Nature.ALLOW_LIST) + _of_nature(catalog, Nature.REFUSAL)
    if plan.meta.too_large:
        return [
            *_of_nature(catalog, Nature.ALLOW_LIST),
            *filter(None, [catalog.rules.get(too_large_to_judge.id)]),
        ]
    return _rules_for(catalog, plan.form, frozenset([gang.scheduler for gang in plan.gangs]))


def _node_rules(plan: GangPlan) -> list[Rule]:
    is_spared = plan.is_placeholder or is_remote_copy(plan) or plan.meta.too_large
    return (
        []
        if is_spared or plan.form is Form.GROUP
        else [rule for rule in _of_nature(plan.context.catalog, *_ON_NODES) if plan.form in rule.forms]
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
