"""The generated manifests, as the text of their files."""

import json

import yaml

from webhook.model.fields import Json
from webhook.registration.policy_schema import policy_schema
from webhook.registration.role import cluster_role, watch_roles
from webhook.registration.webhooks import webhook_configurations

_HEADER = "# Generated from the registries by `make generate`. Don't edit.\n"


class _ReadableDumper(yaml.SafeDumper):
    """Writes no anchors, and writes an expression of several lines as a block."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, style="|" if "\n" in data else None)


_ReadableDumper.add_representer(str, _ReadableDumper.represent_str)


def _as_yaml(*objects: Json) -> str:
    return _HEADER + yaml.dump_all(
        objects, Dumper=_ReadableDumper, sort_keys=False, default_flow_style=None, width=200
    )


def manifest_files() -> dict[str, str]:
    """What each file should hold, by its path below `manifests/`."""
    texts = {
        "webhooks.yaml": _as_yaml(*webhook_configurations()),
        "role.yaml": _as_yaml(cluster_role()),
        "watch/role.yaml": _as_yaml(*watch_roles()),
    }
    # Helm can't read a file outside its chart, so the chart has copies.
    return {f"{folder}/{name}": text for folder in ("base", "helm/files") for name, text in texts.items()}


def with_policy_schema(values_schema: str) -> str:
    """The text of the chart's values.schema.json, with its `policy` brought up to date."""
    schema = json.loads(values_schema)
    schema["properties"]["policy"] = policy_schema()
    return json.dumps(schema, indent=2) + "\n"
