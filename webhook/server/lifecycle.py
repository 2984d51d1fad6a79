"""Puts the server together, runs it, and drains it on SIGTERM."""

import asyncio
import gc
import logging
import signal
import time
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from msgspec import Struct

from webhook.admission.decide import decide
from webhook.admission.decision import Decision, Request
from webhook.admission.stamp import decide_and_stamp
from webhook.cluster.api import connect
from webhook.cluster.view import ClusterView
from webhook.config.policy_file import DEFAULT_POLICY, PolicyError, parse_policy
from webhook.plan.policy import Policy
from webhook.registration.probe import ServerStatus
from webhook.server.callers import Callers, CallersByAddress, CertifiedCallers
from webhook.server.confirm import Confirmer
from webhook.server.events import Events
from webhook.server.heap import keep_trimming
from webhook.server.listening import listening
from webhook.server.logs import Log
from webhook.server.metrics import ClusterCollector, Metrics
from webhook.server.probes import probes
from webhook.server.reloading import Reloader, UnusableFile
from webhook.server.reporter import Reporter
from webhook.server.reviews import Reviews
from webhook.server.status import server_status
from webhook.server.tls import ServingCertificate
from webhook.store.view import View

log = logging.getLogger(__name__)

# For reviews still under way after the drain. aiohttp waits this long twice, well within a pod's 30 s.
_SHUTDOWN_SECONDS = 5.0
# For each port's connections. The first holds about 600 that carry ordinary reviews.
_REVIEW_PORT_BYTES, _PROBE_PORT_BYTES = 56 * 2**20, 8 * 2**20
# For the live reads behind an Event's message.
_EVENT_READS_SECONDS = 2.0


class Settings(Struct, frozen=True, kw_only=True):
    host: str | None
    port: int
    metrics_port: int
    tls_cert: Path
    tls_key: Path
    client_ca: Path | None
    trusted_namespace: tuple[str, ...]
    config: Path | None
    kubeconfig: str | None
    context: str | None
    drain_seconds: float
    stamp: bool


class Server:
    def __init__(self, settings: Settings, files: View | None, output: Log) -> None:
        """With `files`, it never contacts a cluster. Raises `UnusableFile`."""
        self._settings = settings
        self._files = files
        self._output = output
        self._metrics = Metrics()
        self._policy = DEFAULT_POLICY
        self._cluster: ClusterView | None = None
        self._reviews: Reviews | None = None
        self._stopping = asyncio.Event()
        self._hurrying = asyncio.Event()

        self._certificate = certificate = ServingCertificate(
            settings.tls_cert, settings.tls_key, settings.client_ca, self._metrics
        )
        reloaders: list[Reloader[Any]] = [
            Reloader("certificate", certificate.files, certificate.parse, certificate.use, self._metrics)
        ]
        if settings.config:
            reloaders.append(
                Reloader("policy", [settings.config], self._parse_policy, self._use_policy, self._metrics)
            )
        self._reloaders = reloaders
        for reloader in reloaders:
            reloader.load()
        self._chores: list[Callable[[], Coroutine[None, None, None]]] = [each.run for each in reloaders]
        self._chores.append(keep_trimming)

    async def run(self) -> None:
        """Returns after SIGTERM or SIGINT. Raises `NoCredentials` or `CannotListen` at the start."""
        loop, settings = asyncio.get_running_loop(), self._settings
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, self._on_signal, number)
        async with AsyncExitStack() as stack:
            self._reviews = reviews = await self._assemble(stack)
            await self._listen(stack, reviews)
            if self._cluster:
                await stack.enter_async_context(self._cluster.running())

            # What is loaded by now lasts as long as the process, so collections need never visit it.
            gc.freeze()
            log.info("listening", {"port": settings.port, "metricsPort": settings.metrics_port})
            # If a chore fails, the process ends and is restarted, rather than serve on without it.
            async with asyncio.TaskGroup() as group:
                chores = [group.create_task(chore()) for chore in self._chores]
                await self._stopping.wait()
                await self._drain(reviews)
                for chore in chores:
                    chore.cancel()
        log.info("stopped")

    async def _listen(self, stack: AsyncExitStack, reviews: Reviews) -> None:
        settings, context = self._settings, self._certificate.listening_context
        # aiohttp's low-level server, since two fixed routes gain nothing from its router. A review whose
        # connection has gone is cancelled, so that it holds no memory which no connection accounts for.
        review_runner = web.ServerRunner(
            web.Server(reviews.handle, handler_cancellation=True), shutdown_timeout=_SHUTDOWN_SECONDS
        )
        probe_runner = web.AppRunner(
            probes(self._why_not_ready, self._metrics), shutdown_timeout=_SHUTDOWN_SECONDS
        )
        # Reviews first, so that readiness is never reported for a port that is still closed.
        for name, runner, port, tls, budget in (
            ("https", review_runner, settings.port, context, _REVIEW_PORT_BYTES),
            ("metrics", probe_runner, settings.metrics_port, None, _PROBE_PORT_BYTES),
        ):
            on_close = self._metrics.closed_connections(name).inc
            await stack.enter_async_context(listening(runner, settings.host, port, tls, budget, on_close))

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
            self._chores.append(events.run)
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

    def _parse_policy(self, data: bytes) -> Policy:
        try:
            return parse_policy(data)
        except PolicyError as error:
            raise UnusableFile(f"{self._settings.config}: {error}") from error

    def _use_policy(self, policy: Policy) -> None:
        for warning in policy.warnings:
            log.warning("the policy may not do what was meant", {"reason": warning})
        self._policy = policy
        if self._reviews:
            self._reviews.policy = self._policy
        if self._cluster:
            self._cluster.follow_config_maps(self._policy.config_maps)

    def _why_not_ready(self) -> str:
        if self._stopping.is_set():
            return "draining"
        unsynced = self._cluster.unsynced() if self._cluster else []
        return f"not synced yet: {', '.join(kind.resource for kind in unsynced)}" if unsynced else ""

    def _on_signal(self, number: int) -> None:
        """Ctrl-C, or a second SIGTERM, skips the drain."""
        if number == signal.SIGINT or self._stopping.is_set():
            self._hurrying.set()
        self._stopping.set()

    async def _drain(self, reviews: Reviews) -> None:
        """Calls keep coming until every API server has heard that this replica is going."""
        reviews.draining = True
        log.info("draining", {"seconds": self._settings.drain_seconds})
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurrying.wait(), self._settings.drain_seconds)
