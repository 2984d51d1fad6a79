"""The last release, out of the repository's history."""

import io
import shutil
import subprocess
import tarfile

import pytest

from tests.harness import ROOT

RELEASE = "b454ecf"


def extract_release(folder, *paths):
    """Returns `folder`. It skips the test where there is no history."""
    if not shutil.which("git") or _git("cat-file", "-e", f"{RELEASE}^{{commit}}").returncode:
        pytest.skip(f"there is no git history here to take release {RELEASE} from")
    with tarfile.open(fileobj=io.BytesIO(_git("archive", RELEASE, *paths).stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


def _git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True)
