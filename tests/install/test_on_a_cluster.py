"""The three ways to install, on a real API server."""

import base64
import json
import shlex
from collections import Counter

import pytest
import yaml

from tests.harness import ROOT, parse_objects, read_objects
from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.registration import ADMISSION, CONFIGURATION_KINDS, NAMESPACE, wait_for_configurations
from tests.harness.released import extract_release
from tests.install.cert_manager import issue
from tests.install.deployed import OVERLAYS, configurations, edit_webhooks, route_to, run, server_as_deployed
from tests.install.support import CHART, WATCH, WATCH_ONLY, certs, find, output_of, webhooks
from tests.manual.pages import README, blocks
from webhook.cli.certs import APPLY

MANUAL = (ROOT / "docs" / "install.md").read_text()
EMERGENCY = "kubectl delete mutatingwebhookconfiguration,validatingwebhookconfiguration gangkeeper"
FAULTY_GROUP = ref("scheduling.volcano.sh/v1beta1", "PodGroup", "faulty") | {
    "spec": {"minMember": 1, "priorityClassName": "missing"}
}
ORDINARY_POD = ref("v1", "Pod", "web") | {"spec": {"containers": [{"name": "main", "image": "busybox"}]}}
# A pod of a system- class is refused unless its namespace has a quota for that class.
LIKE_GKE = """
apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
- name: ResourceQuota
  configuration:
    apiVersion: apiserver.config.k8s.io/v1
    kind: ResourceQuotaConfiguration
    limitedResources:
    - resource: pods
      matchScopes:
      - {scopeName: PriorityClass, operator: In, values: [system-cluster-critical, system-node-critical]}
"""


@pytest.fixture(scope="module")
def shared_plane(new_control_plane, tmp_path_factory):
    admission = tmp_path_factory.mktemp("admission") / "admission.yaml"
    admission.write_text(LIKE_GKE)
    plane = new_control_plane(
        crds=False,
        more_controllers=["resourcequota"],
        api_server_flags=[f"--admission-control-config-file={admission}"],
    )
    plane.install_crds("certificates.cert-manager.io", "issuers.cert-manager.io")
    plane.install_crds("podgroups.scheduling.volcano.sh")
    return plane


@pytest.fixture
def plane(shared_plane):
    """With the namespace that enforces Pod Security, and nothing left from an earlier install."""
    shared_plane.admin.apply(read_objects(ROOT / "manifests" / "base" / "namespace.yaml")[0]).check()
    yield shared_plane
    run(shared_plane, f"kubectl delete --ignore-not-found -k {OVERLAYS / 'cert-manager'}")


@pytest.fixture
def helm(tool, plane, tmp_path):
    def invoke(*args, values=None):
        command = (tool("helm"), f"--kubeconfig={plane.admin_kubeconfig}", f"--namespace={NAMESPACE}", *args)
        return output_of(*command, input=json.dumps(values or {}), env={"HOME": str(tmp_path)})

    return invoke


def do_cert_managers_work(plane):
    """Issues from the stored Certificates and Issuers, and injects the CA that the annotation names."""
    stored = [
        obj for kind in ("Certificate", "Issuer") for obj in plane.admin.list("cert-manager.io/v1", kind)
    ]
    annotation = "cert-manager.io/inject-ca-from"
    [source] = {each["metadata"]["annotations"][annotation] for each in configurations(plane)}
    namespace, name = source.split("/")
    certificate = find(stored, "Certificate", name)
    data = {file: base64.b64encode(pem).decode() for file, pem in issue(certificate, stored).items()}
    plane.admin.create(
        ref("v1", "Secret", certificate["spec"]["secretName"], namespace) | {"data": data}
    ).check()
    edit_webhooks(plane, lambda client: client.update(caBundle=data["ca.crt"]))


def assert_pods_are_admitted(plane, parts=("gangkeeper", WATCH)):
    """The namespace enforces the restricted level."""

    def two_of_each():
        pods = plane.admin.list("v1", "Pod", NAMESPACE)
        counts = Counter(pod["metadata"]["labels"]["app.kubernetes.io/name"] for pod in pods)
        return pods if counts == dict.fromkeys(parts, 2) else None

    for pod in wait_until(two_of_each, "the Deployments' pods"):
        assert pod["spec"]["priorityClassName"] == "system-cluster-critical"
        assert pod["spec"]["containers"][0]["securityContext"]["readOnlyRootFilesystem"]


def is_judged(plane, namespace="default"):
    return "[priority-class-not-found]" in plane.admin.create(FAULTY_GROUP, namespace, dry_run=True).message


