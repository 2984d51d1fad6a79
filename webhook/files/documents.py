"""Splits a file's text into documents, and says why where it can't."""

import re
from collections.abc import Iterator

import yaml

from webhook.files.json_events import end_of_json, json_events
from webhook.files.problem import ReadError
from webhook.files.yaml_tree import UNRENDERED, Document, TreeBuilder
from webhook.wording.yaml_causes import likely_cause

_TEMPLATE = re.compile(r"[^#]*(\{\{|\{%)")
_LONE_CARRIAGE_RETURN = re.compile(r"\r(?!\n)")


def read_documents(text: str) -> Iterator[Document]:
    """JSON values that follow one another, as jq prints them, and then whatever is left, as YAML.

    Raises `ReadError` at the first thing that can't be read, after the documents before it.
    """
    # Files that were joined with `cat` each bring their byte-order mark.
    text = text.replace("\n\ufeff", "\n")
    text = _LONE_CARRIAGE_RETURN.sub("\n", text)
    builder = TreeBuilder(len(text))
    done, line = 0, 1
    while end := end_of_json(text, done):
        yield from builder.documents(json_events(text[done:end]), line)
        line += text.count("\n", done, end)
        done = end
    rest = text[done:]
    if rest.isspace():
        return
    try:
        yield from builder.documents(yaml.parse(rest, Loader=yaml.CSafeLoader), line)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, rest.split("\n"), line) from error
    except yaml.reader.ReaderError as error:
        line += rest.encode().count(b"\n", 0, error.position)
        raise ReadError(line, f"YAML doesn't allow the character U+{error.character:04X}.") from error


def _syntax_error(error: yaml.MarkedYAMLError, lines: list[str], first_line: int) -> ReadError:
    at = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    begun = error.context_mark.line if error.context_mark else at
    # A template or a pasted space often parses, and breaks the line after it. So does a // above JSON.
    for index in dict.fromkeys((at, max(at - 1, 0), min(begun, at), 0)):
        if cause := UNRENDERED if _TEMPLATE.match(lines[index]) else likely_cause(lines[index]):
            return ReadError(first_line + index, cause)
    context = f" ({error.context} on line {first_line + begun})" if error.context and begun != at else ""
    return ReadError(first_line + at, f"broken YAML: {error.problem}{context}.")
