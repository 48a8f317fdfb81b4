"""A language's compiled lexicon: entries, their forms, and the relations between entries.

An entry is a lemma in one part of speech. A form is one spelling of an entry under one tag, so
a word such as "saw" is several forms. Both are row numbers in the pack's arrays.
"""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexsub_engine.types import POS_TAGS

Rows = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

FUNCTION_WORD = "OTHER"
WORD_CLASSES = (*POS_TAGS, FUNCTION_WORD)
RELATIONS = (
    "synonym",
    "synonym_back",
    "similar",
    "broader",
    "narrower",
    "gloss",
    "translation",
    "colexified",
    "thesaurus",
    "listed",
    "listed_back",
    "substitute",
    "substitute_back",
    "loose",
    "sense",
    "antonym",
    "trap",
)
GUARDED = "g"
"""A trait that means the same in every language."""
MAX_FORM_BYTES = 32
ZIPF_STEPS = 25
SHARE_STEPS = 16


def _find(sorted_words: NDArray[np.bytes_], word: str) -> Rows:
    key = word.encode(errors="replace")
    # NumPy pads its strings with NUL bytes, so it would not see one at the end of the key.
    if len(key) > sorted_words.itemsize or key.endswith(b"\0"):
        return np.arange(0)
    wanted = np.array(key, sorted_words.dtype)
    first, end = sorted_words.searchsorted(wanted), sorted_words.searchsorted(wanted, "right")
    return np.arange(int(first), int(end))


class Relation:
    """Weighted links from each entry to others of its part of speech."""

    def __init__(self, pack: Any, name: str) -> None:
        self._starts = np.append(0, pack[f"{name}_counts"].cumsum(dtype=np.intp))
        self._entries = pack[f"{name}_entries"]
        self._weights = pack[f"{name}_weights"]

    def links(self, entries: Rows) -> tuple[Rows, Rows, Floats]:
        """For each link: the index in `entries` of its source, its destination and its weight."""
        starts = self._starts[entries]
        counts = self._starts[entries + 1] - starts
        sources = np.repeat(np.arange(len(entries)), counts)
        links = np.arange(len(sources)) + (starts - counts.cumsum() + counts)[sources]
        return sources, self._entries[links], self._weights[links] / np.float32(255)

    def spread(self, entries: Rows, amounts: Floats) -> Floats:
        """How much reaches every entry of the lexicon when each of these sends its amount."""
        sources, destinations, weights = self.links(entries)
        reached = np.zeros(len(self._starts) - 1, np.float32)
        np.add.at(reached, destinations, weights * amounts[sources])
        return reached


