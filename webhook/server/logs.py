"""JSON logs, one object a line, written by a thread so that a slow reader never holds up a review."""

import asyncio
import logging
import os
import threading
import time
import traceback
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec

from webhook.model.fields import Json

# Two seconds of lines at the full rate of reviews, and about 8 MB. Further lines are dropped and counted.
_MAX_BACKLOG = 20_000
# Writing in batches costs a review far less than a system call of its own would.
_FLUSH_SECONDS = 0.05
# How long a blocked reader may hold up the exit.
_LAST_FLUSH_SECONDS = 2.0

_encode = msgspec.json.Encoder(enc_hook=str).encode


class Log:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._backlog: deque[bytes] = deque()
        self._dropped = 0
        self._closing = False
        self._has_work = threading.Event()

    def write(self, level: str, message: str, fields: Mapping[str, object]) -> None:
        if len(self._backlog) >= _MAX_BACKLOG:
            self._dropped += 1
        else:
            self._backlog.append(_line(level, message, fields))
        if not self._has_work.is_set():
            self._has_work.set()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Also takes in what `logging` gets: `log.info("a fixed message", {"field": value})`."""
        handler = _Handler(self)
        logging.getLogger().addHandler(handler)
        logging.getLogger("webhook").setLevel(logging.INFO)
        logging.captureWarnings(True)
        writer = threading.Thread(target=self._write_batches, name="log", daemon=True)
        writer.start()
        try:
            yield
        finally:
            logging.getLogger().removeHandler(handler)
            self._closing = True
            self._has_work.set()
            writer.join(_LAST_FLUSH_SECONDS)

    def _write_batches(self) -> None:
        reported = 0
        while self._backlog or not self._closing:
            self._has_work.wait()
            time.sleep(_FLUSH_SECONDS)
            # Cleared before the lines are taken, so that one which comes meanwhile sets it again.
            self._has_work.clear()
            lines = [self._backlog.popleft() for _ in range(len(self._backlog))]
            if unreported := self._dropped - reported:
                reported += unreported
                lines.append(_line("warning", "log lines dropped", {"count": unreported}))
            unwritten = memoryview(b"\n".join([*lines, b""]))
            try:
                while unwritten:
                    unwritten = unwritten[os.write(self._descriptor, unwritten) :]
            except OSError:
                # The reader has gone or the disk is full. Neither is a reason to stop admitting pods.
                continue


class _Handler(logging.Handler):
    def __init__(self, log: Log) -> None:
        super().__init__()
        self._log = log

    def emit(self, record: logging.LogRecord) -> None:
        fields: Json = dict(record.args) if isinstance(record.args, Mapping) else {}
        if record.exc_info and record.exc_info[0]:
            # An exception's own text is left out, because it may quote the object under review.
            frames = traceback.extract_tb(record.exc_info[2])
            fields["exception"] = record.exc_info[0].__name__
            fields["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        self._log.write(record.levelname.lower(), record.getMessage(), fields)


def log_loop_fault(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Logs what the event loop caught, except the failure of a connection that nobody waited for any more.

    If a task is cancelled just as it connects, uvloop leaves the handshake's outcome in a future unread.
    """
    is_left_over = "future" in context and not isinstance(context["future"], asyncio.Task)
    if not (is_left_over and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)


def _line(level: str, message: str, fields: Mapping[str, object]) -> bytes:
    return _encode({"time": datetime.now(UTC), "level": level, "msg": message, **fields})
