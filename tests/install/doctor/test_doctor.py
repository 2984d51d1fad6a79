"""`gangkeeper doctor` on a real API server: a healthy install, and each way of breaking it."""

import base64
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import trustme

from tests.engine.pools import group, node_groups
from tests.harness import ROOT, read_objects
from tests.harness.api import ref
from tests.harness.processes import free_port, wait_until
from tests.harness.registration import ADMISSION, CONFIGURATION_KINDS, NAMESPACE, wait_for_configurations
from tests.harness.webhook import Webhook
from tests.install.deployed import (
    SERVICE,
    configurations,
    route_to,
)
from tests.install.doctor.support import (
    BINDING,
    CHECKS,
    DEPLOYMENT,
    HOST,
    POLICY,
    RBAC,
    ROLE,
    SECRET,
    WATCH_DEPLOYMENT,
    assert_fails,
    assert_healthy,
    doctor,
    encoded,
    said,
    set_clients,
    set_ready,
)
from tests.install.support import pod_spec
from tests.offline import commands
from webhook.doctor import examine


def cut_off(plane):
    """The shipped Service, but headless: the API server has no address to dial, so every call fails."""
    [service] = read_objects(ROOT / "manifests" / "base" / "service.yaml")
    service["spec"]["clusterIP"] = "None"
    plane.admin.delete(SERVICE).check()
    plane.admin.create(service).check()
    set_clients(plane, lambda client: client["service"].update(port=443))


def store_certificate(plane, ca, leaf):
    chain = b"".join(each.bytes() for each in leaf.cert_chain_pems)
    plane.admin.patch(SECRET, {"data": {"tls.crt": encoded(chain)}}).check()
    set_clients(plane, lambda client: client.update(caBundle=encoded(ca.cert_pem.bytes())))


def test_a_healthy_install_passes_and_is_left_as_it_was(plane, server):
    assert_healthy(doctor(plane))
    # A slow start can make the API server write an Event about its own Service.
    events = [each for each in plane.admin.list("v1", "Event") if each["involvedObject"]["kind"] != "Service"]
    assert plane.admin.list("v1", "Pod") == events == []
    assert server.metric("gangkeeper_findings_total") == 0


def test_the_manual_shows_what_it_prints(plane):
    shown = re.search(r"\$ gangkeeper doctor\n(.*?)```", (ROOT / "docs" / "doctor.md").read_text(), re.S)[1]
    printed = commands.run("doctor", "--kubeconfig", plane.admin_kubeconfig).stdout
    # Other tests add namespaces, and the certificate is new.
    varying = r"\S+ holds the Lease|\d+ webhooks|\d{4}-\d\d-\d\d|(?s:Namespaces\n.*\n\n)"
    assert re.sub(varying, "", printed) == re.sub(varying, "", shown)


def test_it_lists_schedulers_operators_and_modes(plane, cleanup):
    def deployment(name, labels, args):
        template = {
            "metadata": {"labels": labels},
            "spec": {"containers": [{"name": "c", "image": "i", "args": args}]},
        }
        obj = ref("apps/v1", "Deployment", name, "kube-system") | {
            "spec": {"selector": {"matchLabels": labels}, "template": template}
        }
        obj["metadata"]["labels"] = labels
        cleanup.callback(plane.admin.delete, plane.admin.create(obj).check())

    deployment("mpi", {"app": "mpi-operator"}, ["--v=2", "--gang-scheduling", "volcano", "--token=secret"])
    deployment("ray", {"app.kubernetes.io/name": "kuberay"}, ["--v=2"])
    deployment("yk", {"app": "yunikorn"}, [])
    cleanup.callback(plane.admin.delete, plane.admin.create(node_groups(group("gpus", 4))).check())
    labelled = {
        mode: plane.create_namespace(labels={"gangkeeper.io/mode": mode})
        for mode in ("audit", "ignore", "enforec")
    }
    report = doctor(plane, "--namespace", labelled["audit"])
    assert_healthy(report)
    assert report["schedulers"] == [
        "Volcano: scheduling.volcano.sh/v1beta1",
        "YuniKorn: Deployment kube-system/yk",
    ]
    assert report["operators"] == [
        "kubeflow.org: MPIJob",
        "mpi-operator: Deployment kube-system/mpi, with --gang-scheduling volcano",
        "kuberay: Deployment kube-system/ray, with no gang scheduling flag",
    ]
    assert report["autoscalers"] == ["Cluster Autoscaler: node groups gpus"]
    modes = [report["namespaces"][name] for name in (*labelled.values(), "default", "kube-system", NAMESPACE)]
    assert modes == ["audit", "ignore", "warn", "enforce", "not covered", "not covered"]
    assert_fails(doctor(plane, "--namespace", labelled["ignore"]), dry_run="left out.*gangkeeper.io/mode")


