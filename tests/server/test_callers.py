"""A pod's made-up review is refused. Each pod here has a loopback address, which the client binds to."""

import asyncio
import http.client
import itertools
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.faults import gangs
from tests.harness.processes import wait_until
from tests.harness.webhook import FROM_SOURCE, Webhook
from tests.server.client import connect, post, wait_for_log
from webhook.cluster import api as cluster_api
from webhook.server import callers
from webhook.server.metrics import Metrics

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="binds to addresses in 127.0.0.0/8")

REVIEW = gangs.review(gangs.pod("worker", "victim", group="hello"))
ADDRESSES = (f"127.19.0.{number}" for number in itertools.count(1))
RELAYS = ("relay-one", "relay-two")
# gangkeeper's own namespace admits no other.
RESTRICTED_CONTAINER = gangs.CONTAINERS[0] | {
    "securityContext": {
        "allowPrivilegeEscalation": False,
        "capabilities": {"drop": ["ALL"]},
        "runAsNonRoot": True,
        "seccompProfile": {"type": "RuntimeDefault"},
    }
}


@pytest.fixture(scope="module")
def webhook(control_plane):
    for name in RELAYS:
        control_plane.create_namespace(name)
    with Webhook(control_plane, args=[f"--trusted-namespace={name}" for name in RELAYS]) as server:
        yield server


@pytest.fixture
def address():
    return next(ADDRESSES)


@pytest.fixture
def run_pod(control_plane):
    made = []

    def run(namespace, *addresses, phase="Running", **spec):
        pod = gangs.ordinary_pod(gangs.unique("caller"), namespace)
        pod["spec"] |= {"containers": [RESTRICTED_CONTAINER], **spec}
        made.append(control_plane.admin.create(pod).check())
        status = {"phase": phase, "podIP": addresses[0], "podIPs": [{"ip": each} for each in addresses]}
        return control_plane.admin.write_status(made[-1], status).check()

    yield run
    for pod in made:
        control_plane.admin.delete(pod)


def call(server, source, route="/validate"):
    with closing(connect(server, source=source)) as connection:
        return post(connection, route, REVIEW)


@pytest.mark.parametrize(("route", "phase"), [("/mutate", "Running"), ("/validate", "Pending")])
def test_a_tenants_pod_is_refused_and_told_why(webhook, run_pod, namespace, address, route, phase):
    pod = run_pod(namespace, address, phase=phase)
    refused, reviewed = map(webhook.metric, ("gangkeeper_refused_callers_total", "gangkeeper_requests_total"))

    response = call(webhook, address, route)

    assert (response.status, response.will_close) == (403, True)
    assert f"--trusted-namespace={namespace}." in response.text
    assert not any(name in response.text for name in (*RELAYS, "victim", "kube-system", "gangkeeper-system"))
    assert webhook.metric("gangkeeper_refused_callers_total") == refused + 1
    assert webhook.metric("gangkeeper_requests_total") == reviewed
    wait_for_log(webhook, msg="refusing a caller", address=address, pod=pod["metadata"]["name"])


@pytest.mark.parametrize("trusted", ["kube-system", "gangkeeper-system", *RELAYS])
def test_a_pod_of_a_trusted_namespace_is_served(webhook, run_pod, address, trusted):
    run_pod(trusted, address)
    assert call(webhook, address).status == 200


@pytest.mark.parametrize("pod", [{"hostNetwork": True}, {"phase": "Succeeded"}, {"phase": "Failed"}], ids=str)
def test_an_address_that_is_not_the_pods_own_is_served(webhook, run_pod, namespace, address, pod):
    run_pod(namespace, address, **pod)
    assert call(webhook, address).status == 200


def test_a_finished_pod_lends_no_trust_to_its_address(webhook, run_pod, namespace, address):
    run_pod("kube-system", address, phase="Succeeded")
    run_pod(namespace, address)
    assert call(webhook, address).status == 403


@pytest.mark.parametrize(("other", "spec"), [("kube-system", {}), ("default", {"hostNetwork": True})])
def test_a_stale_pod_does_not_shut_out_one_that_may_call(webhook, run_pod, namespace, address, other, spec):
    run_pod(namespace, address)
    run_pod(other, address, **spec)
    assert call(webhook, address).status == 200


