"""Receives and decodes reviews within a fixed amount of memory, however many arrive at once."""

import asyncio
import time
from collections.abc import Callable

from aiohttp import web

from webhook.server.admission import AdmissionRequest, read_review
from webhook.server.room import Room

_MIB = 2**20
# The API server takes objects of up to 3 MiB. An UPDATE carries two, and the rest is room for the envelope.
MAX_BODY_BYTES = 7 * _MIB
# Up to this much of a body counts as part of its connection. The rest waits for room in `_RECEIVING_BYTES`.
_ORDINARY_BYTES = 64 * 1024
_RECEIVING_BYTES = 4 * MAX_BODY_BYTES
# While others wait for room, a body that falls this far behind this rate gives its own up.
_SLACK_SECONDS, _MIN_BYTES_A_SECOND = 0.5, _MIB

# Decoded JSON takes up to 100 bytes for each of these characters, and up to four for any other.
_PUNCTUATION, _BYTES_FOR_PUNCTUATION, _BYTES_FOR_OTHERS = b"{[,:", 100, 4
# Two copies of the largest object that etcd stores, at one such character in every four.
MAX_PUNCTUATION = 750_000
_DECODED_BYTES = 80 * _MIB
# A body under this size is taken to be all punctuation, which spares most pods the count.
_UNCOUNTED_BYTES, _WORST_GROWTH = 8 * 1024, 50


class TooLarge(Exception):
    pass


class Bodies:
    def __init__(self, timeout_of: Callable[[web.BaseRequest], float]) -> None:
        self._timeout_of = timeout_of
        self._receiving = Room(_RECEIVING_BYTES)
        self.decoded = Room(_DECODED_BYTES)

    async def read(self, request: web.BaseRequest) -> tuple[AdmissionRequest, int]:
        """The review, and what it has taken of `decoded`, to be given back once it is answered.

        Raises `InvalidReview`, `TooLarge`, `TimeoutError`, or what a broken connection does.
        """
        # A review has usually arrived whole, and then needs no timer.
        if request.content.is_eof():
            return await self._decode(request.content.read_nowait())
        declared = request.content_length
        _check_size(declared or 0)
        body, taken = bytearray(), 0
        try:
            async with asyncio.timeout(self._timeout_of(request)):
                while len(body) <= _ORDINARY_BYTES and (chunk := await request.content.readany()):
                    body += chunk
                if not request.content.is_eof():
                    await self._receiving.take(declared or MAX_BODY_BYTES)
                    taken = declared or MAX_BODY_BYTES
                await self._receive_rest(request, body)
                return await self._decode(body)
        finally:
            # An exception can keep this frame, and so the body, until the next garbage collection.
            body.clear()
            self._receiving.give_back(taken)

    async def _receive_rest(self, request: web.BaseRequest, body: bytearray) -> None:
        due = time.monotonic() + _SLACK_SECONDS
        while not request.content.at_eof():
            chunk = b""
            try:
                async with asyncio.timeout(_SLACK_SECONDS / 2):
                    chunk = await request.content.readany()
            except TimeoutError:
                # It may be this process that was held up, with the bytes already here.
                chunk = request.content.read_nowait()
            body += chunk
            _check_size(len(body))
            now = time.monotonic()
            due = min(due + len(chunk) / _MIN_BYTES_A_SECOND, now + _SLACK_SECONDS)
            if now > due and len(chunk) < _ORDINARY_BYTES // 4 and self._receiving.is_wanted:
                raise TimeoutError

    async def _decode(self, body: bytes | bytearray) -> tuple[AdmissionRequest, int]:
        weight = len(body) * _WORST_GROWTH if len(body) < _UNCOUNTED_BYTES else _decoded_size(body)
        await self.decoded.take(weight)
        try:
            return read_review(body), weight
        except BaseException:
            self.decoded.give_back(weight)
            raise


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise TooLarge(f"the body is larger than {MAX_BODY_BYTES // _MIB} MiB")


def _decoded_size(body: bytes | bytearray) -> int:
    punctuation = len(body) - len(body.translate(None, _PUNCTUATION))
    if punctuation > MAX_PUNCTUATION:
        raise TooLarge(f"the body has more than {MAX_PUNCTUATION:,} of the characters {{ [ , and :")
    return min(punctuation * _BYTES_FOR_PUNCTUATION + len(body) * _BYTES_FOR_OTHERS, _DECODED_BYTES)
