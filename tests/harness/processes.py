"""Child processes with a log file, free ports, and waiting."""

import socket
import subprocess
import threading
import time
from contextlib import ExitStack

import urllib3

# Below 32768, where the kernel starts to pick ports for outgoing connections and for servers on port 0.
PORTS = range(20_000, 32_000)
PORTS_PER_BLOCK = 50


def _ports_of_this_process():
    """A process owns a block of TCP ports while it holds the UDP port of the block's first number."""
    with ExitStack() as held:
        for first in PORTS[::PORTS_PER_BLOCK]:
            if claim := _bound(socket.SOCK_DGRAM, first):
                held.enter_context(claim)
                yield from range(first, first + PORTS_PER_BLOCK)


def _bound(kind, port):
    """A socket on this port of loopback, or None if the port is taken."""
    bound = socket.socket(type=kind)
    try:
        bound.bind(("127.0.0.1", port))
    except OSError:
        bound.close()
        return None
    return bound


_ports = _ports_of_this_process()
_ports_lock = threading.Lock()


def free_port():
    """A port that no other call gets, in any process, even while its server is not started or is down."""
    with _ports_lock:
        for port in _ports:
            if probe := _bound(socket.SOCK_STREAM, port):
                probe.close()
                return port
    raise RuntimeError(f"no free port is left between {PORTS.start} and {PORTS.stop}")


def wait_until(condition, what, timeout=60):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    pause = 0.01
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.25)
    return value


def answers(request):
    """Whether `request()` gets a 200 from a server that may not be listening yet."""
    try:
        return request().status == 200
    except urllib3.exceptions.HTTPError:
        return False


class Process(subprocess.Popen):
    def __init__(self, command, log_file, **options):
        self.log_file = log_file
        with log_file.open("ab") as log:
            super().__init__(
                [str(word) for word in command], stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options
            )

    def wait_until_ready(self, is_ready):
        def ready():
            if self.poll() is not None:
                raise RuntimeError(f"{self.log_file.stem} exited with {self.returncode}")
            return is_ready()

        try:
            wait_until(ready, f"{self.log_file.stem} to be ready", timeout=120)
        except (RuntimeError, TimeoutError) as error:
            error.add_note(self.log_file.read_text()[-4000:])
            raise

    def end(self):
        self.kill()
        self.wait()
