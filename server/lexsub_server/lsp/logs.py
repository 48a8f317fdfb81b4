"""The server's log on stderr, which never holds the user's text, and the engine's notices."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """Its place and type alone: its message may quote a sentence, as a KeyError's does."""
        kind, _, trace = ei
        return "".join(traceback.format_tb(trace)) + getattr(kind, "__name__", "")


class _Notices(logging.Handler):
    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__(logging.WARNING)
        self._show = show
        self._loop = asyncio.get_running_loop()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._show, record.getMessage())


def start_logging(show: Callable[[str], None]) -> None:
    """`show` gets the engine's warnings, such as that the GPU's memory has run out."""
    stderr = logging.StreamHandler()
    stderr.setFormatter(_Discreet("lexsub: %(message)s"))
    logging.basicConfig(handlers=[stderr])
    # Both pygls and asyncio would log the arguments of a call that failed.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    asyncio.get_running_loop().set_exception_handler(
        lambda _, context: logging.error("a callback failed", exc_info=context.get("exception"))
    )
    logging.getLogger("lexsub_engine").addHandler(_Notices(show))
