"""Reads a snapshot's objects from a cluster, and keeps account of what it could read."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from importlib.metadata import version

import msgspec

from webhook.cluster.errors import Forbidden, NotInstalled, Unreadable
from webhook.cluster.listed_view import ALL_NAMESPACES, Reader
from webhook.cluster.scope import Scope
from webhook.config.catalog import CONFIG_MAP, POD
from webhook.files.coverage import EVERY_NAMESPACE, Coverage, address
from webhook.files.problem import UnusableInput
from webhook.fit.pools.objects import AUTOSCALER_STATUS
from webhook.model.cluster import NAMESPACE
from webhook.model.fields import Json, nested
from webhook.model.record import Key, Kind
from webhook.plan.policy import Policy
from webhook.snapshot.contents import CONTEXT_KINDS, WORK_KINDS, as_saved
from webhook.snapshot.labels import SelectedLabels
from webhook.wording import quoted

_REASONS: dict[type[Exception], str] = {
    Forbidden: "you may not read them",
    NotInstalled: "they are served in no version that this release reads",
    Unreadable: "the API server can't serve them",
}


class Snapshot:
    def __init__(self, reader: Reader, progress: Callable[[Kind, int], None]) -> None:
        self._reader = reader
        self._progress = progress
        self._saved: list[tuple[bytes, bytes]] = []
        """As JSON, which takes a tenth of the memory. A pod comes with all of its labels."""
        self._labels = SelectedLabels()
        now = datetime.now(UTC).replace(microsecond=0)
        self.coverage = Coverage(taken_at=now, written_by=version("gangkeeper"), listed={})

    @property
    def objects(self) -> Iterator[Json]:
        for saved, labels in self._saved:
            obj = msgspec.json.decode(saved)
            yield self._labels.restored(obj, msgspec.json.decode(labels)) if labels else obj

    def _packed(self, kind: Kind, obj: Json, saved: Json) -> tuple[bytes, bytes]:
        self._labels.note(saved)
        labels = nested(obj, "metadata", "labels") if kind is POD else None
        return msgspec.json.encode(saved), msgspec.json.encode(labels) if labels else b""

    def take(self, namespace: str, with_jobs: bool, policy: Policy) -> None:
        """A blank namespace stands for all."""
        # A cluster has a great many of these kinds, of which few are needed.
        named = {kind: [("", kind.only_name)] for kind in CONTEXT_KINDS if kind.only_name}
        named[CONFIG_MAP] = list(dict.fromkeys((*policy.config_maps.values(), AUTOSCALER_STATUS)))
        if namespace:
            named[NAMESPACE] = [("", namespace)]
        for kind in (*CONTEXT_KINDS, *WORK_KINDS):
            if self._reader.is_unserved(kind):
                self.coverage.not_served.append(kind.resource)
            elif kind in named:
                found = [self._read((kind, *each)) for each in named[kind]]
                if False in found and kind is NAMESPACE:
                    raise UnusableInput(f"namespace {quoted(namespace)} doesn't exist.")
            elif with_jobs or kind in CONTEXT_KINDS:
                self._list_as_far_as_allowed(kind, namespace if kind.namespaced else ALL_NAMESPACES)
        if not any((*self.coverage.listed.values(), *self.coverage.read_by_name.values())):
            where = f"in namespace {quoted(namespace)}" if namespace else "across the cluster"
            hint = "" if with_jobs else " Jobs and pods are read only with --jobs."
            raise UnusableInput(
                f"you may read nothing {where}. If you have rights in another, pass --namespace.{hint}"
            )

    def _list_as_far_as_allowed(self, kind: Kind, namespace: str) -> None:
        own = self._reader.namespace
        if self._list(kind, namespace) or namespace or not own:
            return
        # Of the whole cluster, many users may read only the namespace of their context.
        if kind is NAMESPACE:
            self._read((NAMESPACE, "", own))
        elif kind.namespaced and self._list(kind, own):
            self.coverage.missing[kind.resource] = f"{_REASONS[Forbidden]} outside namespace {own}"

    def _list(self, kind: Kind, namespace: str) -> bool:
        listed = self.coverage.listed.setdefault(kind.resource, [])
        scope, found = Scope(namespace=namespace, metadata_only=kind.metadata_only), []
        try:
            for count, obj in enumerate(self._reader.objects(kind, scope), 1):
                self._progress(kind, count)
                if saved := as_saved(kind, obj):
                    found.append(self._packed(kind, obj, saved))
        except (Forbidden, NotInstalled, Unreadable) as error:
            self._note_missing(kind, error)
            return False
        self._saved += found
        listed.append(namespace or EVERY_NAMESPACE)
        return True

    def _read(self, key: Key) -> bool | None:
        """Whether the object exists, if that can be known."""
        kind = key[0]
        self.coverage.listed.setdefault(kind.resource, [])
        try:
            obj = self._reader.get(key)
        except (Forbidden, NotInstalled, Unreadable) as error:
            self._note_missing(kind, error)
            return None
        self.coverage.read_by_name.setdefault(kind.resource, []).append(address(key))
        if saved := obj and as_saved(kind, obj):
            self._saved.append((msgspec.json.encode(saved), b""))
        return obj is not None

    def _note_missing(self, kind: Kind, error: Exception) -> None:
        """The API server's own words would name the user."""
        self.coverage.missing[kind.resource] = next(
            said for cause, said in _REASONS.items() if isinstance(error, cause)
        )
