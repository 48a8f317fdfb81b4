"""reStructuredText. docutils keeps no columns, so this reads the indentation itself."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from lexsub_server.prose.blocks import BLANK_LINE_BEFORE_MARGIN, Block, block_until, skip_past
from lexsub_server.prose.mapped import OPAQUE, Change, Mapped, Span
from lexsub_server.prose.plain import BULLET

_LINE = re.compile(r"^(?P<indent>[ \t]*+)(?P<text>.*\S)?.*", re.MULTILINE)
_BLOCK_END = re.compile(BLANK_LINE_BEFORE_MARGIN)
_DIRECTIVE_INDENT = 3
_MARGIN = re.compile(r"\n(?=\S)")
_ADORNMENT = re.compile(r"([^\w\s]|_)\1{2,}")
_TO_BLANK_LINE = re.compile(r">>>|\+[-=]+\+|=+ +=")
_COLUMNS = re.compile(r"\S {3,}\S")
_WRAPPED = re.compile(r".{40,}[a-z,]")
_ITEM = re.compile(
    rf"""(?:{BULLET})+ | \|[ ]+ | \.\.[ ]\[[^\]]+\][ ]*
    | \.\.[ ](?:note|warning|tip|hint|important|caution|attention|danger|error|seealso|todo
        |admonition|topic|sidebar|rubric|epigraph)::[ ]*
    | :(?:param|arg|keyword|returns?|raises?|yields?|[ic]?var)\b[^:]*:(?:[ ]+|$)""",
    re.VERBOSE,
)
_PROSE_BODY = re.compile(
    r"\.\. (?:\w+:)?(?:figure|only|container|glossary|list-table|version\w+|deprecated|function"
    r"|class|method|attribute|data|exception|option|envvar|describe)::"
)
_NO_PROSE_BODY = re.compile(r"\.\.(?: |$)|__ |:[^:`]+:(?: |$)")
_INLINE = re.compile(
    r"""(?P<opaque>``.+?(?:``(?!`)|\Z) | (?::[\w:.+-]{1,40}:)?`[^`]+`(?:__?|:[\w-]+:)?
        | \|[^|\s][^|]*\|_{0,2})
    | [ ]?\[[\w\#*.-]+\]_ | \\[ ] | \\(?=\W) | (?<=:):\Z
    | (?<![\w*])(?P<stars>\*\*?)[^*\s][^*]*+(?<!\s)(?P=stars)(?!\w)""",
    re.VERBOSE | re.DOTALL,
)


def split(text: str, start: int) -> Block:
    if start and text[start] in " \t":
        # The rest of something too long for one block, and perhaps of a literal block.
        return skip_past(_MARGIN, text, start, start)
    return block_until(_BLOCK_END, text, start, read)


def read(block: Mapped) -> Iterator[Mapped]:
    for lines, room in _paragraphs(block.text):
        if lines:
            paragraph = replace(block.lines(lines), room=room)
            yield paragraph.rewrite(_inline_changes(paragraph.text))


def lines_of(text: str) -> Iterator[tuple[int, str, int, int]]:
    """Each line's indent, and its content with the start and end of that."""
    for line in _LINE.finditer(text):
        yield len(line["indent"].expandtabs()), line["text"] or "", *line.span("text")


def _paragraphs(text: str) -> Iterator[tuple[list[Span], int | None]]:
    """Each paragraph's lines and, for a title, how far its underline lets it grow."""
    lines: list[Span] = []
    column = 0
    hanging_from = inf
    skip_deeper_than = inf
    skip_to_blank = False
    for indent, content, start, end in lines_of(text):
        if not content:
            if lines and text.endswith("::", 0, lines[-1][1]):
                skip_deeper_than = column
            yield lines, None
            lines, skip_to_blank = [], False
            continue
        if skip_to_blank or indent > skip_deeper_than:
            continue
        skip_deeper_than = inf
        item = _ITEM.match(content)
        if _ADORNMENT.fullmatch(content):
            width = lines[-1][1] - text.rfind("\n", 0, lines[-1][1]) - 1 if lines else 0
            yield lines, max(indent + len(content) - width, 0)
            lines = []
        elif not item and _is_not_prose(content):
            yield lines, None
            lines, skip_to_blank = [], bool(_TO_BLANK_LINE.match(content))
            if _NO_PROSE_BODY.match(content) and not _PROSE_BODY.match(content):
                skip_deeper_than = indent
        else:
            # A new depth is a new block, except under an item or in the middle of a sentence.
            goes_on = lines and (
                indent == column or indent > hanging_from or _WRAPPED.fullmatch(text, *lines[-1])
            )
            if item or not goes_on:
                yield lines, None
                lines, hanging_from = [], indent if item else inf
            lines.append((start + (item.end() if item else 0), end))
            column = indent + (min(item.end(), _DIRECTIVE_INDENT) if item else 0)
    yield lines, None


def _is_not_prose(line: str) -> bool:
    return bool(_TO_BLANK_LINE.match(line) or _NO_PROSE_BODY.match(line) or _COLUMNS.search(line))


def _inline_changes(text: str) -> Iterator[Change]:
    for found in _INLINE.finditer(text):
        start, end = found.span()
        if width := len(found["stars"] or ""):
            inside = text[start + width : end - width]
            yield start, start + width, ""
            if "`" in inside:
                yield start + width, end - width, OPAQUE
            yield end - width, end, ""
        else:
            yield start, end, OPAQUE if found["opaque"] else ""
