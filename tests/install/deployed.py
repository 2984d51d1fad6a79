"""Runs an installed gangkeeper. With no kubelet, the tests start the server and route calls to it."""

import base64
import json

from tests.harness import ROOT
from tests.harness.api import ref
from tests.harness.registration import ADMISSION, CONFIGURATION_KINDS, NAMESPACE, wait_for_configurations
from tests.harness.watcher import Watcher
from tests.harness.webhook import Webhook
from tests.install.support import WATCH, pod_spec

OVERLAYS = ROOT / "manifests" / "overlays"
SERVICE = ref("v1", "Service", "gangkeeper", NAMESPACE)


def run(plane, command, stdin=None):
    """A kubectl command that succeeds without a warning."""
    result = plane.kubectl(*command.split()[1:], stdin=stdin)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def configurations(plane):
    return [plane.admin.get(ref(ADMISSION, kind, "gangkeeper")).check() for kind in CONFIGURATION_KINDS]


def edit_webhooks(plane, change):
    for configuration in configurations(plane):
        for webhook in configuration["webhooks"]:
            change(webhook["clientConfig"])
        plane.admin.replace(configuration).check()


def route_to(plane, server):
    """Until then, send nothing that reaches gangkeeper: the API server would dial a ClusterIP."""
    plane.admin.delete(SERVICE).check()
    plane.admin.create(SERVICE | {"spec": {"type": "ExternalName", "externalName": "localhost"}}).check()
    edit_webhooks(plane, lambda client: client["service"].update(port=server.port))
    wait_for_configurations(plane)


def server_as_deployed(plane):
    """Not yet started. It has the Deployment's account and arguments, and the files of its volumes."""
    kubeconfig, flags = _as_deployed(plane, NAMESPACE, "gangkeeper", "serve")
    return Webhook(kubeconfig=kubeconfig, args=flags)


def watcher_as_deployed(plane, namespace=NAMESPACE):
    """The same for `watch`. In a pod, it would learn its namespace from its account."""
    kubeconfig, flags = _as_deployed(plane, namespace, WATCH, "watch")
    config = json.loads(kubeconfig.read_text())
    config["contexts"][0]["context"]["namespace"] = namespace
    kubeconfig.write_text(json.dumps(config))
    return Watcher(kubeconfig, *flags)


def _as_deployed(plane, namespace, deployment, expected_command):
    spec = pod_spec(
        [plane.admin.get(ref("apps/v1", "Deployment", deployment, namespace)).check()], deployment
    )
    root = plane.directory / plane.create_namespace()
    [container] = spec["containers"]
    for mount in container["volumeMounts"]:
        folder = root / mount["mountPath"].lstrip("/")
        folder.mkdir(parents=True)
        [volume] = (each for each in spec["volumes"] if each["name"] == mount["name"])
        for name, content in volume_files(plane, namespace, volume).items():
            (folder / name).write_bytes(content)
    command, *flags = container["args"]
    assert command == expected_command
    token = plane.service_account_token(namespace, spec["serviceAccountName"])
    return plane.kubeconfig(token), [f.replace("=/", f"={root}/") for f in flags]


def volume_files(plane, namespace, volume):
    if "secret" in volume:
        secret = plane.admin.get(ref("v1", "Secret", volume["secret"]["secretName"], namespace)).check()
        return {name: base64.b64decode(content) for name, content in secret["data"].items()}
    config_map = plane.admin.get(ref("v1", "ConfigMap", volume["configMap"]["name"], namespace)).check()
    return {name: content.encode() for name, content in config_map["data"].items()}
