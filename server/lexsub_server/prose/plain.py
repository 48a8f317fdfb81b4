"""Plain text: paragraphs between blank lines."""

import re
from collections.abc import Iterator

from lexsub_server.prose.blocks import BLANK_LINES, Block, block_until
from lexsub_server.prose.mapped import OPAQUE, Mapped, Span

BULLET = r"(?:[-*+•]|\d{1,3}[.)]|\#\.)[ \t]+"
BACKTICKS = re.compile(r"(?<!`)(`++)[^`]++\1")
# A long line that ends a sentence was not wrapped by hand: it is a paragraph.
_PARAGRAPH_END = re.compile(rf"{BLANK_LINES}|\n(?:(?<=[.!?]\n)|(?<=[.!?] \n))(?<=.{{200}}\n)")
_LINE = re.compile(rf"^[ \t>]*+(?P<bullet>{BULLET})?(?P<text>.*)", re.MULTILINE)
_RULE = re.compile(r"[-=~*_#\s]*")


def split(text: str, start: int) -> Block:
    return block_until(_PARAGRAPH_END, text, start, read)


def read(block: Mapped) -> Iterator[Mapped]:
    """A list item starts a paragraph too, and a rule or underline ends one."""
    paragraphs: list[list[Span]] = [[]]
    for line in _LINE.finditer(block.text):
        is_rule = _RULE.fullmatch(line["text"])
        if is_rule or line["bullet"]:
            paragraphs.append([])
        if not is_rule:
            paragraphs[-1].append(line.span("text"))
    return (block.lines(lines).sub(BACKTICKS, OPAQUE) for lines in paragraphs if lines)
