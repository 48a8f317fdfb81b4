"""What a language must tell the engine, beyond its lexicon pack."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexsub_engine.target import Target
from lexsub_engine.types import Edit

# The server lists the languages before it answers its editor, and should not wait for NumPy.
if TYPE_CHECKING:
    from lexsub_engine.lexicon import Lexicon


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

    @abstractmethod
    def substitute(self, target: Target, reading: Reading, form: int) -> Substitution | None:
        """Puts a form with the reading's tag in the target's place.

        None withholds it, where the sentence can't be made correct for sure. A fix replaces one
        word, cased as the word it replaces.
        """
