"""TLS and throttling. The servers are mocks, and kubectl is sent to the same ones."""

import asyncio
import ssl
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
import trustme
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.cluster.mock import mock_kubeconfig
from tests.cluster.rig import QUEUE, eventually
from webhook.cluster.api import connect
from webhook.cluster.cache import KindCache, WatchState
from webhook.cluster.errors import Unreachable
from webhook.cluster.live_reads import LiveReads
from webhook.cluster.reflector import Reflector
from webhook.cluster.scope import Scope

EMPTY_LIST = {"metadata": {"resourceVersion": "1"}, "items": []}


@pytest.fixture
def kubectl_succeeds(tool):
    async def succeeds(kubeconfig):
        process = await asyncio.create_subprocess_exec(
            tool("kubectl"), f"--kubeconfig={kubeconfig}", "get", "--raw=/x"
        )
        return await process.wait() == 0

    return succeeds


async def read_queue(api):
    return await api.get(QUEUE, "", "default", "v1beta1")


async def found(_):
    return web.json_response({})


def old_style_certificates(folder):
    """A CA and a serving certificate without key identifiers or key usage, as older EKS clusters have."""
    ca_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))

    def issued(name, public_key, extension):
        subject, issuer = (x509.Name.from_rfc4514_string(f"CN={each}") for each in (name, "kubernetes"))
        start, end = (datetime.now(UTC) + timedelta(days=days) for days in (-1, 1))
        builder = x509.CertificateBuilder(
            issuer, subject, public_key, x509.random_serial_number(), start, end
        )
        certificate = builder.add_extension(extension, critical=False).sign(ca_key, hashes.SHA256())
        return certificate.public_bytes(serialization.Encoding.PEM)

    (folder / "ca.crt").write_bytes(
        issued("kubernetes", ca_key.public_key(), x509.BasicConstraints(True, None))
    )
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    private = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (folder / "serving.pem").write_bytes(private + issued("kube-apiserver", key.public_key(), names))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "serving.pem")
    return context


async def test_an_old_ca_is_trusted_and_another_ca_is_not(tmp_path, kubectl_succeeds):
    """Python is strict from 3.13, which `make test-newest` runs this on."""
    context, trust = old_style_certificates(tmp_path), {"certificate-authority": "ca.crt"}
    async with mock_kubeconfig(tmp_path, found, context, **trust) as kubeconfig:
        assert await kubectl_succeeds(kubeconfig)
        async with connect(kubeconfig) as api:
            assert (await read_queue(api))["kind"] == "Queue"

        trustme.CA().cert_pem.write_to_path(tmp_path / "ca.crt")
        assert not await kubectl_succeeds(kubeconfig)
        async with connect(kubeconfig) as api:
            with pytest.raises(Unreachable, match="certificate verify failed"):
                await read_queue(api)


async def test_no_token_is_sent_without_tls(tmp_path, kubectl_succeeds):
    sent = []

    async def serve(request):
        sent.append((request.headers.get("Authorization"), request.headers.get("Impersonate-User")))
        return web.json_response({})

    user = {"token": "swordfish", "as": "reader"}
    async with mock_kubeconfig(tmp_path, serve, user=user) as kubeconfig, connect(kubeconfig) as api:
        assert await kubectl_succeeds(kubeconfig)
        await read_queue(api)
    assert sent == [(None, "reader")] * 2


class Throttling:
    """Refuses the first `count` requests that `applies` to, and notes when each of those came."""

    def __init__(self, count, retry_after, status=429, applies=lambda request: True):
        self.times = []
        self._count, self._status, self._applies = count, status, applies
        self._headers = {} if retry_after is None else {"Retry-After": retry_after}

    async def serve(self, request):
        if self._applies(request):
            self.times.append(time.monotonic())
            if len(self.times) <= self._count:
                return web.Response(status=self._status, headers=self._headers, text="Too many requests")
        return web.json_response(EMPTY_LIST)


@pytest.mark.parametrize(
    ("status", "retry_after", "refusals", "requests"),
    [
        (429, "0", 3, 4),
        (503, "0", 1, 2),
        (429, "0", 99, 11),
        (429, None, 1, 1),
        (429, "soon", 1, 1),
        (400, "0", 1, 1),
    ],
)
async def test_a_request_is_repeated_as_often_as_kubectl_repeats_it(
    tmp_path, kubectl_succeeds, status, retry_after, refusals, requests
):
    server = Throttling(refusals, retry_after, status)
    async with mock_kubeconfig(tmp_path, server.serve) as kubeconfig, connect(kubeconfig) as api:
        assert (await kubectl_succeeds(kubeconfig), len(server.times)) == (requests > refusals, requests)
        server.times.clear()
        (outcome,) = await asyncio.gather(read_queue(api), return_exceptions=True)
        assert (isinstance(outcome, Unreachable), len(server.times)) == (requests <= refusals, requests)


async def test_a_list_waits_as_long_as_it_is_asked_to(tmp_path):
    server = Throttling(1, "1")
    async with mock_kubeconfig(tmp_path, server.serve) as kubeconfig, connect(kubeconfig) as api:
        assert [obj async for obj in api.listing(QUEUE, "v1beta1", Scope())] == []
    assert server.times[1] - server.times[0] >= 1


async def test_a_watch_waits_too_and_is_not_trusted_meanwhile(tmp_path):
    server = Throttling(1, "1", applies=lambda request: "watch" in request.query)
    async with mock_kubeconfig(tmp_path, server.serve) as kubeconfig, connect(kubeconfig) as api:
        watcher = Reflector(api, KindCache(QUEUE), Scope())
        watcher.start("v1beta1")
        await eventually(lambda: watcher.cache.state is WatchState.DISCONNECTED)
        assert len(server.times) == 1
        await eventually(lambda: len(server.times) > 1)
        await watcher.stop()
    assert server.times[1] - server.times[0] >= 1


async def test_a_pause_that_no_review_could_wait_for_stops_the_kinds_live_reads(tmp_path):
    server, cache = Throttling(1, "30"), KindCache(QUEUE)
    cache.version = "v1beta1"
    async with mock_kubeconfig(tmp_path, server.serve) as kubeconfig, connect(kubeconfig) as api:
        reads, now = LiveReads(api), time.monotonic()
        assert [await reads.read(cache, (QUEUE, "", name), now, now + 60) for name in "abc"] == [None] * 3
    assert (len(server.times), reads.counts[QUEUE, "failed"]) == (1, 3)
