"""Runs a kubeconfig's exec plugin as kubectl does. The client library's way hides the plugin's prompts."""

import asyncio
import base64
import json
import os
import sys
from pathlib import Path

from webhook.cluster.errors import NoCredentials
from webhook.model.fields import Json, items, mapping, text, texts
from webhook.wording import printable, quoted

_CLUSTER_FIELDS = (
    *("server", "tls-server-name", "insecure-skip-tls-verify"),
    *("certificate-authority-data", "proxy-url", "disable-compression"),
)
_EXTENSION = "client.authentication.k8s.io/exec"
_CLEAR_LINE = "\r\x1b[K"
_STDIN, _STDERR = 0, 2


async def log_in(plugin: Json, cluster: Json) -> Json:
    """The plugin's token, client certificate or both, as the fields of a kubeconfig's user."""
    command, version = text(plugin, "command"), text(plugin, "apiVersion")
    if not command or not version:
        raise NoCredentials("its exec plugin needs both `command` and `apiVersion`")
    name, mode = f"the exec plugin {quoted(command)}", text(plugin, "interactiveMode")
    interactive = mode != "Never" and os.isatty(_STDIN)
    if mode == "Always" and not interactive:
        raise NoCredentials(f"{name} has `interactiveMode: Always`, and standard input is not a terminal")

    spec: Json = {"interactive": interactive}
    if plugin.get("provideClusterInfo") is True:
        spec["cluster"] = _cluster_info(cluster)
    request = {"apiVersion": version, "kind": "ExecCredential", "spec": spec}
    environment = {
        **os.environ,
        **{text(each, "name"): text(each, "value") for _, each in items(plugin, "env")},
        "KUBERNETES_EXEC_INFO": json.dumps(request, default=str),
    }
    try:
        code, output = await _run([command, *texts(plugin, "args")], environment, interactive)
    except OSError as error:
        hint = printable(" ".join(text(plugin, "installHint").split()))
        raise NoCredentials(f"cannot run {name}: {error.strerror}. {hint}".rstrip()) from error
    if code:
        raise NoCredentials(f"{name} failed with exit code {code}")
    if not (user := _credentials_in(output, version)):
        # The output isn't quoted, since it may hold a secret.
        raise NoCredentials(f"{name} printed no ExecCredential of {version} with a token or a certificate")
    return user


def _cluster_info(cluster: Json) -> Json:
    info = {field: cluster[field] for field in _CLUSTER_FIELDS if field in cluster}
    if path := text(cluster, "certificate-authority"):
        info.setdefault("certificate-authority-data", base64.b64encode(Path(path).read_bytes()).decode())
    extensions = {text(each, "name"): each.get("extension") for _, each in items(cluster, "extensions")}
    return info | {"config": extensions.get(_EXTENSION)}


async def _run(command: list[str], environment: dict[str, str], interactive: bool) -> tuple[int, bytes]:
    """The plugin writes straight to our standard error, since it may wait for an answer to what it wrote."""
    if os.isatty(_STDERR):
        # A login can run out in the middle of a command's progress line.
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
    process = await asyncio.create_subprocess_exec(
        *command,
        env=environment,
        # A pipe on standard input carries the user's manifests.
        stdin=None if interactive else asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        output, _ = await process.communicate()
        return await process.wait(), output
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


def _credentials_in(output: bytes, version: str) -> Json:
    try:
        answer = json.loads(output)
    except ValueError:
        return {}
    if not isinstance(answer, dict) or answer.get("apiVersion") != version:
        return {}
    status = mapping(answer, "status")
    user = {"token": token} if (token := text(status, "token")) else {}
    certificate, key = text(status, "clientCertificateData"), text(status, "clientKeyData")
    if certificate and key:
        user["client-certificate-data"] = base64.b64encode(certificate.encode()).decode()
        user["client-key-data"] = base64.b64encode(key.encode()).decode()
    return user
