"""Finds the hard words of a paragraph that have a simpler one."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from lexsub_engine.methods import NothingToSuggest, Stages
from lexsub_engine.suggestions import present
from lexsub_engine.types import MAX_TARGET_LENGTH, Answer, ReadingLevel, Request
from lexsub_engine.words import WORD, normalise

HARD_FROM: dict[ReadingLevel, float] = {"basic": 0.3, "standard": 0.34, "advanced": 0.4}
CONFIDENT_SCORE = 0.75
MIN_GAIN = 0.05


def hard_words(
    stages: Stages, text: str, level: ReadingLevel, ignore: Collection[str]
) -> Iterator[Answer | None]:
    """Yields after every model call, None where it found nothing, so that a caller can pause."""
    lexicon = stages.lexicon
    for match in WORD.finditer(text):
        if len(match[0]) > MAX_TARGET_LENGTH:
            continue
        request = Request(text, *match.span(), mode="simpler", min_score=CONFIDENT_SCORE)
        target = stages.locate(request)
        if target is None:
            continue
        forms = [reading.form for reading in stages.morphology.readings(target)]
        entries = lexicon.form_entry[forms]
        names = {normalise(match[0]), target.word, *map(lexicon.lemma, entries)}
        if not forms or any(name in ignore for name in names):
            continue
        if stages.difficulty.of_entries(entries).min() >= HARD_FROM[level]:
            yield _hint(stages, request)


def _hint(stages: Stages, request: Request) -> Answer | None:
    try:
        answer = present(stages, stages.rank(request, "fast"), request)
    except NothingToSuggest:
        return None
    assert answer.word is not None
    easy_enough = answer.word.difficulty - MIN_GAIN
    simpler = [found for found in answer.suggestions if found.difficulty <= easy_enough]
    return replace(answer, suggestions=simpler) if simpler else None
