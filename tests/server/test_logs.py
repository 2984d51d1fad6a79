"""A log that nobody reads, and one that nobody writes to."""

import json
import os
import time
from types import SimpleNamespace

from webhook.server import logs
from webhook.server.logs import Log


def test_lines_beyond_the_backlog_are_dropped_and_counted_rather_than_waited_for():
    reading, writing = os.pipe()
    log, sent = Log(writing), 100_000
    with log.running(), open(reading) as reader:
        # Many times what the pipe holds, so this would never return if writing blocked.
        for number in range(sent):
            log.write("info", "line", {"number": number})
        numbers, dropped = [], 0
        while len(numbers) + dropped < sent:
            line = json.loads(reader.readline())
            dropped += line.get("count", 0)
            numbers += [line["number"]] if "number" in line else []
    os.close(writing)
    assert dropped > sent / 2
    assert len(numbers) + dropped == sent
    assert numbers == sorted(numbers)


def test_a_line_after_a_lull_is_written_and_the_lull_costs_no_wake_up(monkeypatch):
    pauses, sleep = [], time.sleep
    monkeypatch.setattr(logs, "_FLUSH_SECONDS", 0.001)
    monkeypatch.setattr(logs, "time", SimpleNamespace(sleep=lambda seconds: pauses.append(sleep(seconds))))
    reading, writing = os.pipe()
    log = Log(writing)
    with log.running(), open(reading) as reader:
        for message in ("first", "second"):
            sleep(0.1)
            log.write("info", message, {})
            assert json.loads(reader.readline())["msg"] == message
        assert len(pauses) <= 4
    os.close(writing)
