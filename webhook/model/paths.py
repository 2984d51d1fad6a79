"""The paths to fields, as a `Kind` lists them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

_STEP = re.compile(r"\[([^\]]*)\]|([^.\[]+)")
_POSITION = re.compile(r"[0-9]{1,9}")
EACH_ITEM, EACH_VALUE = "[]", "*"


def steps(path: str) -> list[str]:
    """The keys of a path as `Kind.checked` writes it."""
    return [bracketed or plain or EACH_ITEM for bracketed, plain in _STEP.findall(path)]


Path = tuple[str | int, ...]
"""The way to one value: the keys of maps, and positions in lists."""


def edit_path(field: str) -> Path:
    """The path of one field, as a message writes it: `spec.tasks[0].template`."""
    return tuple(
        int(bracketed) if _POSITION.fullmatch(bracketed) else bracketed or plain
        for bracketed, plain in _STEP.findall(field)
    )


def value_at(value: Any, path: Path) -> Any:
    """None if there is nothing there."""
    for key in path:
        if isinstance(key, int):
            value = value[key] if isinstance(value, list) and key < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def values_at(value: Any, path: Sequence[str]) -> Iterator[Any]:
    """All that the steps of a path stand for."""
    if not path:
        yield value
    elif path[0] == EACH_ITEM:
        for item in value if isinstance(value, list) else ():
            yield from values_at(item, path[1:])
    elif isinstance(value, dict):
        for key in value if path[0] == EACH_VALUE else value.keys() & {path[0]}:
            yield from values_at(value[key], path[1:])
