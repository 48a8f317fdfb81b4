"""Each task's metrics, as its official scorer defines them. An unanswered item scores 0."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import StatisticsError, correlation, fmean, pvariance

import numpy as np

from lexsub_server.bench.datasets import Item

Predictions = Mapping[str, Sequence[str]]
"""Substitutes, best first, by `Item.key`."""
Scores = dict[str, float]
Credits = dict[str, list[float]]
"""For each metric, what each item that it counts has earned, from 0 to 1."""


def best_scores(items: Sequence[Item], predictions: Predictions) -> Scores:
    """SemEval-2007's `best` task, in percent: credit is shared among an item's guesses."""
    return _percents(_best_credits(items, predictions))


def semeval_scores(items: Sequence[Item], predictions: Predictions) -> Scores:
    """In percent, for ranked lists, whose first word is the guess for `best`."""
    return _percents(semeval_credits(items, predictions))


def semeval_credits(items: Sequence[Item], predictions: Predictions) -> Credits:
    guessed = _guessed(items, predictions)
    best = _best_credits(items, {item.key: guesses[:1] for item, guesses in guessed})
    return {
        "best": best["best"],
        "best-m": best["best-m"],
        "oot": [
            _share_of_votes(item, guesses[:10]) for item, guesses in guessed if _is_scored(item)
        ],
        "oot-m": _mode_found(guessed, 10),
        "P@1": best["P@1"],
        "P@3": [_hits(item, guesses[:3]) / 3 for item, guesses in guessed],
        "R@10": [_hits(item, guesses[:10]) / len(item.gold) for item, guesses in guessed],
    }


def single_words(lemmas: Iterable[str]) -> list[str]:
    """Published GAP figures leave out phrases and hyphenated words."""
    return [lemma for lemma in lemmas if " " not in lemma and "-" not in lemma]


def gap_candidates(item: Item) -> list[str]:
    """Sorted, so that the order of the file, which follows the gold, cannot break ties."""
    return sorted(single_words(item.candidates))


def gap(items: Sequence[Item], rankings: Predictions) -> float:
    """Generalized average precision, in percent, over the items with a single word in gold."""
    return _percent(gap_credits(items, rankings))


def gap_credits(items: Sequence[Item], rankings: Predictions) -> list[float]:
    def precision_sum(item: Item, ranking: Iterable[str]) -> float:
        total = seen = 0.0
        for rank, lemma in enumerate(single_words(ranking), 1):
            if weight := item.gold.get(lemma):
                seen += weight
                total += seen / rank
        return total

    return [
        precision_sum(item, ranking) / ideal
        for item, ranking in _guessed(items, rankings)
        if (ideal := precision_sum(item, sorted(item.gold, key=lambda w: -item.gold[w])))
    ]


def is_acceptable(accepted: float) -> bool:
    return accepted > 0.5


def is_conceivable(accepted: float) -> bool:
    return accepted >= 0.1


def swords_scores(items: Sequence[Item], predictions: Predictions) -> Scores:
    """F@10 in percent, summed over targets. Lenient first drops the words that nobody judged."""
    scores = {}
    for setting in ("lenient", "strict"):
        for standard, meets in (("acceptable", is_acceptable), ("conceivable", is_conceivable)):
            hits = made = wanted = 0
            for item, guesses in _guessed(items, predictions):
                gold = {word for word, accepted in item.gold.items() if meets(accepted)}
                top = [word for word in guesses if setting == "strict" or word in item.gold][:10]
                hits += len(gold.intersection(top))
                made += len(top)
                wanted += min(10, len(gold))
            # The harmonic mean of hits / made and hits / wanted.
            scores[f"F@10 {setting} {standard}"] = 200 * hits / max(made + wanted, 1)
    return scores


def tsar_scores(items: Sequence[Item], predictions: Predictions) -> Scores:
    """Fractions, truncated to four places. A guess of the target itself is skipped."""
    credits = tsar_credits(items, predictions)
    return {name: math.floor(fmean(values) * 10_000) / 10_000 for name, values in credits.items()}


def tsar_credits(items: Sequence[Item], predictions: Predictions) -> Credits:
    guessed = [
        (item, [word for word in guesses if word != item.target])
        for item, guesses in _guessed(items, predictions)
    ]

    def potential(k: int) -> list[float]:
        return [_hits(item, guesses[:k]) > 0 for item, guesses in guessed]

    def average_precision(k: int) -> list[float]:
        return [
            sum(
                _hits(item, guesses[:rank]) / rank
                for rank, word in enumerate(guesses[:k], 1)
                if word in item.gold
            )
            / k
            for item, guesses in guessed
        ]

    def top_found(k: int) -> list[float]:
        return [not set(guesses[:k]).isdisjoint(_top(item)) for item, guesses in guessed]

    return {
        "ACC@1": potential(1),
        **{f"ACC@{k}@Top1": top_found(k) for k in (1, 2, 3)},
        **{f"MAP@{k}": average_precision(k) for k in (3, 5, 10)},
        **{f"Potential@{k}": potential(k) for k in (3, 5, 10)},
    }


def complexity_scores(gold: Sequence[float], predicted: Sequence[float]) -> Scores:
    """SemEval-2021 task 1's metrics. Those that need variance are left out without it."""
    errors = [guess - truth for truth, guess in zip(gold, predicted, strict=True)]
    scores = {"MAE": fmean(map(abs, errors)), "MSE": fmean(error**2 for error in errors)}
    try:
        return {
            "Pearson": correlation(gold, predicted),
            "Spearman": correlation(_ranks(gold), _ranks(predicted)),
            **scores,
            "R2": 1 - scores["MSE"] / pvariance(gold),
        }
    except StatisticsError:
        return scores


