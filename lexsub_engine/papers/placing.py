"""The target as the papers' methods read it, and their words put in its place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import cast

import numpy as np

from lexsub_engine.analysis import NothingToSuggest
from lexsub_engine.languages.morphology import Reading, Substitution
from lexsub_engine.lexicon import FUNCTION_WORD
from lexsub_engine.methods import Stages
from lexsub_engine.stages.reading import with_pos
from lexsub_engine.target import Target
from lexsub_engine.types import Answer, Edit, Pos, Request, Suggestion, Word
from lexsub_engine.words import cased_like

_VOTERS = 30
_PRIOR_POWER = 0.5


@dataclass(frozen=True)
class Place:
    """A target in its sentence. The reading is None for a word that the lexicon lacks."""

    stages: Stages
    target: Target
    reading: Reading | None

    @property
    def tag(self) -> str:
        return self.stages.lexicon.tag(self.reading.form) if self.reading else ""

    @property
    def entry(self) -> int | None:
        return int(self.stages.lexicon.form_entry[self.reading.form]) if self.reading else None

    def form_of(self, word: str) -> int | None:
        """A lower-case word's commonest form with the target's tag."""
        lexicon = self.stages.lexicon
        forms = [int(form) for form in lexicon.readings(word) if lexicon.tag(form) == self.tag]
        return max(forms, key=lambda form: lexicon.form_zipf[form], default=None)

    def own_words(self) -> set[str]:
        """The target, and every form of its lemma in any part of speech."""
        lexicon = self.stages.lexicon
        entries = () if self.entry is None else lexicon.entries(lexicon.lemma(self.entry))
        forms = (form for entry in entries for form in lexicon.forms(entry))
        return {self.target.word, *map(lexicon.text, forms)}

    def synonyms(self) -> list[str]:
        """WordNet's, in the target's part of speech: those of its commonest senses first."""
        if self.entry is None:
            return []
        lexicon = self.stages.lexicon
        _, entries, weights = lexicon.relations["synonym"].links(np.array([self.entry]))
        order = np.lexsort((-lexicon.entry_zipf[entries], -weights))
        return [lexicon.lemma(entry) for entry in entries[order]]

    def inflected(self, lemma: str) -> str:
        """In the target's inflection, where the lemma has it."""
        lexicon = self.stages.lexicon
        forms = (lexicon.inflect(entry, self.tag) for entry in lexicon.entries(lemma))
        return next(filter(None, forms), lemma)

    def sentences(self, words: Iterable[str]) -> list[str]:
        """The target's sentence, then the same with each word in its place."""
        text = self.target.text[: self.target.sentence_end]
        texts = [text, *(self.suggestion(word, 0).apply(text) for word in words)]
        # Tokenizers refuse a lone surrogate.
        return [
            own[self.target.sentence_start :].encode(errors="replace").decode() for own in texts
        ]

    def suggestion(self, word: str, score: float, lemma: str | None = None) -> Suggestion:
        """Agreement is fixed where the morphology can. Where it can't, the word still stands."""
        stages, target, form = self.stages, self.target, self.form_of(word)
        placed = Substitution(word)
        if self.reading and form is not None:
            placed = stages.morphology.substitute(target, self.reading, form) or placed
        known = stages.lexicon.commonest_reading(word) if form is None else form
        if lemma is None:
            lemma = (
                word if known is None else stages.lexicon.lemma(stages.lexicon.form_entry[known])
            )
        text = cased_like(placed.word, target.written)
        edits = [Edit(target.start, target.end, text), *placed.fixes]
        edits.sort(key=lambda edit: (edit.start, edit.end))
        difficulty = round(stages.difficulty.of_word(word), 4)
        return Suggestion(text, lemma, round(float(score), 4), difficulty, tuple(edits))

    def answer(self, suggestions: Iterable[Suggestion], request: Request) -> Answer:
        """The papers have no threshold and no simpler mode, so only a given minimum applies."""
        strong = (found for found in suggestions if found.score >= (request.min_score or 0))
        offered = list(islice(strong, request.limit))
        return Answer(offered, self._word(), None if offered else "The method kept no word here.")

    def _word(self) -> Word | None:
        pos = self.tag.partition(":")[0]
        if self.entry is None or pos == FUNCTION_WORD:
            return None
        stages, target = self.stages, self.target
        lemma, difficulty = stages.lexicon.lemma(self.entry), stages.difficulty.of_word(target.word)
        return Word(
            target.start, target.end, lemma, cast(Pos, pos), stages.language.code, difficulty
        )


def locate(stages: Stages, request: Request) -> Target:
    if (target := stages.locate(request)) is None:
        raise NothingToSuggest("This is not a whole word.")
    return target


def place_of(
    stages: Stages, target: Target, pos: Pos | None, expected: Sequence[str] = ()
) -> Place:
    """The words that a model expects here, likeliest first, vote with their tags."""
    lexicon = stages.lexicon
    votes: Counter[str] = Counter()
    for word in islice((word for word in expected if word.lower() != target.word), _VOTERS):
        forms = lexicon.readings(word.lower())
        shares = np.power(10.0, lexicon.form_zipf[forms])
        for form, share in zip(forms, shares, strict=True):
            votes[lexicon.tag(form)] += share / shares.sum()

    def likelihood(reading: Reading) -> float:
        prior = 10 ** (_PRIOR_POWER * float(lexicon.form_zipf[reading.form]))
        return reading.weight * prior * (0.1 + votes[lexicon.tag(reading.form)])

    readings = with_pos(stages.morphology.readings(target), pos, lexicon)
    return Place(stages, target, max(readings, key=likelihood, default=None))
