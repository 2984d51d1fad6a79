"""Watches all that `why` would read, and gives it to a diagnosis as it was at one moment."""

import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import replace

from webhook.cluster.api import Api
from webhook.cluster.cache import KindCache, WatchState
from webhook.cluster.watches import ConfigMaps, Watches, scope_of
from webhook.config.catalog import CATALOG, CONFIG_MAP, KINDS
from webhook.diagnosis.notices import Notice, is_notice, notice_tag, read_notice
from webhook.diagnosis.reads import SparingReader, is_irrelevant
from webhook.fit.pools.objects import AUTOSCALER_STATUS
from webhook.fit.pools.orders import ORDER_KINDS
from webhook.model.event import EVENT
from webhook.model.fields import Json
from webhook.model.record import Key, Kind, Meta, Read, Record
from webhook.store.store import Store
from webhook.store.view import Gap

_NOTHING = Store()
# Enough for the changes during one long round. One that is forgotten counts as just made.
_ARRIVALS_REMEMBERED = 8192
_CATCHING_UP = (WatchState.SYNCING, WatchState.DISCONNECTED)


class FrozenCluster:
    """A `Source` that never changes, so that another thread can read it while the watches go on."""

    def __init__(
        self,
        stores: Mapping[Kind, Store],
        config_maps: Mapping[Key, Record | Gap],
        unserved: Collection[Kind],
    ) -> None:
        """`stores` lacks the kinds that can't be read."""
        self._stores, self._config_maps, self._unserved = stores, config_maps, unserved

    def get(self, key: Key) -> Record | Gap:
        if (store := self._stores.get(key[0])) is None:
            return self._config_maps.get(key, Gap.UNKNOWN)
        return store.records.get(key) or Gap.ABSENT

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        return self._stores.get(kind, _NOTHING).keys(kind, namespace, tag)

    def records(self, kind: Kind, namespace: str) -> Iterable[Record]:
        return self._stores.get(kind, _NOTHING).within(kind, namespace)

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        return kind in self._stores

    def is_unserved(self, kind: Kind) -> bool:
        return kind in self._unserved

    def is_hidden(self, kind: Kind, namespace: str) -> bool:
        return not (kind in self._stores or kind in self._unserved)

    def has_the_settings_of(self, earlier: "FrozenCluster") -> bool:
        """Whether the same kinds can be read, and the schedulers' ConfigMaps say the same."""
        return (
            self._stores.keys() == earlier._stores.keys()
            and self._unserved == earlier._unserved
            and self._config_maps == earlier._config_maps
        )

    def changes_since(self, earlier: "FrozenCluster") -> list[Record]:
        """The records that are new, changed or gone. Our own Events change no answer."""
        changes: list[Record] = []
        for kind, store in self._stores.items():
            if (before := earlier._stores.get(kind, _NOTHING)) is not store:
                old, new = before.records, store.records
                changes += (each for key, each in new.items() if old.get(key) is not each)
                changes += (each for key, each in old.items() if key not in new)
        return [each for each in changes if not isinstance(each, Notice)]


class _EventCache(KindCache):
    """Those that bear on an answer, and our own."""

    def __init__(self, read: Read) -> None:
        super().__init__(
            EVENT,
            read=lambda kind, obj: read_notice(obj) if is_notice(obj) else read(kind, obj),
            is_wanted=lambda obj: is_notice(obj) or not is_irrelevant(CATALOG, EVENT, obj),
        )
        self._frozen: Store | None = None

    def frozen(self) -> Store:
        """Our own writes are no reason for a new copy, and for a search through it."""
        self._frozen = self._frozen or self.store.frozen()
        return self._frozen

    def put(self, record: Record) -> None:
        self._note_change(record)
        super().put(record)

    def remove(self, key: Key) -> None:
        self._note_change(self.store.records.get(key))
        super().remove(key)

    def replace(self, store: Store) -> None:
        self._frozen = None
        super().replace(store)

    def _note_change(self, record: Record | None) -> None:
        if not isinstance(record, Notice):
            self._frozen = None


class WatchedCluster(Watches):
    def __init__(self, api: Api, config_maps: ConfigMaps) -> None:
        self.arrivals: deque[tuple[Key, float]] = deque(maxlen=_ARRIVALS_REMEMBERED)
        """When the watches last showed each of the namespaces' objects, oldest first."""
        sparing = SparingReader(CATALOG)

        def read(kind: Kind, obj: Json) -> Record:
            record = sparing(kind, obj)
            if kind.namespaced:
                self.arrivals.append((record.meta.key, time.time()))
            return record

        caches = [KindCache(kind, read=read) for kind in (*KINDS, *ORDER_KINDS) if kind is not CONFIG_MAP]
        caches.append(_EventCache(read))
        # Any pod may hold what a gang needs.
        watched = ((each, replace(scope_of(each.kind), label_selector="")) for each in caches)
        super().__init__(api, watched, _with_autoscalers(config_maps))

    def follow_config_maps(self, config_maps: ConfigMaps) -> None:
        super().follow_config_maps(_with_autoscalers(config_maps))

    @property
    def is_current(self) -> bool:
        """False while what is held of some kind may be out of date."""
        return not any(each.cache.state in _CATCHING_UP for each in self._every_reflector)

    def unseen(self) -> Iterator[tuple[Kind, WatchState]]:
        """The kinds that the cluster has, and that aren't being watched."""
        for cache in (each.cache for each in self._every_reflector):
            if cache.state is WatchState.NOT_INSTALLED:
                # It may be served only in a version that we don't know.
                yield from () if self._api.is_unserved(cache.kind) else [(cache.kind, WatchState.UNREADABLE)]
            elif cache.state is not WatchState.WATCHING:
                yield cache.kind, cache.state

    def frozen(self) -> FrozenCluster:
        """Only while it `is_current`."""
        config_maps: dict[Key, Record | Gap] = {}
        for purpose, (namespace, name) in self._config_maps.items():
            if (cache := self._config_reflectors[purpose].cache).is_current():
                key = CONFIG_MAP, namespace, name
                config_maps[key] = cache.store.records.get(key) or Gap.ABSENT
        stores = {kind: each.frozen() for kind, each in self.caches.items() if each.is_current()}
        absent = (kind for kind, each in self.caches.items() if each.state is WatchState.NOT_INSTALLED)
        return FrozenCluster(stores, config_maps, set(filter(self._api.is_unserved, absent)))

    @property
    def sees_notices(self) -> bool:
        return self.caches[EVENT].is_current()

    def notices_of(self, job: Meta) -> Iterator[Notice]:
        store = self.caches[EVENT].store
        records = (store.records[key] for key in store.keys(EVENT, job.namespace, notice_tag(job.uid)))
        return (each for each in records if isinstance(each, Notice))


def _with_autoscalers(config_maps: ConfigMaps) -> ConfigMaps:
    return {**config_maps, "autoscaler": AUTOSCALER_STATUS}
