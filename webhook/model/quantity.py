"""Kubernetes quantities, held exactly as whole billionths, which is the API's own precision."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType

from webhook.model.fields import Expected, Json, wrong_type
from webhook.model.value import Value

Resources = Mapping[str, int]

NO_RESOURCES: Resources = MappingProxyType({})
ONE = 10**9
_BINARY = {"Ei": 2**60, "Pi": 2**50, "Ti": 2**40, "Gi": 2**30, "Mi": 2**20, "Ki": 2**10}
_DECIMAL = {"n": -9, "u": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_SPELLING = re.compile(r"([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+)|([KMGTPE]i|[numkMGTPE]))?", re.ASCII)
# These keep the cost of `1e999999999` flat. Both are far past any real amount.
_MAX_LENGTH = 100
_MAX_EXPONENT = 200


def parse_quantity(value: object) -> int | None:
    """None for anything that is not a quantity."""
    if isinstance(value, str):
        amount = _parse(value) if len(value) <= _MAX_LENGTH else None
    elif type(value) is int:
        amount = value * ONE if abs(value) < 10**_MAX_LENGTH else None
    else:
        amount = _parse(repr(value)) if isinstance(value, float) else None
    if amount is None:
        wrong_type(value, Expected.QUANTITY)
    return amount


@lru_cache(maxsize=1024)
def _parse(spelling: str) -> int | None:
    match = _SPELLING.fullmatch(spelling.strip())
    if match is None:
        return None
    sign, units, fraction, exponent, suffix = match.groups("")
    if not units and not fraction:
        return None
    power = int(exponent) if exponent else _DECIMAL.get(suffix, 0)
    power = max(-_MAX_EXPONENT, min(power, _MAX_EXPONENT)) + 9 - len(fraction)
    digits = int(units + fraction) * _BINARY.get(suffix, 1)
    # Kubernetes rounds what is finer than a billionth up.
    amount: int = digits * 10**power if power >= 0 else -(-digits // 10**-power)
    return -amount if sign == "-" else amount


def parse_resources(written: Json) -> dict[str, int]:
    """A resource list, less the entries that are negative or are no quantities."""
    resources = {}
    for name, value in written.items():
        amount = parse_quantity(value)
        if amount is not None and amount >= 0:
            resources[name] = amount
    return resources


def read_resources(parent: Json, key: str, path: str) -> Value[Resources] | None:
    written = parent.get(key)
    if isinstance(written, dict):
        return Value(parse_resources(written), path + key)
    wrong_type(written, Expected.MAP)
    return None


def total(parts: Iterable[tuple[Resources, int]]) -> dict[str, int]:
    """The sum of each resource list times its count."""
    summed: dict[str, int] = {}
    for resources, times in parts:
        for name, amount in resources.items():
            summed[name] = summed.get(name, 0) + amount * times
    return summed
