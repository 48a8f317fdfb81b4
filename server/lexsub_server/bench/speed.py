"""Measure time and memory on the CPU, each beside its baseline from the same run and its target.

Sentences come from the TSAR-2022 test sets: 100 unless --sample says otherwise.
All parts together take about nine minutes on two cores.
"""

import argparse
import json
import os
from collections.abc import Callable
from dataclasses import asdict
from functools import cached_property
from statistics import median
from unittest.mock import patch

from lexsub_engine import Engine
from lexsub_engine.languages import LANGUAGE_CODES
from lexsub_server.arguments import positive_integer
from lexsub_server.bench import runs, speed_baselines, speed_commands, speed_requests, speed_server
from lexsub_server.bench.datasets import DATASETS, DataError, Item, read_dataset
from lexsub_server.bench.speed_baselines import PipelineRun
from lexsub_server.bench.speed_figures import Figure, empty_cache, empty_folder
from lexsub_server.bench.speed_requests import WARM_UP
from lexsub_server.terminal import SetupProgress, print_table, warn

_SIZES = {
    "--lexsubdis-sample": (4, "sentences for LexSubDis's model calls"),
    "--starts": (3, "starts of each program"),
    "--files": (
        500,
        f"files to open and close, with {speed_server.REQUESTS_PER_FILE} requests each",
    ),
    "--idle-seconds": (10, "how long to watch the idle server"),
    "--lines": (40, "sentences in the smaller input of check and batch"),
}
_PIPELINE_SENTENCES = 10


class _Run:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.english = self._sentences(args.sentences)
        self.foreign = {
            lang: self._sentences(f"tsar-{lang}")
            for lang in LANGUAGE_CODES
            if lang != "en" and f"tsar-{lang}" in DATASETS and not args.english_only
        }

    def _sentences(self, name: str) -> list[Item]:
        """No sentence twice, so that none is in the cache."""
        items = list({item.text: item for item in read_dataset(name, self.args.data)}.values())
        if len(items) <= WARM_UP:
            raise DataError(f"{name} has too few sentences to time")
        return runs.sample(items, self.args.sample + WARM_UP, self.args.seed)

    @cached_property
    def pipeline(self) -> PipelineRun:
        """The first run may download. The others ask no hub, which would only slow them."""
        megabytes = speed_baselines.run_pipeline(self.english[:_PIPELINE_SENTENCES]).megabytes
        with patch.dict(os.environ, HF_HUB_OFFLINE="1"):
            starts = [speed_baselines.run_pipeline([item]) for item in self.first_items]
        return PipelineRun(median(start.seconds_to_first for start in starts), megabytes)

    @property
    def first_items(self) -> list[Item]:
        return self.english[: self.args.starts]


_PARTS: dict[str, Callable[[_Run], list[Figure]]] = {
    "start": lambda run: speed_commands.first_suggestion(
        run.first_items, run.pipeline.seconds_to_first
    ),
    "setup": lambda run: speed_commands.first_setup(
        ["en", *run.foreign][:2],  # Spanish and Portuguese share their models.
        run.pipeline.seconds_to_first,
    ),
    "cache": lambda run: speed_server.cached_requests(run.english),
    "memory": lambda run: speed_server.memory(
        run.english, run.args.files, run.args.idle_seconds, run.pipeline.megabytes
    ),
    "scaling": lambda run: speed_commands.scaling(run.english, run.args.lines),
    "requests": lambda run: speed_requests.beside_fill_mask(run.english, run.foreign),
    "lexsubdis": lambda run: speed_requests.beside_lexsubdis(
        run.english[: run.args.lexsubdis_sample]
    ),
}
_WITHOUT_BASELINE = {"cache", "scaling"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_data_options(parser)
    parser.set_defaults(sample=100)
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS, help="default: all")
    parser.add_argument(
        "--sentences",
        choices=("tsar-en", "ls07", "coinco"),
        default="tsar-en",
        help="the English data set; default: %(default)s",
    )
    parser.add_argument(
        "--english-only", action="store_true", help="do not time the other languages"
    )
    for option, (default, meaning) in _SIZES.items():
        help_ = f"{meaning}; default: {default}"
        parser.add_argument(option, type=positive_integer, default=default, metavar="N", help=help_)


def run(args: argparse.Namespace) -> int:
    if set(args.parts) - _WITHOUT_BASELINE:
        speed_baselines.require_transformers()
    measured = _Run(args)
    with SetupProgress() as progress, Engine(progress=progress) as engine:
        for lang in ("en", *measured.foreign):
            engine.setup(lang)
    figures = []
    # The user's word list and GPU play no part.
    with empty_folder("LEXSUB_CONFIG_DIR"), patch.dict(os.environ, CUDA_VISIBLE_DEVICES=""):
        try:
            for name in filter(args.parts.__contains__, _PARTS):
                warn(f"measuring: {name}")
                with empty_cache():
                    figures += _PARTS[name](measured)
        finally:  # Minutes of work survive an interruption.
            if figures:
                _report(figures, len(measured.english) - WARM_UP, args.json)
    return 0


def _report(figures: list[Figure], sentences: int, as_json: bool) -> None:
    if as_json:
        rows = [asdict(figure) | {"ratio": figure.ratio, "met": figure.met} for figure in figures]
        print(json.dumps({"sentences": sentences, "cores": os.cpu_count(), "figures": rows}))
        return
    print(f"{sentences} sentences, {os.cpu_count()} cores; fill-mask is {speed_baselines.MODEL}\n")
    print_table([("", "measured", "against", "ratio", "at most", ""), *map(_cells, figures)])


def _cells(figure: Figure) -> tuple[str, ...]:
    def amount(value: float) -> str:
        return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f} {figure.unit}"

    return (
        figure.name,
        amount(figure.value),
        f"{figure.baseline_name}, {amount(figure.baseline)}",
        f"{figure.ratio:.3g}",
        f"{figure.at_most:.3g}" if figure.at_most else "",
        {True: "met", False: "MISSED", None: ""}[figure.met],
    )
