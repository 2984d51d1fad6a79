"""Each of the chart's values, in the objects as a real API server stores them."""

import base64
import json
import re
import shutil

import pytest
import trustme
import yaml

from tests.harness import ROOT, crds, parse_objects, read_objects
from tests.harness.registration import CONFIGURATION_KINDS, NAMESPACE, SKIP_STAMPED
from tests.install.support import CHART, WATCH, find, output_of, pod_spec, webhooks
from webhook.cli import serve

APP = {"app.kubernetes.io/name": "gangkeeper"}
EVERY_OBJECT = {
    "networkPolicy": {"enabled": True},
    "monitoring": {"serviceMonitor": True, "podMonitor": True, "alerts": True, "dashboard": True},
}
ISSUER = {"group": "cert-manager.io", "kind": "ClusterIssuer", "name": "internal-ca"}
FIRST_RELEASE_VALUES = ROOT / "tests" / "install" / "values-0.1.0.yaml"


@pytest.fixture(scope="module")
def plane(new_control_plane):
    plane = new_control_plane(crds=False, controllers=False)
    plane.install_crds("certificates.cert-manager.io", "issuers.cert-manager.io")
    plane.install_crds(*(kind.name for kind in crds.MONITORING))
    plane.create_namespace(NAMESPACE)
    return plane


@pytest.fixture
def stored(plane, chart):
    """By a dry run that refuses unknown fields, so that no test sees another's objects."""

    def create(obj):
        path = plane.admin.collection_path(obj["apiVersion"], obj["kind"], NAMESPACE)
        response = plane.admin.request("POST", f"{path}?dryRun=All&fieldValidation=Strict", obj)
        assert (response.message, response.warnings) == ("", [])
        return response.body

    return lambda values=None: [create(obj) for obj in chart(values)]


def container(objects):
    [only] = pod_spec(objects)["containers"]
    return only


def names(objects):
    return {(obj["kind"], obj["metadata"]["name"]) for obj in objects}


def test_turning_the_stamp_off_reaches_the_server_and_drops_only_its_condition(stored):
    def stamps(objects):
        return serve.command.make_context("serve", container(objects)["args"][1:]).params["stamp"]

    def conditions(objects):
        hooks = (hook for kind in CONFIGURATION_KINDS for hook in find(objects, kind)["webhooks"])
        return [each["name"] for hook in hooks for each in hook.get("matchConditions", ())]

    on, off = stored(), stored({"stamp": False})
    assert (stamps(on), stamps(off)) == (True, False)
    assert SKIP_STAMPED in conditions(on)
    assert conditions(off) == [name for name in conditions(on) if name != SKIP_STAMPED]


def test_placement_image_and_size(stored):
    zone = {"matchExpressions": [{"key": "zone", "operator": "In", "values": ["a"]}]}
    placement = {
        "tolerations": [{"key": "infra", "operator": "Exists"}],
        "nodeSelector": {"kubernetes.io/os": "linux", "pool": "infra"},
        "affinity": {
            "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [zone]}}
        },
        "topologySpreadConstraints": [
            {
                "topologyKey": "zone",
                "maxSkew": 2,
                "whenUnsatisfiable": "DoNotSchedule",
                "labelSelector": {"matchLabels": APP},
            }
        ],
    }
    image = {
        "repository": "example.com/gangkeeper",
        "tag": "7",
        "pullPolicy": "Always",
        "pullSecrets": ["pull"],
    }
    others = {
        "replicas": 3,
        "resources": {"limits": {"memory": "1Gi"}},
        "tls": {"existingSecret": "mine"},
        "podAnnotations": {"team": "platform"},
    }
    objects = stored(placement | others | {"image": image})
    deployment, spec = find(objects, "Deployment")["spec"], pod_spec(objects)
    assert placement.items() <= spec.items()
    assert deployment["replicas"] == 3
    assert deployment["template"]["metadata"]["annotations"] == {"team": "platform"}
    assert spec["imagePullSecrets"] == [{"name": "pull"}]
    assert container(objects)["image"] == "example.com/gangkeeper:7"
    assert container(objects)["imagePullPolicy"] == "Always"
    assert container(objects)["resources"]["limits"] == {"memory": "1Gi"}
    assert spec["volumes"][0]["secret"]["secretName"] == "mine"


