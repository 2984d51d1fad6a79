"""Splits a file's text into documents, and says why where it can't."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import yaml

from webhook.files.json_events import END_OF_DOCUMENT, end_of_item, end_of_json, end_of_list_head, json_events
from webhook.files.problem import ReadError
from webhook.files.window import Window
from webhook.files.yaml_tree import UNRENDERED, Digest, Document, TreeBuilder
from webhook.wording.yaml_causes import likely_cause

_TEMPLATE = re.compile(r"[^#]*(\{\{|\{%)")
# With this before it, the end of a List is a value that either parser can read.
_REOPENED_LIST, _EVENTS_OF_REOPENING = '{"items":[', 3
_EVENTS_BEFORE_A_VALUE = 2


def read_documents(pieces: Iterable[str], digest: Digest | None = None) -> Iterator[Document]:
    """JSON values that follow one another, as jq prints them, and then whatever is left, as YAML.

    Raises `ReadError` at the first thing that can't be read, after the documents before it.
    """
    return _Reading(Window(pieces), digest).documents()


class _Reading:
    def __init__(self, window: Window, digest: Digest | None) -> None:
        self._window = window
        self._builder = TreeBuilder(len(window.text), digest, window.release)
        self._line = 1
        self._repeated = 0
        """How many of the next value's events the builder has had already."""

    def documents(self) -> Iterator[Document]:
        window = self._window
        while True:
            if end := end_of_json(window.text, window.position):
                yield from self._json(end, END_OF_DOCUMENT)
            elif not (window.move_on() or self._long_json_list()):
                break
        if not (window.is_last and window.text[window.position :].isspace()):
            yield from self._yaml()

    def _json(self, end: int, *closing: yaml.Event) -> list[Document]:
        text = self._window.read(end - self._window.position)
        events = chain(islice(json_events(text), self._repeated, None), closing)
        documents = list(self._builder.documents(events, self._line))
        self._line, self._repeated = self._line + text.count("\n"), 0
        return documents

    def _long_json_list(self) -> bool:
        """Reads all but the last item of a List that is longer than the window. False if none comes next."""
        window = self._window
        if window.is_last or self._repeated or not (end := end_of_list_head(window.text, window.position)):
            return False
        self._json(end)
        while (end := end_of_item(window.text, window.position)) or window.move_on():
            if end:
                self._json(end)
        window.put_back(_REOPENED_LIST)
        self._repeated = _EVENTS_OF_REOPENING
        return True

    def _yaml(self) -> Iterator[Document]:
        window = self._window
        events = yaml.parse(window, Loader=yaml.CSafeLoader)
        repeated = self._repeated and _EVENTS_BEFORE_A_VALUE + self._repeated
        start = window.position
        try:
            yield from self._builder.documents(islice(events, repeated, None), self._line)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from error
        except yaml.reader.ReaderError as error:
            # Once the window has moved, no JSON is left in it.
            found = window.text.find(chr(error.character), start if window.first_line <= self._line else 0)
            said = f"YAML doesn't allow the character U+{error.character:04X}."
            raise ReadError(window.line_at(found), said) from error

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> ReadError:
        lines = dict(enumerate(self._window.text.split("\n"), self._window.first_line))
        at = min(self._line + (error.problem_mark.line if error.problem_mark else 0), max(lines))
        begun = self._line + error.context_mark.line if error.context_mark else at
        # A template or a pasted space often parses, and breaks the line after it. So does a // above JSON.
        for line in dict.fromkeys((at, max(at - 1, self._line), min(begun, at), self._line)):
            written = lines.get(line, "")
            if cause := UNRENDERED if _TEMPLATE.match(written) else likely_cause(written):
                return ReadError(line, cause)
        context = f" ({error.context} on line {begun})" if error.context and begun != at else ""
        return ReadError(at, f"broken YAML: {error.problem}{context}.")
