"""`audit` and `check --cluster`, on a control plane of their own."""

import json
import os
import pty
import subprocess

import pytest
from sarif_pydantic import Sarif

from tests.engine.objects import volcano_config
from tests.harness import ROOT
from tests.harness.api import ref
from tests.harness.cluster import MODE_LABEL
from tests.harness.processes import free_port, wait_until
from tests.harness.webhook import FROM_SOURCE
from tests.offline.commands import (
    GOOD_JOB,
    check,
    pod,
    pod_group,
    pod_spec,
    rules,
    run,
    run_json,
    volcano_job,
)
from webhook.cluster.connection import Connection

RBAC = "rbac.authorization.k8s.io"


@pytest.fixture(scope="module")
def cluster(new_cluster):
    return new_cluster(controllers=False)


@pytest.fixture
def namespace(cluster):
    return cluster.plane.create_namespace()


@pytest.fixture
def requests(monkeypatch):
    """The path, query and body of each request that the commands send."""
    sent, request = [], Connection.request

    def recording(self, path, **options):
        sent.append((path, dict(options.get("query", {})), options.get("body")))
        return request(self, path, **options)

    monkeypatch.setattr(Connection, "request", recording)
    return sent


def audit(cluster, *args):
    return run_json("audit", "--kubeconfig", cluster.plane.admin_kubeconfig, *args)


def found(report):
    return {
        (result["name"], finding["rule"], finding["mode"])
        for result in report["results"]
        for finding in result["findings"]
        if finding["mode"] != "audit"
    }


def seed_unjudged(cluster, namespace, *objects, then=None):
    cluster.set_mode(namespace, "ignore")
    stored = [cluster.admin.seed(obj, namespace) for obj in objects]
    cluster.set_mode(namespace, then)
    return stored


def member_of(cluster, namespace, resources):
    """The kubeconfig of someone who may read these resources in one namespace, and nothing else."""
    rule = {"apiGroups": ["*"], "resources": resources, "verbs": ["get", "list"]}
    binding = {
        "roleRef": {"apiGroup": RBAC, "kind": "Role", "name": "member"},
        "subjects": [{"kind": "ServiceAccount", "name": "default", "namespace": namespace}],
    }
    cluster.admin.seed(ref(f"{RBAC}/v1", "Role", "member") | {"rules": [rule]}, namespace)
    cluster.admin.seed(ref(f"{RBAC}/v1", "RoleBinding", "member") | binding, namespace)
    token = cluster.plane.service_account_token(namespace, "default")
    api = cluster.plane.client(token)
    wait_until(lambda: api.get(pod_group("absent"), namespace).status == 404, "the Role to take effect")
    return cluster.plane.kubeconfig(token)


def test_a_healthy_cluster_passes_and_pods_from_an_outage_are_listed(cluster, namespace, requests):
    admin, operator = cluster.admin, cluster.controller
    admin.seed(pod_group("pg", minMember=3, priorityClassName="high", minResources={"cpu": "3"}), namespace)
    job = admin.seed(volcano_job("job", group="pg", priorityClassName="high"), namespace)
    generated = pod_group(
        "job-1", owner=job, minMember=3, priorityClassName="high", minResources={"cpu": "3"}
    )
    generated["metadata"]["annotations"] = job["metadata"]["annotations"]
    operator.seed(generated, namespace)
    operator.seed(pod("in-time", group="job-1", owner=job), namespace)
    healthy = audit(cluster, "--namespace", namespace, "--strict")
    assert (healthy["exit"], found(healthy), healthy["summary"]["objects"]) == (0, set(), 4)

    cluster.webhook.kill()
    try:
        operator.seed(pod("late", group="job-1", owner=job), namespace)
        operator.seed(
            pod("finished", group="job-1", owner=job) | {"status": {"phase": "Succeeded"}}, namespace
        )
        report = audit(cluster, "--namespace", namespace)
    finally:
        cluster.webhook.start()
    assert found(report) == {("late", "named-group", "warn"), ("late", "priority-class", "warn")}
    assert any("Delete it now" in finding["message"] for finding in report["results"][0]["findings"])
    assert (report["exit"], audit(cluster, "--namespace", namespace, "--strict")["exit"]) == (0, 1)
    assert {body for _, _, body in requests} == {None}


