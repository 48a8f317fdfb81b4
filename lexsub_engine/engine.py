"""The library's front door. Sync calls run in this process, async ones in a worker process."""

import weakref
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from threading import RLock
from typing import TYPE_CHECKING, Any, Self, get_args

from lexsub_engine import definitions
from lexsub_engine.errors import LexsubError, RequestError
from lexsub_engine.types import (
    PAPER_METHODS,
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

AnyRequest = Request | Mapping[str, Any]
"""A mapping is in the format of `lexsub batch`."""

# Not `parameters`: a line of someone's corpus must not choose the files that are loaded.
_KEYS = ("text", "start", "end", "mode", "lang", "limit", "pos", "method", "min_score")


class Engine:
    """Cheap to make: models load on first use, and are downloaded then if need be.

    `method`, `lang` and `min_score` are the defaults for requests. `progress` hears of downloads,
    and `on_worker_death` gets a line that says how the worker ended. Safe from several threads.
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
        Request("word", 0, 4, method=method, min_score=min_score, stand_ins=stand_ins)  # Checks.
        self._parameters = _checked(method, parameters)
        self._stand_ins = stand_ins
        self._cache = cache
        check_choice("device", device, get_args(Device))
        self._method = method
        self._lang = lang if lang == "auto" else _supported(lang)
        self._min_score = min_score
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
        request = self._complete(request)
        with self._local() as pipeline:
            return pipeline.answer(request)

    def suggest_many(
        self, requests: Iterable[AnyRequest]
    ) -> Iterator[list[Suggestion] | RequestError]:
        """Lazy and in order. A bad request yields its error, and the rest go on."""
        for request in requests:
            try:
                yield self.answer(request).suggestions
            except RequestError as error:
                yield error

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
        request = self._complete(request)
        with self._local() as pipeline:
            return pipeline.rank(request, lemmas)

    def difficulty(self, word: str, lang: str) -> float:
        """From 0 (easy) to 1."""
        with self._local() as pipeline:
            return pipeline.difficulty(word, _supported(lang))

    def define(self, lemma: str, pos: Pos, lang: str, related: Sequence[str] = ()) -> str | None:
        """The gloss of the sense closest to `related`. None without NLTK's WordNet."""
        check_choice("pos", pos, POS_TAGS)
        return definitions.define(lemma, pos, lang, related)

    def setup(self, lang: str) -> None:
        """Downloads and prepares a language's models, unless that is done."""
        from lexsub_engine.models.store import prepare

        prepare(_supported(lang), self._progress)

    def load(self, lang: str) -> str:
        """Loads a language now rather than on first use. Returns the device."""
        with self._local() as pipeline:
            pipeline.load(_supported(lang), self._method)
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
        return await self._remote().answer(self._complete(request))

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
        await self._remote().setup(_supported(lang), progress)

    async def aload(self, lang: str) -> str:
        return await self._remote().load(_supported(lang), self._method)

    def _complete(self, request: AnyRequest) -> Request:
        """Fills in the engine's defaults."""
        if not isinstance(request, Request):
            request = _from_mapping(request)
        method = request.method or self._method
        inherited = self._parameters if method == self._method else {}
        stand_ins = self._stand_ins if request.stand_ins is None else request.stand_ins
        return replace(
            request,
            lang=self._language(request.lang),
            method=method,
            parameters=inherited | _checked(method, request.parameters) or None,
            stand_ins=stand_ins if method in PAPER_METHODS else None,
            min_score=self._min_score if request.min_score is None else request.min_score,
        )

    def _language(self, lang: str | None) -> str | None:
        """None where it is to be detected."""
        lang = self._lang if lang is None else lang
        return None if lang == "auto" else _supported(lang)

    def _paragraph_language(self, text: str, lang: str | None, level: ReadingLevel) -> str | None:
        """None for a language that we lack."""
        from lexsub_engine.languages import LANGUAGE_CODES, detect_language

        check_choice("level", level, get_args(ReadingLevel))
        lang = self._language(lang) or detect_language(text) or "en"
        return lang if lang in LANGUAGE_CODES else None

    @contextmanager
    def _local(self) -> Iterator["Pipeline"]:
        from lexsub_engine.pipeline import Pipeline

        with self._pipeline_lock:
            self._check_open()
            pipeline = self._pipeline = self._pipeline or Pipeline(self._device, self._progress)
            yield pipeline

    def _remote(self) -> "WorkerClient":
        from lexsub_engine.worker.client import WorkerClient

        with self._client_lock:
            self._check_open()
            if self._client is None:
                self._client = WorkerClient(self._device, self._progress, self._on_worker_death)
                weakref.finalize(self, self._client.close)
            return self._client

    def _check_open(self) -> None:
        if self._closed:
            raise LexsubError("the engine is closed")


def _supported(lang: str) -> str:
    from lexsub_engine.languages import LANGUAGE_CODES

    check_choice("lang", lang, LANGUAGE_CODES)
    return lang


def _checked(method: Method, parameters: Mapping[str, Any] | None) -> dict[str, Any]:
    if parameters is None:
        return {}
    from lexsub_engine.parameters import checked

    return checked(method, parameters)


def _from_mapping(request: object) -> Request:
    """Other keys are the caller's own, and null means the default."""
    if not isinstance(request, Mapping):
        raise RequestError("a request must be an object with text, start and end")
    given = {name: request[name] for name in _KEYS if request.get(name) is not None}
    if missing := [name for name in ("text", "start", "end") if name not in given]:
        raise RequestError(f"the request lacks {' and '.join(missing)}")
    for name in ("start", "end", "limit"):  # Data frames write 10 as 10.0.
        if isinstance(given.get(name), float) and given[name].is_integer():
            given[name] = int(given[name])
    return Request(**given)
