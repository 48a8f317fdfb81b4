"""Finds a document's hard words a block at a time, and remembers them by the block's text.

Nothing here holds an offset in the document, so an edit cannot leave a range stale: a block that
has moved is found again by its text, and one that has changed is not found.
"""

from bisect import bisect_left
from collections.abc import AsyncIterator, Hashable
from dataclasses import dataclass, field

from lexsub_engine.errors import LexsubError
from lexsub_engine.types import Answer, ReadingLevel
from lexsub_server.lsp.documents import Document
from lexsub_server.lsp.models import Models
from lexsub_server.lsp.pacing import Pacer
from lexsub_server.prose import LanguageChooser
from lexsub_server.prose.offers import Hint, make_hints

MAX_FIXES = 3

_BlockKey = tuple[str, Hashable]
_ParagraphKey = tuple[str, str, ReadingLevel]


@dataclass
class _Analysis:
    hints: list[Hint] = field(default_factory=list)
    """Their offsets count from the start of the block."""
    paragraphs: list[_ParagraphKey] = field(default_factory=list)
    has_failed: bool = False
    """The worker died over it, so it is tried again after the next change."""


class HardWords:
    """Its coroutines must be cancelled when the document changes."""

    def __init__(self, document: Document, models: Models) -> None:
        self._document = document
        self._models = models
        self._pacer = Pacer()
        self._basis: Hashable = None
        self._blocks: dict[_BlockKey, _Analysis] = {}
        self._answers: dict[_ParagraphKey, list[Answer]] = {}

    def forget_blocks(self) -> None:
        """They are read again, but the engine is asked only about paragraphs that it has missed."""
        self._blocks.clear()

    def in_block_at(self, offset: int) -> tuple[int, list[Hint]]:
        """The block's start, and its hints if it has been analysed."""
        start, _, key = self._block_at(offset)
        return start, self._blocks[key].hints if key in self._blocks else []

    async def known(self) -> AsyncIterator[tuple[int, Hint]]:
        """Each hint so far, with its block's start."""
        async for start, key in self._walk():
            if analysis := self._blocks.get(key):
                for hint in analysis.hints:
                    yield start, hint

    async def analyse(self, language: str, level: ReadingLevel) -> AsyncIterator[bool]:
        """Does the new blocks, nearest to the user first. Says of each whether it has hints."""
        document = self._document
        chooser = LanguageChooser(document.prose, language)
        basis = (language, document.prose.declared_language, chooser.document_language(), level)
        if basis != self._basis:
            self._basis = basis
            self.forget_blocks()
        present = {start: key async for start, key in self._walk()}
        kept = self._blocks.keys() & present.values()
        self._blocks = {key: self._blocks[key] for key in kept if not self._blocks[key].has_failed}
        waiting = [start for start, key in present.items() if key not in self._blocks]
        while waiting:
            start = _pop_nearest(waiting, self._block_at(document.focus)[0])
            if (key := present[start]) not in self._blocks:
                self._blocks[key] = await self._analyse_block(start, chooser, level)
            yield bool(self._blocks[key].hints)
            await self._pacer.step()
        in_use = {key for analysis in self._blocks.values() for key in analysis.paragraphs}
        self._answers = {key: self._answers[key] for key in in_use & self._answers.keys()}

    async def _analyse_block(
        self, start: int, chooser: LanguageChooser, level: ReadingLevel
    ) -> _Analysis:
        analysis = _Analysis()
        for paragraph in self._document.prose.paragraphs_in_block(start):
            key = (paragraph.text, chooser.language_of(paragraph), level)
            if key[1] == chooser.document_language():  # A stray quotation starts no download.
                self._models.warm(key[1])
            if key not in self._answers and not await self._models.obstacle(key[1], asked=False):
                try:
                    self._answers[key] = await self._models.engine.ahard_words(*key)
                except LexsubError:
                    analysis.has_failed = True
            analysis.paragraphs.append(key)
            hints = make_hints(paragraph, self._answers.get(key, ()), MAX_FIXES)
            analysis.hints += (hint.moved(-start) for hint in hints)
            await self._pacer.step()
        return analysis

    async def _walk(self) -> AsyncIterator[tuple[int, _BlockKey]]:
        """The blocks that may hold prose."""
        offset = 0
        while offset < len(self._document.text):
            start, offset, key = self._block_at(offset)
            if key[1] is not None:
                yield start, key
            await self._pacer.step()

    def _block_at(self, offset: int) -> tuple[int, int, _BlockKey]:
        text = self._document.text
        if not text:
            return 0, 0, ("", None)
        start, end, reader = self._document.prose.block_at(min(offset, len(text) - 1))
        return start, end, (text[start:end], reader)


def _pop_nearest(starts: list[int], focus: int) -> int:
    at = bisect_left(starts, focus)
    if at == len(starts) or (at and focus - starts[at - 1] < starts[at] - focus):
        at -= 1
    return starts.pop(at)
