import asyncio
import os
import platform
from types import SimpleNamespace

import pytest

from tests.server.client import memory_mib
from webhook.server import heap

THIS_PROCESS = SimpleNamespace(process=SimpleNamespace(pid=os.getpid()))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc keeps the gaps")
async def test_gaps_between_lasting_objects_are_given_back(monkeypatch):
    monkeypatch.setattr(heap, "_TRIM_SECONDS", 0)
    buffers = [b"x" * 2**16 for _ in range(1024)]
    # Every sixteenth stays, so that no gap is at the heap's end.
    buffers = buffers[15::16]
    before = memory_mib(THIS_PROCESS)

    trimming = asyncio.create_task(heap.keep_trimming())
    for _ in range(3):
        await asyncio.sleep(0)
    trimming.cancel()

    assert before - memory_mib(THIS_PROCESS) > 40
    assert buffers == [b"x" * 2**16] * 64
