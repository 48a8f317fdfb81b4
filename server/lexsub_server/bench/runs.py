"""What every benchmark run shares: its options, its sample and its report."""

import argparse
import json
import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from lexsub_server.arguments import positive_integer
from lexsub_server.terminal import print_table, warn

T = TypeVar("T")
P = TypeVar("P")


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        required=True,
        metavar="DIR",
        help="the data set's folder or its parent",
    )
    parser.add_argument("--sample", type=positive_integer, metavar="N", help="use N random items")
    parser.add_argument("--seed", type=int, default=0, help="of the sample; default: 0")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_prediction_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--split", help="default: the one that results are reported on")
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--predictions", type=Path, metavar="FILE", help="score this file, and run no model"
    )
    group.add_argument(
        "--output", type=Path, metavar="DIR", help="write predictions here, in the official format"
    )


def sample(items: Sequence[T], size: int | None, seed: int) -> list[T]:
    """In their original order."""
    if size is None or size >= len(items):
        return list(items)
    return [items[i] for i in sorted(random.Random(seed).sample(range(len(items)), size))]


def saver(
    folder: Path | None, stem: str, write: Callable[[Path, P], list[Path]]
) -> Callable[[P], None]:
    """Makes the folder now, so that a wrong one fails before the long run and not after it."""
    if folder:
        folder.mkdir(parents=True, exist_ok=True)

    def save(predictions: P) -> None:
        for path in write(folder / stem, predictions) if folder else ():
            warn(f"wrote {path}")

    return save


def report(
    args: argparse.Namespace, facts: Mapping[str, object], scores: Mapping[str, float], places: int
) -> None:
    facts = {**facts, **({"seed": args.seed} if args.sample else {})}
    if args.json:
        print(json.dumps({**facts, "metrics": scores}))
    else:
        print_table(
            [(name, str(fact)) for name, fact in facts.items()]
            + [("", "")]
            + [(name, f"{score:.{places}f}") for name, score in scores.items()]
        )
