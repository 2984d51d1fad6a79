"""Turns edits into a JSON patch that always applies, since one that doesn't fails the request."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from webhook.model.fields import Json
from webhook.model.finding import INJECTED, Edit, Injection

_RECORD = msgspec.json.Decoder(dict[str, str])
_RECORD_PATH = ("metadata", INJECTED.section, INJECTED.key)


def _record(obj: Json, injections: Sequence[Injection]) -> str:
    """The annotation that says what was injected, a JSON map from mutation to source, with these added."""
    record = {}
    if before := INJECTED.text(obj):
        with suppress(ValueError, RecursionError):
            record = _RECORD.decode(before)
    for injection in injections:
        record[injection.mutation] = injection.summary
    return msgspec.json.encode(record).decode()


# Edits have a dozen paths between them, none of which comes from a request.
@cache
def _pointer(path: tuple[str, ...]) -> str:
    return "/" + "/".join(key.replace("~", "~0").replace("/", "~1") for key in path)


def _container(child_key: str) -> Any:
    return [] if child_key == "-" else {}


def build_patch(obj: Json, injections: Sequence[Injection]) -> list[Json]:
    """A missing parent is added once, with everything that goes below it."""
    edits: list[Edit] = []
    for injection in injections:
        edits += injection.edits
    edits.append(Edit(_RECORD_PATH, _record(obj, injections)))
    operations: list[Json] = []
    added: dict[tuple[str, ...], Any] = {}
    for edit in edits:
        path, value = edit.path, edit.value
        parent: Any = obj
        for depth in range(1, len(path)):
            parent = parent.get(path[depth - 1])
            if not isinstance(parent, list if path[depth] == "-" else dict):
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


def _insert(container: Any, path: tuple[str, ...], value: Any) -> None:
    if len(path) > 1:
        _insert(container.setdefault(path[0], _container(path[1])), path[1:], value)
    elif path[0] == "-":
        container.append(value)
    else:
        container[path[0]] = value
