"""How often the first suggestion shown is right, at each threshold, by SWORDS's judges."""

import argparse
import json
from statistics import fmean

from lexsub_engine import Engine, Suggestion
from lexsub_engine.suggestions import DEFAULT_MIN_SCORE
from lexsub_server.bench import runs
from lexsub_server.bench.datasets import Item, read_dataset
from lexsub_server.bench.metrics import is_acceptable, is_conceivable
from lexsub_server.terminal import SetupProgress, print_table, with_progress

_THRESHOLDS = sorted({0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, DEFAULT_MIN_SCORE})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_data_options(parser)
    parser.add_argument("--split", default="held-out", help="default: documents not trained on")
    parser.add_argument("--method", choices=("best", "fast"), default="best")


def run(args: argparse.Namespace) -> int:
    items = runs.sample(read_dataset("swords", args.data, args.split), args.sample, args.seed)
    with SetupProgress() as progress, Engine(args.method, "en", 0, progress=progress) as engine:
        answers = [
            (item, engine.suggest(item.text, item.start, item.end))
            for item in with_progress(items, "swords")
        ]
    curve = [point for threshold in _THRESHOLDS if (point := _point(answers, threshold))]
    if args.json:
        print(json.dumps({"split": args.split, "items": len(items), "curve": curve}))
    elif curve:
        print_table([[*curve[0]], *([f"{value:g}" for value in row.values()] for row in curve)])
    return 0


def _point(answers: list[tuple[Item, list[Suggestion]]], threshold: float) -> dict[str, float]:
    """In percent. A word that nobody judged counts as wrong, but for the figures "of judged"."""
    lists = [(item, [s for s in found if s.score >= threshold]) for item, found in answers]
    if not (shown := [(item, found) for item, found in lists if found]):
        return {}
    verdicts = [item.gold.get(found[0].lemma) for item, found in shown]
    judged = [share for share in verdicts if share is not None] or [0]
    figures = {
        "shown": 100 * len(shown) / len(answers),
        "acceptable": 100 * fmean(is_acceptable(share or 0) for share in verdicts),
        "conceivable": 100 * fmean(is_conceivable(share or 0) for share in verdicts),
        "unjudged": 100 * fmean(share is None for share in verdicts),
        "acceptable of judged": 100 * fmean(map(is_acceptable, judged)),
        "conceivable of judged": 100 * fmean(map(is_conceivable, judged)),
        "words a list": fmean(len(found) for _, found in shown),
    }
    return {"threshold": threshold} | {name: round(value, 1) for name, value in figures.items()}
