"""A list of objects, read a page at a time so that its size doesn't matter."""

from collections.abc import AsyncGenerator, AsyncIterator

from msgspec import Raw, Struct, field

from webhook.cluster.connection import Connection, decode, expect_success
from webhook.cluster.errors import Expired
from webhook.cluster.scope import Scope, accept_header, labelled, path_of
from webhook.model.fields import Json
from webhook.model.record import Kind

# About 1 MB of jobs.
_MAX_PAGE_OBJECTS = 250
# As much of a list as is ever held unread, unless a single object is larger.
_MAX_PAGE_BYTES = 4 * 2**20


class _ListMeta(Struct, rename="camel"):
    resource_version: str = ""
    next_page: str = field(default="", name="continue")
    remaining_item_count: int | None = None


class Page(Struct):
    metadata: _ListMeta
    items: list[Raw] | None = None
    """Decoded one at a time, so that the caller can let other work run in between."""


class Listing:
    """One consistent list, fetched a page at a time as it is iterated."""

    def __init__(
        self,
        connection: Connection,
        kind: Kind,
        version: str,
        scope: Scope,
        seconds: float,
        first_page: int = 0,
    ) -> None:
        self._connection = connection
        self._kind = kind
        self._version = version
        self._scope = scope
        self._first_page = first_page or _MAX_PAGE_OBJECTS
        self._seconds = seconds
        self.resource_version = ""
        """Where a watch takes over."""
        self.remaining: int | None = None
        """How many objects follow the latest page, if the API server says."""

    async def __aiter__(self) -> AsyncIterator[Json]:
        async for page in self.pages():
            for item in page:
                yield self.decoded(item)

    def decoded(self, item: Raw) -> Json:
        return labelled(decode(item, Json), self._kind, self._version)

    async def pages(self, of_one_moment: bool = True) -> AsyncGenerator[list[Raw], None]:
        """The API server limits a page by count alone, so the count follows the size of the objects.

        A list that no watch will follow needn't be `of_one_moment`, and may outlast the API server's history.
        """
        query, limit = self._scope.query(), self._first_page
        while True:
            try:
                data = await self._fetch(query, limit)
            except Expired as error:
                if of_one_moment or error.resume_at in ("", query.get("continue")):
                    raise
                query["continue"] = error.resume_at
                continue
            if data is None:
                limit = max(1, limit // 8)
                continue
            page = decode(data, Page)
            self.resource_version = page.metadata.resource_version
            self.remaining = page.metadata.remaining_item_count if page.metadata.next_page else 0
            yield page.items or []
            if not page.metadata.next_page:
                return
            query["continue"] = page.metadata.next_page
            to_fill_half = limit * _MAX_PAGE_BYTES // (2 * len(data))
            limit = max(1, min(to_fill_half, 2 * limit, _MAX_PAGE_OBJECTS))

    async def _fetch(self, query: dict[str, str], limit: int) -> bytearray | None:
        """None if the page turns out too large, in which case the rest of it is never read."""
        async with self._connection.request(
            path_of(self._kind, self._version, self._scope.namespace),
            query={**query, "limit": str(limit)},
            headers=accept_header(self._scope.metadata_only, "PartialObjectMetadataList"),
            answer_within=self._seconds,
        ) as reply:
            await expect_success(reply, self._kind.custom)
            data = bytearray()
            async for chunk in reply.content.iter_any():
                data += chunk
                if len(data) > _MAX_PAGE_BYTES and limit > 1:
                    return None
            return data
