"""How hard a word is, on CompLex's scale: 0 is very easy, 0.25 easy, 0.5 neutral.

It goes by frequency, which means the same in every language; length added nothing to it.
"""

import json

import numpy as np

from lexsub_engine.lexicon import Floats, Lexicon, Rows
from lexsub_engine.models.catalog import DATA_FOLDER
from lexsub_engine.stages.features import Features, as_matrix

WEIGHTS = DATA_FOLDER / "difficulty.json"

_UNLISTED_ZIPF = 3


def _rarity(zipf: Floats, lemma_zipf: Floats) -> Features:
    """No weight is negative, so a rarer word never counts as the simpler one."""
    return {
        "floor": 1,
        "rarity": np.maximum(7 - zipf, 0),
        "past_everyday": np.maximum(4.5 - zipf, 0),
        "lemma_rarity": np.maximum(7 - lemma_zipf, 0),
    }


def _of_entries(lexicon: Lexicon, entries: Rows) -> Features:
    return _rarity(lexicon.entry_zipf[entries], lexicon.lemma_zipf[entries])


def word_features(lexicon: Lexicon, word: str) -> Features:
    """Those of a word's commonest reading."""
    if (form := lexicon.commonest_reading(word)) is not None:
        return _of_entries(lexicon, lexicon.form_entry[[form]])
    unlisted = np.full(1, _UNLISTED_ZIPF, np.float32)
    return _rarity(unlisted, unlisted)


class Difficulty:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())

    def of_entries(self, entries: Rows) -> Floats:
        return self._score(_of_entries(self._lexicon, entries), len(entries))

    def of_word(self, word: str) -> float:
        return float(self._score(word_features(self._lexicon, word), 1)[0])

    def _score(self, features: Features, count: int) -> Floats:
        weights = [self._weights[name] for name in features]
        return np.asarray((as_matrix(features, count) @ weights).clip(0, 1), np.float32)
