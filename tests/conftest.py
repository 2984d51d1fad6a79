"""Fixtures over tests.harness, whose docstring lists them."""

import os
import signal
from contextlib import ExitStack

import pytest

from tests.harness import tools
from tests.harness.cluster import running_cluster
from tests.harness.control_plane import ControlPlane


def pytest_configure():
    # Unwind as on Ctrl-C, so that a terminated run leaves no control plane behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@pytest.fixture(scope="session")
def tool(pytestconfig):
    capture = pytestconfig.pluginmanager.getplugin("capturemanager")

    def find(program):
        try:
            with capture.global_and_fixture_disabled():  # shows a download's progress
                return tools.tool(program)
        except tools.Unavailable as reason:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(reason))

    return find


@pytest.fixture(scope="session")
def control_plane(tool):
    tool("kube-apiserver")
    with ControlPlane() as plane:
        yield plane


@pytest.fixture(scope="session")
def cluster(control_plane):
    with running_cluster(control_plane) as cluster:
        yield cluster


@pytest.fixture
def namespace(control_plane):
    return control_plane.create_namespace()


@pytest.fixture(scope="module")
def new_control_plane(tool):
    tool("kube-apiserver")
    with ExitStack() as cleanup:
        yield lambda **options: cleanup.enter_context(ControlPlane(**options))


@pytest.fixture(scope="module")
def new_cluster(new_control_plane):
    with ExitStack() as cleanup:

        def start(config=None, **options):
            return cleanup.enter_context(running_cluster(new_control_plane(**options), config))

        yield start
