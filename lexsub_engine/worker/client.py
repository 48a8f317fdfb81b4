"""The worker's calls as coroutines. Callbacks run on the caller's event loop."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

from lexsub_engine.languages import LANGUAGE_CODES, language_of
from lexsub_engine.models.store import is_prepared
from lexsub_engine.types import (
    PAPER_METHODS,
    Answer,
    Device,
    Method,
    Pos,
    Progress,
    ReadingLevel,
    Request,
)
from lexsub_engine.worker.protocol import ANSWER, Call
from lexsub_engine.worker.supervisor import Supervisor


class WorkerClient:
    def __init__(
        self,
        device: Device,
        progress: Progress | None,
        on_death: Callable[[str], None] | None,
        cache: bool = True,
    ) -> None:
        arguments = [device] if cache else [device, "--no-cache"]
        self._progress = progress
        self._on_death = on_death
        self._loop = asyncio.get_running_loop()
        self._inference = Supervisor(arguments, self._report_death)
        # Set-up takes minutes and much memory, so it has a process that ends when it is done.
        self._setup = Supervisor(arguments, self._report_death, keep_alive=False)

    def close(self) -> None:
        self._inference.close()
        self._setup.close()

    async def setup(self, lang: str, progress: Progress | None = None) -> None:
        if not is_prepared(lang):
            await self._submit(self._setup, Call("setup", (lang,)), progress)

    async def load(self, lang: str, method: Method) -> str:
        if method not in PAPER_METHODS:
            await self.setup(lang)
        return cast(str, await self._submit(self._inference, Call("load", (lang, method))))

    async def answer(self, request: Request) -> Answer:
        # Detected here, so that a download never takes up the inference worker.
        lang = request.lang or await asyncio.to_thread(language_of, request)
        if lang in LANGUAGE_CODES and request.method not in PAPER_METHODS:
            await self.setup(lang)
        call = Call(ANSWER, (replace(request, lang=lang),))
        return cast(Answer, await self._submit(self._inference, call))

    async def hard_words(
        self, text: str, lang: str, level: ReadingLevel, ignore: Collection[str]
    ) -> list[Answer]:
        await self.setup(lang)
        call = Call("hard_words", (text, lang, level, frozenset(ignore)))
        return cast(list[Answer], await self._submit(self._inference, call, background=True))

    async def define(self, lemma: str, pos: Pos, lang: str, related: Sequence[str]) -> str | None:
        call = Call("define", (lemma, pos, lang, tuple(related)))
        return cast(str | None, await self._submit(self._inference, call))

    async def _submit(
        self,
        supervisor: Supervisor,
        call: Call,
        progress: Progress | None = None,
        *,
        background: bool = False,
    ) -> Any:
        self._loop = asyncio.get_running_loop()
        report = partial(_call_on, self._loop, progress or self._progress)
        return await asyncio.wrap_future(supervisor.submit(call, report, background=background))

    def _report_death(self, message: str) -> None:
        _call_on(self._loop, self._on_death, message)


def _call_on(
    loop: asyncio.AbstractEventLoop, callback: Callable[..., None] | None, *args: object
) -> None:
    if callback:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(callback, *args)
