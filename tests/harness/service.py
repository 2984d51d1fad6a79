"""A long-running command of gangkeeper as a child process on loopback, with its probes and metrics."""

import os
import sys
import tempfile
from pathlib import Path

import urllib3
from prometheus_client.parser import text_string_to_metric_families

from tests.harness import ROOT
from tests.harness.api import Response
from tests.harness.processes import Process, answers, free_port

FROM_SOURCE = (sys.executable, "-m", "webhook")


class Service:
    def __init__(self, env=None):
        self.metrics_port = free_port()
        self.program, self.working_directory = FROM_SOURCE, ROOT
        self.process = None
        self._env = env or {}
        self._temporary = tempfile.TemporaryDirectory(prefix="gangkeeper-server-")
        self.directory = Path(self._temporary.name)
        self.log_file = self.directory / "gangkeeper.log"

    def _arguments(self):
        raise NotImplementedError

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_):
        self.close()

    def start(self, wait=True):
        command = [
            *self.program,
            *self._arguments(),
            "--host=127.0.0.1",
            f"--metrics-port={self.metrics_port}",
        ]
        # Inside a pod, these would send the server to that pod's cluster instead of the test's.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("KUBE", "GANGKEEPER_"))}
        self.process = Process(command, self.log_file, cwd=self.working_directory, env=inherited | self._env)
        if wait:
            self.process.wait_until_ready(self.is_ready)

    def stop(self):
        """SIGTERM, as the kubelet sends. Returns the exit code once the server has drained."""
        self.process.terminate()
        return self.process.wait(timeout=30)

    def kill(self):
        self.process.end()

    def close(self):
        if self.process:
            self.kill()
        self._temporary.cleanup()

    def is_ready(self):
        return answers(lambda: self.get("/readyz"))

    def log(self):
        return self.log_file.read_text()

    def get(self, path):
        url = f"http://127.0.0.1:{self.metrics_port}{path}"
        return Response.of(urllib3.request("GET", url, retries=False, timeout=30))

    def metrics(self, prefix=""):
        # Tests poll for one metric, and parsing all the others each time would be slow.
        lines = [line for line in self.get("/metrics").check().splitlines() if line.startswith(prefix)]
        families = text_string_to_metric_families("\n".join(lines))
        return [sample for family in families for sample in family.samples]

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        named = (sample for sample in self.metrics(name) if sample.name == name)
        return sum(sample.value for sample in named if labels.items() <= sample.labels.items())
