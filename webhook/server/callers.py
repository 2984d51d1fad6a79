"""Who may send a review. The answer to a made-up one would tell a tenant of another's objects."""

import asyncio
import logging
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Protocol

from aiohttp import web

from webhook.cluster.addresses import AddressedPod, PodAddresses, parse_address
from webhook.cluster.api import Api
from webhook.cluster.errors import ApiError
from webhook.registration import NAMESPACE
from webhook.server.metrics import Metrics

log = logging.getLogger(__name__)

# Far more than the API servers and their proxies have. One that is pushed out costs one more lookup.
MAX_ADDRESSES = 1024
# How long the first calls from an address wait for its lookup. It leaves them most of the webhooks' 5 s.
_PATIENCE_SECONDS = 2.0
_MAX_FIRST_LOOKUPS = 4
# A pod can call before its kubelet has reported its address, so the pause starts short and then doubles.
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1.0, 30.0
# Shorter, because the address may pass to the control plane's proxy.
_LONGEST_PAUSE_IF_REFUSED_SECONDS = 4.0
# An address that hasn't called for this long is forgotten. The API server's should last through a lull.
_KEPT_SECONDS, _KEPT_IF_REFUSED_SECONDS = 3600.0, 10.0
# A refusal outlasts a restart of the API server, but not a longer time without a successful lookup.
_UNCONFIRMED_REFUSAL_SECONDS = 60.0
# At most five refreshes a second, however many addresses call.
_REFRESH_GAP_SECONDS = 0.2


class Callers(Protocol):
    async def refusal(self, request: web.BaseRequest, now: float) -> str:
        """Why this caller isn't served, in words that it may see. Blank if it is."""


class CertifiedCallers:
    """For `--client-ca`. The handshake has verified any certificate that was presented."""

    async def refusal(self, request: web.BaseRequest, now: float) -> str:
        if request.get_extra_info("peercert"):
            return ""
        return "gangkeeper refuses this call: it runs with --client-ca, and got no client certificate."


class _Caller:
    def __init__(self, now: float) -> None:
        self.refusal = ""
        self.first_called = self.last_called = self.confirmed = self.due = now
        self.pause = _FIRST_PAUSE_SECONDS
        self.first_lookup: asyncio.Task[None] | None = None
        """None once it has ended."""


class CallersByAddress:
    """The API server can't be recognised, so this refuses the callers that are known to be something else."""

    def __init__(self, api: Api, trusted_namespaces: Collection[str], metrics: Metrics) -> None:
        self._api = api
        self._addresses = PodAddresses(api)
        # Clouds run the control plane's proxy in kube-system.
        self._trusted = {"kube-system", api.namespace or NAMESPACE, *trusted_namespaces}
        self._metrics = metrics
        self._known: dict[str, _Caller] = {}
        self._first_lookups = asyncio.Semaphore(_MAX_FIRST_LOOKUPS)
        self._failing = False
        self._has_new_caller = asyncio.Event()

    async def refusal(self, request: web.BaseRequest, now: float) -> str:
        """Asked for each request, so that an open connection follows what is learned of its address."""
        address = request.remote
        if not address:
            return "gangkeeper refuses this call: its connection has no address."
        caller = self._known.get(address) or self._add(address, now)
        caller.last_called = now
        if caller.first_lookup and not self._api.silent:
            patience = caller.first_called + _PATIENCE_SECONDS - now
            await asyncio.wait([caller.first_lookup], timeout=max(patience, 0))
        return caller.refusal

    async def run(self) -> None:
        """Keeps the answers fresh."""
        while True:
            await asyncio.sleep(_REFRESH_GAP_SECONDS)
            await self._until_one_is_due()
            now = time.monotonic()
            due = {}
            for address, caller in list(self._known.items()):
                if caller.first_lookup:
                    continue
                if now - caller.last_called > (_KEPT_IF_REFUSED_SECONDS if caller.refusal else _KEPT_SECONDS):
                    del self._known[address]
                elif caller.due <= now:
                    due[address] = caller
            if due:
                await self._look_up(*min(due.items(), key=lambda each: each[1].due))

    async def _until_one_is_due(self) -> None:
        self._has_new_caller.clear()
        due = min((each.due for each in self._known.values() if not each.first_lookup), default=None)
        with suppress(TimeoutError):
            async with asyncio.timeout(None if due is None else due - time.monotonic()):
                await self._has_new_caller.wait()

    def _add(self, address: str, now: float) -> _Caller:
        if len(self._known) >= MAX_ADDRESSES:
            quietest = self._known.pop(min(self._known, key=lambda each: self._known[each].last_called))
            if quietest.first_lookup:
                quietest.first_lookup.cancel()
        self._known[address] = caller = _Caller(now)
        caller.first_lookup = asyncio.create_task(self._look_up_first(address, caller))
        return caller

    async def _look_up_first(self, address: str, caller: _Caller) -> None:
        try:
            async with self._first_lookups:
                await self._look_up(address, caller)
        finally:
            caller.first_lookup = None
            self._has_new_caller.set()

    async def _look_up(self, address: str, caller: _Caller) -> None:
        retry_after = 0
        try:
            pods = await self._addresses.pods_at(parse_address(address), exact=bool(caller.first_lookup))
        except ApiError as error:
            retry_after = error.retry_after
            self._metrics.caller_lookups("failed").inc()
            if not self._failing:
                log.warning("callers cannot be looked up", {"reason": str(error)})
            self._failing = True
            if time.monotonic() - caller.confirmed > _UNCONFIRMED_REFUSAL_SECONDS:
                caller.refusal = ""
        else:
            self._failing = False
            self._judge(address, caller, pods)
        longest = _LONGEST_PAUSE_IF_REFUSED_SECONDS if caller.refusal else _LONGEST_PAUSE_SECONDS
        pause = min(caller.pause, longest)
        caller.due, caller.pause = time.monotonic() + max(pause, retry_after), 2 * pause

    def _judge(self, address: str, caller: _Caller, pods: list[AddressedPod]) -> None:
        """Of pods that share an address, one that may call is enough: a wrong refusal is an outage."""
        served = not pods or any(pod.host_network or pod.namespace in self._trusted for pod in pods)
        self._metrics.caller_lookups("served" if served else "refused").inc()
        if not served and not caller.refusal:
            log.warning(
                "refusing a caller", {"address": address, "namespace": pods[0].namespace, "pod": pods[0].name}
            )
        caller.refusal = "" if served else _refusal_of({pod.namespace for pod in pods})
        caller.confirmed = time.monotonic()


def _refusal_of(namespaces: set[str]) -> str:
    # If pods of two namespaces claim the address, one of those isn't the caller's, and must not be named.
    own = namespaces.pop() if len(namespaces) == 1 else ""
    pod = f"a pod in namespace {own}" if own else "a pod"
    return (
        f"gangkeeper refuses this call: it comes from {pod}, and only the API server may send reviews. "
        "If that pod relays the API server's calls, "
        f"start gangkeeper with --trusted-namespace={own or 'NAMESPACE'}."
    )
