"""Opens a port, and accepts connections only as fast as there is room for them."""

import asyncio
import os
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from webhook.server.connections import Connections

# The API server opens a connection for each concurrent call, so a burst brings hundreds at once.
_BACKLOG = 1024
# The kernel's buffers count towards a container's memory, and would grow to megabytes for each connection.
_SOCKET_BUFFER_BYTES = 64 * 1024
# Between two rounds of the other connections' work.
_ACCEPTED_AT_ONCE = 16
_RETRY_SECONDS = 0.02


class CannotListen(Exception):
    pass


@asynccontextmanager
async def listening(
    runner: web.BaseRunner,
    host: str | None,
    port: int,
    context: ssl.SSLContext | None,
    budget: int,
    on_close: Callable[[], None],
) -> AsyncIterator[None]:
    """It takes the place of aiohttp's site, which would hear of a connection only after its handshake."""
    async with AsyncExitStack() as stack:
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        assert runner.server
        connections = Connections(runner.server, context, budget, on_close)
        try:
            for listener in await _bind(host, port):
                stack.callback(_Acceptor(listener, connections).close)
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise CannotListen(f"cannot listen on {host or '*'}:{port}: {reason}") from error
        yield


async def _bind(host: str | None, port: int) -> list[socket.socket]:
    """The event loop knows how to bind each address family that the machine has."""
    loop = asyncio.get_running_loop()
    async with await loop.create_server(asyncio.Protocol, host, port, start_serving=False) as unstarted:
        return [bound.dup() for bound in unstarted.sockets]


class _Acceptor:
    def __init__(self, listener: socket.socket, connections: Connections) -> None:
        self._listener = listener
        self._connections = connections
        self._loop = asyncio.get_running_loop()
        self._retry: asyncio.TimerHandle | None = None
        for option in (socket.SO_RCVBUF, socket.SO_SNDBUF):
            listener.setsockopt(socket.SOL_SOCKET, option, _SOCKET_BUFFER_BYTES)
        listener.setblocking(False)
        listener.listen(_BACKLOG)
        self._resume()

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._loop.remove_reader(self._listener)
        self._listener.close()

    def _resume(self) -> None:
        self._loop.add_reader(self._listener, self._accept)

    def _pause(self) -> None:
        self._loop.remove_reader(self._listener)
        self._retry = self._loop.call_later(_RETRY_SECONDS, self._resume)

    def _accept(self) -> None:
        for _ in range(_ACCEPTED_AT_ONCE):
            if not self._connections.make_room():
                return self._pause()
            try:
                accepted, (address, *_) = self._listener.accept()
            except BlockingIOError:
                break
            except OSError:
                # Out of file descriptors, or the caller has gone already.
                return self._pause()
            accepted.setblocking(False)
            self._connections.add(accepted, address)
        return None
