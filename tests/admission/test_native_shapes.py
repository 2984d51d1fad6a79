"""Every version of Kubernetes' own Workload API over HTTP, since the default API server serves none."""

import json

import pytest

from tests.engine.objects import PREEMPTION, native_group, pod, priority_class, resource
from tests.harness.webhook import Webhook
from tests.server.client import answer, injected_class, patched

WITH_GROUPS = ("v1alpha2", "v1alpha3", "v1beta1")


def _workload(version, minimum):
    gang = {"gang": {"minCount": minimum}}
    if version == "v1alpha1":
        spec = {"podGroups": [{"name": "workers", "policy": gang}]}
    else:
        spec = {"podGroupTemplates": [{"name": "workers", "schedulingPolicy": gang}]}
    return resource(f"scheduling.k8s.io/{version}", "Workload", "training", spec)


def _member(group, **options):
    return pod(scheduler=None, schedulingGroup={"podGroupName": group}, **options)


def _rules(response):
    said = [*response.get("status", {}).get("message", "").splitlines(), *response.get("warnings", [])]
    return response["allowed"], [message[1:].partition("]")[0] for message in said if message[0] == "["]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    items = [priority_class("high", 1000), priority_class("low", 10), _workload("v1alpha1", 3)]
    for version in WITH_GROUPS:
        items.append(native_group(version, priorityClassName="high") | {"metadata": {"name": version}})
    objects = tmp_path_factory.mktemp("native") / "objects.json"
    objects.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
    with Webhook(objects=objects) as server:
        yield server


@pytest.mark.parametrize("version", ["v1alpha1", *WITH_GROUPS])
def test_a_workloads_minimum(server, version):
    assert _rules(answer(server, "/validate", _workload(version, -1))) == (False, ["min-available-invalid"])
    assert _rules(answer(server, "/validate", _workload(version, 3))) == (True, [])


@pytest.mark.parametrize(("group", "rules"), [("workers", []), ("wrokers", ["group-not-found"])])
def test_in_1_35_a_pod_names_a_workload_and_one_of_its_groups(server, group, rules):
    member = pod(scheduler=None, workloadRef={"name": "training", "podGroup": group})
    assert _rules(answer(server, "/validate", member)) == (True, rules)


@pytest.mark.parametrize("version", WITH_GROUPS)
def test_a_groups_class_has_to_exist_and_goes_to_its_pods(server, version):
    mistyped = native_group(version, priorityClassName="hihg")
    assert _rules(answer(server, "/validate", mistyped)) == (False, ["priority-class-not-found"])
    assert injected_class(server, _member(version)) == "high"


@pytest.mark.parametrize("version", WITH_GROUPS)
def test_a_lower_pod_is_warned_of(server, version):
    rule = "pod-priority-below-group" if version == "v1alpha2" else "priority-mismatch"
    member = _member(version, priority_class="low", priority=10)
    assert _rules(answer(server, "/validate", member)) == (True, [rule])


@pytest.mark.parametrize("version", WITH_GROUPS)
def test_whole_job_preemption(server, version):
    group = native_group(version, annotations={PREEMPTION: "whole-job"})
    mode = patched(group, answer(server, "/mutate", group))["spec"]["disruptionMode"]
    assert mode == ("PodGroup" if version == "v1alpha2" else {"all": {}})