def test_not_registered_and_not_installed(plane):
    mutating, validating = configurations(plane)
    plane.admin.delete(mutating).check()
    wait_for_configurations(plane)
    assert_fails(doctor(plane), registration="no MutatingWebhookConfiguration.*registration.enabled")
    plane.admin.delete(validating).check()
    assert_fails(doctor(plane), registration="not registered.*registration.enabled")
    plane.admin.delete(DEPLOYMENT).check()
    report = doctor(plane)
    assert_fails(report, registration="not installed.*Install it")
    assert report["schedulers"]


def test_a_watch_that_holds_the_lease_needs_no_deployment(plane):
    plane.admin.delete(WATCH_DEPLOYMENT).check()
    assert "runs outside the cluster" in said(doctor(plane), "ok")["watch"]


def test_a_watch_that_lacks_its_rights_leaves_gangkeeper_partly_in_effect(plane):
    plane.admin.patch(
        WATCH_DEPLOYMENT, {"spec": {"template": {"spec": {"serviceAccountName": "gone"}}}}
    ).check()
    assert_fails(doctor(plane), watch_rbac="there is no ServiceAccount gangkeeper-system/gone")
    shown = commands.run("doctor", "--kubeconfig", plane.admin_kubeconfig).stdout
    assert shown.endswith("\ngangkeeper is only partly in effect.\n")


def test_a_kind_that_is_left_out_and_a_scheduler_that_is_called_first(plane, cleanup):
    mutating, validating = configurations(plane)
    [entry] = (each for each in validating["webhooks"] if each["name"] == "built-in-jobs.gangkeeper.io")
    entry["rules"] = [rule for rule in entry["rules"] if rule["apiGroups"] != ["apps"]]
    entry["rules"][0]["operations"] = ["CREATE"]
    plane.admin.replace(validating).check()
    for name in ("batch-kueue-mutating", "kueue-mutating", "a-sidecar-injector"):
        entry = mutating["webhooks"][0] | {"name": "pods.example.com", "rules": []}
        other = plane.admin.create(
            ref(ADMISSION, CONFIGURATION_KINDS[0], name) | {"webhooks": [entry]}
        ).check()
        cleanup.callback(plane.admin.delete, other)
    report = doctor(plane)
    left_out, ahead = said(report, "warning")["registration"].splitlines()
    assert (
        "leaves out deployments.apps, each UPDATE of cronjobs.batch, each UPDATE of jobs.batch, s" in left_out
    )
    assert "batch-kueue-mutating is called before gangkeeper" in ahead
    assert report["exit"] == 0


def test_no_ready_replica(plane, cleanup):
    cut_off(plane)
    set_ready(plane, 0)
    spec = pod_spec([plane.admin.get(DEPLOYMENT).check()])
    waiting = {"name": "gangkeeper", "state": {"waiting": {"reason": "ImagePullBackOff"}}}
    pod = ref("v1", "Pod", "p", NAMESPACE) | {"spec": spec, "status": {"containerStatuses": [waiting]}}
    pod["metadata"]["labels"] = {"app.kubernetes.io/name": "gangkeeper"}
    cleanup.callback(plane.admin.delete, plane.admin.seed(pod))
    assert_fails(doctor(plane), replicas="no ready replica.*ImagePullBackOff.*describe pods")
    plane.admin.patch(DEPLOYMENT, {"spec": {"replicas": 0}}).check()
    assert_fails(doctor(plane), replicas="scaled to 0.*--replicas=2")
    plane.admin.delete(DEPLOYMENT).check()
    assert_fails(doctor(plane), replicas="no ready replica.*has no Deployment")


