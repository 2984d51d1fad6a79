"""The engine's view of a live cluster: one cache and one reflector for each kind."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from contextlib import asynccontextmanager

from webhook.cluster.api import Api, Scope
from webhook.cluster.cache import KindCache, WatchState
from webhook.cluster.errors import ApiError, Forbidden, NotInstalled
from webhook.cluster.reflector import Reflector
from webhook.config.catalog import CONFIG_MAP, KINDS, POD_QUERIES, find_kind
from webhook.model.finding import NAMED_GROUP
from webhook.model.record import Key, Kind, Record
from webhook.store.view import Gap

# One conditional request covers every kind that isn't installed, so it can be frequent.
_DISCOVERY_SECONDS = 2.0
# The API server refuses a pod that is given a class with a value that the class no longer has.
_HARMFUL_IF_STALE = find_kind("scheduling.k8s.io", "PriorityClass")


class ClusterView:
    def __init__(self, api: Api, config_maps: Mapping[str, tuple[str, str]]) -> None:
        self._api = api
        self.caches = {
            kind: KindCache(kind, needs_heartbeat=kind is _HARMFUL_IF_STALE)
            for kind in KINDS
            if kind is not CONFIG_MAP and kind.is_watched
        }
        self._reflectors = {
            kind: Reflector(api, cache, _scope_of(kind)) for kind, cache in self.caches.items()
        }
        # A watch can select only one name, so each scheduler's ConfigMap has a watch and a cache of its own.
        self._config_maps = dict(config_maps)
        self._config_reflectors = {
            key: Reflector(api, KindCache(CONFIG_MAP), _only(each)) for key, each in config_maps.items()
        }
        self._every_reflector = [*self._reflectors.values(), *self._config_reflectors.values()]
        # Queries and other ConfigMaps are never watched, so these hold only the latest answers.
        unwatched = {kind: KindCache(kind) for kind in (*POD_QUERIES, CONFIG_MAP)}
        for kind, cache in unwatched.items():
            cache.version = kind.versions[0]
        self._read_live = {kind: KindCache(kind) for kind in KINDS if not kind.is_watched}
        self._by_kind = self.caches | unwatched | self._read_live
        for cache in (cache for kind, cache in self.caches.items() if kind.has_named_groups):
            cache.on_change.append(self._forget_pods_beside)
        self._tried_at: dict[Kind, float] = {}
        self._unsynced = self._every_reflector

    def _forget_pods_beside(self, job: Record) -> None:
        """Its group may be free now. A rival whose first pods went elsewhere must be seen to have them."""
        for query in POD_QUERIES if NAMED_GROUP in job.meta.marks else ():
            self._by_kind[query].forget_readings_in(job.meta.namespace)

    def get(self, key: Key) -> Record | Gap:
        kind = key[0]
        return (self.cache_of(key) if kind is CONFIG_MAP else self._by_kind[kind]).get(key)

    def cache_of(self, key: Key) -> KindCache:
        if key[0] is CONFIG_MAP:
            for policy_key, config_map in self._config_maps.items():
                if config_map == key[1:]:
                    return self._config_reflectors[policy_key].cache
        return self._by_kind[key[0]]

    def watched(self) -> dict[Kind, list[KindCache]]:
        config_maps = [each.cache for each in self._config_reflectors.values()]
        return {kind: [cache] for kind, cache in self.caches.items()} | {CONFIG_MAP: config_maps}

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        return self._by_kind[kind].store.keys(kind, namespace, tag)

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        return self._by_kind[kind].is_current()

    def is_unserved(self, kind: Kind) -> bool:
        return self._by_kind[kind].state is WatchState.NOT_INSTALLED and self._api.is_unserved(kind)

    def unsynced(self) -> list[Kind]:
        """Once empty, it stays so: an API server that is away must not take every replica out of service."""
        self._unsynced = [each for each in self._unsynced if not each.settled]
        return list(dict.fromkeys(each.cache.kind for each in self._unsynced))

    def follow_config_maps(self, config_maps: Mapping[str, tuple[str, str]]) -> None:
        self._config_maps = dict(config_maps)
        for key, reflector in self._config_reflectors.items():
            if (scope := _only(config_maps[key])) != reflector.scope:
                reflector.scope = scope
                reflector.start(CONFIG_MAP.versions[0])

    def expect(self, kind: Kind, version: str, namespace: str, name: str) -> None:
        """An object is about to be created, and its pods may follow before any watch or discovery says so."""
        cache = self._by_kind[kind]
        cache.forget_reading((kind, namespace if kind.namespaced else "", name))
        if cache.state is WatchState.NOT_INSTALLED and version in kind.versions:
            now = time.monotonic()
            if now - self._tried_at.get(kind, 0.0) > _DISCOVERY_SECONDS:
                self._tried_at[kind] = now
                self._reflectors[kind].start(version)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for reflector in self._every_reflector:
            if not (kind := reflector.cache.kind).custom:
                reflector.start(kind.versions[0])
        discovery = asyncio.create_task(self._follow_discovery())
        try:
            yield
        finally:
            discovery.cancel()
            await asyncio.wait([discovery])
            await asyncio.gather(*(reflector.stop() for reflector in self._every_reflector))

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
                for cache in self._read_live.values():
                    await self._note_served_version(cache)
            await asyncio.sleep(_DISCOVERY_SECONDS)

    async def _note_served_version(self, cache: KindCache) -> None:
        """A cache that no watch fills is never current, so each of its lookups is a live read."""
        try:
            cache.version, cache.state = await self._api.served_version(cache.kind), WatchState.SYNCING
        except NotInstalled:
            cache.version, cache.state = "", WatchState.NOT_INSTALLED

    async def _follow_served_version(self, reflector: Reflector) -> None:
        try:
            version = await self._api.served_version(reflector.cache.kind)
        except NotInstalled:
            # An API server that is starting leaves kinds out, so one that is running awaits its own 404.
            if not reflector.cache.version:
                reflector.enter(WatchState.NOT_INSTALLED)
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
        if not reflector.cache.version and reflector.cache.state is not WatchState.NOT_INSTALLED:
            state = WatchState.FORBIDDEN if isinstance(error, Forbidden) else WatchState.DISCONNECTED
            reflector.enter(state, str(error))
