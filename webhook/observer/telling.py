"""Writes the Events that are owed: Warnings first, namespaces in turn, and at a bounded rate."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from prometheus_client import Counter

from webhook.cluster.api import Api
from webhook.cluster.errors import ApiError, Conflict
from webhook.diagnosis.notices import Notice, NoticeReason, as_event, latest_notice
from webhook.model.event import EVENT
from webhook.model.record import Meta
from webhook.observer.cluster import WatchedCluster
from webhook.observer.roster import WatchedGang

log = logging.getLogger(__name__)

# Ten a second keep 18,000 Events refreshed.
_INTERVAL_SECONDS = 0.1
# How often it looks for what time alone makes owed: a refresh, a retry, or ten minutes of idle devices.
REVIEW_SECONDS = 20.0
# The watch shows a write within moments. An Event that it hasn't shown by this time has been deleted.
_ECHO_SECONDS = 60.0
# After a refusal, as in a namespace that is being deleted or whose quota of Events is used up.
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 5.0, 300.0


def _rank(notice: Notice, told: Notice | None) -> int:
    """New Warnings, the graver first; then whatever keeps or ends one; then the rest."""
    if notice.reason.is_warning and not (told and told.number == notice.number):
        return 0 if notice.reason is NoticeReason.STUCK else 1
    return 2 if told and told.follows_warning else 3


class Teller:
    def __init__(
        self, api: Api, cluster: WatchedCluster, may_write: Callable[[], bool], count: Callable[..., Counter]
    ) -> None:
        self._api, self._cluster, self._may_write, self._count = api, cluster, may_write, count
        self._lines: tuple[dict[str, dict[WatchedGang, None]], ...] = {}, {}, {}, {}
        """By rank and namespace."""
        self._has_work = asyncio.Event()
        self._written: dict[str, Notice] = {}
        """By the job's UID, until the watch must have shown them."""
        self._written_at: dict[str, float] = {}
        self._retries: dict[WatchedGang, tuple[float, float]] = {}
        """When, and after how long a pause."""

    def told(self, job: Meta) -> Notice | None:
        written = self._written.get(job.uid)
        stored = latest_notice(self._cluster.notices_of(job))
        if written and not (stored and stored.order >= written.order):
            return written
        self._written.pop(job.uid, None)
        return stored

    def _owed(self, gang: WatchedGang, now: float) -> tuple[Notice, Notice | None] | None:
        # Without its earlier Events in sight, it would repeat them.
        if gang.is_gone or not (gang.gets_events and gang.history and self._cluster.sees_notices):
            return None
        if gang in self._retries and now < self._retries[gang][0]:
            return None
        notice = gang.history.owed(gang.job, told := self.told(gang.job), now)
        return (notice, told) if notice else None

    def consider(self, gangs: Iterable[WatchedGang]) -> None:
        now = time.time()
        for gang in gangs:
            if owed := self._owed(gang, now):
                self._lines[_rank(*owed)].setdefault(gang.job.namespace, {})[gang] = None
                self._has_work.set()

    async def keep_reviewing(self, gangs: Iterable[WatchedGang]) -> None:
        while True:
            await asyncio.sleep(REVIEW_SECONDS)
            now = time.time()
            self._written_at = {uid: at for uid, at in self._written_at.items() if now - at < _ECHO_SECONDS}
            self._written = {uid: each for uid, each in self._written.items() if uid in self._written_at}
            self._retries = {gang: each for gang, each in self._retries.items() if not gang.is_gone}
            self.consider(gangs)

    def _next(self) -> WatchedGang | None:
        for line in filter(None, self._lines):
            gangs = line.pop(namespace := next(iter(line)))
            del gangs[gang := next(iter(gangs))]
            if gangs:
                line[namespace] = gangs
            return gang
        return None

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            if not (self._may_write() and self._cluster.is_current):
                await asyncio.sleep(_INTERVAL_SECONDS)
            elif (gang := self._next()) is None:
                self._has_work.clear()
            # The answer may have changed while the gang stood in line.
            elif owed := self._owed(gang, time.time()):
                await self._write(gang, *owed)
                await asyncio.sleep(_INTERVAL_SECONDS)

    async def _write(self, gang: WatchedGang, notice: Notice, told: Notice | None) -> None:
        job, is_new = gang.job, told is None or told.number != notice.number
        result = "created" if is_new else "withdrawn" if notice.is_withdrawn else "refreshed"
        fields = {"namespace": job.namespace, "kind": job.kind.name, "name": job.name, "event": notice.reason}
        try:
            # Another leader has written it, or we have and the answer was lost.
            with suppress(Conflict):
                await self._api.write(
                    "POST" if is_new else "PATCH", EVENT, job.namespace, as_event(notice, job)
                )
                self._count(notice.reason, result).inc()
                if result != "refreshed":
                    log.info(f"event {result}", fields | {"state": notice.state, "cause": notice.cause})
        except ApiError as error:
            pause = (
                min(self._retries[gang][1] * 2, _LAST_RETRY_SECONDS)
                if gang in self._retries
                else _FIRST_RETRY_SECONDS
            )
            self._retries[gang] = time.time() + pause, pause
            self._count(notice.reason, "failed").inc()
            log.warning("event not written", fields | {"reason": str(error)})
            await asyncio.sleep(error.retry_after)
        else:
            self._retries.pop(gang, None)
            self._written[job.uid], self._written_at[job.uid] = notice, time.time()
