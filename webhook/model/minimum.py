"""Numbers of pods, where None means that the number can't be worked out."""

from collections.abc import Iterable

from webhook.model.fields import Json, parse_int, whole
from webhook.model.value import Value


class Minimum(Value[int | None], frozen=True, kw_only=True):
    """How many pods have to start together."""

    invalid: str = ""
    """What its author wrote instead of a whole number, 0 or more."""


def default_minimum(pods: int | None, field: str = "") -> Minimum:
    """A minimum that a controller works out. `field` is where the author could set another."""
    return Minimum(pods, field, False)


def read_minimum(parent: Json, key: str, path: str) -> Minimum | None:
    value = parent.get(key)
    if value is None:
        return None
    number = whole(value)
    if number is not None and number >= 0:
        return Minimum(number, path + key)
    # A map or a list may be of any size.
    shown = "{...}" if isinstance(value, dict) else "[...]" if isinstance(value, list) else repr(value)
    return Minimum(None, path + key, invalid=shown)


def parse_minimum(written: Value[str] | None) -> Minimum | None:
    """A minimum in an annotation."""
    if written is None:
        return None
    number = parse_int(written.value)
    if number is not None and number >= 0:
        return Minimum(number, written.field)
    return Minimum(None, written.field, invalid=repr(written.value))


def pod_total(counts: Iterable[int | None]) -> int | None:
    summed = 0
    for count in counts:
        if count is None:
            return None
        summed += count
    return summed


def product(left: int | None, right: int | None) -> int | None:
    return None if left is None or right is None else left * right
