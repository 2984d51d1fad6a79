"""The CPU and memory of `why` and `snapshot` on a full cluster, and on a tenth of it."""

import json
import subprocess
import sys
from typing import NamedTuple

from tests.benchmarks import large_cluster
from tests.benchmarks.results import Row
from tests.benchmarks.stage import require
from tests.harness import ROOT
from tests.harness.control_plane import ControlPlane
from tests.harness.webhook import FROM_SOURCE

MOST_TIMES, MOST_MIB, MOST_MIB_FOR_ONE = 15, 500, 400
ALL, ONE = "`why -A`, live", "`why JOB`, live"
FORMATS = {"yaml": "YAML", "json": "JSON"}
# A child's peak memory starts at its parent's, so a small process starts the command.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    mib: float


def _run(arguments, output):
    with output.open("wb") as file:
        command = [sys.executable, "-c", METER, *FROM_SOURCE, *arguments]
        done = subprocess.run(command, cwd=ROOT, stdout=file, stderr=subprocess.PIPE, text=True)
    require(done.returncode == 0, f"{arguments} failed: {done.stderr}")
    return Cost(*map(float, done.stderr.split()[-2:]))


def _ask(arguments, expected, folder):
    cost = _run(["why", *arguments, "-ojson"], answers := folder / "answers.json")
    causes = {each["name"]: each["cause"] for each in json.loads(answers.read_text())["results"]}
    require(causes == expected, f"wrong answers: {sorted(causes.items() ^ expected.items(), key=str)[:5]}")
    return cost


def _costs(jobs):
    expected, number = large_cluster.expected_causes(jobs), large_cluster.BLOCK.index(large_cluster.NO_NODES)
    name, namespace = large_cluster.name_of(number), large_cluster.namespace_of(number)
    with ControlPlane(controllers=False, watch_cache=False) as plane:
        large_cluster.store(plane, large_cluster.objects(jobs))
        live, folder = f"--kubeconfig={plane.admin_kubeconfig}", plane.directory
        costs = {
            ALL: _ask(["-A", live], expected, folder),
            ONE: _ask([name, "-n", namespace, live], {name: expected[name]}, folder),
        }
        for output, title in FORMATS.items():
            saved = folder / f"snapshot.{output}"
            costs[f"`snapshot -A --jobs`, as {title}"] = _run(
                ["snapshot", "-A", "--jobs", live, f"-o{output}"], saved
            )
            costs[f"`why -A`, from that {title}"] = _ask(["-A", f"--objects={saved}"], expected, folder)
    return costs


def _row(what, full, tenth):
    ratio, target, holds = full.seconds / tenth.seconds, "", None
    if what == ONE:
        target, holds = f"{MOST_MIB_FOR_ONE} MiB or less", full.mib <= MOST_MIB_FOR_ONE
    elif what.startswith("`why"):
        target = f"{MOST_TIMES} or less, and {MOST_MIB} MiB or less"
        holds = ratio <= MOST_TIMES and full.mib <= MOST_MIB
    beside = f"a tenth: {tenth.seconds:.1f} s, {tenth.mib:.0f} MiB; ratio **{ratio:.1f}**"
    return Row(what, f"{full.seconds:.0f} s of CPU, {full.mib:.0f} MiB", beside, target, holds)


def measure(stage):
    tenth, full = _costs(stage.sizes.many_jobs // 10), _costs(stage.sizes.many_jobs)
    return [_row(what, full[what], tenth[what]) for what in full]
