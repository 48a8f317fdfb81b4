"""Time a code action through a real server, in a large file against a small one.

The large file is timed with hints off, while hints are being computed, and right after a
keystroke. The four take turns, each time on a sentence that the server has not been asked about.
"""

import argparse
import json
import os
import random
import statistics
import time
from collections import defaultdict
from dataclasses import dataclass

from lexsub_engine import Engine
from lexsub_server.arguments import positive_integer
from lexsub_server.bench.editor_client import Client, ServerError, cursor, document
from lexsub_server.bench.speed_figures import empty_cache
from lexsub_server.terminal import SetupProgress, print_table, with_progress

_TARGETS = (
    *("substantial", "considerable", "enormous", "significant", "modest", "sudden", "steady"),
    *("gradual", "dramatic", "remarkable", "slight", "rapid", "surprising", "noticeable"),
)
_OPENING = "In year {} the committee reported one "
_REST = (
    " rise in the cost of food.\n"
    "Its members will commence the {0} of {1} branches, and utilize {2} to\n"
    "ascertain whether the café’s prices are still sufficient for those who reside there.\n\n"
)
_IDLE_SECONDS = 0.15
_HINTS_UNDER_WAY_SECONDS = 0.8


@dataclass(frozen=True)
class _Format:
    heading: str
    emphasis: str
    symbol: str


_FORMATS = {
    "markdown": _Format("## Part {} 🙂\n\n```sh\nmake part\n```\n\n", "**review**", "`this_tool`"),
    "latex": _Format("\\section{{Part {} 🙂}}\n\\[ x^2 \\]\n\n", "\\emph{review}", "$f(x)$"),
    "plaintext": _Format("Part {} 🙂\n\n", "review", "this tool"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=_FORMATS, help="default: all")
    parser.add_argument(
        "--rounds", type=positive_integer, default=14, help="for each format; default: %(default)s"
    )
    parser.add_argument(
        "--kilobytes", type=positive_integer, default=1024, help="default: %(default)s"
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(args: argparse.Namespace) -> int:
    with SetupProgress() as progress, Engine(progress=progress) as engine:
        engine.setup("en")
    results = {}
    for language_id in [args.format] if args.format else _FORMATS:
        with empty_cache(), Client() as client:
            timings = _Run(client, language_id, args.kilobytes * 1024, args.rounds).measure()
        medians = {name: statistics.median(values) for name, values in timings.items()}
        results[language_id] = {
            name: {"median_ms": round(median, 1), "ratio": round(median / medians["small"], 2)}
            for name, median in medians.items()
        }
    if args.json:
        print(json.dumps({"kilobytes": args.kilobytes, "rounds": args.rounds, "timings": results}))
        return 0
    print(f"{args.kilobytes} KB, {args.rounds} rounds, {os.cpu_count()} cores\n")
    rows = [
        (f"{language_id}, {name}", *map(str, timing.values()))
        for language_id, timings in results.items()
        for name, timing in timings.items()
    ]
    print_table([("", "median ms", "to small"), *rows])
    return 0


class _Run:
    def __init__(self, client: Client, language_id: str, size: int, rounds: int) -> None:
        self._client = client
        self._language_id = language_id
        self._format = _FORMATS[language_id]
        self._rounds = rounds
        self._version = 0
        self._random = random.Random(0)
        self._lines: dict[str, list[int]] = defaultdict(list)
        """For each target, the lines of the large file that hold it and have not been used."""
        client.initialize_plainly(hints=False)
        client.open_text("large", self._large_text(size), language_id)

    def measure(self) -> dict[str, list[float]]:
        timings = defaultdict(list)
        for round_ in with_progress(range(self._rounds + 1), self._language_id):
            for name, milliseconds in self._round(round_).items():
                if round_:  # The first waits for the models.
                    timings[name].append(milliseconds)
        return timings

    def _round(self, number: int) -> dict[str, float]:
        target = _TARGETS[number % len(_TARGETS)]
        if len(self._lines[target]) < 3:
            raise ServerError("the file is too small for so many rounds")
        self._set_hints(False)
        self._client.open_text("small", self._paragraph(1000 + number, target), self._language_id)
        timings = {
            "small": self._time("small", 0, _IDLE_SECONDS),
            "quiet": self._time("large", self._lines[target].pop(), _IDLE_SECONDS),
        }
        self._client.close_text("small")
        self._set_hints(True)
        # A random pause, so that requests do not keep step with the hints' work.
        pause = _HINTS_UNDER_WAY_SECONDS + self._random.random() / 10
        for name, typing in (("during hints", False), ("after a keystroke", True)):
            timings[name] = self._time("large", self._lines[target].pop(), pause, typing=typing)
        return timings

    def _time(self, name: str, line: int, pause: float, *, typing: bool = False) -> float:
        time.sleep(pause)
        started = time.perf_counter()
        if typing:
            self._version += 1
            change = {"range": cursor(line + 2, 1000), "text": "."}
            self._client.notify(
                "textDocument/didChange",
                {
                    "textDocument": document(name) | {"version": self._version},
                    "contentChanges": [change],
                },
            )
        if not self._client.code_actions(name, line, len(_OPENING.format(1000)) + 2):
            raise ServerError(f"no code action on line {line + 1} of the {name} file")
        return 1000 * (time.perf_counter() - started)

    def _large_text(self, size: int) -> str:
        pieces: list[str] = []
        length = line = 0
        while length < size:
            number = len(pieces)
            target = _TARGETS[number % len(_TARGETS)]
            if number % 11 == 0:
                pieces.append(self._format.heading.format(number))
            else:
                pieces.append(self._paragraph(2000 + number, target))
                self._lines[target].append(line)
            length += len(pieces[-1].encode())
            line += pieces[-1].count("\n")
        for lines in self._lines.values():
            self._random.shuffle(lines)
        return "".join(pieces)

    def _paragraph(self, year: int, target: str) -> str:
        rest = _REST.format(self._format.emphasis, year, self._format.symbol)
        return _OPENING.format(year) + target + rest

    def _set_hints(self, hints: bool) -> None:
        settings = {"lexsub": {"hints": hints}}
        self._client.notify("workspace/didChangeConfiguration", {"settings": settings})
