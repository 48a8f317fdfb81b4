"""Converts between offsets in code points and LSP positions, in any of LSP's encodings."""

import re
from bisect import bisect_left, bisect_right

from lsprotocol.types import Position, Range

# LSP ends a line with these alone, where `str.splitlines` also takes form feeds and U+2028.
_LINE_END = re.compile(r"\r\n?|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
"""Each position encoding's codec, and the bytes in one of its units."""


class LineIndex:
    def __init__(self, text: str, encoding: str) -> None:
        self._codec, self._unit = _CODECS[encoding]
        self._text = text
        self._starts = [0, *(found.end() for found in _LINE_END.finditer(text))]
        self._last = (0, 0)  # An offset and its column: many hints may share one endless line.

    def edit(self, start: int, end: int, new_text: str) -> None:
        """`new_text` is the whole text, now that the span has been replaced."""
        shift = len(new_text) - len(self._text)
        # The edit may join or part a CR and an LF, so one more character is read on each side.
        line_ends = _LINE_END.finditer(new_text, max(start - 1, 0), end + shift + 1)
        inside = [found.end() for found in line_ends if found.end() <= end + shift]
        after = [offset + shift for offset in self._starts[bisect_right(self._starts, end) :]]
        self._starts[bisect_left(self._starts, start, 1) :] = inside + after
        self._text = new_text
        self._last = (0, 0)

    def offset(self, position: Position) -> int:
        """A column past the line's end is its end; one inside a character is its start."""
        if position.line >= len(self._starts):
            return len(self._text)
        start = self._starts[position.line]
        end = self._starts[position.line + 1] if position.line + 1 < len(self._starts) else None
        head = self._text[start:end][: position.character].rstrip("\r\n")
        # No character is less than a unit wide, so only too many of them can have been taken.
        while (excess := self._width(head) - position.character) > 0:
            head = head[: -max(excess // 4, 1)]
        return start + len(head)

    def span(self, range_: Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range_.start), self.offset(range_.end)))
        return start, end

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset) - 1
        known, column = self._last
        if not self._starts[line] <= known <= offset:
            known, column = self._starts[line], 0
        column += self._width(self._text[known:offset])
        self._last = (offset, column)
        return Position(line, column)

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    def _width(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit
