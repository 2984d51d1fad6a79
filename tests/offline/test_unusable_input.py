"""Input that can't be judged exits 2 with its file, line and cause."""

import json
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine import jobs
from tests.engine.kai import kai_group
from tests.offline.commands import BAD_JOB, GOOD_JOB, rules, run, run_json
from webhook.commands import check
from webhook.files.window import MAX_AT_ONCE

GOOD = GOOD_JOB.read_text()
# What to replace in the good job, with what, and what the message must say.
BREAKAGES = {
    "unclosed quote": ("queue: research", 'queue: "research" x', "broken YAML"),
    "tab": ("      queue: research", "\tqueue: research", "indented with a tab"),
    "pasted spaces": ("      queue: research", "\xa0\xa0\xa0\xa0\xa0\xa0queue: research", "Unicode space"),
    "pasted space after a key": ("queue: research", "queue:\xa0research", "Unicode space"),
    "Markdown fence": ("apiVersion", "```yaml\napiVersion", "Markdown fence"),
    "merge conflict": ("      queue: research", "<<<<<<< HEAD\n      queue: research", "merge conflict"),
    "mistyped kind": ("kind: MPIJob", "kind: MpiJob", "Did you mean MPIJob in kubeflow.org/v2beta1?"),
    "control character": ("queue: research", "queue: \x1b[31m", "U+001B"),
    "missing anchor": ("queue: research", "queue: *queue", "no complete anchor"),
    "alias inside its anchor": ("queue: research", "queue: &queue [*queue]", "no complete anchor"),
    "merge of a scalar": ("queue: research", "<<: 3", "<< must be given a map"),
    "infinity": ("minAvailable: 3", "minAvailable: .inf", "JSON can't hold"),
    "template value": ("queue: research", "queue: {{ .Values.queue }}", "unrendered template"),
    "template prefix": ("name: pi", "name: {{ .Release.Name }}-pi", "unrendered template"),
    "template action": ("      queue: research", "      {{- if .Values.queue }}", "unrendered template"),
    "quoted template": ("queue: research", 'queue: "{{ .Values.queue }}"', "unrendered template"),
    "envsubst": ("replicas: 2", "replicas: ${WORKERS}", "unrendered template"),
    "quoted count": ("replicas: 2", 'replicas: "2"', "must be a whole number"),
    "name that is a boolean": ("queue: research", "queue: no", "is false, but must be text"),
    "unquoted annotation": ("  name: pi", "  annotations: {a/min: 3}\n  name: pi", "is 3, but must be text"),
    "bad unit": ('{cpu: "1"}', "{memory: 4GB}", "must be a quantity"),
    "no name": ("metadata:\n  name: pi", "metadata: {}", "neither metadata.name"),
    "no apiVersion": ("apiVersion: kubeflow.org/v2beta1\n", "", "needs both apiVersion and kind"),
}


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_names_the_cause_and_still_reports_other_files(breakage, tmp_path):
    old, new, cause = BREAKAGES[breakage]
    (tmp_path / "broken.yaml").write_text(GOOD.replace(old, new, 1))
    report = run_json("check", tmp_path, BAD_JOB)
    [problem] = report["problems"]
    assert cause in problem["message"]
    line = GOOD.count("\n", 0, GOOD.index(old)) + 1
    assert (problem["file"], problem["line"]) == (str(tmp_path / "broken.yaml"), line)
    assert (report["exit"], rules(report)) == (2, ["min-available-exceeds-replicas"])


@pytest.mark.parametrize(
    ("job", "field"),
    [
        (jobs.ray_cluster(workers={"minReplicas": 1}), "minReplicas"),
        (jobs.ray_cluster(workers={"maxReplicas": 2}), "maxReplicas"),
        (jobs.ray_job(workers={"numOfHosts": 2}), "numOfHosts"),
        (jobs.spark_application(), "cores"),
        (jobs.volcano_job(more={"maxRetry": 2}), "maxRetry"),
        (kai_group(minSubGroup=1, subGroups=[{"name": "workers", "minMember": 3}]), "minSubGroup"),
    ],
)
def test_a_count_in_quotes_is_refused_on_any_kind(job, field, tmp_path):
    path = tmp_path / "job.json"
    path.write_text(json.dumps(job))
    assert run_json("check", path)["problems"] == []
    path.write_text(re.sub(rf'("{field}": )(\d+)', r'\1"\2"', json.dumps(job), count=1))
    [problem] = run_json("check", path)["problems"]
    assert re.search(f"{field} is .*, but must be a whole number", problem["message"])