def _best_credits(items: Sequence[Item], predictions: Predictions) -> Credits:
    guessed = _guessed(items, predictions)
    return {
        "best": [
            _share_of_votes(item, guesses) / max(len(guesses), 1)
            for item, guesses in guessed
            if _is_scored(item)
        ],
        "best-m": _mode_found(guessed, 1),
        "P@1": [_hits(item, guesses[:1]) for item, guesses in guessed],
    }


def _guessed(items: Sequence[Item], predictions: Predictions) -> list[tuple[Item, list[str]]]:
    """A repeated guess counts once."""
    return [(item, list(dict.fromkeys(predictions.get(item.key, ())))) for item in items]


def _hits(item: Item, guesses: Sequence[str]) -> int:
    return sum(word in item.gold for word in guesses)


def _top(item: Item) -> list[str]:
    most = max(item.gold.values())
    return [word for word, votes in item.gold.items() if votes == most]


def _is_scored(item: Item) -> bool:
    return sum(item.gold.values()) >= 2


def _share_of_votes(item: Item, guesses: Sequence[str]) -> float:
    """A space in a guess matches a hyphen in gold."""
    votes = {word.replace("-", " "): count for word, count in item.gold.items()} | dict(item.gold)
    return sum(votes.get(word, 0) for word in guesses) / sum(item.gold.values())


def _mode_found(guessed: list[tuple[Item, list[str]]], k: int) -> list[float]:
    """Over the items where one substitute has the most votes."""
    return [
        any(top[0] in (word, word.replace("-", " ")) for word in guesses[:k])
        for item, guesses in guessed
        if _is_scored(item) and len(top := _top(item)) == 1
    ]


def _percents(credits: Credits) -> Scores:
    return {name: _percent(values) for name, values in credits.items()}


def _percent(values: Iterable[float]) -> float:
    return 100 * fmean(list(values) or [0])


def _ranks(values: Sequence[float]) -> list[float]:
    """Ties share their mean rank."""
    ordered = np.sort(values)
    first, after = (np.searchsorted(ordered, values, side) for side in ("left", "right"))
    return [float(rank) for rank in (first + after) / 2]
