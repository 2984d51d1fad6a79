"""Follows the two spellings of a place in an object: a finding's field, and a kind's pattern."""

from collections.abc import Iterator
from typing import Any

from webhook.files.yaml_tree import LinedList, LinedMap
from webhook.model import paths
from webhook.model.paths import EACH_ITEM, EACH_VALUE

Steps = tuple[str, ...]


def steps_of(path: str) -> Steps:
    return tuple(paths.steps(path))


def extended(field: str, steps: Steps) -> str:
    for step in steps:
        if step == EACH_ITEM:
            field += step
        elif "." in step or "/" in step or step.isdecimal():
            field += f"[{step}]"
        else:
            field = f"{field}.{step}" if field else step
    return field


def matches(value: Any, steps: Steps, field: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that the pattern stands for, with its field."""
    if not steps:
        yield field, value
    elif steps[0] == EACH_ITEM:
        for index, item in enumerate(value if isinstance(value, list) else ()):
            yield from matches(item, steps[1:], f"{field}[{index}]")
    elif isinstance(value, dict):
        for key in value if steps[0] == EACH_VALUE else value.keys() & {steps[0]}:
            yield from matches(value[key], steps[1:], extended(field, (key,)))


def line_of(value: Any, field: str, line: int) -> int:
    """The line of the field or, if it is absent, of the nearest one above it. `line` is the object's."""
    for step in steps_of(field):
        if isinstance(value, LinedMap) and step in value.lines:
            line, value = value.lines[step], value.get(step)
        elif isinstance(value, LinedList) and step.isdecimal() and int(step) < len(value):
            line, value = value.lines[int(step)], value[int(step)]
        else:
            break
    return line
