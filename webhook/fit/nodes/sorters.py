"""The values by which the node index sorts nodes into groups."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from webhook.fit.nodes.objects import Node, is_absent
from webhook.model.needs import Taint

Sorter = Callable[[Iterable[Node]], Iterable[Any]]
"""Gives a value for each node, or None for a node that is in no group."""


def label_values(key: str, nodes: Iterable[Node]) -> Iterator[str | None]:
    keys, index = None, -1
    for node in nodes:
        if node.label_keys is not keys:
            keys = node.label_keys
            index = keys.index(key) if key in keys else -1
        yield node.label_values[index] if index >= 0 else None


def paths(levels: tuple[str, ...], nodes: Iterable[Node]) -> Iterator[tuple[str | None, ...] | None]:
    """Two blocks may each have a rack of one name, so a domain goes by all of the levels above it too."""
    nodes = list(nodes)
    each = zip(*(label_values(level, nodes) for level in levels), strict=True)
    return (None if None in path else path for path in each)


def are_named_like(pattern: re.Pattern[str], nodes: Iterable[Node]) -> list[bool | None]:
    return [True if pattern.search(node.meta.name) else None for node in nodes]


def label_keys(nodes: Iterable[Node]) -> Counter[str]:
    """With the number of nodes that have each. Like nodes share one tuple of keys."""
    each, found = [node.label_keys for node in nodes], Counter[str]()
    by_id = dict(zip(map(id, each), each, strict=True))
    for same, times in Counter(map(id, each)).items():
        found.update(dict.fromkeys(by_id[same], times))
    return found


def listed_resources(nodes: Iterable[Node]) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]] | None]:
    """Those that each node lists, and those of them that are absent devices. None for a boundless node."""
    for node in nodes:
        sizes = zip(node.resources, node.amounts, strict=True) if 0 in node.amounts else ()
        yield (
            None
            if node.boundless
            else (node.resources, tuple([each[0] for each in sizes if is_absent(*each)]))
        )


def taints(nodes: Iterable[Node]) -> list[tuple[Taint, ...]]:
    return [node.taints for node in nodes]
