"""Turns edits into a JSON patch that always applies, since one that doesn't fails the request."""

from collections.abc import Sequence
from typing import Any

import msgspec

from webhook.model.fields import Json
from webhook.model.finding import INJECTED, Edit, Injection

_RECORD = msgspec.json.Decoder(dict[str, str])
_RECORD_PATH = ("metadata", INJECTED.section, INJECTED.key)


def _recorded(obj: Json, injections: Sequence[Injection]) -> list[Edit]:
    """Adds to the annotation that says what was injected, a JSON map from mutation to source."""
    before = INJECTED.text(obj)
    try:
        record = _RECORD.decode(before) if before else {}
    except (ValueError, RecursionError):
        record = {}
    for injection in injections:
        record[injection.mutation] = injection.summary
    after = msgspec.json.encode(record).decode()
    return [] if after == before else [Edit(_RECORD_PATH, after)]


def _pointer(path: Sequence[str]) -> str:
    return "/" + "/".join([key.replace("~", "~0").replace("/", "~1") for key in path])


def _container(child_key: str) -> Any:
    return [] if child_key == "-" else {}


def build_patch(obj: Json, injections: Sequence[Injection]) -> list[Json]:
    """A missing parent is added once, with everything that goes below it."""
    operations: list[Json] = []
    added: dict[tuple[str, ...], Any] = {}
    for edit in [edit for injection in injections for edit in injection.edits] + _recorded(obj, injections):
        path, parent, depth = edit.path, obj, 1
        while depth < len(path):
            child = parent.get(path[depth - 1])
            if not isinstance(child, list if path[depth] == "-" else dict):
                break
            parent, depth = child, depth + 1  # type: ignore[assignment]
        if depth == len(path):
            operation = {"op": "remove"} if edit.value is None else {"op": "add", "value": edit.value}
            operations.append({**operation, "path": _pointer(path)})
            continue
        if path[:depth] not in added:
            added[path[:depth]] = _container(path[depth])
            operations.append({"op": "add", "path": _pointer(path[:depth]), "value": added[path[:depth]]})
        _insert(added[path[:depth]], path[depth:], edit.value)
    return operations


def _insert(container: Any, path: tuple[str, ...], value: Any) -> None:
    if len(path) > 1:
        _insert(container.setdefault(path[0], _container(path[1])), path[1:], value)
    elif path[0] == "-":
        container.append(value)
    else:
        container[path[0]] = value
