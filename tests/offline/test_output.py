"""The four formats, the `rules` command, completion and the pre-commit hook."""

import shlex
from urllib.parse import unquote

import pytest
import yaml
from sarif_pydantic import Sarif

from tests.engine import jobs
from tests.engine.objects import GROUP_NAME, template
from tests.harness import ROOT
from tests.offline.commands import (
    BAD_JOB,
    EXAMPLE_CLUSTER,
    EXAMPLES,
    GOOD_JOB,
    run,
    run_json,
    volcano_job,
    write,
)
from webhook.config.catalog import RULES

RULE = "min-available-exceeds-replicas"
FIELD = "spec.runPolicy.schedulingPolicy.minAvailable"
HOSTILE = "::x\n::error::\x1b[2J\x9b\u202e##[error]%0A"


def test_text_is_a_line_for_each_finding_and_a_summary():
    first, *_, last = run("check", BAD_JOB).stdout.splitlines()
    assert first.startswith(f"{BAD_JOB}:9: deny: MPIJob default/pi: [{RULE}] The minimum is 5")
    assert first.endswith(f" Field: {FIELD}. Set it to 3.")
    assert last == "Checked 1 object: 1 would be denied, 0 warnings."


def test_text_shows_injections():
    said = run("check", EXAMPLES / "named-group" / "good.yaml").stdout
    assert "inject: Job default/sleepers: [named-group]" in said


def test_colour_is_only_for_a_terminal():
    assert "\x1b[" in run("check", BAD_JOB, color=True).stdout
    assert "\x1b[" not in run("check", BAD_JOB).stdout
    assert "\x1b[" not in run("check", BAD_JOB, color=True, env={"NO_COLOR": "1"}).stdout


def test_json_has_the_documented_fields():
    [result] = run_json("check", BAD_JOB)["results"]
    expected = {"file": str(BAD_JOB), "line": 2, "kind": "MPIJob", "namespace": "default", "name": "pi"}
    assert (expected | {"allowed": False, "patch": []}).items() <= result.items()
    assert {"rule": RULE, "mode": "deny", "field": FIELD, "line": 9}.items() <= result["findings"][0].items()


def test_github_annotations():
    first = run("check", BAD_JOB, "--output=github").stdout.splitlines()[0]
    assert first.startswith(
        f"::error file={BAD_JOB},line=9,title=gangkeeper {RULE}::MPIJob default/pi: [{RULE}]"
    )


def test_sarif(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my job #1.yaml").write_text(BAD_JOB.read_text())
    (tmp_path / "broken.yaml").write_text("a: b: c")
    [log] = Sarif.model_validate_json(run("check", ".", "--output=sarif").stdout).runs
    [result] = log.results
    location = result.locations[0].physical_location
    assert (result.rule_id, result.level, location.region.start_line) == (RULE, "error", 9)
    assert location.artifact_location.uri == "my%20job%20%231.yaml"
    assert [rule.id for rule in log.tool.driver.rules] == [RULE]
    assert log.invocations[0].execution_successful is False


def test_braces_in_sarif_are_no_placeholders(tmp_path):
    job = write(tmp_path / "job.yaml", volcano_job("job", queue="a{0}b}"))
    [log] = Sarif.model_validate_json(
        run("check", job, "--objects", EXAMPLE_CLUSTER, "--output=sarif").stdout
    ).runs
    [said] = [result.message.text for result in log.results if result.rule_id == "queue-not-found"]
    assert '"a{{0}}b}}"' in said


@pytest.mark.parametrize("output", ["text", "json", "sarif", "github"])
def test_text_from_a_manifest_stays_text(output, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other_kind = {"apiVersion": "v1", "kind": HOSTILE}
    job = volcano_job(HOSTILE, queue=HOSTILE, priorityClassName=HOSTILE, minAvailable=5)
    job["spec"]["tasks"][0]["name"] = HOSTILE
    write(tmp_path / f"{HOSTILE}.yaml", job, other_kind)
    (tmp_path / f" {HOSTILE},line=1\udcff.yaml").write_text("a: b: c")
    for context in ([], ["--objects", EXAMPLE_CLUSTER]):
        outcome = run("check", ".", "--explain", f"--output={output}", *context)
        lines = outcome.output.rstrip("\n").split("\n")
        assert "2J" in outcome.output
        assert all(line.isprintable() and "##[" not in line for line in lines)
        commands = [line for line in lines if line.lstrip().startswith("::")]
        report = run_json("check", ".", *context)
        assert report["results"][0]["name"] == HOSTILE
        expected = len(report["results"][0]["findings"]) + 1 if output == "github" else 0
        assert len(commands) == expected
        for command in commands:
            properties = command.split("::")[1].split(" ", 1)[1].split(",")
            assert [each.split("=")[0] for each in properties] == ["file", "line", "title"]
            assert "%0A" in unquote(properties[0])


def test_rules_lists_each_and_shows_one():
    rows = [line.split()[:2] for line in run("rules").stdout.split("\n\n")[0].splitlines()[1:]]
    assert rows == [[rule.id, rule.default] for rule in RULES.values()]
    shown = "".join(run("rules", f"[{RULE}]").stdout.split())
    assert all(
        "".join(part.split()) in shown for part in (RULES[RULE].reason, RULES[RULE].example, RULES[RULE].fix)
    )


def test_rules_suggests_a_close_id():
    outcome = run("rules", "queue-not-fuond")
    assert outcome.exit_code == 2
    assert 'Did you mean "queue-not-found"' in outcome.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("rules queue-cl", "plain,queue-closed"), ("check -o s", "plain,sarif"), ("check jo", "file,jo")],
)
def test_completion(typed, offered):
    words = {"COMP_WORDS": f"main {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run(env={"_MAIN_COMPLETE": "bash_complete", **words}).stdout.split() == [offered]


def test_the_pre_commit_hook_takes_any_yaml_that_a_repository_has():
    hooks = ROOT / ".pre-commit-hooks.yaml"
    [hook] = yaml.safe_load(hooks.read_text())
    arguments = shlex.split(hook["entry"])[1:]
    assert run(*arguments, hooks, GOOD_JOB).exit_code == 0
    assert run(*arguments, hooks, BAD_JOB).exit_code == 1


def test_text_adds_the_whole_field_where_a_warning_had_no_room_for_it():
    job = jobs.mpi_job(pod=template(annotations={GROUP_NAME: "pg"}))
    lines = run("check", "-", stdin=yaml.safe_dump(job)).stdout.splitlines()
    line = next(each for each in lines if "[group-name-overwritten]" in each)
    assert "..." in line
    assert line.endswith(f"(spec.mpiReplicaSpecs.Launcher.template.metadata.annotations[{GROUP_NAME}])")
