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
from kubernetes_asyncio.client import ApiClient, Configuration

from webhook.cluster.credentials import TOKEN, load_credentials
from webhook.cluster.errors import ApiError, Expired, Forbidden, NoCredentials, NotInstalled, Unreachable
from webhook.model.fields import Json, text
from webhook.model.wording import clipped, printable

T = TypeVar("T")

# An exec plugin is a process, so credentials that stay refused must not be loaded for every request.
_RENEWAL_INTERVAL_SECONDS = 2.0
# The API server stores JSON this deeply nested.
_MAX_STORED_DEPTH = 10_000
# Enough for the API server's longest routine message, an RBAC refusal.
_MAX_REASON = 400

_ERRORS: dict[object, type[ApiError]] = {
    HTTPStatus.FORBIDDEN: Forbidden,
    HTTPStatus.NOT_FOUND: NotInstalled,
    HTTPStatus.GONE: Expired,
}


class Connection:
    def __init__(self, kubeconfig: str | None, configuration: Configuration) -> None:
        self._kubeconfig = kubeconfig
        self._configuration = configuration
        self._client = self._new_client()
        self._renewal = asyncio.Lock()
        self._renewed_at = -math.inf
        self.silent = False
        """Whether a request has timed out, and none has been answered since."""

    @classmethod
    async def open(cls, kubeconfig: str | None) -> "Connection":
        configuration = Configuration()
        await load_credentials(kubeconfig, configuration)
        return cls(kubeconfig, configuration)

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
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A GET, or a POST of `body`. The response may have any status."""
        timeout = aiohttp.ClientTimeout(total=finish_within or answer_within)

        async def send() -> aiohttp.ClientResponse:
            async with asyncio.timeout(answer_within):
                response: aiohttp.ClientResponse = await self._client.call_api(
                    path,
                    "GET" if body is None else "POST",
                    query_params=list(query.items()),
                    header_params={"Accept": "application/json", **headers},
                    body=body,
                    auth_settings=[TOKEN],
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
            async with response:
                yield response
        except TimeoutError as error:
            self.silent = True
            raise Unreachable(f"{self._configuration.host} did not answer in time") from error
        except (aiohttp.ClientError, OSError) as error:
            raise Unreachable(f"cannot reach {self._configuration.host}: {_reason(str(error))}") from error

    def _new_client(self) -> Any:
        try:
            client = ApiClient(self._configuration)
        except OSError as error:
            raise NoCredentials(f"cannot use the cluster's or the user's certificate: {error}") from error
        client.user_agent = "gangkeeper"
        return client

    async def _renew_credentials(self) -> None:
        """Rereads the token, or runs the exec plugin again."""
        async with self._renewal:
            if time.monotonic() - self._renewed_at < _RENEWAL_INTERVAL_SECONDS:
                return
            self._renewed_at = time.monotonic()
            await load_credentials(self._kubeconfig, self._configuration)
            if self._configuration.cert_file:
                # A client certificate belongs to the connections, so they all have to go.
                stale, self._client = self._client, self._new_client()
                await stale.close()


def decode(data: bytes | msgspec.Raw, shape: type[T]) -> T:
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
    return {**status, "code": response.status}


def status_error(status: Json) -> ApiError:
    code = status.get("code")
    return _ERRORS.get(code, Unreachable)(f"HTTP {code}: {_reason(text(status, 'message'))}")


async def expect_success(response: aiohttp.ClientResponse) -> None:
    if response.status >= HTTPStatus.MULTIPLE_CHOICES:
        raise status_error(await read_status(response))


def _reason(message: str) -> str:
    return printable(clipped(message, _MAX_REASON))
