"""Files that are read again whenever they change, keeping the last good contents."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from webhook.server.metrics import Metrics

log = logging.getLogger(__name__)

# Contents are polled because the kubelet swaps a symlink, which file events and timestamps easily miss.
_POLL_SECONDS = 1.0


class UnusableFile(Exception):
    """The message is one line that names the file."""


class Reloader:
    def __init__(self, name: str, paths: Sequence[Path], load: Callable[..., None], metrics: Metrics) -> None:
        """`load` gets each file's bytes, and either puts them to use or raises `UnusableFile`."""
        self._name = name
        self._paths = paths
        self._load = load
        self._succeeded = metrics.reloads(name, "ok")
        self._failed = metrics.reloads(name, "failed")
        self._seen: list[bytes] | None = None

    def load(self) -> bool:
        """Whether anything had changed. Raises `UnusableFile`, once for each bad change."""
        try:
            contents = [path.read_bytes() for path in self._paths]
        except OSError as error:
            if self._seen == []:
                return False
            self._seen = []
            raise UnusableFile(f"cannot read {error.filename}: {error.strerror}") from error
        if contents == self._seen:
            return False
        self._seen = contents
        self._load(*contents)
        return True

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                if self.load():
                    self._succeeded.inc()
                    log.info("reloaded", {"file": self._name})
            except UnusableFile as error:
                self._failed.inc()
                log.error(
                    "reload failed; keeping the last good one", {"file": self._name, "reason": str(error)}
                )
