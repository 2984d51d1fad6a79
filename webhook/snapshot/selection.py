"""Chooses parts of one JSON value."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from webhook.files.tracing import Note
from webhook.model.paths import EACH_ITEM, EACH_VALUE

T = TypeVar("T")

Selection = dict[Any, "Selection"]
"""The chosen keys of a map, or positions in a list, each with what is chosen below it."""

# Far below anything that is read, and above the nesting that `--objects` refuses.
_MAX_DEPTH = 64


def adding_to(selection: Selection) -> Note:
    """Chooses whatever is asked of a `Traced` map."""
    return lambda key, _: adding_to(selection.setdefault(key, {}))


def everything_in(value: object, depth: int = 0) -> Selection:
    if depth == _MAX_DEPTH or not isinstance(value, dict | list):
        return {}
    children = value.items() if isinstance(value, dict) else enumerate(value)
    return {key: everything_in(child, depth + 1) for key, child in children}


def add_path(selection: Selection, value: object, steps: Sequence[str]) -> bool:
    """Chooses all that a path, as `Kind.checked` writes it, stands for. False if that is nothing."""
    if not steps:
        selection.update(everything_in(value))
        return True
    children: list[tuple[Any, object]] = []
    if isinstance(value, list) and steps[0] == EACH_ITEM:
        children = list(enumerate(value))
    elif isinstance(value, dict) and steps[0] == EACH_VALUE:
        children = list(value.items())
    elif isinstance(value, dict) and value.get(steps[0]) is not None:
        children = [(steps[0], value[steps[0]])]
    found = False
    for key, child in children:
        below = selection.get(key, {})
        if add_path(below, child, steps[1:]):
            selection[key], found = below, True
    return found


def fewest(parts: Sequence[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """Drops runs of parts, long ones first, for as long as the rest suffice. The whole must.

    It works from the end, so that a flag can't lose its value and take a later word in its place.
    """
    kept, run = list(parts), len(parts)
    while run:
        for end in range(len(kept), 0, -run):
            rest = kept[: max(end - run, 0)] + kept[end:]
            if suffice(rest):
                kept = rest
        run = 0 if run == 1 else (run + 1) // 2
    return kept


def narrow(selection: Selection, least: Selection, suffices: Callable[[], bool]) -> None:
    """Takes out of `selection` whatever isn't in `least`, unless it would then no longer suffice."""
    whole = dict(selection)

    def choose(keys: list[Any]) -> bool:
        selection.clear()
        selection.update({key: whole[key] for key in (*(least.keys() & whole.keys()), *keys)})
        return suffices()

    if optional := [key for key in whole if key not in least]:
        choose(fewest(optional, choose))
    for key, below in selection.items():
        narrow(below, least.get(key, {}), suffices)
