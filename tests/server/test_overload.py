"""However callers stall, memory stays bounded and reviews are answered."""

import asyncio
import gzip
import json
import resource
import socket
import ssl
import sys
from contextlib import ExitStack, closing, suppress

import pytest

from tests.faults import gangs
from tests.harness.webhook import Webhook
from tests.server.client import connect, injected_class, log_lines, memory_mib, post
from webhook.server.room import Room

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

MIB = 2**20
# The chart's limit of 384 MiB, less the 250 MiB that the caches of a large cluster may take.
SPARE_MIB = 134
POD = gangs.pod("worker", "default", group="hello")
HEAD = b"POST /mutate?timeout=30s HTTP/1.1\r\nHost: gangkeeper\r\n"
NEARLY_ALL = b" " * (7 * MIB - 100)


def sized(length):
    return HEAD + b"Content-Length: %d\r\n\r\n" % length


def padded(size):
    return json.dumps(gangs.review(POD)).encode().ljust(size)


# The number of callers, the port, whether they speak TLS, and what they send before they stall.
STALLS = {
    "large bodies": (48, "port", True, sized(7 * MIB) + NEARLY_ALL),
    "chunked bodies": (48, "port", True, HEAD + b"Transfer-Encoding: chunked\r\n\r\n700000\r\n" + NEARLY_ALL),
    "many bodies": (600, "port", True, sized(MIB) + b" " * (MIB // 2)),
    "long headers": (
        300,
        "port",
        True,
        HEAD + b"".join(b"X-%d: %b\r\n" % (n, b"x" * 4000) for n in range(120)),
    ),
    "unread answers": (200, "port", True, (sized(2000) + padded(2000)) * 1000),
    "silence": (1500, "port", False, b""),
    # A ClientHello that says it has 128 KiB, of which seven records arrive.
    "long handshakes": (
        800,
        "port",
        False,
        b"\x16\x03\x01\x40\x00\x01\x02\x00\x00" + bytes(16380) + (b"\x16\x03\x01\x40\x00" + bytes(16384)) * 6,
    ),
    "the metrics port": (300, "metrics_port", False, b"GET /metrics HTTP/1.1\r\nHost: g\r\n\r\n" * 5000),
}


@pytest.fixture(scope="module", autouse=True)
def enough_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))


async def stall(server, count, port, tls, data, patience=3):
    """Returns the callers once each has sent all that the server takes, or has been cut off."""
    context = ssl.create_default_context(cafile=server.ca_file) if tls else None
    writers, connecting = [], asyncio.Semaphore(64)

    async def call():
        with suppress(OSError):
            async with connecting:
                _, writer = await asyncio.open_connection("127.0.0.1", getattr(server, port), ssl=context)
            writers.append(writer)
            for start in range(0, len(data), MIB // 4):
                writer.write(data[start : start + MIB // 4])
                await asyncio.wait_for(writer.drain(), patience)

    await asyncio.gather(*(call() for _ in range(count)))
    return writers


def status_of(server, body):
    with closing(connect(server)) as connection:
        return post(connection, "/mutate?timeout=30s", body).status


@pytest.mark.parametrize("kind", STALLS)
async def test_stalling_callers_take_bounded_memory_and_shut_nobody_out(objects, kind):
    with Webhook(objects=objects) as server:
        before = memory_mib(server)
        writers = await stall(server, *STALLS[kind])
        try:
            assert await asyncio.to_thread(injected_class, server, POD) == "high"
            assert await asyncio.to_thread(status_of, server, padded(2 * MIB)) == 200
            assert await asyncio.to_thread(server.is_ready)
            assert memory_mib(server, "VmHWM") - before < SPARE_MIB
        finally:
            for writer in writers:
                writer.transport.abort()


async def test_large_reviews_that_arrive_together_are_all_answered(server):
    calls = [asyncio.to_thread(status_of, server, padded(7 * MIB)) for _ in range(12)]
    assert await asyncio.gather(*calls) == [200] * 12


def test_a_flood_of_connections_closes_its_own_and_not_another_callers(server):
    with closing(connect(server, source="127.0.0.2")) as pooled, ExitStack() as flood:
        assert post(pooled, "/mutate", gangs.review(POD)).status == 200
        for _ in range(150):
            with suppress(OSError):
                flood.enter_context(closing(connect(server))).send(sized(MIB) + b" " * (MIB // 6))
        for _ in range(200):
            flood.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert injected_class(server, POD) == "high"
        assert server.metric("gangkeeper_closed_connections_total", port="https") > 0
        assert post(pooled, "/mutate", gangs.review(POD)).status == 200
    assert log_lines(server, level="error") == []


def test_a_compressed_body_is_not_unpacked(server):
    with closing(connect(server)) as connection:
        connection.request("POST", "/mutate", gzip.compress(padded(MIB)), {"Content-Encoding": "gzip"})
        assert connection.getresponse().status == 400


@pytest.mark.parametrize(("lists", "status"), [(80_000, 200), (400_000, 413)])
def test_a_body_that_would_decode_to_many_times_its_size_is_refused(objects, lists, status):
    body = json.dumps(gangs.review(POD | {"extra": "@"})).replace('"@"', f"[{'[[[[[[[[]]]]]]]],' * lists}0]")
    with Webhook(objects=objects) as server:
        before = memory_mib(server)
        assert status_of(server, body.encode()) == status
        assert memory_mib(server, "VmHWM") - before < SPARE_MIB


async def test_room_goes_to_the_smallest_and_none_is_lost_to_one_who_gives_up():
    room = Room(10)
    await room.take(10)
    large, gives_up_early, gives_up_late, small = (asyncio.create_task(room.take(n)) for n in (10, 1, 2, 3))
    await asyncio.sleep(0)
    gives_up_early.cancel()
    room.give_back(10)
    gives_up_late.cancel()
    await small
    assert not large.done()
    room.give_back(3)
    await asyncio.wait_for(large, 10)
    assert not room.is_wanted
