"""Leader election on one Lease.

kubernetes-asyncio's own isn't used. Its requests have no deadline, so a leader whose API server hangs leads
on beside the next one. A refused connection ends it and leaves the leader's work running, and it can't give
a Lease up.
"""

import asyncio
import logging
import math
import secrets
import socket
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime

from webhook.cluster.api import Api
from webhook.cluster.errors import ApiError, Conflict
from webhook.model.fields import Json, mapping, text, whole
from webhook.model.record import Kind, Record

log = logging.getLogger(__name__)

LEASE = Kind(
    group="coordination.k8s.io",
    name="Lease",
    plural="leases",
    versions=("v1",),
    read=lambda _, meta: Record(meta=meta),
    custom=False,
)
# The defaults of Kubernetes' own controllers. A leader stops well before another may start.
DURATION_SECONDS, DEADLINE_SECONDS, RETRY_SECONDS = 15, 10.0, 2.0


class Election:
    def __init__(self, api: Api, namespace: str, name: str) -> None:
        self._api, self._namespace, self._name = api, namespace, name
        # A container that is restarted has the name of the one before it.
        self.identity = f"{socket.gethostname()}_{secrets.token_hex(4)}"
        self._leads_until = -math.inf
        self._last_seen: tuple[Json, float] = {}, -math.inf
        """The Lease's spec, and when it last changed. Another machine's clock is never relied on."""
        self._failure = ""

    @property
    def is_leader(self) -> bool:
        return time.monotonic() < self._leads_until

    async def run(self, lead: Callable[[], Coroutine[None, None, None]]) -> None:
        """Runs `lead` anew for each term, and cancels it when that ends."""
        try:
            while True:
                await self._contend()
                if self.is_leader:
                    await self._serve_term(lead)
                await asyncio.sleep(RETRY_SECONDS)
        finally:
            await self._resign()

    async def _serve_term(self, lead: Callable[[], Coroutine[None, None, None]]) -> None:
        log.info("leading", {"identity": self.identity})
        async with asyncio.TaskGroup() as group:
            work = group.create_task(lead())
            while self.is_leader:
                await asyncio.sleep(RETRY_SECONDS)
                await self._contend()
            work.cancel()
        log.warning("no longer leading", {"identity": self.identity})

    async def _contend(self) -> None:
        began, failure = time.monotonic(), ""
        try:
            lease = await self._api.get(LEASE, self._namespace, self._name)
            if lease is None or self._is_free(mapping(lease, "spec")):
                await self._take(lease)
                self._leads_until = began + DEADLINE_SECONDS
            else:
                self._leads_until = -math.inf
        except Conflict:
            pass
        except ApiError as error:
            if (failure := str(error)) != self._failure:
                log.warning("lease not reached", {"namespace": self._namespace, "reason": failure})
        self._failure = failure

    def _is_free(self, spec: Json) -> bool:
        now = time.monotonic()
        if spec != self._last_seen[0]:
            self._last_seen = spec, now
        duration = whole(spec.get("leaseDurationSeconds")) or DURATION_SECONDS
        return text(spec, "holderIdentity") in ("", self.identity) or now - self._last_seen[1] > duration

    async def _take(self, lease: Json | None) -> None:
        now, old = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}", mapping(lease or {}, "spec")
        spec = old | {
            "holderIdentity": self.identity,
            "leaseDurationSeconds": DURATION_SECONDS,
            "renewTime": now,
        }
        if text(old, "holderIdentity") != self.identity:
            transitions = (whole(old.get("leaseTransitions")) or 0) + bool(lease)
            spec |= {"acquireTime": now, "leaseTransitions": transitions}
        if lease:
            await self._api.write("PUT", LEASE, self._namespace, lease | {"spec": spec})
        else:
            new = {"metadata": {"name": self._name}, "spec": spec}
            await self._api.write("POST", LEASE, self._namespace, new)

    async def _resign(self) -> None:
        """The next leader then needn't wait for the Lease to run out."""
        self._leads_until = -math.inf
        with suppress(ApiError):
            lease = await self._api.get(LEASE, self._namespace, self._name)
            if lease and text(spec := mapping(lease, "spec"), "holderIdentity") == self.identity:
                freed = lease | {"spec": spec | {"holderIdentity": ""}}
                await self._api.write("PUT", LEASE, self._namespace, freed)
