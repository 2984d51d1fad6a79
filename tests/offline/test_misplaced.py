import json

import pytest
import yaml

from tests.offline.commands import (
    GOOD_JOB,
    UPSTREAM,
    check,
    pod,
    pod_group,
    pod_spec,
    rules,
    run_json,
    volcano_job,
)
from webhook.config.catalog import find_kind
from webhook.files.misplaced import misplaced_fields

MPI_POLICY = "spec.runPolicy.schedulingPolicy"
WORKER = "spec.mpiReplicaSpecs.Worker"


def mpi_job():
    return yaml.safe_load(GOOD_JOB.read_text())


def kind_of(api_version, kind, **spec):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "x"}, "spec": spec}


DEPLOYMENT = kind_of("apps/v1", "Deployment", template={"spec": pod_spec()})


def with_field(obj, field):
    *parents, key = field.replace("[", ".").replace("]", "").split(".")
    holder = obj = json.loads(json.dumps(obj))
    for step in parents:
        holder = holder[int(step)] if step.isdigit() else holder[step]
    holder[key] = "high"
    return obj


@pytest.mark.parametrize(
    ("obj", "wrong", "right"),
    [
        (mpi_job(), "spec.runPolicy.priorityClassName", f"{MPI_POLICY}.priorityClass"),
        (mpi_job(), f"{MPI_POLICY}.priorityClassName", f"{MPI_POLICY}.priorityClass"),
        (mpi_job(), f"{MPI_POLICY}.minavailable", f"{MPI_POLICY}.minAvailable"),
        (mpi_job(), "spec.schedulingPolicy", MPI_POLICY),
        (mpi_job(), f"{WORKER}.template.schedulerName", f"{WORKER}.template.spec.schedulerName"),
        (volcano_job("x"), "spec.minMember", "spec.minAvailable"),
        (
            volcano_job("x"),
            "spec.tasks[0].priorityClassName",
            "spec.tasks[0].template.spec.priorityClassName",
        ),
        (pod_group("x", minMember=1), "spec.minAvailable", "spec.minMember"),
        (pod("x"), "spec.containers[0].priorityClassName", "spec.priorityClassName"),
        (DEPLOYMENT, "spec.schedulerName", "spec.template.spec.schedulerName"),
        (kind_of("ray.io/v1", "RayCluster"), "spec.queue", "metadata.labels[volcano.sh/queue-name]"),
        (kind_of("kueue.x-k8s.io/v1beta2", "Workload"), "spec.priorityClassName", "spec.priorityClassRef"),
        (kind_of("scheduling.x-k8s.io/v1alpha1", "PodGroup"), "spec.queue", None),
    ],
    ids=lambda value: value["kind"] if isinstance(value, dict) else value,
)
def test_says_where_it_belongs(obj, wrong, right):
    [result] = check(with_field(obj, wrong))["results"]
    [finding] = [each for each in result["findings"] if each["rule"] == "misplaced-field"]
    assert (finding["field"], finding["mode"]) == (wrong, "warn")
    assert finding["message"].endswith(f"Move it to {right}." if right else "Remove it.")


def test_free_form_maps_may_have_any_key():
    member = pod("x", nodeSelector={"queue": "a"})
    member["metadata"]["labels"] = {"queue": "a", "priorityClass": "b"}
    assert rules(check(member)) == []


@pytest.mark.parametrize(
    ("mode", "exit_code", "found"), [("deny", 1, ["misplaced-field"]), ("ignore", 0, [])]
)
def test_follows_the_policy(tmp_path, mode, exit_code, found):
    (tmp_path / "policy.yaml").write_text(f"rules: {{misplaced-field: {mode}}}")
    report = check(with_field(DEPLOYMENT, "spec.queue"), args=["--config", tmp_path / "policy.yaml"])
    assert (report["exit"], rules(report)) == (exit_code, found)


def with_every_field(schema):
    if "properties" in schema:
        return {key: with_every_field(child) for key, child in schema["properties"].items()}
    if isinstance(schema.get("additionalProperties"), dict):
        return {"any": with_every_field(schema["additionalProperties"])}
    return [with_every_field(schema["items"])] if "items" in schema else "x"


needs_upstream = pytest.mark.skipif(not UPSTREAM.is_dir(), reason="the other projects' files are not at hand")


@needs_upstream
def test_never_fires_on_a_field_that_the_real_crd_has():
    tried = 0
    for path in (UPSTREAM / "crds").glob("*.json"):
        crd = json.loads(path.read_text())["spec"]
        for version in crd["versions"] if (kind := find_kind(crd["group"], crd["names"]["kind"])) else ():
            obj = with_every_field(version["schema"]["openAPIV3Schema"])
            obj["apiVersion"] = f"{crd['group']}/{version['name']}"
            assert [fault.field for fault in misplaced_fields(kind, obj)] == [], obj["apiVersion"]
            tried += 1
    assert tried > 20


@needs_upstream
def test_every_upstream_example_passes_alone():
    reports = {path: run_json("check", path) for path in (UPSTREAM / "examples").rglob("*") if path.is_file()}
    assert len(reports) > 100
    assert [path for path, report in reports.items() if report["exit"]] == []
    # This one does have `priorityClass` in a pod spec.
    misplaced = [path.name for path, report in reports.items() if "misplaced-field" in rules(report)]
    assert misplaced == ["kubecon-2019-china--task-priority--elastic-job.yaml"]