def test_host_network_sets_the_dns_policy_and_lets_a_rollout_free_the_ports(stored):
    def summary(values):
        objects = stored(values)
        rollout = find(objects, "Deployment")["spec"]["strategy"]["rollingUpdate"]
        return pod_spec(objects).get("hostNetwork"), pod_spec(objects)["dnsPolicy"], rollout["maxUnavailable"]

    assert summary({}) == (None, "ClusterFirst", 0)
    assert summary({"hostNetwork": True}) == (True, "ClusterFirstWithHostNet", 1)
    assert summary({"hostNetwork": True, "dnsPolicy": "Default"}) == (True, "Default", 1)


@pytest.mark.parametrize("ports", [{}, {"https": 10260}, {"https": 10260, "metrics": 10261}])
def test_the_server_listens_on_the_ports_that_the_service_and_probes_use(stored, ports):
    objects = stored({"hostNetwork": True, "ports": ports})
    declared = {port["name"]: port["containerPort"] for port in container(objects)["ports"]}
    flags = serve.command.make_context("serve", container(objects)["args"][1:]).params
    assert declared == {"https": 8443, "metrics": 8080} | ports
    assert declared == {"https": flags["port"], "metrics": flags["metrics_port"]}
    service = {port["port"]: port["targetPort"] for port in find(objects, "Service")["spec"]["ports"]}
    assert service == {443: "https", 8080: "metrics"}
    assert container(objects)["readinessProbe"]["httpGet"]["port"] == "metrics"


@pytest.mark.parametrize(
    ("value", "used", "has_quota"),
    [
        ("", "system-cluster-critical", True),
        ("system-node-critical", "system-node-critical", True),
        ("infra", "infra", False),
    ],
)
def test_no_class_is_added_and_a_system_class_gets_its_quota(stored, value, used, has_quota):
    objects = stored({"priorityClassName": value})
    assert pod_spec(objects)["priorityClassName"] == used
    assert "PriorityClass" not in {obj["kind"] for obj in objects}
    scopes = [obj["spec"]["scopeSelector"] for obj in objects if obj["kind"] == "ResourceQuota"]
    only_that_class = {"scopeName": "PriorityClass", "operator": "In", "values": [used]}
    assert scopes == [{"matchExpressions": [only_that_class]}] * has_quota


def test_the_timeout_reaches_every_webhook(stored):
    assert {each["timeoutSeconds"] for each in webhooks(stored())} == {5}
    assert {each["timeoutSeconds"] for each in webhooks(stored({"timeoutSeconds": 12}))} == {12}


def test_labels_reach_every_object_and_change_no_selector(stored):
    common = {"team": "platform", "tier": "1", "app.kubernetes.io/name": "other"}
    objects = stored(EVERY_OBJECT | {"commonLabels": common, "podLabels": {"tier": "2", "mesh": "false"}})
    assert {(obj["metadata"]["labels"]["team"], obj["metadata"]["labels"]["tier"]) for obj in objects} == {
        ("platform", "1")
    }
    deployment = find(objects, "Deployment")["spec"]
    assert deployment["template"]["metadata"]["labels"] == APP | {
        "team": "platform",
        "tier": "2",
        "mesh": "false",
    }
    assert deployment["selector"]["matchLabels"] == find(objects, "Service")["spec"]["selector"] == APP
    assert APP.items() <= find(objects, "Service")["metadata"]["labels"].items()


