"""Runs the rules over a subject, and works out which of their faults may deny."""

from itertools import islice

from webhook.context.subject import Subject
from webhook.engine.modes import configured_mode, finding
from webhook.engine.registry import RULES
from webhook.model.finding import Fault, Finding, Mode
from webhook.model.gang import Gang, Job, Pod
from webhook.model.record import Key
from webhook.rules.rule import EVERY_FORM, Rule

# A job with a thousand broken tasks gets a short answer, and hears of the rest once these are fixed.
_MAX_FAULTS_PER_RULE = 8

_RULES = {form: [rule for rule in RULES.values() if form in rule.forms] for form in EVERY_FORM}
_ALLOW_LISTS = [rule for rule in RULES.values() if rule.allow_list]


def form_of(gang: Gang) -> type[Gang]:
    """A job kind may have a class of its own."""
    return type(gang) if type(gang) in _RULES else Job


def _rules_for(gang: Gang) -> list[Rule]:
    # One refused placeholder makes YuniKorn drop the gang, and a MultiKueue copy was judged at its origin.
    exempt = gang.meta.marks.remote_copy or (isinstance(gang, Pod) and gang.placeholder)
    return _ALLOW_LISTS if exempt else _RULES[form_of(gang)]


def _faults(rule: Rule, subjects: list[Subject]) -> list[Fault]:
    return [fault for subject in subjects for fault in rule.check(subject)]


def _grounds(rule: Rule, subjects: list[Subject]) -> list[Key]:
    """What this one rule looks up. Few requests need to know, so it is found by judging again."""
    read = subjects[0].lookups.read
    read.clear()
    for subject in subjects:
        subject.memo.clear()
    _faults(rule, subjects)
    return read[:]


def judge(subject: Subject, old: Subject | None, controller_made: bool) -> tuple[list[Finding], list[Key]]:
    """The findings, and the lookups that have to be confirmed before they stand."""
    lookups, terms = subject.lookups, subject.terms
    # What it took to build the subject, such as a TrainJob's runtime, is behind every finding.
    shared = lookups.read[:]
    subjects = [subject, *subject.parts()]
    rules = _rules_for(subject.gang)
    if terms.rules:
        rules = [rule for rule in rules if terms.rules.get(rule.id) is not Mode.IGNORE]
    found: dict[str, dict[tuple[str, str], Fault]] = {}
    for each in subjects:
        for rule in rules:
            for fault in rule.check(each):
                found.setdefault(rule.id, {})[fault.field, fault.about] = fault

    findings: list[Finding] = []
    evidence: list[Key] = []
    for rule_id, distinct in found.items():
        rule, faults = RULES[rule_id], list(islice(distinct.values(), _MAX_FAULTS_PER_RULE))
        denies = any(configured_mode(rule, fault, terms) is Mode.DENY for fault in faults)
        rests_on = shared + _grounds(rule, subjects) if denies else []
        softened = controller_made and not rule.allow_list and subject.policy.controller_requests == "warn"
        may_deny = not softened and not any(lookups.is_doubtful(key) for key in rests_on)
        known = {fault.about for fault in _faults(rule, [old, *old.parts()])} if old and denies else set()
        for fault in faults:
            if reported := finding(rule, fault, terms, may_deny and fault.about not in known):
                findings.append(reported)
                # A stale warning is confirmed too, except on pods, which come by the thousand.
                if reported.mode is Mode.DENY or not isinstance(subject.gang, Pod):
                    evidence += rests_on
    return findings, evidence
