"""Names, the table, and what is printed."""

import json

import pytest

from tests.conformance.documents import merged
from tests.offline.commands import run
from tests.why.scenes import (
    NO_CPU,
    condition,
    gang,
    in_volcano_group,
    job,
    node,
    obj,
    pods_of,
    printed,
    template,
    volcano_group,
)
from webhook.config.catalog import CATALOG, RULES
from webhook.diagnosis.blockers import BLOCKERS
from webhook.diagnosis.causes import causes_of
from webhook.status.reader import readers_of

CAUSES = causes_of(readers_of(CATALOG))
GANG = job(pod=in_volcano_group(cpu=8))
STUCK = [GANG, volcano_group(), node(), *pods_of(GANG, said=NO_CPU)]
VOLCANO_JOB = obj(
    "batch.volcano.sh/v1alpha1",
    "Job",
    "train",
    spec={"tasks": [{"name": "w", "replicas": 1, "template": template()}]},
)


def test_the_answer_comes_first_then_the_fix_the_tree_and_the_evidence():
    outcome = printed(STUCK, "train")
    headline, answer, tree, evidence, *_ = outcome.stdout.split("\n\n")
    assert outcome.exit_code == 1
    assert headline == "Job team/train is stuck: 0 of its 2 pods run."
    assert answer.startswith("[pod-fits-no-node] ")
    assert len(answer.splitlines()) == 2
    assert tree.splitlines() == [
        "Job train        Pending",
        "└─ PodGroup pg   Inqueue in queue default, minimum 2",
        "   └─ 2 pods     Unschedulable",
    ]
    assert evidence.splitlines() == ["Evidence:", f"  Pod train-0: Unschedulable: {NO_CPU}"]


@pytest.mark.parametrize(
    "words",
    ["job/train", "job train", "jobs.batch/train", "jobs.v1.batch/train", "Job/train", "po/train-1", "pg/pg"],
)
def test_any_spelling_and_any_member_lead_to_the_job(words):
    assert printed(STUCK, *words.split()).stdout == printed(STUCK, "train").stdout


def test_a_name_that_fits_two_kinds_lists_them():
    outcome = printed([*STUCK, VOLCANO_JOB], "train")
    assert outcome.exit_code == 2
    assert "jobs.batch.volcano.sh/train, jobs.batch/train" in outcome.stderr
    for resource, version in (("vcjob", "batch.volcano.sh/v1alpha1"), ("job", "batch/v1")):
        report = json.loads(printed([*STUCK, VOLCANO_JOB], f"{resource}/train", "-ojson").stdout)
        assert report["results"][0]["apiVersion"] == version


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["trian", "-n", "team"], 'Did you mean "train"?'),
        (["mpijbo/train"], 'Did you mean "mpijob"?'),
        (["job/"], "Give one job"),
        (["job/a", "job/b"], "Give one job"),
        (["train", "-A"], "not both"),
        (["train", "--context=x"], "not both"),
    ],
)
def test_unusable_input_exits_2_and_names_the_cause(arguments, said):
    outcome = printed(STUCK, *arguments)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert said in outcome.stderr


def test_the_table_has_stuck_gangs_first_of_those_that_hold_nothing_and_counts_those_that_are_well():
    waits, runs = (
        job(name, pods=1, pod=template(3, schedulerName="volcano")) for name in ("a-waits", "runs")
    )
    done = job("done", pod=in_volcano_group("old"), status={"conditions": [condition("Complete", True)]})
    ordinary = job("ordinary")
    others = [waits, *pods_of(waits, said=NO_CPU), runs, *pods_of(runs, node="node-1"), done, ordinary]
    outcome = printed([*STUCK, *others], "-n", "team")
    table, footer, *_ = outcome.stdout.split("\n\n")
    assert [line.split()[:4] for line in table.splitlines()] == [
        ["NAME", "STATE", "CAUSE", "PODS"],
        ["job.batch/train", "stuck", "pod-fits-no-node", "0/2"],
        ["job.batch/a-waits", "waiting", "nodes-full", "0/1"],
    ]
    assert footer.startswith("Not shown: 1 running, 1 finished.")
    assert outcome.exit_code == 1
    assert printed([*STUCK, *others], "-A").stdout.splitlines()[1].split()[:2] == ["team", "job.batch/train"]
    assert printed([runs, *pods_of(runs, node="node-1")], "-A").stdout.startswith("No gang is held up")


def test_colour_is_for_terminals_and_the_clusters_text_is_escaped():
    objects = [GANG, volcano_group(), *pods_of(GANG, said="\x1b[2Jcleared ##[error]forged\u202e")]
    plain = printed(objects, "train", color=True, env={"NO_COLOR": "1"}).stdout
    assert r"\x1b[2Jcleared" in plain
    assert not any(each in plain for each in ("\x1b", "##[", "\u202e"))
    assert "\x1b[" in printed(objects, "train", color=True).stdout
    assert printed(objects, "train").stdout == plain


def test_rules_explains_every_cause():
    listed = run("rules").stdout
    for cause in CAUSES.values():
        assert cause.id in listed
        assert "".join(cause.fix.split()) in "".join(run("rules", cause.id).stdout.split())


def test_each_cause_is_a_rule_or_has_its_own_explanation_but_not_both():
    assert {blocker.rule for blocker in BLOCKERS} <= RULES.keys()
    assert not CAUSES.keys() & RULES.keys()


def in_namespaces(*namespaces):
    """A gang that fits no node, in each."""
    return [
        node(),
        *(merged(each, {"metadata": {"namespace": name}}) for name in namespaces for each in gang(cpu=64)),
    ]


@pytest.mark.parametrize("namespaces", [["vision"], ["speech", "vision"], ["default", "vision"]])
def test_with_no_namespace_every_one_in_the_files_is_listed(namespaces):
    outcome = printed(in_namespaces(*namespaces), "--output=json")
    assert [each["namespace"] for each in json.loads(outcome.stdout)["results"]] == namespaces
    assert outcome.exit_code == 1


def test_a_name_that_is_in_several_namespaces_of_the_files():
    outcome = printed(in_namespaces("speech", "vision"), "train")
    assert outcome.exit_code == 2
    assert '"train" is in namespaces speech, vision. Pass --namespace.' in outcome.stderr
    [result] = json.loads(printed(in_namespaces("default", "vision"), "train", "-ojson").stdout)["results"]
    assert result["namespace"] == "default"
