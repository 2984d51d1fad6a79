"""Settles a decision that the caches alone could not: read live, and decide again."""

import asyncio
from collections import Counter
from collections.abc import Iterator

from webhook.admission.decision import Decision, Request
from webhook.admission.stamp import Decider, decide_and_stamp
from webhook.cluster.api import Api
from webhook.cluster.cache import UNKNOWABLE, KindCache
from webhook.cluster.live_reads import LiveReads
from webhook.cluster.view import ClusterView
from webhook.model.fields import items, mapping, text
from webhook.model.record import Key, Kind
from webhook.plan.policy import Policy
from webhook.store.view import Answer

# While the API server is silent, a review waits only long enough for it to show that it is back.
_SILENT_PATIENCE_SECONDS = 0.25
# As many owners as may be creating pods at one time. One that is pushed out costs one more read.
_MAX_OWNERS = 4096
# One review's share of the reads in flight, so that the others never queue behind more than a few of its own.
MAX_IN_FLIGHT_FOR_ONE = 4
# How many objects of one kind a review may have read. An author can make up any number of missing names,
# whereas the cached objects that a denial rests on, such as a cohort's queues, are real.
MAX_UNCACHED_READS, MAX_CACHED_READS = 32, 256


class _Share:
    """The objects that one review may read. Each kind has its own count, so no flood hides the Namespace."""

    def __init__(self) -> None:
        self._granted: set[Key] = set()
        self._counts: Counter[tuple[Kind, bool]] = Counter()

    def grants(self, key: Key, cache: KindCache) -> bool:
        cached = key in cache.store.records
        limit = MAX_CACHED_READS if cached else MAX_UNCACHED_READS
        if key not in self._granted and self._counts[cache.kind, cached] < limit:
            self._counts[cache.kind, cached] += 1
            self._granted.add(key)
        return key in self._granted


class Confirmer:
    def __init__(self, api: Api, view: ClusterView, decider: Decider = decide_and_stamp) -> None:
        self._decider = decider
        self._api = api
        self.view = view
        self.reads = LiveReads(api)
        self._first_seen: dict[int, float] = {}

    async def confirm(
        self, request: Request, policy: Policy, decision: Decision, arrived: float, deadline: float
    ) -> Decision:
        """Times are on the monotonic clock. Past `deadline` it goes on from the caches, without waiting."""
        if self._api.silent:
            deadline = min(deadline, arrived + _SILENT_PATIENCE_SECONDS)
        owner_seen = self._owner_first_seen(request, arrived)
        answers: dict[Key, Answer] = {}
        # Keys whose answer comes from a read that began before this request, which is too old to deny it.
        dated: set[Key] = set()
        share = _Share()

        async def answer(key: Key, since: float) -> None:
            cache = self.view.cache_of(key)
            may_read = cache.state not in UNKNOWABLE and share.grants(key, cache)
            reading = await self.reads.read(cache, key, since, deadline) if may_read else None
            answers[key] = Answer(reading.value if reading else cache.last_known(key), reading is not None)
            if reading and reading.began <= arrived:
                dated.add(key)
            else:
                dated.discard(key)

        async def answer_in_turn(waiting: Iterator[tuple[Key, float]]) -> None:
            for key, since in waiting:
                await answer(key, since)

        while True:
            needed = {key: owner_seen for key in decision.misses if key not in answers}
            needed |= {key: arrived for key in decision.evidence if key not in answers or key in dated}
            if not needed:
                return decision
            waiting, readers = iter(needed.items()), min(len(needed), MAX_IN_FLIGHT_FOR_ONE)
            await asyncio.gather(*(answer_in_turn(waiting) for _ in range(readers)))
            decision = self._decider(request, self.view, policy, answers)

    def _owner_first_seen(self, request: Request, arrived: float) -> float:
        """An owner exists before its first child arrives, so any later read will do for all its children.

        That holds a burst to one read, even where the owner has since been deleted or replaced.
        """
        references = items(mapping(request.obj, "metadata"), "ownerReferences")
        # A hash, since a request can make its UIDs any length.
        owners = hash(tuple(text(reference, "uid") for _, reference in references))
        first_seen = self._first_seen.setdefault(owners, arrived)
        if len(self._first_seen) > _MAX_OWNERS:
            del self._first_seen[next(iter(self._first_seen))]
        return first_seen
