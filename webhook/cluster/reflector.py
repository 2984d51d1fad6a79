"""Keeps one kind's cache in step with the API server: list, watch, and recover."""

import asyncio
import logging
import math
import random
import time
from functools import partial

from webhook.cluster.api import Api, WatchEvent
from webhook.cluster.cache import UNKNOWABLE, KindCache, WatchState
from webhook.cluster.errors import (
    ApiError,
    ConversionFailed,
    Expired,
    Forbidden,
    NotInstalled,
    Unreachable,
    Unreadable,
)
from webhook.cluster.scope import Scope
from webhook.cluster.watchdog import SAMPLE_OBJECTS, Watchdog
from webhook.model.fields import mapping, text
from webhook.model.record import Kind
from webhook.store.store import Store

log = logging.getLogger(__name__)

# A connection that dies silently is noticed when its watch is due to end, and each new watch is checked
# against a list. The spread staggers the kinds.
WATCH_SECONDS = (40, 60)
# A watch that ends sooner than this was cut off, and opening another at once could spin.
_SHORTEST_WATCH_SECONDS = 1.0
# The cap is low because every lookup is a live read until the watch is back.
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.1, 5.0
# An API server that is starting refuses everything until it has loaded the RBAC roles and filled its caches.
# A conversion webhook is away for about as long when its operator restarts.
_REFUSAL_GRACE_SECONDS = 10.0
# How long a list or a flood of events may keep reviews waiting.
_TURN_SECONDS = 0.001
# Behind a proxy that keeps dropping events, every change would otherwise cost a list of every kind.
_DOUBT_SECONDS = 60.0

_HOLDING = (WatchState.WATCHING, WatchState.DISCONNECTED)
_FAULTS = (WatchState.DISCONNECTED, WatchState.FORBIDDEN, WatchState.UNREADABLE)


