"""Installs programs into .tools/, on first use. All but promtool are pinned, and come from conda-forge."""

import asyncio
import fcntl
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import rattler
from rattler.exceptions import SolverError

from tests.harness import ROOT

TOOLS = ROOT / ".tools"

CONTROL_PLANE = ("kubernetes-server=1.34.3", "kubernetes-client=1.34.3", "etcd=3.4.16")
PACKAGING = ("kubernetes-helm=4.2.0", "kustomize=5.8.1", "prometheus=2.34.0")
LOAD = ("wrk=4.2.0",)
NEWEST_PYTHON = ("python=3.13",)
WORKFLOWS = ("actionlint=1.7.12", "shellcheck=0.11.0")

SETS = {
    "control-plane": (CONTROL_PLANE, {"etcd", "kube-apiserver", "kube-controller-manager", "kubectl"}),
    "packaging": (PACKAGING, {"helm", "kustomize", "prometheus"}),
    "load": (LOAD, {"wrk"}),
    "newest-python": (NEWEST_PYTHON, {"python3.13"}),
    "workflows": (WORKFLOWS, {"actionlint", "shellcheck"}),
}
SET_OF = {program: name for name, (_, programs) in SETS.items() for program in programs}


class Unavailable(Exception):
    """There is no build of a program for this platform."""


def tool(program):
    if program == "promtool":
        return _promtool()
    name = SET_OF[program]
    specs, _ = SETS[name]
    prefix = TOOLS / name
    # Written last, so an interrupted install or a changed pin starts over.
    receipt = prefix / "installed.txt"
    with _locked(name):
        if not receipt.exists() or receipt.read_text().split() != list(specs):
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(_install(specs, prefix))
            receipt.write_text("\n".join(specs))
    return prefix / "bin" / program


@contextmanager
def _locked(name):
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _promtool():
    """conda-forge's Prometheus comes without it, so it is your own or else the distribution's."""
    if own := shutil.which("promtool"):
        return Path(own)
    program = TOOLS / "promtool"
    with _locked("promtool"):
        if not program.exists():
            with tempfile.TemporaryDirectory(dir=TOOLS) as folder:
                _unpack_promtool(Path(folder)).rename(program)
    return program


def _unpack_promtool(folder):
    """Installing the package would need root, and would start a Prometheus."""
    if not shutil.which("apt-get"):
        raise Unavailable("promtool: not available without apt-get. Put Prometheus' promtool on your PATH.")
    print(f"Unpacking promtool from your distribution into {TOOLS}", file=sys.stderr, flush=True)
    (folder / "partial").mkdir()
    apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={folder}", "-o", f"Dir::Cache={folder}"]
    subprocess.run([*apt, "update"], check=True)
    # It has a package of its own only since Debian 13.
    if subprocess.run([*apt, "download", "promtool"], cwd=folder, capture_output=True).returncode:
        subprocess.run([*apt, "download", "prometheus"], cwd=folder, check=True)
    subprocess.run(["dpkg-deb", "--extract", *folder.glob("*.deb"), folder], check=True)
    return folder / "usr" / "bin" / "promtool"


async def _install(specs, prefix):
    wanted = ", ".join(specs)
    print(f"Looking up {wanted} on conda-forge", file=sys.stderr, flush=True)
    try:
        records = await rattler.solve(
            ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
        )
    except SolverError as error:
        raise Unavailable(
            f"{wanted}: not available for this platform ({rattler.Subdir.current()})"
        ) from error
    megabytes = sum(record.size for record in records) // 10**6
    print(f"Installing {megabytes} MB into {prefix}", file=sys.stderr, flush=True)
    await rattler.install(records, prefix, show_progress=True)