def test_two_tenants_at_one_address_learn_nothing_of_each_other(webhook, run_pod, namespace, address):
    run_pod(namespace, address)
    run_pod("default", address)
    response = call(webhook, address)
    assert response.status == 403
    assert namespace not in response.text and "default" not in response.text


def test_a_dual_stack_pod_is_known_by_its_second_address_too(webhook, run_pod, namespace, address):
    run_pod(namespace, "2001:db8::1", address)
    run_pod("kube-system", "2001:db8::2", trusted := next(ADDRESSES))
    assert [call(webhook, each).status for each in (address, trusted, next(ADDRESSES))] == [403, 200, 200]


def test_an_open_connection_is_refused_once_its_pod_is_known(webhook, run_pod, namespace, address):
    with closing(connect(webhook, source=address)) as connection:
        assert post(connection, "/validate", REVIEW).status == 200
        opened = connection.sock
        run_pod(namespace, address)
        wait_until(
            lambda: connection.sock is opened and post(connection, "/validate", REVIEW).status == 403,
            "a refusal",
        )


def test_an_address_is_served_again_once_its_pod_has_gone(
    webhook, control_plane, run_pod, namespace, address
):
    pod = run_pod(namespace, address)
    assert call(webhook, address).status == 403
    control_plane.admin.delete(pod).check()
    wait_until(lambda: call(webhook, address).status == 200, "the address to be served")


def test_probes_and_metrics_are_open_to_a_refused_pod(webhook, run_pod, namespace, address):
    run_pod(namespace, address)
    assert call(webhook, address).status == 403
    for path in ("/healthz", "/readyz", "/metrics"):
        plain = http.client.HTTPConnection("127.0.0.1", webhook.metrics_port, source_address=(address, 0))
        with closing(plain):
            plain.request("GET", path)
            assert plain.getresponse().status == 200


def test_a_list_of_namespaces_in_one_flag_is_refused():
    command = [*FROM_SOURCE, "serve", "--tls-cert=c", "--tls-key=k", "--trusted-namespace=one,two"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert "'one,two' is not a namespace's name" in result.stderr


async def refusal(by_address, address):
    return await by_address.refusal(SimpleNamespace(remote=address), time.monotonic())


def lookups(metrics, result):
    return metrics.registry.get_sample_value("gangkeeper_caller_lookups_total", {"result": result})


@pytest.mark.parametrize(
    ("stored", "seen"),
    [
        (["192.0.2.7"], "::ffff:192.0.2.7"),
        (["2001:db8::7"], "2001:0db8:0:0:0:0:0:7"),
        (["192.0.2.8", "2001:db8::8"], "2001:db8::8"),
    ],
)
async def test_an_address_is_found_however_it_is_written(
    control_plane, run_pod, namespace, monkeypatch, stored, seen
):
    monkeypatch.setattr(callers, "_PATIENCE_SECONDS", 60)
    run_pod(namespace, *stored)
    async with cluster_api.connect(str(control_plane.admin_kubeconfig)) as api:
        assert namespace in await refusal(callers.CallersByAddress(api, (), Metrics()), seen)


async def test_an_address_is_looked_up_once_until_it_is_pushed_out(control_plane, monkeypatch):
    monkeypatch.setattr(callers, "MAX_ADDRESSES", 2)
    monkeypatch.setattr(callers, "_PATIENCE_SECONDS", 60)
    metrics = Metrics()
    async with cluster_api.connect(str(control_plane.admin_kubeconfig)) as api:
        by_address = callers.CallersByAddress(api, (), metrics)
        await asyncio.gather(*(refusal(by_address, "192.0.2.1") for _ in range(50)))
        for last in (2, 1, 3, 1):
            await refusal(by_address, f"192.0.2.{last}")
        assert lookups(metrics, "served") == 3
        await refusal(by_address, "192.0.2.2")
        assert lookups(metrics, "served") == 4


async def test_an_address_that_cannot_be_looked_up_is_served(control_plane, run_pod, namespace, address):
    run_pod(namespace, address)
    metrics = Metrics()
    without_rights = control_plane.kubeconfig(control_plane.service_account_token(namespace, "default"))
    async with cluster_api.connect(str(without_rights)) as api:
        assert await refusal(callers.CallersByAddress(api, (), metrics), address) == ""
    assert lookups(metrics, "failed") == 1
