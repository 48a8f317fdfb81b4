"""Score the engine's substitutes, or a file of predictions, with the task's official metrics."""

import argparse
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from lexsub_engine import Engine, Request, Suggestion
from lexsub_server.arguments import add_model_options, parameters_from
from lexsub_server.bench import metrics, predictions, runs
from lexsub_server.bench.datasets import DATASETS, DataError, Dataset, Item, read_dataset
from lexsub_server.bench.metrics import Predictions, Scores
from lexsub_server.terminal import SetupProgress, with_progress

_SCORERS = {
    "semeval": metrics.semeval_scores,
    "swords": metrics.swords_scores,
    "tsar": metrics.tsar_scores,
}
_WRITERS = {
    "semeval": predictions.write_semeval,
    "swords": predictions.write_swords,
    "tsar": predictions.write_tsar,
}
_SWORDS_LIMIT = 50  # Its lenient setting takes the first ten that were judged.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_data_options(parser)
    runs.add_prediction_options(parser)
    add_model_options(parser)
    parser.add_argument(
        "--gap",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="in LS07 and CoInCo, also rank the given candidates: a second model run",
    )


def run(args: argparse.Namespace) -> int:
    dataset = DATASETS[args.name]
    split = args.split or dataset.splits[0]
    items = runs.sample(read_dataset(args.name, args.data, split), args.sample, args.seed)
    facts: dict[str, object] = {"benchmark": args.name, "split": split, "items": len(items)}
    if args.predictions:
        guesses, scores = _score_file(dataset, items, args.predictions)
        facts["predictions"] = str(args.predictions)
    else:
        save = runs.saver(args.output, f"{args.name}_{split}", _WRITERS[dataset.task])
        with SetupProgress() as progress:
            engine = Engine(
                args.method,
                items[0].lang,
                0,
                args.device,
                progress,
                parameters=parameters_from(args),
                stand_ins=args.stand_ins,
                cache=False,
            )
            facts |= {"method": args.method, "device": engine.load(items[0].lang)}
        with engine:
            started = time.perf_counter()
            guesses, stand_ins = guess_all(engine, dataset, with_progress(items, args.name))
            facts["seconds"] = round(time.perf_counter() - started, 1)
            facts |= {"stand-ins": "; ".join(stand_ins)} if stand_ins else {}
            save(guesses)
            scores = _SCORERS[dataset.task](items, guesses)
            if args.gap and dataset.task == "semeval":
                rankings = {item.key: _rank(engine, item) for item in with_progress(items, "GAP")}
                scores["GAP"] = metrics.gap(items, rankings)
    facts["answered"] = sum(bool(guesses.get(item.key)) for item in items)
    runs.report(args, facts, scores, places=4 if dataset.task == "tsar" else 2)
    return 0


def _score_file(dataset: Dataset, items: Sequence[Item], path: Path) -> tuple[Predictions, Scores]:
    score = _SCORERS[dataset.task]
    if dataset.task == "semeval":
        guesses, is_best_task = predictions.read_semeval(path)
        score = metrics.best_scores if is_best_task else score
    elif dataset.task == "swords":
        guesses = predictions.read_swords(path)
    else:
        guesses = predictions.read_tsar(path)
    if not any(item.key in guesses for item in items):
        raise DataError(f"{path} names none of this split's items")
    return guesses, score(items, guesses)


def guess_all(
    engine: Engine, dataset: Dataset, items: Iterable[Item]
) -> tuple[Predictions, list[str]]:
    """The predictions, and the stand-ins that made them."""
    guesses: dict[str, list[str]] = {}
    stand_ins: dict[str, None] = {}
    for item in items:
        request = Request(
            item.text,
            item.start,
            item.end,
            mode="simpler" if dataset.task == "tsar" else "synonym",
            limit=_SWORDS_LIMIT if dataset.task == "swords" else 10,
            pos=item.pos,
        )
        answer = engine.answer(request)
        guesses[item.key] = [_spelling(dataset, item, found) for found in answer.suggestions]
        stand_ins |= dict.fromkeys(answer.stand_ins)
    return guesses, list(stand_ins)


def _spelling(dataset: Dataset, item: Item, suggestion: Suggestion) -> str:
    """Gold is in lower case, even for a target that starts a sentence."""
    word, lemma = suggestion.word.lower(), suggestion.lemma.lower()
    if dataset.inflected_gold:
        return word
    # The gold of EASIER and SIMPLEX-PB is part lemmas and part inflected forms: either counts.
    return word if dataset.task == "tsar" and word in item.gold else lemma


def _rank(engine: Engine, item: Item) -> list[str]:
    request = Request(item.text, item.start, item.end, pos=item.pos)
    candidates = metrics.gap_candidates(item)
    return engine.rank(request, candidates) if candidates else []
