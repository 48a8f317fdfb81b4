"""The worker process: answers calls one at a time, and ends with its parent."""

import logging
import os
import signal
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, TYPE_CHECKING, cast

from lexsub_engine import definitions
from lexsub_engine.errors import LexsubError
from lexsub_engine.types import Answer, Device, Method, Pos, Progress, ReadingLevel, Request
from lexsub_engine.worker.protocol import (
    GREETING,
    Call,
    Notice,
    Reply,
    Report,
    WorkerError,
    receive,
    send,
)

if TYPE_CHECKING:
    from lexsub_engine.pipeline import Pipeline


class Service:
    def __init__(self, device: Device, progress: Progress, cache: bool) -> None:
        self._device = device
        self._progress = progress
        self._cache = cache
        self._steps: Iterator[Answer | None] = iter(())

    @cached_property
    def _pipeline(self) -> "Pipeline":
        from lexsub_engine.pipeline import Pipeline

        return Pipeline(self._device, self._progress, self._cache)

    def setup(self, lang: str) -> Reply:
        from lexsub_engine.models.store import prepare

        prepare(lang, self._progress)
        return Reply()

    def load(self, lang: str, method: Method) -> Reply:
        self._pipeline.load(lang, method)
        return Reply(self._pipeline.device, batch_size=self._pipeline.batch_size)

    def answer(self, *requests: Request) -> Reply:
        return Reply(self._pipeline.answer_many(requests), batch_size=self._pipeline.batch_size)

    def define(self, lemma: str, pos: Pos, lang: str, related: Sequence[str]) -> Reply:
        return Reply(definitions.define(lemma, pos, lang, related))

    def hard_words(
        self, text: str, lang: str, level: ReadingLevel, ignore: Collection[str]
    ) -> Reply:
        self._steps = self._pipeline.hard_words(text, lang, level, ignore)
        return self.next_step()

    def next_step(self) -> Reply:
        for answer in self._steps:
            return Reply(answer, more=True)
        return Reply()

    def drop_steps(self) -> Reply:
        """An unfinished generator would keep its models from being unloaded."""
        self._steps = iter(())
        return Reply()


class _Forward(logging.Handler):
    def __init__(self, tell: Callable[[Notice], None]) -> None:
        super().__init__(logging.WARNING)
        self._tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        self._tell(Notice(record.getMessage()))


def _serve(service: Service, call: Call) -> Reply:
    try:
        reply: Reply = getattr(service, call.name)(*call.args)
    except LexsubError as error:
        return Reply(error=error)
    except Exception as error:
        # Not the error's own message, which may quote the user's text: this ends up in logs.
        cause = getattr(error, "strerror", None) or type(error).__name__
        print(*traceback.format_tb(error.__traceback__), cause, sep="", file=sys.stderr)
        return Reply(error=WorkerError(f"{call.name} failed: {cause}"))
    return reply


def _listen(pipe: IO[bytes], calls: SimpleQueue[Call]) -> None:
    """The pipe closes however the parent ends. This thread sees that in the middle of a job."""
    try:
        while True:
            calls.put(receive(pipe))
    finally:
        os._exit(0)


def main(device: Device, cache: bool) -> None:
    # Ctrl-C in a terminal reaches both processes, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Keep the pipes out of reach of whatever prints or reads, native libraries included.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    outgoing.write(GREETING)
    outgoing.flush()
    calls: SimpleQueue[Call] = SimpleQueue()
    Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    writing = Lock()  # Downloads report from threads of their own.

    def tell(message: Report | Notice | Reply) -> None:
        with writing:
            send(outgoing, message)

    logging.getLogger("lexsub_engine").addHandler(_Forward(tell))
    service = Service(device, lambda step, fraction: tell(Report(step, fraction)), cache)
    while True:
        tell(_serve(service, calls.get()))


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        main(cast(Device, sys.argv[1]), "--no-cache" not in sys.argv)
    os._exit(0)
