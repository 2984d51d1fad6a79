"""Reads untrusted JSON. A value of the wrong type reads as absent, so no reader can raise.

These functions also say what type each field has: a file is checked by listening to them while it is read.
"""

from collections.abc import Callable
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from webhook.model.value import Value

Json = dict[str, Any]

# Lists that are judged have lower limits of their own. This one is for the rest, such as owner references.
MAX_ITEMS = 32_768


class Expected(Enum):
    MAP = auto()
    LIST = auto()
    TEXT = auto()
    FLAG = auto()
    WHOLE = auto()
    QUANTITY = auto()


WRONG_TYPE_LISTENER: ContextVar[Callable[[object, Expected], None] | None] = ContextVar(
    "wrong_type_listener", default=None
)


def wrong_type(value: object, expected: Expected) -> None:
    """Call it as soon as the value is taken from its map, or from its list."""
    if value is not None and (listener := WRONG_TYPE_LISTENER.get()):
        listener(value, expected)


def mapping(parent: Json, key: str) -> Json:
    value = parent.get(key)
    if value is not None:
        if isinstance(value, dict):
            return value
        wrong_type(value, Expected.MAP)
    return {}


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
                if len(found) == MAX_ITEMS:
                    break
            else:
                wrong_type(value, Expected.MAP)
    elif values is not None:
        wrong_type(values, Expected.LIST)
    return found


def text(parent: Json, key: str) -> str:
    value = parent.get(key)
    if value is not None:
        if isinstance(value, str):
            return value
        wrong_type(value, Expected.TEXT)
    return ""


def texts(parent: Json, key: str) -> tuple[str, ...]:
    values = parent.get(key)
    found = []
    if isinstance(values, list):
        for value in values:
            if isinstance(value, str):
                found.append(value)
            else:
                wrong_type(value, Expected.TEXT)
    elif values is not None:
        wrong_type(values, Expected.LIST)
    return tuple(found)


def flag(parent: Json, key: str, default: bool = False) -> bool:
    value = parent.get(key)
    if value is not None:
        if isinstance(value, bool):
            return value
        wrong_type(value, Expected.FLAG)
    return default


def whole(value: object) -> int | None:
    if value is not None:
        number = int(value) if isinstance(value, float) and value.is_integer() else value
        if type(number) is int and abs(number) < 2**63:
            return number
        wrong_type(value, Expected.WHOLE)
    return None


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


def setting(parent: Json, key: str, path: str) -> Value[str] | None:
    """The name in the field `path` + `key`, unless it is blank."""
    value = parent.get(key)
    if value is not None:
        if isinstance(value, str):
            return Value(value, path + key) if value else None
        wrong_type(value, Expected.TEXT)
    return None


def is_authored(metadata: Json, spec_key: str) -> bool:
    """Whether a client sent this field of the spec, as opposed to an admission plugin filling it in."""
    return any(
        f"f:{spec_key}" in nested(entry, "fieldsV1", "f:spec")
        for _, entry in items(metadata, "managedFields")
    )


class MetadataKey(Struct, frozen=True, eq=False):
    """One label or annotation."""

    section: str
    """`labels` or `annotations`."""
    key: str
    indexed: bool = False
    """Whether cached jobs and pods can be found by its value, as the members of a group are."""

    def tag(self, value: str) -> str:
        """What the objects that have this value are indexed under."""
        return f"{self.key}={value}"

    def field(self, path: str = "") -> str:
        return f"{path}metadata.{self.section}[{self.key}]"

    def text(self, holder: Json) -> str:
        return text(mapping(mapping(holder, "metadata"), self.section), self.key)

    def read(self, holder: Json, path: str = "") -> Value[str] | None:
        value = self.text(holder)
        return Value(value, self.field(path)) if value else None


def label(key: str, indexed: bool = False) -> MetadataKey:
    return MetadataKey("labels", key, indexed)


def annotation(key: str, indexed: bool = False) -> MetadataKey:
    return MetadataKey("annotations", key, indexed)