def test_the_cert_manager_overlay(plane):
    run(plane, f"kubectl apply --server-side -k {OVERLAYS / 'cert-manager'}")
    assert not any("caBundle" in each["clientConfig"] for each in webhooks(configurations(plane)))
    assert_pods_are_admitted(plane)
    do_cert_managers_work(plane)
    with server_as_deployed(plane) as server:
        route_to(plane, server)
        assert is_judged(plane)

        run(plane, EMERGENCY)
        wait_for_configurations(plane)
        assert plane.admin.create(FAULTY_GROUP, dry_run=True).ok


def test_an_install_gives_tenants_no_class(plane):
    run(plane, f"kubectl apply --server-side -k {OVERLAYS / 'own-certs'}")
    assert_pods_are_admitted(plane)
    classes = {each["metadata"]["name"] for each in plane.admin.list("scheduling.k8s.io/v1", "PriorityClass")}
    assert classes == {"system-cluster-critical", "system-node-critical"}
    critical = ORDINARY_POD | {
        "spec": ORDINARY_POD["spec"] | {"priorityClassName": "system-cluster-critical"}
    }
    assert "insufficient quota to match these scopes" in plane.admin.create(critical, dry_run=True).message


def test_the_own_certs_overlay(plane, tmp_path):
    install = f"kubectl apply --server-side -k {OVERLAYS / 'own-certs'}"
    run(plane, install)
    run(plane, APPLY, certs(tmp_path))
    trusting_the_first = webhooks(configurations(plane))
    assert_pods_are_admitted(plane)

    run(plane, install)
    renewed = certs(tmp_path, "--renew")
    run(plane, APPLY, renewed)
    # Under the manager that owns the rest, the partial objects would erase it. The API server refuses.
    assert plane.kubectl("apply", "--server-side", "-f", "-", stdin=renewed).returncode == 1
    assert webhooks(configurations(plane)) == trusting_the_first

    with server_as_deployed(plane) as server:
        route_to(plane, server)
        assert is_judged(plane)


def test_the_chart_with_cert_manager_and_a_namespace_selector(plane, helm):
    gangs = {"gangs": "yes"}
    covered, unlabelled = plane.create_namespace(labels=gangs), plane.create_namespace()
    excluded = plane.create_namespace(labels=gangs)
    retired = plane.create_namespace(labels=gangs | {"retired": "yes"})
    selector = {"matchLabels": gangs, "matchExpressions": [{"key": "retired", "operator": "DoesNotExist"}]}
    values = {"namespaces": {"exclude": [excluded], "selector": selector}}
    helm("install", "gangkeeper", CHART, "--values=-", values=values)
    assert_pods_are_admitted(plane)
    do_cert_managers_work(plane)
    with server_as_deployed(plane) as server:
        route_to(plane, server)
        judged = [each for each in (covered, unlabelled, excluded, retired) if is_judged(plane, each)]
        assert judged == [covered]

    helm("uninstall", "gangkeeper")
    assert [each for kind in CONFIGURATION_KINDS for each in plane.admin.list(ADMISSION, kind)] == []


def test_the_readmes_command(plane, helm):
    [command] = (block for block in blocks(README, "sh") if block.startswith("helm"))
    words = shlex.split(command.replace("\\\n", ""))[1:]
    helm(*(CHART if ROOT / word == CHART else word for word in words))
    do_cert_managers_work(plane)
    with server_as_deployed(plane) as server:
        route_to(plane, server)
        assert is_judged(plane)
    helm("uninstall", "gangkeeper")


def test_the_chart_with_own_certs_upgraded_to_fail_closed(plane, helm, tmp_path):
    values = {"tls": {"existingSecret": "mine"}}
    helm("install", "gangkeeper", CHART, "--values=-", values=values)
    run(plane, APPLY, certs(tmp_path / "certs", "--secret=mine"))
    helm("upgrade", "gangkeeper", CHART, "--values=-", values=values | {"failurePolicy": "Fail"})
    with server_as_deployed(plane) as server:
        route_to(plane, server)
        assert is_judged(plane)

    assert "failed calling webhook" in plane.admin.create(FAULTY_GROUP, dry_run=True).message
    assert plane.admin.create(ORDINARY_POD, dry_run=True).ok
    run(plane, f"kubectl -n {NAMESPACE} delete pods --all")
    assert_pods_are_admitted(plane)


def test_the_chart_with_a_ca_in_its_values_is_restored_after_an_emergency(plane, helm, tmp_path):
    secret = list(yaml.safe_load_all(certs(tmp_path / "certs")))[-1]
    plane.admin.create(secret).check()
    values = {
        "tls": {"existingSecret": "gangkeeper-tls", "caBundle": (tmp_path / "certs/ca.crt").read_text()}
    }
    helm("install", "gangkeeper", CHART, "--values=-", values=values)
    run(plane, EMERGENCY)
    helm("upgrade", "gangkeeper", CHART, "--reuse-values")
    helm("upgrade", "gangkeeper", CHART, "--reuse-values", "--set=registration.enabled=false")
    assert [each for kind in CONFIGURATION_KINDS for each in plane.admin.list(ADMISSION, kind)] == []
    helm("upgrade", "gangkeeper", CHART, "--reuse-values", "--set=registration.enabled=true")
    with server_as_deployed(plane) as server:
        route_to(plane, server)
        assert is_judged(plane)


