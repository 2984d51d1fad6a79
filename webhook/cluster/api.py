"""The few API calls that gangkeeper makes, on raw JSON objects.

    async with connect(kubeconfig) as api:
        async for obj in api.objects(kind, Scope(namespace="research")):
            ...

Every object comes back with its true `apiVersion` and `kind`. Every failure is an `ApiError`.
"""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Literal
from urllib.parse import quote

import aiohttp
from msgspec import Struct

from webhook.cluster.connection import Connection, decode, expect_success, read_status, status_error
from webhook.cluster.credentials import Credentials
from webhook.cluster.errors import NotInstalled
from webhook.cluster.listing import Listing, Page
from webhook.cluster.scope import EVERYTHING, Scope, accept_header, labelled, path_of
from webhook.model.event import EVENT
from webhook.model.fields import Json, mapping, text
from webhook.model.record import Kind
from webhook.model.shape import PodList

# Under the webhooks' 5 s, so that a silent API server is noticed within one review.
_ANSWER_SECONDS = 4.0
# The API server's own limit for a request.
_PAGE_SECONDS = 60.0
# How long one call may pause as `Retry-After` asks: within a review's timeout, or as long as a person would.
_SERVER_PATIENCE_SECONDS, _COMMAND_PATIENCE_SECONDS = 3.0, 64.0
# No kind allows a longer name.
_MAX_NAME = 253

# Aggregated discovery: every group's resources in one document, with an ETag.
_DISCOVERY = ",".join(
    f"application/json;g=apidiscovery.k8s.io;v={version};as=APIGroupDiscoveryList"
    for version in ("v2", "v2beta1")
)


class WatchEvent(Struct):
    type: str
    object: Json


class Creation(Struct, frozen=True):
    """The API server's answer to a create."""

    obj: Json
    """Empty if it was refused."""
    refusal: str
    warnings: list[str]


class _Resource(Struct):
    resource: str


class _Version(Struct):
    version: str
    resources: list[_Resource] = []


class _Group(Struct):
    metadata: Json
    versions: list[_Version] = []


class _Discovery(Struct):
    items: list[_Group]


