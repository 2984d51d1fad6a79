"""Every rule fires on its examples, says what it should, and lets the near misses pass."""

import pytest

from tests.engine.examples import EXAMPLES
from tests.engine.world import submit
from webhook.admission.registry import RULES

TESTED_ELSEWHERE = {
    "misplaced-field",  # only `check` sees it
    "empty-group-holds-queue",  # only `audit` does
    "too-large-to-judge",  # test_limits.py
    "scheduler-not-installed",  # test_not_installed.py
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
    assert example.says in finding.message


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
            # Only a field's path may have lost its middle.
            assert all(len(word) >= 32 for word in finding.message.split() if "..." in word)


def test_every_rule_has_an_example():
    assert {example.rule for example in EXAMPLES} == RULES.keys() - TESTED_ELSEWHERE
