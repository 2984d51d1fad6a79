"""Reads single objects from the API server, shared between requests and bounded in number."""

import asyncio
import time
from collections import Counter

from webhook.cluster.api import Api
from webhook.cluster.cache import KindCache, Reading
from webhook.cluster.errors import ApiError
from webhook.config.catalog import read_record
from webhook.model.record import Key, Kind
from webhook.store.view import Gap

# At a few milliseconds each, this keeps up with any burst, yet is a small part of the API server's seats.
MAX_IN_FLIGHT = 16
# More than this would not get their turn within a review's deadline.
_MAX_WAITING = 1024


class _Read:
    def __init__(self, deadline: float) -> None:
        self.began: float | None = None
        """None while it waits for its turn."""
        self.deadline = deadline
        """When the last of those who wait for it gives up."""
        self.outcome: asyncio.Task[Reading | None]


class LiveReads:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._slots = asyncio.Semaphore(MAX_IN_FLIGHT)
        # For each key at most one read is in flight, and one more waits behind it.
        self._latest: dict[Key, _Read] = {}
        self._paused_until: dict[Kind, float] = {}
        self.counts: Counter[tuple[Kind, str]] = Counter()
        """By kind and result."""

    async def read(self, cache: KindCache, key: Key, since: float, deadline: float) -> Reading | None:
        """What a read that began after `since` found. None if there is no such read by `deadline`."""
        reading = cache.reading(key)
        if reading and reading.began > since:
            return reading
        patience = deadline - time.monotonic()
        if patience <= 0 or not cache.version:
            return None
        read = self._latest.get(key)
        if read is None and len(self._latest) >= _MAX_WAITING:
            self.counts[cache.kind, "failed"] += 1
            return None
        if read is None or (read.began is not None and read.began <= since):
            earlier, read = read, _Read(deadline)
            read.outcome = asyncio.create_task(self._take_turn(cache, key, read, earlier))
            self._latest[key] = read
        read.deadline = max(read.deadline, deadline)
        # Unlike awaiting the task, this leaves it running for the others if this request is cancelled.
        await asyncio.wait([read.outcome], timeout=patience)
        return read.outcome.result() if read.outcome.done() else None

    async def _take_turn(
        self, cache: KindCache, key: Key, read: _Read, earlier: _Read | None
    ) -> Reading | None:
        try:
            if earlier:
                await asyncio.wait([earlier.outcome])
            async with self._slots:
                read.began = time.monotonic()
                reading = await self._fetch(cache, key, read.began) if read.began < read.deadline else None
        finally:
            if self._latest.get(key) is read:
                del self._latest[key]
        result = "failed" if reading is None else "absent" if reading.value is Gap.ABSENT else "found"
        self.counts[cache.kind, result] += 1
        return reading

    async def _fetch(self, cache: KindCache, key: Key, began: float) -> Reading | None:
        kind, namespace, name = key
        if began < self._paused_until.get(kind, 0.0):
            return None
        reading = None
        cache.begin_read(key)
        try:
            obj = await self._api.get(kind, namespace, name, cache.version)
            reading = Reading(Gap.ABSENT if obj is None else read_record(kind, obj), began)
        except ApiError as error:
            # Counted, not logged: the kind's reflector reports the cause once, rather than once a pod.
            if error.retry_after:
                self._paused_until[kind] = time.monotonic() + error.retry_after
        finally:
            cache.end_read(key, reading)
        return reading
