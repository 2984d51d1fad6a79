import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness import ROOT
from webhook.config.policy_file import DEFAULT_POLICY, MAX_BYTES, PolicyError, parse_policy

WARNS = "rules: {queue-not-found: warn}\n"
BOMB = "a: &a [1, 1]\n" + "".join(
    f"{b}: &{b} [*{a}, *{a}, *{a}, *{a}]\n" for a, b in zip("abcdefghijklmn", "bcdefghijklmno", strict=True)
)
MERGE_BOMB = "a0: &a0 {a: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60))


def test_the_manuals_example_sets_every_key():
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "policy.md").read_text(), re.DOTALL)[1]
    policy = parse_policy(example.encode())
    assert [
        key for key in policy.__struct_fields__ if getattr(policy, key) == getattr(DEFAULT_POLICY, key)
    ] == ["catalog", "warnings"]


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
        b'{\n\t"rules"\n\t: {"queue-not-found": "warn"}\n}',
    ],
)
def test_saved_forms(data):
    assert parse_policy(data).terms({}).rules == {"queue-not-found": "warn"}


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
        ("kueueConfigMap: a/b/c", 'kueueConfigMap is "a/b/c"'),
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
        pytest.param(MERGE_BOMB, "aliases expand", id="merge bomb"),
        ("rules: &rules {a: *rules}", "aliases expand"),
        ("controllerRequests: !!int many", 'line 1: "many" is not a valid int'),
        ("controllerRequests: !!int ''", 'line 1: "" is not a valid int'),
        ("\ncontrollerRequests: !!bool enabled", 'line 2: "enabled" is not a valid bool'),
        ("controllerRequests: !!timestamp soon", "is not a valid timestamp"),
        ("controllerRequests: 2024-13-45", "is not a valid timestamp"),
        ('controllerRequests: "\\ud800"', "controllerRequests"),
        ('controllerRequests: "\\UFFFFFFFF"', "not valid YAML"),
        ('"\\ud800": 1', "can't be read"),
        pytest.param("rules: {queue-closed: 0x" + "f" * 9000 + "}", "can't be read", id="huge number"),
        ('"\\e[2J": 1', "\\x1b[2J"),
    ],
)
def test_an_error_names_its_cause(text, says):
    with pytest.raises(PolicyError, match=re.escape(says)):
        parse_policy(text.encode())


PLACES = [
    "X",
    "X: 1",
    "controllerRequests: X",
    "volcanoConfigMap: X",
    "kueueConfigMap: X",
    "rules: {queue-closed: X}",
    "rules: {X: warn}",
    "mutations: {scheduler-name: X}",
    "schedulerNames: {volcano: [X]}",
    "namespaces: [{selector: {matchLabels: {X: }}, allowedQueues: X}]",
]
TAGS = "null bool int float binary timestamp omap pairs set str seq map merge value python/name:os.system"
VALUES = ["", "''", "many", "-", "0x", "1:99", "=", "<<", "[a]", "[{a: 1}]", "{=: a}", "{[a]}", "&a [*a]"]


@settings(max_examples=500, deadline=None, database=None, derandomize=True)
@given(
    st.sampled_from(PLACES),
    st.sampled_from(["", *(f"!!{tag} " for tag in TAGS.split())]),
    st.sampled_from(VALUES) | st.text(max_size=8),
)
def test_no_content_raises_anything_but_a_policy_error(place, tag, value):
    with suppress(PolicyError):
        policy = parse_policy(place.replace("X", tag + value).encode())
        assert all(warning.isprintable() for warning in policy.warnings)


def test_a_label_with_no_value_is_an_empty_one():
    policy = parse_policy(b"namespaces:\n- allowedQueues: []\n  selector:\n    matchLabels:\n      team:\n")
    selector = policy.terms.namespaces[0].selector
    assert [selector.matches(labels) for labels in ({}, {"team": "a"}, {"team": ""})] == [False, False, True]
    (warning,) = policy.warnings
    assert warning.startswith('namespaces[0].selector.matchLabels: "team" has no value')


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"rules: {{queue-closed: warn}}\n{WARNS}", 'line 2: key "rules" is also on line 1'),
        ("rules: {queue-not-found: deny, 'queue-not-found': warn}", 'key "queue-not-found" is also on'),
        ('{"rules": {}, "rules": {"queue-not-found": "warn"}}', 'key "rules" is repeated'),
        (WARNS + "namespaces: [{selector: {matchLabels: }}]", "selects every namespace"),
        (
            WARNS + "namespaces: [{selector: {matchExpressions: [{key: a, operator: NotIn, values: }]}}]",
            "NotIn has no values, so it holds for every namespace",
        ),
    ],
)
def test_a_likely_slip_loads_with_a_warning(text, says):
    policy = parse_policy(text.encode())
    assert policy.terms({}).rules == {"queue-not-found": "warn"}
    (warning,) = policy.warnings
    assert says in warning


def test_an_overridden_merge_and_a_deliberate_blank_get_no_warning():
    policy = parse_policy(b"""
        namespaces:
        - &first {selector: {matchLabels: {team: ""}, matchExpressions: }, allowedQueues: [a]}
        - {<<: *first, allowedQueues: [b]}
        - {selector: {}, rules: }
    """)
    assert [entry.allowed_queues for entry in policy.terms.namespaces] == [("a",), ("b",), None]
    assert policy.warnings == ()
