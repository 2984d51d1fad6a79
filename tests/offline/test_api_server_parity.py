"""`check` against a real API server with the webhook registered."""

import json
import re

import jsonpatch
import pytest
import yaml

from tests.harness.cases import case_names, load_case, unmet_expectations, with_owner_uids
from tests.harness.cluster import MODE_LABEL
from tests.offline.commands import check, pod, pod_group, priority_class, volcano_job

SAVED_KINDS = (
    "priorityclasses,namespaces,resourcequotas,configmaps,serviceaccounts",
    "queues.scheduling.volcano.sh,podgroups.scheduling.volcano.sh,mpijobs,jobs.batch.volcano.sh",
    "clusterqueues,localqueues,cohorts,workloadpriorityclasses",
)
CASES = {
    name: case
    for name in case_names("story-*")
    if (case := load_case(name)).get("by") != "controller" and case.get("operation") != "UPDATE"
}
CASES["a pod under a global default class"] = {
    "cluster": [priority_class("everyday", 5, globalDefault=True)],
    "objects": [pod_group("pg", minMember=1, priorityClassName="high")],
    "submit": pod("member", group="pg"),
    "expect": {"allowed": True, "fields": {"/spec/priority": 1000}},
}


@pytest.fixture(scope="module", autouse=True)
def another_teams_group(cluster):
    """In files, a kind with no object at all is unknown."""
    cluster.admin.seed(pod_group("bystander", minMember=1), cluster.plane.create_namespace())


def save_cluster(plane, folder):
    """With kubectl, as people did before there were snapshots."""
    saved = plane.kubectl("get", "-A", "-oyaml", ",".join(SAVED_KINDS))
    assert saved.returncode == 0, saved.stderr
    (folder / "cluster.yaml").write_text(saved.stdout)
    return folder


def repeatable(obj):
    """Without what the API server makes up anew for each request."""
    obj = json.loads(
        re.sub(r"kube-api-access-\w+", "token", json.dumps(obj)).replace(obj["metadata"]["uid"], "")
    )
    for key in ("creationTimestamp", "managedFields", "resourceVersion", "namespace"):
        obj["metadata"].pop(key, None)
    return obj


@pytest.mark.parametrize("name", CASES)
def test_the_verdict_rules_and_patch_agree(cluster, name, tmp_path):
    case, admin = CASES[name], cluster.admin
    namespace = cluster.plane.create_namespace(labels={MODE_LABEL: "ignore"})
    with cluster.holding(case.get("cluster", [])):
        for obj in case.get("objects", []):
            admin.seed(with_owner_uids(admin, obj, namespace), namespace)
        submitted = with_owner_uids(admin, case["submit"], namespace)
        unpatched = admin.create(submitted, namespace, dry_run=True).check()
        cluster.set_mode(namespace, None)
        contexts = [
            ["--cluster", "--kubeconfig", cluster.plane.admin_kubeconfig],
            ["--objects", save_cluster(cluster.plane, tmp_path)],
        ]
        reports = [check(submitted, args=["--namespace", namespace, *context]) for context in contexts]
        response = admin.create(submitted, namespace)

    assert unmet_expectations(case, response) == []
    said = "\n".join([response.message, *response.warnings])
    for report in reports:
        [result] = report["results"]
        assert (report["exit"], result["allowed"]) == ((0, True) if response.ok else (1, False))
        shown = [finding for finding in result["findings"] if finding["mode"] != "audit"]
        assert {finding["rule"] for finding in shown} == set(re.findall(r"\[([a-z]+(?:-[a-z]+)+)\] ", said))
        if response.ok:
            assert repeatable(jsonpatch.apply_patch(unpatched, result["patch"])) == repeatable(response.body)


def apply(cluster, namespace, *objects, dry_run):
    flags = ["--namespace", namespace, "--dry-run=server" if dry_run else "--dry-run=none"]
    return cluster.plane.kubectl("apply", "-f-", "-o=json", *flags, stdin=yaml.safe_dump_all(objects))


def test_a_server_side_dry_run_answers_as_a_real_apply_and_stores_nothing(cluster, namespace):
    job = volcano_job("job", group="absent")
    job["metadata"]["annotations"] = {"gangkeeper.io/preemption": "whole-job"}
    dry = apply(cluster, namespace, job, dry_run=True)
    assert cluster.admin.get(job, namespace).status == 404
    assert cluster.admin.list("v1", "Event", namespace) == []
    real = apply(cluster, namespace, job, dry_run=False)
    assert "[group-name-overwritten]" in dry.stderr
    assert json.loads(dry.stdout)["spec"]["maxRetry"] == 1000
    assert (dry.stderr, repeatable(json.loads(dry.stdout))) == (
        real.stderr,
        repeatable(json.loads(real.stdout)),
    )

    too_large = volcano_job("too-large", minAvailable=5)
    dry, real = (apply(cluster, namespace, too_large, dry_run=dry_run) for dry_run in (True, False))
    assert "[min-available-exceeds-replicas]" in dry.stderr
    assert (dry.returncode, dry.stderr) == (1, real.stderr)


def test_a_class_that_is_new_in_the_same_apply_needs_check(cluster, namespace):
    objects = priority_class("brand-new", 7), volcano_job("job", priorityClassName="brand-new")
    assert "[priority-class-not-found]" in apply(cluster, namespace, *objects, dry_run=True).stderr
    live = ["--cluster", "--kubeconfig", cluster.plane.admin_kubeconfig, "--namespace", namespace]
    assert (check(*objects, args=live)["exit"], check(objects[1], args=live)["exit"]) == (0, 1)
