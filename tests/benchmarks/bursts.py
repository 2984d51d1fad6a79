"""All the pods of one new job at once, through the API server."""

import asyncio
import ssl

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.benchmarks import objects
from tests.benchmarks.results import Row
from tests.benchmarks.stage import live_reads
from tests.faults import gangs
from tests.harness.registration import register, unregister
from tests.harness.webhook import Webhook

CLIENTS = 200
MAX_READS = 10


def measure(stage):
    plane, size = stage.small.plane, stage.sizes.burst

    def job_pods():
        job = plane.admin.create(objects.volcano_job(stage.sizes.few_jobs * len(objects.CLASSES))).check()
        plane.controller.create(objects.to_create(objects.group_review(job))).check()
        return [objects.to_create(objects.pod_review(job))] * size

    def placeholders():
        driver = plane.admin.create(gangs.originator("driver", "default")).check()
        return [gangs.placeholder(f"placeholder-{number}", "default", driver) for number in range(size)]

    rows = []
    with Webhook(plane) as server:
        register(plane, server.port, server.ca)
        for what, prepare in (("pods", job_pods), ("placeholders", placeholders)):
            reads, failures = live_reads(server), _failed_calls(plane)
            priorities = asyncio.run(_create_all(plane, prepare()))
            reads, failures = live_reads(server) - reads, _failed_calls(plane) - failures
            missed = sum(priority != objects.CLASSES["high"] for priority in priorities)
            rows.append(
                Row(
                    f"A burst of {size:,} {what} of one new job, from {CLIENTS} clients",
                    f"{failures} timeouts, {missed} missed injections, {reads} live reads",
                    target=f"0, 0, and at most {MAX_READS}",
                    holds=failures == missed == 0 and reads <= MAX_READS,
                )
            )
        unregister(plane)
    return rows


async def _create_all(plane, pods):
    """The priority that each was stored with."""
    connector = aiohttp.TCPConnector(limit=CLIENTS, ssl=ssl.create_default_context(cafile=plane.ca_file))
    headers = {"Authorization": f"Bearer {plane.controller.token}"}
    async with aiohttp.ClientSession(plane.url, connector=connector, headers=headers) as session:

        async def create(pod):
            async with session.post(
                "/api/v1/namespaces/default/pods", json=pod, raise_for_status=True
            ) as reply:
                return (await reply.json())["spec"]["priority"]

        return await asyncio.gather(*map(create, pods))


def _failed_calls(plane):
    """The API server's own count of webhook calls that timed out or failed, and were let through."""
    families = text_string_to_metric_families(plane.admin.request("GET", "/metrics").check())
    name = "apiserver_admission_webhook_fail_open_count"
    return int(sum(s.value for family in families if family.name.startswith(name) for s in family.samples))
