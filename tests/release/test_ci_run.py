"""`.ci/run` with a stand-in for make: a failure of any check, in the background too, fails the run."""

import os
import subprocess

import pytest

from tests.harness import ROOT

CHECKS = ("test", "lint", "test-newest")


@pytest.mark.parametrize("failing", ["", *CHECKS])
def test_every_check_is_shown_and_any_fails_the_run(failing, tmp_path):
    (tmp_path / "make").write_text(f'#!/bin/sh\necho "output of $1"\n[ "$1" != "{failing}" ]\n')
    (tmp_path / "make").chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    ran = subprocess.run(["bash", ROOT / ".ci" / "run"], env=env, capture_output=True, text=True)
    shown = "".join(f"=== make {each}\noutput of {each}\n" for each in CHECKS)
    assert ran.stdout.endswith(f"{shown}=== Failed: {failing}\n" if failing else shown)
    assert (ran.returncode, ran.stderr) == (1 if failing else 0, "")
