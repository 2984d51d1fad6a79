"""The cluster view in this process, on a real API server whose answers a test can hold back."""

import asyncio
import time
from contextlib import asynccontextmanager

import jsonpatch
import msgspec

from tests.faults import gangs
from webhook.admission.decide import decide
from webhook.cluster.api import connect
from webhook.cluster.view import ClusterView
from webhook.config.catalog import find_kind
from webhook.config.policy_file import DEFAULT_POLICY
from webhook.server.admission import read_review
from webhook.server.confirm import Confirmer

GROUP = find_kind("scheduling.volcano.sh", "PodGroup")
QUEUE = find_kind("scheduling.volcano.sh", "Queue")
CLASS = find_kind("scheduling.k8s.io", "PriorityClass")


async def eventually(condition, timeout=30):
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.01)


class HeldApi:
    """Clear `reads` or `events`, and what the API server has sent is delayed until it is set again.

    Clear `watches`, and no new watch is opened until then. Set `drops_events`, and watches say nothing.
    """

    def __init__(self, api):
        self._api = api
        self.reads, self.events, self.watches = gates = [asyncio.Event() for _ in range(3)]
        for gate in gates:
            gate.set()
        self.answered = []
        self.drops_events = False

    def __getattr__(self, name):
        return getattr(self._api, name)

    async def get(self, kind, namespace, name, version):
        obj = await self._api.get(kind, namespace, name, version)
        self.answered.append(name)
        await self.reads.wait()
        return obj

    @asynccontextmanager
    async def watch(self, *args):
        async def held(events):
            async for event in events:
                await self.events.wait()
                if not self.drops_events:
                    yield event

        await self.watches.wait()
        async with self._api.watch(*args) as events:
            yield held(events)


class Rig:
    def __init__(self, api):
        self.api = HeldApi(api)
        self.view = ClusterView(self.api, DEFAULT_POLICY.config_maps)
        self.confirmer = Confirmer(self.api, self.view)

    def cached(self, kind, namespace, name):
        return (kind, namespace, name) in self.view.caches[kind].store.records

    def state(self, kind):
        return self.view.caches[kind].state

    async def decide(self, phase, obj, patience=30):
        request = read_review(msgspec.json.encode(gangs.review(obj))).for_engine(phase)
        arrived = time.monotonic()
        first = decide(request, self.view, DEFAULT_POLICY)
        return await self.confirmer.confirm(request, DEFAULT_POLICY, first, arrived, arrived + patience)

    async def allows(self, obj, patience=30):
        return (await self.decide("validate", obj, patience)).allowed

    async def mutated(self, obj, patience=30):
        return jsonpatch.apply_patch(obj, list((await self.decide("mutate", obj, patience)).patch))

    async def injected_class(self, pod, patience=30):
        return (await self.mutated(pod, patience))["spec"].get("priorityClassName")


@asynccontextmanager
async def running_rig(kubeconfig):
    async with connect(str(kubeconfig)) as api:
        rig = Rig(api)
        async with rig.view.running():
            await eventually(lambda: not rig.view.unsynced())
            yield rig
