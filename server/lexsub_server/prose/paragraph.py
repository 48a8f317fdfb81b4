"""A paragraph as the model sees it, and the way back to the source."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable

from lexsub_engine.types import Edit
from lexsub_server.prose.mapped import OPAQUE, Mapped, Span

# The model reads it as some name or symbol, and it parts an article from the next word.
PLACEHOLDER = "X"

Speller = Callable[[str, int, str], str | None]
"""Given the source and an offset, writes a word as the format needs it there, if it can."""


class Paragraph:
    """Clean text, valid until the document's next edit. `start` and `end` are source offsets."""

    def __init__(self, clean: Mapped, source: str, spell: Speller | None = None) -> None:
        self.text = clean.text.replace(OPAQUE, PLACEHOLDER)
        self.start, self.end = clean.extent
        self._clean = clean
        self._source = source
        self._spell = spell

    def __repr__(self) -> str:
        return f"Paragraph({self.start}, {self.end}, {self.text!r})"

    def from_source(self, start: int, end: int) -> Span | None:
        """A selection or cursor in the clean text. None in markup, or on a placeholder."""
        clean = self._clean
        first = bisect_right(clean.ends, start)
        if start == end:
            if first < len(clean.text) and clean.starts[first] <= start:
                return None if clean.text[first] == OPAQUE else (first, first)
            follows_prose = first and clean.ends[first - 1] == start
            return (first, first) if follows_prose and clean.text[first - 1] != OPAQUE else None
        last = bisect_left(clean.starts, end)
        if first >= last or start < self.start or OPAQUE in clean.text[first:last]:
            return None
        return None if self._source[self.end : end].strip() else (first, last)

    def to_source(self, start: int, end: int) -> Span | None:
        """Where a span of the clean text is written. None across markup or a placeholder."""
        clean = self._clean
        if not 0 <= start < end <= len(clean.text) or OPAQUE in clean.text[start:end]:
            return None
        return (clean.starts[start], clean.ends[end - 1]) if clean.is_unbroken(start, end) else None

    def source_edits(self, edits: Iterable[Edit]) -> tuple[Edit, ...] | None:
        """A suggestion's edits as edits of the source. None unless all of them are safe."""
        result = []
        for edit in edits:
            if (mapped := self._source_edit(edit)) is None:
                return None
            result.append(mapped)
        growth = sum(len(edit.text) - (edit.end - edit.start) for edit in result)
        room = self._clean.room
        return tuple(result) if room is None or growth <= room else None

    def _source_edit(self, edit: Edit) -> Edit | None:
        span = self.to_source(edit.start, edit.end)
        if span is None or not _is_words(edit.text):
            return None
        start, end = span
        text = self._spell(self._source, start, edit.text) if self._spell else edit.text
        if text is None:
            return None
        # A phrase keeps its hard wrap where the substitute has a space to hold it.
        for space in re.finditer(" ", self.text[edit.start : edit.end]):
            at = edit.start + space.start()
            gap = self._source[self._clean.starts[at] : self._clean.ends[at]]
            if "\n" in gap or "\r" in gap:
                return Edit(start, end, text.replace(" ", gap, 1))
        return Edit(start, end, text)


def _is_words(text: str) -> bool:
    """Anything else might be markup in some format."""
    return text[:1].isalnum() and all(
        char in " -'’" or unicodedata.category(char)[0] in "LMN" for char in text
    )
