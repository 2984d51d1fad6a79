"""Puts the server together, runs it, and drains it on SIGTERM."""

import asyncio
import logging
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path

from aiohttp import web

from webhook.admission.decide import decide
from webhook.admission.decision import Decision, Request
from webhook.admission.stamp import decide_and_stamp
from webhook.cluster.api import connect
from webhook.cluster.view import ClusterView
from webhook.fit.preparing import prepare
from webhook.plan.policy import Policy
from webhook.registration.probe import ServerStatus
from webhook.server.callers import Callers, CallersByAddress, CertifiedCallers
from webhook.server.confirm import Confirmer
from webhook.server.events import Events
from webhook.server.listening import listening
from webhook.server.logs import Log
from webhook.server.metrics import ClusterCollector, Metrics
from webhook.server.reloading import Reloader
from webhook.server.reporter import Reporter
from webhook.server.reviews import Reviews
from webhook.server.service import SHUTDOWN_SECONDS, Service, ServiceSettings
from webhook.server.status import server_status
from webhook.server.tls import ServingCertificate
from webhook.store.lookups import Lookups
from webhook.store.view import View

log = logging.getLogger(__name__)

# It holds about 600 connections that carry ordinary reviews.
_REVIEW_PORT_BYTES = 56 * 2**20
# For the live reads behind an Event's message.
_EVENT_READS_SECONDS = 2.0
_INDEXING_SECONDS = 2.0


class Settings(ServiceSettings, frozen=True, kw_only=True):
    port: int
    tls_cert: Path
    tls_key: Path
    client_ca: Path | None
    trusted_namespace: tuple[str, ...]
    drain_seconds: float
    stamp: bool


async def _keep_indexed(view: View) -> None:
    while True:
        try:
            prepare(Lookups(view, {}))
        except Exception:
            # A review that needs the index fails in the same way. All the others can still be served.
            log.exception("nodes not indexed")
        await asyncio.sleep(_INDEXING_SECONDS)


class Server(Service):
    def __init__(self, settings: Settings, files: View | None, output: Log) -> None:
        """With `files`, it never contacts a cluster. Raises `UnusableFile`."""
        self._settings = settings
        self._files = files
        self._output = output
        self._metrics = Metrics()
        self._reviews: Reviews | None = None
        self._certificate = certificate = ServingCertificate(
            settings.tls_cert, settings.tls_key, settings.client_ca, self._metrics
        )
        super().__init__(
            settings,
            self._metrics,
            Reloader("certificate", certificate.files, certificate.parse, certificate.use, self._metrics),
        )
        self._ports["port"] = settings.port

    async def _start(self, stack: AsyncExitStack) -> None:
        self._reviews = reviews = await self._assemble(stack)
        settings, context = self._settings, self._certificate.listening_context
        # aiohttp's low-level server, since two fixed routes gain nothing from its router. A review whose
        # connection has gone is cancelled, so that it holds no memory which no connection accounts for.
        runner = web.ServerRunner(
            web.Server(reviews.handle, handler_cancellation=True), shutdown_timeout=SHUTDOWN_SECONDS
        )
        on_close = self._metrics.closed_connections("https").inc
        await stack.enter_async_context(
            listening(runner, settings.host, settings.port, context, _REVIEW_PORT_BYTES, on_close)
        )

    async def _assemble(self, stack: AsyncExitStack) -> Reviews:
        view, confirmer, events = self._files, None, None
        decider = decide_and_stamp if self._settings.stamp else decide
        callers: Callers | None = CertifiedCallers() if self._settings.client_ca else None
        if view is None:
            api = await stack.enter_async_context(connect(self._settings.kubeconfig, self._settings.context))
            self._cluster = view = ClusterView(api, self._policy.config_maps)
            confirmer = Confirmer(api, view, decider)
            events = Events(api, partial(self._judge_stored, confirmer), self._metrics)
            self._metrics.registry.register(ClusterCollector(view, confirmer.reads))
            self._chores += [events.run, partial(_keep_indexed, view)]
            if not callers:
                callers = by_address = CallersByAddress(api, self._settings.trusted_namespace, self._metrics)
                self._chores.append(by_address.run)
        reporter = Reporter(self._output, self._metrics, events)
        return Reviews(view, confirmer, self._policy, reporter, self._metrics, self._status, callers, decider)

    async def _judge_stored(self, confirmer: Confirmer, request: Request) -> Decision:
        policy, now = self._policy, time.monotonic()
        decision = decide(request, confirmer.view, policy)
        return await confirmer.confirm(request, policy, decision, now, now + _EVENT_READS_SECONDS)

    def _status(self, route: str) -> ServerStatus:
        refusals = {reloader.name: reloader.refusal for reloader in self._reloaders}
        return server_status(route, self._policy, self._certificate.expiry, refusals, self._cluster)

    def _use_policy(self, policy: Policy) -> None:
        super()._use_policy(policy)
        if self._reviews:
            self._reviews.policy = policy

    async def _drain(self) -> None:
        """Calls keep coming until every API server has heard that this replica is going."""
        assert self._reviews
        self._reviews.draining = True
        log.info("draining", {"seconds": self._settings.drain_seconds})
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurrying.wait(), self._settings.drain_seconds)
