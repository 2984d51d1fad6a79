"""What kustomize and Helm render, with no cluster."""

import json
import re

import pytest
import yaml

from tests.harness import ROOT, parse_objects
from tests.install.support import (
    CHART,
    OWN_CERTS,
    WATCH_ONLY,
    certs,
    find,
    output_of,
    webhooks,
)
from webhook.config.catalog import MUTATIONS, RULES
from webhook.config.policy_file import DEFAULT_POLICY, PolicyError, parse_policy

MONITORING = {"monitoring": {"serviceMonitor": True, "alerts": True, "dashboard": True}}


def comparable(objects):
    """By identity, with the files in ConfigMaps parsed. Helm makes the Namespace outside the chart."""
    for obj in objects:
        if obj["kind"] == "ConfigMap":
            obj["data"] = {name: yaml.safe_load(text) for name, text in obj["data"].items()}
    return {(obj["kind"], obj["metadata"]["name"]): obj for obj in objects if obj["kind"] != "Namespace"}


@pytest.mark.parametrize(
    ("overlay_and_components", "values"),
    [
        (["cert-manager"], {}),
        (["own-certs"], OWN_CERTS),
        (["cert-manager", "fail-closed"], {"failurePolicy": "Fail"}),
        (["own-certs", "monitoring"], OWN_CERTS | MONITORING),
        (["cert-manager", "unregistered"], {"registration": {"enabled": False}}),
        (["watch-only"], WATCH_ONLY),
        (["watch-only", "monitoring"], WATCH_ONLY | MONITORING),
        (["cert-manager", "monitoring", "without-watch"], MONITORING | {"watch": {"enabled": False}}),
    ],
    ids=lambda each: "+".join(each) if isinstance(each, list) else "",
)
def test_the_chart_and_the_overlays_yield_the_same_objects(overlay, chart, overlay_and_components, values):
    assert comparable(chart(values)) == comparable(overlay(*overlay_and_components))


def test_the_chart_passes_lint(tool):
    assert "0 chart(s) failed" in output_of(tool("helm"), "lint", "--strict", CHART)


def test_everything_fails_open_by_default(chart):
    assert {webhook["failurePolicy"] for webhook in webhooks(chart())} == {"Ignore"}


def test_failing_closed_spares_only_the_entries_that_see_status_writes_and_suspensions(chart):
    entries = webhooks(chart({"failurePolicy": "Fail"}))
    spared = [each["name"] for each in entries if each["failurePolicy"] != "Fail"]
    assert spared == ["repair.gangkeeper.io", "restore.gangkeeper.io"]


def test_the_shipped_policy_is_the_default_one(overlay):
    text = find(overlay("own-certs"), "ConfigMap", "gangkeeper-policy")["data"]["policy.yaml"]
    assert parse_policy(text.encode()) == DEFAULT_POLICY


def test_the_certs_command_patches_every_entry(chart, tmp_path):
    def entries(objects):
        return {(obj["kind"], each["name"]) for obj in objects for each in obj.get("webhooks", [])}

    assert entries(parse_objects(certs(tmp_path))) == entries(chart())


def test_another_namespace_replaces_the_default_everywhere(chart):
    default = json.dumps(chart(MONITORING))
    assert json.dumps(chart(MONITORING, "admission")) == default.replace("gangkeeper-system", "admission")


def test_a_policy_with_every_key_reaches_the_server_and_the_role(chart):
    policy = {
        "rules": {"queue-not-found": "warn"},
        "mutations": {"scheduler-name": True},
        "controllerRequests": "deny",
        "kubeflowScheduler": "volcano",
        "schedulerNames": {"volcano": ["batch"]},
        "volcanoConfigMap": "scheduling/volcano-conf",
        "kueueConfigMap": "scheduling/kueue-conf",
        "namespaces": [{"selector": {"matchLabels": {"team": "a"}}, "allowedQueues": ["a"]}],
    }
    objects = chart({"policy": policy})
    text = find(objects, "ConfigMap", "gangkeeper-policy")["data"]["policy.yaml"]
    assert parse_policy(text.encode()) == parse_policy(json.dumps(policy).encode())
    rules = (each for each in find(objects, "ClusterRole")["rules"] if "configmaps" in each["resources"])
    assert [rule["resourceNames"] for rule in rules] == [
        ["volcano-conf", "kueue-conf"],
        ["cluster-autoscaler-status"],
    ]


