"""Fixtures over tests.harness, whose docstring lists them."""

import gc
import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.harness import tools
from tests.harness.cases import CASES, case_files, read_case
from tests.harness.cluster import running_cluster
from tests.harness.control_plane import ControlPlane

pytest_plugins = ["tests.harness.parallel"]


def pytest_addoption(parser):
    parser.addoption(
        "--cases", action="append", type=Path, help="Play this case file or folder instead of tests/cases."
    )


def pytest_generate_tests(metafunc):
    if "acceptance_case" in metafunc.fixturenames:
        places = metafunc.config.getoption("cases") or [CASES]
        files = [each for place in places for each in case_files(place.resolve()).items()]
        if not files:
            raise pytest.UsageError(f"no case in {', '.join(map(str, places))}")
        cases = [pytest.param(read_case(path), id=name) for name, path in files]
        metafunc.parametrize("acceptance_case", cases)


def pytest_configure():
    # Unwind as on Ctrl-C, so that a terminated run leaves no control plane behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The tests hold millions of parsed objects, which by default the collector scans again and again.
    gc.set_threshold(50_000)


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