def test_the_accounts_annotations_and_more_variables(stored):
    annotations = {"example.com/role": "reader"}
    node = {"fieldRef": {"apiVersion": "v1", "fieldPath": "spec.nodeName"}}
    variables = [{"name": "GANGKEEPER_DRAIN_SECONDS", "value": "10"}, {"name": "NODE", "valueFrom": node}]
    objects = stored({"serviceAccount": {"annotations": annotations}, "extraEnv": variables})
    assert find(objects, "ServiceAccount")["metadata"]["annotations"] == annotations
    assert container(objects)["env"] == variables


def test_no_user_or_group_is_set_so_that_openshift_can_assign_them(stored):
    objects = stored()
    keys = {*pod_spec(objects)["securityContext"], *container(objects)["securityContext"]}
    assert "runAsNonRoot" in keys
    assert not keys & {"runAsUser", "runAsGroup", "fsGroup"}


def test_a_security_context_changes_only_the_keys_that_it_names(stored):
    objects = stored(
        {
            "podSecurityContext": {"runAsUser": 1000680000, "seccompProfile": None},
            "securityContext": {"readOnlyRootFilesystem": False},
        }
    )
    assert pod_spec(objects)["securityContext"] == {"runAsNonRoot": True, "runAsUser": 1000680000}
    assert container(objects)["securityContext"] == {
        "allowPrivilegeEscalation": False,
        "readOnlyRootFilesystem": False,
        "capabilities": {"drop": ["ALL"]},
    }


def test_a_sites_issuer_replaces_the_charts_ca(stored):
    objects = stored({"tls": {"issuerRef": ISSUER}})
    assert [obj["kind"] for obj in objects if obj["apiVersion"] == "cert-manager.io/v1"] == ["Certificate"]
    certificate = find(objects, "Certificate")["spec"]
    assert certificate["issuerRef"] == ISSUER
    assert certificate["secretName"] == pod_spec(objects)["volumes"][0]["secret"]["secretName"]
    for kind in CONFIGURATION_KINDS:
        assert find(objects, kind)["metadata"]["annotations"] == {
            "cert-manager.io/inject-ca-from": f"{NAMESPACE}/gangkeeper"
        }


def test_an_issuer_that_reports_no_ca_takes_it_from_the_values(stored):
    pem = trustme.CA().cert_pem.bytes()
    objects = stored({"tls": {"issuerRef": ISSUER, "caBundle": pem.decode()}})
    assert {base64.b64decode(each["clientConfig"]["caBundle"]) for each in webhooks(objects)} == {pem}
    assert not any(find(objects, kind)["metadata"].get("annotations") for kind in CONFIGURATION_KINDS)


def test_the_network_policy_alone_lets_the_api_server_in_and_gangkeeper_out(stored):
    assert ("NetworkPolicy", "gangkeeper") not in names(stored())
    objects = stored({"networkPolicy": {"enabled": True}})
    policy = find(objects, "NetworkPolicy")["spec"]
    assert policy["podSelector"] == find(objects, "Deployment")["spec"]["selector"]
    sources = {rule["ports"][0]["port"]: rule.get("from") for rule in policy["ingress"]}
    assert sources == {"https": None, "metrics": [{"namespaceSelector": {}}]}
    assert list(sources) == [port["name"] for port in container(objects)["ports"]]
    assert policy["egress"] == [{}]


