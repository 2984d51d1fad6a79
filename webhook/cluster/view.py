"""The engine's view of a live cluster: what the watches have shown, and what live reads have found."""

import time
from collections.abc import Collection

from webhook.cluster.api import Api
from webhook.cluster.cache import KindCache, WatchState
from webhook.cluster.errors import NotInstalled
from webhook.cluster.watches import DISCOVERY_SECONDS, ConfigMaps, Watches, scope_of
from webhook.config.catalog import CONFIG_MAP, KINDS, POD_QUERIES, find_kind
from webhook.model.finding import NAMED_GROUP
from webhook.model.record import Key, Kind, Record
from webhook.store.view import Gap

# The API server refuses a pod that is given a class with a value that the class no longer has.
_HARMFUL_IF_STALE = find_kind("scheduling.k8s.io", "PriorityClass")


class ClusterView(Watches):
    def __init__(self, api: Api, config_maps: ConfigMaps) -> None:
        watched = (
            (KindCache(kind, needs_heartbeat=kind is _HARMFUL_IF_STALE), scope_of(kind))
            for kind in KINDS
            if kind is not CONFIG_MAP and kind.is_watched
        )
        super().__init__(api, watched, config_maps)
        # Queries and other ConfigMaps are never watched, so these hold only the latest answers.
        unwatched = {kind: KindCache(kind) for kind in (*POD_QUERIES, CONFIG_MAP)}
        for kind, cache in unwatched.items():
            cache.version = kind.versions[0]
        self._read_live = {kind: KindCache(kind) for kind in KINDS if not kind.is_watched}
        self._by_kind = self.caches | unwatched | self._read_live
        for cache in (cache for kind, cache in self.caches.items() if kind.has_named_groups):
            cache.on_change.append(self._forget_pods_beside)
        self._tried_at: dict[Kind, float] = {}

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

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        return self._by_kind[kind].store.keys(kind, namespace, tag)

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        return self._by_kind[kind].is_current()

    def is_unserved(self, kind: Kind) -> bool:
        return self._by_kind[kind].state is WatchState.NOT_INSTALLED and self._api.is_unserved(kind)

    def expect(self, kind: Kind, version: str, namespace: str, name: str) -> None:
        """An object is about to be created, and its pods may follow before any watch or discovery says so."""
        cache = self._by_kind[kind]
        cache.forget_reading((kind, namespace if kind.namespaced else "", name))
        if cache.state is WatchState.NOT_INSTALLED and version in kind.versions:
            now = time.monotonic()
            if now - self._tried_at.get(kind, 0.0) > DISCOVERY_SECONDS:
                self._tried_at[kind] = now
                self._reflectors[kind].start(version)

    async def _on_discovery(self) -> None:
        """A cache that no watch fills is never current, so each of its lookups is a live read."""
        for cache in self._read_live.values():
            try:
                cache.version, cache.state = await self._api.served_version(cache.kind), WatchState.SYNCING
            except NotInstalled:
                cache.version, cache.state = "", WatchState.NOT_INSTALLED
