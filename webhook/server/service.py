"""What `serve` and `watch` have in common: the policy file, the probes, the watches, and signals."""

import asyncio
import gc
import logging
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from aiohttp import web
from msgspec import Struct

from webhook.cluster.watches import Watches
from webhook.config.policy_file import DEFAULT_POLICY, PolicyError, parse_policy
from webhook.plan.policy import Policy
from webhook.server.heap import keep_trimming
from webhook.server.listening import listening
from webhook.server.logs import log_loop_fault
from webhook.server.probes import probes
from webhook.server.process_metrics import ProcessMetrics
from webhook.server.reloading import Reloader, UnusableFile

log = logging.getLogger(__name__)

# For requests still under way after the drain. aiohttp waits this long twice, well within a pod's 30 s.
SHUTDOWN_SECONDS = 5.0
_PROBE_PORT_BYTES = 8 * 2**20


class ServiceSettings(Struct, frozen=True, kw_only=True):
    host: str | None
    metrics_port: int
    config: Path | None
    kubeconfig: str | None
    context: str | None


class Service(ABC):
    def __init__(self, settings: ServiceSettings, metrics: ProcessMetrics, *reloaders: Reloader[Any]) -> None:
        """Raises `UnusableFile`."""
        self._service_settings = settings
        self._process_metrics = metrics
        self._policy = DEFAULT_POLICY
        self._cluster: Watches | None = None
        self._stopping = asyncio.Event()
        self._hurrying = asyncio.Event()
        self._ports = {"metricsPort": settings.metrics_port}

        self._reloaders = list(reloaders)
        if settings.config:
            self._reloaders.append(
                Reloader("policy", [settings.config], self._parse_policy, self._use_policy, metrics)
            )
        for reloader in self._reloaders:
            reloader.load()
        self._chores: list[Callable[[], Coroutine[None, None, None]]] = [
            *(each.run for each in self._reloaders),
            keep_trimming,
        ]

    @abstractmethod
    async def _start(self, stack: AsyncExitStack) -> None:
        """Sets `_cluster`, adds its chores, and opens any other port."""

    @abstractmethod
    async def _drain(self) -> None:
        """Between the signal and the end of the chores."""

    async def run(self) -> None:
        """Returns after SIGTERM or SIGINT. Raises `NoCredentials` or `CannotListen` at the start."""
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(log_loop_fault)
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, self._on_signal, number)
        async with AsyncExitStack() as stack:
            # The probes come last, so that readiness is never reported for a port that is still closed.
            await self._start(stack)
            await self._listen_for_probes(stack)
            if self._cluster:
                await stack.enter_async_context(self._cluster.running())

            # What is loaded by now lasts as long as the process, so collections need never visit it.
            gc.freeze()
            log.info("listening", self._ports)
            # If a chore fails, the process ends and is restarted, rather than serve on without it.
            async with asyncio.TaskGroup() as group:
                chores = [group.create_task(chore()) for chore in self._chores]
                await self._stopping.wait()
                await self._drain()
                for chore in chores:
                    chore.cancel()
        log.info("stopped")

    async def _listen_for_probes(self, stack: AsyncExitStack) -> None:
        settings, metrics = self._service_settings, self._process_metrics
        runner = web.AppRunner(probes(self._why_not_ready, metrics), shutdown_timeout=SHUTDOWN_SECONDS)
        on_close = metrics.closed_connections("metrics").inc
        await stack.enter_async_context(
            listening(runner, settings.host, settings.metrics_port, None, _PROBE_PORT_BYTES, on_close)
        )

    def _parse_policy(self, data: bytes) -> Policy:
        try:
            return parse_policy(data)
        except PolicyError as error:
            raise UnusableFile(f"{self._service_settings.config}: {error}") from error

    def _use_policy(self, policy: Policy) -> None:
        for warning in policy.warnings:
            log.warning("the policy may not do what was meant", {"reason": warning})
        self._policy = policy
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
