"""Puts `watch` together. Every replica keeps its store current, and the one that holds the Lease reports."""

import asyncio
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial

from webhook.cluster.api import Api, connect
from webhook.cluster.lease import Election
from webhook.model.selector import Selector
from webhook.observer.cluster import WatchedCluster
from webhook.observer.metrics import GangCollector, ReplicaCollector, WatchMetrics
from webhook.observer.roster import Roster
from webhook.observer.rounds import Rounds
from webhook.observer.telling import REVIEW_SECONDS, Teller
from webhook.registration import NAMESPACE, WATCH_NAME
from webhook.server.process_metrics import CacheCollector
from webhook.server.service import Service, ServiceSettings

_POLL_SECONDS = 0.1


class WatchSettings(ServiceSettings, frozen=True, kw_only=True):
    settle: float
    lease_namespace: str | None
    namespace_selector: Selector


class Observer(Service):
    def __init__(self, settings: WatchSettings) -> None:
        """Raises `UnusableFile`."""
        self._settings, self._metrics = settings, WatchMetrics()
        super().__init__(settings, self._metrics)

    async def _start(self, stack: AsyncExitStack) -> None:
        settings, registry = self._settings, self._metrics.registry
        api = await stack.enter_async_context(connect(settings.kubeconfig, settings.context))
        # One for all terms, so that a diagnosis which the last has left running is never joined by another.
        thread = stack.enter_context(ThreadPoolExecutor(1, "diagnosis"))
        self._cluster = cluster = WatchedCluster(api, self._policy.config_maps)
        election = Election(api, settings.lease_namespace or api.namespace or NAMESPACE, WATCH_NAME)
        registry.register(CacheCollector(cluster))
        registry.register(ReplicaCollector(cluster, lambda: election.is_leader))

        async def contend() -> None:
            while cluster.unsynced():
                await asyncio.sleep(_POLL_SECONDS)
            await election.run(partial(self._lead, api, cluster, election, thread))

        self._chores.append(contend)

    async def _lead(self, api: Api, cluster: WatchedCluster, election: Election, thread: Executor) -> None:
        """A term starts from nothing but the stored Events, since another replica may have led meanwhile."""
        settings, registry = self._settings, self._metrics.registry
        teller = Teller(api, cluster, lambda: election.is_leader, self._metrics.events)
        roster = Roster(settings.settle, teller.told)
        rounds = Rounds(
            cluster, roster, lambda: self._policy, settings.namespace_selector, thread, teller.consider
        )
        collector = GangCollector(
            roster,
            settings.settle,
            lambda now: rounds.lag(now) if election.is_leader and rounds.is_complete else None,
        )
        registry.register(collector)
        try:
            async with asyncio.TaskGroup() as group:
                for work in (rounds.run(), teller.run(), teller.keep_reviewing(roster)):
                    group.create_task(work)
                while True:
                    await asyncio.sleep(REVIEW_SECONDS)
                    collector.count_idle_time()
        finally:
            registry.unregister(collector)

    async def _drain(self) -> None:
        """Nobody calls it, so it can go at once."""
