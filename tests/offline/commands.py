"""Runs the commands, and builds the objects that their tests need."""

import json

import yaml
from click.testing import CliRunner

from tests.harness import ROOT
from webhook.cli import main

EXAMPLES = ROOT / "manifests" / "examples"
EXAMPLE_CLUSTER = EXAMPLES / "cluster.yaml"
BAD_JOB = EXAMPLES / "mpi-priority" / "bad.yaml"
GOOD_JOB = EXAMPLES / "mpi-priority" / "good.yaml"
UPSTREAM = ROOT.parent / "shared" / "upstream"
GROUP_NAME = "scheduling.k8s.io/group-name"


def run(*args, stdin=None, env=None, color=False):
    env = {"GANGKEEPER_TRACEBACK": "1", "NO_COLOR": None} | (env or {})
    return CliRunner().invoke(main, list(map(str, args)), stdin, env, catch_exceptions=False, color=color)


def run_json(*args, stdin=None):
    """The JSON report, with the exit code added."""
    outcome = run(*args, "--output=json", stdin=stdin)
    assert outcome.stdout, outcome.stderr
    return json.loads(outcome.stdout) | {"exit": outcome.exit_code}


def check(*objects, args=()):
    return run_json("check", "-", *args, stdin=yaml.safe_dump_all(objects))


def rules(report):
    return [finding["rule"] for result in report["results"] for finding in result["findings"]]


def write(path, *objects):
    path.write_text(yaml.safe_dump_all(objects))
    return path


def pod_spec(**fields):
    container = {"name": "main", "image": "busybox", "resources": {"requests": {"cpu": "1"}}}
    return {"restartPolicy": "Never", "containers": [container], **fields}


def pod(name, group=None, owner=None, **spec):
    metadata = {"name": name} | ({"annotations": {GROUP_NAME: group}} if group else {}) | owned_by(owner)
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": metadata,
        "spec": pod_spec(schedulerName="volcano") | spec,
    }


def pod_group(name, owner=None, **spec):
    metadata = {"name": name} | owned_by(owner)
    return {
        "apiVersion": "scheduling.volcano.sh/v1beta1",
        "kind": "PodGroup",
        "metadata": metadata,
        "spec": spec,
    }


def volcano_job(name, group=None, **spec):
    template = {"spec": pod_spec()} | ({"metadata": {"annotations": {GROUP_NAME: group}}} if group else {})
    spec = {"schedulerName": "volcano", "tasks": [{"name": "w", "replicas": 3, "template": template}], **spec}
    return {
        "apiVersion": "batch.volcano.sh/v1alpha1",
        "kind": "Job",
        "metadata": {"name": name},
        "spec": spec,
    }


def queue(name, **spec):
    return {
        "apiVersion": "scheduling.volcano.sh/v1beta1",
        "kind": "Queue",
        "metadata": {"name": name},
        "spec": spec,
    }


def priority_class(name, value, **fields):
    head = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name}}
    return head | {"value": value} | fields


def owned_by(owner):
    if owner is None:
        return {}
    reference = {key: owner[key] for key in ("apiVersion", "kind")} | {"controller": True}
    reference |= {key: value for key, value in owner["metadata"].items() if key in ("name", "uid")}
    return {"ownerReferences": [reference]}
