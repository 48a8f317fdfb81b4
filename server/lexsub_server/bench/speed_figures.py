"""What the parts of the speed benchmark share: their figures, and a clean start for each."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import cycle, islice
from tempfile import TemporaryDirectory
from unittest.mock import patch

from lexsub_server.bench.datasets import Item


@dataclass(frozen=True)
class Figure:
    """A measurement, and the one from the same run that it is judged by."""

    name: str
    value: float
    unit: str
    baseline: float
    baseline_name: str
    at_most: float | None = None
    """The target for the ratio of the two."""

    @property
    def ratio(self) -> float:
        return self.value / self.baseline

    @property
    def met(self) -> bool | None:
        return None if self.at_most is None else self.ratio <= self.at_most


def numbered(items: Sequence[Item], count: int) -> list[Item]:
    """The items over and over, each time with an opening that no cache has met."""
    result = []
    for number, item in enumerate(islice(cycle(items), count)):
        opening = f"On page {number}, as it says there, "
        start, end = len(opening) + item.start, len(opening) + item.end
        result.append(replace(item, text=opening + item.text, start=start, end=end))
    return result


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


@contextmanager
def empty_folder(variable: str) -> Iterator[str]:
    """Names it in the environment of this process and of those that it starts."""
    with (
        TemporaryDirectory(prefix="lexsub-", ignore_cleanup_errors=True) as folder,
        patch.dict(os.environ, {variable: folder}),
    ):
        yield folder


@contextmanager
def empty_cache() -> Iterator[str]:
    """A first request then misses the cache and pays for writing to it, as a user's does."""
    with empty_folder("LEXSUB_CACHE_DIR") as folder:
        yield folder
