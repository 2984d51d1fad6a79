"""What all programs share: a folder to come from, and a way to run beside the control plane."""

import base64
import copy
import json
import os
import socket
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import trustme
import yaml

from tests.conformance.documents import merged
from tests.conformance.programs.listeners import exposed_addresses
from tests.harness import read_objects
from tests.harness.api import ref
from tests.harness.processes import Process, free_port
from tests.harness.registration import CONFIGURATION_KINDS

RBAC = "rbac.authorization.k8s.io/v1"


@dataclass(frozen=True)
class Program:
    """A subclass's fields are the settings in which stages differ."""

    name: ClassVar[str]
    """Of its folder."""
    namespace: ClassVar[str]
    binaries: ClassVar[tuple[str, ...]]
    kinds: ClassVar[tuple[str, ...]] = ()
    """The job kinds that it runs, as `kind_of` spells them."""
    needs: ClassVar[tuple[str, ...]] = ()
    """Other programs, by name."""

    def definitions(self, release):
        return release.objects("CustomResourceDefinition")

    def start(self, host):
        raise NotImplementedError


class Release:
    """One program's folder."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def lacks(self, program):
        wanted = ["VERSION", "manifests", *(f"bin/{binary}" for binary in program.binaries)]
        return [f"{self.folder.name}/{path}" for path in wanted if not (self.folder / path).exists()]

    @property
    def version(self):
        return (self.folder / "VERSION").read_text().strip()

    @property
    def patches(self):
        file = self.folder / "PATCHES"
        return file.read_text().strip().splitlines() if file.exists() else []

    def objects(self, *kinds):
        return [copy.deepcopy(obj) for obj in self._manifests if obj["kind"] in kinds]

    def object(self, kind, name):
        [found] = (obj for obj in self.objects(kind) if obj["metadata"]["name"] == name)
        return found

    @cached_property
    def _manifests(self):
        found = []
        for file in sorted((self.folder / "manifests").iterdir()):
            documents = [json.loads(file.read_text())] if file.suffix == ".json" else read_objects(file)
            found += [item for each in documents for item in each.get("items", [each])]
        return found


class Host:
    """What a program has in place of its pods: a directory, a certificate, an account and a port."""

    def __init__(self, venue, name, namespace, release=None):
        self.venue, self.release, self.namespace = venue, release, namespace
        self.admin = venue.plane.admin
        self.port = free_port()
        self.directory = venue.plane.directory / name
        # Where controller-runtime looks, given TMPDIR.
        self.certificates = self.directory / "k8s-webhook-server" / "serving-certs"
        self.certificates.mkdir(parents=True)
        self._name = name
        self._ca = trustme.CA()
        serving = self._ca.issue_cert("127.0.0.1")
        self._ca.cert_pem.write_to_path(self.certificates / "ca.crt")
        serving.cert_chain_pems[0].write_to_path(self.certificates / "tls.crt")
        serving.private_key_pem.write_to_path(self.certificates / "tls.key")
        venue.plane.create_namespace(namespace)

    @cached_property
    def token(self):
        return self.account(self._name, "cluster-admin")

    @cached_property
    def kubeconfig(self):
        return self.venue.plane.kubeconfig(self.token)

    def account(self, name, cluster_role):
        """A ServiceAccount's token: that is how gangkeeper tells a controller from a person."""
        self.admin.apply(ref("v1", "ServiceAccount", name, self.namespace)).check()
        binding = ref(RBAC, "ClusterRoleBinding", f"conformance-{name}") | {
            "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": cluster_role},
            "subjects": [{"kind": "ServiceAccount", "name": name, "namespace": self.namespace}],
        }
        self.admin.apply(binding).check()
        return self.venue.plane.service_account_token(self.namespace, name)

    def write(self, name, document):
        path = self.directory / name
        path.write_text(document if isinstance(document, str) else yaml.safe_dump(document))
        return path

    def shipped_config(self, config_map, key):
        return yaml.safe_load(self.release.object("ConfigMap", config_map)["data"][key])

    def manager_config(self, shipped, **changes):
        """The configuration file of a controller-runtime manager, moved to loopback."""
        local = {
            "health": {"healthProbeBindAddress": "127.0.0.1:0"},
            "metrics": {"bindAddress": "0"},
            "webhook": {"host": "127.0.0.1", "port": self.port, "certDir": str(self.certificates)},
            "leaderElection": {"leaderElect": False},
            "internalCertManagement": {"enable": False},
        }
        return self.write("config.yaml", merged(merged(shipped, local), changes))

    def register_webhooks(self, by_service=False):
        """`by_service` is for a program that issues its own certificate, for its Service's name."""
        for configuration in self.release.objects(*CONFIGURATION_KINDS):
            configuration["metadata"].pop("annotations", None)
            for webhook in configuration["webhooks"]:
                service = webhook["clientConfig"]["service"]
                if by_service:
                    self.alias(service["name"])
                    service["port"] = self.port
                else:
                    webhook["clientConfig"] = {
                        "url": f"https://127.0.0.1:{self.port}{service['path']}",
                        "caBundle": base64.b64encode(self._ca.cert_pem.bytes()).decode(),
                    }
            self.admin.create(configuration).check()

    def alias(self, service):
        """With a ClusterIP, the API server would dial an address that is not on this machine."""
        spec = {"type": "ExternalName", "externalName": "localhost"}
        self.admin.apply(ref("v1", "Service", service, self.namespace) | {"spec": spec}).check()

    def show_flags(self, deployment, flags):
        """Stores the operator's Deployment, paused, since that is where gangkeeper can read its flags."""
        shipped = self.release.object("Deployment", deployment)
        template = shipped["spec"]["template"]
        first = template["spec"]["containers"][0]
        container = {key: first[key] for key in ("name", "image", "command") if key in first}
        subcommand = [word for word in first.get("args", [])[:2] if word in ("controller", "start")]
        shown = ref("apps/v1", "Deployment", deployment, self.namespace)
        shown["metadata"]["labels"] = shipped["metadata"].get("labels", {})
        shown["spec"] = {
            "paused": True,
            "selector": shipped["spec"]["selector"],
            "template": {
                "metadata": {"labels": template["metadata"]["labels"]},
                "spec": {"containers": [container | {"args": [*subcommand, *flags]}]},
            },
        }
        self.admin.create(shown).check()

    def run(self, binary, *flags, env=None, serves=False):
        """`serves` waits for its webhook's port."""
        path = binary if isinstance(binary, Path) else self.release.folder / "bin" / binary
        environment = {
            "PATH": os.defpath,
            "HOME": self.directory,
            "TMPDIR": self.directory,
            "KUBECONFIG": self.kubeconfig,
            "NAMESPACE": self.namespace,
            "WEBHOOK_PORT": self.port,
            # Go sends all but loopback traffic here, so no program dials a pod or a Service.
            "HTTP_PROXY": self.venue.pod_network.url,
            "HTTPS_PROXY": self.venue.pod_network.url,
        } | (env or {})
        process = Process(
            [path.absolute(), *flags],
            self.venue.logs / f"{self._name}.{path.name}.log",
            cwd=self.directory,
            env={name: str(value) for name, value in environment.items()},
        )
        self.venue.adopt(process)
        if serves:
            process.wait_until_ready(self._is_listening)
        require_loopback(process)
        return process

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def require_loopback(process):
    if exposed := exposed_addresses(process.pid):
        process.end()
        raise RuntimeError(f"{process.log_file.stem} listens beyond loopback, on {', '.join(exposed)}")
