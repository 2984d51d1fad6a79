"""A file as people really save it gives the clean file's result."""

import json
import os

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.offline.commands import (
    BAD_JOB,
    EXAMPLE_CLUSTER,
    GROUP_NAME,
    check,
    pod,
    pod_group,
    rules,
    run,
    run_json,
    volcano_job,
)
from webhook.files.documents import read_documents

CLEAN = BAD_JOB.read_text()
JOB = yaml.safe_load(CLEAN)
SERVICE = {
    "apiVersion": "v1",
    "kind": "Service",
    "metadata": {"name": "web", "annotations": {"a": "🚀 \\ud83d"}},
}
WITH_ANCHORS = """
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: pi}
spec:
  runPolicy: {schedulingPolicy: {minAvailable: 5, priorityClass: high, queue: research}}
  mpiReplicaSpecs:
    Launcher: &role
      replicas: 1
      template:
        metadata: {annotations: {volcano.sh/preemptable: "false"}}
        spec: {containers: [{name: main, resources: {requests: {cpu: 1}}}]}
    Worker: {<<: *role, replicas: 2}
"""
FORMS = {
    "empty documents": f"---\n# nothing\n---\n\n---\n{CLEAN}\n...\n---\n",
    "another kind first": f"{yaml.safe_dump(SERVICE)}---\n{CLEAN}",
    "joined files, each with a mark": f"\ufeff{yaml.safe_dump(SERVICE)}\ufeff---\n\ufeff{CLEAN}",
    "List": yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": [SERVICE, JOB]}),
    "typed list": json.dumps(
        {
            "apiVersion": JOB["apiVersion"],
            "kind": "MPIJobList",
            "items": [{k: JOB[k] for k in ("metadata", "spec")}],
        }
    ),
    "JSON with tabs": json.dumps(JOB, indent="\t"),
    "JSON from jq, with an emoji": f"{json.dumps(SERVICE, indent=2)}\n{json.dumps(JOB, indent=2)}\n",
    "JSON with a very long key": json.dumps({"status": {"k" * 2000: 1}} | JOB, indent=1),
    "JSON with colons on the next line": json.dumps(JOB, indent=1, separators=(",", "\n:")),
    "JSON with characters that YAML bans": json.dumps(
        {"status": "\x7f\x85\x9b\u2028\ufffe"} | JOB, indent=1, ensure_ascii=False
    ),
    "JSON with half of an emoji": json.dumps({"status": "\ud83d"} | JOB, indent=1),
    "JSON between separators": f"{json.dumps(SERVICE)}\n---\n{json.dumps(JOB)}\n",
    "flow style": yaml.safe_dump(JOB, default_flow_style=True),
    "anchors": WITH_ANCHORS,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "PowerShell's redirection": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "PowerShell's redirection of JSON": json.dumps(JOB, indent=4).encode("utf-16"),
    "a Latin-1 comment": f"# café\n{CLEAN}".encode("latin-1"),
    "generateName": CLEAN.replace("  name: pi", "  generateName: pi"),
    "null maps": CLEAN.replace("  name: pi", "  name: pi\n  labels:\n  annotations: ~\n  namespace:"),
    "numbers as quantities": CLEAN.replace('"1"', "1.0"),
    "a whole float": CLEAN.replace("minAvailable: 5", "minAvailable: 5.0"),
}


def outcome(data):
    report = run_json("check", "-", "--objects", EXAMPLE_CLUSTER, "--explain", stdin=data)
    [result] = report["results"]
    findings = [(finding["field"], finding["message"]) for finding in result["findings"]]
    group = result["explanation"]["group"]
    return report["exit"], report["problems"], result["namespace"], result["name"], sorted(findings), group


@pytest.mark.parametrize("form", FORMS)
def test_gives_the_clean_result(form):
    assert outcome(FORMS[form]) == outcome(CLEAN)
    assert outcome(CLEAN)[0] == 1


@pytest.mark.parametrize("form", [form for form in FORMS if isinstance(FORMS[form], str)])
def test_the_line_is_the_fields(form):
    lines = FORMS[form].split("\n")
    expected = next(number for number, line in enumerate(lines, 1) if "minAvailable" in line)
    [result] = run_json("check", "-", stdin=FORMS[form])["results"]
    assert [finding["line"] for finding in result["findings"]] == [expected]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_lines_of_json_are_counted_whatever_ends_them(line_break):
    text = line_break.join([json.dumps(SERVICE), "", json.dumps(JOB)])
    assert run_json("check", "-", stdin=text.encode())["results"][0]["line"] == 3


