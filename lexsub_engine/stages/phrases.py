"""The phrase that a target is part of: "carry" is not replaced alone in "carry out"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from lexsub_engine.languages.morphology import Morphology
from lexsub_engine.target import Neighbour, Target

_MAX_WORDS = 6


def phrase_around(target: Target, morphology: Morphology) -> Target | None:
    """The longest fixed phrase that holds the target and more."""
    starts = [target.start, *(word.start for word in _spaced(target, target.before))]
    ends = [target.end, *(word.end for word in _spaced(target, target.after))]
    reaches = [pair for pair in product(range(len(starts)), range(len(ends))) if any(pair)]
    lexicon = morphology.lexicon
    for before, after in sorted(reaches, key=sum, reverse=True):
        phrase = replace(target, start=starts[before], end=ends[after])
        if before + after < _MAX_WORDS and any(
            lexicon.entry_fixed[lexicon.form_entry[reading.form]]
            for reading in morphology.readings(phrase)
        ):
            return phrase
    if particle := morphology.detached_particle(target):
        return replace(target, particle=particle)
    return None


def head_of(phrase: Target) -> Target:
    """The first word."""
    return replace(phrase, end=phrase.start + len(phrase.written.split()[0]), particle=None)


def _spaced(target: Target, words: Sequence[Neighbour]) -> list[Neighbour]:
    """Those with nothing but space between them and the target."""
    found = []
    start, end = target.start, target.end
    for word in words[: _MAX_WORDS - 1]:
        if not (target.text[word.end : start] + target.text[end : word.start]).isspace():
            break
        found.append(word)
        start, end = word.start, word.end
    return found
