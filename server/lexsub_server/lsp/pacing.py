"""Lets long work on the event loop give way to the editor's messages."""

import asyncio
import time

_SLICE_SECONDS = 0.001


class Pacer:
    def __init__(self) -> None:
        self._pause_at = time.monotonic() + _SLICE_SECONDS

    async def step(self) -> None:
        if time.monotonic() > self._pause_at:
            await asyncio.sleep(0)
            self._pause_at = time.monotonic() + _SLICE_SECONDS
