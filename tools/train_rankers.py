"""Trains the rankers of `fast` and `best` on the features that the shipped runtime produces.

The languages are trained together, so that what English's many examples teach serves all.
"""

import argparse
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor
from tqdm import tqdm

from lexsub_engine.analysis import NothingToSuggest
from lexsub_engine.languages import LANGUAGE_CODES, LANGUAGES
from lexsub_engine.lexicon import Floats, Lexicon, Rows
from lexsub_engine.methods import LEADERS, Stages
from lexsub_engine.models import store
from lexsub_engine.stages.candidates import POOL_SIZE
from lexsub_engine.stages.features import as_matrix
from lexsub_engine.stages.reread import likeness_features
from lexsub_engine.target import Target
from lexsub_engine.types import Method
from tools.examples import FULL_GAIN, Example, training_examples
from tools.networks import Ensemble, Inputs, fit
from tools.remembering import RememberingRuntime, RememberingStages

T = TypeVar("T")

# A word known to be wrong, and more so an opposite, must lose by a margin.
_WRONG_MARGIN, _OPPOSITE_MARGIN = 1.0, 2.5
_POINTWISE_WEIGHT = 0.3
_PUBLISHED_WEIGHT = 2.0
_MAX_ACCEPTANCE = 0.9
_EPOCHS = 8


@dataclass(frozen=True)
class Pool:
    """An example's candidates, one to a row."""

    example: Example
    target: Target
    form: int
    forms: Rows
    lemmas: list[str]
    names: list[str]
    features: Floats


@cache
def _stages(lang: str, folder: Path) -> Stages:
    threadpool_limits(1)
    return RememberingStages(LANGUAGES[lang], RememberingRuntime(folder, threads=1))


def describe(folder: Path, example: Example) -> Pool | None:
    stages = _stages(example.lang, folder)
    try:
        analysis = stages.analyse(example.request)
        forms = stages.pool(analysis)
    except NothingToSuggest:
        return None
    # Labels for one word say nothing of the phrase that it has grown to.
    if len(forms) < POOL_SIZE or analysis.target.written != example.target:
        return None
    features = stages.describe(analysis, forms)
    lemmas = [stages.lexicon.lemma(entry) for entry in stages.lexicon.form_entry[forms]]
    matrix = as_matrix(features, len(forms))
    return Pool(example, analysis.target, analysis.reading.form, forms, lemmas, [*features], matrix)


def reread(folder: Path, pool: Pool) -> Pool:
    likeness = _stages(pool.example.lang, folder).likeness(pool.target, pool.form, pool.forms)
    added = likeness_features(likeness, pool.features[:, pool.names.index("sense")])
    features = np.hstack([pool.features, as_matrix(added, len(pool.forms))])
    return replace(pool, names=[*pool.names, *added], features=features)


def leaders(pool: Pool, logits: Floats) -> Pool:
    rows = np.argsort(-logits, kind="stable")[:LEADERS]
    lemmas = [pool.lemmas[row] for row in rows]
    return replace(pool, forms=pool.forms[rows], lemmas=lemmas, features=pool.features[rows])


def inputs_of(pools: Sequence[Pool], languages: Sequence[str]) -> Inputs:
    language = np.array([languages.index(pool.example.lang) for pool in pools])
    flags = np.eye(len(languages), dtype=np.float32)[language, None].repeat(len(pools[0].forms), 1)
    features = np.concatenate([np.stack([pool.features for pool in pools]), flags], axis=2)
    lexicons = [Lexicon(LANGUAGES[lang].pack) for lang in languages]
    vectors = [lexicon.vectors(np.arange(len(lexicon.entry_class))) for lexicon in lexicons]
    starts = np.cumsum([0, *map(len, vectors)])
    words = [
        starts[at] + lexicons[at].form_entry[np.append(pool.form, pool.forms)]
        for at, pool in zip(language, pools, strict=True)
    ]
    return Inputs(*map(torch.as_tensor, (features, language, np.array(words), np.vstack(vectors))))


