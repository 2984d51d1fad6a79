"""`snapshot`, and the installed policy, on a real API server."""

import json
import random
import re
from contextlib import contextmanager

import pytest
import yaml

from tests.engine import jobs
from tests.engine.objects import local_queue
from tests.harness import ROOT
from tests.harness.api import ref
from tests.harness.cluster import MODE_LABEL
from tests.harness.processes import free_port, wait_until
from tests.harness.registration import NAMESPACE as OWN_NAMESPACE
from tests.offline.commands import check, pod, pod_group, rules, run, run_json, volcano_job
from tests.offline.test_live_cluster import member_of
from tests.snapshot.planting import Planter
from webhook.config.catalog import find_kind
from webhook.files.file_view import load_view
from webhook.store.view import Gap

LOCAL_QUEUE = find_kind("kueue.x-k8s.io", "LocalQueue")
QUEUE = find_kind("scheduling.volcano.sh", "Queue")
GROUP = find_kind("scheduling.volcano.sh", "PodGroup")
POLICY = f"{OWN_NAMESPACE}/gangkeeper-policy"
TOO_HIGH = "min-available-exceeds-replicas"
STUCK = volcano_job("stuck", minAvailable=5)


@pytest.fixture
def namespace(cluster):
    """The webhook leaves it alone, so it can hold anything."""
    return cluster.plane.create_namespace(labels={MODE_LABEL: "ignore"})


@pytest.fixture
def take(cluster, tmp_path):
    """Saves a snapshot. Gives its path, and what was said on standard error."""

    def take(*args, kubeconfig=cluster.plane.admin_kubeconfig):
        outcome = run("snapshot", "--kubeconfig", kubeconfig, *args)
        assert outcome.exit_code == 0, outcome.stderr
        path = tmp_path / f"snapshot-{len(list(tmp_path.iterdir()))}.yaml"
        path.write_text(outcome.stdout)
        return str(path), outcome.stderr

    return take


def items(path):
    with open(path) as file:
        return yaml.load(file, yaml.CSafeLoader)["items"]


def live(cluster):
    return "--cluster", "--kubeconfig", cluster.plane.admin_kubeconfig


@contextmanager
def installed(cluster, written, name="gangkeeper-policy"):
    config_map = ref("v1", "ConfigMap", name, OWN_NAMESPACE) | {"data": {"policy.yaml": written}}
    cluster.admin.create(config_map).check()
    try:
        yield
    finally:
        cluster.admin.delete(config_map).check()


def test_an_empty_kind_is_absent_and_another_namespace_unknown(cluster, namespace, take):
    other = cluster.plane.create_namespace(labels={MODE_LABEL: "ignore"})
    cluster.admin.seed(local_queue(), other)
    name = local_queue()["metadata"]["name"]
    view = load_view([take("-n", namespace)[0]])
    assert view.get((LOCAL_QUEUE, namespace, name)) is view.get((QUEUE, "", "absent")) is Gap.ABSENT
    assert view.get((LOCAL_QUEUE, other, name)) is view.get((GROUP, namespace, "pg")) is Gap.UNKNOWN

    everywhere = load_view([take("-A", "-ojson")[0]])
    assert everywhere.get((LOCAL_QUEUE, other, name)).cluster_queue == "shared"
    assert everywhere.get((LOCAL_QUEUE, "made-later", name)) is Gap.ABSENT


def test_check_says_of_a_snapshot_what_it_says_of_the_cluster(cluster, take):
    namespace = cluster.plane.create_namespace()
    cluster.admin.seed(pod_group("pg", minMember=3, priorityClassName="high"), namespace)
    manifests = volcano_job("pg", queue="absent"), pod("member", group="pg"), pod("lost", group="absent")
    args = "-n", namespace, "--require-complete", "--explain"
    expected = check(*manifests, args=[*args, *live(cluster)])
    assert {"queue-not-found", "group-name-collision"} < set(rules(expected))
    assert check(*manifests, args=[*args, "--objects", take("-n", namespace, "--jobs")[0]]) == expected
    assert (
        check(volcano_job("sound", queue="small"), args=[*args, "--objects", take("-n", namespace)[0]])[
            "exit"
        ]
        == 0
    )