class Lexicon:
    def __init__(self, path: Path) -> None:
        with np.load(path) as pack:
            self.tags: list[str] = pack["tags"].tolist()
            """Such as VERB:past. What follows the colon is the language's own."""
            self._lemmas: NDArray[np.bytes_] = pack["lemmas"]
            self.entry_class: NDArray[np.uint8] = pack["entry_class"]
            self.entry_zipf: Floats = pack["entry_zipf"] / np.float32(ZIPF_STEPS)
            self.lemma_zipf: Floats = pack["lemma_zipf"] / np.float32(ZIPF_STEPS)
            """The frequency of an entry's lemma in all its parts of speech."""
            self.entry_senses: NDArray[np.uint8] = pack["entry_senses"]
            self.entry_offensive: NDArray[np.bool_] = pack["entry_offensive"]
            self.entry_fixed: NDArray[np.bool_] = pack["entry_fixed"]
            """A phrase whose words are meant as one wherever they stand together."""
            self._frames = [frozenset(frames.split()) for frames in pack["frames"].tolist()]
            self._entry_frames: NDArray[np.uint16] = pack["entry_frames"]
            self.entry_spelling: NDArray[np.int32] = pack["entry_spelling"]
            """Equal for entries that are spellings of one word."""
            self.entry_vector: NDArray[np.int32] = pack["entry_vector"]
            self._entry_traits: NDArray[np.bytes_] = pack["entry_traits"]
            self._vectors: NDArray[np.int8] = pack["vectors"]
            self._forms: NDArray[np.bytes_] = pack["forms"]
            self.form_entry: NDArray[np.int32] = pack["form_entry"]
            self.form_tag: NDArray[np.uint8] = pack["form_tag"]
            self.form_zipf: Floats = pack["form_zipf"] / np.float32(ZIPF_STEPS)
            self.form_offered: NDArray[np.bool_] = pack["form_offered"]
            self.form_variety: NDArray[np.uint8] = pack["form_variety"]
            """0 where all spell it so; else 1 for the default variety and 2 for the other."""
            self.pieces: NDArray[np.int32] = pack["pieces"]
            """The masked model's tokens that begin a form or a name."""
            self.name_pieces: NDArray[np.int32] = pack["name_pieces"]
            self.form_piece: NDArray[np.uint16] = pack["form_piece"]
            self.form_piece_share: Floats = pack["form_piece_share"] / np.float32(-SHARE_STEPS)
            """The log probability of a form, given its first piece."""
            self._names: NDArray[np.bytes_] = pack["names"]
            self.relations = {name: Relation(pack, name) for name in RELATIONS}
        self._offered: dict[tuple[int, int], Rows] = {}
        self._class_vectors: dict[int, tuple[Rows, Floats]] = {}

    def readings(self, word: str) -> Rows:
        """The forms that a lower-case, composed word can be."""
        return _find(self._forms, word)

    def commonest_reading(self, word: str) -> int | None:
        forms = self.readings(word)
        return int(forms[self.form_zipf[forms].argmax()]) if len(forms) else None

    def entries(self, lemma: str) -> Rows:
        return _find(self._lemmas, lemma)

    def is_name(self, word: str) -> bool:
        """Whether a lower-case word is also a name when capitalised."""
        return len(_find(self._names, word)) > 0

    def text(self, form: int) -> str:
        return str(self._forms[form].decode())

    def tag(self, form: int) -> str:
        return self.tags[int(self.form_tag[form])]

    def lemma(self, entry: int) -> str:
        return str(self._lemmas[entry].decode())

    def traits(self, entry: int) -> str:
        """One letter for each thing that the language's morphology knows of the entry."""
        return str(self._entry_traits[entry].decode())

    def is_guarded(self, entries: Rows) -> NDArray[np.bool_]:
        """Whether a stereotype or a coarse second sense may be what links it to other words."""
        return np.strings.find(self._entry_traits[entries], GUARDED.encode()) >= 0

    def frames(self, entry: int) -> frozenset[str]:
        """What the entry can be followed by, as stages/valency.py has it. Empty where unknown."""
        return self._frames[int(self._entry_frames[entry])]

    def forms(self, entry: int) -> Rows:
        """An entry's forms, the most frequent first."""
        order, starts = self._by_entry
        return order[starts[entry] : starts[entry + 1]]

    def commonest_forms(self, entries: Rows) -> Rows:
        order, starts = self._by_entry
        return order[starts[entries]]

    def inflect(self, entry: int, tag: str) -> str | None:
        offered = (form for form in self.forms(entry) if self.form_offered[form])
        return next((self.text(form) for form in offered if self.tag(form) == tag), None)

    def nearest_form(self, lemma: str, tag: str) -> int | None:
        """A lemma's form with this tag, or else its commonest form."""
        forms = [int(form) for entry in self.entries(lemma) for form in self.forms(entry)]
        return max(forms, key=lambda f: (self.tag(f) == tag, self.form_zipf[f]), default=None)

    def offered(self, tag: int, variety: int) -> Rows:
        """The forms that may be suggested for a tag, in the order of their entries."""
        if (tag, variety) not in self._offered:
            fits = (self.form_variety == 0) | (self.form_variety == variety)
            forms = np.flatnonzero(self.form_offered & (self.form_tag == tag) & fits)
            _, first = np.unique(self.form_entry[forms], return_index=True)
            self._offered[tag, variety] = forms[first]
        return self._offered[tag, variety]

    def vectors(self, entries: Rows) -> Floats:
        """Word vectors, of about unit length."""
        return self._vectors[self.entry_vector[entries]] * self._vector_scale

    def cosines(self, entry: int) -> Floats:
        """The cosine of an entry to every other; 0 for other parts of speech."""
        word_class = int(self.entry_class[entry])
        if word_class not in self._class_vectors:
            members = np.flatnonzero(self.entry_class == word_class)
            self._class_vectors[word_class] = members, self.vectors(members)
        rows, vectors = self._class_vectors[word_class]
        cosines = np.zeros(len(self.entry_class), np.float32)
        cosines[rows] = vectors @ vectors[rows.searchsorted(entry)]
        return cosines

    @cached_property
    def varieties(self) -> dict[str, int]:
        """The words that belong to one variety only."""
        marked = np.flatnonzero(self.form_variety).tolist()
        return {self.text(form): int(self.form_variety[form]) for form in marked}

    @cached_property
    def piece_tags(self) -> Floats:
        """For each piece, the probability of each tag in the words that it begins."""
        shares = np.zeros((len(self.pieces), len(self.tags)), np.float32)
        np.add.at(shares, (self.form_piece, self.form_tag), np.exp(self.form_piece_share))
        return shares

    @cached_property
    def _vector_scale(self) -> np.float32:
        return np.float32(1 / np.linalg.norm(self._vectors[:100], axis=1).mean())

    @cached_property
    def _by_entry(self) -> tuple[Rows, Rows]:
        order = np.lexsort((-self.form_zipf, self.form_entry))
        return order, np.append(0, np.bincount(self.form_entry).cumsum())
