"""One reflector for each kind that is watched, started and stopped as the cluster's kinds come and go."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager

from webhook.cluster.api import Api
from webhook.cluster.cache import KindCache, WatchState
from webhook.cluster.errors import ApiError, Forbidden, NotInstalled
from webhook.cluster.reflector import Reflector
from webhook.cluster.scope import Scope
from webhook.config.catalog import CONFIG_MAP
from webhook.model.record import Kind

# One conditional request covers every kind that isn't installed, so it can be frequent.
DISCOVERY_SECONDS = 2.0

ConfigMaps = Mapping[str, tuple[str, str]]
"""The namespace and name of each, by a key that says what it is for."""


class Watches:
    def __init__(self, api: Api, watched: Iterable[tuple[KindCache, Scope]], config_maps: ConfigMaps) -> None:
        self._api = api
        self._reflectors = {cache.kind: Reflector(api, cache, scope) for cache, scope in watched}
        self.caches = {kind: each.cache for kind, each in self._reflectors.items()}
        # A watch can select only one name, so each scheduler's ConfigMap has a watch and a cache of its own.
        self._config_maps = dict(config_maps)
        self._config_reflectors = {
            key: Reflector(api, KindCache(CONFIG_MAP), _only(each)) for key, each in config_maps.items()
        }
        self._every_reflector = [*self._reflectors.values(), *self._config_reflectors.values()]
        self._unsynced = self._every_reflector

    def watched(self) -> dict[Kind, list[KindCache]]:
        config_maps = [each.cache for each in self._config_reflectors.values()]
        return {kind: [cache] for kind, cache in self.caches.items()} | {CONFIG_MAP: config_maps}

    def unsynced(self) -> list[Kind]:
        """Once empty, it stays so: an API server that is away must not take every replica out of service."""
        self._unsynced = [each for each in self._unsynced if not each.settled]
        return list(dict.fromkeys(each.cache.kind for each in self._unsynced))

    def follow_config_maps(self, config_maps: ConfigMaps) -> None:
        self._config_maps = dict(config_maps)
        for key, reflector in self._config_reflectors.items():
            if (scope := _only(config_maps[key])) != reflector.scope:
                reflector.scope = scope
                reflector.start(CONFIG_MAP.versions[0])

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
                await self._on_discovery()
            await asyncio.sleep(DISCOVERY_SECONDS)

    async def _on_discovery(self) -> None:
        """For a subclass that reads kinds which aren't watched."""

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


def scope_of(kind: Kind) -> Scope:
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
