"""Gives the memory that the process has freed back to the operating system."""

import asyncio
import ctypes

_TRIM_SECONDS = 5.0


async def keep_trimming() -> None:
    """glibc returns only the end of its heap unasked. Short-lived buffers leave gaps between the lasting
    objects, and without this those gaps count against the container's limit for good.
    """
    # Other C libraries, such as macOS's, have no such call.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        while True:
            await asyncio.sleep(_TRIM_SECONDS)
            trim(ctypes.c_size_t(0))
