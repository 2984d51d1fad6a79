"""Reads and writes the files in observed/."""

import json
import re

import yaml

from tests.conformance import OBSERVED
from tests.harness import read_objects

HEADER = "# Written by `make conformance`. Don't edit.\n"
UID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class _OneLine(dict):
    pass


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, _):
        return True


_Dumper.add_representer(
    _OneLine, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, True)
)


def with_short_uids(document):
    numbers = {}

    def short(uid):
        return f"00000000-0000-4000-8000-{numbers.setdefault(uid[0], len(numbers) + 1):012}"

    return json.loads(UID.sub(short, json.dumps(document)))


def save(name, observation):
    document = _laid_out(with_short_uids(observation))
    text = yaml.dump(document, Dumper=_Dumper, sort_keys=False, width=10**6, default_flow_style=None)
    (OBSERVED / f"{name}.yaml").write_text(HEADER + text)


def _laid_out(value):
    """A line for each item of a list."""
    if isinstance(value, list):
        return [_OneLine(each) if isinstance(each, dict) else each for each in value]
    return {key: _laid_out(inner) for key, inner in value.items()} if isinstance(value, dict) else value


def names():
    return sorted(path.stem for path in OBSERVED.glob("*.yaml"))


def load(name):
    [observation] = read_objects(OBSERVED / f"{name}.yaml")
    return observation
