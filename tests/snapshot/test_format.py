"""A snapshot as input. The stored one is in the first format, which has to stay readable."""

import json
from pathlib import Path

import pytest

from tests.harness import read_objects
from tests.offline.commands import check, pod, priority_class, queue, rules, run, volcano_job, write
from webhook.config.catalog import CONFIG_MAP, POD_QUERIES, find_kind
from webhook.files.file_view import load_view
from webhook.model.cluster import NAMESPACE, PRIORITY_CLASS, RESOURCE_QUOTA
from webhook.store.view import Gap

V1 = Path(__file__).with_name("format-v1.yaml")
JOB = find_kind("batch.volcano.sh", "Job")
LOCAL_QUEUE = find_kind("kueue.x-k8s.io", "LocalQueue")


def edited(path, *more, **changes):
    """The stored snapshot, with other values in its first item and more objects."""
    [snapshot] = read_objects(V1)
    coverage, *objects = snapshot["items"]
    return str(write(path, snapshot | {"items": [coverage | changes, *objects, *more]}))


def test_what_was_listed_is_absent_and_the_rest_unknown():
    view = load_view([str(V1)])
    assert view.get((PRIORITY_CLASS, "", "high")).value == 1000
    assert view.get((JOB, "research", "train")).roles[0].count == 3
    assert view.get((CONFIG_MAP, "volcano-system", "volcano-scheduler-configmap")).holds_gangs
    for key in ((PRIORITY_CLASS, "", "low"), (JOB, "research", "other"), (RESOURCE_QUOTA, "research", "any")):
        assert view.get(key) is Gap.ABSENT
    unknown = (
        *((JOB, "other", "train"), (NAMESPACE, "", "other"), (CONFIG_MAP, "volcano-system", "other")),
        *((LOCAL_QUEUE, "research", "team"), (POD_QUERIES[0], "research", "train")),
    )
    for key in unknown:
        assert view.get(key) is Gap.UNKNOWN
    assert [view.is_complete(JOB, where) for where in ("research", "other", "")] == [True, False, False]
    assert (view.is_unserved(LOCAL_QUEUE), view.is_unserved(JOB)) == (True, False)


def test_check_uses_its_objects_and_its_policy():
    job = volcano_job("new", queue="research", priorityClassName="system-node-critical")
    job["spec"]["tasks"][0]["replicas"] = 5
    report = check(job, args=["-nresearch", "--objects", V1])
    assert {"priority-class-not-allowed", "gang-exceeds-queue"} <= set(rules(report))
    assert report["policy"] == {
        "source": "snapshot",
        "name": "gangkeeper-system/gangkeeper-policy",
        "reason": "",
    }
    own = check(job, args=["-nresearch", "--objects", V1, "--no-installed-policy"])
    assert "priority-class-not-allowed" not in rules(own)


def test_snapshots_and_other_files_add_up(tmp_path):
    named = {"configmaps": ["other/settings"]}
    second = edited(tmp_path / "second.yaml", listed={JOB.resource: ["other"]}, readByName=named)
    added = write(
        tmp_path / "added.yaml", volcano_job("added") | {"metadata": {"name": "added", "namespace": "third"}}
    )
    view = load_view([str(V1), second, str(added)])
    assert view.get((JOB, "research", "absent")) is view.get((JOB, "other", "absent")) is Gap.ABSENT
    assert view.get((CONFIG_MAP, "other", "settings")) is Gap.ABSENT
    assert view.get((JOB, "third", "added")).meta.name == "added"
    assert view.get((JOB, "third", "absent")) is Gap.UNKNOWN


def test_fields_and_kinds_from_a_later_release_are_passed_over(tmp_path):
    later = {"apiVersion": "example.com/v1", "kind": "Later", "metadata": {"name": "a"}}
    path = edited(tmp_path / "later.yaml", later, addedLater=True, notServed=["laters.example.com"])
    assert load_view([path]).get((JOB, "research", "other")) is Gap.ABSENT


def test_a_stored_job_that_was_never_rendered_is_read(tmp_path):
    path = edited(tmp_path / "snapshot.yaml", volcano_job("unrendered", queue="${QUEUE}"))
    assert load_view([path]).get((JOB, "default", "unrendered")).meta.name == "unrendered"


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"apiVersion": "gangkeeper.io/v2"}, 'format is "gangkeeper.io/v2"'),
        ({"kind": "snapshot"}, "Did you mean Snapshot"),
        ({"listed": {"pods": "research"}}, "not as gangkeeper snapshot wrote it"),
    ],
)
def test_a_first_item_that_cannot_be_read_is_refused(tmp_path, changes, said):
    outcome = run("check", "-", "--objects", edited(tmp_path / "snapshot.yaml", **changes), stdin="")
    assert (outcome.exit_code, said in outcome.stderr) == (2, True)


def test_one_that_was_cut_short_is_refused(tmp_path):
    written = V1.read_text()
    (cut := tmp_path / "cut.yaml").write_text(written[: written.rindex("- apiVersion")])
    for path in (cut, tmp_path):
        outcome = run("check", "-", "--objects", path, stdin="")
        assert (outcome.exit_code, "cut short" in outcome.stderr) == (2, True)


def test_require_complete_fails_for_a_name_that_could_not_be_looked_up():
    member = pod("member", group="pg")
    assert check(member)["exit"] == 0
    outcome = run("check", "-", "--require-complete", stdin=json.dumps(member))
    assert (outcome.exit_code, "That fails --require-complete" in outcome.stdout) == (1, True)


def test_require_complete_fails_for_a_kind_that_could_not_be_searched(tmp_path):
    job = volcano_job("new", queue="research")
    context = write(tmp_path / "context.yaml", queue("research"), priority_class("high", 1))
    lacking = check(job, args=["--objects", context, "--require-complete"])
    assert (lacking["exit"], "ResourceQuota" in lacking["summary"]["notChecked"]) == (1, True)
    elsewhere = check(job, args=["-nother", "--objects", V1, "--require-complete"])
    assert "ResourceQuota" in elsewhere["summary"]["notChecked"]
    covered = check(job, args=["-nresearch", "--objects", V1, "--require-complete"])
    assert "ResourceQuota" not in covered["summary"]["notChecked"]


@pytest.mark.parametrize(
    ("args", "said"),
    [([], "no cluster is read"), (["--config=policy.yaml"], "not both")],
)
def test_insisting_on_the_installed_policy_needs_a_place_to_find_it(args, said):
    outcome = run("check", "-", "--installed-policy", *args, stdin="")
    assert (outcome.exit_code, said in outcome.stderr) == (2, True)
