"""Kubernetes' timestamps, as seconds since 1970. Nothing here reads a clock."""

from datetime import UTC, datetime

from webhook.model.fields import Json, text

NO_TIME = 0.0


def read_time(parent: Json, key: str) -> float:
    if not (written := text(parent, key)):
        return NO_TIME
    try:
        time = datetime.fromisoformat(written)
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
    except ValueError:
        return NO_TIME
