"""The plain HTTP port: `/healthz`, `/readyz` and `/metrics`."""

from collections.abc import Callable

from aiohttp import web
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from webhook.server.process_metrics import ProcessMetrics


def probes(why_not_ready: Callable[[], str], metrics: ProcessMetrics) -> web.Application:
    async def health(_: web.Request) -> web.Response:
        # Nothing is checked, because a restart would cure nothing but a loop that no longer answers.
        return web.Response(text="ok\n")

    async def readiness(_: web.Request) -> web.Response:
        reason = why_not_ready()
        return web.Response(status=503 if reason else 200, text=f"{reason or 'ok'}\n")

    async def scrape(_: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(metrics.registry), headers=headers)

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/readyz", readiness), web.get("/metrics", scrape)])
    return app