class Reflector:
    def __init__(self, api: Api, cache: KindCache, scope: Scope) -> None:
        self._api = api
        api.on_silent_watch.append(self._doubt)
        self._doubted_at = -math.inf
        self._watchdog: Watchdog
        self.cache = cache
        self.scope = scope
        self._task: asyncio.Task[None] | None = None
        self._resource_version = ""
        self._retry_seconds = _FIRST_RETRY_SECONDS
        self._refused_since: float | None = None
        self._turn_ends = 0.0
        self._has_watched = False
        self._has_watched_since_list = False

    @property
    def settled(self) -> bool:
        """Whether it has synced once, or found that it can't."""
        return self._has_watched or self.cache.state in UNKNOWABLE

    def start(self, version: str, reason: str = "") -> None:
        """Starts over with a new list. The old records stay until that is complete."""
        if self._task:
            self._task.cancel()
        self.cache.version = version
        self._resource_version = ""
        self.enter(WatchState.SYNCING, reason)
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def enter(self, state: WatchState, reason: str = "") -> None:
        if state is self.cache.state:
            return
        self.cache.state = state
        if state in UNKNOWABLE:
            self.cache.replace(Store())
            self._resource_version = ""
        level = logging.WARNING if state in _FAULTS else logging.INFO
        fields = {"resource": self.cache.kind.resource, "state": state, "reason": reason}
        log.log(level, "cache state changed", fields)

    async def _run(self) -> None:
        while self.cache.version:
            try:
                if not self._resource_version:
                    await self._list()
                await self._watch()
                continue
            except ApiError as error:
                await self._on_error(error)
                await asyncio.sleep(error.retry_after)
            except Exception:
                # Ending here would leave a cache that looks healthy and never changes.
                log.exception("watch failed", {"resource": self.cache.kind.resource})
                self._resource_version = ""
                self.enter(WatchState.DISCONNECTED, "internal error")
            await asyncio.sleep(self._retry_seconds * random.uniform(0.5, 1))
            self._retry_seconds = min(self._retry_seconds * 2, _LAST_RETRY_SECONDS)

    async def _list(self) -> None:
        cache, store = self.cache, Store()
        listing = self._api.listing(cache.kind, cache.version, self.scope)
        async for obj in listing:
            if record := cache.record_of(obj):
                # Sharing what hasn't changed keeps a relist from doubling the memory.
                known = cache.store.records.get(record.meta.key)
                store.put(known if known is not None and known == record else record)
            await self._share_the_loop()
        cache.replace(store)
        cache.last_heartbeat = time.monotonic()
        self._resource_version = listing.resource_version
        self._has_watched_since_list = False
        self._watchdog = Watchdog(cache, listing.resource_version, self._share_the_loop)

    async def _watch(self) -> None:
        cache, began, opened = self.cache, time.monotonic(), False
        try:
            async with self._api.watch(
                cache.kind, cache.version, self.scope, self._resource_version, random.randint(*WATCH_SECONDS)
            ) as events:
                self._has_watched = self._has_watched_since_list = opened = True
                self._refused_since = None
                self.enter(WatchState.WATCHING)
                guard = asyncio.create_task(self._guard())
                try:
                    async for event in events:
                        self._apply(event)
                        await self._share_the_loop()
                finally:
                    guard.cancel()
                    lasted = time.monotonic() - began >= _SHORTEST_WATCH_SECONDS
                    if lasted:
                        self._retry_seconds = _FIRST_RETRY_SECONDS
        except Unreachable as error:
            # An API server that was away may come back on a restored etcd, in which our revision stands for
            # another history. One that only cut the watch, or asked for a pause, was there all along.
            was_away = self._api.silent or not (opened or error.retry_after)
            # Behind a proxy that passes lists and refuses watches, one list is enough.
            if was_away and self._has_watched_since_list:
                self._resource_version = ""
            raise
        if not lasted:
            raise Unreachable("the watch was closed at once")

    def _apply(self, event: WatchEvent) -> None:
        key = None
        if event.type != "BOOKMARK" and (record := self.cache.record_of(event.object)):
            key = record.meta.key
            if event.type == "DELETED":
                self.cache.remove(key)
            else:
                self.cache.put(record)
        self._resource_version = text(mapping(event.object, "metadata"), "resourceVersion")
        self._watchdog.note(self._resource_version, key)

    async def _guard(self) -> None:
        cache = self.cache
        sample = partial(self._api.sample, cache.kind, cache.version, self.scope, SAMPLE_OBJECTS)
        try:
            sign = await self._watchdog.find_silence(sample, bool(self.scope.label_selector))
        except Exception:
            log.exception("watch not checked", {"resource": cache.kind.resource})
            return
        if sign:
            log.warning("watch fell silent", {"resource": cache.kind.resource, "reason": sign})
            self.start(cache.version, sign)
            for doubt in self._api.on_silent_watch:
                doubt(cache.kind)

    def _doubt(self, silent: Kind) -> None:
        """What silenced another kind's watch, such as a restored etcd, may have silenced this one too."""
        now, cache = time.monotonic(), self.cache
        if cache.state in _HOLDING and cache.version and now - self._doubted_at >= _DOUBT_SECONDS:
            self._doubted_at = now
            self.start(cache.version, f"the watch of {silent.resource} fell silent")

    async def _share_the_loop(self) -> None:
        if time.monotonic() >= self._turn_ends:
            await asyncio.sleep(0)
            self._turn_ends = time.monotonic() + _TURN_SECONDS

    async def _on_error(self, error: ApiError) -> None:
        match error:
            case Expired():
                self._resource_version = ""
                self.enter(WatchState.SYNCING, str(error))
            case NotInstalled():
                await self._on_not_served(error)
            case Forbidden():
                self._on_refusal(WatchState.FORBIDDEN, error, may_pass=self._has_watched)
            case ConversionFailed():
                self._on_refusal(WatchState.UNREADABLE, error, may_pass=self._has_watched)
            # With records to keep, this is treated as any outage is, since it may be etcd's.
            case Unreadable() if not self._has_watched or self.cache.state is WatchState.UNREADABLE:
                self._on_refusal(WatchState.UNREADABLE, error, may_pass=True)
            case _:
                self._refused_since = None
                self.enter(WatchState.DISCONNECTED, str(error))

    def _on_refusal(self, state: WatchState, error: ApiError, may_pass: bool) -> None:
        """Entering `state` drops the records and lets the replica be ready without them."""
        now = time.monotonic()
        self._refused_since = self._refused_since or now
        if may_pass and self.cache.state is not state and now - self._refused_since < _REFUSAL_GRACE_SECONDS:
            self.enter(WatchState.DISCONNECTED, str(error))
        else:
            self.enter(state, str(error))

    async def _on_not_served(self, error: NotInstalled) -> None:
        """The CRD has gone, or serves other versions now."""
        self._resource_version = ""
        self.enter(WatchState.SYNCING, str(error))
        try:
            await self._api.discover()
            self.cache.version = await self._api.served_version(self.cache.kind)
        except NotInstalled as absence:
            self.cache.version = ""
            self.enter(WatchState.NOT_INSTALLED, str(absence))
        except ApiError as failure:
            self.enter(WatchState.DISCONNECTED, str(failure))
