"""A log that nobody reads."""

import json
import os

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
