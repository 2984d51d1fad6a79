"""The objects of `gangkeeper watch`, beside the webhook's and without them."""

import json

import pytest

from tests.harness import read_objects
from tests.install.support import MONITORING_FILES, WATCH, WATCH_ONLY, find, pod_spec
from webhook.model.selector import read_selector

EVERY_OBJECT = {
    "networkPolicy": {"enabled": True},
    "monitoring": {"serviceMonitor": True, "podMonitor": True, "alerts": True, "dashboard": True},
}
SHARED = {"gangkeeper-policy", "gangkeeper-critical-pods", "gangkeeper-dashboard"}


def names(objects):
    return {obj["metadata"]["name"] for obj in objects}


def arguments(objects):
    return dict(each.partition("=")[::2] for each in pod_spec(objects, WATCH)["containers"][0]["args"])


def test_each_part_can_be_installed_without_the_other(chart):
    both, watch = chart(EVERY_OBJECT), chart(EVERY_OBJECT | WATCH_ONLY)
    webhook = chart(EVERY_OBJECT | {"watch": {"enabled": False}})
    assert names(watch) == {WATCH, *SHARED}
    assert watch == [obj for obj in both if obj["metadata"]["name"] in names(watch)]
    assert webhook == [obj for obj in both if obj["metadata"]["name"] != WATCH]
    with pytest.raises(RuntimeError, match="nothing to install"):
        chart(WATCH_ONLY | {"watch": {"enabled": False}})


def test_no_selector_of_one_part_catches_the_pods_of_the_other(chart):
    same_name = {"app.kubernetes.io/name": "gangkeeper"}
    objects = chart(EVERY_OBJECT | {"commonLabels": same_name, "podLabels": same_name})
    parts = ("gangkeeper", WATCH)
    pods = {part: find(objects, "Deployment", part)["spec"]["template"]["metadata"] for part in parts}
    services = {part: find(objects, "Service", part)["metadata"] for part in parts}
    seen = set()
    for obj in objects:
        spec = obj.get("spec", {})
        if selector := spec.get("selector") or spec.get("podSelector"):
            wanted = selector.get("matchLabels", selector).items()
            among = services if obj["kind"] == "ServiceMonitor" else pods
            caught = [part for part in parts if wanted <= among[part]["labels"].items()]
            assert caught == [obj["metadata"]["name"]], obj["kind"]
            seen.add(obj["kind"])
    assert seen >= {"Service", "PodDisruptionBudget", "NetworkPolicy", "ServiceMonitor", "PodMonitor"}


def test_it_shares_the_webhooks_nodes_but_not_its_host_network_or_pod_affinity(chart):
    pool = {"matchExpressions": [{"key": "pool", "operator": "In", "values": ["infra"]}]}
    on_nodes = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [pool]}}
    apart = {
        "topologyKey": "zone",
        "labelSelector": {"matchLabels": {"app.kubernetes.io/name": "gangkeeper"}},
    }
    values = {
        "image": {"repository": "example.com/gangkeeper", "tag": "7", "pullSecrets": ["pull"]},
        "tolerations": [{"key": "infra", "operator": "Exists"}],
        "priorityClassName": "infra",
        "podSecurityContext": {"runAsUser": 7},
        "affinity": {
            "nodeAffinity": on_nodes,
            "podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [apart]},
        },
        "hostNetwork": True,
        "extraEnv": [{"name": "GANGKEEPER_STAMP", "value": "false"}],
    }
    objects = chart(values)
    ours, theirs = pod_spec(objects, WATCH), pod_spec(objects)
    for field in ("tolerations", "priorityClassName", "securityContext", "imagePullSecrets"):
        assert ours[field] == theirs[field]
    assert ours["containers"][0]["image"] == "example.com/gangkeeper:7"
    assert ours["affinity"] == {"nodeAffinity": on_nodes}
    assert "hostNetwork" not in ours and "env" not in ours["containers"][0]


def test_its_own_values(chart):
    variables = [{"name": "NO_PROXY", "value": "*"}]
    own = {
        "replicas": 1,
        "settleSeconds": 120,
        "extraEnv": variables,
        "resources": {"limits": {"memory": "1Gi"}},
    }
    objects = chart({"watch": own, "ports": {"metrics": 9090}})
    [container] = pod_spec(objects, WATCH)["containers"]
    assert find(objects, "Deployment", WATCH)["spec"]["replicas"] == 1
    assert (container["env"], container["resources"]["limits"]) == (variables, {"memory": "1Gi"})
    assert arguments(objects).items() >= {"--settle": "120", "--metrics-port": "9090"}.items()
    assert container["ports"] == [{"name": "metrics", "containerPort": 9090}]
    assert find(objects, "Deployment") == find(chart({"ports": {"metrics": 9090}}), "Deployment")


@pytest.mark.parametrize(
    ("namespaces", "covered"),
    [
        ({"exclude": ["a"]}, ["b", "c"]),
        ({"selector": {"matchLabels": {"gangs": "yes"}}}, ["a", "b"]),
        (
            {"exclude": ["a"], "selector": {"matchExpressions": [{"key": "gangs", "operator": "Exists"}]}},
            ["b"],
        ),
    ],
)
def test_it_covers_the_namespaces_that_the_webhook_does(chart, namespaces, covered):
    selector = read_selector(json.loads(arguments(chart({"namespaces": namespaces}))["--namespace-selector"]))
    labels = {"a": {"gangs": "yes"}, "b": {"gangs": "yes"}, "c": {}}
    named = {name: more | {"kubernetes.io/metadata.name": name} for name, more in labels.items()}
    assert [name for name in named if selector.matches(named[name])] == covered


def test_its_role_follows_the_policys_config_maps(chart):
    rules = find(chart({"policy": {"kueueConfigMap": "batch/conf"}}), "ClusterRole", WATCH)["rules"]
    assert [rule["resourceNames"] for rule in rules if "configmaps" in rule["resources"]] == [
        ["volcano-scheduler-configmap", "conf"],
        ["cluster-autoscaler-status"],
    ]


def test_only_the_namespace_of_prometheus_may_read_its_metrics(chart):
    def policy(values):
        return find(chart(values), "NetworkPolicy", WATCH)["spec"]

    def only_from(namespace):
        source = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}}}
        return [{"ports": [{"port": "metrics", "protocol": "TCP"}], "from": [source]}]

    assert (policy({})["ingress"], policy({})["policyTypes"]) == (only_from("monitoring"), ["Ingress"])
    assert policy({"watch": {"networkPolicy": {"prometheusNamespace": "123"}}})["ingress"] == only_from("123")
    # Opening the webhook's metrics, which name nobody, doesn't open these.
    opened = policy({"networkPolicy": {"enabled": True, "metricsFrom": [{"namespaceSelector": {}}]}})
    assert (opened["ingress"], opened["egress"]) == (only_from("monitoring"), [{}])
    assert "NetworkPolicy" not in {
        obj["kind"] for obj in chart({"watch": {"networkPolicy": {"enabled": False}}})
    }


def test_both_monitors_scrape_it_in_the_same_way():
    [by_service], [by_pod] = (
        read_objects(MONITORING_FILES / "watch" / f"{kind}-monitor.yaml") for kind in ("service", "pod")
    )
    assert by_pod["spec"]["podMetricsEndpoints"] == by_service["spec"]["endpoints"]
