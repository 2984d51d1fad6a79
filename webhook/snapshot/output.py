"""Writes a snapshot as one List."""

from collections.abc import Iterable, Iterator
from itertools import chain

import yaml

from webhook.files.coverage import Coverage
from webhook.files.problem import without_log_commands
from webhook.files.scalars import read_plain
from webhook.model.fields import Json
from webhook.reports.json import encoded_in_pieces

_HEAD = ("apiVersion", "kind", "metadata")


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, written: str) -> yaml.Node:
    """kubectl reads `n` and `1e3` otherwise than PyYAML does, and only double quotes allow an escape."""
    needs_quotes = read_plain(written) != written or "##" in written or "\n" in written
    return dumper.represent_scalar("tag:yaml.org,2002:str", written, '"' if needs_quotes else None)


def _represent_list(dumper: _Dumper, values: list[object]) -> yaml.Node:
    on_one_line = len(values) == 1 and isinstance(values[0], str)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", values, on_one_line)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(list, _represent_list)


def render(coverage: Coverage, objects: Iterable[Json], output: str) -> Iterator[str]:
    """ASCII only. `kind` comes last, so a file that was cut short is refused, and not taken for complete."""
    items = chain([coverage.as_item()], ({key: obj[key] for key in _HEAD} | obj for obj in objects))
    if output == "json":
        return encoded_in_pieces({"apiVersion": "v1", "items": items, "kind": "List"})
    return _as_yaml(items)


def _as_yaml(items: Iterable[Json]) -> Iterator[str]:
    yield "apiVersion: v1\nitems:\n"
    for item in items:
        yield without_log_commands(yaml.dump([item], Dumper=_Dumper, sort_keys=False, width=-1))
    yield "kind: List\n"
