"""The phrase that a target is part of: "carry" is not replaced alone in "carry out"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from lexsub_engine.languages.morphology import Morphology
from lexsub_engine.stages.reading import word_class
from lexsub_engine.stages.valency import NOTHING, OBJECT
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


def can_be_split(phrase: Target, target: Target, morphology: Morphology) -> bool:
    """Whether the target alone can be replaced: in a compound noun, or before its preposition."""
    lexicon = morphology.lexicon
    forms = [reading.form for reading in morphology.readings(phrase)]
    classes = {word_class(form, lexicon) for form in forms}
    if phrase.particle or phrase.word.count(" ") > 1 or classes != {"VERB"}:
        return classes == {"NOUN"} and phrase.word.count(" ") == 1
    # What can end a sentence, as "carry on" can, has a particle and not a preposition.
    if any(NOTHING in lexicon.frames(lexicon.form_entry[form]) for form in forms):
        return False
    rest = phrase.word.removeprefix(f"{target.word} ")
    preposition = morphology.contractions.get(rest, rest)
    own = (lexicon.frames(lexicon.form_entry[read.form]) for read in morphology.readings(target))
    # "Consist" is nothing without its preposition, so it has no synonyms of its own.
    return rest in morphology.prepositions and any(
        preposition in frames and not frames.isdisjoint({NOTHING, OBJECT}) for frames in own
    )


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
