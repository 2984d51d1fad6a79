"""Settles a decision that the caches alone could not: read live, and decide again."""

import asyncio

from webhook.cluster.api import Api
from webhook.cluster.cache import UNKNOWABLE
from webhook.cluster.live_reads import LiveReads
from webhook.cluster.view import ClusterView
from webhook.engine.decide import decide
from webhook.engine.decision import Decision, Request
from webhook.model.fields import items, mapping, text
from webhook.model.policy import Policy
from webhook.model.record import Key
from webhook.model.view import Answer

# While the API server is silent, a review waits only long enough for it to show that it is back.
_SILENT_PATIENCE_SECONDS = 0.25
# As many owners as may be creating pods at one time. One that is pushed out costs one more read.
_MAX_OWNERS = 4096


class Confirmer:
    def __init__(self, api: Api, view: ClusterView) -> None:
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

        async def answer(key: Key, since: float) -> None:
            cache = self.view.caches[key[0]]
            reading = (
                None if cache.state in UNKNOWABLE else await self.reads.read(cache, key, since, deadline)
            )
            answers[key] = Answer(reading.value if reading else cache.last_known(key), reading is not None)
            if reading and reading.began <= arrived:
                dated.add(key)
            else:
                dated.discard(key)

        while True:
            needed = {key: owner_seen for key in decision.misses if key not in answers}
            needed |= {key: arrived for key in decision.evidence if key not in answers or key in dated}
            if not needed:
                return decision
            await asyncio.gather(*(answer(key, since) for key, since in needed.items()))
            decision = decide(request, self.view, policy, answers)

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
