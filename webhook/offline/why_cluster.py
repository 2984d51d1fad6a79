"""Where `why` gets its objects when they are in a cluster."""

from collections.abc import Callable, Iterable, Iterator

from webhook.cluster.api import Scope
from webhook.cluster.errors import ApiError, Forbidden, NotInstalled, Unreadable
from webhook.diagnosis.inventory import Access
from webhook.engine.registry import POD
from webhook.model.fields import Json
from webhook.model.record import Key, Kind
from webhook.model.view import View
from webhook.offline.cluster_view import ClusterView, Reader

Progress = Callable[[Kind, int], None]
"""Told the kind, and how many of it have been read."""

_HOLDING_ROOM = "spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed"


class _ReadOnce(Reader):
    """The engine and the diagnosis need many of the same lists. Both then see the same moment, too."""

    def __init__(self, reader: Reader, progress: Progress) -> None:
        vars(self).update(vars(reader))
        self._progress = progress
        self._lists: dict[tuple[Kind, Scope], list[Json] | ApiError] = {}

    def objects(self, kind: Kind, scope: Scope) -> Iterator[Json]:
        if (kind, scope) not in self._lists:
            found: list[Json] = []
            try:
                for obj in super().objects(kind, scope):
                    # A third of most objects, and never read here.
                    obj.get("metadata", {}).pop("managedFields", None)
                    found.append(obj)
                    self._progress(kind, len(found))
                self._lists[kind, scope] = found
            except (Forbidden, NotInstalled, Unreadable) as error:
                self._lists[kind, scope] = error
        listed = self._lists[kind, scope]
        if isinstance(listed, ApiError):
            raise listed.with_traceback(None)
        return iter(listed)


class Cluster:
    def __init__(self, reader: Reader, namespace: str, progress: Progress) -> None:
        """`namespace` is where the jobs in question are, or blank for all."""
        self._reader, self._namespace = _ReadOnce(reader, progress), namespace
        self.view: View = ClusterView(self._reader, (namespace,))

    def objects(self, kind: Kind, namespace: str) -> tuple[Iterable[Json], Access]:
        scope = Scope(namespace=namespace, metadata_only=kind.metadata_only)
        try:
            if kind is POD and self._namespace and not namespace:
                # Other namespaces' pods matter only for the room that they take.
                others = Scope(field_selector=f"{_HOLDING_ROOM},metadata.namespace!={self._namespace}")
                own = Scope(namespace=self._namespace)
                return [*self._reader.objects(kind, others), *self._reader.objects(kind, own)], Access.FULL
            return self._reader.objects(kind, scope), Access.FULL
        except NotInstalled:
            return (), Access.NOT_INSTALLED
        except (Forbidden, Unreadable):
            return (), Access.PARTIAL

    def get(self, key: Key) -> Json | None:
        try:
            return self._reader.get(key)
        except (Forbidden, NotInstalled, Unreadable):
            return None

    def serves(self, kind: Kind) -> bool:
        return not self._reader.is_unserved(kind)

    def is_known_to_serve(self, kind: Kind) -> bool:
        return self.serves(kind)
