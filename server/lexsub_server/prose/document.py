"""A document's prose, read only where it is asked for."""

from collections.abc import Iterator
from itertools import chain

from lexsub_server.prose.blocks import HEAD_LENGTH, BlockIndex, Reader
from lexsub_server.prose.formats import format_for
from lexsub_server.prose.mapped import Mapped
from lexsub_server.prose.paragraph import Paragraph
from lexsub_server.prose.tokens import clean_up


class Prose:
    """Offsets are code points of the source, end exclusive."""

    def __init__(self, source: str, language_id: str) -> None:
        self._format = format_for(language_id)
        self._index = BlockIndex(self._format.split)
        self._source = source
        self._text = _with_plain_newlines(source, 0, len(source))

    @property
    def source(self) -> str:
        return self._source

    @property
    def is_source_code(self) -> bool:
        return self._format.is_source_code

    @property
    def declared_language(self) -> str | None:
        """The ISO code that the front matter, babel or polyglossia gives."""
        find = self._format.declared_language
        return find(self._text[:HEAD_LENGTH]) if find else None

    def edit(self, start: int, end: int, text: str) -> None:
        self._source = "".join((self._source[:start], text, self._source[end:]))
        # The edit may join or part a CR and an LF, or move a BOM, so its neighbours are redone.
        before = max(start - 1, 0)
        patch = _with_plain_newlines(self._source, before, start + len(text) + 1)
        self._text = "".join((self._text[:before], patch, self._text[end + 1 :]))
        self._index.edit(before, end + 1, start - before + len(text) + 1)

    def paragraph_at(self, offset: int) -> Paragraph | None:
        """The innermost paragraph that holds the offset or ends at it."""
        for inside in (offset, offset - 1):
            if 0 <= inside < len(self._text):
                around = [p for p in self.paragraphs_in_block(inside) if p.start <= offset <= p.end]
                if around or self.block_at(inside)[0] < offset:
                    return min(around, key=lambda found: found.end - found.start, default=None)
        return None

    def paragraphs(self) -> Iterator[Paragraph]:
        """Lazy, in the order in which they start. Begin again after an edit."""
        return chain.from_iterable(self.paragraphs_by_block())

    def paragraphs_by_block(self) -> Iterator[list[Paragraph]]:
        """The same in short steps: a long stretch without prose gives empty lists as it passes."""
        offset = 0
        while offset < len(self._text):
            end = self.block_at(offset)[1]
            yield self.paragraphs_in_block(offset)
            offset = end

    def block_at(self, offset: int) -> tuple[int, int, Reader | None]:
        """The start, end and reader of the block that holds a character, without reading it.

        Blocks with the same source and equal readers have the same paragraphs.
        """
        start, block = self._index.block_at(self._text, offset)
        return start, start + block.length, block.read

    def paragraphs_in_block(self, offset: int) -> list[Paragraph]:
        start, end, read = self.block_at(offset)
        found = read(Mapped.of(self._text[start:end], start)) if read else ()
        paragraphs = [
            Paragraph(clean, self._source, self._format.spell)
            for clean in map(clean_up, found)
            if clean
        ]
        return sorted(paragraphs, key=lambda paragraph: paragraph.start)


def _with_plain_newlines(source: str, start: int, end: int) -> str:
    """A slice of the same length in which only LF ends a line, and a BOM is a blank line."""
    text = source[start : end + 1].replace("\r\n", " \n").replace("\r", "\n")[: end - start]
    return "\n" + text[1:] if start == 0 and text.startswith("\ufeff") else text
