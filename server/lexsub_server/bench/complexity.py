"""Compare the difficulty score, or a file of `id,score` lines, with people's ratings."""

import argparse

from lexsub_engine import Engine
from lexsub_server.bench import metrics, predictions, runs
from lexsub_server.bench.datasets import DataError, read_complexity
from lexsub_server.terminal import SetupProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_data_options(parser)
    runs.add_prediction_options(parser)
    parser.add_argument("--mlsp", metavar="LANG", help="use MLSP 2024's trial set, not CompLex")


def run(args: argparse.Namespace) -> int:
    name = f"mlsp-{args.mlsp}" if args.mlsp else "complex"
    split = args.split or ("trial" if args.mlsp else "test")
    words = runs.sample(read_complexity(name, args.data, split), args.sample, args.seed)
    if not words:
        raise DataError(f"the files of {name} under {args.data} hold no items")
    if args.predictions:
        scores = predictions.read_complexity_predictions(args.predictions)
        if missing := [word.id for word in words if word.id not in scores]:
            raise DataError(f"{args.predictions} lacks {len(missing)} items, such as {missing[0]}")
    else:
        save = runs.saver(args.output, f"{name}_{split}", predictions.write_complexity)
        with SetupProgress() as progress, Engine(progress=progress) as engine:
            scores = {word.id: engine.difficulty(word.word, word.lang) for word in words}
        save(scores)
    result = metrics.complexity_scores([w.complexity for w in words], [scores[w.id] for w in words])
    runs.report(args, {"benchmark": name, "split": split, "items": len(words)}, result, places=4)
    return 0
