"""Commit messages: plain text, less Git's comments, the trailers, quoted output and the diff."""

import re
from collections.abc import Iterator

from lexsub_server.prose import plain
from lexsub_server.prose.blocks import BLANK_LINES, Block, block_until
from lexsub_server.prose.mapped import Mapped

_DIFF = r"\# -+ >8 -+|diff --git "
_DIFF_START = re.compile(_DIFF)
_BLOCK_END = re.compile(rf"{BLANK_LINES}|\n(?={_DIFF})")
_NOT_PROSE = re.compile(
    r"""^\#.* | ^(?:[ ]{4}|\t).*
    | ^(?:[A-Za-z]+(?:-[A-Za-z]+)+|Fixes|Closes|Resolves|Refs|Cc|Link|Bug):[ ].*
    | ^(?:fixup|squash|amend)![ ].* | ^\(cherry[ ]picked.*
    | \A\n?[a-z]+(?:\([^()\n]*\))?!?:[ ]""",
    re.VERBOSE | re.MULTILINE,
)


def split(text: str, start: int) -> Block:
    if _DIFF_START.match(text, start):
        return Block(len(text) - start, None)
    return block_until(_BLOCK_END, text, start, read)


def read(block: Mapped) -> Iterator[Mapped]:
    return plain.read(block.sub(_NOT_PROSE, ""))