@pytest.mark.parametrize("how", ["--reuse-values", "--values=-"])
def test_an_upgrade_from_the_last_release_adds_watch(plane, helm, chart, tmp_path, how):
    values = {"replicas": 3, "namespaces": {"exclude": ["sandbox"]}}
    released = extract_release(tmp_path, "manifests/helm") / "manifests" / "helm"
    helm("install", "gangkeeper", released, "--values=-", values=values)
    helm("upgrade", "gangkeeper", CHART, how, values=values)
    installed = parse_objects(helm("get", "manifest", "gangkeeper"))
    assert [obj for obj in installed if obj["metadata"]["name"] == WATCH] == [
        obj for obj in chart(values) if obj["metadata"]["name"] == WATCH
    ]

    def apps():
        pods = plane.admin.list("v1", "Pod", NAMESPACE)
        return [pod["metadata"]["labels"]["app.kubernetes.io/name"] for pod in pods]

    wait_until(lambda: apps().count(WATCH) == 2, "the pods of watch")
    helm("upgrade", "gangkeeper", CHART, "--reuse-values", "--set=watch.enabled=false")
    assert plane.admin.get(ref("apps/v1", "Deployment", WATCH, NAMESPACE)).status == 404


def test_a_team_starts_with_watch_and_adds_the_webhook_later(plane, helm):
    notes = helm("install", "gangkeeper", CHART, "--values=-", values=WATCH_ONLY)
    assert "deployment/gangkeeper-watch" in notes and "webhook" not in notes
    assert_pods_are_admitted(plane, [WATCH])
    assert [each for kind in CONFIGURATION_KINDS for each in plane.admin.list(ADMISSION, kind)] == []
    assert plane.admin.list("cert-manager.io/v1", "Certificate") == []

    assert EMERGENCY in helm("upgrade", "gangkeeper", CHART, "--reuse-values", "--set=webhook.enabled=true")
    assert_pods_are_admitted(plane)


def test_the_account_of_watch_can_write_only_events_and_its_lease(plane):
    run(plane, f"kubectl apply --server-side -k {OVERLAYS / 'watch-only'}")
    assert_pods_are_admitted(plane, [WATCH])
    rules = plane.admin.get(ref("rbac.authorization.k8s.io/v1", "ClusterRole", WATCH)).check()["rules"]
    writes = [(r["resources"], r["verbs"]) for r in rules if set(r["verbs"]) - {"list", "watch"}]
    assert writes == [(["events"], ["create", "patch"])]

    account = plane.client(plane.service_account_token(NAMESPACE, WATCH))
    own, another = (ref("coordination.k8s.io/v1", "Lease", name, NAMESPACE) for name in (WATCH, "another"))
    wait_until(lambda: account.create(own).ok, "the role to take effect")
    assert account.replace(account.get(own).check()).ok
    assert account.replace(plane.admin.create(another).check()).status == 403
    assert account.create(ref("coordination.k8s.io/v1", "Lease", WATCH, "default")).status == 403
    for resource in ("secrets", "configmaps"):
        assert account.request("GET", f"/api/v1/namespaces/{NAMESPACE}/{resource}").status == 403


def test_the_account_can_write_only_events_and_read_no_secret(plane):
    run(plane, f"kubectl apply --server-side -k {OVERLAYS / 'own-certs'}")
    rules = plane.admin.get(ref("rbac.authorization.k8s.io/v1", "ClusterRole", "gangkeeper")).check()["rules"]
    writes = [(r["resources"], r["verbs"]) for r in rules if set(r["verbs"]) - {"get", "list", "watch"}]
    assert writes == [(["events"], ["create"])]

    account = plane.client(plane.service_account_token(NAMESPACE, "gangkeeper"))
    wait_until(lambda: account.get(ref("v1", "Namespace", NAMESPACE)).ok, "the role to take effect")
    assert account.get(ref("v1", "Secret", "gangkeeper-tls", NAMESPACE)).status == 403
    assert account.get(ref("v1", "ConfigMap", "gangkeeper-policy", NAMESPACE)).status == 403


def test_the_manuals_commands_are_the_ones_tested_here():
    assert EMERGENCY in MANUAL
    assert f"gangkeeper certs | {APPLY}" in (ROOT / "docs" / "certificates.md").read_text()
