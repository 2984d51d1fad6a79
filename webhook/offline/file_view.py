"""The cluster as files describe it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from webhook.engine.registry import find_kind, read_record
from webhook.model.fields import Json, items, text
from webhook.model.record import Key, Kind, Record
from webhook.model.view import Gap, Store, View
from webhook.offline.manifests import DEFAULT_NAMESPACE, Loader, Manifest
from webhook.offline.problem import UnusableInput, fatal


class FileView:
    """What `--objects` holds. One object of a kind stands for all of that kind being there."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._stores: dict[Kind, Store] = {}
        for record in records:
            if record.meta.kind not in self._stores:
                self._stores[record.meta.kind] = Store()
            self._stores[record.meta.kind].put(record)

    def get(self, key: Key) -> Record | Gap:
        store = self._stores.get(key[0])
        return Gap.UNKNOWN if store is None else store.records.get(key, Gap.ABSENT)

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        return self._stores[kind].keys(namespace, tag) if kind in self._stores else ()

    def is_complete(self, kind: Kind) -> bool:
        return kind in self._stores


class AppliedView:
    """A context, with the objects being checked laid over it."""

    def __init__(self, records: Iterable[Record], context: View) -> None:
        versions: dict[Key, list[Record]] = defaultdict(list)
        for record in records:
            versions[record.meta.key].append(record)
        self.ambiguous = {key for key, (first, *rest) in versions.items() if any(r != first for r in rest)}
        """Given twice, differently. Which one counts would depend on the order, so neither does."""
        agreed = (key for key in versions if key not in self.ambiguous)
        self._given = FileView(versions[key][0] for key in sorted(agreed, key=lambda key: key[1:]))
        self._given_keys = set(versions)
        self._context = context
        self._keys: dict[tuple[Kind, str, str], Collection[Key]] = {}

    def get(self, key: Key) -> Record | Gap:
        if key in self.ambiguous:
            return Gap.UNKNOWN
        return (self._given if key in self._given_keys else self._context).get(key)

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        query = kind, namespace, tag
        if query not in self._keys:
            others = (key for key in self._context.keys(*query) if key not in self._given_keys)
            self._keys[query] = dict.fromkeys((*self._given.keys(*query), *others))
        return self._keys[query]

    def is_complete(self, kind: Kind) -> bool:
        return self._context.is_complete(kind)


def link_owners(manifests: Sequence[Manifest], context: View) -> None:
    """Makes the references to one owner agree on its UID, which a file written by hand lacks."""
    uids = {manifest.key: text(manifest.obj["metadata"], "uid") for manifest in manifests}

    def owner_uid(key: Key, written: str) -> str:
        if not uids.get(key) and isinstance(stored := context.get(key), Record):
            known = stored.meta.uid
        elif key in uids:
            known = uids[key]
        else:
            return written
        # Two real UIDs that differ mean an earlier owner of the same name.
        return (written or known) if known else f"{key[0].resource}/{key[2]}"

    for manifest in manifests:
        metadata = manifest.obj["metadata"]
        if references := [reference for _, reference in items(metadata, "ownerReferences")]:
            metadata["ownerReferences"] = [_linked(each, manifest.key[1], owner_uid) for each in references]


def _linked(reference: Json, namespace: str, owner_uid: Callable[[Key, str], str]) -> Json:
    kind = find_kind(text(reference, "apiVersion").rpartition("/")[0], text(reference, "kind"))
    if kind is None:
        return reference
    key = kind, namespace if kind.namespaced else "", text(reference, "name")
    return {**reference, "uid": owner_uid(key, text(reference, "uid"))}


def load_view(paths: Sequence[str], namespace: str = DEFAULT_NAMESPACE) -> View:
    """Takes the objects as stored already. Of two with one name, the later wins."""
    loader = Loader(namespace)
    manifests = list(loader.load(paths))
    if problems := fatal(loader.problems):
        raise UnusableInput(*problems)
    link_owners(manifests, FileView())
    return FileView(read_record(manifest.kind, manifest.obj) for manifest in manifests)
