"""The language server and its worker, driven as an editor would: the cache, and memory."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from statistics import median

import psutil

from lexsub_server.bench.datasets import Item
from lexsub_server.bench.editor_client import Client, ServerError
from lexsub_server.bench.speed_figures import Figure, numbered, seconds_of
from lexsub_server.terminal import with_progress

REQUESTS_PER_FILE = 10
_SETTLING_SECONDS = 1


@contextmanager
def started_server(first: Item, **settings: object) -> Iterator[Client]:
    """One that has answered its first request."""
    with Client() as client:
        client.initialize_plainly(**settings)
        client.open_text("first", first.text)
        if not client.code_actions("first", 0, _column(first.text, first.start)):
            for shown in client.received["window/showMessage"]:
                raise ServerError(shown["message"].removeprefix("lexsub: "))
        yield client


def cached_requests(items: Sequence[Item]) -> list[Figure]:
    """All are asked once, and then again: so no memory of the last request can stand in."""
    first, *rest = items
    with started_server(first, hints=False) as client:
        for number, item in enumerate(rest):
            client.open_text(str(number), item.text)
        client.code_actions("first", 0, 0)  # By its answer, all are open.
        uncached, cached = (
            median(
                1000 * seconds_of(client.code_actions, str(n), 0, _column(item.text, item.start))
                for n, item in with_progress([*enumerate(rest)], name)
            )
            for name in ("uncached", "cached")
        )
    return [Figure("a cached code action", cached, "ms", uncached, "an uncached one", 0.1)]


def memory(items: Sequence[Item], files: int, idle_seconds: int, pipeline: float) -> list[Figure]:
    """Resident megabytes after each file, with the default settings; then the CPU at rest."""
    with started_server(items[0]) as client:
        server = psutil.Process(client.process.pid)
        sizes = []
        rest = "".join(f"\n\n{item.text}" for item in items)
        for number, item in enumerate(with_progress(numbered(items, files), "files")):
            client.open_text(str(number), item.text + rest, "markdown")
            for start in islice(cycle(_targets(item)), REQUESTS_PER_FILE):
                client.code_actions(str(number), 0, _column(item.text, start))
            client.close_text(str(number))
            sizes.append(sum(each.memory_info().rss for each in _family(server)) / 1e6)
        time.sleep(_SETTLING_SECONDS)
        before = _cpu_seconds(server)
        time.sleep(idle_seconds)
        busy = _cpu_seconds(server) - before
    requests = f"{files * REQUESTS_PER_FILE} requests, {files} files"
    return [
        Figure("memory, server and worker", max(sizes), "MB", pipeline, "fill-mask", 0.6),
        Figure(f"memory after {requests}", sizes[-1], "MB", sizes[files // 5], "a fifth in", 1.05),
        Figure("CPU when idle", busy, "s", idle_seconds, "the time", 0.005),
    ]


def _targets(item: Item) -> list[int]:
    """Its own and its longest other word. Later requests repeat these, and the cache answers."""
    others = [word for word in re.finditer(r"\b[a-z]+\b", item.text) if word.start() != item.start]
    return [item.start, max(others, key=lambda word: len(word[0])).start()]


def _column(line: str, offset: int) -> int:
    return len(line[:offset].encode("utf-16-le")) // 2


def _family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]


def _cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in _family(server))