def test_objects_with_one_generate_name_are_different_objects():
    group = {
        "apiVersion": "scheduling.volcano.sh/v1beta1",
        "kind": "PodGroup",
        "metadata": {"generateName": "g-"},
    }
    report = check(group | {"spec": {"minMember": 1}}, group | {"spec": {"minMember": 2}})
    assert (report["exit"], report["problems"], len(report["results"])) == (0, [], 2)


def test_a_null_or_empty_map_is_patched_as_an_absent_one():
    def patch(**metadata):
        job = volcano_job("job") | {"metadata": {"name": "job", "annotations": {GROUP_NAME: "pg"}}}
        member = pod("member", owner=job)
        member["metadata"] |= metadata
        return check(job, pod_group("pg", minMember=1), member)["results"][2]["patch"]

    assert patch() == patch(annotations=None) == patch(annotations={}) != []


def test_a_repeated_key_warns_and_the_last_wins():
    twice = CLEAN.replace("minAvailable: 5", "minAvailable: 5\n      minAvailable: 3")
    outcome = run("check", "-", stdin=twice)
    assert outcome.exit_code == 0
    assert '<stdin>:10: warn: key "minAvailable" is also on line 9' in outcome.stderr
    assert run("check", "-", "--strict", stdin=twice).exit_code == 1


def test_a_folder_may_hold_other_things(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git" / "broken.yaml").write_text("{")
    (tmp_path / "notes.txt").write_text("{")
    (tmp_path / "values.yaml").write_text("kind: fast\nbucket: !Ref Bucket\nname: {{ name }}\nlimit: .inf\n")
    (tmp_path / "Chart.yaml").write_text("apiVersion: v2\nname: chart\n")
    (tmp_path / "playbook.yml").write_text("- hosts: all\n")
    (tmp_path / "references.json").write_text('[{"apiVersion": "v1", "kind": "Pod", "name": "a"}, 1]')
    (tmp_path / "service.json").write_text(json.dumps(SERVICE))
    (tmp_path / "jobs").mkdir()
    (tmp_path / "jobs" / "pi.YML").write_text(CLEAN)
    (tmp_path / "jobs" / "loop").symlink_to(tmp_path)
    report = run_json("check", tmp_path, tmp_path / "jobs" / "pi.YML")
    assert (report["exit"], rules(report)) == (1, ["min-available-exceeds-replicas"])
    assert (report["problems"], report["summary"]["skipped"]) == ([], {"Service": 1})


def test_a_named_pipe_in_a_folder_is_skipped_with_a_warning(tmp_path):
    os.mkfifo(tmp_path / "pipe.yaml")
    (tmp_path / "link.yaml").symlink_to(os.devnull)
    (tmp_path / "pi.yaml").write_text(CLEAN)
    report = run_json("check", tmp_path)
    assert (report["exit"], rules(report)) == (1, ["min-available-exceeds-replicas"])
    assert [("not a regular file" in each["message"], each["fatal"]) for each in report["problems"]] == [
        (True, False)
    ] * 2


JSON_VALUES = st.recursive(
    st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats(-1e9, 1e9)
    | st.text()
    | st.sampled_from(["<<", "no"]),
    lambda values: st.lists(values) | st.dictionaries(st.text() | st.just("<<"), values),
    max_leaves=10,
)


@settings(max_examples=150, deadline=None, database=None, derandomize=True)
@given(JSON_VALUES, st.booleans(), st.sampled_from([None, 0, "\t"]))
def test_any_json_is_read_as_a_json_parser_reads_it(value, escaped, indent):
    text = json.dumps({"value": value}, ensure_ascii=escaped, indent=indent)
    assert [document.value for document in read_documents(text * 2)] == [json.loads(text)] * 2


def test_a_version_that_is_not_read_is_skipped_rather_than_passed():
    summary = check(JOB | {"apiVersion": "kubeflow.org/v1alpha2"})["summary"]
    assert (summary["objects"], summary["skipped"]) == (0, {"kubeflow.org/v1alpha2 MPIJob": 1})
