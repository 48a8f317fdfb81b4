"""The time of one uncached request, in this process."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from lexsub_engine import Engine
from lexsub_engine.types import Method
from lexsub_server.bench import speed_baselines
from lexsub_server.bench.datasets import Item
from lexsub_server.bench.speed_figures import Figure, seconds_of
from lexsub_server.terminal import with_progress

WARM_UP = 3
_LONG_WORDS = 500
_LONG = f"best, {_LONG_WORDS} words"
_IDLE_SECONDS = 0.05  # A runtime's threads spin after a call, and would slow the next one's.

_Contender = tuple[Callable[[Item], object], Sequence[Item]]


def beside_fill_mask(english: list[Item], foreign: Mapping[str, list[Item]]) -> list[Figure]:
    with ExitStack() as engines:
        best = _lexsub(engines, "best", "en")
        contenders: dict[str, _Contender] = {
            "fill-mask": (speed_baselines.fill_mask(), english),
            "fast": (_lexsub(engines, "fast", "en"), english),
            "best": (best, english),
            _LONG: (best, [_lengthened(english, at) for at in range(len(english))]),
        }
        for lang, items in foreign.items():
            contenders[f"best, {lang}"] = (_lexsub(engines, "best", lang), items)
        times = _race(contenders, WARM_UP)
    median = {name: float(np.median(values)) for name, values in times.items()}

    def of_median(name: str, baseline: str, at_most: float) -> Figure:
        return Figure(name, median[name], "ms", median[baseline], baseline, at_most)

    def of_tail(name: str, at_most: float | None) -> Figure:
        tail = float(np.percentile(times[name], 95))
        return Figure(f"{name}, 95th percentile", tail, "ms", median[name], "its median", at_most)

    return [
        of_median("fast", "fill-mask", 1 / 3),
        of_median("best", "fill-mask", 2),
        of_tail("fill-mask", None),
        of_tail("fast", 2.5),
        of_tail("best", 2.5),
        of_median(_LONG, "best", 2.5),
        *(of_median(f"best, {lang}", "best", 1.5) for lang in foreign),
    ]


def beside_lexsubdis(items: list[Item]) -> list[Figure]:
    """Its calls take seconds, so they warm up on one word."""
    items = [replace(items[0], text=items[0].target, start=0, end=len(items[0].target)), *items]
    with ExitStack() as engines:
        calls = {"best": _lexsub(engines, "best", "en"), "paper": speed_baselines.lexsubdis_calls()}
        times = _race({name: (call, items) for name, call in calls.items()}, warm_up=1)
    best, paper = (float(np.median(times[name])) for name in calls)
    return [Figure("best, beside LexSubDis", best, "ms", paper, "its model calls", 1 / 20)]


def _lexsub(engines: ExitStack, method: Method, lang: str) -> Callable[[Item], object]:
    engine = engines.enter_context(Engine(method, lang, device="cpu"))
    engine.load(lang)
    return lambda item: engine.suggest(item.text, item.start, item.end)


def _lengthened(items: Sequence[Item], at: int) -> Item:
    """The item in the middle of one endless sentence, made of the other items' words."""
    item, others = items[at], [*items[at + 1 :], *items[:at]]
    words = cycle(re.findall(r"[^\W\d_]+", " ".join(other.text for other in others).lower()))
    unstopped = re.sub(r"[.!?…]", ",", item.text)
    left, right = unstopped[: item.start], unstopped[item.end :]
    count = max(_LONG_WORDS - len(item.text.split()), 0)
    left = " ".join([*islice(words, count // 2), left])
    right = " ".join([right, *islice(words, count - count // 2)])
    end = len(left) + len(item.target)
    return replace(item, text=f"{left}{item.target}{right}.", start=len(left), end=end)


def _race(contenders: Mapping[str, _Contender], warm_up: int) -> dict[str, list[float]]:
    """Milliseconds. They take turns, in a rotating order, so that a busy moment costs all alike."""
    names = list(contenders)
    times: dict[str, list[float]] = {name: [] for name in names}
    rounds = min(len(items) for _, items in contenders.values())
    for round_ in with_progress(range(rounds), "requests"):
        first = round_ % len(names)
        for name in names[first:] + names[:first]:
            answer, items = contenders[name]
            time.sleep(_IDLE_SECONDS)
            times[name].append(1000 * seconds_of(answer, items[round_]))
    return {name: values[warm_up:] for name, values in times.items()}
