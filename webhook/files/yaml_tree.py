"""Builds JSON values that remember their lines from libyaml's events.

libyaml's own composer recurses in C, so a deep file would crash the process before any limit applied.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import yaml

from webhook.files.problem import ReadError
from webhook.files.scalars import as_key, read_plain
from webhook.wording import quoted

# The deepest real manifests, CRDs of job operators, have about 40 levels.
MAX_DEPTH = 200
# Aliases may add this much to any file: more than the 3 MiB that an API server takes in one request.
ALIAS_ALLOWANCE = 4 * 2**20
# They may also add this many times the file's own size, up to that of a window, so a long file has room.
ALIAS_RATIO = 10
# What a value counts for besides its text, so that a swarm of empty ones isn't free.
_VALUE_SIZE = 8
# The root, the document and its list are open.
_DEPTH_OF_ITEMS = 3

UNRENDERED = (
    "this is an unrendered template. Render it first, as in: helm template CHART | gangkeeper check -"
)
_TYPED_TAGS = frozenset(f"tag:yaml.org,2002:{name}" for name in ("null", "bool", "int", "float"))
_MERGE, _NO_KEY = object(), object()


class LinedMap(dict[str, Any]):
    """A key whose value is null is left out, as the API server leaves it out, but it keeps its line."""

    __slots__ = ("lines",)
    lines: dict[str, int]


class LinedList(list[Any]):
    __slots__ = ("lines",)
    lines: list[int]


class Document(NamedTuple):
    value: Any
    line: int
    repeats: list[ReadError]
    """Keys that a map has twice."""
    flaw: ReadError | None
    """The first thing in it that is YAML but that JSON can't hold."""


Digest = Callable[[LinedMap, Any, int], object | None]
"""Is given a document as far as it is read, and its next item with its line. What it returns, unless that is
None, is kept in the item's place. So a long List never has to be in memory as a tree.
"""


class _Node:
    __slots__ = ("anchor", "height", "key", "key_line", "line", "size", "value", "written")

    def __init__(self, value: Any, line: int, size: int = _VALUE_SIZE, anchor: str | None = None) -> None:
        self.value = value
        self.line = line
        self.size = size
        self.anchor = anchor
        self.height = 0
        self.key: Any = _NO_KEY
        self.key_line = 0
        self.written: dict[str, int] = {}


