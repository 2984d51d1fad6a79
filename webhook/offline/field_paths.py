"""Follows the two spellings of a place in an object: a finding's field, and a kind's pattern."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from webhook.offline.yaml_tree import LinedList, LinedMap

EACH_ITEM = "[]"
EACH_VALUE = "*"
Steps = tuple[str, ...]

_STEP = re.compile(r"\[([^\]]+)\]|(\[\]|[^.\[]+)")


def _split(path: str) -> Steps:
    return tuple(bracketed or plain for bracketed, plain in _STEP.findall(path))


@cache
def pattern_steps(pattern: str) -> Steps:
    return _split(pattern)


def child_field(field: str, key: str) -> str:
    if "." in key or "/" in key:
        return f"{field}[{key}]"
    return f"{field}.{key}" if field else key


def matches(value: Any, steps: Steps, field: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that the pattern stands for, with its field."""
    if not steps:
        yield field, value
    elif steps[0] == EACH_ITEM:
        for index, item in enumerate(value if isinstance(value, list) else ()):
            yield from matches(item, steps[1:], f"{field}[{index}]")
    elif isinstance(value, dict):
        for key in value if steps[0] == EACH_VALUE else value.keys() & {steps[0]}:
            yield from matches(value[key], steps[1:], child_field(field, key))


def line_of(value: Any, field: str, line: int) -> int:
    """The line of the field or, if it is absent, of the nearest one above it. `line` is the object's."""
    for step in _split(field):
        if isinstance(value, LinedMap) and step in value.lines:
            line, value = value.lines[step], value.get(step)
        elif isinstance(value, LinedList) and step.isdecimal() and int(step) < len(value):
            line, value = value.lines[int(step)], value[int(step)]
        else:
            break
    return line
