"""In a file, a field that is read and has the wrong type is an error that names it."""

import json

import pytest
import yaml

from tests.engine import jobs
from tests.engine.objects import container, template
from tests.offline.commands import GOOD_JOB, pod, pod_group, priority_class, run, run_json, volcano_job, write
from tests.snapshot.corpus import as_snapshot
from webhook.model.paths import edit_path

CPU = "spec.containers[0].resources.requests.cpu"
ROLLING = jobs.deployment(more={"strategy": {"type": "RollingUpdate"}})
POD_SPEC = "spec.tasks[0].template.spec"
NODE = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node"}, "status": {"allocatable": {}}}
FLAVOR = {"name": "flavor", "resources": [{"name": "memory", "nominalQuota": "16G"}]}
CLUSTER_QUEUE = {
    "apiVersion": "kueue.x-k8s.io/v1beta2",
    "kind": "ClusterQueue",
    "metadata": {"name": "queue"},
    "spec": {"resourceGroups": [{"coveredResources": ["memory"], "flavors": [FLAVOR]}]},
}
QUOTA = "spec.resourceGroups[0].flavors[0].resources[0].nominalQuota"
JOB = volcano_job("job")
JOB["spec"]["tasks"][0]["template"]["spec"]["initContainers"] = [container()]


def with_field(obj, field, value):
    holder = obj = json.loads(json.dumps(obj))
    *way, last = edit_path(field)
    for key in way:
        holder = holder[key] if isinstance(key, int) else holder.setdefault(key, {})
    holder[last] = value
    return obj


# An object, its field, a right value, a wrong one, and what the message demands.
SLIPS = [
    (JOB, "spec.tasks", [], {"name": "w"}, "is a map, but must be a list"),
    (JOB, "spec.tasks[0]", {}, "w", 'is "w", but must be a map'),
    (JOB, "spec.tasks[0].replicas", 5.0, "5", "must be a whole number, without quotes"),
    (JOB, f"{POD_SPEC}.containers", None, {"name": "main"}, "must be a list"),
    (JOB, f"{POD_SPEC}.containers[0].resources.requests", {"cpu": 0.5}, [{"cpu": 1}], "must be a map"),
    (JOB, f"{POD_SPEC}.initContainers[0].resources.requests.cpu", 2, "2 cores", "must be a quantity"),
    (JOB, f"{POD_SPEC}.nodeSelector.gpu", "true", True, "is true, but must be text. Put it in quotes"),
    (NODE, "status.allocatable.cpu", 64, "64 cores", "must be a quantity"),
    (NODE, "spec.unschedulable", True, "true", "must be true or false, without quotes"),
    (CLUSTER_QUEUE, QUOTA, 16e9, "16GB", "must be a quantity"),
    (CLUSTER_QUEUE, "spec.resourceGroups[0].coveredResources[0]", "cpu", {"name": "cpu"}, "must be text"),
    (jobs.deployment(), "spec.replicas", 5, "5", "must be a whole number"),
    (ROLLING, "spec.strategy.rollingUpdate.maxSurge", "50%", 0.5, "must be a whole number"),
    (pod_group("pg"), "spec.minMember", 3, "3", "must be a whole number"),
    (pod_group("pg"), "spec.minTaskMember.labels", 3, True, "must be a whole number"),
    (priority_class("high", 1), "globalDefault", False, "yes", "must be true or false"),
    (pod("member", owner=JOB), "spec.tolerations", [], {"operator": "Exists"}, "must be a list"),
    (jobs.train_job(), "spec.trainer.resourcesPerNode.limits.memory", "8G", "8GB", "must be a quantity"),
    (jobs.spark_application(), "spec.executor.memory", "8g", 8, "must be text"),
    (jobs.volcano_cron_job(), "spec.jobTemplate.spec.tasks[0].replicas", 1, [1], "must be a whole number"),
]
each_slip = pytest.mark.parametrize("slip", SLIPS, ids=[f"{each[0]['kind']} {each[1]}" for each in SLIPS])


