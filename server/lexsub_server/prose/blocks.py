"""Cuts a document into blocks that can each be read alone, and keeps the cuts across edits."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from lexsub_server.prose.mapped import Mapped

MAX_BLOCK = 6000
HEAD_LENGTH = 20_000
"""How far into a document its front matter and its language are looked for."""
LOOKAHEAD = 400
BLANK_LINES = r"\n(?:[^\S\n]*+\n)++"
BLANK_LINE_BEFORE_MARGIN = r"\n[^\S\n]*+\n(?=\S)"

Reader = Callable[[Mapped], Iterable[Mapped]]
"""A block's text in, its paragraphs out."""


class Block(NamedTuple):
    length: int
    read: Reader | None
    """None where the block holds no prose."""
    lookahead: int = LOOKAHEAD
    """How far past its end a change could alter this block."""


Splitter = Callable[[str, int], Block]
"""Finds the block that starts at an offset. It may look back one character and no more."""

_CUTS = [re.compile(rf"(?s:.*){cut}") for cut in (r"[.!?] ?\n", r"\n", r"[.!?] ", r"\s")]
_SPACE = re.compile(r"\s")


def block_until(ending: re.Pattern[str], text: str, start: int, read: Reader) -> Block:
    found = ending.search(text, start, start + MAX_BLOCK)
    return Block(found.end() - start, read) if found else longest_block(text, start, read)


def longest_block(text: str, start: int, read: Reader) -> Block:
    """For text with no natural end in reach: cuts after a line, else a sentence, else a word."""
    if start + MAX_BLOCK >= len(text):
        return Block(len(text) - start, read)
    for cut in _CUTS:
        if found := cut.match(text, start, start + MAX_BLOCK):
            return Block(found.end() - start, read, start + MAX_BLOCK - found.end() + LOOKAHEAD)
    return skip_past(_SPACE, text, start, start + MAX_BLOCK)


def skip_past(closer: re.Pattern[str], text: str, start: int, search_from: int) -> Block:
    """A block without prose that ends with the closer, or else with the document."""
    found = closer.search(text, search_from)
    return Block((found.end() if found else len(text)) - start, None)


class BlockIndex:
    """An edit forgets the blocks that it could alter. Those after it are used again as soon as
    a new block ends where one of them starts."""

    def __init__(self, split: Splitter) -> None:
        self._split = split
        self._starts: list[int] = []
        self._blocks: list[Block] = []
        self._chained = 0  # This many blocks follow each other from the document's start.
        self._longest_lookahead = 0

    def edit(self, start: int, end: int, new_length: int) -> None:
        starts, blocks = self._starts, self._blocks
        first = max(bisect_left(starts, start - self._longest_lookahead) - 1, 0)
        after = bisect_right(starts, end)
        for at in reversed(range(first, after)):
            if starts[at] + blocks[at].length + blocks[at].lookahead >= start:
                del starts[at], blocks[at]
                after -= 1
                self._chained = min(self._chained, at)
        if shift := new_length - (end - start):
            starts[after:] = [offset + shift for offset in starts[after:]]

    def block_at(self, text: str, offset: int) -> tuple[int, Block]:
        """The block that holds the character at the offset, and where it starts."""
        starts, blocks = self._starts, self._blocks
        at = self._chained
        position = starts[at - 1] + blocks[at - 1].length if at else 0
        while position <= offset:
            if at == len(starts) or starts[at] != position:
                block = self._split(text, position)
                overlapped = slice(at, bisect_left(starts, position + block.length, at))
                starts[overlapped], blocks[overlapped] = [position], [block]
                self._longest_lookahead = max(self._longest_lookahead, block.lookahead)
            position += blocks[at].length
            at += 1
        self._chained = at
        at = bisect_right(starts, offset, 0, at) - 1
        return starts[at], blocks[at]
