"""What can be checked of the workflows without GitHub."""

import os
import re
import subprocess

import pytest

from tests.harness import ROOT, read_objects
from tests.install.support import output_of
from tests.release.version import VERSION

WORKFLOWS = sorted((ROOT / ".github" / "workflows").iterdir())
[RELEASE] = read_objects(ROOT / ".github" / "workflows" / "release.yaml")


def test_actionlint_and_shellcheck_find_nothing(tool):
    assert output_of(tool("actionlint"), f"-shellcheck={tool('shellcheck')}", *WORKFLOWS, cwd=ROOT) == ""
    assert output_of(tool("shellcheck"), ROOT / ".ci" / "run") == ""


def test_every_action_is_pinned_to_a_commit():
    versions = [each for file in WORKFLOWS for each in re.findall(r"uses: \S+@(\S+)", file.read_text())]
    assert versions and all(re.fullmatch("[0-9a-f]{40}", each) for each in versions)


@pytest.mark.parametrize("tag", [f"v{VERSION}", VERSION, f"v{VERSION}-rc1", "v0.0.1"])
def test_only_the_versions_tag_is_released_and_under_a_name_in_lower_case(tag, tmp_path):
    [script] = (step["run"] for step in RELEASE["jobs"]["dist"]["steps"] if step.get("id") == "names")
    (outputs := tmp_path / "outputs").touch()
    env = {
        "PATH": os.environ["PATH"],
        "REGISTRY": "registry.example.com",
        "GITHUB_REPOSITORY": "Some-Team/GangKeeper",
        "GITHUB_REF_NAME": tag,
        "GITHUB_OUTPUT": str(outputs),
    }
    ran = subprocess.run(["bash", "-ec", script], cwd=ROOT, env=env, capture_output=True, text=True)
    if tag == f"v{VERSION}":
        assert outputs.read_text() == f"version={VERSION}\nimage=registry.example.com/some-team/gangkeeper\n"
        assert ran.returncode == 0
    else:
        assert (ran.returncode, outputs.read_text()) == (1, "")
        assert f"the tag must be v{VERSION}" in ran.stdout
