"""`gangkeeper serve` as a child process on loopback."""

import trustme
import urllib3

from tests.harness.api import Response
from tests.harness.processes import free_port
from tests.harness.registration import install_rbac
from tests.harness.service import FROM_SOURCE, Service

__all__ = ["FROM_SOURCE", "SERVER_NAMES", "Webhook"]

SERVER_NAMES = ("gangkeeper.gangkeeper-system.svc", "localhost", "127.0.0.1")


class Webhook(Service):
    def __init__(self, plane=None, *, config=None, objects=None, kubeconfig=None, ca=None, args=(), env=None):
        super().__init__(env)
        self.port = free_port()
        self.ca = ca or trustme.CA()
        self.ca_file, self.cert_file, self.key_file = (
            self.directory / name for name in ("ca.crt", "tls.crt", "tls.key")
        )
        self.ca.cert_pem.write_to_path(self.ca_file)
        certificate = self.ca.issue_cert(*SERVER_NAMES)
        certificate.cert_chain_pems[0].write_to_path(self.cert_file)
        certificate.private_key_pem.write_to_path(self.key_file)

        if not (objects or kubeconfig):
            kubeconfig = install_rbac(plane)
        sources = {"--config": config, "--objects": objects, "--kubeconfig": kubeconfig}
        self._args = [*(f"{flag}={value}" for flag, value in sources.items() if value), *args]

    def _arguments(self):
        files = f"--tls-cert={self.cert_file}", f"--tls-key={self.key_file}"
        return ["serve", f"--port={self.port}", *files, *self._args]

    def review(self, route, admission_review):
        """Posts straight to the server, on a new connection."""
        with urllib3.HTTPSConnectionPool("127.0.0.1", self.port, ca_certs=str(self.ca_file)) as pool:
            return Response.of(pool.request("POST", route, json=admission_review, retries=False, timeout=30))