class Api:
    def __init__(self, connection: Connection, namespace: str) -> None:
        self._connection = connection
        self.namespace = namespace
        """That of the context or the service account. It may be blank."""
        self.on_silent_watch: list[Callable[[Kind], None]] = []
        """All that watch through this client, to be told when any one finds its watch to miss changes."""
        self._served: set[tuple[str, str, str]] | None = None
        self._discovery_tag = ""

    @property
    def silent(self) -> bool:
        """Whether requests are timing out, as opposed to being answered or failing at once."""
        return self._connection.silent

    async def discover(self) -> None:
        """Refreshes what `served_version` knows. If nothing changed, that costs one empty response."""
        headers = {"Accept": _DISCOVERY, "If-None-Match": self._discovery_tag}
        async with self._connection.request("/apis", headers=headers, answer_within=_ANSWER_SECONDS) as reply:
            if reply.status == HTTPStatus.NOT_MODIFIED:
                return
            await expect_success(reply)
            self._served = {
                (text(group.metadata, "name"), version.version, resource.resource)
                for group in decode(await reply.read(), _Discovery).items
                for version in group.versions
                for resource in version.resources
            }
            self._discovery_tag = reply.headers.get("ETag", "")

    async def served_version(self, kind: Kind) -> str:
        """The best of the kind's versions that is served. Raises `NotInstalled` if none is."""
        if not kind.custom:
            return kind.versions[0]
        if self._served is None:
            await self.discover()
        for version in kind.versions:
            if (kind.group, version, kind.plural) in (self._served or ()):
                return version
        raise NotInstalled(f"{kind.resource} is not installed")

    def is_unserved(self, kind: Kind) -> bool:
        """Whether discovery lists the kind in no version at all, not even one that we can't read."""
        if not kind.custom or self._served is None:
            return False
        return not any(group == kind.group and plural == kind.plural for group, _, plural in self._served)

    async def objects(self, kind: Kind, scope: Scope = EVERYTHING) -> AsyncIterator[Json]:
        async for obj in self.listing(kind, await self.served_version(kind), scope):
            yield obj

    def listing(self, kind: Kind, version: str, scope: Scope) -> Listing:
        return Listing(self._connection, kind, version, scope, _PAGE_SECONDS)

    def sample(self, kind: Kind, version: str, scope: Scope, size: int) -> Listing:
        """A list that starts with a small page, and soon gives up on a dead connection."""
        return Listing(self._connection, kind, version, scope, _ANSWER_SECONDS, size)

    async def get(self, kind: Kind, namespace: str, name: str, version: str = "") -> Json | None:
        """The object as it is now, or None if it doesn't exist."""
        version = version or await self.served_version(kind)
        if not _can_exist(name) or (kind.namespaced and not _can_exist(namespace)):
            return None
        if kind.pod_label:
            return await self._query(kind, namespace, name, version)
        path = f"{path_of(kind, version, namespace)}/{quote(name, safe='')}"
        headers = accept_header(kind.metadata_only, "PartialObjectMetadata")
        async with self._connection.request(path, headers=headers, answer_within=_ANSWER_SECONDS) as reply:
            if reply.status == HTTPStatus.OK:
                return labelled(decode(await reply.read(), Json), kind, version)
            status = await read_status(reply)
        # A kind that isn't served is a 404 too, but one that names no object.
        if reply.status == HTTPStatus.NOT_FOUND and text(mapping(status, "details"), "name") == name:
            return None
        raise status_error(status, kind.custom)

    async def _query(self, kind: Kind, namespace: str, label_value: str, version: str) -> Json:
        """The first few pods that have the label, as one object that is named after its value."""
        scope = Scope(label_selector=f"{kind.pod_label}={label_value}", field_selector=kind.field_selector)
        async with self._connection.request(
            path_of(kind, version, namespace),
            query={**scope.query(), "limit": str(PodList.MOST)},
            answer_within=_ANSWER_SECONDS,
        ) as reply:
            await expect_success(reply)
            page = decode(await reply.read(), Page)
        pods = [labelled(decode(item, Json), kind, version) for item in page.items or ()]
        return {"metadata": {"namespace": namespace, "name": label_value}, "items": pods}

    @asynccontextmanager
    async def watch(
        self, kind: Kind, version: str, scope: Scope, resource_version: str, seconds: int
    ) -> AsyncIterator[AsyncIterator[WatchEvent]]:
        """Enters once the watch is open. One that outlasts `seconds` has a dead connection, and raises."""
        query = {
            **scope.query(),
            "watch": "true",
            "allowWatchBookmarks": "true",
            "resourceVersion": resource_version,
            "timeoutSeconds": str(seconds),
        }
        async with self._connection.request(
            path_of(kind, version, scope.namespace),
            query=query,
            headers=accept_header(scope.metadata_only, "PartialObjectMetadata"),
            answer_within=_ANSWER_SECONDS,
            finish_within=seconds + _ANSWER_SECONDS,
            # The caller has to know at once that it has no watch, and does the pausing itself.
            retries=0,
        ) as reply:
            await expect_success(reply, kind.custom)
            yield _events(reply.content, kind, version)

    async def create(self, kind: Kind, namespace: str, obj: Json, dry_run: bool = False) -> Creation:
        """A refusal is an answer here. It waits long enough for the webhooks' own timeouts."""
        version = await self.served_version(kind)
        async with self._connection.request(
            path_of(kind, version, namespace),
            query={"dryRun": "All"} if dry_run else {},
            body=labelled(dict(obj), kind, version),
            answer_within=_PAGE_SECONDS,
        ) as reply:
            # Each header is `299 - "text"`, with backslash escapes.
            quoted = (header.partition('"')[2][:-1] for header in reply.headers.getall("Warning", ()))
            warnings = [re.sub(r"\\(.)", r"\1", each) for each in quoted]
            if reply.status < HTTPStatus.MULTIPLE_CHOICES:
                return Creation(decode(await reply.read(), Json), "", warnings)
            return Creation({}, text(await read_status(reply), "message") or f"HTTP {reply.status}", warnings)

    async def create_event(self, namespace: str, event: Json) -> None:
        await self.write("POST", EVENT, namespace, event)

    async def write(
        self, method: Literal["POST", "PUT", "PATCH"], kind: Kind, namespace: str, obj: Json
    ) -> None:
        """Creates, replaces or merges into an object of a built-in kind. A refusal raises."""
        name = "" if method == "POST" else "/" + quote(text(mapping(obj, "metadata"), "name"), safe="")
        async with self._connection.request(
            path_of(kind, kind.versions[0], namespace) + name,
            method=method,
            headers={"Content-Type": "application/merge-patch+json"} if method == "PATCH" else {},
            body=obj,
            answer_within=_ANSWER_SECONDS,
        ) as reply:
            await expect_success(reply)


@asynccontextmanager
async def connect(
    kubeconfig: str | None = None, context: str | None = None, like_kubectl: bool = False
) -> AsyncIterator[Api]:
    """Raises `NoCredentials`. It sends nothing, so an API server that is away shows only in later calls.

    `like_kubectl` is for a command that a person runs, as opposed to the server.
    """
    credentials = Credentials(kubeconfig, context, like_kubectl)
    await credentials.load()
    connection = Connection(
        credentials, _COMMAND_PATIENCE_SECONDS if like_kubectl else _SERVER_PATIENCE_SECONDS
    )
    try:
        yield Api(connection, credentials.namespace)
    finally:
        await connection.close()


async def _events(stream: aiohttp.StreamReader, kind: Kind, version: str) -> AsyncIterator[WatchEvent]:
    # Lines are split here because aiohttp's reader refuses one as long as a large object.
    unfinished = b""
    async for chunk in stream.iter_any():
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        for line in lines:
            event = decode(line, WatchEvent)
            if event.type == "ERROR":
                raise status_error(event.object, kind.custom)
            labelled(event.object, kind, version)
            yield event


def _can_exist(name: str) -> bool:
    """Names come from users' objects, and these would address something else, such as a subresource."""
    return name not in ("", ".", "..") and "/" not in name and "%" not in name and len(name) <= _MAX_NAME
