"""Talks to a server in ways that the harness doesn't: raw bytes, kept connections, parsed logs."""

import base64
import http.client
import json
import ssl
from pathlib import Path

import jsonpatch

from tests.faults import gangs
from tests.harness.processes import wait_until


def connect(server, ca=None, source="127.0.0.1", certificate=None):
    context = ssl.create_default_context(cadata=(ca or server.ca).cert_pem.bytes().decode())
    if certificate:
        certificate.configure_cert(context)
    connection = http.client.HTTPSConnection(
        "127.0.0.1", server.port, context=context, timeout=30, source_address=(source, 0)
    )
    connection.connect()
    return connection


def post(connection, route, body):
    """The response, with its body in `text`."""
    encoded = body if isinstance(body, bytes) else json.dumps(body)
    connection.request("POST", route, encoded, {"Content-Type": "application/json"})
    response = connection.getresponse()
    response.text = response.read().decode()
    return response


def answer(server, route, obj, **options):
    return server.review(route, gangs.review(obj, **options)).check()["response"]


def patched(obj, response):
    return jsonpatch.apply_patch(obj, json.loads(base64.b64decode(response.get("patch", "W10="))))


def injected_class(server, pod, route="/mutate"):
    return patched(pod, answer(server, route, pod))["spec"].get("priorityClassName")


def log_lines(server, **fields):
    """Every complete line has to be JSON."""
    lines = [json.loads(line) for line in server.log().split("\n")[:-1]]
    return [line for line in lines if fields.items() <= line.items()]


def wait_for_log(server, **fields):
    return wait_until(lambda: log_lines(server, **fields), f"a log line with {fields}", timeout=15)


def memory_mib(server, field="VmRSS"):
    status = dict(
        line.split(":", 1) for line in Path(f"/proc/{server.process.pid}/status").read_text().splitlines()
    )
    return int(status[field].split()[0]) / 1024
