"""Whatever arrives, the server says what is wrong with it and goes on."""

import json
import socket
import sys
from contextlib import ExitStack, closing

import pytest

from tests.faults import gangs
from tests.harness.processes import wait_until
from tests.server.client import connect, injected_class, log_lines, memory_mib, post

MIB = 2**20
POD = gangs.pod("worker", "default", group="hello")
REVIEW = gangs.review(POD)


def with_request(**changes):
    return json.dumps(REVIEW | {"request": REVIEW["request"] | changes}).encode()


def padded_to(size):
    body = with_request()
    return body[:-1] + b" " * (size - len(body)) + b"}"


def half_send(server, sent, route="/mutate"):
    connection = connect(server)
    connection.putrequest("POST", route)
    connection.putheader("Content-Length", str(2 * sent))
    connection.endheaders(b" " * sent)
    return connection


NOT_REVIEWS = {
    "empty": (b"", "empty"),
    "not JSON": (b"kind: AdmissionReview", "not JSON"),
    "truncated": (with_request()[:-20], "not JSON"),
    "not UTF-8": (with_request(name="@").replace(b"@", b"\xff"), "not JSON"),
    "a list": (b"[]", "Expected `object`"),
    "no request": (b'{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview"}', "`request`"),
    "another version": (
        json.dumps(REVIEW | {"apiVersion": "admission.k8s.io/v1beta1"}).encode(),
        "apiVersion",
    ),
    "no uid": (with_request(uid=""), "$.request.uid"),
    "a uid that would be echoed": (with_request(uid="u" * 254), "$.request.uid"),
    "a namespace that would be logged": (with_request(namespace="n" * 254), "$.request.namespace"),
    "object of the wrong type": (with_request(object=[1]), "$.request.object"),
    "deep": (with_request(object={"spec": "@"}).replace(b'"@"', b"[" * 10**5 + b"]" * 10**5), "too deeply"),
}


@pytest.mark.parametrize(("body", "reason"), NOT_REVIEWS.values(), ids=NOT_REVIEWS)
def test_what_is_not_a_review_gets_a_400_that_says_why(server, body, reason):
    before = server.metric("gangkeeper_requests_total", result="invalid")
    with closing(connect(server)) as connection:
        response = post(connection, "/validate", body)
        assert response.status == 400
        assert reason in response.text
        assert post(connection, "/mutate", REVIEW).status == 200
    assert server.metric("gangkeeper_requests_total", result="invalid") == before + 1


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(7 * MIB, 200), (7 * MIB + 1, 413)])
def test_the_limit_is_7_mib(server, size, status, chunked):
    with closing(connect(server)) as connection:
        connection.request("POST", "/mutate", iter([padded_to(size)]) if chunked else padded_to(size))
        assert connection.getresponse().status == status
    assert injected_class(server, POD) == "high"


@pytest.mark.parametrize(("method", "route", "status"), [("GET", "/mutate", 405), ("POST", "/metrics", 404)])
def test_other_routes_and_methods(server, method, route, status):
    with closing(connect(server)) as connection:
        connection.request(method, route)
        assert connection.getresponse().status == status


@pytest.mark.parametrize("timeout", ["", "0s", "soon", "-1s", "9" * 400 + "s"])
def test_an_odd_timeout_does_no_harm(server, timeout):
    assert injected_class(server, POD, f"/mutate?timeout={timeout}") == "high"
    body = with_request()
    with closing(half_send(server, len(body), f"/mutate?timeout={timeout}")) as late:
        # By the time that this is answered, the server is waiting for the other body.
        assert injected_class(server, POD) == "high"
        late.send(body)
        assert late.getresponse().status == 200


def test_stalled_clients_delay_nobody(server):
    with ExitStack() as stalled:
        for _ in range(30):
            stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            stalled.enter_context(closing(connect(server))).send(b"POST /mutate HTTP/1.1\r\nHo")
            waiting = stalled.enter_context(closing(half_send(server, 100, "/mutate?timeout=30s")))
        assert injected_class(server, POD) == "high"
        # It was answered while they were still being waited for.
        waiting.send(b" " * 100)
        assert waiting.getresponse().status == 400


def test_a_body_that_never_ends_is_given_up_at_the_timeout(server):
    with closing(half_send(server, 100, "/mutate?timeout=200ms")) as connection:
        assert connection.getresponse().status == 408


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_abandoned_requests_leave_nothing_behind(server):
    def abandon(count):
        target = server.metric("gangkeeper_requests_total", result="invalid") + count
        for _ in range(count):
            half_send(server, MIB).close()
        wait_until(lambda: server.metric("gangkeeper_requests_total", result="invalid") >= target, "the ends")

    abandon(20)
    before = memory_mib(server)
    abandon(200)
    assert memory_mib(server) - before < 20  # of the 200 MiB that were sent
    assert log_lines(server, level="error") == []
