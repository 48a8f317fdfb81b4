"""Markdown's blocks, as markdown-it reads them: CommonMark, tables, front matter and maths."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from lexsub_server.prose.blocks import (
    BLANK_LINE_BEFORE_MARGIN,
    BLANK_LINES,
    HEAD_LENGTH,
    Block,
    block_until,
    skip_past,
)
from lexsub_server.prose.mapped import Mapped, Span
from lexsub_server.prose.markdown_inline import without_markup
from lexsub_server.prose.plain import BULLET

_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_FRONT_MATTER_START = re.compile(r"\n{0,9}(?:---|\+\+\+)[ \t]*\n(?=\S)")
_FRONT_MATTER_END = re.compile(r"\n(?:---|\.\.\.|\+\+\+)[ \t]*$\n?", re.MULTILINE)
_LANGUAGE = re.compile(
    r"""^(?:lang|language)[ \t]*[:=][ \t]*["']?([a-z]{2,3})(?![a-z])""",
    re.MULTILINE | re.IGNORECASE,
)
# Only these can hold a blank line and then one at the margin, so blocks start anywhere else.
_OPENER = rf"""(?P<indent>[ ]{{0,3}}(?:{BULLET})?)
    (?: (?P<fence>`{{3,}}+(?![^`\n]{{0,200}}`) | ~{{3,}})
      | (?P<comment><!--) | <(?P<tag>pre|script|style|textarea)\b
      | (?P<maths>\$\$(?![^\n]{{0,200}}\$\$) | \\begin\{{ | \\\[[ ]*\n) )"""
_VERBATIM = re.compile(_OPENER, re.VERBOSE)
_BLOCK_END = re.compile(
    rf"{BLANK_LINE_BEFORE_MARGIN} | \n(?={_OPENER} | {BULLET}\S | \#{{1,6}}[ ])", re.VERBOSE
)
_COMMENT_END = re.compile("-->")
_MATHS_END = re.compile(rf"\$\$|{BLANK_LINES}")
# Footnote labels, and the directives of MDX and of site generators.
_NOT_PROSE = re.compile(
    r"""\A\[\^[^\]\n]+\]: | ^(?::::|!!!|\?\?\?).*
    | \A(?:import[ ].*["'];?[ ]*$ | export[ ](?:const|default|function)[ ])(?s:.*)""",
    re.VERBOSE | re.MULTILINE,
)


def declared_language(head: str) -> str | None:
    found = _LANGUAGE.search(head, 0, _front_matter_length(head))
    return found[1].lower() if found else None


def split(text: str, start: int) -> Block:
    if start == 0 and _FRONT_MATTER_START.match(text):
        if length := _front_matter_length(text):
            return Block(length, None)
        return _split_body(text, start)._replace(lookahead=HEAD_LENGTH)
    return _split_body(text, start)


def _front_matter_length(text: str) -> int:
    """Front matter that is never closed is none, or it would hide the whole file."""
    opener = _FRONT_MATTER_START.match(text)
    closer = opener and _FRONT_MATTER_END.search(text, opener.end() - 1, HEAD_LENGTH)
    return closer.end() if closer else 0


def _split_body(text: str, start: int) -> Block:
    if opener := _VERBATIM.match(text, start):
        return skip_past(_closer(opener), text, start, opener.end())
    return block_until(_BLOCK_END, text, start, read)


def _closer(opener: re.Match[str]) -> re.Pattern[str]:
    if fence := opener["fence"]:
        indent = len(opener["indent"]) + 3
        return re.compile(rf"\n {{0,{indent}}}{fence[0]}{{{len(fence)},}}+[ \t]*+(?:\n|\Z)")
    if opener["tag"]:
        return re.compile(f"</{opener['tag']}>")
    return _COMMENT_END if opener["comment"] else _MATHS_END


def read(block: Mapped) -> Iterator[Mapped]:
    """Paragraphs, headings and table cells. markdown-it gives their lines, but no columns."""
    text = block.text
    line_starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]
    position = 0
    for token in _PARSER.parse(text):
        if token.type != "inline" or not token.map:
            continue
        lines: list[Span] = []
        position = max(position, line_starts[token.map[0]])
        for line in filter(None, map(str.strip, token.content.split("\n"))):
            if not (span := _find(line, text, position, line_starts[token.map[1]])):
                break
            lines.append(span)
            position = span[1]
        if lines:
            yield without_markup(block.lines(lines).sub(_NOT_PROSE, ""))


def _find(content: str, text: str, start: int, end: int) -> Span | None:
    # In a table cell the parser has already unescaped the pipes.
    for written in (content, content.replace("|", "\\|")):
        if (found := text.find(written, start, end)) >= 0:
            return found, found + len(written)
    return None