def test_the_network_policy_can_be_narrowed(stored):
    control_plane = [{"ipBlock": {"cidr": "192.0.2.0/28"}}]
    prometheus = [{"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "monitoring"}}}]
    values = {"webhookFrom": control_plane, "metricsFrom": prometheus, "egress": [{"to": control_plane}]}
    policy = find(stored({"networkPolicy": {"enabled": True} | values}), "NetworkPolicy")["spec"]
    assert [rule["from"] for rule in policy["ingress"]] == [control_plane, prometheus]
    assert policy["egress"] == [{"to": control_plane}]


def test_the_pod_monitor_selects_the_metrics_port(stored):
    objects = stored({"monitoring": {"podMonitor": True, "labels": {"release": "prometheus"}}})
    monitor = find(objects, "PodMonitor")
    assert names(objects) - names(stored()) == {("PodMonitor", "gangkeeper"), ("PodMonitor", WATCH)}
    assert monitor["metadata"]["labels"] == {"release": "prometheus"}
    assert monitor["spec"]["selector"] == find(objects, "Deployment")["spec"]["selector"]
    ports = {port["name"]: port["containerPort"] for port in container(objects)["ports"]}
    assert [ports[endpoint["port"]] for endpoint in monitor["spec"]["podMetricsEndpoints"]] == [8080]


def test_the_switch_removes_the_registration_and_nothing_else(chart):
    rest = [obj for obj in chart() if obj["kind"] not in CONFIGURATION_KINDS]
    assert len(rest) == len(chart()) - 2
    assert chart({"registration": {"enabled": False}}) == rest


def test_a_release_of_any_name_keeps_its_webhooks_ahead_of_the_schedulers(tool, chart):
    objects = parse_objects(output_of(tool("helm"), "template", "zebra", CHART, f"--namespace={NAMESPACE}"))
    assert objects == chart()
    [ours] = (name for kind, name in names(objects) if kind == "MutatingWebhookConfiguration")
    assert ours < min("kai", "kueue", "mutating-kai", "spark", "volcano", "yunikorn")


def test_the_first_releases_values_are_reused(tool, plane, chart, tmp_path):
    """`--reuse-values` drops the new chart's defaults, so every later value is absent."""

    def helm(*args):
        flags = (f"--kubeconfig={plane.admin_kubeconfig}", f"--namespace={NAMESPACE}")
        return output_of(tool("helm"), *flags, *args, env={"HOME": str(tmp_path)})

    def upgraded(*args):
        result = helm("upgrade", "gangkeeper", CHART, "--reuse-values", "--dry-run=server", "-o=json", *args)
        return parse_objects(json.loads(result)["manifest"])

    old_chart = tmp_path / "chart"
    old_chart.mkdir()
    shutil.copy(CHART / "Chart.yaml", old_chart)
    shutil.copy(FIRST_RELEASE_VALUES, old_chart / "values.yaml")
    chosen = {"replicas": 3, "policy": {"rules": {"queue-not-found": "warn"}}, "monitoring": {"alerts": True}}
    (tmp_path / "chosen.yaml").write_text(yaml.safe_dump(chosen))
    helm("install", "gangkeeper", old_chart, f"--values={tmp_path / 'chosen.yaml'}")

    [old_defaults] = read_objects(FIRST_RELEASE_VALUES)
    chosen["resources"] = old_defaults["resources"]
    assert upgraded() == chart(chosen)
    flags = "hostNetwork=true,networkPolicy.enabled=true,ports.https=10260,podSecurityContext.runAsUser=7"
    new = {
        "hostNetwork": True,
        "networkPolicy": {"enabled": True},
        "ports": {"https": 10260},
        "podSecurityContext": {"runAsUser": 7},
    }
    assert upgraded(f"--set={flags}") == chart(chosen | new)


@pytest.mark.parametrize("page", ["certificates", "platforms", "security"])
def test_the_manuals_values_are_accepted_and_have_an_effect(stored, chart, page):
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(), re.S)
    examples = [values for values in map(yaml.safe_load, blocks) if "apiVersion" not in values]
    assert examples
    for values in examples:
        assert stored(values)
        assert chart(values) != chart()


def test_the_values_file_shows_every_value():
    [values] = read_objects(CHART / "values.yaml")
    known = json.loads((CHART / "values.schema.json").read_text())["properties"]
    assert values.keys() == known.keys() - {"global"}
    assert values["watch"].keys() == known["watch"]["properties"].keys()