class TreeBuilder:
    """One for each file, since its documents share the room for aliases."""

    def __init__(self, file_size: int, digest: Digest | None, release: Callable[[], None]) -> None:
        """`release` is called whenever no tree is left of what has been read."""
        self._digest, self._release = digest, release
        self._alias_room = ALIAS_ALLOWANCE + ALIAS_RATIO * file_size
        self._start_document()

    def _start_document(self) -> None:
        self._root = LinedList()
        self._root.lines = []
        self._open = [_Node(self._root, 0)]
        self._anchors: dict[str, _Node] = {}
        self._repeats: list[ReadError] = []
        self._flaw: ReadError | None = None
        self._keeps_items = False

    def documents(self, events: Iterable[Any], first_line: int) -> Iterator[Document]:
        """Raises `ReadError` past a limit."""
        for event in events:
            line = event.start_mark.line + first_line
            event_type = type(event)
            if event_type is yaml.ScalarEvent:
                self._scalar(event, line)
            elif event_type is yaml.MappingStartEvent:
                mapping = LinedMap()
                mapping.lines = {}
                self._begin(_Node(mapping, line, anchor=event.anchor))
            elif event_type is yaml.SequenceStartEvent:
                sequence = LinedList()
                sequence.lines = []
                self._begin(_Node(sequence, line, anchor=event.anchor))
            elif event_type is yaml.MappingEndEvent or event_type is yaml.SequenceEndEvent:
                self._end()
            elif event_type is yaml.AliasEvent:
                self._alias(event.anchor, line)
            elif event_type is yaml.DocumentEndEvent:
                yield Document(self._root[0], self._root.lines[0], self._repeats, self._flaw)
                self._start_document()
                self._release()

    def _scalar(self, event: Any, line: int) -> None:
        value = event.value
        size = len(value) + _VALUE_SIZE
        if event.tag in _TYPED_TAGS or not (event.tag or event.style):
            if value == "<<" and self._open[-1].key is _NO_KEY and type(self._open[-1].value) is LinedMap:
                self._open[-1].key = _MERGE
                return
            value = read_plain(value)
            if type(value) is float and not math.isfinite(value):
                self._flawed(line, f"{event.value} is a number that JSON can't hold. Put it in quotes.")
        if event.anchor:
            self._anchors[event.anchor] = _Node(value, line, size)
        self._add(value, line, size, 0)

    def _begin(self, node: _Node) -> None:
        self._check_depth(1, node.line)
        self._open.append(node)

    def _end(self) -> None:
        node = self._open.pop()
        node.height += 1
        if node.anchor:
            self._anchors[node.anchor] = node
        value = self._digested(node) if len(self._open) == _DEPTH_OF_ITEMS else node.value
        self._add(value, node.line, node.size, node.height)

    def _digested(self, item: _Node) -> Any:
        _, document, items = self._open
        is_item = document.key == "items" and type(items.value) is LinedList and not items.anchor
        digested = None
        if self._digest and is_item and not self._flaw:
            digested = self._digest(document.value, item.value, item.line)
        if digested is None:
            self._keeps_items |= is_item
            return item.value
        if not (self._keeps_items or self._anchors):
            self._release()
        return digested

    def _alias(self, anchor: str, line: int) -> None:
        node = self._anchors.get(anchor)
        if node is None:
            raise ReadError(
                line, f"alias {quoted('*' + anchor)} has no complete anchor above it in its document."
            )
        self._check_depth(node.height, line)
        self._alias_room -= node.size
        if self._alias_room < 0:
            limit = f"{ALIAS_ALLOWANCE // 2**20} MiB plus {ALIAS_RATIO} times the file's size"
            raise ReadError(line, f"aliases expand past the limit of {limit}.")
        self._add(node.value, line, node.size, node.height)

    def _check_depth(self, height: int, line: int) -> None:
        if len(self._open) - 1 + height > MAX_DEPTH:
            raise ReadError(line, f"nesting is past the limit of {MAX_DEPTH} levels.")

    def _add(self, value: Any, line: int, size: int, height: int) -> None:
        parent = self._open[-1]
        parent.size += size
        if height > parent.height:
            parent.height = height
        if type(parent.value) is LinedList:
            parent.value.append(value)
            parent.value.lines.append(line)
        elif parent.key is _NO_KEY:
            parent.key, parent.key_line = self._key(value, line), line
        else:
            if parent.key is _MERGE:
                self._merge(parent.value, value, line)
            else:
                self._note_repeat(parent)
                _put(parent.value, parent.key, value, parent.key_line)
            parent.key = _NO_KEY

    def _key(self, value: Any, line: int) -> str:
        if isinstance(value, str | int | float):
            return as_key(value)
        # `{{ .Values.name }}` is valid YAML: a map whose only key is a map.
        self._flawed(line, UNRENDERED if isinstance(value, dict) else "a key must be text or a number.")
        return ""

    def _note_repeat(self, parent: _Node) -> None:
        if parent.key in parent.written and not self._flaw:
            message = (
                f"key {quoted(parent.key)} is also on line {parent.written[parent.key]}; the last one wins."
            )
            hint = " Is a --- missing between two objects?" if parent.key == "apiVersion" else ""
            self._repeats.append(ReadError(parent.key_line, message + hint))
        parent.written[parent.key] = parent.key_line

    def _merge(self, target: LinedMap, merged: Any, line: int) -> None:
        """As in kubectl, and unlike in the YAML standard, a merge overrides the keys written above it."""
        for source in reversed(merged) if isinstance(merged, list) else (merged,):
            if not isinstance(source, LinedMap):
                self._flawed(line, "<< must be given a map or a list of maps.")
                return
            for key, key_line in source.lines.items():
                _put(target, key, source.get(key), key_line)

    def _flawed(self, line: int, message: str) -> None:
        self._flaw = self._flaw or ReadError(line, message)


def _put(target: LinedMap, key: str, value: Any, line: int) -> None:
    target.lines[key] = line
    if value is None:
        target.pop(key, None)
    else:
        target[key] = value
