"""Finds the hard words of a paragraph that have a simpler one."""

from collections.abc import Collection, Iterator
from functools import cache, partial

import numpy as np

from lexsub_engine.analysis import NothingToSuggest
from lexsub_engine.methods import Stages
from lexsub_engine.stages.difficulty import terms_of_art
from lexsub_engine.suggestions import present
from lexsub_engine.target import Target
from lexsub_engine.types import MAX_TARGET_LENGTH, Answer, ReadingLevel, Request
from lexsub_engine.words import WORD, normalise

_HARD_FROM: dict[ReadingLevel, float] = {"basic": 0.25, "standard": 0.31, "advanced": 0.385}
_CONFIDENT_SCORE = 0.5
_WORDS_PER_STEP = 100
_MIN_GAIN = 0.06
_MIN_SYNONYMY = 0.1


def hard_words(
    stages: Stages, text: str, level: ReadingLevel, ignore: Collection[str]
) -> Iterator[Request | None]:
    """What to ask `hint`. Yields None after a long stretch, so that a caller can pause."""
    look_up = cache(partial(_look_up, stages))
    for count, match in enumerate(WORD.finditer(text), start=1):
        if count % _WORDS_PER_STEP == 0:
            yield None
        if len(match[0]) <= MAX_TARGET_LENGTH:
            difficulty, names = look_up(match[0])
            if difficulty >= _HARD_FROM[level] and names.isdisjoint(ignore):
                yield Request(text, *match.span(), min_score=_CONFIDENT_SCORE, widen=True)


def _look_up(stages: Stages, word: str) -> tuple[float, frozenset[str]]:
    """The difficulty of a word's easiest reading, and the names by which it can be ignored."""
    target = stages.locate(Request(word, 0, len(word)))
    forms = [found.form for found in stages.morphology.readings(target)] if target else []
    if not (target and forms):
        return 0, frozenset()
    entries = stages.lexicon.form_entry[forms]
    names = frozenset({normalise(word), target.word, *map(stages.lexicon.lemma, entries)})
    if not names.isdisjoint(terms_of_art(stages.language.code)):
        return 0, names
    return float(stages.difficulty.of_entries(entries).min()), names


def _is_in_term(target: Target, lang: str) -> bool:
    pairs = [f"{word.word} {target.word}" for word in target.before[:1]]
    pairs += [f"{target.word} {word.word}" for word in target.after[:1]]
    return not terms_of_art(lang).isdisjoint(pairs)


def hint(stages: Stages, request: Request) -> Answer | None:
    """Calls the model, and depends on the word's sentence alone."""
    try:
        ranking = stages.rank(request, "fast")
    except NothingToSuggest:
        return None
    if _is_in_term(ranking.analysis.target, stages.language.code):
        return None
    near, entries = ranking.analysis.near, stages.lexicon.form_entry[ranking.forms]
    difficulties = stages.difficulty.of_entries(np.append(near.entry, entries))
    # Nobody asked for a hint, so the lexicon must vouch for it too: a pear is more than a fruit.
    is_fit = (difficulties[1:] <= difficulties[0] - _MIN_GAIN) & (
        near.synonymy[entries] >= _MIN_SYNONYMY
    )
    answer = present(stages, ranking.only(np.flatnonzero(is_fit)), request)
    return answer if answer.suggestions else None
