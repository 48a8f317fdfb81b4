"""Writing to a terminal: messages and progress go to stderr, and users' text stays text."""

import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any, Self, TypeVar

T = TypeVar("T")

_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_LOG_SECONDS = 10.0


def printable(text: str) -> str:
    """Escapes what would move the cursor, start a line or reorder the text."""
    return "".join(
        ascii(character)[1:-1]
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _BIDI_CONTROLS
        else character
        for character in text
    )


def warn(message: str) -> None:
    print(f"lexsub: {printable(message)}", file=sys.stderr)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def with_progress(items: Iterable[T], name: str) -> Iterator[T]:
    """Short work shows nothing, and a log file gets a whole line now and then."""
    from tqdm import tqdm

    if sys.stderr.isatty():
        yield from tqdm(items, desc=name, mininterval=0.5, delay=0.5, leave=False)
        return
    total = len(items) if isinstance(items, Sized) else 0
    began = logged_at = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if (now := time.monotonic()) - logged_at >= _LOG_SECONDS:
            logged_at = now
            warn(tqdm.format_meter(done, total, now - began, ncols=0, prefix=name))


class SetupProgress:
    """Shows each step of set-up: as a bar in a terminal, elsewhere as an occasional line."""

    def __init__(self) -> None:
        self._step: str | None = None
        self._bar: Any = None
        self._logged_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end_bar()

    def __call__(self, step: str, fraction: float | None) -> None:
        is_new, self._step = step != self._step, step
        if is_new:
            self._end_bar()
        if fraction is not None and sys.stderr.isatty():
            from tqdm import tqdm

            if self._bar is None:
                self._bar = tqdm(desc=step, total=1, bar_format="{l_bar}{bar}| {elapsed}")
            self._bar.update(min(fraction, 1) - self._bar.n)
        elif is_new or time.monotonic() - self._logged_at > _LOG_SECONDS:
            self._logged_at = time.monotonic()
            warn(f"{step}: {fraction:.0%}" if fraction else step)

    def _end_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
