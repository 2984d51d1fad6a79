"""Turns the policy file's bytes, JSON or YAML, into plain values."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml

from webhook.wording import printable, quoted
from webhook.wording.yaml_causes import likely_cause

# Far above any real policy.
MAX_BYTES = 256 * 1024
_MAX_VALUES = 100_000
_MERGE_TAG = "tag:yaml.org,2002:merge"


class PolicyError(Exception):
    """Names the key that is wrong, in one printable line."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class _Loader(yaml.SafeLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            # PyYAML lets these out when a value doesn't fit its tag, as in `!!bool enabled`.
            value = quoted(node.value) if isinstance(node, yaml.ScalarNode) else "this value"
            tag = node.tag.rpartition(":")[2]
            raise PolicyError(f"line {node.start_mark.line + 1}: {value} is not a valid {tag}") from error


def read_values(data: bytes) -> tuple[object, list[str]]:
    """What the file holds, which is None if it is empty, and a warning for each key that it repeats."""
    if len(data) > MAX_BYTES:
        raise PolicyError(f"the policy is larger than {MAX_BYTES // 1024} KiB")
    try:
        return _read_json(data)
    except ValueError:
        pass
    try:
        return _read_yaml(data)
    except (PolicyError, RecursionError):
        raise
    except Exception as error:
        # PyYAML has an error class of its own, but lets many others out.
        symptom = f"the policy is not valid YAML: {' '.join(str(error).split())}"
        raise PolicyError(pasting_fault(data) or symptom) from error


def pasting_fault(data: bytes) -> str:
    for number, line in enumerate(data.decode(errors="replace").split("\n"), start=1):
        if cause := likely_cause(line):
            return f"line {number}: {cause}"
    return ""


def _read_json(data: bytes) -> tuple[object, list[str]]:
    """YAML refuses some valid JSON, such as any that is indented with tabs."""
    warnings: list[str] = []

    def as_map(pairs: list[tuple[str, object]]) -> dict[str, object]:
        repeated = (key for key, count in Counter(key for key, _ in pairs).items() if count > 1)
        warnings.extend(f"key {quoted(key)} is repeated; only the last one counts." for key in repeated)
        return dict(pairs)

    return json.loads(data, object_pairs_hook=as_map), warnings


def _read_yaml(data: bytes) -> tuple[object, list[str]]:
    loader, budget = _Loader(data), iter(range(_MAX_VALUES))
    documents, warnings = [], []
    while loader.check_node() and (root := loader.get_node()):
        # Before any value is built, because that is when merge keys multiply.
        maps = dict.fromkeys(_maps_in(root, budget))
        warnings += [warning for node in maps for warning in _repeated_keys(node)]
        if (document := loader.construct_document(root)) is not None:
            documents.append(document)
    if len(documents) > 1:
        raise PolicyError("the policy has several YAML documents; merge them into one")
    return documents[0] if documents else None, warnings


def _maps_in(root: yaml.Node, budget: Iterator[int]) -> Iterator[yaml.MappingNode]:
    """Follows every alias, and spends one of the budget on each value."""
    waiting = [iter([root])]
    while waiting:
        node = next(waiting[-1], None)
        if node is None:
            waiting.pop()
        elif next(budget, None) is None:
            raise PolicyError(f"the policy's aliases expand to more than {_MAX_VALUES} values")
        elif isinstance(node, yaml.SequenceNode):
            waiting.append(iter(node.value))
        elif isinstance(node, yaml.MappingNode):
            yield node
            waiting.append(value for _, value in node.value)
            waiting.append(key for key, _ in node.value if not isinstance(key, yaml.ScalarNode))


def _repeated_keys(node: yaml.MappingNode) -> Iterator[str]:
    lines: dict[str, int] = {}
    for key, _ in node.value:
        if isinstance(key, yaml.ScalarNode) and key.tag != _MERGE_TAG:
            line = key.start_mark.line + 1
            if key.value in lines:
                said = f"key {quoted(key.value)} is also on line {lines[key.value]}"
                yield f"line {line}: {said}; only the last one counts."
            lines[key.value] = line
