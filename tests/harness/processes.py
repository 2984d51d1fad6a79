"""Child processes with a log file, free ports, and waiting."""

import socket
import subprocess
import time

import urllib3

_ports_given_out = set()


def free_port():
    """A port stays unbound until its server starts, so the kernel could offer it twice."""
    while True:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        if port not in _ports_given_out:
            _ports_given_out.add(port)
            return port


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
