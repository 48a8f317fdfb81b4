"""Text whose every character remembers where in the source it came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

OPAQUE = "\ufffc"
"""Stands for something that takes a word's place but is not one: code, maths, a citation."""

Span = tuple[int, int]
Change = tuple[int, int, str]
"""A span, and the one character that it reads as, or none."""


@dataclass(frozen=True)
class Mapped:
    """Where one character does not end at the next one's start, markup lies between them."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    extent: Span
    """The source that this stands for, with the markup at its edges."""
    room: int | None = None
    """By how many characters the source may grow, where the layout limits that."""

    @classmethod
    def of(cls, text: str, offset: int = 0) -> "Mapped":
        end = offset + len(text)
        return cls(text, range(offset, end), range(offset + 1, end + 1), (offset, end))

    def cut(self, start: int, end: int) -> "Mapped":
        starts, ends = self.starts[start:end], self.ends[start:end]
        extent = (starts[0], ends[-1]) if starts else (self.extent[0], self.extent[0])
        return Mapped(self.text[start:end], starts, ends, extent)

    def lines(self, spans: Sequence[Span]) -> "Mapped":
        """Joins lines, each line break standing for the indent and leaders around it too."""
        first = spans[0][0]
        wraps = ((end - first, start - first, "\n") for (_, end), (start, _) in pairwise(spans))
        return self.cut(first, spans[-1][1]).rewrite(wraps)

    def is_unbroken(self, start: int, end: int) -> bool:
        return all(self.ends[at] == self.starts[at + 1] for at in range(start, end - 1))

    def rewrite(self, changes: Iterable[Change]) -> "Mapped":
        """Changes come in text order. One that starts inside an earlier one is passed over."""
        pieces: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for start, end, reading in changes:
            if start < done or start == end:
                continue
            pieces += self.text[done:start], reading
            starts += self.starts[done:start]
            ends += self.ends[done:start]
            if reading:
                # Markup that was inside the span must still show as a gap.
                whole = reading == OPAQUE or self.is_unbroken(start, end)
                starts.append(self.starts[start] if whole else self.ends[end - 1])
                ends.append(self.ends[end - 1])
            done = end
        if not pieces:
            return self
        starts += self.starts[done:]
        ends += self.ends[done:]
        return replace(self, text="".join(pieces) + self.text[done:], starts=starts, ends=ends)

    def sub(self, pattern: re.Pattern[str], reading: str) -> "Mapped":
        return self.rewrite((*match.span(), reading) for match in pattern.finditer(self.text))
