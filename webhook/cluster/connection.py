"""Authenticated requests to the API server, with every failure turned into an `ApiError`."""

import asyncio
import math
import sys
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any, TypeVar

import aiohttp
import msgspec
from kubernetes_asyncio.client.rest import RESTClientObject
from multidict import CIMultiDict

from webhook.cluster.credentials import Credentials
from webhook.cluster.errors import (
    ApiError,
    Conflict,
    ConversionFailed,
    Expired,
    Forbidden,
    NoCredentials,
    NotInstalled,
    Unreachable,
    Unreadable,
)
from webhook.model.fields import Json, mapping, text
from webhook.wording import clipped, printable

T = TypeVar("T")

# An exec plugin is a process, so credentials that stay refused must not be loaded for every request.
_RENEWAL_INTERVAL_SECONDS = 2.0
# The API server stores JSON this deeply nested.
_MAX_STORED_DEPTH = 10_000
# Enough for the API server's longest routine message, an RBAC refusal.
_MAX_REASON = 400
# As often as kubectl repeats a request that was answered with `Retry-After`.
_MAX_RETRIES = 10
# Twice the longest pause that an API server asks for. A proxy's mistake must not stop a watch for a day.
_MAX_RETRY_AFTER_SECONDS = 64

_HEADERS = {"Accept": "application/json", "User-Agent": "gangkeeper"}

_ERRORS: dict[object, type[ApiError]] = {
    HTTPStatus.FORBIDDEN: Forbidden,
    HTTPStatus.NOT_FOUND: NotInstalled,
    HTTPStatus.CONFLICT: Conflict,
    HTTPStatus.GONE: Expired,
}


class Connection:
    def __init__(self, credentials: Credentials, patience: float) -> None:
        """`patience` is how many seconds one request may spend in the pauses that `Retry-After` asks for."""
        self._credentials = credentials
        self._configuration = credentials.configuration
        self._patience = patience
        self._client = self._new_client()
        self._renewal = asyncio.Lock()
        self._renewed_at = -math.inf
        self.silent = False
        """Whether a request has timed out, and none has been answered since."""

    async def close(self) -> None:
        await self._client.close()

    @asynccontextmanager
    async def request(
        self,
        path: str,
        *,
        answer_within: float,
        finish_within: float | None = None,
        query: Mapping[str, str] = {},
        headers: Mapping[str, str] = {},
        body: Json | None = None,
        method: str = "POST",
        retries: int = _MAX_RETRIES,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A GET, or a `method` with `body`. The response may have any status."""
        timeout = aiohttp.ClientTimeout(total=finish_within or answer_within)

        async def send() -> aiohttp.ClientResponse:
            async with asyncio.timeout(answer_within):
                response: aiohttp.ClientResponse = await self._client.request(
                    "GET" if body is None else method,
                    f"{self._configuration.host}{path}",
                    query_params=list(query.items()),
                    headers=CIMultiDict(
                        [*{**_HEADERS, **headers}.items(), *await self._credentials.headers()]
                    ),
                    body=body,
                    _preload_content=False,
                    _request_timeout=timeout,
                )
            self.silent = False
            return response

        try:
            response = await send()
            if response.status == HTTPStatus.UNAUTHORIZED:
                response.close()
                await self._renew_credentials()
                response = await send()
            patience = self._patience
            for _ in range(retries):
                pause = _retry_after(response)
                if pause is None or pause > patience:
                    break
                response.close()
                patience -= pause
                await asyncio.sleep(pause)
                response = await send()
            async with response:
                yield response
        except TimeoutError as error:
            self.silent = True
            raise Unreachable(f"{self._configuration.host} did not answer in time") from error
        except (aiohttp.ClientError, OSError) as error:
            raise Unreachable(f"cannot reach {self._configuration.host}: {_reason(str(error))}") from error

    def _new_client(self) -> Any:
        try:
            return RESTClientObject(self._configuration)
        except OSError as error:
            raise NoCredentials(f"cannot use the cluster's or the user's certificate: {error}") from error

    async def _renew_credentials(self) -> None:
        async with self._renewal:
            if time.monotonic() - self._renewed_at < _RENEWAL_INTERVAL_SECONDS:
                return
            self._renewed_at = time.monotonic()
            await self._credentials.load()
            if self._configuration.cert_file:
                # A client certificate belongs to the connections, so they all have to go.
                stale, self._client = self._client, self._new_client()
                await stale.close()


def decode(data: bytes | bytearray | msgspec.Raw, shape: type[T]) -> T:
    """One deeply nested object must not make its whole kind unreadable, so there is room for any."""
    limit = sys.getrecursionlimit()
    try:
        try:
            return msgspec.json.decode(data, type=shape)
        except RecursionError:
            sys.setrecursionlimit(limit + _MAX_STORED_DEPTH)
            try:
                return msgspec.json.decode(data, type=shape)
            finally:
                sys.setrecursionlimit(limit)
    except (ValueError, RecursionError) as error:
        raise Unreachable(f"the API server's answer cannot be read: {error}") from error


async def read_status(response: aiohttp.ClientResponse) -> Json:
    """The Status in an error response. Proxies, and the API server for an unknown path, send plain text."""
    try:
        status = decode(await response.read(), Json)
    except Unreachable:
        status = {"message": response.reason}
    return {**status, "code": response.status, "retryAfter": _retry_after(response)}


def status_error(status: Json, custom_kind: bool = False) -> ApiError:
    """`custom_kind` says that the request was for objects of a CRD."""
    code, message = status.get("code"), text(status, "message")
    error = _ERRORS.get(code, Unreachable)
    if custom_kind and error is Unreachable:
        # Only the message tells these from an API server that is overloaded.
        if "conversion webhook" in message:
            error = ConversionFailed
        elif code == HTTPStatus.INTERNAL_SERVER_ERROR or "storage is (re)initializing" in message:
            error = Unreadable
    made = error(f"HTTP {code}: {_reason(message)}", status.get("retryAfter") or 0)
    if isinstance(made, Expired):
        made.resume_at = text(mapping(status, "metadata"), "continue")
    return made


async def expect_success(response: aiohttp.ClientResponse, custom_kind: bool = False) -> None:
    if response.status >= HTTPStatus.MULTIPLE_CHOICES:
        raise status_error(await read_status(response), custom_kind)


def _retry_after(response: aiohttp.ClientResponse) -> int | None:
    """Like kubectl, it takes only a number of seconds, and only beside a 429 or a server's error."""
    if response.status != HTTPStatus.TOO_MANY_REQUESTS and response.status < HTTPStatus.INTERNAL_SERVER_ERROR:
        return None
    try:
        return max(0, min(int(response.headers.get("Retry-After", "")), _MAX_RETRY_AFTER_SECONDS))
    except ValueError:
        return None


def _reason(message: str) -> str:
    return printable(clipped(message, _MAX_REASON))
