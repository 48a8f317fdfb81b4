"""Plot the quality of each method's first suggestion against the time that a request takes."""

import argparse
import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any, get_args

from lexsub_engine import Engine, LexsubError
from lexsub_engine.types import PAPER_METHODS, Method
from lexsub_server.arguments import add_paper_options, parameters_from, positive_integer
from lexsub_server.bench import metrics, runs
from lexsub_server.bench.datasets import DATASETS, Item, read_dataset
from lexsub_server.bench.intervals import estimate
from lexsub_server.bench.substitution import guess_all
from lexsub_server.terminal import SetupProgress, print_table, warn, with_progress

Point = Mapping[str, Any]

_SLOW: Method = "lexsubdis"
_WARM_UP = "It was an enormous gain.", 10, 18


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_data_options(parser)
    parser.set_defaults(sample=200)
    parser.add_argument(
        "--slow-sample",
        type=positive_integer,
        default=40,
        metavar="N",
        help=f"how many of those items {_SLOW} gets; default: %(default)s",
    )
    parser.add_argument(
        "--dataset", choices=("ls07", "coinco", "tsar-en"), default="ls07", help="default: ls07"
    )
    parser.add_argument(
        "--output", type=_image, required=True, metavar="FILE", help="an .svg, .png or .pdf file"
    )
    add_paper_options(parser)


def run(args: argparse.Namespace) -> int:
    if not find_spec("matplotlib"):
        raise LexsubError("the plot needs lexsub's `papers` extra")
    items = runs.sample(read_dataset(args.dataset, args.data), args.sample, args.seed)
    parameters = _parameters(args.parameters)
    # The papers' come first, as they are the ones that can lack a model.
    methods: Sequence[Method] = get_args(Method)[::-1]
    points = [_measure(method, parameters.get(method), items, args) for method in methods][::-1]
    _draw(points, f"{args.dataset}, test split", args.output)
    warn(f"wrote {args.output}")
    if args.json:
        print(json.dumps({"dataset": args.dataset, "seed": args.seed, "methods": points}))
    else:
        header = ("method", "items", "P@1", "95% interval", "median ms", "device", "stand-ins")
        print_table([header, *map(_row, points)])
    return 0


def _image(name: str) -> Path:
    path = Path(name)
    if path.suffix.lower() not in (".svg", ".png", ".pdf") or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"{name} is not an .svg, .png or .pdf in a folder")
    return path


def _parameters(assignments: Sequence[tuple[str, str]]) -> dict[str, dict[str, Any] | None]:
    """With two papers in one run, a name is written METHOD.NAME."""
    given: dict[str, list[tuple[str, str]]] = {method: [] for method in PAPER_METHODS}
    for qualified, value in assignments:
        method, _, name = qualified.partition(".")
        if method not in given:
            raise LexsubError(f"here --set takes {' or '.join(f'{m}.NAME' for m in given)}")
        given[method].append((name, value))
    return {
        method: parameters_from(argparse.Namespace(method=method, parameters=own))
        for method, own in given.items()
    }


def _measure(
    method: Method,
    parameters: Mapping[str, Any] | None,
    items: Sequence[Item],
    args: argparse.Namespace,
) -> Point:
    dataset = DATASETS[args.dataset]
    items = runs.sample(items, args.slow_sample if method == _SLOW else None, args.seed)
    milliseconds: list[float] = []
    options = {"parameters": parameters, "stand_ins": args.stand_ins, "cache": False}
    with SetupProgress() as bar, Engine(method, "en", 0, args.device, bar, **options) as engine:
        device = engine.load("en")
        engine.suggest(*_WARM_UP)
        timed = _timed(with_progress(items, method), milliseconds)
        guesses, stand_ins = guess_all(engine, dataset, timed)
    quality = estimate(metrics.semeval_credits(items, guesses)["P@1"], 100)
    assert quality  # Every item counts in P@1.
    return {
        "method": method,
        "items": len(items),
        "P@1": quality.value,
        "interval": [quality.low, quality.high],
        "median_ms": median(milliseconds),
        "device": device,
        "stand_ins": stand_ins,
    }


def _timed(items: Iterable[Item], milliseconds: list[float]) -> Iterator[Item]:
    """Notes how long the caller spends on each."""
    for item in items:
        started = time.perf_counter()
        yield item
        milliseconds.append(1000 * (time.perf_counter() - started))


def _row(point: Point) -> tuple[str, ...]:
    return (
        point["method"],
        str(point["items"]),
        f"{point['P@1']:.1f}",
        "{:.1f} to {:.1f}".format(*point["interval"]),
        f"{point['median_ms']:,.0f}",
        point["device"],
        "; ".join(point["stand_ins"]),
    )


def _draw(points: Sequence[Point], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for point, marker in zip(points, "osD^", strict=True):
        quality, (low, high) = point["P@1"], point["interval"]
        stand_ins = " with stand-ins" if point["stand_ins"] else ""
        axes.errorbar(
            point["median_ms"],
            quality,
            [[max(quality - low, 0)], [max(high - quality, 0)]],
            fmt=marker,
            capsize=4,
            label=f"{point['method']}{stand_ins}, {point['items']} items",
        )
    axes.set(
        title=title,
        xscale="log",
        xlabel=f"median milliseconds a request, on the {points[0]['device']}",
        ylabel="P@1, with its 95% interval",
        ylim=(0, 100),
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.3, which="both")
    axes.legend()
    figure.savefig(path, dpi=150)