def as_manifest(obj):
    return yaml.safe_dump(obj), ["-"]


def in_objects(obj):
    return json.dumps(obj, indent=1), [GOOD_JOB, "--objects", "-"]


def in_a_snapshot(obj):
    return as_snapshot([obj]), [GOOD_JOB, "--objects", "-"]


@each_slip
@pytest.mark.parametrize("form", [as_manifest, in_objects, in_a_snapshot])
def test_check_names_the_file_line_and_field(slip, form):
    obj, field, right, wrong, demand = slip
    written, args = form(with_field(obj, field, right))
    outcome = run("check", *args, stdin=written)
    assert (outcome.exit_code in (0, 1), outcome.stderr) == (True, "")

    written, args = form(with_field(obj, field, wrong))
    outcome = run("check", *args, stdin=written)
    [said] = outcome.stderr.splitlines()
    assert (outcome.exit_code, f" {field} is " in said, demand in said) == (2, True, True), said
    line = int(said.split("<stdin>:")[1].split(":")[0])
    key = edit_path(field)[-1]
    # A list's first item may be on the line of its key, or on the next.
    first, key = (line - 1, key) if isinstance(key, str) else (line - 2, edit_path(field)[-2])
    assert key in "".join(written.splitlines()[first:line])


@pytest.mark.parametrize("command", [["why", "job"], ["serve", "--tls-cert=none", "--tls-key=none"]])
def test_the_other_commands_refuse_such_objects_too(command, tmp_path):
    path = write(tmp_path / "nodes.yaml", with_field(NODE, "status.capacity.cpu", "8x"))
    outcome = run(*command, "--objects", path)
    assert outcome.exit_code == 2
    assert f'{path}:8: status.capacity.cpu is "8x"' in outcome.stderr


@pytest.mark.parametrize(
    ("obj", "field"),
    [
        (jobs.app_wrapper(), "spec.components[0].template.spec.suspend"),
        (jobs.spark_application(), "spec.driver.template.spec.overhead.cpu"),
        (pod("pod"), CPU),
    ],
)
def test_where_the_api_server_takes_it_all_the_same_it_is_a_warning(obj, field):
    report = run_json("check", "-", stdin=json.dumps(with_field(obj, field, "Gi")))
    [problem] = report["problems"]
    assert (report["exit"], problem["fatal"], problem["message"].split()[0]) == (0, False, field)


def test_a_unit_alone_is_nothing_that_a_cluster_holds():
    written, args = in_objects(with_field(NODE, "status.allocatable.memory", "Gi"))
    assert run("check", *args, stdin=written).exit_code == 2


def test_a_field_that_nothing_reads_is_left_to_the_api_server():
    job = jobs.volcano_job(pod=template(containers=[container() | {"volumeMounts": {"data": "/data"}}]))
    assert run_json("check", "-", stdin=json.dumps(job))["problems"] == []


SPELLINGS = [
    *((CPU, each) for each in (None, 1, 0.5, "1e3", " 1 ", "+.5", "5.", "Gi", ".")),
    *((CPU, each) for each in ("", "1K", "1 Gi", "GB", True, [])),
    *(("spec.activeDeadlineSeconds", each) for each in (None, 60, 6e1, "60", 0.5, 2**63)),
    *(("spec.nodeSelector", each) for each in (None, {}, {"a": None}, {"a": 1}, [], "")),
    *(("spec.tolerations", each) for each in ([], {}, [{"operator": "Exists", "value": None}], ["a"])),
]


def test_the_api_server_refuses_the_same_spellings(control_plane, namespace):
    differing = []
    for field, value in SPELLINGS:
        written = json.dumps(with_field(pod("pod", schedulerName="default-scheduler"), field, value))
        applied = control_plane.kubectl("create", "-f-", "-n", namespace, "--dry-run=server", stdin=written)
        if (applied.returncode == 0) != (run("check", "-", stdin=written).exit_code == 0):
            differing.append((field, value, applied.stderr))
    assert differing == []
