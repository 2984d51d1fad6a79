"""The engine's view of a live cluster: one cache and one reflector for each kind."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager

from webhook.admission.registry import CONFIG_MAP, KINDS, POD_QUERIES, find_kind
from webhook.cluster.api import Api, Scope
from webhook.cluster.cache import KindCache, State
from webhook.cluster.errors import ApiError, Forbidden, NotInstalled
from webhook.cluster.reflector import Reflector
from webhook.model.record import Key, Kind, Record
from webhook.store.view import Gap

# One conditional request covers every kind that isn't installed, so it can be frequent.
_DISCOVERY_SECONDS = 2.0
# The API server refuses a pod that is given a class with a value that the class no longer has.
_HARMFUL_IF_STALE = find_kind("scheduling.k8s.io", "PriorityClass")


class ClusterView:
    def __init__(self, api: Api, config_map: tuple[str, str]) -> None:
        self._api = api
        self.caches = {kind: KindCache(kind, needs_heartbeat=kind is _HARMFUL_IF_STALE) for kind in KINDS}
        self._reflectors = {
            kind: Reflector(api, cache, _scope_of(kind)) for kind, cache in self.caches.items()
        }
        self._reflectors[CONFIG_MAP].scope = _only(config_map)
        # A query is never watched, so its cache holds only the latest answers, each for a moment.
        self._caches_and_queries = self.caches | {query: KindCache(query) for query in POD_QUERIES}
        for query in POD_QUERIES:
            self._caches_and_queries[query].version = query.versions[0]
        self._tried_at: dict[Kind, float] = {}
        self._unsynced = list(KINDS)

    def get(self, key: Key) -> Record | Gap:
        return self._caches_and_queries[key[0]].get(key)

    def cache_of(self, kind: Kind) -> KindCache:
        return self._caches_and_queries[kind]

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        return self.caches[kind].store.keys(namespace, tag)

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        return self.caches[kind].is_current()

    def is_unserved(self, kind: Kind) -> bool:
        return self.caches[kind].state is State.NOT_INSTALLED and self._api.is_unserved(kind)

    def unsynced(self) -> list[Kind]:
        """Once empty, it stays so: an API server that is away must not take every replica out of service."""
        self._unsynced = [kind for kind in self._unsynced if not self._reflectors[kind].settled]
        return self._unsynced

    def follow_config_map(self, config_map: tuple[str, str]) -> None:
        reflector, scope = self._reflectors[CONFIG_MAP], _only(config_map)
        if scope != reflector.scope:
            reflector.scope = scope
            reflector.start(CONFIG_MAP.versions[0])

    def expect(self, kind: Kind, version: str, namespace: str, name: str) -> None:
        """An object is about to be created, and its pods may follow before any watch or discovery says so."""
        cache = self.caches[kind]
        cache.forget_reading((kind, namespace if kind.namespaced else "", name))
        if cache.state is State.NOT_INSTALLED and version in kind.versions:
            now = time.monotonic()
            if now - self._tried_at.get(kind, 0.0) > _DISCOVERY_SECONDS:
                self._tried_at[kind] = now
                self._reflectors[kind].start(version)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for kind, reflector in self._reflectors.items():
            if not kind.custom:
                reflector.start(kind.versions[0])
        discovery = asyncio.create_task(self._follow_discovery())
        try:
            yield
        finally:
            discovery.cancel()
            await asyncio.wait([discovery])
            await asyncio.gather(*(reflector.stop() for reflector in self._reflectors.values()))

    async def _follow_discovery(self) -> None:
        custom = [reflector for kind, reflector in self._reflectors.items() if kind.custom]
        while True:
            try:
                await self._api.discover()
            except ApiError as error:
                _report(custom, error)
                await asyncio.sleep(error.retry_after)
            else:
                for reflector in custom:
                    await self._follow_served_version(reflector)
            await asyncio.sleep(_DISCOVERY_SECONDS)

    async def _follow_served_version(self, reflector: Reflector) -> None:
        try:
            version = await self._api.served_version(reflector.cache.kind)
        except NotInstalled:
            # An API server that is starting leaves kinds out, so one that is running awaits its own 404.
            if not reflector.cache.version:
                reflector.enter(State.NOT_INSTALLED)
        else:
            if version != reflector.cache.version:
                reflector.start(version)


def _scope_of(kind: Kind) -> Scope:
    return Scope(
        label_selector=kind.label_selector,
        field_selector=kind.only_name and f"metadata.name={kind.only_name}",
        metadata_only=kind.metadata_only,
    )


def _only(config_map: tuple[str, str]) -> Scope:
    namespace, name = config_map
    return Scope(namespace=namespace, field_selector=f"metadata.name={name}")


def _report(reflectors: Iterable[Reflector], error: ApiError) -> None:
    """Only for kinds that discovery has never answered for. The others have a watch, or stay absent."""
    for reflector in reflectors:
        if not reflector.cache.version and reflector.cache.state is not State.NOT_INSTALLED:
            state = State.FORBIDDEN if isinstance(error, Forbidden) else State.DISCONNECTED
            reflector.enter(state, str(error))
