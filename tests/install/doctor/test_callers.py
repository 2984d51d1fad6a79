"""The chart's values for who may call, and what `doctor` says when the API server itself is refused."""

import json

import pytest
import trustme
import yaml

from tests.harness.api import ref
from tests.harness.processes import free_port, wait_until
from tests.harness.registration import NAMESPACE
from tests.install.deployed import route_to, run, server_as_deployed
from tests.install.doctor.support import assert_fails, assert_healthy, doctor, said, set_clients, set_ready
from tests.install.support import OWN_CERTS, certs
from webhook.cli.certs import APPLY

API_SERVERS_CA = trustme.CA()


@pytest.fixture(scope="module")
def plane(new_control_plane, tmp_path_factory):
    """Its API server has a client certificate, and seems to be a pod in namespace `relay`."""
    folder = tmp_path_factory.mktemp("api-server")
    API_SERVERS_CA.issue_cert("kube-apiserver").private_key_and_cert_chain_pem.write_to_path(folder / "pair")
    user = {"client-certificate": str(folder / "pair"), "client-key": str(folder / "pair")}
    (folder / "kubeconfig").write_text(yaml.safe_dump({"users": [{"name": "*", "user": user}]}))
    version = "apiserver.config.k8s.io/v1"
    settings = {
        "apiVersion": version,
        "kind": "WebhookAdmissionConfiguration",
        "kubeConfigFile": str(folder / "kubeconfig"),
    }
    plugins = [
        {"name": f"{phase}AdmissionWebhook", "configuration": settings}
        for phase in ("Mutating", "Validating")
    ]
    admission = folder / "admission.yaml"
    admission.write_text(
        json.dumps({"apiVersion": version, "kind": "AdmissionConfiguration", "plugins": plugins})
    )
    plane = new_control_plane(
        crds=False, controllers=False, api_server_flags=[f"--admission-control-config-file={admission}"]
    )
    plane.create_namespace(NAMESPACE)
    relay = ref("v1", "Pod", "proxy", plane.create_namespace("relay")) | {
        "spec": {"containers": [{"name": "main", "image": "proxy"}]},
        "status": {"phase": "Running", "podIP": "127.0.0.1"},
    }
    plane.admin.seed(relay)
    return plane


@pytest.fixture
def install(plane, chart, tmp_path, cleanup):
    def with_values(values):
        objects = yaml.safe_dump_all(chart(OWN_CERTS | {"watch": {"enabled": False}} | values))
        run(plane, "kubectl apply --server-side -f -", objects)
        cleanup.callback(run, plane, "kubectl delete -f -", objects)
        run(plane, APPLY, certs(tmp_path))
        set_ready(plane, 2)
        server = cleanup.enter_context(server_as_deployed(plane))
        route_to(plane, server)
        return server

    return with_values


def once_refused(plane):
    """The server answers its first calls if their lookup is slow."""

    def report():
        found = doctor(plane)
        return found if "The API server's calls fail" in said(found, "failed").get("dry run", "") else None

    return wait_until(report, "every call to be refused")


def with_client_ca(ca):
    return {"tls": OWN_CERTS["tls"] | {"clientCA": ca.cert_pem.bytes().decode()}}


def test_a_refused_api_server_is_told_from_one_that_cannot_connect(plane, install):
    server = install({})
    assert_fails(
        once_refused(plane),
        callers="refuses the API server's calls.*trustedNamespaces.*--trusted-namespace.*refusing a caller",
        dry_run="failures above",
    )
    assert server.metric("gangkeeper_refused_callers_total") > 0
    assert "refusing a caller" in server.log()

    # The API server's count still holds the earlier refusals.
    closed = free_port()
    set_clients(plane, lambda client: client["service"].update(port=closed))
    assert_fails(doctor(plane), dry_run=f"can't reach port {closed}")


def test_failing_closed_the_fix_names_the_namespace(plane, install):
    install({"failurePolicy": "Fail"})
    assert_fails(
        once_refused(plane), callers="add relay to the Helm value trustedNamespaces", dry_run="failures above"
    )


def test_the_fix_works(plane, install):
    server = install({"trustedNamespaces": ["other", "relay"]})
    assert_healthy(doctor(plane), has_watch=False)
    assert server.metric("gangkeeper_caller_lookups_total", result="served") > 0


def test_with_a_client_ca_the_api_server_is_served_and_probes_need_no_certificate(plane, install):
    server = install(with_client_ca(API_SERVERS_CA))
    assert_healthy(doctor(plane), has_watch=False)  # By its address alone, it would be refused.
    assert server.get("/healthz").ok
    assert server.get("/readyz").ok


def test_an_api_server_with_no_certificate_from_the_client_ca(plane, install):
    install(with_client_ca(trustme.CA()))
    report = doctor(plane)
    assert report["exit"] == 1
    assert "tls.clientCA" in (said(report, "failed") | said(report, "unknown"))["callers"]
