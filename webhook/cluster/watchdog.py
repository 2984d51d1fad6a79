"""Finds out a watch that is open and yet misses changes, by comparing its cache with a list.

Such a watch looks like one with nothing to report. It comes of a connection that was cut in silence, of a
proxy that drops events, or of an etcd that was restored from a backup: the API server accepts a watch from a
revision that it hasn't reached, and says nothing until it gets there.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing

from webhook.cluster.cache import HEARTBEAT_SECONDS, KindCache
from webhook.cluster.errors import ApiError
from webhook.cluster.listing import Listing
from webhook.model.record import Key, Record

# All of most kinds. Of a larger one, this many are compared and the rest are counted.
SAMPLE_OBJECTS = 64
# How often all of a larger kind is compared, for a change that neither the sample nor the count shows.
WHOLE_SECONDS = 1800.0
# Events arrive within milliseconds. A watch that is further behind, but is still sending, gets longer.
GRACE_SECONDS = 5.0
_POLL_SECONDS = 0.05


class Watchdog:
    """Guards one kind, from one complete list until the next."""

    def __init__(self, cache: KindCache, resource_version: str, pause: Callable[[], Awaitable[None]]) -> None:
        """`pause` lets other work run."""
        self._cache = cache
        self._pause = pause
        self._position = self._highest = _revision(resource_version)
        self._events = 0
        self._heard: set[Key] | None = None
        """During a comparison: what the watch has reported on since that began, and so hasn't missed."""
        self._compared_at = self._whole_at = time.monotonic()
        self._sampled: dict[int, Record] = {}
        """The last list's first objects, by the hash of their bytes. Most come again, and needn't be read."""

    def note(self, resource_version: str, key: Key | None) -> None:
        """The watch has sent an event. A bookmark has no key."""
        self._position = _revision(resource_version)
        if key:
            self._events += 1
            if self._heard is not None:
                self._heard.add(key)

    async def find_silence(self, new_listing: Callable[[], Listing], has_selector: bool) -> str:
        """Runs beside one watch. Returns what shows that it has fallen silent, or blank if nothing does."""
        if self._cache.needs_heartbeat:
            while True:
                await asyncio.sleep(self._compared_at + HEARTBEAT_SECONDS - time.monotonic())
                if sign := await self._compare(new_listing(), whole=True):
                    return sign
        now = time.monotonic()
        whole = now - self._whole_at >= WHOLE_SECONDS
        if whole:
            self._whole_at = now
        # To fill even one page by a label, an older API server may read every pod from etcd.
        elif has_selector or now - self._compared_at < HEARTBEAT_SECONDS:
            return ""
        return await self._compare(new_listing(), whole)

    async def _compare(self, listing: Listing, whole: bool) -> str:
        self._compared_at = began = time.monotonic()
        reached, events = max(self._position, self._highest), self._events
        self._heard = heard = set[Key]()
        try:
            differing, count = await self._differences(listing, whole)
            self._highest = revision = _revision(listing.resource_version)
            if 0 < revision < reached:
                return f"the cluster went back from revision {reached} to {revision}"

            def is_explained() -> bool:
                counts_agree = count in (None, len(self._cache.store.records)) or self._events > events
                return counts_agree and differing <= heard

            if not is_explained():
                self._cache.last_heartbeat = -math.inf
                if not await self._catches_up(is_explained, revision):
                    return "a list shows a change that the watch did not report"
            self._cache.last_heartbeat = began
        except ApiError as error:
            # It proves nothing either way, and the watch reports an outage by itself.
            await asyncio.sleep(error.retry_after)
        finally:
            self._heard = None
        return ""

    async def _differences(self, listing: Listing, whole: bool) -> tuple[set[Key], int | None]:
        """The objects that the cache has wrong, and how many there are in all if only some were listed."""
        cache, listed, differing = self._cache, set[Key](), set[Key]()
        earlier, self._sampled = self._sampled, {}
        async with aclosing(listing.pages()) as pages:
            async for page in pages:
                for item in page:
                    digest = hash(bytes(item))
                    record = earlier.get(digest) or cache.record_of(listing.decoded(item))
                    if record:
                        listed.add(key := record.meta.key)
                        if (cached := cache.store.records.get(key)) != record:
                            differing.add(key)
                        elif cached and len(self._sampled) < SAMPLE_OBJECTS:
                            self._sampled[digest] = cached
                    await self._pause()
                if not whole and listing.remaining != 0:
                    remaining = listing.remaining if cache.keeps_all else None
                    return differing, remaining and len(listed) + remaining
        cache.forget_readings_of_all_but(listed)
        return differing | (cache.store.records.keys() - listed), None

    async def _catches_up(self, is_explained: Callable[[], bool], revision: int) -> bool:
        events, deadline = self._events, time.monotonic() + GRACE_SECONDS
        while not is_explained():
            if self._events > events and self._position < revision:
                events, deadline = self._events, time.monotonic() + GRACE_SECONDS
            if time.monotonic() > deadline:
                return False
            await asyncio.sleep(_POLL_SECONDS)
        return True


def _revision(resource_version: str) -> int:
    """etcd's revision. It is 0 for a store whose versions are not numbers."""
    return int(resource_version) if resource_version.isdecimal() else 0
