"""Writes a snapshot as one List."""

import yaml

from webhook.files.coverage import Coverage
from webhook.files.problem import without_log_commands
from webhook.files.scalars import read_plain
from webhook.model.fields import Json
from webhook.reports.json import encoded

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


def render(coverage: Coverage, objects: list[Json], output: str) -> str:
    """ASCII only. `kind` comes last, so a file that was cut short is refused, and not taken for complete."""
    items = [coverage.as_item(), *({key: obj[key] for key in _HEAD} | obj for obj in objects)]
    if output == "json":
        return encoded({"apiVersion": "v1", "items": items, "kind": "List"})
    # One at a time, because PyYAML takes many times an object's size to write it.
    written = (yaml.dump([item], Dumper=_Dumper, sort_keys=False, width=-1) for item in items)
    return without_log_commands(f"apiVersion: v1\nitems:\n{''.join(written)}kind: List")
