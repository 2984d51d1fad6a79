import json
import socket
import subprocess
import sys

from tests.harness import ROOT, processes
from tests.harness.processes import PORTS_PER_BLOCK, free_port


def test_no_port_is_given_out_twice_even_to_another_process():
    count = PORTS_PER_BLOCK + 1
    ours = [free_port() for _ in range(count)]
    program = f"from tests.harness.processes import free_port; print([free_port() for _ in range({count})])"
    theirs = json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT))
    assert len({*ours, *theirs}) == 2 * count


def test_a_port_in_use_is_passed_over(monkeypatch):
    taken, free = free_port(), free_port()
    monkeypatch.setattr(processes, "_ports", iter([taken, free]))
    with socket.create_server(("127.0.0.1", taken)):
        assert free_port() == free
