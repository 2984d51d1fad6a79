"""Puts times into messages."""

from webhook.model.timestamps import written_time

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def span(seconds: float) -> tuple[int, str]:
    """As kubectl does, it moves to a larger unit only from two of that."""
    unit, size = next(each for each in _UNITS if seconds >= 2 * each[1] or each[1] == 1)
    return int(seconds // size), unit


def duration(seconds: float) -> str:
    number, unit = span(seconds)
    return f"{number} {unit}{'s' * (number != 1)}"


def since(time: float, now: float) -> str:
    """As in ` since 2026-01-01T09:00:00Z (13 hours)`, or nothing for a time that isn't known."""
    if not time:
        return ""
    return f" since {written_time(time)}" + f" ({duration(now - time)})" * (now > time)
