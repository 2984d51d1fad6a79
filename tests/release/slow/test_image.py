"""Builds the Dockerfile with Buildah, and runs the chart's two containers from it on a real API server.

It needs no container engine and no registry. The build may install only the wheels that the lock files pin.
"""

import json
import os
import platform
import re
import shutil
import signal
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import urllib3

from tests.harness import ROOT
from tests.harness.api import ref
from tests.harness.processes import Process, answers, free_port
from tests.harness.registration import NAMESPACE
from tests.install.deployed import route_to, run, volume_files
from tests.install.support import CHART, OWN_CERTS, WATCH, output_of, pod_spec
from tests.release.slow.stand_in_base import root_file_system
from tests.release.slow.wheels import download_wheels
from tests.release.support import assert_denies_a_faulty_group, make, team_with_a_stuck_gang
from tests.release.version import VERSION
from webhook.cli.certs import APPLY

IMAGE = f"gangkeeper:{VERSION}"
# Where the link /var/run leads. Given the link itself, Buildah would follow it out of the container.
ACCOUNT_FOLDER = "/run/secrets/kubernetes.io/serviceaccount"


class Buildah:
    """With a store of its own."""

    def __init__(self, folder):
        settings = folder / "storage.conf"
        settings.write_text(f'[storage]\ndriver="vfs"\ngraphroot="{folder}/store"\nrunroot="{folder}/run"\n')
        self.env = {
            "PATH": os.environ["PATH"],
            "CONTAINERS_STORAGE_CONF": str(settings),
            "BUILDAH_ISOLATION": "chroot",
        }

    def __call__(self, *arguments):
        return output_of("buildah", *arguments, env=self.env).strip()

    def add_base(self, name):
        container = self("from", "scratch")
        self("add", container, root_file_system(), "/")
        variables = ("PATH=/usr/local/bin:/usr/bin:/bin", "PIP_NO_INDEX=1", "PIP_FIND_LINKS=/mnt")
        self("config", *(f"--env={each}" for each in variables), container)
        self("commit", "--rm", "--disable-compression", container, name)


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    """It has built the image, through `make image`."""
    if os.geteuid() or not (shutil.which("buildah") and shutil.which("debootstrap")):
        pytest.fail("This needs root, and `apt-get install buildah debootstrap`.", pytrace=False)
    folder = tmp_path_factory.mktemp("buildah")
    buildah = Buildah(folder)
    try:
        [base] = set(re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE))
        buildah.add_base(base)
        wheels = download_wheels(folder / "wheels", platform.machine())
        made = make(
            "image", "ENGINE=buildah", f"ARGS=--pull-never --volume={wheels}:/mnt:ro", env=buildah.env
        )
        assert made.returncode == 0, made.stdout + made.stderr
        yield buildah
    finally:
        # vfs copies every layer whole, so this is over a gigabyte.
        shutil.rmtree(folder)


@pytest.fixture(scope="module")
def container(buildah):
    """Buildah can't make a root read-only, so instead the image's user may write to no folder."""
    name = buildah("from", "--pull-never", IMAGE)
    writable = ("find", "/", "-xdev", "-type", "d", "-perm", "-o+w", "-not", "-path", "/dev*")
    buildah("run", "--user=0", name, "--", *writable, "-exec", "chmod", "o-w", "{}", "+")
    return name


@pytest.fixture(scope="module")
def entrypoint(buildah):
    return json.loads(buildah("inspect", "--type=image", IMAGE))["OCIv1"]["config"]["Entrypoint"]


@pytest.fixture(scope="module")
def plane(new_plane, tool, buildah, container, entrypoint, tmp_path_factory):
    """With the chart installed. The containers share this machine's network, so they get free ports."""
    plane, home = new_plane(), tmp_path_factory.mktemp("home")
    on_loopback = {"extraEnv": [{"name": "GANGKEEPER_HOST", "value": "127.0.0.1"}]}
    values = OWN_CERTS | on_loopback | {"watch": on_loopback | {"settleSeconds": 1}}
    values["ports"] = {"https": free_port(), "metrics": free_port()}
    helm = (tool("helm"), f"--kubeconfig={plane.admin_kubeconfig}", f"--namespace={NAMESPACE}")
    install = ("install", "gangkeeper", CHART, "--create-namespace", "--values=-")
    output_of(*helm, *install, input=json.dumps(values), env={"HOME": str(home)})
    home.chmod(0o777)
    run(
        plane,
        APPLY,
        buildah("run", f"--volume={home}:/mnt", container, "--", *entrypoint, "certs", "--dir=/mnt/certs"),
    )
    return plane


