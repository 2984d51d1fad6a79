"""The webhooks that gangkeeper is measured beside. They take its flags, so the harness can run them."""

import argparse
import asyncio
import base64
import ssl

import orjson
import uvloop
from aiohttp import web

FIELDS = {"priorityClassName": "high", "priority": 1000, "preemptionPolicy": "PreemptLowerPriority"}
OPERATIONS = [{"op": "add", "path": f"/spec/{name}", "value": value} for name, value in FIELDS.items()]
PATCH = {"patchType": "JSONPatch", "patch": base64.b64encode(orjson.dumps(OPERATIONS)).decode()}


def bare_handler(extra):
    async def handle(request):
        review = orjson.loads(await request.read())
        response = {"uid": review["request"]["uid"], "allowed": True, **extra}
        answer = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}
        return web.Response(body=orjson.dumps(answer), content_type="application/json")

    return handle


async def serve_bare(flags):
    async def ready(_):
        return web.Response()

    app = web.Application()
    app.router.add_post("/mutate", bare_handler(PATCH))
    app.router.add_post("/validate", bare_handler({}))
    app.router.add_get("/readyz", ready)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(flags.tls_cert, flags.tls_key)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, flags.host, flags.port, ssl_context=context).start()
    await web.TCPSite(runner, flags.host, flags.metrics_port).start()
    await asyncio.Event().wait()


async def serve_kopf(flags):
    import kopf  # here, so that the bare handler's process doesn't carry it

    @kopf.on.login()
    def login(**arguments):
        return kopf.login_with_kubeconfig(**arguments)

    @kopf.on.mutate("", "v1", "pods", id="mutate")
    async def mutate(patch, **_):
        patch.spec.update(FIELDS)

    settings = kopf.OperatorSettings()
    settings.posting.enabled = False
    settings.admission.server = kopf.WebhookServer(
        addr=flags.host, port=flags.port, certfile=flags.tls_cert, pkeyfile=flags.tls_key
    )
    health = f"http://{flags.host}:{flags.metrics_port}/readyz"
    await kopf.operator(settings=settings, standalone=True, clusterwide=True, liveness_endpoint=health)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("baseline", choices=["bare", "kopf"])
    for flag in ("--host", "--tls-cert", "--tls-key"):
        parser.add_argument(flag)
    for flag in ("--port", "--metrics-port"):
        parser.add_argument(flag, type=int)
    flags, _ = parser.parse_known_args()
    uvloop.run({"bare": serve_bare, "kopf": serve_kopf}[flags.baseline](flags))