def test_one_ready_replica_of_two_only_warns(plane):
    set_ready(plane, 1)
    report = doctor(plane)
    assert (report["exit"], list(said(report, "warning"))) == (0, ["replicas"])


def test_a_service_that_leads_to_no_pod(plane):
    cut_off(plane)
    plane.admin.patch(SERVICE, {"spec": {"selector": {"app": "other"}}}).check()
    assert_fails(doctor(plane), replicas="selector.*doesn't match")
    set_clients(plane, lambda client: client["service"].update(port=9443))
    assert_fails(doctor(plane), replicas="port 9443.*doesn't have")
    plane.admin.delete(SERVICE).check()
    assert_fails(doctor(plane), replicas="no such Service")


@pytest.mark.parametrize("in_cluster", [False, True], ids=["from the server", "from the Secret"])
@pytest.mark.parametrize(
    ("bundle", "fault"),
    [
        (b"", "is missing"),
        (trustme.CA().cert_pem.bytes(), "is wrong"),
        (base64.b64encode(trustme.CA().cert_pem.bytes()), "holds no PEM"),
    ],
    ids=["missing", "wrong", "encoded twice"],
)
def test_a_bad_ca_bundle(plane, bundle, fault, in_cluster):
    if in_cluster:
        cut_off(plane)
    else:
        plane.admin.delete(SECRET).check()
    set_clients(plane, lambda client: client.update(caBundle=encoded(bundle)))
    assert_fails(
        doctor(plane), certificate=f"caBundle of the webhooks {fault}.*cainjector", dry_run="failures above"
    )


def test_an_expired_certificate_being_served(plane):
    expired = Webhook(plane)
    leaf = expired.ca.issue_cert(HOST, not_after=datetime(2020, 2, 2))
    leaf.cert_chain_pems[0].write_to_path(expired.cert_file)
    leaf.private_key_pem.write_to_path(expired.key_file)
    with expired:
        route_to(plane, expired)
        set_clients(plane, lambda client: client.update(caBundle=encoded(expired.ca.cert_pem.bytes())))
        assert_fails(
            doctor(plane), certificate="expired on 2020-02-02.*certs --renew", dry_run="failures above"
        )


def test_faults_of_the_certificate_in_the_secret(plane):
    cut_off(plane)
    ca, now = trustme.CA(), datetime.now(UTC)
    store_certificate(plane, ca, ca.issue_cert(HOST, not_after=now - timedelta(days=1)))
    assert_fails(doctor(plane), certificate="expired on.*certs --renew", dry_run="failures above")
    store_certificate(plane, ca, ca.issue_cert(HOST, not_before=now + timedelta(days=1)))
    assert_fails(doctor(plane), certificate="not valid until", dry_run="failures above")
    store_certificate(plane, ca, ca.issue_cert("gangkeeper.elsewhere.svc"))
    assert_fails(
        doctor(plane),
        certificate=f"is for gangkeeper.elsewhere.svc, not for {HOST}",
        dry_run="failures above",
    )

    store_certificate(plane, ca, ca.create_child_ca().issue_cert(HOST, not_after=now + timedelta(days=3)))
    report = doctor(plane)
    assert_fails(report, dry_run="can't reach")
    assert "expires on" in said(report, "warning")["certificate"]

    plane.admin.delete(SECRET).check()
    assert_fails(doctor(plane), certificate="gangkeeper-tls doesn't exist", dry_run="failures above")


def test_a_port_that_cannot_be_reached(plane):
    closed = free_port()
    set_clients(plane, lambda client: client["service"].update(port=closed))
    assert_fails(doctor(plane), dry_run=f"can't reach port {closed} of localhost.*firewall")

    for configuration in configurations(plane):
        failing_closed = [each | {"failurePolicy": "Fail"} for each in configuration["webhooks"]]
        plane.admin.patch(configuration, {"webhooks": failing_closed}).check()
    wait_for_configurations(plane)
    assert_fails(doctor(plane), dry_run=f"can't reach port {closed}.*connection refused")


