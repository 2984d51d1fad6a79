"""Puts users' text, and numbers, into messages."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA

# Long enough for most real names, and short enough that a warning keeps room for its fix.
_MAX_NAME = 48
# A namespace can hold any number of groups.
_MAX_CANDIDATES = 2000
# No kind allows a longer name.
_MAX_COMPARED = 253
_FRACTIONS = (("m", 10**6), ("u", 10**3), ("n", 1))
_BYTE_UNITS = (
    *((f"{letter}i", 1024**power) for letter, power in zip("EPTGMK", range(6, 0, -1), strict=True)),
    *((letter, 1000**power) for letter, power in zip("EPTGMk", range(6, 0, -1), strict=True)),
)


def printable(value: str) -> str:
    """Escapes line breaks, terminal controls and the like, so that text stays one line of text."""
    if value.isprintable():
        return value
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in value)


def clipped(value: str, limit: int = _MAX_NAME) -> str:
    """Drops the middle, since the end of a name tells it apart and the end of a message is its fix."""
    if len(value) <= limit:
        return value
    head = (limit - 3) // 2
    return f"{value[:head]}...{value[head + 3 - limit :]}"


def quoted(name: str) -> str:
    return f'"{clipped(name)}"'


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return f"{capitalized(words)}."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def pods(count: int) -> str:
    return counted(count, "pod")


def listed(names: Collection[str], limit: int = 4) -> str:
    shown = ", ".join(clipped(name) for name in islice(names, limit))
    return f"{shown}, ..." if len(names) > limit else shown or "none"


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence with a space before it, or nothing."""
    candidates = [other for other in islice(known, _MAX_CANDIDATES) if other != name]
    # This distance counts two swapped letters as one slip.
    close = process.extractOne(
        name[:_MAX_COMPARED].lower(), candidates, scorer=OSA.normalized_similarity, score_cutoff=cutoff
    )
    return f" Did you mean {quoted(close[0])}?" if close else ""


def format_quantity(resource: str, billionths: int) -> str:
    """The spelling that a person would use for this resource."""
    units, fraction = divmod(billionths, 10**9)
    if units >= 10**21:
        return f"{Decimal(billionths) / 10**9:.3g}"
    if fraction:
        suffix, size = next(each for each in _FRACTIONS if fraction % each[1] == 0)
        return f"{billionths // size}{suffix}"
    if units and any(word in resource for word in ("memory", "storage", "hugepages")):
        for suffix, size in _BYTE_UNITS:
            if units % size == 0 and (units // size < 10**6 or suffix == "k"):
                return f"{units // size}{suffix}"
    return str(units)


def in_total(resource: str, billionths: int) -> str:
    """What follows a number of pods, as in ` (8 cpu in total)`. Nothing if the resource is the pods."""
    return "" if resource in ("pods", "count/pods") else f" ({amount_of(resource, billionths)} in total)"


def amount_of(resource: str, billionths: int) -> str:
    """As in `4 nvidia.com/gpu`."""
    return f"{format_quantity(resource, billionths)} {clipped(resource)}"