@pytest.mark.parametrize("option", [[], ["--objects"], ["--config"]])
def test_a_missing_path(option):
    outcome = run("check", GOOD_JOB, *option, "absent.yaml")
    assert outcome.exit_code == 2
    assert "absent.yaml" in outcome.stderr
    assert "No such file" in outcome.stderr


def test_a_named_file_must_be_kubernetes_unless_told_otherwise():
    assert run("check", "-", stdin="Error: chart not found\n").exit_code == 2
    assert run("check", "-", "--skip-other-yaml", stdin="Error: chart not found\n").exit_code == 0


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
@pytest.mark.parametrize("named", [True, False])
def test_a_bare_list_of_manifests_is_not_passed_over(tmp_path, dump, named):
    (path := tmp_path / "jobs.json").write_text(dump([yaml.safe_load(GOOD)]))
    outcome = run("check", path if named else tmp_path, "--skip-other-yaml")
    assert outcome.exit_code == 2
    assert "jobs.json:1: error: this is a bare list of objects" in outcome.stderr


def test_a_comment_above_json_is_named():
    outcome = run("check", "-", stdin="// exported\n" + json.dumps(yaml.safe_load(GOOD), indent=2))
    assert "<stdin>:1: error: neither JSON nor YAML has // comments" in outcome.stderr


def test_a_slip_in_the_policy_file_is_a_warning(tmp_path):
    (config := tmp_path / "policy.yaml").write_text(
        "namespaces: [{selector: {matchLabels: {team: }}, allowedQueues: []}]"
    )
    outcome = run("check", GOOD_JOB, "--config", config)
    assert outcome.exit_code == 0
    assert f'{config}: warn: namespaces[0].selector.matchLabels: "team" has no value' in outcome.stderr


def test_a_policy_file_with_an_unknown_rule(tmp_path):
    (tmp_path / "policy.yaml").write_text("rules: {queue-not-fuond: warn}")
    outcome = run("check", GOOD_JOB, "--config", tmp_path / "policy.yaml")
    assert outcome.exit_code == 2
    assert "queue-not-fuond" in outcome.stderr


@pytest.mark.parametrize(
    "deep",
    [
        "[" * 1_000_000,
        '{"a":' * 100_000 + "1" + "}" * 100_000,
        "- " * 100_000,
        "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(300)),
    ],
    ids=["flow", "JSON", "block", "through aliases"],
)
def test_nesting_past_the_limit(deep):
    outcome = run("check", "-", stdin=deep)
    assert outcome.exit_code == 2
    assert "nesting" in outcome.stderr


def test_size_past_the_limit():
    outcome = run("check", "-", stdin=b"#" * (MAX_AT_ONCE + 1))
    assert outcome.exit_code == 2
    assert "past the limit of 32 MiB" in outcome.stderr


def test_a_bug_is_neither_a_traceback_nor_a_denial(monkeypatch):
    monkeypatch.setattr(check, "decide", None)
    outcome = run("check", GOOD_JOB, env={"GANGKEEPER_TRACEBACK": None})
    assert outcome.exit_code == 2
    assert "This is a bug" in outcome.stderr


DEBRIS = [
    *"{}[]:-\n\t\"'&*!|>%?#\0",
    "<<: ",
    "&a ",
    "*a",
    "---\n",
    "null",
    "items: ",
    "\ufeff",
    "\r",
    "\u2028",
]


@settings(max_examples=200, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.integers(0, len(GOOD)), st.integers(0, 30), st.sampled_from(DEBRIS)), max_size=3)
)
def test_no_damage_to_a_file_crashes_it(edits):
    damaged = GOOD
    for at, removed, inserted in edits:
        damaged = damaged[:at] + inserted + damaged[at + removed :]
    report = run_json("check", "-", "--explain", stdin=damaged)
    assert (report["exit"] == 2) == any(problem["fatal"] for problem in report["problems"])
