"""Where `why` gets its objects when they are in files."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from webhook.diagnosis.inventory import Access
from webhook.diagnosis.reads import EVENT, OWNER_KINDS
from webhook.model.fields import Json
from webhook.model.record import Key, Kind
from webhook.offline.file_view import load_objects


class Files:
    def __init__(self, paths: Sequence[str], namespace: str) -> None:
        manifests, self.view = load_objects(paths, namespace, also=(EVENT,))
        self._objects: dict[Kind, dict[Key, Json]] = defaultdict(dict)
        for manifest in manifests:
            self._objects[manifest.kind][manifest.key] = manifest.obj

    def namespaces_of(self, kinds: Iterable[Kind], name: str) -> set[str]:
        """A blank name stands for any."""
        return {key[1] for kind in kinds for key in self._objects[kind] if name in ("", key[2])}

    def objects(self, kind: Kind, namespace: str) -> tuple[Iterable[Json], Access]:
        found = [obj for key, obj in self._objects[kind].items() if namespace in ("", key[1])]
        return found, self._access(kind, namespace)

    def _access(self, kind: Kind, namespace: str) -> Access:
        if self.view.is_unserved(kind):
            return Access.NOT_INSTALLED
        # Files that were saved by hand are taken to have every job that matters, and Events expire anyway.
        is_optional = not self.view.snapshots and (kind in OWNER_KINDS or kind is EVENT)
        return Access.FULL if is_optional or self.view.is_complete(kind, namespace) else Access.PARTIAL

    def get(self, key: Key) -> Json | None:
        return self._objects[key[0]].get(key)

    def serves(self, kind: Kind) -> bool:
        return not self.view.is_unserved(kind)

    def is_known_to_serve(self, kind: Kind) -> bool:
        return any(kind.resource in each.listed for each in self.view.snapshots)
