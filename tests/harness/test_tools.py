"""The installer, on its smallest set and in a folder of its own."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import tools


@pytest.fixture(autouse=True)
def folder(tool, monkeypatch, tmp_path):
    tool("wrk")
    monkeypatch.setattr(tools, "TOOLS", tmp_path)
    return tmp_path


def test_concurrent_callers_share_one_install_over_an_interrupted_one(folder, capsys):
    (folder / "load" / "bin").mkdir(parents=True)
    (folder / "load" / "bin" / "wrk").write_text("half written")
    with ThreadPoolExecutor() as pool:
        [program] = set(pool.map(tools.tool, ["wrk"] * 3))
    assert capsys.readouterr().err.count("Installing") == 1
    assert "Usage: wrk" in subprocess.run([program], capture_output=True, text=True).stdout


def test_a_program_with_no_build_is_unavailable(monkeypatch):
    monkeypatch.setitem(tools.SETS, "load", (("wrk=0.0.0",), {"wrk"}))
    with pytest.raises(tools.Unavailable, match="not available for this platform"):
        tools.tool("wrk")


def test_promtool_is_unavailable_with_neither_your_own_nor_apt(monkeypatch, folder):
    monkeypatch.setenv("PATH", str(folder))
    with pytest.raises(tools.Unavailable, match="on your PATH"):
        tools.tool("promtool")
