"""Splits a file's text into documents, and says why where it can't."""

import json
import re
from collections.abc import Iterator

import yaml

from webhook.model.yaml_causes import likely_cause
from webhook.offline.problem import ReadError
from webhook.offline.yaml_tree import UNRENDERED, Document, TreeBuilder

_TEMPLATE = re.compile(r"[^#]*(\{\{|\{%)")
_SPACE = re.compile(r"\s*")
# JSON spells an emoji as two escapes, which YAML refuses. An escaped backslash starts no escape.
_SURROGATE_PAIR = re.compile(r"\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})", re.IGNORECASE)


def read_documents(text: str) -> Iterator[Document]:
    """Raises `ReadError` at the first thing that can't be read, after the documents before it."""
    # Files that were joined with `cat` each bring their byte-order mark.
    text = text.replace("\n\ufeff", "\n")
    builder = TreeBuilder(len(text))
    for piece, first_line in _pieces(text):
        try:
            yield from builder.documents(piece, first_line)
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(error, piece.split("\n"), first_line) from error
        except yaml.reader.ReaderError as error:
            line = first_line + piece.encode().count(b"\n", 0, error.position)
            raise ReadError(line, f"YAML doesn't allow the character U+{error.character:04X}.") from error


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    """JSON objects that follow one another, as jq prints them, and then whatever is left, as YAML."""
    decoder = json.JSONDecoder()
    done, line = 0, 1
    while text.startswith("{", start := _end_of_space(text, done)):
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            break
        line += text.count("\n", done, start)
        yield _SURROGATE_PAIR.sub(_joined, text[start:end]), line
        line += text.count("\n", start, end)
        done = end
    if start < len(text):
        yield text[done:], line


def _end_of_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _joined(escape: re.Match[str]) -> str:
    return str(json.loads(f'"{escape[1]}"')) if escape[1] else escape[0]


def _syntax_error(error: yaml.MarkedYAMLError, lines: list[str], first_line: int) -> ReadError:
    at = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    begun = error.context_mark.line if error.context_mark else at
    # A template or a pasted space often parses, and breaks the line after it.
    for index in dict.fromkeys((at, max(at - 1, 0), min(begun, at))):
        if cause := UNRENDERED if _TEMPLATE.match(lines[index]) else likely_cause(lines[index]):
            return ReadError(first_line + index, cause)
    context = f" ({error.context} on line {first_line + begun})" if error.context and begun != at else ""
    return ReadError(first_line + at, f"broken YAML: {error.problem}{context}.")
