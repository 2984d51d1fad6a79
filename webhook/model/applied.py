"""Tells a value that an author wrote from the same value as a default that the API server filled in."""

from contextlib import suppress

import msgspec

from webhook.model.fields import Json, annotation, items, mapping, text
from webhook.model.paths import Path, value_at

_LAST_APPLIED = annotation("kubectl.kubernetes.io/last-applied-configuration")


def was_applied(obj: Json, path: Path) -> bool:
    """Whether the author's manifest has the field. Other entries of `managedFields` also list defaults."""
    owned = tuple(f"f:{key}" for key in path)
    for _, entry in items(mapping(obj, "metadata"), "managedFields"):
        if text(entry, "operation") == "Apply" and value_at(mapping(entry, "fieldsV1"), owned) is not None:
            return True
    with suppress(ValueError, RecursionError):
        return bool(value_at(msgspec.json.decode(_LAST_APPLIED.text(obj) or "{}"), path))
    return False
