"""etcd, kube-apiserver and kube-controller-manager on loopback. There is no scheduler and no kubelet."""

import json
import secrets
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import trustme
import urllib3

from tests.harness import crds
from tests.harness.api import METADATA_ONLY, Api, ref
from tests.harness.kubernetes import Kubernetes
from tests.harness.processes import Process, answers, free_port, wait_until
from tests.harness.tools import tool

CONTROLLERS = "job,garbagecollector,serviceaccount,namespace,replicaset,deployment,statefulset"
PERSON = "admin"
OPERATOR = "system:serviceaccount:operators:job-operator"
CONTROLLER_MANAGER = "system:kube-controller-manager"
CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


def _crd(name):
    return ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", name)


class ControlPlane:
    def __init__(
        self,
        crds=True,
        controllers=True,
        watch_cache=True,
        minimal_crds=False,
        api_server_flags=(),
        more_controllers=(),
        kubernetes=None,
    ):
        self.kubernetes = kubernetes or Kubernetes.chosen()
        self._api_server_flags = api_server_flags
        self._controllers = ",".join([CONTROLLERS, *self.kubernetes.controllers, *more_controllers])
        self._minimal_crds = minimal_crds
        self._wants_crds, self._wants_controllers, self._watch_cache = crds, controllers, watch_cache
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self._etcd_url = f"http://127.0.0.1:{free_port()}"
        self._tokens = {user: secrets.token_hex() for user in (PERSON, OPERATOR, CONTROLLER_MANAGER)}
        self._cleanup = ExitStack()

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def client(self, token):
        api = Api(self.url, self.ca_file, token)
        self._cleanup.callback(api.close)
        return api

    def kubeconfig(self, token):
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "local",
            "contexts": [{"name": "local", "context": {"cluster": "local", "user": "local"}}],
            "clusters": [
                {"name": "local", "cluster": {"server": self.url, "certificate-authority": str(self.ca_file)}}
            ],
            "users": [{"name": "local", "user": {"token": token}}],
        }
        path = self.directory / f"kubeconfig-{secrets.token_hex(3)}"
        path.write_text(json.dumps(config))
        return path

    def service_account_token(self, namespace, name):
        path = f"/api/v1/namespaces/{namespace}/serviceaccounts/{name}/token"
        # A week, so that a demo left running keeps working.
        request = {"spec": {"expirationSeconds": 7 * 24 * 3600}}
        return self.admin.request("POST", path, request).check()["status"]["token"]

    def kubectl(self, *args, stdin=None):
        flags = [f"--kubeconfig={self.admin_kubeconfig}", f"--cache-dir={self.directory / 'kubectl'}"]
        return subprocess.run([tool("kubectl"), *flags, *args], input=stdin, capture_output=True, text=True)

    def create_namespace(self, name=None, labels=None):
        name = name or f"test-{secrets.token_hex(4)}"
        metadata = {"name": name, "labels": labels or {}}
        self.admin.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}).check()
        # Pods are refused until this exists, and its controller may be off or behind.
        self.admin.apply(ref("v1", "ServiceAccount", "default", name)).check()
        return name

    def install_crds(self, *names):
        """By name, such as queues.scheduling.volcano.sh; all of them when none is given."""
        names = names or (tuple(crds.BY_NAME) if self._minimal_crds else crds.NAMES)
        definition = crds.minimal_definition if self._minimal_crds else crds.definition
        for name in names:
            self.admin.create(definition(name)).check()
        self._wait_until_served(names, True)

    @contextmanager
    def not_serving(self, groups):
        """Hides API groups for the length of a `with` block. Their objects come back afterwards."""
        listed = self.admin.request("GET", CRDS, accept=METADATA_ONLY).check()["items"] if groups else []
        names = [name for crd in listed if (name := crd["metadata"]["name"]).partition(".")[2] in groups]
        versions = {
            name: self.admin.request("GET", f"{CRDS}/{name}").check()["spec"]["versions"] for name in names
        }

        def serve(served):
            for name, original in versions.items():
                changed = [each | {"served": served and each["served"]} for each in original]
                self.admin.patch(_crd(name), {"spec": {"versions": changed}}).check()
            self._wait_until_served(names, served)

        try:
            serve(False)
            yield
        finally:
            serve(True)

    def remove_crd(self, name):
        crd = _crd(name)
        self.admin.delete(crd).check()
        wait_until(lambda: not self.admin.get(crd).ok and not self._serves(name), f"{name} to go")

    def start_api_server(self):
        self.api_server = self._run(
            "kube-apiserver",
            f"--etcd-servers={self._etcd_url}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={self.port}",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--tls-cert-file=serving.pem",
            "--tls-private-key-file=serving.pem",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--service-account-issuer=https://localhost",
            "--service-account-key-file=service-accounts.key",
            "--service-account-signing-key-file=service-accounts.key",
            f"--watch-cache={self._watch_cache}",
            *self._api_server_flags,
        )
        self.api_server.wait_until_ready(lambda: answers(lambda: self.admin.request("GET", "/readyz")))

    def stop_api_server(self):
        self.api_server.end()

    def restart_api_server(self):
        self.stop_api_server()
        self.start_api_server()

    def compact(self):
        """Drops etcd's history. With the watch cache off, any earlier resourceVersion then gets a 410."""
        for _ in range(2):  # a watch resumes at the revision after the one that it last saw
            written = self.admin.create(
                {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"generateName": "compaction-"}}
            ).check()
        request = {"revision": written["metadata"]["resourceVersion"], "physical": True}
        response = urllib3.request("POST", f"{self._etcd_url}/v3/kv/compaction", json=request)
        if response.status != 200:
            raise RuntimeError(f"etcd refused to compact: {response.data!r}")

    def _start(self):
        self.directory = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="gangkeeper-")))
        self._write_credentials()
        self.admin = self.client(self._tokens[PERSON])
        self.controller = self.client(self._tokens[OPERATOR])
        self.admin_kubeconfig = self.kubeconfig(self._tokens[PERSON])
        self._start_etcd()
        self.start_api_server()
        wait_until(lambda: self.admin.get(ref("v1", "Namespace", "default")).ok, "the default namespace")
        # CRDs first: the garbage collector looks for new kinds only every 30 s.
        if self._wants_crds:
            self.install_crds()
        if self._wants_controllers:
            self._start_controllers()
        self.create_namespace("default")

    def _write_credentials(self):
        ca = trustme.CA()
        self.ca_file = self.directory / "ca.crt"
        ca.cert_pem.write_to_path(self.ca_file)
        serving = ca.issue_cert("127.0.0.1", "localhost")
        serving.private_key_and_cert_chain_pem.write_to_path(self.directory / "serving.pem")
        trustme.CA().private_key_pem.write_to_path(self.directory / "service-accounts.key")
        rows = [f"{token},{user},{user},system:masters\n" for user, token in self._tokens.items()]
        (self.directory / "tokens.csv").write_text("".join(rows))

    def _start_etcd(self):
        peer_url = f"http://127.0.0.1:{free_port()}"
        etcd = self._run(
            "etcd",
            "--data-dir=etcd",
            "--unsafe-no-fsync",
            f"--listen-client-urls={self._etcd_url}",
            f"--advertise-client-urls={self._etcd_url}",
            f"--listen-peer-urls={peer_url}",
            f"--initial-advertise-peer-urls={peer_url}",
            f"--initial-cluster=default={peer_url}",
        )
        health = f"{self._etcd_url}/health"
        etcd.wait_until_ready(lambda: answers(lambda: urllib3.request("GET", health, retries=False)))

    def _start_controllers(self):
        manager = self._run(
            "kube-controller-manager",
            f"--kubeconfig={self.kubeconfig(self._tokens[CONTROLLER_MANAGER])}",
            f"--controllers={self._controllers}",
            "--secure-port=0",
            "--leader-elect=false",
            "--kube-api-qps=200",
            "--kube-api-burst=400",
        )
        made_by_a_controller = ref("v1", "ServiceAccount", "default", "kube-public")
        manager.wait_until_ready(lambda: self.admin.get(made_by_a_controller).ok)

    def _run(self, program, *flags):
        if program == "etcd":
            command = [tool(program)]
        else:
            command = [self.kubernetes.program(program), *self.kubernetes.flags(program)]
        process = Process([*command, *flags], self.directory / f"{program}.log", cwd=self.directory)
        self._cleanup.callback(process.end)
        return process

    def _wait_until_served(self, names, served):
        for name in names:
            wait_until(lambda name=name: self._serves(name) == served, f"{name} to have served={served}")

    def _serves(self, crd_name):
        plural, _, group = crd_name.partition(".")
        discovery = self.admin.request("GET", f"/apis/{group}")
        for version in discovery.body["versions"] if discovery.ok else []:
            path = f"/apis/{version['groupVersion']}"
            resources = self.admin.request("GET", path)
            if resources.ok and any(entry["name"] == plural for entry in resources.body["resources"]):
                return self.admin.request("GET", f"{path}/{plural}").ok
        return False
