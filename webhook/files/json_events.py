"""Reads JSON as JSON, since YAML refuses some of it: very long keys, some characters, escaped emoji.

Python's parser decides what is JSON and decodes the strings. It gives no lines, so what it has accepted
is gone through once more, and handed on as the events that a YAML parser would give.
"""

import json
import re
from collections.abc import Iterator

import yaml

_START = re.compile(r"\s*(?=[{\[])")
_ITEMS = re.compile(r'"items"\s*:\s*\[')
_COMMA = re.compile(r"\s*,")
_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[{}\[\]\n]|[^\s,:{}\[\]]+')
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


# It keeps nothing of an object, which would take many times the size of its text.
_DECODER = json.JSONDecoder(parse_int=str, parse_constant=_refuse, object_pairs_hook=len)
END_OF_DOCUMENT = yaml.DocumentEndEvent(yaml.Mark("", 0, 0, 0, None, 0))


def end_of_json(text: str, position: int) -> int | None:
    """Where the JSON object or array that comes next ends. None if something else comes next."""
    start = _START.match(text, position)
    try:
        return _DECODER.raw_decode(text, start.end())[1] if start else None
    except (ValueError, RecursionError):
        return None


def end_of_list_head(text: str, position: int) -> int | None:
    """Where the items begin, if a JSON object that has `items` comes next."""
    items = _START.match(text, position) and _ITEMS.search(text, position)
    if not items:
        return None
    emptied = text[position : items.end()] + "]}"
    return items.end() if end_of_json(emptied, 0) == len(emptied) else None


def end_of_item(text: str, position: int) -> int | None:
    """With its comma, so None for the last."""
    end = end_of_json(text, position)
    comma = end and _COMMA.match(text, end)
    return comma.end() if comma else None


def json_events(valid_json: str) -> Iterator[yaml.Event]:
    """It may be any run of whole tokens."""
    mark = _mark(0)
    for match in _TOKEN.finditer(valid_json):
        token = match[0]
        if token[0] == '"':
            # Go too replaces half of a surrogate pair.
            value = _HALF_A_CHARACTER.sub("\ufffd", json.loads(token)) if "\\" in token else token[1:-1]
            yield yaml.ScalarEvent(None, None, (False, True), value, mark, style='"')
        elif token == "\n":
            mark = _mark(mark.line + 1)
        elif token == "{":
            yield yaml.MappingStartEvent(None, None, True, mark)
        elif token == "[":
            yield yaml.SequenceStartEvent(None, None, True, mark)
        elif token == "}":
            yield yaml.MappingEndEvent(mark)
        elif token == "]":
            yield yaml.SequenceEndEvent(mark)
        else:
            yield yaml.ScalarEvent(None, None, (True, False), token, mark)


def _mark(line: int) -> yaml.Mark:
    return yaml.Mark("", 0, line, 0, None, 0)
