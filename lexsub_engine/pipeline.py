"""Answers requests in this process: from the cache, the stages or a paper's method."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lexsub_engine import hints
from lexsub_engine.analysis import NothingToSuggest
from lexsub_engine.cache.answers import AnswerCache, Slot
from lexsub_engine.languages import explain_unsupported, language_of
from lexsub_engine.lexicon import WORD_CLASSES
from lexsub_engine.loaded import Loaded
from lexsub_engine.methods import Ranking, Stages
from lexsub_engine.suggestions import present
from lexsub_engine.types import (
    PAPER_METHODS,
    Answer,
    Device,
    Method,
    Progress,
    ReadingLevel,
    Request,
)
from lexsub_engine.words import normalise


@dataclass(frozen=True)
class _Miss:
    """An answer that has to be worked out, and where to keep it."""

    work: Callable[[], Answer]
    slot: Slot | None


class Pipeline:
    """Loads each language on first use, setting it up if need be. Not thread-safe."""

    def __init__(
        self, device: Device = "auto", progress: Progress | None = None, cache: bool = True
    ) -> None:
        self._loaded = Loaded(device, progress)
        self._cache = AnswerCache() if cache else None
        self._latest: tuple[object, Ranking] | None = None

    @property
    def device(self) -> str:
        """Where the models run: cpu, cuda or mps."""
        return self._loaded.runtime.device

    @property
    def batch_size(self) -> int:
        """How many requests `answer_many` works on at once."""
        return self._loaded.runtime.batch_size

    def load(self, lang: str, method: Method = "best") -> None:
        """Answers a request, so that the writer's first one finds everything in memory."""

        def warm_up() -> None:
            lexicon = self._loaded.stages(lang).lexicon
            if method in PAPER_METHODS:  # Which models those need, only a request says.
                return
            nouns = np.flatnonzero(lexicon.entry_class == WORD_CLASSES.index("NOUN"))
            word = lexicon.lemma(nouns[lexicon.entry_senses[nouns].argmax()])
            self._latest = None
            self._work_out(Request(word, 0, len(word), lang=lang, pos="NOUN", method=method))

        self._loaded.run(warm_up)

    def answer(self, request: Request) -> Answer:
        """None in the request means: detect the language, method best, the default threshold."""
        return self.answer_many([request])[0]

    def answer_many(self, requests: Sequence[Request]) -> list[Answer]:
        """On a GPU they share model calls. On the CPU each is answered as it would be alone."""
        answers: list[Answer] = []
        while batch := requests[len(answers) : len(answers) + self.batch_size]:
            answers += self._answers([partial(self._look_up, request) for request in batch])
        return answers

    def hard_words(
        self, text: str, lang: str, level: ReadingLevel = "standard", ignore: Collection[str] = ()
    ) -> Iterator[Answer | None]:
        """Each hard word of a paragraph that has a confident simpler one. Lazy, in text order.

        None stands for a model call that found nothing: a chance to let other work in.
        """
        stages = self._loaded.run(partial(self._loaded.stages, lang))
        requests = hints.hard_words(stages, text, level, set(map(normalise, ignore)))
        for request in requests:
            if request is None:
                yield None
            else:
                [answer] = self._answers([partial(self._look_up_hint, request, lang)])
                yield answer if answer.suggestions else None

    def rank(self, request: Request, lemmas: Sequence[str]) -> list[str]:
        """The given lemmas, best first. Those that the lexicon lacks come last."""
        try:
            return self._loaded.run(partial(self._rank, request, lemmas))
        except NothingToSuggest:
            return list(lemmas)

    def difficulty(self, word: str, lang: str) -> float:
        stages = self._loaded.run(partial(self._loaded.stages, lang))
        return stages.difficulty.of_word(word)

    def _answers(self, look_ups: Sequence[Callable[[], Answer | _Miss]]) -> list[Answer]:
        def attempt() -> list[Answer]:
            found = [look_up() for look_up in look_ups]
            misses = [miss for miss in found if isinstance(miss, _Miss)]
            fresh = self._loaded.runtime.together([miss.work for miss in misses])
            for miss, answer in zip(misses, fresh, strict=True):
                if miss.slot:
                    miss.slot.put(answer)
            return [fresh.pop(0) if isinstance(item, _Miss) else item for item in found]

        return self._loaded.run(attempt)

    def _look_up(self, request: Request) -> Answer | _Miss:
        lang = language_of(request)
        if reason := explain_unsupported(lang):
            return Answer([], note=reason)
        request = replace(request, lang=lang, method=request.method or "best")
        if request.method in PAPER_METHODS:  # Their checkpoints are not pinned, so not cached.
            return self._work_out(request)
        return self._recall(request, partial(self._work_out, request))

    def _look_up_hint(self, request: Request, lang: str) -> Answer | _Miss:
        request = replace(request, lang=lang)

        def work() -> Answer:
            return hints.hint(self._prepared(request), request) or Answer([])

        return self._recall(request, work, "hint")

    def _recall(
        self, request: Request, work: Callable[[], Answer], *purpose: str
    ) -> Answer | _Miss:
        stages = self._loaded.stages(str(request.lang))
        if not (self._cache and (target := stages.locate(request))):
            return _Miss(work, None)
        # The one thing that the stages read from beyond the sentence.
        variety = stages.morphology.variety(target)
        slot = self._cache.slot(request, target, variety, self._loaded.runtime.name, *purpose)
        return slot.get() or _Miss(work, slot)

    def _work_out(self, request: Request) -> Answer:
        try:
            stages = self._prepared(request)
            if request.method in PAPER_METHODS:
                return self._loaded.papers().answer(stages, request)
            # An editor asks for both modes in turn, and they share one ranking.
            either_mode = replace(request, mode="synonym", limit=1, min_score=None)
            key = either_mode, self._loaded.runtime.name
            latest = self._latest
            if latest is None or latest[0] != key:
                latest = self._latest = key, stages.rank(request, request.method or "best")
            return present(stages, latest[1], request)
        except NothingToSuggest as reason:
            return Answer([], note=str(reason))

    def _rank(self, request: Request, lemmas: Sequence[str]) -> list[str]:
        stages = self._prepared(request)
        if request.method in PAPER_METHODS:
            return self._loaded.papers().rank(stages, request, lemmas)
        analysis = stages.analyse(request)
        tag = stages.lexicon.tag(analysis.reading.form)
        found = {word: stages.lexicon.nearest_form(normalise(word), tag) for word in lemmas}
        forms = {word: form for word, form in found.items() if form is not None}
        if not forms:
            return list(lemmas)
        logits = stages.score(analysis, np.array([*forms.values()]), request.method or "best")
        scores = dict(zip(forms, logits.tolist(), strict=True))
        return sorted(lemmas, key=lambda word: -scores.get(word, -np.inf))

    def _prepared(self, request: Request) -> Stages:
        lang = language_of(request)
        if reason := explain_unsupported(lang):
            raise NothingToSuggest(reason)
        if request.method not in PAPER_METHODS:
            self._loaded.prepare(lang)
        return self._loaded.stages(lang)