def test_an_api_that_is_not_served_is_recorded(cluster, namespace, take):
    with cluster.without([QUEUE.group]):
        path, said = take("-n", namespace)
    view = load_view([path])
    assert (view.is_unserved(QUEUE), view.is_unserved(GROUP), view.is_unserved(LOCAL_QUEUE)) == (
        True,
        True,
        False,
    )
    assert view.get((QUEUE, "", "research")) is Gap.UNKNOWN
    assert "Left out" not in said


def test_no_secret_that_the_api_server_stored_comes_out(cluster, namespace, take):
    planter = Planter(random.Random(0))
    event = ref("v1", "Event", "refused") | {
        "involvedObject": {"kind": "Job", "name": "job", "namespace": namespace},
        "reason": "FailedCreate",
        "message": 'serviceaccount "trainer" not found',
    }
    work = [jobs.volcano_job(), jobs.mpi_job(), jobs.spark_application(), jobs.ray_job(), jobs.deployment()]
    for obj in (*work, pod("worker"), event):
        planted = planter.planted(obj)
        status = planted.pop("status", None)
        stored = cluster.admin.create(planted, namespace).check()
        assert planter.secret in json.dumps(stored)
        if obj["kind"] in ("Pod", "SparkApplication"):
            status["applicationState"]["state"], status["driverInfo"] = "SUBMISSION_FAILED", {}
            written = cluster.admin.write_status(stored, status).check()
            assert planter.secret in json.dumps(written["status"])
    path, said = take("-n", namespace, "--jobs")
    saved = {obj["kind"]: obj for obj in items(path)}
    assert saved.keys() >= {obj["kind"] for obj in work} | {"Pod"}
    assert planter.secret not in json.dumps(items(path), default=str) + said
    assert "Pod" not in {obj["kind"] for obj in items(take("-n", namespace)[0])}
    refusals = [obj["message"] for obj in items(path) if obj["metadata"]["name"] == "refused"]
    assert ['serviceaccount "trainer" not found' in each for each in refusals] == [True]


def test_rights_in_one_namespace_give_what_can_be_read(cluster, namespace, take):
    cluster.admin.seed(pod_group("pg", minMember=1), namespace)
    kubeconfig = member_of(cluster, namespace, ["podgroups", "localqueues"])
    path, said = take("-n", namespace, "--jobs", kubeconfig=kubeconfig)
    view = load_view([path])
    assert view.get((GROUP, namespace, "pg")).minimum.value == 1
    assert view.get((LOCAL_QUEUE, namespace, "absent")) is Gap.ABSENT
    assert view.get((QUEUE, "", "research")) is Gap.UNKNOWN
    assert QUEUE.resource in said.partition("Left out, because you may not read them: ")[2]
    assert f"you may not read ConfigMap {POLICY}" in said
    assert "serviceaccount:" not in json.dumps(items(path), default=str)

    nothing = run("snapshot", "--kubeconfig", kubeconfig, "-A")
    assert (nothing.exit_code, nothing.stdout, "pass --namespace" in nothing.stderr) == (2, "", True)

    config = json.loads(kubeconfig.read_text())
    config["contexts"][0]["context"]["namespace"] = namespace
    kubeconfig.write_text(json.dumps(config))
    for args in ([], ["-A"]):
        path, said = take(*args, kubeconfig=kubeconfig)
        assert items(path)[0]["listed"][LOCAL_QUEUE.resource] == [namespace]
    assert f"outside namespace {namespace}: {LOCAL_QUEUE.resource}" in said


def test_it_warns_of_a_snapshot_that_is_too_large_to_be_read(namespace, take, monkeypatch):
    assert "past the limit" not in take("-n", namespace)[1]
    monkeypatch.setattr("webhook.cli.snapshot.MAX_OBJECTS_SIZE", 1000)
    assert "past the limit" in take("-n", namespace)[1]


def test_a_mistyped_namespace_or_a_cluster_that_is_away_gives_no_snapshot(cluster, tmp_path):
    config = json.loads(cluster.plane.admin_kubeconfig.read_text())
    config["clusters"].append({"name": "away", "cluster": {"server": f"https://127.0.0.1:{free_port()}"}})
    config["contexts"].append({"name": "away", "context": {"cluster": "away"}})
    (kubeconfig := tmp_path / "kubeconfig").write_text(json.dumps(config))
    for option, cause in (("--namespace=absent", "doesn't exist"), ("--context=away", "cannot reach")):
        outcome = run("snapshot", "--kubeconfig", kubeconfig, option)
        assert (outcome.exit_code, outcome.stdout, cause in outcome.stderr) == (2, "", True)


