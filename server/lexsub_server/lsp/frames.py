"""Cuts the editor's input into messages, and finds the next one after a broken one.

pygls's own loop ignores every message after one whose length is wrong.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress

MAX_BYTES = 2**29
# It need not start a line: the rest of a message whose length was too small may come before it.
_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,18})\s*\Z", re.IGNORECASE)


async def frames(stream: asyncio.StreamReader) -> AsyncIterator[tuple[bytes, bool]]:
    """Each body with True, and whatever is passed over with False, until the input ends."""
    length = None
    with suppress(asyncio.IncompleteReadError):
        while line := await _next_line(stream):
            if (header := _LENGTH.search(line)) and int(header[1]) <= MAX_BYTES:
                length = int(header[1])
            if line.strip():
                yield line, False
            elif length is not None:
                # The last message's handler must see its document before this one can change it.
                await asyncio.sleep(0)
                yield await stream.readexactly(length), True
                length = None


async def _next_line(stream: asyncio.StreamReader) -> bytes:
    with suppress(ValueError):  # The line is longer than any message may be.
        return await stream.readline()
    return b""
