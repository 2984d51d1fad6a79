"""Reads untrusted JSON. A value of the wrong type reads as absent, so no reader can raise."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

Json = dict[str, Any]
T = TypeVar("T")


class Setting(Struct, Generic[T], frozen=True, gc=False):
    """A value, and the field in which its author wrote it, as in `spec.tasks[0].replicas`."""

    value: T
    field: str


def mapping(parent: Json, key: str) -> Json:
    value = parent.get(key)
    return value if isinstance(value, dict) else {}


def nested(parent: Json, *path: str) -> Json:
    for key in path:
        parent = mapping(parent, key)
    return parent


def items(parent: Json, key: str) -> list[tuple[int, Json]]:
    """The objects in a list, each with its position."""
    values, found = parent.get(key), []
    if isinstance(values, list):
        for index, value in enumerate(values):
            if isinstance(value, dict):
                found.append((index, value))
    return found


def text(parent: Json, key: str) -> str:
    value = parent.get(key)
    return value if isinstance(value, str) else ""


def texts(parent: Json, key: str) -> tuple[str, ...]:
    values = parent.get(key)
    return tuple(value for value in values if isinstance(value, str)) if isinstance(values, list) else ()


def whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if type(value) is int and abs(value) < 2**63 else None


def count(parent: Json, key: str, default: int | None) -> int | None:
    """A number of pods: `default` when omitted, and None (unknown) when it makes no sense."""
    value = parent.get(key)
    if value is None:
        return default
    number = whole(value)
    return number if number is not None and number >= 0 else None


def parse_int(value: str) -> int | None:
    """An integer in a label or annotation, as Go's strconv reads it."""
    digits = value[1:] if value[:1] in ("+", "-") else value
    return int(value) if digits.isascii() and digits.isdigit() and len(digits) <= 18 else None


def setting(parent: Json, key: str, path: str) -> Setting[str] | None:
    """The name in the field `path` + `key`, unless it is blank."""
    value = parent.get(key)
    return Setting(value, path + key) if value and isinstance(value, str) else None


def is_authored(metadata: Json, spec_key: str) -> bool:
    """Whether a client sent this field of the spec, as opposed to the API server filling it in."""
    return any(
        f"f:{spec_key}" in nested(entry, "fieldsV1", "f:spec")
        for _, entry in items(metadata, "managedFields")
    )


class MetadataKey(Struct, frozen=True, eq=False):
    section: str
    """`labels` or `annotations`."""
    key: str

    def field(self, path: str = "") -> str:
        return f"{path}metadata.{self.section}[{self.key}]"

    def text(self, holder: Json) -> str:
        return text(mapping(mapping(holder, "metadata"), self.section), self.key)

    def read(self, holder: Json, path: str = "") -> Setting[str] | None:
        value = self.text(holder)
        return Setting(value, self.field(path)) if value else None


def label(key: str) -> MetadataKey:
    return MetadataKey("labels", key)


def annotation(key: str) -> MetadataKey:
    return MetadataKey("annotations", key)
