"""Whole runs of the `lexsub` command: its start, its set-up, and ten times the input."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from lexsub_engine import LexsubError
from lexsub_server.bench.datasets import Item
from lexsub_server.bench.speed_figures import (
    Figure,
    empty_cache,
    empty_folder,
    numbered,
    seconds_of,
)
from lexsub_server.bench.speed_server import started_server


def first_suggestion(items: Sequence[Item], pipeline_seconds: float) -> list[Figure]:
    """One start for each item. The command's time includes its exit."""
    command = median(_seconds_of_command("batch", _as_requests([item])) for item in items)
    server = median(map(_seconds_to_first_action, items))
    return [
        Figure("start to first suggestion", command, "s", pipeline_seconds, "fill-mask", 1 / 3),
        Figure("server's start to first code action", server, "s", pipeline_seconds, "fill-mask"),
    ]


def first_setup(languages: Sequence[str], pipeline_seconds: float) -> list[Figure]:
    """The published files are in Hugging Face's cache by now, so nothing is downloaded."""
    figures = []
    for lang in languages:
        with empty_folder("LEXSUB_MODELS_DIR"):
            seconds = seconds_of(_lexsub, "setup", lang)
        figures.append(Figure(f"set-up, {lang}", seconds, "s", pipeline_seconds, "fill-mask", 5))
    return figures


def scaling(items: Sequence[Item], size: int) -> list[Figure]:
    """The larger input has the same sentences, numbered.

    Start-up hides much in a short run, so the ratio without it is given too.
    """
    figures = []
    for command, write in (("check", _as_prose), ("batch", _as_requests)):
        start, small, large = (
            _seconds_of_command(command, write(numbered(items[:size], count)))
            for count in (1, size, 10 * size)
        )
        name = f"{command}, {10 * size} sentences"
        figures.append(Figure(name, large, "s", small, f"{size} sentences", 11))
        if small > start:
            net = replace(figures[-1], value=large - start, baseline=small - start, at_most=None)
            figures.append(replace(net, name=f"{name}, less start-up"))
    return figures


def _as_prose(items: Sequence[Item]) -> str:
    return "\n\n".join(item.text for item in items)


def _as_requests(items: Sequence[Item]) -> str:
    requests = ({"text": item.text, "start": item.start, "end": item.end} for item in items)
    return "".join(json.dumps(request) + "\n" for request in requests)


def _seconds_of_command(command: str, content: str) -> float:
    with empty_cache() as folder:
        path = Path(folder, "input.txt")
        path.write_text(content, "utf-8")
        return seconds_of(_lexsub, command, str(path))


def _seconds_to_first_action(item: Item) -> float:
    started = time.perf_counter()
    with empty_cache(), started_server(item):
        return time.perf_counter() - started


def _lexsub(*arguments: str) -> None:
    command = [sys.executable, "-P", "-m", "lexsub_server", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    found_hard_words = arguments[0] == "check" and result.returncode == 1 and result.stdout
    if result.returncode and not found_hard_words:
        reason = result.stderr.strip().rpartition("\n")[2].removeprefix("lexsub: ")
        raise LexsubError(f"lexsub {arguments[0]} failed: {reason}")
