"""Chooses which faults are reported, and which of them may deny."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from webhook.admission.inject import Withheld
from webhook.admission.judge import Faults
from webhook.admission.modes import configured_mode, finding
from webhook.model.finding import Fault, Finding, Mode
from webhook.model.record import Key
from webhook.model.shape import JobShape
from webhook.model.value import Basis
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import Nature

# A job with a thousand broken tasks gets a short answer, and hears of the rest once these are fixed.
_MAX_FAULTS_PER_RULE = 8


def with_withheld(faults: Faults, withheld: Sequence[Withheld]) -> Faults:
    """What an injection would have added is told to the job. It didn't happen, so it never denies."""
    merged = {rule: dict(found) for rule, found in faults.items()} if withheld else faults
    for each in withheld:
        fault = each.fault
        if each.rule.nature is not Nature.REFUSAL or each.mutation.defaults:
            fault = replace(fault, basis=Basis(guess=each.mutation.withheld))
        merged.setdefault(each.rule.id, {}).setdefault((fault.field, fault.about), fault)
    return merged


def report(
    plan: GangPlan, faults: Faults, old_faults: Callable[[], Faults], controller_made: bool
) -> tuple[list[Finding], list[Key]]:
    """The findings, and the objects that have to be read live before they stand."""
    lookups, terms = plan.context.lookups, plan.terms
    # What it took to read the job, such as a TrainJob's runtime, is behind every finding.
    shared = plan.subject.basis.objects if isinstance(plan.subject, JobShape) else ()
    findings: list[Finding] = []
    evidence: list[Key] = []
    for rule_id, distinct in faults.items():
        rule = plan.context.catalog.rules[rule_id]
        denying = [fault for fault in distinct.values() if configured_mode(rule, fault, terms) is Mode.DENY]
        known = {fault.about for fault in old_faults().get(rule_id, {}).values()} if denying else set()
        softened = (
            controller_made
            and rule.nature is not Nature.ALLOW_LIST
            and plan.policy.controller_requests == "warn"
        )
        added = {id(fault) for fault in denying if fault.about not in known}
        # Those that deny come first, so that no number of old faults can hide a new one.
        chosen: list[Fault] = sorted(distinct.values(), key=lambda fault: id(fault) not in added)
        for fault in chosen[:_MAX_FAULTS_PER_RULE]:
            denies = configured_mode(rule, fault, terms) is Mode.DENY
            rests_on = (*shared, *fault.basis.objects) if denies else ()
            may_deny = id(fault) in added and not softened and not any(map(lookups.is_doubtful, rests_on))
            hint = lookups.suggestion(fault.missing) if fault.missing else ""
            if reported := finding(rule, fault, terms, may_deny, hint):
                findings.append(reported)
                # A stale warning is confirmed too, except on pods, which come by the thousand.
                if reported.mode is Mode.DENY or plan.form is not Form.POD:
                    evidence += rests_on
    return findings, evidence
