"""Each task's metrics, as its official scorer defines them. An unanswered item scores 0."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import StatisticsError, correlation, fmean, pvariance

import numpy as np

from lexsub_server.bench.datasets import Item

Predictions = Mapping[str, Sequence[str]]
"""Substitutes, best first, by `Item.key`."""
Scores = dict[str, float]


def best_scores(items: Sequence[Item], predictions: Predictions) -> Scores:
    """SemEval-2007's `best` task, in percent: credit is shared among an item's guesses."""
    guessed = _guessed(items, predictions)
    return {
        "best": _percent(
            _share_of_votes(item, guesses) / max(len(guesses), 1)
            for item, guesses in guessed
            if _is_scored(item)
        ),
        "best-m": _mode_found(guessed, 1),
        "P@1": _percent(_hits(item, guesses[:1]) for item, guesses in guessed),
    }


def semeval_scores(items: Sequence[Item], predictions: Predictions) -> Scores:
    """In percent, for ranked lists, whose first word is the guess for `best`."""
    guessed = _guessed(items, predictions)
    best = best_scores(items, {item.key: guesses[:1] for item, guesses in guessed})
    return {
        "best": best["best"],
        "best-m": best["best-m"],
        "oot": _percent(
            _share_of_votes(item, guesses[:10]) for item, guesses in guessed if _is_scored(item)
        ),
        "oot-m": _mode_found(guessed, 10),
        "P@1": best["P@1"],
        "P@3": _percent(_hits(item, guesses[:3]) / 3 for item, guesses in guessed),
        "R@10": _percent(_hits(item, guesses[:10]) / len(item.gold) for item, guesses in guessed),
    }


def single_words(lemmas: Iterable[str]) -> list[str]:
    """Published GAP figures leave out phrases and hyphenated words."""
    return [lemma for lemma in lemmas if " " not in lemma and "-" not in lemma]


def gap(items: Sequence[Item], rankings: Predictions) -> float:
    """Generalized average precision, in percent, over the items with a single word in gold."""

    def precision_sum(item: Item, ranking: Iterable[str]) -> float:
        total = seen = 0.0
        for rank, lemma in enumerate(single_words(ranking), 1):
            if weight := item.gold.get(lemma):
                seen += weight
                total += seen / rank
        return total

    return _percent(
        precision_sum(item, ranking) / ideal
        for item, ranking in _guessed(items, rankings)
        if (ideal := precision_sum(item, sorted(item.gold, key=lambda w: -item.gold[w])))
    )


def swords_scores(items: Sequence[Item], predictions: Predictions) -> Scores:
    """F@10 in percent, summed over targets. Lenient first drops the words that nobody judged."""
    scores = {}
    for setting in ("lenient", "strict"):
        for standard in ("acceptable", "conceivable"):
            hits = made = wanted = 0
            for item, guesses in _guessed(items, predictions):
                gold = {
                    word
                    for word, accepted in item.gold.items()
                    if (accepted > 0.5 if standard == "acceptable" else accepted >= 0.1)
                }
                top = [word for word in guesses if setting == "strict" or word in item.gold][:10]
                hits += len(gold.intersection(top))
                made += len(top)
                wanted += min(10, len(gold))
            # The harmonic mean of hits / made and hits / wanted.
            scores[f"F@10 {setting} {standard}"] = 200 * hits / max(made + wanted, 1)
    return scores


def tsar_scores(items: Sequence[Item], predictions: Predictions) -> Scores:
    """Fractions, truncated to four places. A guess of the target itself is skipped."""
    guessed = [
        (item, [word for word in guesses if word != item.target])
        for item, guesses in _guessed(items, predictions)
    ]

    def potential(k: int) -> float:
        return fmean(_hits(item, guesses[:k]) > 0 for item, guesses in guessed)

    def mean_average_precision(k: int) -> float:
        return fmean(
            sum(
                _hits(item, guesses[:rank]) / rank
                for rank, word in enumerate(guesses[:k], 1)
                if word in item.gold
            )
            / k
            for item, guesses in guessed
        )

    def top_found(k: int) -> float:
        return fmean(not set(guesses[:k]).isdisjoint(_top(item)) for item, guesses in guessed)

    scores = {
        "ACC@1": potential(1),
        **{f"ACC@{k}@Top1": top_found(k) for k in (1, 2, 3)},
        **{f"MAP@{k}": mean_average_precision(k) for k in (3, 5, 10)},
        **{f"Potential@{k}": potential(k) for k in (3, 5, 10)},
    }
    return {name: math.floor(score * 10_000) / 10_000 for name, score in scores.items()}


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


def _mode_found(guessed: list[tuple[Item, list[str]]], k: int) -> float:
    """Over the items where one substitute has the most votes."""
    return _percent(
        any(top[0] in (word, word.replace("-", " ")) for word in guesses[:k])
        for item, guesses in guessed
        if _is_scored(item) and len(top := _top(item)) == 1
    )


def _percent(values: Iterable[float]) -> float:
    return 100 * fmean(list(values) or [0])


def _ranks(values: Sequence[float]) -> list[float]:
    """Ties share their mean rank."""
    ordered = np.sort(values)
    first, after = (np.searchsorted(ordered, values, side) for side in ("left", "right"))
    return [float(rank) for rank in (first + after) / 2]