def test_a_job_that_runs_in_the_generated_group_is_left_alone(cluster, namespace):
    cluster.admin.seed(pod_group("pg", minMember=3), namespace)
    job = cluster.admin.seed(volcano_job("job", group="pg"), namespace)
    member = pod("member", group="job-1", owner=job)
    member["metadata"]["labels"] = {"volcano.sh/job-name": "job"}
    bound = member | {"spec": member["spec"] | {"nodeName": "node"}}
    seed_unjudged(cluster, namespace, pod_group("job-1", owner=job, minMember=3), bound)
    assert found(audit(cluster, "--namespace", namespace)) == set()
    replacement = member | {"metadata": member["metadata"] | {"name": "replacement"}}
    stored = cluster.controller.seed(replacement, namespace)
    assert stored["metadata"]["annotations"]["scheduling.k8s.io/group-name"] == "job-1"


def test_a_group_that_reserves_its_queue_for_no_pod_is_named(cluster, namespace):
    has_run = {"conditions": [{"type": "Scheduled", "status": "True"}]}
    groups = [
        pod_group(name, minMember=1, minResources={"cpu": "1"}) | {"status": {"phase": "Inqueue"} | past}
        for name, past in (("empty", has_run), ("in-use", has_run), ("just-made", {}))
    ]
    seed_unjudged(cluster, namespace, *groups, pod("member", group="in-use"))
    assert found(audit(cluster, "--namespace", namespace)) == {("empty", "empty-group-holds-queue", "warn")}


def test_a_fact_about_the_cluster_is_said_once(cluster, namespace, tmp_path):
    stock = volcano_config("enqueue, allocate, backfill")
    seed_unjudged(cluster, namespace, volcano_job("first"), volcano_job("second"))
    cluster.admin.seed(stock | {"metadata": {"name": "stock"}}, namespace)
    (policy := tmp_path / "policy.yaml").write_text(f"volcanoConfigMap: {namespace}/stock")
    report = audit(cluster, "--namespace", namespace, "--config", policy)
    assert [each["rule"] for result in report["results"] for each in result["findings"]] == [
        "gang-not-preemptible"
    ]


@pytest.mark.parametrize("mode", [None, "warn", "audit"])
def test_lists_what_enforcement_would_refuse(cluster, namespace, mode):
    finished = volcano_job("finished", minAvailable=5) | {"status": {"state": {"phase": "Completed"}}}
    seed_unjudged(cluster, namespace, volcano_job("stuck", minAvailable=5), finished, then=mode)
    report = audit(cluster, "--namespace", namespace)
    assert (report["exit"], found(report)) == (1, {("stuck", "min-available-exceeds-replicas", "deny")})


def test_every_namespace_but_the_ignored_in_each_format(cluster, namespace):
    ignored = cluster.plane.create_namespace(labels={MODE_LABEL: "ignore"})
    cluster.admin.seed(volcano_job("stuck", minAvailable=5), ignored)
    seed_unjudged(cluster, namespace, volcano_job("stuck", minAvailable=5))
    assert {result["namespace"] for result in audit(cluster)["results"]} & {namespace, ignored} == {namespace}

    def said(output):
        return run(
            "audit", "--kubeconfig", cluster.plane.admin_kubeconfig, "-n", namespace, "-o", output
        ).stdout

    assert said("text").startswith(f"{namespace}/jobs.batch.volcano.sh/stuck: deny: [min-available-exceeds")
    assert said("github").startswith("::error title=gangkeeper min-available-exceeds-replicas::")
    assert Sarif.model_validate_json(said("sarif")).runs[0].results[0].level == "error"


def test_pages_through_pods_and_shows_progress_on_a_terminal(cluster, namespace, requests):
    pods = [pod(f"ordinary-{number}") | {"spec": pod_spec()} for number in range(260)]
    group = pod_group("pg", minMember=1, priorityClassName="high")
    seed_unjudged(cluster, namespace, *pods, group, pod("z-last", group="pg"))
    assert found(audit(cluster, "--namespace", namespace)) == {("z-last", "priority-class", "warn")}
    assert sum("continue" in query for _, query, _ in requests) == 1

    screen, terminal = pty.openpty()
    command = [
        *FROM_SOURCE,
        "audit",
        "--kubeconfig",
        cluster.plane.admin_kubeconfig,
        "-n",
        namespace,
        "-ojson",
    ]
    printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=terminal, check=True).stdout
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"Auditing pods: 200" in shown.read(4096)
    assert json.loads(printed)["summary"]["warnings"] == 1