def test_the_role_keeps_the_default_name_of_a_config_map_that_the_policy_leaves_out(chart):
    rules = find(chart({"policy": {"kueueConfigMap": "batch/conf"}}), "ClusterRole")["rules"]
    assert ["volcano-scheduler-configmap", "conf"] in [rule.get("resourceNames") for rule in rules]


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"replicaCount": 3}, "replicaCount"),
        ({"replicas": 0}, "/replicas"),
        ({"failurePolicy": "Closed"}, "/failurePolicy"),
        ({"tls": {"existingSecret": "mine", "caBundle": "LS0tLS1CRUdJTg=="}}, "/tls/caBundle"),
        ({"tls": {"caBundle": "-----BEGIN CERTIFICATE-----"}}, "needs tls.existingSecret"),
        ({"tls": {"existingSecret": "mine", "issuerRef": {"name": "ca"}}}, "not both"),
        ({"tls": {"issuerRef": {"kind": "ClusterIssuer"}}}, "/tls/issuerRef"),
        ({"timeoutSeconds": 31}, "/timeoutSeconds"),
        ({"ports": {"https": 8080}}, "must differ"),
        ({"ports": {"https": 443}}, "/ports/https"),
        ({"extraEnv": [{"name": "N", "value": 1}]}, "/extraEnv/0/value"),
        ({"watch": {"enable": False}}, "enable"),
        ({"watch": {"settleSeconds": "1m"}}, "/watch/settleSeconds"),
        ({"watch": {"networkPolicy": {"prometheusNamespace": ""}}}, "prometheusNamespace"),
        ({"commonLabels": {"tier": 1}}, "/commonLabels/tier"),
    ],
)
def test_a_bad_value_is_refused_by_name(chart, values, complaint):
    with pytest.raises(RuntimeError, match=complaint):
        chart(values)


def _entry(**keys):
    return {"namespaces": [{"selector": {}} | keys]}


@pytest.mark.parametrize(
    ("policy", "complaint"),
    [
        ({"rule": {}}, "'rule'"),
        ({"rules": {"queue-closd": "warn"}}, "queue-closd"),
        ({"rules": {"queue-closed": "off"}}, "queue-closed"),
        ({"mutations": {"schedular-name": True}}, "schedular-name"),
        ({"mutations": {"scheduler-name": "yes"}}, "scheduler-name"),
        ({"controllerRequests": "refuse"}, "controllerRequests"),
        ({"kubeflowScheduler": "vulcano"}, "kubeflowScheduler"),
        ({"schedulerNames": {"vulcano": ["batch"]}}, "vulcano"),
        ({"volcanoConfigMap": "no-namespace"}, "volcanoConfigMap"),
        ({"kueueConfigMap": "no-namespace"}, "kueueConfigMap"),
        ({"namespaces": [{"rules": {}}]}, "selector"),
        ({"defaultMode": "ignore"}, "defaultMode"),
        ({"helpUrl": "wiki.example.com"}, "helpUrl"),
        (_entry(mutations={"default-queues": False}), "default-queues"),
        (_entry(defaultQueue={"vulcano": "a"}), "vulcano"),
        (_entry(defaultPriorityClass="team-*"), "defaultPriorityClass"),
        (_entry(allowedQueue=["a"]), "allowedQueue"),
        (_entry(allowedPriorityClasses="low"), "allowedPriorityClasses"),
        (_entry(rules={"queue-closd": "warn"}), "queue-closd"),
        (_entry(selector={"team": "a"}), "team"),
        (_entry(selector={"matchLabels": {"gpu": True}}), "gpu"),
        (_entry(selector={"matchExpressions": [{"key": "team", "operator": "in"}]}), "operator"),
    ],
)
def test_helm_refuses_a_policy_that_the_server_would(chart, policy, complaint):
    with pytest.raises(PolicyError):
        parse_policy(json.dumps(policy).encode())
    with pytest.raises(RuntimeError, match=f"(?s)schema.*{complaint}"):
        chart({"policy": policy})


@pytest.mark.parametrize(
    "policy",
    [
        yaml.safe_load(re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "policy.md").read_text(), re.S)[1]),
        {"rules": dict.fromkeys(RULES, "audit"), "mutations": dict.fromkeys(MUTATIONS, False)},
        {"rules": None, "mutations": {"scheduler-name": None}} | _entry(rules=None, allowedQueues=None),
    ],
    ids=["the manual's", "every rule and mutation", "keys with no value"],
)
def test_helm_passes_on_a_policy_that_the_server_takes(chart, policy):
    text = find(chart({"policy": policy}), "ConfigMap", "gangkeeper-policy")["data"]["policy.yaml"]
    assert parse_policy(text.encode()) == parse_policy(json.dumps(policy).encode())
