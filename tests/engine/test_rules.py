"""Every rule fires on its examples, says what it should, and lets the near misses pass."""

import re

import pytest

from tests.engine import jobs
from tests.engine.examples import EXAMPLES
from tests.engine.examples.example import FIELDS
from tests.engine.kinds import KINDS
from tests.engine.world import kind_of, submit
from webhook.config.catalog import RULES

TESTED_ELSEWHERE = {
    "misplaced-field",  # only `check` sees it
    "empty-group-holds-queue",  # only `audit` does
    "too-large-to-judge",  # test_limits.py
    "scheduler-not-installed",  # test_not_installed.py
}

WRAPPED_KINDS = {kind_of(kind.factory()) for kind in KINDS} - {kind_of(jobs.app_wrapper())}
# An AppWrapper has its own queue, and its controller may set the scheduler.
NO_FAULT_IN_A_WRAPPER = {
    "scheduling-key-ignored:a_suspended_jobs_pods",
    "scheduler-mismatch:a_kai_queue_on_another_scheduler",
    "scheduler-mismatch:trainer_sets_no_scheduler",
}

each_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.id)


def findings(example, value):
    outcome = submit(*example.objects(value), policy=example.policy)
    return [finding for finding in outcome.findings if finding.rule == example.rule]


@each_example
def test_fires(example):
    finding, *_ = findings(example, example.bad)
    assert finding.mode == (example.mode or RULES[example.rule].default)
    assert finding.message.startswith(f"[{example.rule}] ")
    assert example.is_said_in(finding.message), finding.message


CUT_WORD = re.compile(r'(?<!\S)[^\s"]+\.\.\.[^\s"]*(?!\S)|\s\.\.\.\w')
"""Only a name, which is in quotes, may lose its middle."""


def parts(finding):
    """The problem, the fields and the fix."""
    problem, field, related, fix = FIELDS.split(finding.message.removeprefix(f"[{finding.rule}] "))
    return problem, field, related, fix.strip()


def shows_its_field(finding, shown):
    start, _, end = shown.partition("...")
    is_cut = finding.field.startswith(start) and finding.field.endswith(end) and len(end) > 4
    return is_cut if finding.abridged else shown == finding.field


@each_example
def test_it_gives_the_problem_then_the_field_then_the_fix(example):
    for finding in findings(example, example.bad):
        problem, field, _, fix = parts(finding)
        assert re.match(r"[A-Z]\S* ", problem)
        # A group's job is another object.
        assert not re.search(r"(?<!job's )\b(spec|metadata)\.\w", problem)
        assert shows_its_field(finding, field)
        assert not CUT_WORD.search(problem)
        assert re.fullmatch(r"[A-Z].*[.?]", fix)


def wrappable(example):
    return (
        kind_of(example.objects(example.bad)[-1]) in WRAPPED_KINDS and example.id not in NO_FAULT_IN_A_WRAPPER
    )


@pytest.mark.parametrize("example", list(filter(wrappable, EXAMPLES)), ids=lambda example: example.id)
def test_in_a_wrapper_every_field_is_the_wrappers(example):
    *existing, job = example.objects(example.bad)
    outcome = submit(*existing, jobs.wrapped(job), policy=example.policy)
    inside = "spec.components[0].template."
    wrapped = {each.field: each for each in outcome.findings if each.rule == example.rule}
    for bare in findings(example, example.bad):
        # A TrainJob's runtime is another object.
        finding = wrapped[bare.field if bare.field.startswith("runtime.") else inside + bare.field]
        problem, field, related, fix = parts(finding)
        assert shows_its_field(finding, field)
        assert not CUT_WORD.search(problem)
        for path in re.findall(r"(?<!\S)(?:spec|metadata)\.\S+", f"{problem} {related} {fix}"):
            assert path.startswith(inside) or "..." in path


@each_example
def test_near_miss(example):
    assert findings(example, example.good) == []


@each_example
def test_as_a_warning_it_keeps_its_field_and_its_fix(example):
    policy = (example.policy or {}) | {"rules": {example.rule: "warn"}}
    for finding in submit(*example.objects(example.bad), policy=policy).findings:
        if finding.rule == example.rule:
            assert len(finding.message) <= 256
            assert finding.field[-12:] in finding.message
            # Only a field's path may have lost a part.
            assert not re.search(r"\S\.\.\.\S", FIELDS.sub("", finding.message))


def test_every_rule_has_an_example():
    assert {example.rule for example in EXAMPLES} == RULES.keys() - TESTED_ELSEWHERE
