"""The cluster as its API server shows it now. It reads only what is asked for, and each thing once."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any, TypeVar

from msgspec import Raw

from webhook.cluster.api import Api, connect
from webhook.cluster.errors import ApiError, Forbidden, NotInstalled, Unreadable
from webhook.cluster.scope import Scope
from webhook.config.catalog import CATALOG, CONFIG_MAP, POD, read_record
from webhook.diagnosis.reads import is_irrelevant
from webhook.files.problem import Problem, UnusableInput
from webhook.model.cluster import NAMESPACE
from webhook.model.fields import Json, mapping, text
from webhook.model.record import ANYWHERE, Key, Kind, Read, Record
from webhook.store.store import Store
from webhook.store.view import Gap

T = TypeVar("T")

Progress = Callable[[Kind, int], None]
"""Told the kind, and how many of it have been read."""

ALL_NAMESPACES = ""
REMEDY = "Their CRDs aren't installed or can't be served, or you may not read them."


class Reader:
    """The API without `await`, since the engine's lookups are plain calls."""

    def __init__(self, runner: asyncio.Runner, api: Api) -> None:
        self._runner = runner
        self._api = api
        self.namespace = api.namespace
        """The context's, or blank."""
        # Asking for one of these again could take half a minute each time.
        self._unreadable: dict[Kind, Unreadable] = {}

    def call(self, read: Callable[[Api], Coroutine[Any, Any, T]]) -> T:
        return self._runner.run(read(self._api))

    def get(self, key: Key) -> Json | None:
        with self._reading(key[0]):
            return self._runner.run(self._api.get(*key))

    def objects(self, kind: Kind, scope: Scope) -> Iterator[Json]:
        """Only one object at a time is decoded."""
        with self._reading(kind):
            version = self._runner.run(self._api.served_version(kind))
            listing = self._api.listing(kind, version, scope)
            pages = listing.pages(of_one_moment=False)
            while (page := self._runner.run(_next_page(pages))) is not None:
                yield from map(listing.decoded, page)

    def is_unserved(self, kind: Kind) -> bool:
        return self._api.is_unserved(kind)

    def problems(self) -> Iterator[Problem]:
        for kind, error in self._unreadable.items():
            said = f"left out, because the API server can't serve them: {error}"
            yield Problem(kind.resource, None, said, fatal=False)

    @contextmanager
    def _reading(self, kind: Kind) -> Iterator[None]:
        if kind in self._unreadable:
            raise self._unreadable[kind].with_traceback(None)
        try:
            yield
        except Unreadable as error:
            self._unreadable[kind] = error
            raise


async def _next_page(pages: AsyncIterator[list[Raw]]) -> list[Raw] | None:
    return await anext(pages, None)


@contextmanager
def open_cluster(kubeconfig: str | None, context: str | None = None) -> Iterator[Reader]:
    """A cluster that can't be reached is unusable input: passing for lack of answers would mislead."""
    with asyncio.Runner() as runner:
        connection = AsyncExitStack()
        try:
            api = runner.run(connection.enter_async_context(connect(kubeconfig, context, like_kubectl=True)))
            runner.run(api.discover())
            yield Reader(runner, api)
        except ApiError as error:
            raise UnusableInput(error) from error
        finally:
            runner.run(connection.aclose())