def test_the_installed_policy_is_used_unless_another_is_asked_for(cluster, namespace, take, tmp_path):
    cluster.admin.seed(STUCK, namespace)
    cluster.set_mode(namespace, None)
    (own := tmp_path / "own.yaml").write_text(f"rules: {{{TOO_HIGH}: audit}}")

    def used(report):
        [mode] = (each["mode"] for each in report["results"][0]["findings"] if each["rule"] == TOO_HIGH)
        return mode, report["policy"]["source"], report["policy"]["name"]

    with installed(cluster, f"# hunter2\nrules: {{{TOO_HIGH}: warn}}"):
        path, said = take("-n", namespace)
        audit = "audit", *live(cluster)[1:], "-n", namespace
        assert (
            used(run_json(*audit)) == used(check(STUCK, args=live(cluster))) == ("warn", "installed", POLICY)
        )
        assert f"Policy: ConfigMap {POLICY}.\n" in run(*audit).stdout
        assert "Policy:" not in run(*audit, "--config", own).stdout
        assert used(run_json(*audit, "--no-installed-policy")) == ("deny", "default", "")
        assert used(run_json(*audit, "--config", own)) == ("audit", "file", str(own))
        assert items(take("-n", namespace, "--no-installed-policy")[0])[0]["policy"] is None
    assert used(check(STUCK, args=["--objects", path, "--installed-policy"])) == ("warn", "snapshot", POLICY)
    assert "hunter2" not in json.dumps(items(path), default=str) + said


def test_the_policy_is_found_through_the_deployment(cluster):
    deployment = jobs.deployment() | {"metadata": {"name": "gangkeeper", "namespace": OWN_NAMESPACE}}
    deployment["spec"]["replicas"] = 0
    deployment["spec"]["template"]["spec"]["volumes"] = [{"name": "policy", "configMap": {"name": "ours"}}]
    with installed(cluster, "{}", "ours"):
        cluster.admin.create(deployment).check()
        try:
            assert check(STUCK, args=live(cluster))["policy"]["name"] == f"{OWN_NAMESPACE}/ours"
        finally:
            cluster.admin.delete(deployment).check()


def test_the_manuals_role_lets_any_user_read_the_policy(cluster, namespace):
    as_member = "--cluster", "--kubeconfig", member_of(cluster, namespace, ["podgroups"])
    commands = re.findall(
        r"^kubectl (.* policy-reader .*)", (ROOT / "docs" / "check.md").read_text(), re.MULTILINE
    )
    with installed(cluster, "{}"):
        assert check(STUCK, args=as_member)["policy"]["source"] == "default"
        try:
            assert [cluster.plane.kubectl(*each.split()).returncode for each in commands] == [0, 0]
            wait_until(
                lambda: check(STUCK, args=as_member)["policy"]["name"] == POLICY, "the Role to take effect"
            )
        finally:
            cluster.plane.kubectl("-n", OWN_NAMESPACE, "delete", "role,rolebinding", "policy-reader")


def test_without_a_usable_policy_the_defaults_apply_and_it_says_why(cluster):
    def assert_falls_back(reason, is_told=True):
        args, job = ("check", "-", *live(cluster)), json.dumps(STUCK)
        outcome, insisting = run(*args, stdin=job), run(*args, "--installed-policy", stdin=job)
        assert (outcome.exit_code, f"Policy: the defaults, because {reason}" in outcome.stdout) == (
            1,
            is_told,
        )
        assert (insisting.exit_code, reason in insisting.stderr) == (2, True)
        return outcome.stderr

    assert assert_falls_back(f"there is no ConfigMap {POLICY}", is_told=False) == ""
    with installed(cluster, "# The shipped file\n{}"):
        assert "Policy:" not in run("check", "-", *live(cluster), stdin=json.dumps(STUCK)).stdout
    with installed(cluster, "fromALaterRelease: true"):
        assert "fromALaterRelease" in assert_falls_back("this release can't read the policy")
