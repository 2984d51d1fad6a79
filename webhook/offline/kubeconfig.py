"""The namespace in which kubectl would put an object that names none."""

import os
from pathlib import Path

import yaml

from webhook.model.fields import Json, items, mapping, text


def context_namespace(kubeconfig: str | None) -> str:
    """Blank if the current context sets none. Of several files, the first that has a thing wins."""
    paths = kubeconfig or os.environ.get("KUBECONFIG") or "~/.kube/config"
    configs = [_read(path) for part in paths.split(os.pathsep) if (path := Path(part).expanduser()).is_file()]
    current = next(filter(None, (text(config, "current-context") for config in configs)), "")
    contexts = (entry for config in configs for _, entry in items(config, "contexts"))
    named = next((entry for entry in contexts if text(entry, "name") == current), {})
    return text(mapping(named, "context"), "namespace")


def _read(path: Path) -> Json:
    config = yaml.safe_load(path.read_bytes())
    return config if isinstance(config, dict) else {}