def test_rights_in_one_namespace_are_enough(cluster, namespace):
    seed_unjudged(
        cluster, namespace, pod_group("pg", minMember=1, queue="absent"), volcano_job("stuck", minAvailable=5)
    )
    kubeconfig = member_of(cluster, namespace, ["podgroups", "jobs"])
    report = run_json("audit", "--kubeconfig", kubeconfig, "--namespace", namespace)
    assert found(report) == {("stuck", "min-available-exceeds-replicas", "deny")}
    assert "absent" in report["summary"]["notChecked"]["Volcano Queue"]
    assert "pods" in [problem["file"] for problem in report["problems"]]
    everywhere = run("audit", "--kubeconfig", kubeconfig)
    assert (everywhere.exit_code, "pass --namespace" in everywhere.stderr) == (2, True)

    config = json.loads(kubeconfig.read_text())
    config["contexts"][0]["context"]["namespace"] = namespace
    kubeconfig.write_text(json.dumps(config))
    report = check(volcano_job("pg", queue="absent"), args=["--cluster", "--kubeconfig", kubeconfig])
    assert (report["results"][0]["namespace"], rules(report)) == (namespace, ["group-name-collision"])
    assert "Volcano Queue absent" in report["results"][0]["notChecked"]


def test_check_reads_an_owning_pod_without_listing_pods(cluster, namespace, requests):
    driver = cluster.admin.seed(pod("driver", schedulerName="yunikorn", priorityClassName="high"), namespace)
    placeholder = pod("placeholder", owner=driver, schedulerName="yunikorn")
    placeholder["metadata"]["annotations"] = {"yunikorn.apache.org/placeholder": "true"}
    live = ["--cluster", "--kubeconfig", cluster.plane.admin_kubeconfig, "--namespace", namespace]
    [result] = check(placeholder, args=live)["results"]
    assert {"op": "add", "path": "/spec/priority", "value": 1000} in result["patch"]
    assert [path for path, _, _ in requests if "/pods" in path] == [
        f"/api/v1/namespaces/{namespace}/pods/driver"
    ]


def test_a_mistyped_namespace_does_not_pass(cluster):
    outcome = run("audit", "--kubeconfig", cluster.plane.admin_kubeconfig, "--namespace", "absent")
    assert (outcome.exit_code, "doesn't exist" in outcome.stderr) == (2, True)


@pytest.mark.parametrize("command", [["audit"], ["check", GOOD_JOB, "--cluster"]], ids=["audit", "check"])
def test_a_cluster_that_cannot_be_reached_does_not_pass(cluster, command, tmp_path):
    away = cluster.plane.admin_kubeconfig.read_text().replace(
        cluster.plane.url, f"https://127.0.0.1:{free_port()}"
    )
    (tmp_path / "away").write_text(away)
    for kubeconfig, cause in (("away", "cannot reach"), ("absent", "no kubeconfig")):
        outcome = run(*command, "--kubeconfig", tmp_path / kubeconfig)
        assert (outcome.exit_code, cause in outcome.stderr) == (2, True)


@pytest.mark.parametrize(
    "command", [["audit", "-n", "kube-public"], ["check", GOOD_JOB, "--cluster"]], ids=["audit", "check"]
)
def test_another_context_can_be_chosen(cluster, command, tmp_path):
    config = json.loads(cluster.plane.admin_kubeconfig.read_text())
    config["clusters"].append({"name": "away", "cluster": {"server": f"https://127.0.0.1:{free_port()}"}})
    config["contexts"].append({"name": "away", "context": {"cluster": "away"}})
    (kubeconfig := tmp_path / "kubeconfig").write_text(json.dumps(config | {"current-context": "away"}))
    assert "cannot reach" in run(*command, "--kubeconfig", kubeconfig).stderr
    assert "Checked" in run(*command, "--kubeconfig", kubeconfig, "--context", "local").stdout
