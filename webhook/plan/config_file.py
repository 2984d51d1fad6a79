"""A scheduler's own configuration file, in the ConfigMap that the policy names."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import yaml
from msgspec import Struct

from webhook.model.fields import Json, mapping, text
from webhook.model.record import Key, Kind, Meta, Record
from webhook.model.value import Basis
from webhook.plan.context import Context

R = TypeVar("R", bound=Record)

# Real configurations are a few kilobytes. The limit keeps a huge one from stalling reviews.
_MAX_LENGTH = 64 * 1024
_MAX_OPENINGS = 500


def _parse(written: str) -> Json:
    # The pure loader raises on deep nesting, where the C one, which is ten times as fast, would crash.
    is_shallow = sum(map(written.count, "[{?")) + written.count("- ") < _MAX_OPENINGS
    try:
        loader = yaml.CSafeLoader if is_shallow else yaml.SafeLoader
        config = yaml.load(written, loader) if len(written) <= _MAX_LENGTH else None
    except Exception:  # A tag such as `!!int many` raises whatever its constructor does.
        return {}
    return config if isinstance(config, dict) else {}


class StoredYaml(Struct, frozen=True, kw_only=True):
    """YAML in a ConfigMap."""

    name: str
    """Its key in the ConfigMap."""
    read: Callable[[Json, Meta], Record | None]
    """None for a document that is no such configuration."""
    essentials: Callable[[Json], Json]
    """Only what `read` takes. The rest can hold a password."""

    def pared(self, written: str) -> str:
        return yaml.safe_dump(self.essentials(_parse(written)), sort_keys=False)


class ConfigFile(StoredYaml, frozen=True, kw_only=True):
    policy_key: str
    """The key of the policy file that names its ConfigMap."""

    def key(self, context: Context) -> Key:
        return context.catalog.config_map, *context.policy.config_maps[self.policy_key]

    def find(self, context: Context, expected: type[R]) -> tuple[R | None, Basis]:
        """What is known without a live read, and the basis that has it read before a denial."""
        if expected not in context.memo:
            key = self.key(context)
            record = context.lookups.peek(key)
            context.memo[expected] = (
                record if isinstance(record, expected) else None,
                context.lookups.basis(key),
            )
        found: tuple[R | None, Basis] = context.memo[expected]
        return found


def config_map_kind(files: Sequence[StoredYaml]) -> Kind:
    """A ConfigMap's record is that of the configuration in it, or else a bare one."""

    def read(obj: Json, meta: Meta) -> Record:
        data = mapping(obj, "data")
        found = (each.read(_parse(text(data, each.name)), meta) for each in files)
        return next(filter(None, found), Record(meta=meta))

    return Kind(group="", name="ConfigMap", plural="configmaps", versions=("v1",), read=read, custom=False)
