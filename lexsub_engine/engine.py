"""The library's front door. Sync calls run in this process, async ones in a worker process."""

import weakref
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from threading import RLock
from typing import TYPE_CHECKING, Any, Self, get_args

from lexsub_engine import definitions
from lexsub_engine.defaults import AnyRequest, Defaults, supported
from lexsub_engine.errors import LexsubError, RequestError
from lexsub_engine.types import (
    POS_TAGS,
    Answer,
    Device,
    Method,
    Mode,
    Pos,
    Progress,
    ReadingLevel,
    Request,
    Suggestion,
    check_choice,
)

if TYPE_CHECKING:
    from lexsub_engine.pipeline import Pipeline
    from lexsub_engine.worker.client import WorkerClient


class Engine:
    """Cheap to make: models load on first use, and are downloaded then if need be.

    `method`, `lang`, `min_score`, `parameters` and `stand_ins` are the defaults for requests.
    `progress` hears of downloads, and `on_worker_death` gets a line that says how the worker
    ended. Safe from several threads.
    """

    def __init__(
        self,
        method: Method = "best",
        lang: str = "auto",
        min_score: float | None = None,
        device: Device = "auto",
        progress: Progress | None = None,
        on_worker_death: Callable[[str], None] | None = None,
        *,
        parameters: Mapping[str, Any] | None = None,
        stand_ins: bool = False,
        cache: bool = True,
    ) -> None:
        self._defaults = Defaults(method, lang, min_score, parameters, stand_ins)
        check_choice("device", device, get_args(Device))
        self._cache = cache
        self._device = device
        self._progress = progress
        self._on_worker_death = on_worker_death
        self._closed = False
        # Two locks, so that a sync call in another thread never holds up the event loop.
        self._pipeline_lock, self._client_lock = RLock(), RLock()
        self._pipeline: Pipeline | None = None
        self._client: WorkerClient | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the worker and frees the models. Calls that are still waiting fail."""
        with self._client_lock:
            self._closed = True
            self._pipeline = None
            if self._client:
                self._client.close()

    def suggest(
        self,
        text: str,
        start: int,
        end: int,
        *,
        mode: Mode = "synonym",
        lang: str | None = None,
        limit: int = 10,
        pos: Pos | None = None,
        method: Method | None = None,
        min_score: float | None = None,
    ) -> list[Suggestion]:
        """Substitutes for `text[start:end]`, best first."""
        request = Request(text, start, end, mode, lang, limit, pos, method, min_score)
        return self.answer(request).suggestions

    def answer(self, request: AnyRequest) -> Answer:
        """The suggestions, with how the target was read and, where there are none, why."""
        request = self._defaults.complete(request)
        with self._local() as pipeline:
            return _labelled(pipeline.answer(request))

    def suggest_many(
        self, requests: Iterable[AnyRequest]
    ) -> Iterator[list[Suggestion] | RequestError]:
        """As `answer_many`, with only the suggestions of each answer."""
        for answer in self.answer_many(requests):
            yield answer if isinstance(answer, RequestError) else answer.suggestions

    def answer_many(self, requests: Iterable[AnyRequest]) -> Iterator[Answer | RequestError]:
        """Lazy and in order. A bad request yields its error, and the rest go on.

        On the CPU it takes one request at a time, and on a GPU as many as share a model call.
        """
        remaining = iter(requests)
        while True:
            with self._local() as pipeline:
                size = pipeline.batch_size
            if not (batch := list(islice(remaining, size))):
                return
            yield from self._answer_together(batch)

    def hard_words(
        self,
        text: str,
        lang: str | None = None,
        level: ReadingLevel = "standard",
        ignore: Collection[str] = (),
    ) -> list[Answer]:
        """Each word of a paragraph that is hard at this level and has a confident simpler one."""
        if not (lang := self._paragraph_language(text, lang, level)):
            return []
        with self._local() as pipeline:
            return [answer for answer in pipeline.hard_words(text, lang, level, ignore) if answer]

    def rank(self, request: AnyRequest, lemmas: Sequence[str]) -> list[str]:
        """The given lemmas, best substitute first."""
        request = self._defaults.complete(request)
        with self._local() as pipeline:
            return pipeline.rank(request, lemmas)

    def difficulty(self, word: str, lang: str) -> float:
        """From 0 (easy) to 1."""
        with self._local() as pipeline:
            return pipeline.difficulty(word, supported(lang))

    def define(self, lemma: str, pos: Pos, lang: str, related: Sequence[str] = ()) -> str | None:
        """The gloss of the sense closest to `related`. None without NLTK's WordNet."""
        check_choice("pos", pos, POS_TAGS)
        return definitions.define(lemma, pos, lang, related)

    def setup(self, lang: str) -> None:
        """Downloads and prepares a language's models, unless that is done."""
        from lexsub_engine.models.store import prepare

        prepare(supported(lang), self._progress)

    def load(self, lang: str) -> str:
        """Loads a language now rather than on first use. Returns the device."""
        with self._local() as pipeline:
            pipeline.load(supported(lang), self._defaults.method)
            return pipeline.device

    async def asuggest(
        self,
        text: str,
        start: int,
        end: int,
        *,
        mode: Mode = "synonym",
        lang: str | None = None,
        limit: int = 10,
        pos: Pos | None = None,
        method: Method | None = None,
        min_score: float | None = None,
    ) -> list[Suggestion]:
        request = Request(text, start, end, mode, lang, limit, pos, method, min_score)
        return (await self.aanswer(request)).suggestions

    async def aanswer(self, request: AnyRequest) -> Answer:
        return _labelled(await self._remote().answer(self._defaults.complete(request)))

    async def ahard_words(
        self,
        text: str,
        lang: str | None = None,
        level: ReadingLevel = "standard",
        ignore: Collection[str] = (),
    ) -> list[Answer]:
        """Background work: it gives way to every other call, between one word and the next."""
        if not (lang := self._paragraph_language(text, lang, level)):
            return []
        return await self._remote().hard_words(text, lang, level, ignore)

    async def adefine(
        self, lemma: str, pos: Pos, lang: str, related: Sequence[str] = ()
    ) -> str | None:
        check_choice("pos", pos, POS_TAGS)
        return await self._remote().define(lemma, pos, lang, related)

    async def asetup(self, lang: str, progress: Progress | None = None) -> None:
        """Runs in a process of its own, so languages that are prepared are answered meanwhile."""
        await self._remote().setup(supported(lang), progress)

    async def aload(self, lang: str) -> str:
        return await self._remote().load(supported(lang), self._defaults.method)

    def _answer_together(self, requests: Sequence[AnyRequest]) -> list[Answer | RequestError]:
        """Where one fails, each is tried alone, so that only that one gets an error."""
        try:
            complete = list(map(self._defaults.complete, requests))
            with self._local() as pipeline:
                return list(map(_labelled, pipeline.answer_many(complete)))
        except RequestError as error:
            failure = error.with_traceback(None)  # Which would keep the text alive, in a cycle.
        except LexsubError:
            raise  # Set-up failed, and would fail again for each request.
        except Exception as error:  # A fault that one line meets must not cost a corpus its run.
            failure = RequestError(f"internal error: {error!r:.200}")
            failure.__cause__ = error
        if len(requests) == 1:
            return [failure]
        return [self._answer_together([request])[0] for request in requests]

    def _paragraph_language(self, text: str, lang: str | None, level: ReadingLevel) -> str | None:
        """None for a language that we lack."""
        from lexsub_engine.languages import LANGUAGE_CODES, detect_language

        check_choice("level", level, get_args(ReadingLevel))
        lang = self._defaults.language(lang) or detect_language(text) or "en"
        return lang if lang in LANGUAGE_CODES else None

    @contextmanager
    def _local(self) -> Iterator["Pipeline"]:
        from lexsub_engine.pipeline import Pipeline

        with self._pipeline_lock:
            self._check_open()
            pipeline = self._pipeline or Pipeline(self._device, self._progress, self._cache)
            self._pipeline = pipeline
            yield pipeline

    def _remote(self) -> "WorkerClient":
        from lexsub_engine.worker.client import WorkerClient

        with self._client_lock:
            self._check_open()
            if self._client is None:
                self._client = WorkerClient(
                    self._device, self._progress, self._on_worker_death, self._cache
                )
                weakref.finalize(self, self._client.close)
            return self._client

    def _check_open(self) -> None:
        if self._closed:
            raise LexsubError("the engine is closed")


def _labelled(answer: Answer) -> Answer:
    """Each suggestion names the stand-ins too, as `suggest` returns nothing else."""
    if not answer.stand_ins:
        return answer
    suggestions = [replace(found, stand_ins=answer.stand_ins) for found in answer.suggestions]
    return replace(answer, suggestions=suggestions)
