"""What a language's sources are read into, before they are compiled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lexsub_engine.lexicon import FUNCTION_WORD

Key = tuple[str, str]
"""A lemma and its part of speech."""

Links = dict[Key, dict[Key, float]]
"""For each entry, related entries with weights from 0 to 1."""

LISTS = Path(__file__).parent / "lists"


@dataclass
class Entry:
    forms: dict[str, list[str]]
    """Spellings by tag, such as VERB:past. The first of each variety is the one offered."""
    weight: float = 1.0
    """How common it is beside entries that share a spelling, such as a count in a corpus."""
    senses: int = 0
    traits: str = ""
    offered: bool = True
    """False for a word that may be a target but never a suggestion."""
    offensive: bool = False
    fixed: bool = False
    frames: set[str] = field(default_factory=set)
    spelling: str | None = None
    """The lemma that stands for all spellings of this word, where it has several."""
    withheld: set[str] = field(default_factory=set)
    """Forms that are recognised but not offered."""


@dataclass
class Sources:
    entries: dict[Key, Entry]
    relations: dict[str, Links]
    names: set[str]
    """Proper names, capitalised."""
    varieties: Mapping[str, int] = field(default_factory=dict)
    """Forms of one variety only: 1 for the default, 2 for the other."""


def new_links() -> Links:
    return defaultdict(lambda: defaultdict(float))


def read_list(name: str) -> list[str]:
    """The words of one of the project's lists, with _ for a space."""
    return [word for line in read_lines(name) for word in words_of(line)]


def read_lines(name: str | Path) -> list[str]:
    lines = (LISTS / name).read_text(encoding="utf-8").splitlines()
    return [line.partition("#")[0] for line in lines]


def words_of(line: str) -> list[str]:
    return [word.replace("_", " ") for word in line.split()]


def function_words(words: Iterable[str], weight: float) -> dict[Key, Entry]:
    """Entries that let "can" or "the" be read as grammar rather than as a noun."""
    return {
        (word, FUNCTION_WORD): Entry({f"{FUNCTION_WORD}:": [word]}, weight, offered=False)
        for word in words
    }
