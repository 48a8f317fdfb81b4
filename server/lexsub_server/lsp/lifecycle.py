"""The process's pipes and its end: it never outlives its editor."""

import asyncio
import os
import threading
import time
from contextlib import suppress
from typing import BinaryIO

import psutil

from lexsub_server.lsp.frames import MAX_BYTES

_WATCH_SECONDS = 0.5
_GRACE_SECONDS = 1.0


def claim_stdio() -> tuple[int, BinaryIO]:
    """Takes the editor's pipes away from whatever prints or reads, native libraries included."""
    incoming, outgoing = os.dup(0), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing


class Lifetime:
    """Its threads notice the editor's end even while the event loop is held up."""

    def __init__(self, incoming: int) -> None:
        self._loop = asyncio.get_running_loop()
        self.input = asyncio.StreamReader(MAX_BYTES)
        self.exit_code = 1
        """LSP's code for an end without a shutdown request."""
        threading.Thread(target=self._read, args=(incoming,), daemon=True).start()

    def watch(self, process_id: int) -> None:
        # In a container, the editor's process may not be visible at all.
        with suppress(psutil.Error, ValueError):
            editor = psutil.Process(process_id)
            threading.Thread(target=self._outlast, args=(editor,), daemon=True).start()

    def end(self) -> None:
        """Ends the input, and the process too if that does not. Safe from any thread."""
        deadline = threading.Timer(_GRACE_SECONDS, lambda: os._exit(self.exit_code))
        deadline.daemon = True
        deadline.start()
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self.input.feed_eof)

    def _read(self, incoming: int) -> None:
        with suppress(OSError, RuntimeError):
            while data := os.read(incoming, 2**16):
                self._loop.call_soon_threadsafe(self.input.feed_data, data)
        self.end()

    def _outlast(self, editor: psutil.Process) -> None:
        with suppress(psutil.NoSuchProcess):
            while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        self.end()
