"""Reads kubeconfig files as kubectl does. The client library's own reader merges them differently."""

import json
import os
from pathlib import Path

import yaml
from msgspec import Struct

from webhook.cluster.errors import NoCredentials
from webhook.model.fields import Json, items, mapping, text
from webhook.wording import did_you_mean, quoted

DEFAULT_KUBECONFIG = "~/.kube/config"
_FILE_FIELDS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")


class KubeContext(Struct, frozen=True):
    name: str
    namespace: str
    cluster: Json
    user: Json
    """Only the credentials that kubectl would use."""


def read_context(paths: str, name: str | None) -> KubeContext:
    """The named context, or else the current one. Of several files, the first that has a thing wins."""
    parts = [paths] if os.path.exists(paths) else paths.split(os.pathsep)
    files = [Path(path) for part in parts if os.path.exists(path := os.path.expanduser(part))]
    if not files:
        raise NoCredentials(f"no kubeconfig at {paths}; pass --kubeconfig or set KUBECONFIG")
    configs = {file: _read(file) for file in files}
    name = name or next(filter(None, (text(config, "current-context") for config in configs.values())), "")
    if not name:
        raise NoCredentials(f"cannot use {paths}: it has no current context; pass --context")
    contexts, clusters, users = (_merged(configs, entry) for entry in ("context", "cluster", "user"))
    if name not in contexts:
        hint = did_you_mean(name, contexts)
        raise NoCredentials(f"cannot use {paths}: it has no context {quoted(name)}.{hint}")
    context = contexts[name]
    cluster = clusters.get(text(context, "cluster"), {})
    if not text(cluster, "server"):
        raise NoCredentials(f"cannot use {paths}: context {quoted(name)} names no cluster that has a server")
    user = _as_kubectl_uses(users.get(text(context, "user"), {}), cluster)
    return KubeContext(name, text(context, "namespace"), cluster, user)


def _read(file: Path) -> Json:
    try:
        data = file.read_bytes()
        try:
            config = json.loads(data)
        except ValueError:
            config = yaml.safe_load(data)
    except OSError as error:
        raise NoCredentials(f"cannot read {file}: {error.strerror}") from error
    except Exception as error:
        # A parser's own message may quote a secret.
        mark = error.problem_mark if isinstance(error, yaml.MarkedYAMLError) else None
        where = f" at line {mark.line + 1}" if mark else ""
        raise NoCredentials(f"cannot use {file}: broken YAML{where}") from error
    if not isinstance(config, dict | None):
        raise NoCredentials(f"cannot use {file}: not a valid kubeconfig")
    return config or {}


def _merged(configs: dict[Path, Json], entry: str) -> dict[str, Json]:
    """The clusters, users or contexts, by name."""
    merged: dict[str, Json] = {}
    for file, config in configs.items():
        for _, named in items(config, f"{entry}s"):
            merged.setdefault(text(named, "name"), _resolved(mapping(named, entry), file.absolute().parent))
    return merged


def _resolved(written: Json, folder: Path) -> Json:
    """Without blank fields, and with paths that start from the folder of the file that has them."""
    fields = {key: value for key, value in written.items() if value}
    fields |= {key: str(folder / path) for key in _FILE_FIELDS if (path := text(fields, key))}
    if os.sep in (command := text(mapping(fields, "exec"), "command")):
        fields["exec"] = fields["exec"] | {"command": str(folder / command)}
    return fields


def _as_kubectl_uses(user: Json, cluster: Json) -> Json:
    if not text(cluster, "server").startswith("https:"):
        # No secret is sent in the clear.
        return {key: value for key, value in user.items() if str(key).partition("-")[0] == "as"}
    unused = set()
    if user.keys() & {"token", "tokenFile", "username", "client-certificate", "client-certificate-data"}:
        unused.add("exec")
    if os.path.isfile(text(user, "tokenFile")):
        unused.add("token")
    return {key: value for key, value in user.items() if key not in unused}
