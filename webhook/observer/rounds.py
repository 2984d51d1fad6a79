"""Keeps every gang's answer current, at a cost that follows what has changed.

A round freezes the cluster, and diagnoses the most pressing gangs and then a part of the others. That is
done in a thread, since one answer can rest on every pod, and the watches and the Lease can't wait for it.
"""

import asyncio
import gc
import math
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

from webhook.diagnosis.source import EVERYWHERE
from webhook.model.cluster import NAMESPACE
from webhook.model.selector import Selector
from webhook.observer.cluster import FrozenCluster, WatchedCluster
from webhook.observer.inspection import Inspection, Observation, Sighting, touched_by
from webhook.observer.roster import Roster, Urgency, WatchedGang
from webhook.plan.policy import Policy
from webhook.status.reader import readers_of

T = TypeVar("T")

_POLL_SECONDS = 0.5
# The thread hands its answers over this often.
_SLICE_SECONDS = 0.1
# For each of the less pressing kinds of work in one round. What is left waits for the next.
_MOST_SLICES = {Urgency.SOON: 10, Urgency.LATER: 20}
# So that alarms which never stop don't keep that work from being done.
_SLICES_BEFORE_AN_ALARM = 3
# A rest follows each round, so that a cluster which never stops changing doesn't take a whole core.
_REST_FOR_EACH_SECOND = 9
# But rounds start at least this often, since a gang that gets stuck waits for the next one.
_PERIOD_SECONDS = 12.0


def rest_after(took: float, until_alarm: float) -> float:
    """A round can't be cut short, so none is started that an alarm would have to wait for."""
    rest = max(min(took * _REST_FOR_EACH_SECOND, _PERIOD_SECONDS - took), 0)
    return max(until_alarm if until_alarm < rest + took else rest, _POLL_SECONDS)


class Rounds:
    def __init__(
        self,
        cluster: WatchedCluster,
        roster: Roster,
        policy: Callable[[], Policy],
        namespaces: Selector,
        thread: Executor,
        on_answers: Callable[[Iterable[WatchedGang]], None],
    ) -> None:
        self._cluster, self._roster, self._policy, self._namespaces = cluster, roster, policy, namespaces
        self._thread, self._on_answers = thread, on_answers
        self._last: tuple[FrozenCluster, Policy] | None = None
        self._looked_at = time.time()
        self._next_time = self._next_alarm = self._due_since = math.inf
        self.is_complete = False
        """Whether every gang that it found at first has an answer."""

    def lag(self, now: float) -> float:
        """Whatever has changed since it last looked is due as well."""
        return max(now - min(self._looked_at + _POLL_SECONDS, self._roster.due_since()), 0)

    async def run(self) -> None:
        while True:
            await self._until_current()
            began = time.monotonic()
            # A round's objects refer to each other. With no collection meanwhile they all stay young, and
            # can be freed at its end without a search through the records.
            gc.disable()
            try:
                await self._round()
            finally:
                gc.collect(0)
                gc.enable()
            await asyncio.sleep(rest_after(time.monotonic() - began, self._next_alarm - time.time()))

    async def _until_current(self) -> None:
        if not self._cluster.is_current:
            began = time.monotonic()
            while not self._cluster.is_current:
                await asyncio.sleep(_POLL_SECONDS)
            for _, history in self._roster.histories():
                history.discount(time.monotonic() - began)
            self._cluster.arrivals.clear()

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def _round(self) -> None:
        roster, cluster, policy = self._roster, self._cluster.frozen(), self._policy()
        self._looked_at = now = time.time()
        arrivals = self._cluster.arrivals.copy()
        last, self._last = self._last, (cluster, policy)
        inspection = Inspection(cluster, policy, self._namespaces, now)
        if last and last[1] is policy and cluster.has_the_settings_of(last[0]):
            changes = await self._in_thread(partial(cluster.changes_since, last[0]))
            if not changes and now < self._next_time and self._due_since == math.inf:
                return
            if changes:
                roster.note_change(now)
            family_kinds = set(readers_of(policy.catalog).family_kinds)
            touched = await self._in_thread(partial(touched_by, changes, family_kinds, dict(arrivals), now))
        else:
            roster.note_change(now, of_settings=True)
            namespaces = (each.meta.name for each in cluster.records(NAMESPACE, EVERYWHERE))
            touched = {each: {} for each in (*roster.namespaces, *namespaces)}
        del last

        def look() -> dict[str, list[Sighting]]:
            return {namespace: inspection.sightings(namespace, each) for namespace, each in touched.items()}

        for namespace, sightings in (await self._in_thread(look)).items():
            roster.enrol(namespace, sightings, now)
        self._on_answers(roster.note_time(now))
        for urgency in Urgency:
            await self._diagnose(inspection, urgency)
        if not self.is_complete:
            roster.resume_unrecorded()
            self.is_complete = True
        self._next_time, self._next_alarm = roster.next_time(), roster.next_alarm()
        self._due_since = roster.due_since()

    async def _diagnose(self, inspection: Inspection, urgency: Urgency) -> None:
        gangs, most = deque(self._roster.due(urgency)), _MOST_SLICES.get(urgency, math.inf)
        # An alarm that comes due needs a new look at the cluster, and the less pressing work makes way.
        until = self._roster.next_alarm() if gangs and urgency in _MOST_SLICES else math.inf
        slices = 0
        while gangs and slices < (most if time.time() < until else _SLICES_BEFORE_AN_ALARM):
            slices += 1
            observed = await self._in_thread(partial(_slice, inspection, gangs))
            for gang, seen in observed:
                self._roster.take(gang, seen)
            self._on_answers(gang for gang, _ in observed)


def _slice(inspection: Inspection, gangs: deque[WatchedGang]) -> Collection[tuple[WatchedGang, Observation]]:
    observed, end = [], time.monotonic() + _SLICE_SECONDS
    while gangs and time.monotonic() < end:
        gang = gangs.popleft()
        observed.append((gang, inspection.observe(gang.job)))
    return observed