def test_pods_that_the_control_plane_cannot_reach(plane):
    cut_off(plane)
    assert_fails(doctor(plane), dry_run="can't reach port 8443 of gangkeeper's pods.*firewall.*hostNetwork")


def test_a_role_that_names_other_config_maps_than_the_policy(plane):
    written = "{volcanoConfigMap: batch/conf, kueueConfigMap: batch/queues}"
    plane.admin.patch(POLICY, {"data": {"policy.yaml": written}}).check()
    assert_fails(
        doctor(plane),
        rbac="may not get, list, watch configmaps/conf.* configmaps/queues",
        watch_rbac="may not list, watch configmaps/conf",
    )


def test_a_server_under_another_account_reports_what_it_may_not_watch(plane):
    powerless = plane.kubeconfig(plane.service_account_token("default", "default"))
    with Webhook(kubeconfig=powerless) as other:
        route_to(plane, other)
        set_clients(plane, lambda client: client.update(caBundle=encoded(other.ca.cert_pem.bytes())))
        assert_fails(doctor(plane), rbac="keeps the server from watching .*namespaces")


def policy_file(server):
    [argument] = (arg for arg in server.process.args if arg.startswith("--config="))
    return Path(argument.removeprefix("--config="))


def mount(server, text, result="ok"):
    def reloads():
        return server.metric("gangkeeper_reloads_total", file="policy", result=result)

    before = reloads()
    policy_file(server).write_text(text)
    wait_until(lambda: reloads() > before, "a reload")


def test_the_default_mode_is_the_servers_or_else_the_config_maps(plane, server, cleanup):
    cleanup.callback(mount, server, policy_file(server).read_text())
    enforced = plane.create_namespace(labels={"gangkeeper.io/mode": "enforce"})
    plane.admin.patch(POLICY, {"data": {"policy.yaml": "defaultMode: warn"}}).check()
    mount(server, "defaultMode: audit")
    report = doctor(plane)
    assert_healthy(report)
    assert [report["namespaces"][name] for name in ("default", enforced)] == ["audit", "enforce"]
    cut_off(plane)
    assert doctor(plane)["namespaces"]["default"] == "warn"


def test_a_policy_file_that_the_server_refused(plane, server):
    good = policy_file(server).read_text()
    bad = 'rules: {"queue-closd\\e[2J": warn}'
    plane.admin.patch(POLICY, {"data": {"policy.yaml": bad}}).check()
    assert_fails(doctor(plane), policy='ConfigMap.* is refused.*Did you mean "queue-closed".*check --config')
    try:
        mount(server, bad, "failed")
        assert_fails(doctor(plane), policy='The server refused.*Did you mean "queue-closed".*check --config')
        plane.admin.patch(POLICY, {"data": {"policy.yaml": good}}).check()
        assert_fails(doctor(plane), policy="The server refused.*wait a minute")
    finally:
        mount(server, good)
    assert_healthy(doctor(plane))


def test_text_from_the_cluster_stays_text(plane):
    cut_off(plane)
    hostile = "quota\x1b[2J\n::error::forged ##[error]"
    set_ready(plane, 0, conditions=[{"type": "ReplicaFailure", "status": "True", "message": hostile}])
    printed = commands.run("doctor", "--kubeconfig", plane.admin_kubeconfig, color=True).stdout
    assert r"Its pods are refused: quota\x1b[2J\n::error::forged \u0023#[error]" in printed
    assert hostile in said(doctor(plane), "failed")["replicas"]


def test_a_namespace_that_refuses_the_probes_is_passed_over(plane, cleanup):
    quota = ref("v1", "ResourceQuota", "none", "default") | {"spec": {"hard": {"pods": "0"}}}
    cleanup.callback(plane.admin.delete, plane.admin.create(quota).check())
    assert_healthy(doctor(plane))  # A quota refuses a pod only after the webhooks have seen it.
    bare = plane.admin.create(ref("v1", "Namespace", "no-account")).check()
    cleanup.callback(plane.admin.delete, bare)
    # The pod is refused before any webhook, so the pods' webhooks are compared with the others.
    report = doctor(plane, "--namespace=no-account")
    assert_healthy(report)
    assert "in the same way: pods.gangkeeper.io (mutating)" in said(report, "ok")["dry run"]


