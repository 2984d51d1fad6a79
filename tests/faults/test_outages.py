"""Something is missing altogether: the CRDs, a permission, gangkeeper, or the API server."""

from functools import partial

import pytest

from tests.faults import gangs
from tests.harness.api import ref
from tests.harness.processes import answers, wait_until
from tests.harness.registration import install_rbac, register, shipped_configurations
from tests.harness.webhook import Webhook
from tests.server.client import answer, injected_class, log_lines

WORKLOADS = "workloads.kueue.x-k8s.io"


@pytest.fixture(scope="module")
def plane(new_control_plane):
    plane = new_control_plane(crds=False, controllers=False)
    plane.admin.create(gangs.priority_class("high", 1000)).check()
    return plane


@pytest.fixture
def namespace(plane):
    return plane.create_namespace()


@pytest.fixture
def with_crds(plane):
    for name in (gangs.GROUPS, gangs.QUEUES, WORKLOADS, "mpijobs.kubeflow.org"):
        if not plane.admin.get(ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", name)).ok:
            plane.install_crds(name)


@pytest.fixture
def server(plane, with_crds):
    with Webhook(plane) as server:
        register(plane, server.port, server.ca)
        yield server


def is_in(server, kind, state):
    return server.metric("gangkeeper_cache_state", kind=kind, state=state) == 1


def stored_priority(plane, pod):
    return plane.admin.create(pod).check()["spec"]["priority"]


def test_with_no_crd_it_is_ready_and_one_installed_later_is_used(new_control_plane):
    plane = new_control_plane(crds=False, controllers=False)
    plane.admin.create(gangs.priority_class("high", 1000)).check()
    with Webhook(plane) as server:
        register(plane, server.port, server.ca)
        assert is_in(server, gangs.GROUPS, "not_installed")
        created = plane.admin.create(gangs.pod("early", "default", group="hello"))
        assert created.check()["spec"]["priority"] == 0
        finding, pointer = created.warnings
        assert finding.startswith("[scheduler-not-installed]")
        assert pointer.endswith("gangkeeper why pods/early -n default")
        assert server.metric("gangkeeper_requests_total", kind="pods") > 0
        assert server.metric("gangkeeper_live_reads_total") == 0

        # No review of a Queue ever comes, so only discovery can find that one.
        plane.install_crds(gangs.QUEUES)
        wait_until(lambda: is_in(server, gangs.QUEUES, "watching"), "the new CRD", timeout=15)
        plane.install_crds(gangs.GROUPS)
        plane.admin.create(gangs.group("hello", "default")).check()
        assert stored_priority(plane, gangs.pod("late", "default", group="hello")) == 1000
        assert "[queue-not-found]" in plane.admin.create(gangs.group("lost", "default", queue="none")).message


def test_a_forbidden_kind_is_unknown_logged_once_and_no_bar_to_readiness(plane, with_crds, namespace):
    kubeconfig = install_rbac(plane)
    role = plane.admin.get(ref("rbac.authorization.k8s.io/v1", "ClusterRole", "gangkeeper")).check()
    rules = [
        rule | {"resources": [r.replace("queues", "x") for r in rule["resources"]]} for rule in role["rules"]
    ]
    plane.admin.apply(ref(role["apiVersion"], "ClusterRole", "gangkeeper") | {"rules": rules}).check()
    lost = gangs.group("lost", namespace, queue="nowhere")
    with Webhook(kubeconfig=kubeconfig) as server:
        assert is_in(server, gangs.QUEUES, "forbidden")
        assert answer(server, "/validate", lost)["allowed"]
        assert server.metric("gangkeeper_live_reads_total", kind=gangs.QUEUES) == 0

        def refusals():
            samples = plane.admin.request("GET", "/metrics").body.splitlines()
            return sum(
                float(s.split()[-1])
                for s in samples
                if s.startswith('authorization_attempts_total{result="no')
            )

        seen = refusals()
        wait_until(lambda: refusals() >= seen + 2, "more attempts")
        (line,) = log_lines(server, resource=gangs.QUEUES)
        assert (line["level"], line["state"]) == ("warning", "forbidden")

        install_rbac(plane)
        wait_until(lambda: is_in(server, gangs.QUEUES, "watching"), "the permission to be used")
        assert not answer(server, "/validate", lost)["allowed"]


def test_without_gangkeeper_everything_is_created_and_injection_resumes(plane, server, namespace):
    server.kill()
    plane.admin.create(gangs.mpi_job("job", namespace)).check()
    plane.admin.create(gangs.group("hello", namespace)).check()
    assert stored_priority(plane, gangs.pod("during", namespace, group="hello")) == 0
    server.start()
    assert stored_priority(plane, gangs.pod("after", namespace, group="hello")) == 1000


def test_failing_closed_spares_ordinary_pods_status_writes_and_finalizers(plane, server, namespace):
    group, pod = gangs.group("hello", namespace), gangs.pod("member", namespace, group="hello")
    for obj in (group, pod):
        obj["metadata"]["finalizers"] = ["example.com/held"]
        plane.admin.create(obj).check()
    closed = shipped_configurations()
    for configuration in closed:
        for webhook in configuration["webhooks"]:
            webhook["failurePolicy"] = "Fail"
    register(plane, server.port, server.ca, closed)
    server.kill()

    assert "failed calling webhook" in plane.admin.create(gangs.pod("gang", namespace, group="hello")).message
    plane.admin.create(gangs.ordinary_pod("ordinary", namespace)).check()
    plane.create_namespace("gangkeeper-system")
    plane.admin.create(gangs.pod("own", "gangkeeper-system")).check()
    plane.admin.patch(group, {"status": {"phase": "Running"}}).check()
    for obj in (group, pod):
        plane.admin.delete(obj).check()
        plane.admin.patch(obj, {"metadata": {"finalizers": None}}).check()
        assert plane.admin.get(obj).status == 404


def test_without_the_api_server_it_stays_ready_and_uses_nothing_stale_that_could_refuse(
    plane, server, namespace
):
    plane.admin.create(gangs.group("hello", namespace)).check()
    plane.admin.seed(gangs.queue("closed") | {"status": {"state": "Closed"}})
    faulty = [gangs.group("job", namespace, queue=name) for name in ("closed", "nowhere")]
    assert not any(answer(server, "/validate", group)["allowed"] for group in faulty)
    server.kill()
    server.start()

    plane.stop_api_server()
    try:
        wait_until(lambda: is_in(server, gangs.GROUPS, "disconnected"), "the loss to be noticed")
        wait_until(lambda: is_in(server, "priorityclasses.scheduling.k8s.io", "disconnected"), "the same")
        assert injected_class(server, gangs.pod("worker", namespace, group="hello")) is None
        failed_reads = partial(
            server.metric, "gangkeeper_live_reads_total", kind=gangs.QUEUES, result="failed"
        )
        before = failed_reads()
        assert all(answer(server, "/validate", group)["allowed"] for group in faulty)
        assert failed_reads() - before == 2
        assert server.get("/healthz").ok
        assert server.get("/readyz").ok

        # One that starts now has nothing to answer from.
        server.kill()
        server.start(wait=False)
        server.process.wait_until_ready(lambda: answers(lambda: server.get("/healthz")))
        assert (server.get("/readyz").status, gangs.GROUPS in server.get("/readyz").body) == (503, True)
    finally:
        plane.start_api_server()
    wait_until(server.is_ready, "the first sync")