class ListedView:
    def __init__(
        self,
        reader: Reader,
        namespaces: Collection[str],
        every_pod: bool = False,
        read: Read = read_record,
        progress: Progress = lambda kind, count: None,
    ) -> None:
        """`namespaces` are listed by themselves, since the user may have all their rights there.

        With `every_pod`, a rule that asks for a group's pods gets more than the server's cache would hold.
        """
        self._reader, self._every_pod, self._read_record, self._progress = reader, every_pod, read, progress
        self._namespaces = frozenset(namespaces)
        self._store = Store()
        self._is_whole: dict[tuple[Kind, str], bool] = {}
        """By each list that was asked for."""
        self._read: dict[Key, Record | Gap] = {}
        self._selected: dict[tuple[Kind, str], list[Key]] = {}
        self.confirms_absence = False
        """Whether to ask again for what a list lacked, which may have been created since."""

    def get(self, key: Key) -> Record | Gap:
        kind, namespace, _ = key
        if self._is_listed(kind):
            is_whole = self.is_complete(kind, namespace)
            if record := self._store.records.get(key):
                return record
            if is_whole and not self.confirms_absence and key not in self._read:
                return Gap.ABSENT
        if key not in self._read:
            self._read[key] = self._read_one(key)
        return self._read[key]

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        if tag.startswith(ANYWHERE):
            return self._anywhere(kind, tag)
        self.is_complete(kind, namespace)
        return self._store.keys(kind, namespace, tag)

    def records(self, kind: Kind, namespace: str) -> Iterable[Record]:
        self.is_complete(kind, namespace)
        return self._store.within(kind, namespace)

    def _anywhere(self, kind: Kind, tag: str) -> list[Key]:
        """Many users may not list across namespaces. They get nothing, as where there is nothing."""
        if (kind, tag) not in self._selected:
            found = self._selected[kind, tag] = []
            with suppress(Forbidden, NotInstalled, Unreadable):
                for obj in self._reader.objects(kind, Scope(label_selector=tag.removeprefix(ANYWHERE))):
                    if tag in (record := read_record(kind, obj)).tags():
                        self._read[record.meta.key] = record
                        found.append(record.meta.key)
        return self._selected[kind, tag]

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        """It makes the list, if that hasn't been tried. Past our own namespaces, one list serves for all."""
        if self._is_whole.get((kind, ALL_NAMESPACES)):
            return True
        if not kind.namespaced or namespace not in self._namespaces:
            namespace = ALL_NAMESPACES
        if (kind, namespace) not in self._is_whole:
            self._is_whole[kind, namespace] = self._list(kind, namespace)
        return self._is_whole[kind, namespace]

    def is_hidden(self, kind: Kind, namespace: str) -> bool:
        return not (self.is_unserved(kind) or self.is_complete(kind, namespace))

    def is_unserved(self, kind: Kind) -> bool:
        return self._reader.is_unserved(kind)

    def _is_listed(self, kind: Kind) -> bool:
        """False where a cluster has a great many, of which few are needed."""
        if kind is NAMESPACE:
            return ALL_NAMESPACES in self._namespaces
        if kind is POD:
            return self._every_pod
        return not (kind.label_selector or kind.pod_label or kind.only_name) and kind is not CONFIG_MAP

    def _read_one(self, key: Key) -> Record | Gap:
        try:
            obj = self._reader.get(key)
        except (Forbidden, NotInstalled, Unreadable):
            return Gap.UNKNOWN
        return Gap.ABSENT if obj is None else self._read_record(key[0], obj)

    def _outside_those_listed(self, kind: Kind) -> str:
        """A field selector that spares the API server sending a namespace's objects a second time."""
        # A name that has objects is a real one, and so is safe in a selector.
        listed = (each for each in self._namespaces if self._store.keys(kind, each))
        return ",".join(f"metadata.namespace!={each}" for each in listed if self._is_whole.get((kind, each)))

    def _list(self, kind: Kind, namespace: str) -> bool:
        selector = "" if kind is POD and self._every_pod else kind.label_selector
        scope = Scope(
            namespace=namespace,
            label_selector=selector,
            field_selector="" if namespace else self._outside_those_listed(kind),
            metadata_only=kind.metadata_only,
        )
        try:
            for count, obj in enumerate(self._reader.objects(kind, scope), 1):
                self._progress(kind, count)
                # What an earlier list has shown stays, so that an answer rests on one moment of it.
                was_listed = self._is_whole.get((kind, text(mapping(obj, "metadata"), "namespace")))
                if not (was_listed or is_irrelevant(CATALOG, kind, obj)):
                    self._store.put(self._read_record(kind, obj))
        except (Forbidden, NotInstalled, Unreadable):
            return False
        return True