@pytest.fixture
def pod_of(plane, buildah, container, entrypoint, tmp_path):
    """Does a kubelet's work for one pod of a Deployment, and ends it as a kubelet would."""

    @contextmanager
    def running(name):
        spec = pod_spec([plane.admin.get(ref("apps/v1", "Deployment", name, NAMESPACE)).check()], name)
        [wanted] = spec["containers"]
        assert wanted["image"] == IMAGE
        env = {"KUBERNETES_SERVICE_HOST": "127.0.0.1", "KUBERNETES_SERVICE_PORT": plane.port}
        env |= {each["name"]: each["value"] for each in wanted["env"]}
        flags = [
            *volume_flags(plane, spec, tmp_path),
            *(f"--env={key}={value}" for key, value in env.items()),
        ]
        ports = {each["name"]: each["containerPort"] for each in wanted["ports"]}
        probe = wanted["readinessProbe"]["httpGet"]
        url = f"http://127.0.0.1:{ports[probe['port']]}{probe['path']}"

        command = ["buildah", "run", *flags, container, "--", *entrypoint, *wanted["args"]]
        process = Process(command, tmp_path / f"{name}.log", env=buildah.env)
        try:
            process.wait_until_ready(lambda: answers(lambda: urllib3.request("GET", url, retries=False)))
            inside = last_descendant(process.pid)
            assert Path(f"/proc/{inside}").stat().st_uid == 65532
            yield SimpleNamespace(port=ports.get("https"))
            os.kill(inside, signal.SIGTERM)
            assert process.wait(timeout=60) == 0
            assert '"level":"error"' not in process.log_file.read_text()
        finally:
            # On SIGTERM, Buildah kills what it runs.
            process.terminate()
            process.wait()

    return running


def volume_flags(plane, spec, folder):
    volumes = {each["name"]: volume_files(plane, NAMESPACE, each) for each in spec["volumes"]}
    mounts = {each["mountPath"]: volumes[each["name"]] for each in spec["containers"][0]["volumeMounts"]}
    mounts[ACCOUNT_FOLDER] = {
        "token": plane.service_account_token(NAMESPACE, spec["serviceAccountName"]).encode(),
        "ca.crt": plane.ca_file.read_bytes(),
        "namespace": NAMESPACE.encode(),
    }
    for path, files in mounts.items():
        source = Path(tempfile.mkdtemp(dir=folder))
        source.chmod(0o755)
        for name, content in files.items():
            (source / name).write_bytes(content)
        yield f"--volume={source}:{path}:ro"


def last_descendant(pid):
    while children := "".join(each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children")):
        [pid] = children.split()
    return int(pid)


def test_it_has_this_version_and_none_of_the_builds_tools(buildah, container, entrypoint):
    assert buildah("run", container, "--", *entrypoint, "--version") == f"gangkeeper, version {VERSION}"
    installed = buildah(
        "run", container, "--", "sh", "-c", "ls -d /opt/* /opt/*/lib/*/site-packages/*"
    ).split()
    names = {Path(each).name for each in installed}
    assert "aiohttp" in names and not names & {"build", "hatchling", "pip"}


def test_its_user_can_write_to_no_folder(buildah, container):
    assert buildah("run", container, "--", "sh", "-c", "find /opt /tmp /var/tmp -type d -writable") == ""


def test_serve_denies_and_then_watch_writes_an_event(plane, pod_of):
    with pod_of("gangkeeper") as server:
        route_to(plane, server)
        assert_denies_a_faulty_group(plane)

    team = team_with_a_stuck_gang(plane)
    with pod_of(WATCH):
        assert team.wait_for("GangStuck")["type"] == "Warning"
        assert plane.admin.get(ref("coordination.k8s.io/v1", "Lease", WATCH, NAMESPACE)).ok
