"""How hard a word is, on CompLex's scale: 0 is very easy, 0.25 easy, 0.5 neutral.

tools/train_difficulty.py scores every entry of a pack ahead of time, so this only looks up.
"""

import logging
import zlib
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from lexsub_engine.lexicon import Floats, Lexicon, Rows
from lexsub_engine.models.catalog import DATA_FOLDER
from lexsub_engine.words import normalise

TABLES = DATA_FOLDER / "difficulty"
STEPS = 250

_MAX_ACRONYM_LENGTH = 4
_EVERYDAY_ZIPF = 5
_log = logging.getLogger(__name__)


def table_of(lexicon: Lexicon) -> Path:
    """Named after the pack's entries, so that no other pack is ever read with it."""
    return TABLES / f"{zlib.crc32(lexicon.entry_zipf.tobytes()):08x}.npz"


def is_acronym(written: str, lexicon: Lexicon) -> bool:
    """Capitals after the first letter, unless in a long or everyday word, which is just shouted."""
    if not any(map(str.isupper, written[1:])):
        return False
    form = lexicon.commonest_reading(normalise(written))
    is_short = len(written) <= _MAX_ACRONYM_LENGTH
    return form is None or (is_short and bool(lexicon.form_zipf[form] < _EVERYDAY_ZIPF))


@cache
def terms_of_art(lang: str) -> frozenset[str]:
    """Model-labelled lemmas and pairs of words for which a plainer word would not be exact."""
    terms = (TABLES / f"{lang}-terms.txt").read_text("utf-8-sig").split()
    return frozenset(term.replace("_", " ") for term in terms)


class Difficulty:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._table = table_of(lexicon)
        if self._table.exists():
            with np.load(self._table) as table:
                self._entries: Floats = table["entries"] / np.float32(STEPS)
                self._unknown = float(table["unknown"])
                self._acronym: list[float] = table["acronym"].tolist()
        else:  # A pack that has just been rebuilt must work, as the tools need it.
            _log.warning("difficulty goes by frequency alone: run tools.train_difficulty")
            self._entries = 0.6 - lexicon.entry_zipf / 14
            self._unknown, self._acronym, self._unlisted = 0.5, [1, 0], {}

    def of_entries(self, entries: Rows) -> Floats:
        return self._entries[entries]

    def of_word(self, word: str) -> float:
        """That of its commonest reading. Takes any word, as it is written."""
        if (form := self._lexicon.commonest_reading(normalise(word))) is not None:
            score = float(self._entries[self._lexicon.form_entry[form]])
        else:
            score = self._unlisted.get(normalise(word), self._unknown)
        slope, offset = self._acronym if is_acronym(word, self._lexicon) else (1, 0)
        return slope * score + offset

    @cached_property
    def _unlisted(self) -> dict[str, float]:
        """Frequent words that the lexicon lacks, most of them names."""
        with np.load(self._table) as table:
            words = table["unlisted_words"].tobytes().decode().split()
            return dict(zip(words, (table["unlisted"] / STEPS).tolist(), strict=True))
