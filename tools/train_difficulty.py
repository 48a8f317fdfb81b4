"""Scores the difficulty of every word of a pack. Run it whenever a pack is rebuilt.

One kernel regression spreads the model-labelled levels in tools/familiarity to all words. In
English a second one learns, from CompLex's training split, how people's ratings depart from them.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.linalg import solve

from lexsub_engine.languages import LANGUAGE_CODES, LANGUAGES
from lexsub_engine.lexicon import WORD_CLASSES, Floats, Lexicon, Rows
from lexsub_engine.stages.difficulty import STEPS, TABLES, Difficulty, is_acronym, table_of
from lexsub_server.bench.datasets import RatedWord, read_complexity
from tools.difficulty_features import Words, describe
from tools.familiarity import levels, pairs

# CompLex has few words but nouns, and alone it puts more pairs of synonyms in the wrong order.
_COMPLEX_SHARE = 0.75
# Other languages have fewer levels, and with some frequency `simpler` does better in Spanish.
_FREQUENCY_SHARE = 0.3
_BATCHES = 100

Kernel = Sequence[tuple[float, Floats]]
"""A sum of Gaussian kernels: each one's variance, and its inputs for every word."""


def _scaled(inputs: Floats, rows: Rows) -> Floats:
    """To a like spread for any number of columns."""
    seen = inputs[rows]
    spread = seen.std(axis=0).clip(0.2) * (inputs.shape[1] / 0.15) ** 0.5
    return np.asarray((inputs - seen.mean(axis=0)) / spread, np.float32)


def _regress(kernel: Kernel, rows: Rows, values: Floats, noise: Floats | float) -> Floats:
    """The value of every word, given noisy ones of some."""

    def likeness(others: Rows) -> Floats:
        total = np.zeros((len(others), len(rows)), np.float32)
        for variance, inputs in kernel:
            own, seen = inputs[others], inputs[rows]
            near = 2 * own @ seen.T - (own**2).sum(axis=1, keepdims=True) - (seen**2).sum(axis=1)
            total += variance * np.exp(near)
        return total

    covariance = likeness(rows).astype(np.float64)
    covariance[np.diag_indices(len(rows))] += noise
    weights = solve(covariance, values - values.mean(), assume_a="pos").astype(np.float32)
    batches = np.array_split(np.arange(len(kernel[0][1])), _BATCHES)
    return np.asarray(np.concatenate([likeness(own) @ weights for own in batches]) + values.mean())


def _familiarity(words: Words, lang: str) -> Floats:
    """Every word's level."""
    rated = {words.lemma_row(word): level for word, level in levels(lang).items()}
    rows = np.array([row for row in rated if row is not None])
    kernel = [
        (3, _scaled(words.shape, rows)),
        (1, _scaled(words.links, rows)),
        (0.8, words.meaning / 2),
    ]
    return _regress(kernel, rows, np.array([rated[row] for row in rows], float), noise=0.15)


def _by_row(words: Words, rated: list[RatedWord]) -> tuple[Rows, Floats, Rows]:
    """The rows that were rated, each one's mean rating, and its number of ratings."""
    found = [(row, w.complexity) for w in rated if (row := words.row(w.word)) is not None]
    rows, group, counts = np.unique(
        [row for row, _ in found], return_inverse=True, return_counts=True
    )
    return rows, np.bincount(group, [rating for _, rating in found]) / counts, counts


def _as_rated(words: Words, familiarity: Floats, rated: list[RatedWord]) -> Floats:
    rows, ratings, counts = _by_row(words, rated)
    kernel = [
        (0.02, _scaled(familiarity[:, None], rows)),
        (0.02, _scaled(np.column_stack([words.shape, familiarity]), rows)),
        (0.002, _scaled(words.links, rows)),
        (0.002, words.meaning / 2),
    ]
    return _regress(kernel, rows, ratings, noise=0.001 + 0.005 / counts)


def _write(words: Words, scores: Floats, unknown: float, acronym: Floats) -> None:
    steps = np.rint(scores.clip(0, 1) * STEPS).astype(np.uint8)
    entries, unlisted = np.split(steps, [len(words.lexicon.entry_class)])
    # "Skilful" is no harder than "skillful" to those who spell it so.
    word = words.lexicon.entry_spelling * len(WORD_CLASSES) + words.lexicon.entry_class
    easiest = np.full(word.max() + 1, STEPS, np.uint8)
    np.minimum.at(easiest, word, entries)
    np.savez_compressed(
        table_of(words.lexicon),
        entries=easiest[word],
        unlisted=unlisted,
        unlisted_words=np.frombuffer(" ".join(words.unlisted).encode(), np.uint8),
        unknown=unknown,
        acronym=acronym,
    )


def train(data: Path) -> None:
    english = describe(LANGUAGES["en"])
    rated = read_complexity("complex", data, "train")
    acronyms = [word for word in rated if is_acronym(word.word, english.lexicon)]
    plain = [word for word in rated if not is_acronym(word.word, english.lexicon)]
    unknown = float(np.mean([w.complexity for w in plain if english.row(w.word) is None]))

    familiarity = _familiarity(english, "en")
    rows, ratings, _ = _by_row(english, plain)
    by_level, by_zipf = (np.polyfit(own[rows], ratings, 1) for own in (familiarity, english.zipf))
    scores = np.polyval(by_level, familiarity)
    scores += _COMPLEX_SHARE * (_as_rated(english, familiarity, plain) - scores)
    as_words = [unknown if (row := english.row(w.word)) is None else scores[row] for w in acronyms]
    acronym = np.polyfit(as_words, [word.complexity for word in acronyms], 1)

    _write(english, scores, unknown, acronym)
    for lang in LANGUAGE_CODES:
        if lang != "en":
            words = describe(LANGUAGES[lang])
            scores = np.polyval(by_level, _familiarity(words, lang))
            scores += _FREQUENCY_SHARE * (np.polyval(by_zipf, words.zipf) - scores)
            _write(words, scores, unknown, acronym)


def _report(data: Path, lang: str, difficulty: Difficulty) -> None:
    for name in ["complex"] * (lang == "en") + [f"mlsp-{lang}"]:
        trial = read_complexity(name, data, "trial")
        scores = [difficulty.of_word(word.word) for word in trial]
        pearson = np.corrcoef(scores, [word.complexity for word in trial])[0, 1]
        print(f"{name} trial: Pearson {pearson:.3f}")
    ordered = [difficulty.of_word(hard) > difficulty.of_word(easy) for hard, easy in pairs(lang)]
    print(f"{lang} pairs in order: {np.mean(ordered):.1%} of {len(ordered)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    train(data)
    lexicons = {lang: Lexicon(language.pack) for lang, language in LANGUAGES.items()}
    for stale in set(TABLES.glob("*.npz")) - set(map(table_of, lexicons.values())):
        stale.unlink()
    for lang, lexicon in lexicons.items():
        _report(data, lang, Difficulty(lexicon))


if __name__ == "__main__":
    main()