def train(pools: Sequence[Pool], languages: Sequence[str], method: Method) -> Ensemble:
    """A softmax over each list learns the order, and a sigmoid for each word the score's scale."""
    gains = torch.tensor([[p.example.gains.get(w, 0.0) for w in p.lemmas] for p in pools])
    margins = torch.tensor([[_margin(p.example, word) for word in p.lemmas] for p in pools])
    shares = gains / gains.sum(dim=1, keepdim=True).clamp(min=1e-6)
    fits = (gains / FULL_GAIN).sqrt().clamp(max=_MAX_ACCEPTANCE)

    weights = torch.tensor([_PUBLISHED_WEIGHT if p.example.is_published else 1 for p in pools])

    def loss(logits: Tensor, batch: Tensor) -> Tensor:
        logits = logits + margins[batch]
        listwise = -shares[batch] * logits.log_softmax(dim=-1)
        pointwise = torch.nn.functional.softplus(logits) - fits[batch] * logits
        return (weights[batch] * (listwise + _POINTWISE_WEIGHT * pointwise).sum(dim=-1)).mean()

    members = 2 if method == "fast" else 5
    return fit(inputs_of(pools, languages), loss, (48, 24), _EPOCHS, members)


def _margin(example: Example, lemma: str) -> float:
    if lemma in example.opposite:
        return _OPPOSITE_MARGIN
    # Where all that the ranker offered was judged, a margin would only shift the scale.
    return _WRONG_MARGIN * (lemma in example.wrong and not example.source.endswith("judged"))


def logits_of(network: Ensemble, pools: Sequence[Pool], languages: Sequence[str]) -> Floats:
    with torch.no_grad():
        inputs, batches = inputs_of(pools, languages), torch.split(torch.arange(len(pools)), 256)
        return np.concatenate([network(inputs, batch).mean(dim=0).numpy() for batch in batches])


def report(method: Method, ranked: Iterable[Pool]) -> None:
    results: dict[str, list[tuple[float, ...]]] = {}
    for pool in ranked:
        gains = [pool.example.gains.get(lemma, 0) for lemma in pool.lemmas[:10]]
        total = sum(pool.example.gains.values()) or 1
        opposed = not pool.example.opposite.isdisjoint(pool.lemmas[:3])
        row = gains[0] > 0, gains[0] / total, sum(gains) / total, opposed
        results.setdefault(pool.example.source, []).append(row)
    for source, rows in results.items():
        first, best, oot, opposite = 100 * np.mean(rows, axis=0)
        print(
            f"{method} {source} ({len(rows)}): P@1 {first:.1f}, best {best:.1f}, oot {oot:.1f}, "
            f"an opposite in the first three {opposite:.1f}"
        )


def _in_parallel(work: Callable[[T], Pool | None], items: Sequence[T], label: str) -> list[Pool]:
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as executor:
        done = executor.map(work, items, chunksize=25)
        return [pool for pool in tqdm(done, label, len(items), mininterval=5) if pool]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the benchmarks' folder")
    parser.add_argument("--cache", type=Path, required=True, help="keeps the encoders' results")
    parser.add_argument(
        "--validate", action="store_true", help="report on a fifth of the lemmas, and save nothing"
    )
    args = parser.parse_args()
    torch.set_num_threads(1)
    languages = LANGUAGE_CODES
    for lang in languages:
        store.prepare(lang)
    examples = [example for lang in languages for example in training_examples(lang, args.data)]
    pools = _in_parallel(partial(describe, args.cache), examples, "Describing")
    for method in ("fast", "best"):
        if method == "best":
            pools = _in_parallel(partial(reread, args.cache), pools, "Reading again")
        seen = [pool for pool in pools if not (args.validate and pool.example.is_held_out)]
        network = train(seen, languages, method)
        pools = list(map(leaders, pools, logits_of(network, pools, languages)))
        if args.validate:
            report(method, (pool for pool in pools if pool.example.is_held_out))
            continue
        for at, lang in enumerate(languages):
            network.save(LANGUAGES[lang].ranker(method), pools[0].names, at)


if __name__ == "__main__":
    main()
