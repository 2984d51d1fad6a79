"""Turns edits into a JSON patch that always applies, since one that doesn't fails the request."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from webhook.model.fields import Json
from webhook.model.finding import FIRST, INJECTED, LAST, Edit, Injection
from webhook.model.paths import Path

_RECORD = msgspec.json.Decoder(dict[str, str])
# Far longer than the entries of all mutations together.
_MAX_RECORD_LENGTH = 16 * 1024
_ENDS = (FIRST, LAST)
_RECORD_PATH = ("metadata", INJECTED.section, INJECTED.key)


def recorded(obj: Json) -> dict[str, str]:
    """What the object's annotation says was injected: the value and its source, by mutation."""
    written = INJECTED.text(obj)
    if written and len(written) <= _MAX_RECORD_LENGTH:
        with suppress(ValueError, RecursionError):
            return _RECORD.decode(written)
    return {}


def _record(obj: Json, injections: Sequence[Injection]) -> str:
    record = recorded(obj)
    made: dict[str, list[str]] = {}
    for injection in injections:
        made.setdefault(injection.mutation, []).append(injection.summary)
    record |= {mutation: "; ".join(summaries) for mutation, summaries in made.items()}
    return msgspec.json.encode(record).decode()


# The edits of pods have a dozen paths between them.
@lru_cache(maxsize=64)
def _pointer(path: Path) -> str:
    keys = ("0" if key == FIRST else str(key) for key in path)
    return "/" + "/".join(key.replace("~", "~0").replace("/", "~1") for key in keys)


def _container(child_key: str | int) -> Any:
    return [] if child_key in _ENDS else {}


def _edits(obj: Json, injections: Sequence[Injection]) -> list[Edit]:
    edits = [edit for injection in injections for edit in injection.edits]
    return [*edits, Edit(_RECORD_PATH, _record(obj, injections))]


def build_patch(obj: Json, injections: Sequence[Injection]) -> list[Json]:
    """A missing parent is added once, with everything that goes below it."""
    operations: list[Json] = []
    added: dict[Path, Any] = {}
    for edit in _edits(obj, injections):
        path, value = edit.path, edit.value
        parent: Any = obj
        for depth in range(1, len(path)):
            key, child = path[depth - 1], path[depth]
            # A position comes from reading the object, so that item is there.
            parent = parent[key] if type(key) is int else parent.get(key)
            if not isinstance(parent, list if child in _ENDS or type(child) is int else dict):
                if (missing := path[:depth]) not in added:
                    added[missing] = _container(path[depth])
                    operations.append({"op": "add", "path": _pointer(missing), "value": added[missing]})
                _insert(added[missing], path[depth:], value)
                break
        else:
            if value is None:
                operations.append({"op": "remove", "path": _pointer(path)})
            else:
                operations.append({"op": "add", "path": _pointer(path), "value": value})
    return operations


def _insert(container: Any, path: Path, value: Any) -> None:
    if len(path) > 1:
        _insert(container.setdefault(path[0], _container(path[1])), path[1:], value)
    elif path[0] in _ENDS:
        container.insert(0 if path[0] == FIRST else len(container), value)
    else:
        container[path[0]] = value


def edited(obj: Json, edits: Sequence[Edit]) -> Json:
    """The object with the edits made. It shares everything else with the original, which stays as it is."""
    for edit in edits:
        obj = _with_value(obj, edit.path, edit.value)
    return obj


def _with_value(holder: Any, path: Path, value: Any) -> Any:
    key = path[0]
    if key in _ENDS:
        others = holder if isinstance(holder, list) else []
        return [value, *others] if key == FIRST else [*others, value]
    if isinstance(key, int):
        return [*holder[:key], _with_value(holder[key], path[1:], value), *holder[key + 1 :]]
    copy = dict(holder) if isinstance(holder, dict) else {}
    copy[key] = _with_value(copy.get(key), path[1:], value) if len(path) > 1 else value
    return copy
