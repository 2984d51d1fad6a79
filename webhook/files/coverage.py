"""A snapshot's first item, which says what the rest covers. snapshot/README.md has the format."""

from datetime import datetime

import msgspec
from msgspec import Struct

from webhook.model.fields import Json
from webhook.model.record import Key, Kind
from webhook.wording import quoted

GROUP, KIND = "gangkeeper.io", "Snapshot"
API_VERSION = f"{GROUP}/v1"
"""A new field needs no new version, since unknown ones are passed over. A new meaning does."""
EVERY_NAMESPACE = "*"


class SavedPolicy(Struct, frozen=True, rename="camel", omit_defaults=True):
    config_map: str
    """NAMESPACE/NAME."""
    values: Json | None = None
    reason: str = ""
    """Why there are no values, as a clause."""


class Coverage(Struct, kw_only=True, rename="camel"):
    """Kinds are spelled as `Kind.resource` does."""

    taken_at: datetime
    written_by: str = ""
    listed: dict[str, list[str]]
    """For each kind that was asked for: the namespaces in which it was listed in full, perhaps none."""
    read_by_name: dict[str, list[str]] = {}
    """Each NAME or NAMESPACE/NAME that the API server answered for, with the object or that it has none."""
    not_served: list[str] = []
    missing: dict[str, str] = {}
    """Why a kind wasn't read as far as was asked. It is for people."""
    policy: SavedPolicy | None = None

    def lists(self, kind: Kind, namespace: str) -> bool:
        """A blank namespace stands for all."""
        namespaces = self.listed.get(kind.resource, ())
        return EVERY_NAMESPACE in namespaces or namespace in namespaces

    def covers(self, key: Key) -> bool:
        """Whether the snapshot would have this object if it had existed."""
        return self.lists(*key[:2]) or address(key) in self.read_by_name.get(key[0].resource, ())

    def as_item(self) -> Json:
        head = {"apiVersion": API_VERSION, "kind": KIND, "metadata": {"name": "coverage"}}
        fields: Json = msgspec.to_builtins(self)
        return head | fields


def address(key: Key) -> str:
    _, namespace, name = key
    return f"{namespace}/{name}" if namespace else name


def read_coverage(item: Json) -> Coverage:
    """Raises `ValueError`, with a message."""
    if item["apiVersion"] != API_VERSION:
        raise ValueError(
            f"this snapshot's format is {quoted(item['apiVersion'])}, and this release reads {API_VERSION}. "
            "Use the release that wrote it."
        )
    try:
        return msgspec.convert(item, Coverage)
    except msgspec.ValidationError as error:
        said = str(error).replace("`$.", "`")
        raise ValueError(f"this {KIND} item is not as gangkeeper snapshot wrote it: {said}.") from error
