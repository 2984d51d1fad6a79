"""Makes an owner and the references to it agree on its UID, which a file written by hand lacks."""

from collections.abc import Iterable

from webhook.config.catalog import find_kind
from webhook.files.manifests import key_of
from webhook.model.fields import Json, items, text
from webhook.model.record import Key, Kind, Record
from webhook.store.view import View


class OwnerLinks:
    def __init__(self, objects: Iterable[tuple[Kind, Json]], context: View) -> None:
        given: dict[Key, str] = {}
        owners: dict[Key | None, None] = {}
        for kind, obj in objects:
            key, metadata = key_of(kind, obj), obj["metadata"]
            given[key] = text(metadata, "uid")
            owners.update((_owner_key(each, key[1]), None) for _, each in items(metadata, "ownerReferences"))
        self._uids = {
            key: given.get(key) or _stored_uid(context, key) or _made_up_uid(key) for key in owners if key
        }

    def link(self, kind: Kind, obj: Json) -> Json:
        """Changes one of the objects in place, and returns it."""
        key, metadata = key_of(kind, obj), obj["metadata"]
        if references := [self._linked(each, key[1]) for _, each in items(metadata, "ownerReferences")]:
            metadata["ownerReferences"] = references
        if key in self._uids:
            metadata["uid"] = self._uids[key]
        return obj

    def _linked(self, reference: Json, namespace: str) -> Json:
        if (key := _owner_key(reference, namespace)) is None:
            return reference
        # Where both have real UIDs, a difference means an earlier owner of that name, and must stay.
        both_real = text(reference, "uid") and self._uids[key] != _made_up_uid(key)
        return reference if both_real else {**reference, "uid": self._uids[key]}


def _owner_key(reference: Json, namespace: str) -> Key | None:
    kind = find_kind(text(reference, "apiVersion").rpartition("/")[0], text(reference, "kind"))
    return (kind, namespace if kind.namespaced else "", text(reference, "name")) if kind else None


def _stored_uid(context: View, key: Key) -> str:
    stored = context.get(key)
    return stored.meta.uid if isinstance(stored, Record) else ""


def _made_up_uid(key: Key) -> str:
    return f"{key[0].resource}/{key[2]}"
