"""What a language must tell the engine, beyond its lexicon pack."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexsub_engine.target import Neighbour, Target
from lexsub_engine.types import POS_TAGS, Edit
from lexsub_engine.words import WORD, normalise

# The server lists the languages before it answers its editor, and should not wait for NumPy.
if TYPE_CHECKING:
    from lexsub_engine.lexicon import Lexicon

_VARIETY_REACH = 600


@dataclass(frozen=True)
class Reading:
    """One way to read a word: a form of the lexicon, and what is attached to it."""

    form: int
    clitics: str = ""
    weight: float = 1.0
    """How far the words around it favour this reading; 1 is neutral."""


@dataclass(frozen=True)
class Substitution:
    """A substitute as it must be written, in lower case, and the fixes to the words around it."""

    word: str
    fixes: Sequence[Edit] = ()


class Morphology(ABC):
    lead_in: str
    """A word that can open any sentence. The encoder reads it before a target that stands first."""

    alternates: tuple[str, ...] = ()
    """Words that the next word chooses between by its sound. The encoder reads their average."""

    prepositions: frozenset[str]
    """Words that the word before them chooses, as "depend" does "on". Contractions too."""

    contractions: Mapping[str, str] = {}
    """The preposition in each contraction."""

    free_prepositions: frozenset[str] = frozenset()
    """Those that also open adverbials, which go with any verb."""

    after_objects: frozenset[str] = frozenset()
    """The frames that, after a verb's object, are most often the verb's and not the object's."""

    persons: frozenset[str] = frozenset()
    """Pronouns for people, as objects after the verb."""

    time_words: frozenset[str] = frozenset()
    """They look like objects and are not: "rose last year"."""

    relatives: frozenset[str] = frozenset({"que"})
    """Words that can be the object of a later verb."""

    conjunction: str = ""
    """Opens a clause that is a verb's object."""

    infinitive_marker: str = ""

    verb_frames: Mapping[str, str] = {"VERB:infinitive": "inf"}
    """The frame that a verb with this tag fills, directly after another."""

    object_starts: frozenset[str]
    """Words that show the verb before them to have an object."""

    abbreviations: frozenset[str]
    """Lower-case words whose full stop does not end a sentence."""

    def __init__(self, lexicon: "Lexicon") -> None:
        self.lexicon = lexicon

    def narrow(self, text: str, start: int, end: int) -> tuple[int, int]:
        """The part of a selected word that a substitute replaces."""
        return start, end

    def readings(self, target: Target) -> list[Reading]:
        """Every way to read the target. The masked model chooses among them."""
        return [Reading(int(form)) for form in self.lexicon.readings(target.word)]

    def stands_as_name(self, target: Target) -> bool:
        """Whether the words after a capitalised target show it to be someone, not something."""
        return False

    def variety(self, target: Target) -> int:
        """Which spelling the text nearby follows: 1, as American is, or 2, as British is."""
        start = max(0, target.sentence_start - _VARIETY_REACH)
        end = target.sentence_end + _VARIETY_REACH
        default, other = self.variety_votes(normalise(target.text[start:end]))
        return 2 if other > default else 1

    def variety_votes(self, around: str) -> tuple[float, float]:
        varieties = [self.lexicon.varieties.get(word, 0) for word in WORD.findall(around)]
        return varieties.count(1), varieties.count(2)

    def detached_particle(self, target: Target) -> Neighbour | None:
        """The word after the target's object that makes one verb with it."""
        return None

    def is_passive(self, target: Target, form: int) -> bool:
        return self.lexicon.tag(form).startswith("VERB:participle")

    def object_may_be_subject(self, target: Target, form: int) -> bool:
        return False

    def can_be_infinitive(self, word: str) -> bool:
        classes = self.lexicon.entry_class[self.lexicon.entries(word)]
        return POS_TAGS.index("VERB") in classes

    def countability(self, target: Target, form: int) -> frozenset[str]:
        """Whether the words before a noun need it to be "mass" or "count"."""
        return frozenset()

    def usual_tag(self, words: Sequence[Neighbour]) -> str:
        """The tag of the first word's commonest reading, if there is one."""
        usual = self.lexicon.commonest_reading(words[0].word) if words else None
        return "" if usual is None else self.lexicon.tag(usual)

    @abstractmethod
    def substitute(self, target: Target, reading: Reading, form: int) -> Substitution | None:
        """Puts a form with the reading's tag in the target's place.

        None withholds it, where the sentence can't be made correct for sure. A fix replaces one
        word, cased as the word it replaces.
        """
