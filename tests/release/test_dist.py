"""The files of `make dist`, and an install from a git URL, used outside the checkout on a real API server."""

import json
import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.harness import ROOT, parse_objects, read_objects
from tests.install.deployed import configurations, route_to, run, server_as_deployed, watcher_as_deployed
from tests.install.support import WATCH, output_of, pod_spec, webhooks
from tests.offline.commands import BAD_JOB, EXAMPLE_CLUSTER
from tests.release.support import (
    PIP,
    PUBLISHED_IMAGE,
    assert_denies_a_faulty_group,
    make,
    make_dist,
    settle_at_once,
    team_with_a_stuck_gang,
)
from tests.release.version import VERSION
from webhook.cli.certs import APPLY

WHEEL, SDIST = f"gangkeeper-{VERSION}-py3-none-any.whl", f"gangkeeper-{VERSION}.tar.gz"
CHART, INSTALL_FILE = f"gangkeeper-{VERSION}.tgz", "install.yaml"


@pytest.fixture(scope="module")
def dist(tool, tmp_path_factory):
    tool("helm")
    return make_dist(tmp_path_factory.mktemp("dist"))


def install(requirement, folder):
    """Dependencies come from the package's own metadata, so one that is undeclared fails."""
    output_of(sys.executable, "-m", "venv", "--without-pip", folder)
    output_of(*PIP, "--python", folder, "install", "--no-compile", requirement)
    return folder / "bin" / "gangkeeper"


@pytest.fixture(scope="module")
def from_the_wheel(dist, tmp_path_factory):
    return install(dist / WHEEL, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def from_a_git_url(tmp_path_factory):
    """The repository is a new one of the working tree, so that uncommitted changes are tested too."""
    source = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "webhook", source / "webhook", ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, source)
    identity = ("-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false")
    for args in (["init"], ["add", "."], ["commit", "--message=Snapshot"]):
        output_of("git", *identity, *args, cwd=source)
    return install(f"git+{source.as_uri()}", tmp_path_factory.mktemp("git"))


@pytest.fixture(scope="module")
def plane(new_plane, dist, from_the_wheel, tmp_path_factory):
    """With gangkeeper installed by the commands at the top of the install file."""
    plane, apply = new_plane(), "kubectl apply --server-side -f"
    assert (
        f"#   {apply} {INSTALL_FILE}\n#   gangkeeper certs | {APPLY}\n" in (dist / INSTALL_FILE).read_text()
    )
    run(plane, f"{apply} {dist / INSTALL_FILE}")
    run(plane, APPLY, output_of(from_the_wheel, "certs", cwd=tmp_path_factory.mktemp("certs")))
    # Neither way of applying the file again may lose the CA.
    run(plane, f"{apply} {dist / INSTALL_FILE}")
    assert plane.kubectl("apply", "-f", dist / INSTALL_FILE).returncode == 0
    assert all(each["clientConfig"].get("caBundle") for each in webhooks(configurations(plane)))
    settle_at_once(plane)
    return plane


def test_it_makes_four_files(dist):
    assert {each.name for each in dist.iterdir()} == {WHEEL, SDIST, CHART, INSTALL_FILE}


def test_the_sdist_has_what_the_image_needs_and_no_tests(dist):
    with tarfile.open(dist / SDIST) as archive:
        held = {name.split("/")[1] for name in archive.getnames()}
    context = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert context | {"Dockerfile", "manifests", "certs"} <= held
    assert "tests" not in held


def test_the_chart_and_the_install_file_name_the_image(dist, tool):
    rendered = parse_objects(output_of(tool("helm"), "template", dist / CHART))
    images = {
        pod_spec(objects, name)["containers"][0]["image"]
        for objects in (rendered, read_objects(dist / INSTALL_FILE))
        for name in ("gangkeeper", WATCH)
    }
    assert images == {f"{PUBLISHED_IMAGE}:{VERSION}"}


@pytest.mark.parametrize("image", ["gangkeeper:latest", "registry.example.com/Team/gangkeeper", ""])
def test_a_name_that_could_not_be_pulled_is_refused(image, tmp_path):
    made = make("dist", f"DIST={tmp_path}", f"IMAGE={image}")
    assert made.returncode and "in lower case and with no tag" in made.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("how", ["from_the_wheel", "from_a_git_url"])
def test_an_install_runs_check_why_serve_and_watch(how, request, plane, tmp_path):
    program = request.getfixturevalue(how)

    def report(*arguments):
        """Exit code 1 is for a denial, and for a stuck job."""
        command = [program, *arguments, "--output=json"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert ran.returncode == 1, ran.stderr
        [result] = json.loads(ran.stdout)["results"]
        return result

    assert output_of(program, "--version", cwd=tmp_path) == f"gangkeeper, version {VERSION}\n"
    [finding] = report("check", BAD_JOB, f"--objects={EXAMPLE_CLUSTER}")["findings"]
    assert finding["rule"] == "min-available-exceeds-replicas"

    server, watcher = server_as_deployed(plane), watcher_as_deployed(plane)
    for each in (server, watcher):
        each.program, each.working_directory = [program], tmp_path
    with server:
        route_to(plane, server)
        assert_denies_a_faulty_group(plane)

    team = team_with_a_stuck_gang(plane)
    why = report("why", "train", "-n", team.name, f"--kubeconfig={plane.admin_kubeconfig}")
    assert why["state"] == "stuck"
    with watcher:
        assert team.wait_for("GangStuck")["message"].startswith(f"[{why['cause']}]")
        assert watcher.stop() == 0


def test_the_wheel_is_a_kubectl_plugin_with_completion(from_the_wheel, tool, tmp_path):
    def kubectl(*arguments):
        env = os.environ | {"PATH": str(from_the_wheel.parent)}
        return output_of(tool("kubectl"), *arguments, env=env, cwd=tmp_path)

    assert kubectl("gangkeeper", "snapshot", "--help").startswith("Usage: kubectl gangkeeper snapshot")
    assert kubectl("__complete", "gangkeeper", "why", "-o", "j") == "json\n:4\n"
