"""Shows which fields a reader takes, by letting it read an object that notes them."""

from collections.abc import Callable, ItemsView, Iterator, ValuesView
from typing import Any

from webhook.model.fields import Json

Note = Callable[[Any, Any], "Note"]
"""Is told of a key or a position and its value. It returns what is to be told of that value's parts."""


class Traced(dict[str, Any]):
    """A JSON map that notes each key that is asked for. Iterating asks for none."""

    __slots__ = ("_note",)

    def __init__(self, value: Json, note: Note) -> None:
        super().__init__(value)
        self._note = note

    def __getitem__(self, key: str) -> Any:
        return _traced(key, super().__getitem__(key), self._note)

    def __contains__(self, key: object) -> bool:
        if found := super().__contains__(key):
            self._note(key, super().get(str(key)))
        return found

    def __iter__(self) -> Iterator[str]:
        # Where this is overridden, `dict(traced)` and `{**traced}` go through `__getitem__`.
        return super().__iter__()

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if super().__contains__(key) else default

    def items(self) -> ItemsView[str, Any]:  # type: ignore[override]
        return ItemsView(self)

    def values(self) -> ValuesView[Any]:  # type: ignore[override]
        return ValuesView(self)


def _traced(key: str | int, value: object, note: Note) -> object:
    below = note(key, value)
    if isinstance(value, dict):
        return Traced(value, below)
    if isinstance(value, list):
        return [_traced(index, item, below) for index, item in enumerate(value)]
    return value
