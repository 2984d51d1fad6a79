"""A stand-in for the Dockerfile's base image, which is in a registry: Debian 12, whose Python is 3.11."""

import os
import tempfile
from pathlib import Path

from tests.harness.tools import TOOLS
from tests.install.support import output_of

SUITE, PACKAGES = "bookworm", "python3,python3-venv,python-is-python3"


def root_file_system():
    """A tar file, which is kept for later runs."""
    archive = TOOLS / f"debian-{SUITE}.tar"
    if not archive.exists():
        TOOLS.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=TOOLS) as folder:
            root, draft = Path(folder) / "root", Path(folder) / "draft.tar"
            output_of("debootstrap", "--variant=minbase", f"--include={PACKAGES}", SUITE, root, _mirror())
            output_of("tar", "--create", f"--file={draft}", "--exclude=./var/cache/apt", "-C", root, ".")
            draft.rename(archive)
    return archive


def _mirror():
    if given := os.environ.get("DEBIAN_MIRROR"):
        return given
    mirrors = output_of("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
    assert mirrors, "apt knows no Debian mirror. Run `apt-get update`, or set DEBIAN_MIRROR."
    return mirrors[0]
