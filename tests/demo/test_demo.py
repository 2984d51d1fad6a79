"""The demo, run as a user runs it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from tests.demo.__main__ import main
from tests.demo.stories import STORIES
from tests.harness import ROOT, tools
from tests.harness.processes import wait_until
from tests.manual.pages import README, blocks


@contextmanager
def demo(temporary, *args):
    """In a process group of its own, as in a terminal, with its temporary files in one place."""
    with subprocess.Popen(
        [sys.executable, "-m", "tests.demo", *args],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            if group_is_alive(process):
                os.killpg(process.pid, signal.SIGKILL)


def group_is_alive(process):
    try:
        os.killpg(process.pid, 0)
    except ProcessLookupError:
        return False
    return True


def read_until(process, marker):
    output = ""
    for line in process.stdout:
        output += line
        if marker in line:
            return output
    pytest.fail(f"the demo ended before {marker!r}:\n{output}")


def rows(output):
    return [re.split(r" {2,}", line.strip()) for line in output.splitlines()]


def assert_tells_the_stories(output):
    assert re.findall(r"^\d\. (.*)", output, re.MULTILINE) == [story.title for story in STORIES]
    table = rows(output)
    assert table.count(["priorityClassName", "-", "high"]) == 3
    assert ["priorityClassName", "-", "polite"] in table
    assert ["group-name", "sleepers-1234", "pg"] in table
    assert ["minResources.cpu", "3", "-"] in table
    assert ["policy action", "-", "RestartJob"] in table
    assert ["kubectl apply", "accepted", "denied"] in table
    for rule in ("min-available-exceeds-replicas", "gang-partial-preemption", "priority-inversion"):
        assert f"[{rule}]" in output
    assert "Job research/train is waiting" in output
    assert "The room that it needs is held by Job first (3 cpu)." in output
    assert "Job research/huge is stuck" in output
    assert "[gang-exceeds-queue]" in output


def assert_tells_of_the_broken_gang(output):
    broken, mended = " ".join(output.split()).split("$ kubectl describe job train -n vision")[1:]
    assert re.search(r"Warning GangStuck \S+ gangkeeper-watch \[nodes-unavailable\]", broken)
    assert "hold 24 nvidia.com/gpu" in broken
    assert 'gangkeeper_idle_devices_overdue{namespace="vision",resource="nvidia.com/gpu"} 24' in broken
    assert "Normal GangRecovered" in mended and "the alerts end" in mended


def test_a_kept_cluster_can_be_used_until_ctrl_c(tool, tmp_path):
    kubectl = tool("kubectl")
    with demo(tmp_path, "--keep") as process:
        output = read_until(process, "Press Ctrl-C")
        assert_tells_the_stories(output)
        assert ["maxRetry", "3", "1000"] in rows(output)
        assert_tells_of_the_broken_gang(output)
        # An Event's age differs from run to run.
        printed, *shown = (
            re.sub(r" \d+s ", " ", " ".join(each.split())) for each in (output, *blocks(README, "text"))
        )
        assert shown and [each for each in shown if each not in printed] == []

        kubeconfig = re.search(r"KUBECONFIG=(.*)", output)[1]
        flags = [f"--kubeconfig={kubeconfig}", f"--cache-dir={os.path.dirname(kubeconfig)}"]
        assert "hello-worker-0" in subprocess.check_output([kubectl, *flags, "get", "pods", "-A"], text=True)

        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(timeout=60) == 0
        assert not group_is_alive(process)
    assert list(tmp_path.iterdir()) == []


def test_being_terminated_while_starting_leaves_nothing(tool, tmp_path):
    tool("kube-apiserver")
    with demo(tmp_path) as process:
        wait_until(
            lambda: any(log.stat().st_size for log in tmp_path.glob("*/kube-apiserver.log")), "a start"
        )
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=60)[0]
        assert not group_is_alive(process)
    assert list(tmp_path.iterdir()) == []


def test_with_no_binaries_it_says_so_and_plays_from_files(monkeypatch):
    def unavailable(program):
        raise tools.Unavailable(f"{program}: not available for this platform")

    monkeypatch.setattr("tests.demo.__main__.tool", unavailable)
    result = CliRunner().invoke(main, catch_exceptions=False)
    assert result.exit_code == 0
    assert "not available for this platform\nPlaying the stories from files" in result.output
    assert_tells_the_stories(result.output)
