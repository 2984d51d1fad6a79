"""Keeps a port's connections within a fixed amount of memory, by closing those that hold it longest."""

import asyncio
import socket
import ssl
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from aiohttp import web

_KIB = 1024
# Above the 90 s for which Go keeps a connection idle, so that closing one never races a request.
_KEEPALIVE_SECONDS = 120.0
# Go's own limit for a handshake.
_HANDSHAKE_SECONDS = 10.0
# What an idle TLS connection takes.
_IDLE_BYTES = 64 * _KIB
# Bytes that arrive pass through this many buffers, some of which never shrink again.
_COPIES = 5
# The limits below let no more of a request than this pile up in a connection. `bodies.py` bounds the rest.
_MOST_HELD = 192 * _KIB
_MAX_HEADERS, _MAX_LINE_BYTES, _BUFFER_BYTES = 32, 4 * _KIB, 16 * _KIB
# The bytes of a handshake can't be seen from here, and a caller can make one take 400 KiB.
_MAX_HANDSHAKES = 128
# A connection has this long to get its request in before a newer one may take its place.
# It is long enough for a busy API server's burst, until connections have had to be closed, as in a flood.
_GRACE_SECONDS, _GRACE_IN_FLOOD_SECONDS, _FLOOD_SECONDS = 1.0, 0.25, 5.0


class CallerConnection(web.RequestHandler):
    __slots__ = ("_held", "_most_held", "_owner", "_socket", "_stream", "address", "cost", "since")

    def __init__(
        self, owner: "Connections", server: web.Server, accepted: socket.socket, address: str
    ) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            auto_decompress=False,
            keepalive_timeout=_KEEPALIVE_SECONDS,
            max_headers=_MAX_HEADERS,
            max_line_size=_MAX_LINE_BYTES,
            max_field_size=_MAX_LINE_BYTES,
            read_bufsize=_BUFFER_BYTES,
        )
        self._owner = owner
        self._socket = accepted
        self._stream: asyncio.Transport | None = None
        """aiohttp forgets its transport as soon as it starts to close it, which a caller can drag out."""
        self._held = self._most_held = 0
        self.address = address
        self.cost = _IDLE_BYTES
        self.since = time.monotonic()
        """When it was accepted, or its latest request began."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._stream = stream = cast(asyncio.Transport, transport)
        stream.set_write_buffer_limits(_BUFFER_BYTES)
        if stream.get_extra_info("sslcontext"):
            cast(Any, stream).set_read_buffer_limits(_BUFFER_BYTES)
        super().connection_made(transport)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._stream = None
        self._owner.forget(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if not self._held:
            self.since = time.monotonic()
        self._held += len(data)
        if self._held > self._most_held:
            if self._held > _MOST_HELD and len(self._messages) > 1:
                # It sends requests without awaiting the answers, which the API server never does.
                self._owner.close(self)
            elif self._most_held < _MOST_HELD:
                self._most_held = min(self._held, _MOST_HELD)
                self._owner.charge(self, _IDLE_BYTES + _COPIES * self._most_held)

    def log_access(self, request: web.BaseRequest, response: web.StreamResponse, time: float | None) -> None:
        """aiohttp calls this after each answer."""
        if not self._messages:
            self._held = 0

    def abort(self) -> None:
        if self._stream:
            self._stream.abort()
        else:
            # During the handshake there is no transport yet.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)


class Connections:
    def __init__(
        self, server: web.Server, context: ssl.SSLContext | None, budget: int, on_close: Callable[[], None]
    ) -> None:
        """`budget` is in bytes. `on_close` hears of each connection that is closed to stay within it."""
        self._server = server
        self._context = context
        self._free = budget
        self._on_close = on_close
        self._flood_until = 0.0
        self._open: set[CallerConnection] = set()
        self._handshaking: set[CallerConnection] = set()
        self._cost_by_address: Counter[str] = Counter()
        self._tasks: set[asyncio.Task[None]] = set()

    def make_room(self) -> bool:
        """For one more connection. False for now if those in the way have only just come."""
        while self._free < _IDLE_BYTES or len(self._handshaking) >= _MAX_HANDSHAKES:
            worst = self._worst(self._open if self._free < _IDLE_BYTES else self._handshaking)
            now = time.monotonic()
            if now - worst.since < (_GRACE_IN_FLOOD_SECONDS if now < self._flood_until else _GRACE_SECONDS):
                return False
            self.close(worst)
        return True

    def add(self, accepted: socket.socket, address: str) -> None:
        connection = CallerConnection(self, self._server, accepted, address)
        self._open.add(connection)
        self._handshaking.add(connection)
        self._count(connection, connection.cost)
        task = asyncio.create_task(self._shake_hands(connection, accepted))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def charge(self, connection: CallerConnection, cost: int) -> None:
        if connection in self._open:
            self._count(connection, cost - connection.cost)
            connection.cost = cost
            while self._free < 0:
                self.close(self._worst(self._open))

    def close(self, connection: CallerConnection) -> None:
        self.forget(connection)
        connection.abort()
        self._flood_until = time.monotonic() + _FLOOD_SECONDS
        self._on_close()

    def forget(self, connection: CallerConnection) -> None:
        if connection in self._open:
            self._open.remove(connection)
            self._handshaking.discard(connection)
            self._count(connection, -connection.cost)

    async def _shake_hands(self, connection: CallerConnection, accepted: socket.socket) -> None:
        patience = _HANDSHAKE_SECONDS if self._context else None
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connection,
                accepted,
                ssl=self._context,
                ssl_handshake_timeout=patience,
                ssl_shutdown_timeout=patience,
            )
        except OSError as error:
            # Its frames are in a cycle with it, and hold the handshake's buffers.
            error.__traceback__ = None
            self.forget(connection)
        self._handshaking.discard(connection)

    def _count(self, connection: CallerConnection, change: int) -> None:
        self._free -= change
        self._cost_by_address[connection.address] += change
        if not self._cost_by_address[connection.address]:
            del self._cost_by_address[connection.address]

    def _worst(self, connections: set[CallerConnection]) -> CallerConnection:
        """Of the address that holds the most, the one that has held the most for the longest."""
        now, by_address = time.monotonic(), self._cost_by_address
        return max(connections, key=lambda each: (by_address[each.address], each.cost * (now - each.since)))