def test_a_user_with_few_rights_is_told_what_could_not_be_checked(plane, cleanup):
    namespace = plane.create_namespace()
    kubeconfig = plane.kubeconfig(plane.service_account_token(namespace, "default"))
    refused = commands.run("doctor", "--kubeconfig", kubeconfig)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "mutatingwebhookconfigurations" in refused.stderr

    resources = ["namespaces", *(f"{kind.lower()}s" for kind in CONFIGURATION_KINDS)]
    rule = {"apiGroups": ["*"], "resources": resources, "verbs": ["list"]}
    binding = {
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "reader"},
        "subjects": [{"kind": "ServiceAccount", "name": "default", "namespace": namespace}],
    }
    for obj in (
        ref(RBAC, "ClusterRole", "reader") | {"rules": [rule]},
        ref(RBAC, "ClusterRoleBinding", "reader") | binding,
    ):
        cleanup.callback(plane.admin.delete, plane.admin.create(obj).check())
    wait_until(lambda: commands.run("doctor", "--kubeconfig", kubeconfig).stdout, "the role to take effect")
    report = doctor(plane, kubeconfig=kubeconfig)
    assert (report["exit"], list(said(report, "unknown"))) == (2, [*CHECKS[1:], "watch"])


def test_only_a_dry_run_escapes_judgement_by_the_probes_annotation(plane):
    group = commands.pod_group("pg", minMember=1, priorityClassName="missing")
    group["metadata"]["annotations"] = {"gangkeeper.io/doctor": "probe"}
    assert "[priority-class-not-found]" in plane.admin.create(group).message


def test_the_class_that_an_upgrade_left_behind_is_pointed_out(plane, cleanup):
    leftover = ref("scheduling.k8s.io/v1", "PriorityClass", "gangkeeper") | {"value": 1_000_000_000}
    cleanup.callback(plane.admin.delete, plane.admin.create(leftover).check())
    report = doctor(plane)
    assert report["exit"] == 0
    assert re.search(
        "Any tenant.*job. Once.*delete priorityclass gangkeeper", said(report, "warning")["leftovers"]
    )
    plane.admin.patch(
        DEPLOYMENT, {"spec": {"template": {"spec": {"priorityClassName": "gangkeeper"}}}}
    ).check()
    assert "upgrade first" in said(doctor(plane), "warning")["leftovers"]


def test_a_policy_that_only_another_release_refuses_is_no_failure(plane, monkeypatch):
    monkeypatch.setattr(examine, "version", lambda _: "0.0.1")
    plane.admin.patch(POLICY, {"data": {"policy.yaml": "rules: {of-a-later-release: warn}"}}).check()
    report = doctor(plane)
    assert (report["exit"], list(said(report, "warning"))) == (0, ["dry run", "policy"])


def wait_for_rights(plane, verb, resource, allowed):
    account = f"--as=system:serviceaccount:{NAMESPACE}:gangkeeper"
    wait_until(
        lambda: (plane.kubectl("auth", "can-i", "-A", verb, resource, account).returncode == 0) == allowed,
        "RBAC",
    )


def test_missing_rbac(plane):
    """It comes last, since the server may take a while to notice that its rights are back."""

    def drop(group):
        rules = plane.admin.get(ROLE).check()["rules"]
        plane.admin.patch(ROLE, {"rules": [rule for rule in rules if rule["apiGroups"] != [group]]}).check()

    drop("ray.io")
    assert_healthy(doctor(plane))  # The cluster doesn't serve that group.
    drop("kubeflow.org")
    wait_for_rights(plane, "list", "mpijobs", False)
    assert_fails(doctor(plane), rbac="may not get, list, watch mpijobs.kubeflow.org. .*ClusterRole")
    plane.admin.delete(BINDING).check()
    wait_for_rights(plane, "list", "namespaces", False)
    assert_fails(doctor(plane), rbac="may not .* pods, namespaces.*ClusterRoleBinding")
