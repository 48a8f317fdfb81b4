"""Runs requests through the stages, in this process, one at a time."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import islice

import numpy as np
from threadpoolctl import ThreadpoolController

from lexsub_engine import hints
from lexsub_engine.languages import LANGUAGES, explain_unsupported, language_of
from lexsub_engine.lexicon import WORD_CLASSES
from lexsub_engine.methods import NothingToSuggest, Ranking, Stages
from lexsub_engine.models import store
from lexsub_engine.models.runtime import choose_runtime
from lexsub_engine.suggestions import present
from lexsub_engine.types import Answer, Device, Method, Progress, ReadingLevel, Request
from lexsub_engine.words import normalise


class Pipeline:
    """Loads each language on first use, setting it up if need be. Not thread-safe."""

    def __init__(self, device: Device = "auto", progress: Progress | None = None) -> None:
        self._runtime = choose_runtime(device)
        self._progress = progress
        self._loaded: dict[str, Stages] = {}
        self._latest: tuple[Request, Ranking] | None = None
        self._threads = ThreadpoolController()

    @property
    def device(self) -> str:
        """Where the models run: cpu, cuda or mps."""
        return self._runtime.device

    def load(self, lang: str, method: Method = "best") -> None:
        """Answers a request, so that the writer's first one finds everything in memory."""
        lexicon = self._stages(lang).lexicon
        nouns = np.flatnonzero(lexicon.entry_class == WORD_CLASSES.index("NOUN"))
        word = lexicon.lemma(nouns[lexicon.entry_senses[nouns].argmax()])
        self.answer(Request(word, 0, len(word), lang=lang, pos="NOUN", method=method))

    def answer(self, request: Request) -> Answer:
        """None in the request means: detect the language, method best, the default threshold."""
        method = request.method or "best"
        # An editor asks for both modes in turn, and they share one ranking.
        key = replace(request, mode="synonym", limit=1, min_score=None)
        try:
            stages = self._stages_for(request)
            with self._encoders_only():
                if self._latest is None or self._latest[0] != key:
                    self._latest = key, stages.rank(request, method)
                return present(stages, self._latest[1], request, careful=method == "best")
        except NothingToSuggest as reason:
            return Answer([], note=str(reason))

    def hard_words(
        self, text: str, lang: str, level: ReadingLevel = "standard", ignore: Collection[str] = ()
    ) -> Iterator[Answer | None]:
        """Each hard word of a paragraph that has a confident simpler one. Lazy, in text order.

        None stands for a model call that found nothing: a chance to let other work in.
        """
        steps = hints.hard_words(self._stages(lang), text, level, set(map(normalise, ignore)))
        while True:
            with self._encoders_only():
                found = list(islice(steps, 1))
            if not found:
                return
            yield found[0]

    def rank(self, request: Request, lemmas: Sequence[str]) -> list[str]:
        """The given lemmas, best first. Those that the lexicon lacks come last."""
        try:
            stages = self._stages_for(request)
            with self._encoders_only():
                analysis = stages.analyse(request)
                tag = stages.lexicon.tag(analysis.reading.form)
                found = {word: stages.lexicon.nearest_form(normalise(word), tag) for word in lemmas}
                forms = {word: form for word, form in found.items() if form is not None}
                if not forms:
                    return list(lemmas)
                logits = stages.score(
                    analysis, np.array([*forms.values()]), request.method or "best"
                )
        except NothingToSuggest:
            return list(lemmas)
        scores = dict(zip(forms, logits.tolist(), strict=True))
        return sorted(lemmas, key=lambda word: -scores.get(word, -np.inf))

    def difficulty(self, word: str, lang: str) -> float:
        return self._stages(lang).difficulty.of_word(normalise(word))

    def _stages_for(self, request: Request) -> Stages:
        lang = language_of(request)
        if reason := explain_unsupported(lang):
            raise NothingToSuggest(reason)
        return self._stages(lang)

    def _stages(self, lang: str) -> Stages:
        if lang not in self._loaded:
            store.prepare(lang, self._progress)
            self._loaded[lang] = Stages(LANGUAGES[lang], self._runtime)
        return self._loaded[lang]

    def _encoders_only(self) -> AbstractContextManager[object]:
        """NumPy's threads spin after each product, on the cores that the encoders need next."""
        limit: AbstractContextManager[object] = self._threads.limit(limits=1, user_api="blas")
        return limit
