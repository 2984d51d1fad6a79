"""A control plane whose etcd can be backed up and restored."""

import subprocess
from pathlib import Path

from tests.faults import gangs
from tests.harness.api import ref
from tests.harness.control_plane import ControlPlane
from tests.harness.tools import tool


class RestorablePlane(ControlPlane):
    def back_up(self):
        self._etcdctl(f"--endpoints={self._etcd_url}", "snapshot", "save", "backup.db")

    def restore(self):
        """As Kubernetes' manual says: with the API server stopped."""
        self.stop_api_server()
        self._etcd.end()
        (self.directory / "etcd").rename(self.directory / gangs.unique("lost"))
        self._etcdctl("snapshot", "restore", "backup.db", "--data-dir=etcd")
        self._start_etcd()
        self.start_api_server()

    def revision(self):
        return int(
            self.admin.request("GET", "/api/v1/configmaps?limit=1").check()["metadata"]["resourceVersion"]
        )

    def advance_to(self, revision):
        while self.revision() < revision:
            for _ in range(20):
                self.admin.create(ref("v1", "ConfigMap", gangs.unique("filler"), "default")).check()

    def _etcdctl(self, *arguments):
        subprocess.run(
            [Path(tool("etcd")).with_name("etcdctl"), *arguments],
            cwd=self.directory,
            check=True,
            capture_output=True,
        )

    def _run(self, program, *flags):
        process = super()._run(program, *flags)
        if program == "etcd":
            self._etcd = process
        return process
