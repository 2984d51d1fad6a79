"""Marks: those of an object's labels and annotations that bear on scheduling."""

from collections.abc import Iterable, Mapping

from webhook.model.fields import Json, MetadataKey
from webhook.model.value import Value

Marks = Mapping[MetadataKey, Value[str]]


class _NoMarks(dict[MetadataKey, Value[str]]):
    """A type of its own, because msgspec would copy a plain `{}` default into every record."""


NO_MARKS: Marks = _NoMarks()


class MarkReader:
    """Keeps the given keys and nothing else, since annotations can be most of an object's size."""

    def __init__(self, keys: Iterable[MetadataKey]) -> None:
        self.keys = tuple(dict.fromkeys(keys))
        self._sections = [
            (section, {key.key: key for key in self.keys if key.section == section})
            for section in ("labels", "annotations")
        ]

    def __call__(self, metadata: Json, path: str) -> Marks:
        """`path` leads to the `labels` and `annotations` in `metadata`, and ends in a dot."""
        found = {}
        for section, keys in self._sections:
            written = metadata.get(section)
            if isinstance(written, dict):
                for name in written:
                    if name in keys and (value := written[name]) and isinstance(value, str):
                        found[keys[name]] = Value(value, f"{path}{section}[{name}]")
        return found or NO_MARKS


def first_mark(marks: Marks, keys: Iterable[MetadataKey]) -> Value[str] | None:
    for key in keys:
        if key in marks:
            return marks[key]
    return None


def mark_text(marks: Marks, *keys: MetadataKey) -> str:
    """The value of the first of these keys that is there, or blank."""
    mark = first_mark(marks, keys)
    return mark.value if mark else ""
