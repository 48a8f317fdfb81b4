"""What the sentence demands of a substitute: an object, a preposition, an infinitive.

The lexicon lists each word's frames: "+" for an object, "-" for none, "of" for a preposition,
"+of" for one after an object, "inf", "+inf", "ing", "that", and a noun's "mass" and "count".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from lexsub_engine.languages.morphology import Morphology
from lexsub_engine.target import Neighbour, Target

OBJECT, NOTHING = "+", "-"
_OBJECT_WORDS = 4


@dataclass(frozen=True)
class Demand:
    frames: frozenset[str] = frozenset()
    """A substitute must have one of these. If there are none, nothing is demanded."""
    is_optional: bool = False
    """What follows may be a free adverbial, as in "arrived in May"."""

    def is_met(self, frames: frozenset[str]) -> bool | None:
        """None where the lexicon can't tell."""
        if self.frames & frames:
            return True
        is_open = not (self.frames and frames) or (self.is_optional and NOTHING in frames)
        return None if is_open else False


def demand(target: Target, form: int, morphology: Morphology) -> Demand:
    """The frame that the target is used in, of those that it has."""
    lexicon = morphology.lexicon
    tag, own = lexicon.tag(form), lexicon.frames(lexicon.form_entry[form])
    if tag.startswith("NOUN"):
        return Demand(morphology.countability(target, form))
    after = target.after
    first = _complement(after, own, morphology) if after else None
    if morphology.is_passive(target, form):
        return Demand(own & {f"{OBJECT}{first}", first} or own & {OBJECT})
    if first in own:
        is_free = first in morphology.free_prepositions
        return Demand(frozenset({first}), is_free and NOTHING in own)
    if not tag.startswith("VERB"):
        return Demand()
    if first is None and after and (NOTHING not in own or _opens_object(after[0], morphology)):
        return _after_object(after, own, morphology)
    return Demand(own & {NOTHING})


def _complement(
    words: Sequence[Neighbour], own: frozenset[str], morphology: Morphology
) -> str | None:
    """The frame that these words open, unless it is an object."""
    word, tags = words[0].word, [morphology.usual_tag([word]) for word in words[:2]]
    if word == morphology.infinitive_marker and not own.isdisjoint({"inf", "+inf"}):
        is_verb = len(words) > 1 and morphology.can_be_infinitive(words[1].word)
        if is_verb and (own.isdisjoint({word, OBJECT + word}) or tags[1].startswith("VERB")):
            return "inf"
    if word in morphology.prepositions:
        return morphology.contractions.get(word, word)
    if word == morphology.conjunction and len(words) > 2 and "that" in own:
        return "that"
    frame = morphology.verb_frames.get(tags[0])
    return frame if frame in own else None


def _opens_object(word: Neighbour, morphology: Morphology) -> bool:
    is_nominal = morphology.usual_tag([word]).startswith(("NOUN", "ADJ"))
    return is_nominal or word.word in morphology.object_starts


def _after_object(
    words: Sequence[Neighbour], own: frozenset[str], morphology: Morphology
) -> Demand:
    """As in "accuse him of" and "allow it to run"."""
    for at in range(1, min(len(words), _OBJECT_WORDS + 1)):
        if frame := _complement(words[at:], own, morphology):
            if OBJECT + frame in own and frame not in morphology.free_prepositions:
                return Demand(frozenset({OBJECT + frame}))
            break
    if OBJECT not in own:
        return Demand()
    # An object can't be told from a clause without its "that": "believe the story is true".
    is_clause = any(
        morphology.usual_tag([word]).startswith(("VERB", "OTHER")) for word in words[1:4]
    )
    return Demand(own & ({OBJECT, "that"} if is_clause else {OBJECT}))
