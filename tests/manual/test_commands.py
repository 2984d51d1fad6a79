"""Runs the commands that the pages show, as a reader would type them.

tests/demo holds the README to the demo's output, and tests/install runs its `pip` and `helm` commands.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import ROOT
from tests.manual.pages import PAGES, blocks

# tests/install/doctor checks this page, on a cluster.
NEEDS_A_CLUSTER = ROOT / "docs" / "doctor.md"
EXAMPLES = [
    pytest.param(*example.split("\n", 1), id=f"{page.name}: {example.splitlines()[0]}")
    for page in PAGES
    if page != NEEDS_A_CLUSTER
    for block in blocks(page, "console")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


@pytest.mark.parametrize(("command", "shown"), EXAMPLES)
def test_it_prints_what_is_shown(tool, command, shown):
    """A page may wrap a long line, and end early with `...`."""
    kubectl = [Path(tool("kubectl")).parent] if command.startswith("kubectl") else []
    path = os.pathsep.join(map(str, [Path(sys.executable).parent, *kubectl]))
    ran = subprocess.run(command, shell=True, cwd=ROOT, env={"PATH": path}, capture_output=True, text=True)
    printed, words = ran.stdout.split(), shown.split()
    if words[-1] == "...":
        printed[len(words) - 1 :] = ["..."]
    assert (printed, ran.stderr) == (words, "")


def test_the_make_targets_exist():
    commands = "".join(block for page in PAGES for block in blocks(page, "sh"))
    targets = set(re.findall(r"^make ([\w-]+)", commands, re.MULTILINE))
    assert {"demo", "test"} <= targets
    assert targets - set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)) == set()
