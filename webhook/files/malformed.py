"""Finds what is wrong with the fields that gangkeeper reads of an object in a file.

The engine reads a value of the wrong type as absent, so without this such a file would pass.
"""

import json
import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from webhook.files.field_paths import Steps, extended, matches, steps_of
from webhook.files.field_types import is_left_open
from webhook.files.wrong_types import wrong_types
from webhook.model.fields import Expected, Json, mapping
from webhook.model.paths import value_at
from webhook.model.quantity import parse_quantity
from webhook.model.record import Kind
from webhook.wording import clipped

_PLACEHOLDER = re.compile(r"\{\{|\$\{|^\$[A-Z(]")
_UNRENDERED = "that is an unrendered template. Render it first."
_LEFT_OPEN = "The API server doesn't check this field, so it is read as unset."


class InputRole(Enum):
    MANIFEST = auto()
    """It is about to be created."""
    OBJECTS = auto()
    """It stands for what the cluster holds, and may have been written by hand."""
    SNAPSHOT = auto()
    """An API server has stored it, so nothing in it is taken for a template."""


class Flaw(NamedTuple):
    field: str
    message: str
    fatal: bool = True
    """False where the API server would take it all the same."""


def malformed_fields(kind: Kind, obj: Json, origin: InputRole) -> list[Flaw]:
    templates = () if origin is InputRole.SNAPSHOT else _unrendered(kind, obj)
    flaws = {flaw.field: flaw for flaw in (*_mistyped(kind, obj, origin), *templates)}
    metadata = mapping(obj, "metadata")
    if metadata.get("name") in (None, "") and not metadata.get("generateName"):
        nameless = f"this {kind.name} has neither metadata.name nor metadata.generateName."
        flaws.setdefault("metadata", Flaw("metadata", nameless))
    return list(flaws.values())


def _mistyped(kind: Kind, obj: Json, origin: InputRole) -> Iterator[Flaw]:
    is_new = origin is InputRole.MANIFEST
    for path, expected in wrong_types(kind, obj).items():
        if is_new and kind.custom and path[0] == "status":
            # The API server drops it unread.
            continue
        field, value = extended("", tuple(map(str, path))), value_at(obj, path)
        said = f"{field} is {_shown(value)}, but {_demand(value, expected)}"
        if is_left_open(path):
            yield Flaw(field, f"{said} {_LEFT_OPEN}", fatal=False)
        elif is_new and not kind.custom and expected is Expected.QUANTITY and _lacks_only_digits(value):
            yield Flaw(field, f"{said} The API server takes it for 0.", fatal=False)
        else:
            yield Flaw(field, said)


def _lacks_only_digits(value: object) -> bool:
    """As `Gi`, which is what an unset variable leaves of `${MEMORY}Gi`."""
    unit = value.strip() if isinstance(value, str) else ""
    return bool(unit) and parse_quantity("0" + unit.lstrip("+-")) == 0


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a map" if isinstance(value, dict) else "a list"
    return clipped(json.dumps(value, ensure_ascii=False))


_WORDS_FOR = {
    Expected.MAP: "a map",
    Expected.LIST: "a list",
    Expected.TEXT: "text",
    Expected.FLAG: "true or false",
    Expected.WHOLE: "a whole number",
    Expected.QUANTITY: "a quantity, such as 2, 500m or 4Gi",
}


def _demand(value: object, expected: Expected) -> str:
    if isinstance(value, str) and _PLACEHOLDER.search(value):
        return _UNRENDERED
    if isinstance(value, str) and expected in (Expected.WHOLE, Expected.FLAG):
        return f"must be {_WORDS_FOR[expected]}, without quotes."
    needs_quotes = expected is Expected.TEXT and not isinstance(value, dict | list)
    return f"must be {_WORDS_FOR[expected]}.{' Put it in quotes.' if needs_quotes else ''}"


def _unrendered(kind: Kind, obj: Json) -> Iterator[Flaw]:
    """A template in place of text has the right type, and is still no name that its author meant."""
    for steps in _names(kind):
        for field, value in matches(obj, steps):
            if isinstance(value, str) and _PLACEHOLDER.search(value):
                yield Flaw(field, f"{field} is {_shown(value)}, but {_UNRENDERED}")


@cache
def _names(kind: Kind) -> tuple[Steps, ...]:
    own = ("metadata.name", "metadata.generateName", "metadata.namespace", "metadata.labels.*")
    in_template = ("metadata.labels.*", "spec.priorityClassName", "spec.schedulerName")
    patterns = (*own, *kind.checked, *(f"{at}.{field}" for at in kind.templates for field in in_template))
    # An annotation may hold a template for some other tool.
    return tuple(steps for steps in dict.fromkeys(map(steps_of, patterns)) if "annotations" not in steps)
