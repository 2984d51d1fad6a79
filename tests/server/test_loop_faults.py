"""What the event loop catches by itself: a fault is logged, and an abandoned connection is not."""

import asyncio
import gc
import socket
import ssl

import pytest
import uvloop

from webhook.server.logs import log_loop_fault


async def _abandon_a_handshake_at_each_step():
    loop, context = asyncio.get_running_loop(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for steps in range(6):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            theirs.shutdown(socket.SHUT_WR)
            connecting = asyncio.create_task(
                loop.create_connection(asyncio.Protocol, sock=ours, ssl=context, server_hostname="localhost")
            )
            for _ in range(steps):
                await asyncio.sleep(0)
            connecting.cancel()
            await asyncio.gather(connecting, return_exceptions=True)


async def _leave_a_failed_task():
    async def fail():
        raise ConnectionResetError

    await asyncio.wait([asyncio.create_task(fail())])


async def _leave_a_future_with_a_bug():
    asyncio.get_running_loop().create_future().set_exception(KeyError())


@pytest.mark.parametrize(
    ("mishap", "handler", "logged"),
    [
        (_abandon_a_handshake_at_each_step, log_loop_fault, set()),
        # Once uvloop no longer logs this, `log_loop_fault` can go.
        (_abandon_a_handshake_at_each_step, None, {ConnectionResetError}),
        (_leave_a_failed_task, log_loop_fault, {ConnectionResetError}),
        (_leave_a_future_with_a_bug, log_loop_fault, {KeyError}),
    ],
)
def test_only_a_fault_is_logged(caplog, mishap, handler, logged):
    # Other tests' garbage would be logged too.
    gc.collect()
    caplog.clear()
    loop = uvloop.new_event_loop()
    loop.set_exception_handler(handler)
    loop.run_until_complete(mishap())
    gc.collect()
    loop.close()
    assert {record.exc_info[0] for record in caplog.records} == logged
