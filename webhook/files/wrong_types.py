"""Finds the fields that gangkeeper reads and that have the wrong type.

No list of fields is kept for this, since it would drift. The kind's own reader runs on a copy of the object
that notes what it hands out, and the functions that take each value say when its type is wrong.
"""

from functools import cache, partial
from typing import Any

from webhook.admission.limits import Tree, tree_of
from webhook.config.catalog import CATALOG
from webhook.diagnosis.reads import take_fields
from webhook.files.field_types import may_be_text, reader_for
from webhook.files.tracing import Note, Traced
from webhook.model.fields import WRONG_TYPE_LISTENER, Expected, Json, items, mapping
from webhook.model.paths import EACH_ITEM, EACH_VALUE, Path
from webhook.model.record import Kind


class _TypeCheck:
    def __init__(self) -> None:
        self.wrong: dict[Path, Expected] = {}
        self._taken: set[Path] = set()
        self._refused_lists: set[Path] = set()
        self._unchecked: list[tuple[Path, Any]] = []
        self._last: tuple[Path, Any] = (), None

    def note(self, parent: Path, key: Any, value: Any) -> Note:
        path = (*parent, key)
        if isinstance(key, str):
            self._last = path, value
            if path not in self._taken:
                self._taken.add(path)
                self._unchecked.append(self._last)
        return partial(self.note, path)

    def hear(self, value: object, expected: Expected) -> None:
        """It is the field that was last handed out, or an item of it, unless the reader made the value."""
        path, field = self._last
        if _is_same(field, value):
            self._refuse(path, value, expected)
        elif isinstance(field, list) and path not in self._refused_lists:
            # Only its first such item, which keeps the work linear.
            index = next((index for index, item in enumerate(field) if _is_same(item, value)), None)
            if index is not None:
                self._refused_lists.add(path)
                self._refuse((*path, index), value, expected)

    def _refuse(self, path: Path, value: object, expected: Expected) -> None:
        if not (isinstance(value, str) and may_be_text(path)):
            self.wrong.setdefault(path, expected)

    def check_the_rest(self) -> None:
        """Reads again the fields whose readers don't say what type they expect."""
        while self._unchecked:
            path, value = self._unchecked.pop()
            key = str(path[-1])
            if reader := reader_for(path):
                reader(Traced({key: value}, partial(self.note, path[:-1])), key)


def _is_same(field: object, value: object) -> bool:
    """A map or a list is handed out as a copy."""
    return field is value or (isinstance(value, dict | list) and field == value)


def wrong_types(kind: Kind, obj: Json) -> dict[Path, Expected]:
    reading = _TypeCheck()
    traced = Traced(obj, partial(reading.note, ()))
    token = WRONG_TYPE_LISTENER.set(reading.hear)
    try:
        take_fields(CATALOG, kind, traced)
        _take(traced, _declared(kind))
        reading.check_the_rest()
    finally:
        WRONG_TYPE_LISTENER.reset(token)
    return reading.wrong


@cache
def _declared(kind: Kind) -> Tree:
    """The way to each role and pod template."""
    return tree_of(("metadata.generateName", *kind.checked, *kind.templates))


def _take(holder: Json, tree: Tree) -> None:
    for step, below in tree.items():
        for key in holder if step == EACH_VALUE else holder.keys() & {step}:
            if not below:
                holder.get(key)
            elif EACH_ITEM in below:
                for _, item in items(holder, key):
                    _take(item, below[EACH_ITEM])
            else:
                _take(mapping(holder, key), below)
