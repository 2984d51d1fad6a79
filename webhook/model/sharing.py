"""Keeps one copy of a value that many records have, such as what the nodes of a pool have in common."""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar, cast

T = TypeVar("T", bound=Hashable)


@lru_cache(maxsize=4096)
def _first_seen(value: Hashable) -> Hashable:
    return value


def shared(value: T) -> T:
    return cast(T, _first_seen(value))
