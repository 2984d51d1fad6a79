"""Sorts nodes into groups by some value, and keeps the groups right as single nodes change."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from webhook.fit.nodes.column import NodeSet

V = TypeVar("V", bound=Hashable)


def grouped(values: Iterable[V | None]) -> dict[V, NodeSet]:
    """There is one value for each position. None is in no group."""
    groups: dict[V, NodeSet] = {}
    for position, value in enumerate(values):
        if value is not None:
            groups[value] = groups.get(value, 0) | 1 << position
    return groups


def regrouped(
    groups: dict[V, NodeSet], before: Mapping[int, V | None], after: Mapping[int, V | None]
) -> dict[V, NodeSet]:
    """`before` and `after` have the values at the positions that changed. `groups` is left as it is."""
    if before == after:
        return groups
    groups = dict(groups)
    for position, value in before.items():
        if value is not None:
            groups[value] ^= 1 << position
    for position, value in after.items():
        if value is not None:
            groups[value] = groups.get(value, 0) | 1 << position
    for value in before.values():
        if value is not None and not groups.get(value, True):
            del groups[value]
    return groups
