"""Kubernetes' timestamps, as seconds since 1970. Nothing here reads a clock."""

from datetime import UTC, datetime

from webhook.model.fields import Json, text

NO_TIME = 0.0
_YEAR_9999 = 253_370_764_800


def read_time(parent: Json, key: str) -> float:
    if not (written := text(parent, key)):
        return NO_TIME
    try:
        time = datetime.fromisoformat(written)
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
    except ValueError:
        return NO_TIME


def written_time(time: float) -> str:
    return f"{datetime.fromtimestamp(min(max(time, NO_TIME), _YEAR_9999), UTC):%Y-%m-%dT%H:%M:%SZ}"
