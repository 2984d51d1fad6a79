"""Files that are read again whenever they change, keeping the last good contents."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from webhook.server.process_metrics import ProcessMetrics

log = logging.getLogger(__name__)

T = TypeVar("T")

# Contents are polled because the kubelet swaps a symlink, which file events and timestamps easily miss.
_POLL_SECONDS = 0.5


class UnusableFile(Exception):
    """The message is one line that names the file."""


class UnusableForNow(UnusableFile):
    """The same contents may do later, so they are tried again."""


class Reloader(Generic[T]):
    def __init__(
        self,
        name: str,
        paths: Sequence[Path],
        parse: Callable[..., T],
        use: Callable[[T], None],
        metrics: ProcessMetrics,
    ) -> None:
        """`parse` gets each file's bytes, and must be safe in a thread. Both may raise `UnusableFile`."""
        self.name = name
        self._paths = paths
        self._parse = parse
        self._use = use
        self._succeeded = metrics.reloads(name, "ok")
        self._failed = metrics.reloads(name, "failed")
        self._settled: list[bytes] | str = []
        self._reported: list[bytes] | str = []
        self.refusal = ""
        """Why the files, as they were last read, aren't in use. Blank if they are."""

    def load(self) -> None:
        """The first time, when there is nothing to fall back on. Raises `UnusableFile`."""
        self._settled = contents = self._read()
        if isinstance(contents, str):
            raise UnusableFile(contents)
        self._use(self._parse(*contents))

    async def run(self) -> None:
        contents = self._settled
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            earlier, contents = contents, self._read()
            if contents != earlier:
                # It may be half written, so it has to look the same twice.
                self._reported = []
            elif contents != self._settled:
                await self._reload(contents)

    def _read(self) -> list[bytes] | str:
        """The files' contents, or else why they can't be read."""
        try:
            return [path.read_bytes() for path in self._paths]
        except OSError as error:
            return f"cannot read {error.filename}: {error.strerror}"

    async def _reload(self, contents: list[bytes] | str) -> None:
        self._settled = contents
        try:
            if isinstance(contents, str):
                raise UnusableFile(contents)
            for path, data in zip(self._paths, contents, strict=True):
                if not data.strip():
                    raise UnusableFile(f"{path} is empty, as if it were still being written")
            # The largest policy takes seconds to parse, and reviews must not wait for that.
            self._use(await asyncio.to_thread(self._parse, *contents))
        except UnusableFile as error:
            if isinstance(error, UnusableForNow):
                self._settled = []
            self._report(contents, str(error))
        except Exception as error:
            # Ending the process would end every replica, and none could start again on this file.
            self._report(contents, f"internal error: {type(error).__name__}")
        else:
            self.refusal = ""
            self._succeeded.inc()
            log.info("reloaded", {"file": self.name})

    def _report(self, contents: list[bytes] | str, reason: str) -> None:
        self.refusal = reason
        if contents != self._reported:
            self._reported = contents
            self._failed.inc()
            log.error("reload failed; keeping the last good one", {"file": self.name, "reason": reason})
