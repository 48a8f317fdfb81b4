"""What the sentence demands of a substitute: an object, a preposition, an infinitive.

The lexicon lists each word's frames: "+" for an object, "-" for none, "of" for a preposition,
"+of" for one after an object, "inf", "+inf", "ing", "that", and a noun's "mass" and "count".
"""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from lexsub_engine.languages.morphology import Morphology
from lexsub_engine.target import Neighbour, Target

Frames = frozenset[str]

OBJECT, NOTHING = "+", "-"
_OBJECT_WORDS = 4
_CLAUSE_END = regex.compile(r"\s*(?:[.,;!?]|$)")


@dataclass(frozen=True)
class Demand:
    """With no frames of either kind, nothing is demanded."""

    sure: Frames = frozenset()
    """A substitute with one of these fits."""
    possible: Frames = frozenset()
    """One with these may: "in May" after "arrived" is no part of the verb's frame."""

    def is_met(self, frames: Frames) -> bool | None:
        """None where the lexicon can't tell."""
        if met := self.sure & frames:
            # A verb that needs no object may take only a few: "speak French", not "the budget".
            return None if met == {OBJECT} and NOTHING in frames else True
        is_known = frames and (self.sure or self.possible)
        return False if is_known and not self.possible & frames else None


def demand(target: Target, form: int, morphology: Morphology) -> Demand:
    """The frame that the target is used in, of those that it has."""
    lexicon = morphology.lexicon
    tag, own = lexicon.tag(form), lexicon.frames(lexicon.form_entry[form])
    if tag.startswith("NOUN"):
        return Demand(possible=morphology.countability(target, form))
    first = _complement(target.after, own, morphology)
    is_free = first in morphology.free_prepositions
    if morphology.is_passive(target, form):
        sure = own & {f"{OBJECT}{first}", first}
        return Demand(sure, own & {OBJECT} if is_free or not sure else frozenset())
    if first in own:
        return Demand(own & {first}, own & {NOTHING} if is_free else frozenset())
    if not tag.startswith("VERB"):
        return Demand()
    if first is None and _opens_object(target.after, morphology):
        if morphology.object_may_be_subject(target, form):
            return Demand(own & {OBJECT}, frozenset({NOTHING}))
        found = _after_object(target.after, own, morphology)
        # Not every verb with an object takes a person as one: "told us", but not "said us".
        is_unsure = OBJECT in found.sure and target.after[0].word in morphology.persons
        return Demand(possible=found.sure) if is_unsure else found
    is_bare = OBJECT not in own or _lacks_object(target, tag, first, morphology)
    return Demand(possible=own & {NOTHING}) if is_bare and "that" not in own else Demand()


def _complement(words: Sequence[Neighbour], own: Frames, morphology: Morphology) -> str | None:
    """The frame that these words open, unless it is an object."""
    word = words[0].word if words else None
    if word == morphology.infinitive_marker and len(words) > 1:
        takes_infinitive = not own.isdisjoint({"inf", "+inf"})
        if morphology.usual_tag(words[1:]) == "VERB:base" or (
            takes_infinitive and morphology.can_be_infinitive(words[1].word)
        ):
            return "inf"
    if word in morphology.prepositions:
        return morphology.contractions.get(word, word)
    if word == morphology.conjunction and len(words) > 2 and "that" in own:
        return "that"
    frame = morphology.verb_frames.get(morphology.usual_tag(words))
    return frame if frame in own else None


def _opens_object(words: Sequence[Neighbour], morphology: Morphology) -> bool:
    if not words or words[0].word in morphology.time_words:
        return False
    tags = [morphology.usual_tag(words[at:]) for at in (0, 1)]
    noun = tags[tags[0].startswith("ADJ")]
    return noun.startswith("NOUN") or words[0].word in morphology.object_starts


def _after_object(words: Sequence[Neighbour], own: Frames, morphology: Morphology) -> Demand:
    """As in "accuse him of" and "allow it to run"."""
    later = (_complement(words[at:], own, morphology) for at in range(1, _OBJECT_WORDS + 1))
    frame = next(filter(None, later), None)
    # An object can't be told from a clause that lacks its "that": "said it will rain".
    may_be_clause = "that" in own and frame not in ("inf", "with")
    is_chosen = frame in morphology.after_objects and f"{OBJECT}{frame}" in own
    if is_chosen and not may_be_clause:
        return Demand(own & {f"{OBJECT}{frame}"})
    return Demand(own & {OBJECT}, own & {"that"}) if OBJECT in own else Demand()


def _lacks_object(target: Target, tag: str, first: str | None, morphology: Morphology) -> bool:
    """Rather than has it earlier, as in "the price that we raised"."""
    is_finite = not tag.startswith(("VERB:gerund", "VERB:base", "VERB:infinitive"))
    if not is_finite or any(word.word in morphology.relatives for word in target.before):
        return False
    if not target.after:
        return _CLAUSE_END.match(target.right) is not None
    is_adverb = morphology.usual_tag(target.after).startswith("ADV")
    return bool(first) or is_adverb or target.after[0].word in morphology.time_words
