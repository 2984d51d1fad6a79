"""What the objects being checked see of each other, and of --objects."""

from itertools import permutations

import pytest

from tests.offline.commands import (
    EXAMPLE_CLUSTER,
    EXAMPLES,
    GOOD_JOB,
    GROUP_NAME,
    check,
    pod,
    pod_group,
    pod_spec,
    priority_class,
    queue,
    rules,
    run,
    run_json,
    volcano_job,
    write,
)

WITH_CLUSTER = ("--objects", EXAMPLE_CLUSTER)
STORIES = {
    "mpi-priority": ("min-available-exceeds-replicas", 1),
    "placeholders": ("task-group-unknown", 1),
    "named-group": ("group-name-overwritten", 0),
    "whole-job-preemption": ("gang-partial-preemption", 0),
    "workload-priority": ("priority-inversion", 0),
}


def patched(result):
    return {operation["path"]: operation.get("value") for operation in result["patch"]}


def namespace(name, **labels):
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}


@pytest.mark.parametrize("story", STORIES)
def test_examples(story):
    rule, exit_code = STORIES[story]
    good = run_json("check", EXAMPLES / story / "good.yaml", *WITH_CLUSTER)
    assert (good["exit"], good["summary"]["notChecked"], good["results"][-1]["findings"]) == (0, {}, [])
    assert run("check", EXAMPLES / story / "good.yaml", "--strict").exit_code == 0
    bad = run_json("check", EXAMPLES / story / "bad.yaml", *WITH_CLUSTER)
    assert (bad["exit"], rule in rules(bad)) == (exit_code, True)
    assert rule in (EXAMPLES / story / "bad.yaml").read_text()
    assert run("check", EXAMPLES / story / "bad.yaml", *WITH_CLUSTER, "--strict").exit_code == 1


def test_a_missing_object_is_absent_only_if_objects_has_its_kind():
    job = volcano_job("job", queue="reserch")
    for report in (check(job), check(job, queue("research"))):
        assert report["exit"] == 0
        assert "Volcano Queue reserch" in report["results"][0]["notChecked"]
    [finding] = [f for f in check(job, args=WITH_CLUSTER)["results"][0]["findings"] if f["mode"] == "deny"]
    assert finding["rule"] == "queue-not-found"
    assert 'Did you mean "research"' in finding["message"]


def test_the_summary_says_once_what_was_not_checked():
    said = run("check", GOOD_JOB, EXAMPLES / "whole-job-preemption" / "good.yaml").stdout
    [line] = [line for line in said.splitlines() if line.startswith("Not checked")]
    assert "PriorityClass (high, low)" in line
    assert "--objects" in line


def test_given_files_override_objects():
    job = volcano_job("job", queue="research")
    assert "gang-exceeds-queue" not in rules(check(job, args=WITH_CLUSTER))
    assert "gang-exceeds-queue" in rules(
        check(job, queue("research", capability={"cpu": 2}), args=WITH_CLUSTER)
    )


def test_order_does_not_matter_even_when_one_injection_needs_another():
    job = volcano_job("job", group="pg")
    group = pod_group("pg", minMember=3, priorityClassName="high")
    member = pod("member", group="job-1234", owner=job)
    outcomes = []
    for objects in permutations([job, group, member, priority_class("high", 1000)]):
        outcomes.append(
            {result["name"]: (result["allowed"], patched(result)) for result in check(*objects)["results"]}
        )
    assert all(outcome == outcomes[0] for outcome in outcomes)
    member_patch = outcomes[0]["member"][1]
    assert member_patch[f"/metadata/annotations/{GROUP_NAME.replace('/', '~1')}"] == "pg"
    assert member_patch["/spec/priority"] == 1000


def test_an_object_given_twice_differently_is_unknown_in_either_order():
    job, small, large = volcano_job("job", queue="q"), queue("q", capability={"cpu": 1}), queue("q")
    assert rules(check(job, small, small)) == ["gang-exceeds-queue"]
    for twice in ((small, large), (large, small)):
        report = check(job, *twice)
        assert (rules(report), report["summary"]["notChecked"]["Volcano Queue"]) == ([], ["q"])
        assert "is also defined, differently" in report["problems"][0]["message"]


def test_owners_without_uids_are_told_apart():
    jobs = [volcano_job("a"), volcano_job("b")]
    groups = [pod_group(f"{job['metadata']['name']}-1", owner=job, minMember=3) for job in jobs]
    results = check(*jobs, *groups, *(pod(f"pod-{n}", owner=job) for n, job in enumerate(jobs)))["results"]
    assert [patched(result)["/metadata/annotations"][GROUP_NAME] for result in results[4:]] == ["a-1", "b-1"]


def test_a_global_default_class_is_filled_in_and_is_not_the_pods_choice(tmp_path):
    classes = [priority_class("everyday", 5, globalDefault=True), priority_class("high", 1000)]
    group = pod_group("pg", minMember=1, priorityClassName="high")
    objects = ["--objects", write(tmp_path / "objects.yaml", *classes, group)]
    assert patched(check(pod("member", group="pg"), args=objects)["results"][0])["/spec/priority"] == 1000
    assert (
        check(pod("member", group="pg", priorityClassName="everyday"), args=objects)["results"][0]["patch"]
        == []
    )


def test_namespace_option_places_objects_that_name_none():
    elsewhere = pod_group("pg", minMember=1)
    elsewhere["metadata"]["namespace"] = "other"
    results = check(volcano_job("job"), elsewhere, queue("q"), args=["--namespace", "research"])["results"]
    assert [result["namespace"] for result in results] == ["research", "other", ""]


@pytest.mark.parametrize(
    ("label", "modes", "is_patched"),
    [
        ("enforce", ["deny"], True),
        ("warn", ["warn"], True),
        ("audit", ["audit"], False),
        ("ignore", [], False),
    ],
)
def test_a_namespaces_mode_applies(label, modes, is_patched):
    job = volcano_job("job", minAvailable=5)
    job["metadata"]["annotations"] = {"gangkeeper.io/preemption": "whole-job"}
    result = check(job, namespace("default", **{"gangkeeper.io/mode": label}))["results"][0]
    assert [finding["mode"] for finding in result["findings"]] == modes
    assert (bool(result["patch"]), result["allowed"]) == (is_patched, label != "enforce")


def test_what_never_reaches_the_webhook_is_not_judged(tmp_path):
    (tmp_path / "policy.yaml").write_text("namespaces: [{selector: {}, allowedPriorityClasses: [low]}]")
    policy = ["--config", tmp_path / "policy.yaml"]
    in_a_gang = pod("pod", priorityClassName="high")
    assert rules(check(in_a_gang, args=policy)) == ["priority-class-not-allowed"]
    assert rules(check(in_a_gang, args=[*policy, "--namespace=kube-system"])) == []
    assert rules(check(in_a_gang | {"spec": pod_spec(priorityClassName="high")}, args=policy)) == []


def test_explain():
    said = run("check", GOOD_JOB, *WITH_CLUSTER, "--explain").stdout
    assert "group: minimum 3 pods, resources cpu=3, class high, queue research" in said
    assert "role Worker: 2 pods, priority 1000, class high" in said
    assert "explain" not in run("check", GOOD_JOB, *WITH_CLUSTER).stdout
