"""A pytest plugin that deals the tests out to pytest-xdist's workers, as `make test` asks it to.

A worker takes a whole file at a time, so that the file's servers start once. All the tests on the session's
control plane go to one worker, so that it starts once too.
"""

import os
import signal
from contextlib import suppress

import pytest

# Many tests mostly wait for a server. Each worker collects every test, and may run two control planes.
WORKERS_PER_CORE = 2
MOST_WORKERS = 8


def pytest_xdist_auto_num_workers():
    return min(WORKERS_PER_CORE * (os.cpu_count() or 1), MOST_WORKERS)


def pytest_xdist_newgateway(gateway):
    """Passes SIGTERM on to the worker, which would otherwise be killed before it ends its control planes."""
    worker = gateway.remote_exec("import os; channel.send(os.getpid())").receive()
    earlier_handler = signal.getsignal(signal.SIGTERM)

    def pass_on(*arguments):
        with suppress(ProcessLookupError):
            os.kill(worker, signal.SIGTERM)
        earlier_handler(*arguments)

    signal.signal(signal.SIGTERM, pass_on)


def pytest_collection_modifyitems(config, items):
    if not hasattr(config, "workerinput"):
        return
    for item in items:
        group = "control_plane" if "control_plane" in item.fixturenames else str(item.path)
        item.add_marker(pytest.mark.xdist_group(group))
    # The slow files start first, and the quick ones fill the gaps at the end.
    slow = {item.path for item in items if "tool" in item.fixturenames}
    items.sort(key=lambda item: ("control_plane" not in item.fixturenames, item.path not in slow))
