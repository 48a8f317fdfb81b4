"""Time uncached requests on the CPU beside the transformers fill-mask pipeline, in one run.

Sentences come from the TSAR-2022 test sets: 100 unless --sample says otherwise.
"""

import argparse
import json
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from lexsub_engine import Engine, LexsubError
from lexsub_engine.languages import LANGUAGE_CODES
from lexsub_engine.types import Method, Progress
from lexsub_server.bench import runs
from lexsub_server.bench.datasets import DATASETS, DataError, Item, read_dataset
from lexsub_server.terminal import SetupProgress, print_table, with_progress

BASELINE_MODEL = "FacebookAI/roberta-base"
_WARM_UP = 3
_IDLE_SECONDS = 0.1  # A runtime's threads spin after a call, and would slow the next one's.


@dataclass
class _Contender:
    name: str
    items: Sequence[Item]
    answer: Callable[[Item], object]
    compared_with: str
    milliseconds: list[float] = field(default_factory=list)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_data_options(parser)
    parser.set_defaults(sample=100)
    parser.add_argument(
        "--sentences",
        choices=("tsar-en", "ls07", "coinco"),
        default="tsar-en",
        help="the English data set; default: %(default)s",
    )
    parser.add_argument(
        "--english-only", action="store_true", help="do not time the other languages"
    )


def run(args: argparse.Namespace) -> int:
    others = [
        lang
        for lang in LANGUAGE_CODES
        if lang != "en" and f"tsar-{lang}" in DATASETS and not args.english_only
    ]
    english = _sentences(args.sentences, args.data, args.sample, args.seed)
    foreign = {
        lang: _sentences(f"tsar-{lang}", args.data, args.sample, args.seed) for lang in others
    }
    with SetupProgress() as progress:
        contenders = [
            _Contender("fill-mask", english, _fill_mask(), "fill-mask"),
            _Contender("fast", english, _lexsub("fast", "en", progress), "fill-mask"),
            _Contender("best", english, _lexsub("best", "en", progress), "fill-mask"),
            *(
                _Contender(f"best, {lang}", items, _lexsub("best", lang, progress), "best")
                for lang, items in foreign.items()
            ),
        ]
    _race(contenders)
    _report(contenders, args.json)
    return 0


def _sentences(name: str, data_dir: Path, size: int, seed: int) -> list[Item]:
    """No sentence twice, as the engine remembers its last target."""
    items = list({item.text: item for item in read_dataset(name, data_dir)}.values())
    if len(items) <= _WARM_UP:
        raise DataError(f"{name} has too few sentences to time")
    return runs.sample(items, size + _WARM_UP, seed)


def _fill_mask() -> Callable[[Item], object]:
    try:
        import torch  # noqa: F401
        import transformers
    except ImportError as error:
        raise LexsubError(
            "the speed benchmark needs torch and transformers: install lexsub with its gpu extra"
        ) from error
    fill = transformers.pipeline("fill-mask", model=BASELINE_MODEL, device="cpu")
    return lambda item: fill(f"{item.text[: item.start]}<mask>{item.text[item.end :]}", top_k=10)


def _lexsub(method: Method, lang: str, progress: Progress) -> Callable[[Item], object]:
    engine = Engine(method, lang, device="cpu", progress=progress)
    engine.load(lang)
    return lambda item: engine.suggest(item.text, item.start, item.end)


def _race(contenders: Sequence[_Contender]) -> None:
    """Takes turns, in a rotating order, so that a busy moment costs all of them alike."""
    for round_ in with_progress(range(min(len(c.items) for c in contenders)), "speed"):
        first = round_ % len(contenders)
        for contender in [*contenders[first:], *contenders[:first]]:
            time.sleep(_IDLE_SECONDS)
            started = time.perf_counter()
            contender.answer(contender.items[round_])
            if round_ >= _WARM_UP:
                contender.milliseconds.append(1000 * (time.perf_counter() - started))


def _report(contenders: Sequence[_Contender], as_json: bool) -> None:
    median = {c.name: float(np.median(c.milliseconds)) for c in contenders}
    timings = {
        c.name: {
            "median_ms": round(median[c.name], 1),
            "p95_ms": round(float(np.percentile(c.milliseconds, 95)), 1),
            "time_ratio": round(median[c.name] / median[c.compared_with], 2),
            "compared_with": c.compared_with,
            "median_words": float(np.median([len(item.text.split()) for item in c.items])),
        }
        for c in contenders
    }
    count = len(contenders[0].milliseconds)
    if as_json:
        print(json.dumps({"sentences": count, "cores": os.cpu_count(), "timings": timings}))
        return
    print(f"{count} sentences each, {os.cpu_count()} cores; fill-mask is {BASELINE_MODEL}\n")
    print_table(
        [("", "median ms", "p95 ms", "time ratio", "to", "words")]
        + [(name, *map(str, timing.values())) for name, timing in timings.items()]
    )
