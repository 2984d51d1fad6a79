"""No injection is missed and nothing is wrongly denied, whatever happens to gangkeeper or around it."""

import threading
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from tests.faults import gangs
from tests.faults.proxy import Proxy
from tests.faults.stream import unharmed_stream
from tests.harness.processes import wait_until
from tests.harness.registration import install_rbac, register
from tests.harness.webhook import SERVER_NAMES, Webhook
from tests.server.client import log_lines, wait_for_log


@pytest.fixture(scope="module")
def setup(new_control_plane, tmp_path_factory):
    """Two replicas behind a stand-in for their Service, reaching the API server over a breakable network."""
    plane = new_control_plane(crds=False, controllers=False, watch_cache=False)
    plane.install_crds(gangs.GROUPS, gangs.QUEUES, "mpijobs.kubeflow.org")
    plane.admin.create(gangs.priority_class("high", 1000)).check()
    (config := tmp_path_factory.mktemp("policy") / "policy.yaml").write_text("{}")
    with ExitStack() as stack:
        network = stack.enter_context(Proxy(plane.port))
        options = {"config": config, "kubeconfig": network.kubeconfig(install_rbac(plane))}
        options["args"] = ["--drain-seconds=2"]
        first = stack.enter_context(Webhook(**options))
        replicas = [first, stack.enter_context(Webhook(ca=first.ca, **options))]
        service = stack.enter_context(Proxy(*(replica.port for replica in replicas)))
        register(plane, service.port, first.ca)
        yield SimpleNamespace(plane=plane, network=network, replicas=replicas, service=service, config=config)


@contextmanager
def following_readiness(service, replicas):
    def follow():
        while not done.wait(0.2):
            service.ports = [replica.port for replica in replicas if replica.is_ready()]

    done = threading.Event()
    follower = threading.Thread(target=follow)
    follower.start()
    try:
        yield
    finally:
        done.set()
        follower.join()


def wait_for_state(setup, kind, state):
    for replica in setup.replicas:
        wait_until(
            lambda r=replica: r.metric("gangkeeper_cache_state", kind=kind, state=state), f"{kind} {state}"
        )


def test_certificate_rotation(setup):
    with unharmed_stream(setup.plane) as stream:
        for replica in setup.replicas:
            leaf = replica.ca.issue_cert(*SERVER_NAMES)
            leaf.cert_chain_pems[0].write_to_path(replica.cert_file)
            wait_for_log(replica, file="certificate", level="error")
            leaf.private_key_pem.write_to_path(replica.key_file)
            wait_for_log(replica, file="certificate", msg="reloaded")
        stream.flow()
    # The API server would otherwise go on using the connections that it has.
    setup.service.drop_connections()
    with unharmed_stream(setup.plane):
        pass


def test_policy_reload(setup):
    with unharmed_stream(setup.plane):
        setup.config.write_text("rules: {gang-not-preemptible: ignore}")
        for replica in setup.replicas:
            wait_for_log(replica, file="policy", msg="reloaded")


def test_rolling_restart(setup):
    with unharmed_stream(setup.plane) as stream, following_readiness(setup.service, setup.replicas):
        for replica in setup.replicas:
            assert replica.stop() == 0
            replica.start()
            wait_until(lambda: len(setup.service.ports) == 2, "both replicas to be in service")
            stream.flow()
    assert all(log_lines(replica, msg="patched") for replica in setup.replicas)


def test_expired_watch(setup):
    def expiries(replica):
        lines = log_lines(replica, resource="priorityclasses.scheduling.k8s.io", state="syncing")
        return [line for line in lines if "410" in line["reason"]]

    with unharmed_stream(setup.plane):
        setup.plane.compact()
        setup.network.drop_connections()
        wait_until(lambda: all(map(expiries, setup.replicas)), "a 410")
        wait_for_state(setup, "priorityclasses.scheduling.k8s.io", "watching")


def test_api_server_restart(setup):
    with unharmed_stream(setup.plane, interrupted=True):
        setup.plane.stop_api_server()
        wait_for_state(setup, gangs.GROUPS, "disconnected")
        setup.plane.start_api_server()
        wait_for_state(setup, gangs.GROUPS, "watching")


def test_crd_removed_and_installed_again(setup):
    with unharmed_stream(setup.plane, interrupted=True) as stream:
        with stream.between_groups:
            setup.plane.remove_crd(gangs.GROUPS)
        wait_for_state(setup, gangs.GROUPS, "not_installed")
        setup.plane.install_crds(gangs.GROUPS)
        wait_for_state(setup, gangs.GROUPS, "watching")
