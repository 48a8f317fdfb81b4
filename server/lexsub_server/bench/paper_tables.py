"""Rebuild a paper's table, with the published figures beside ours. An interrupted run resumes."""

import argparse
import json
import math
import operator
import time
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from lexsub_engine.errors import RequestError
from lexsub_engine.models.pretrained import Pretrained
from lexsub_engine.models.runtime import choose_runtime
from lexsub_engine.types import check_choice
from lexsub_server.arguments import add_paper_options, parameters_from
from lexsub_server.bench import runs, table_text
from lexsub_server.bench.datasets import DATASETS, Item, read_dataset
from lexsub_server.bench.intervals import estimate
from lexsub_server.bench.metrics import Credits
from lexsub_server.bench.outputs import Outputs
from lexsub_server.bench.paper_rows import RowRunner
from lexsub_server.terminal import SetupProgress

TABLES = tomllib.loads(Path(__file__).with_name("published.toml").read_text("utf-8"))
Table = Mapping[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_data_options(parser)
    parser.add_argument("--markdown", action="store_true", help="print the result as Markdown")
    parser.add_argument("--only", metavar="NAME", help="one of the table's data sets")
    parser.add_argument("--split", help="default: the paper's")
    parser.add_argument(
        "--work",
        type=Path,
        default=user_cache_path("lexsub") / "bench",
        metavar="DIR",
        help="where the models' outputs are kept; default: %(default)s",
    )
    add_paper_options(parser)


def run(args: argparse.Namespace) -> int:
    table = TABLES[args.name]
    args.method = table["method"]
    if args.only:
        check_choice("--only", args.only, tuple(table["datasets"]))
    split = args.split or table["split"]
    # All is read first, so that a missing file fails before the long run and not after it.
    whole = {
        name: read_dataset(name, args.data, split)
        for name in ([args.only] if args.only else table["datasets"])
    }
    rows = _parameters(table, parameters_from(args) or {})
    parts = []
    for name, all_items in whole.items():
        items = runs.sample(all_items, args.sample, args.seed)
        credits, facts = _measure(table, items, rows, args)
        sampled = {"seed": args.seed} if len(items) < len(all_items) else {}
        parts.append(
            {"dataset": name, "split": split, "items": len(items), "of": len(all_items)}
            | sampled
            | facts
            | {"rows": _rows(table, name, credits)}
        )
    result = {"benchmark": args.name, "title": table["title"], "parts": parts}
    if args.json:
        print(json.dumps(result))
    else:
        table_text.show(result, args.markdown)
    return 0


def _parameters(table: Table, given: Mapping[str, Any]) -> dict[str, Mapping[str, Any]]:
    """A user's values hold for every row, but the table's subject is the rows' to set."""
    rows = {row["label"]: row["set"] for row in table["rows"] if "set" in row}
    for name in given:
        if all(name in own for own in rows.values()):
            raise RequestError(f"this table's rows each set {name}, so --set can't")
    return {label: {**table["set"], **given, **own} for label, own in rows.items()}


def _measure(
    table: Table, items: Sequence[Item], rows: Mapping[str, Any], args: argparse.Namespace
) -> tuple[dict[str, Credits], dict[str, Any]]:
    started, device = time.perf_counter(), choose_runtime(args.device).device
    with closing(Outputs(args.work)) as outputs, SetupProgress() as progress:
        runner = RowRunner(Pretrained(device, progress, outputs), args.stand_ins)
        if table["method"] == "lexsubdis":
            credits = runner.lexsubdis(items, rows, with_gap="GAP" in table["metrics"])
        else:
            credits = runner.presiuniv(items, rows)
    return credits, {
        "models": sorted(outputs.models),
        "stand_ins": list(runner.stand_ins),
        "parameters": parameters_from(args) or {},
        "device": device,
        "seconds": round(time.perf_counter() - started, 1),
        "model_seconds": round(sum(outputs.seconds.values()), 1),
        "passes": len(outputs.seconds),
        "passes_reused": len(outputs.seconds) - outputs.computed,
    }


def _rows(table: Table, dataset: str, credits: Mapping[str, Credits]) -> list[dict[str, Any]]:
    published = {row["label"]: row[dataset] for row in table["rows"] if dataset in row}
    scale = 1 if DATASETS[dataset].task == "tsar" else 100
    rows = []
    for row in table["rows"]:
        ours, theirs = credits.get(row["label"], {}), published.get(row["label"])
        if "minus" in row:
            first, second = row["minus"]
            ours = {m: _minus(credits[first][m], credits[second][m]) for m in table["metrics"]}
            theirs = _minus(published[first], published[second])
        if theirs is None:
            continue
        cells = {}
        for metric, figure in zip(table["metrics"], theirs, strict=True):
            measured = estimate(ours.get(metric, ()), scale)
            cells[metric] = {
                "ours": measured and measured.value,
                "interval": measured and [measured.low, measured.high],
                "published": None if math.isnan(figure) else round(figure, 4),
            }
        rows.append({"label": row["label"], "metrics": cells})
    return rows


def _minus(values: Sequence[float], others: Sequence[float]) -> list[float]:
    return list(map(operator.sub, values, others))
