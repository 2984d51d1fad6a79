import re

import pytest

from tests.harness import ROOT
from webhook.engine.policy_file import DEFAULT_POLICY, MAX_BYTES, PolicyError, parse_policy

WARNS = "rules: {queue-not-found: warn}\n"
BOMB = "a: &a [1, 1]\n" + "".join(
    f"{b}: &{b} [*{a}, *{a}, *{a}, *{a}]\n" for a, b in zip("abcdefghijklmn", "bcdefghijklmno", strict=True)
)


def test_the_manuals_example_sets_every_key():
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "policy.md").read_text(), re.DOTALL)[1]
    policy = parse_policy(example.encode())
    assert [
        key for key in policy.__struct_fields__ if getattr(policy, key) == getattr(DEFAULT_POLICY, key)
    ] == []


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "---\n", "rules:\nnamespaces:\n", "{}"])
def test_an_empty_file_is_the_default(text):
    assert parse_policy(text.encode()) == DEFAULT_POLICY


@pytest.mark.parametrize(
    "data",
    [
        WARNS.encode("utf-8-sig"),
        WARNS.replace("\n", "\r\n").encode("utf-16"),
        f"---\n{WARNS}---\n".encode(),
        b'{"rules": {"queue-not-found": "warn"}}',
    ],
)
def test_saved_forms(data):
    assert parse_policy(data).rules == {"queue-not-found": "warn"}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("rule: {}", "unknown field `rule`"),
        ("rules: {queue-not-fund: warn}", 'unknown rule, "queue-not-fund". Did you mean "queue-not-found"?'),
        ("rules: {queue-closed: off}", 'rules.queue-closed has an unknown mode, "False"'),
        ("mutations: {scheduler: true}", 'unknown mutation, "scheduler"'),
        ("mutations: {scheduler-name: 'yes'}", "write true or false"),
        ("controllerRequests: allow", "controllerRequests"),
        ("kubeflowScheduler: volcan", 'Did you mean "volcano"?'),
        ("schedulerNames: {volcano: volcano}", "schedulerNames"),
        ("schedulerNames: {volcano: [yunikorn]}", "for both volcano and yunikorn"),
        ("volcanoConfigMap: scheduler", "NAMESPACE/NAME"),
        ("namespaces: [{allowedQueues: [a]}]", "`selector`"),
        ("namespaces: [{selector: {team: a}}]", "unknown field `team`"),
        ("namespaces: [{selector: {}, rules: {nope: warn}}]", "namespaces[0].rules has an unknown rule"),
        ("namespaces: [{selector: {matchExpressions: [{key: a, operator: in}]}}]", 'unknown operator, "in"'),
        ("rules:\n  queue-closed:\xa0warn", "line 2: broken YAML: this line has a Unicode space"),
        ("rules:\n\tqueue-closed: warn", "line 2: broken YAML: this line is indented with a tab"),
        (f"```yaml\n{WARNS}```", "line 1: broken YAML: this line is a Markdown fence"),
        ("rules: [", "not valid YAML"),
        (f"{WARNS}---\n{WARNS}", "several YAML documents"),
        pytest.param("#" * (MAX_BYTES + 1), "larger than 256 KiB", id="large"),
        pytest.param("[" * 5000, "nested too deeply", id="deep"),
        pytest.param(BOMB, "aliases expand", id="bomb"),
        ('"\\e[2J": 1', "\\x1b[2J"),
    ],
)
def test_an_error_names_its_cause(text, says):
    with pytest.raises(PolicyError, match=re.escape(says)):
        parse_policy(text.encode())
