"""`gangkeeper check` on one file, as a whole process."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import yaml

from tests.benchmarks import objects
from tests.benchmarks.results import alternate, comparison
from tests.benchmarks.stage import require
from tests.harness import ROOT
from tests.harness.webhook import FROM_SOURCE

IMPORT = "import kubernetes_asyncio"


def measure(stage):
    job = objects.volcano_job(0)
    job["spec"]["minAvailable"] = 99
    with tempfile.TemporaryDirectory() as directory:
        (manifest := Path(directory, "job.yaml")).write_text(yaml.safe_dump(job))
        contenders = {
            "check": partial(_milliseconds, [*FROM_SOURCE, "check", manifest], 1, "min-available-exceeds"),
            "import": partial(_milliseconds, [sys.executable, "-c", IMPORT], 0, ""),
        }
        alternate(1, contenders)  # writes the bytecode
        times = alternate(stage.sizes.rounds, contenders)
    what, beside = "`gangkeeper check` on one file", f'`python -c "{IMPORT}"`'
    return [comparison(what, times["check"], beside, times["import"], at_most=1, unit=" ms")]


def _milliseconds(command, exit_code, output):
    began = time.monotonic()
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    elapsed = time.monotonic() - began
    require(run.returncode == exit_code and output in run.stdout, f"unexpected result: {run}")
    return elapsed * 1000
