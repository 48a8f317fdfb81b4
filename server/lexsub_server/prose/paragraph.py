"""A paragraph as the model sees it, and the way back to the source."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import chain, pairwise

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
        for edit in chain.from_iterable(map(self._around_markup, edits)):
            if (mapped := self._source_edit(edit)) is None:
                return None
            result.append(mapped)
        if any(first.end > second.start for first, second in pairwise(result)):
            return None
        growth = sum(len(edit.text) - (edit.end - edit.start) for edit in result)
        room = self._clean.room
        return tuple(result) if room is None or growth <= room else None

    def _around_markup(self, edit: Edit) -> list[Edit]:
        """In "**consists** of", the substitute takes the first word's place, and the rest goes."""
        space = self.text.find(" ", edit.start, edit.end)
        if space < 0 or not edit.text or self.to_source(edit.start, edit.end):
            return [edit]
        return [Edit(edit.start, space, edit.text), Edit(space, edit.end, "")]

    def _source_edit(self, edit: Edit) -> Edit | None:
        if not edit.text:
            return self._deletion(edit.start, edit.end)
        span = self.to_source(edit.start, edit.end)
        if span is None or not _is_words(edit.text):
            return None
        text = self._spell(self._source, span[0], edit.text) if self._spell else edit.text
        if text is None:
            return None
        wrap = self._wrap_in(edit.start, edit.end)
        if wrap and " " in text:
            return Edit(*span, text.replace(" ", wrap, 1))
        # The wrap moves to the next space, unless what follows would be markup at a line's start.
        if wrap and self._is_plain(edit.end - 1, edit.end + 2, r". [^\W\d_]"):
            return Edit(span[0], self._clean.ends[edit.end], text + wrap)
        return Edit(*span, text)

    def _deletion(self, start: int, end: int) -> Edit | None:
        """Words go with one of their two spaces: the one whose loss spares markup and wraps."""
        gone = self.text[start:end]
        start, end = start + gone.startswith(" "), end - gone.endswith(" ")
        if gone == gone.strip() or not _is_words(self.text[start:end]):
            return None
        # Markup that touches the words would be left empty, or with a space on its inner side.
        stands_free = self._is_plain(start - 1, end + 1, " .+ ")
        spans = []
        has_own_space = stands_free or self._is_plain(start - 2, end, r"\w .+")
        if has_own_space and self._written(start - 1)[:1].isspace():  # <br> reads as a space too.
            spans.append((start - 1, end))
        if self._is_plain(start, end + 2, r".+ [^\W\d_]"):
            spans.append((start, end + 1))
        spans.sort(key=lambda span: bool(self._wrap_in(*span)))
        span = self.to_source(*spans[0]) if spans else None
        return span and Edit(*span, "")

    def _is_plain(self, start: int, end: int, pattern: str) -> bool:
        """Whether a span reads like this, with no markup inside."""
        return bool(self.to_source(start, end) and re.fullmatch(pattern, self.text[start:end]))

    def _wrap_in(self, start: int, end: int) -> str:
        """The span's first line break as it is written, with the next line's indent and leader."""
        gaps = (self._written(at) for at in range(start, end) if self.text[at] == " ")
        return next((gap for gap in gaps if "\n" in gap or "\r" in gap), "")

    def _written(self, at: int) -> str:
        return self._source[self._clean.starts[at] : self._clean.ends[at]]


def _is_words(text: str) -> bool:
    """Anything else might be markup in some format."""
    return text[:1].isalnum() and all(
        char in " -'’" or unicodedata.category(char)[0] in "LMN" for char in text
    )
