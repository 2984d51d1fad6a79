from contextlib import ExitStack

import pytest

from tests.harness.registration import wait_for_configurations
from tests.install.deployed import (
    OVERLAYS,
    SERVICE,
    configurations,
    route_to,
    run,
    server_as_deployed,
    watcher_as_deployed,
)
from tests.install.doctor.support import (
    BINDING,
    DEPLOYMENT,
    POLICY,
    ROLE,
    SECRET,
    WATCH_DEPLOYMENT,
    set_ready,
)
from tests.install.support import certs
from webhook.cli.certs import APPLY


@pytest.fixture(scope="module")
def installed(new_control_plane, tmp_path_factory):
    """The own-certs overlay, with the webhook and watch running and their Deployments marked as ready."""
    plane = new_control_plane(crds=False, controllers=False)
    plane.install_crds(
        "podgroups.scheduling.volcano.sh", "queues.scheduling.volcano.sh", "mpijobs.kubeflow.org"
    )
    run(plane, f"kubectl apply --server-side -k {OVERLAYS / 'own-certs'}")
    run(plane, APPLY, certs(tmp_path_factory.mktemp("certs")))
    set_ready(plane, 2)
    plane.admin.write_status(WATCH_DEPLOYMENT, {"replicas": 2, "readyReplicas": 2}).check()
    with server_as_deployed(plane) as server, watcher_as_deployed(plane) as watcher:
        route_to(plane, server)
        watcher.wait_until_reporting()
        yield plane, server


@pytest.fixture
def server(installed):
    return installed[1]


@pytest.fixture
def plane(installed):
    """Whatever a test does to the install's objects is undone."""
    plane, _ = installed
    objects = [DEPLOYMENT, WATCH_DEPLOYMENT, SERVICE, SECRET, POLICY, ROLE, BINDING, *configurations(plane)]
    before = [plane.admin.get(obj).check() for obj in objects]
    yield plane
    for obj in before:
        if plane.admin.get(obj).body != obj:
            plane.admin.delete(obj)
            metadata = {
                key: value for key, value in obj["metadata"].items() if key not in ("uid", "resourceVersion")
            }
            plane.admin.seed(obj | {"metadata": metadata})
    wait_for_configurations(plane)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack
