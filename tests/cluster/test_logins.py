"""Exec plugins and the legacy auth providers. The API server is a mock, which shows what it is sent."""

import asyncio
import base64
import json
import os
import pty
import ssl
import sys
import time
from contextlib import asynccontextmanager

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.cluster.mock import mock_kubeconfig
from tests.cluster.rig import QUEUE
from tests.harness import ROOT
from webhook.cluster.api import connect
from webhook.cluster.errors import NoCredentials

VERSION = "client.authentication.k8s.io/v1"
CA = trustme.CA()
# It connects, shows a progress line, and has its first token refused.
CLIENT = """
import asyncio, sys
from webhook.cli.progress import showing_progress
from webhook.cluster.api import connect
from webhook.config.catalog import POD

async def main():
    async with connect(sys.argv[1], like_kubectl=True) as api:
        with showing_progress("Reading") as progress:
            progress(POD, 1)
            await api.get(POD, "default", "pod")
    if not sys.stdin.isatty():
        print(sys.stdin.read())

asyncio.run(main())
"""


def serving_context():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    CA.issue_cert("127.0.0.1").configure_cert(context)
    CA.configure_trust(context)
    context.verify_mode = ssl.CERT_OPTIONAL
    return context


@pytest.fixture
def cluster(tmp_path):
    """Gives a user's kubeconfig. `seen` has each request's token, and whether it had a certificate."""

    async def serve(request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        cluster.seen.append((token, bool(request.get_extra_info("peercert"))))
        return web.json_response({}, status=401 if token == "stale" else 200)

    def cluster(user, **fields):
        CA.cert_pem.write_to_path(tmp_path / "ca.crt")
        fields["certificate-authority"] = "ca.crt"
        return mock_kubeconfig(tmp_path, serve, serving_context(), user, **fields)

    cluster.seen = []
    return cluster


async def call(kubeconfig):
    async with connect(kubeconfig) as api:
        await api.get(QUEUE, "", "default", "v1beta1")


def oidc(issuer, expires_in, **config):
    # In a JWT's alphabet, this name has both of the characters that plain base64 lacks.
    claims = json.dumps(
        {"name": "Zoë 山田 ÿÿÿ ~~~", "exp": int(time.time()) + expires_in}, ensure_ascii=False
    )
    payload = base64.urlsafe_b64encode(claims.encode()).decode().rstrip("=")
    assert {"-", "_"} <= set(payload)
    config |= {"client-id": "id", "client-secret": "secret", "refresh-token": "refresh"}
    config |= {"idp-issuer-url": issuer, "id-token": f"header.{payload}.signature"}
    return {"auth-provider": {"name": "oidc", "config": config}}


@asynccontextmanager
async def issuer():
    calls = []

    async def serve(request):
        calls.append(request.path)
        tokens = {"id_token": "new", "refresh_token": "next"}
        return web.json_response({"token_endpoint": str(request.url.with_path("/token")), **tokens})

    server = RawTestServer(serve)
    await server.start_server(ssl=serving_context())
    try:
        yield str(server.make_url("")), calls
    finally:
        await server.close()


ISSUER_TRUST = [{}, {"idp-certificate-authority-data": base64.b64encode(CA.cert_pem.bytes()).decode()}]


@pytest.mark.parametrize("trust", ISSUER_TRUST, ids=["no CA", "its CA"])
@pytest.mark.parametrize("has_token", [True, False])
async def test_an_expired_oidc_login_is_left_to_kubectl(cluster, trust, has_token):
    async with issuer() as (url, calls):
        user = oidc(url, -10, **trust)
        if not has_token:
            del user["auth-provider"]["config"]["id-token"]
        async with cluster(user) as kubeconfig:
            with pytest.raises(NoCredentials, match="oidc login has expired; run a kubectl command"):
                await call(kubeconfig)
    assert calls == cluster.seen == []


@pytest.mark.parametrize("trust", ISSUER_TRUST, ids=["no CA", "its CA"])
async def test_a_current_oidc_login_is_used_to_its_last_minute(cluster, trust):
    async with issuer() as (url, calls), cluster(user := oidc(url, 60, **trust)) as kubeconfig:
        await call(kubeconfig)
    assert (calls, cluster.seen) == ([], [(user["auth-provider"]["config"]["id-token"], False)])


@pytest.mark.parametrize(
    ("name", "says"), [("gcp", "gke-gcloud-auth-plugin"), ("azure", "kubelogin"), ("other", "an exec plugin")]
)
async def test_a_provider_that_kubectl_lacks_is_refused_by_name(cluster, name, says):
    async with cluster({"auth-provider": {"name": name}}) as kubeconfig:
        with pytest.raises(NoCredentials, match=f'"{name}" is not supported.*{says}'):
            await call(kubeconfig)


def plugin(code, **fields):
    """`code` sets `status`."""
    answer = f"print(json.dumps(dict(apiVersion={VERSION!r}, kind='ExecCredential', status=status)))"
    program = f"import json, os, sys\n{code}\n{answer}"
    written = {"apiVersion": VERSION, "command": sys.executable, "args": ["-c", program]}
    return {"exec": written | {"interactiveMode": "IfAvailable"} | fields}


@pytest.mark.parametrize("provide", [True, False])
async def test_a_plugin_is_told_what_kubectl_tells_it(cluster, tool, tmp_path, provide):
    user = plugin(
        "print(os.environ['KUBERNETES_EXEC_INFO'].strip(), file=open(os.environ['NOTES'], 'a'))\n"
        "status = {'token': 't'}",
        provideClusterInfo=provide,
        interactiveMode="Never",
        env=[{"name": "NOTES", "value": str(tmp_path / "notes")}],
    )
    extensions = [
        {"name": "example.com/other", "extension": {"private": True}},
        {"name": "client.authentication.k8s.io/exec", "extension": {"audience": "gpu-cluster"}},
    ]
    async with cluster(user, extensions=extensions, **{"tls-server-name": "127.0.0.1"}) as kubeconfig:
        kubectl = [tool("kubectl"), f"--kubeconfig={kubeconfig}", "get", "--raw=/x"]
        assert await (await asyncio.create_subprocess_exec(*kubectl)).wait() == 0
        await call(kubeconfig)
    kubectls, ours = map(json.loads, (tmp_path / "notes").read_text().splitlines())
    assert ours == kubectls
    assert ("cluster" in ours["spec"]) == provide


@pytest.mark.parametrize("token", ["", "both"])
async def test_a_plugins_client_certificate_is_used(cluster, token):
    issued = CA.issue_cert("someone")
    status = {
        "token": token,
        "clientCertificateData": issued.cert_chain_pems[0].bytes().decode(),
        "clientKeyData": issued.private_key_pem.bytes().decode(),
    }
    async with cluster(plugin(f"status = {status!r}")) as kubeconfig:
        await call(kubeconfig)
    assert cluster.seen == [(token, True)]


def client(kubeconfig, **streams):
    return asyncio.create_subprocess_exec(sys.executable, "-c", CLIENT, kubeconfig, cwd=ROOT, **streams)


async def test_a_prompt_is_on_the_terminal_while_the_plugin_waits_for_its_answer(cluster):
    user = plugin(
        "assert json.loads(os.environ['KUBERNETES_EXEC_INFO'])['spec']['interactive']\n"
        "print('Code: ', end='', file=sys.stderr, flush=True)\nstatus = {'token': input()}"
    )
    keyboard, terminal = pty.openpty()
    os.set_blocking(keyboard, False)

    async def screen_at_the_prompt():
        screen = b""
        while not screen.endswith(b"Code: "):
            await asyncio.sleep(0.02)
            try:
                screen += os.read(keyboard, 4096)
            except BlockingIOError:
                assert process.returncode is None, screen
        return screen

    async with cluster(user) as kubeconfig, asyncio.timeout(60):
        process = await client(kubeconfig, stdin=terminal, stderr=terminal)
        try:
            await screen_at_the_prompt()
            os.write(keyboard, b"stale\n")
            assert (await screen_at_the_prompt()).endswith(b"Reading pods: 1\r\x1b[KCode: ")
            os.write(keyboard, b"fresh\n")
            assert await process.wait() == 0
        finally:
            os.close(keyboard)
            os.close(terminal)
    assert [token for token, _ in cluster.seen] == ["stale", "fresh"]


@pytest.mark.parametrize("mode", ["IfAvailable", "Always"])
async def test_a_plugin_never_gets_what_is_piped_in(cluster, mode):
    # More than a pipe holds, which would block a plugin whose standard error nobody reads yet.
    code = "print('x' * 200_000, file=sys.stderr)\nstatus = {'token': sys.stdin.read() or 'nothing'}"
    async with cluster(plugin(code, interactiveMode=mode)) as kubeconfig, asyncio.timeout(60):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        output, errors = await (await client(kubeconfig, **pipes)).communicate(b"manifests")
    if mode == "Always":
        assert b"standard input is not a terminal" in errors
        assert cluster.seen == []
    else:
        assert (output, len(errors), cluster.seen) == (b"manifests\n", 200_001, [("nothing", False)])


@pytest.mark.parametrize(
    ("user", "says"),
    [
        (plugin("sys.exit(3)"), "failed with exit code 3$"),
        (plugin("print('swordfish')\nstatus = {}"), "printed no ExecCredential .* or a certificate$"),
        (plugin("status = {}"), "printed no ExecCredential"),
        (plugin("", command="./absent", installHint="Ask for\nthe login tool."), "Ask for the login tool.$"),
        (plugin("", command=""), "needs both `command` and `apiVersion`"),
    ],
)
async def test_a_plugins_failure_is_named(cluster, user, says):
    async with cluster(user) as kubeconfig:
        with pytest.raises(NoCredentials, match=says):
            await call(kubeconfig)
