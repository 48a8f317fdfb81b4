"""The prose inside comments and docstrings: not their tags, examples, directives or dead code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from lexsub_server.prose import rst
from lexsub_server.prose.blocks import MAX_BLOCK
from lexsub_server.prose.mapped import OPAQUE, Change, Mapped, Span
from lexsub_server.prose.plain import BULLET

_LONGEST_COMMENT = 5 * MAX_BLOCK
_BRACKETED = re.compile(
    r"""(?:/\*+!?|\"\"\"|'''|<!--|\{-\|?|\(\*+|--\[=*\[|<\#|\#=)[ ]?
    (?P<body>.*?)(?:\*/|\"\"\"|'''|-->|-\}|\*\)|\]=*\]|\#>|=\#)?\Z""",
    re.VERBOSE | re.DOTALL,
)
_LEADER = re.compile(r"//+!?<?|\#+[:']?(?!\S)|--++(?!@)(?: [|^])?|;+|%+|[\"'!](?!\S)")
_STAR = re.compile(r"[ \t]*\*+(?!\S)")

_DIRECTIVE = r"""(?:noqa|nosec|NOLINT|NOSONAR|SPDX-|Copyright\b|-\*-|\#?(?:end)?region\b
    |(?:type|pragma|fmt|isort|ruff|mypy|pylint|pyright|flake8|yapf|vim?|coding|go|nolint|rubocop
        |frozen_string_literal|luacheck|swiftlint|cspell):
    |(?:eslint|prettier|biome|stylelint|clang|tslint|deno)[-:]|(?:shellcheck|istanbul|c8)[ ]
    |@ts-|\+build|\#[ ]?(?:include|define|if|endif)\b|\$[ ])"""
_NOT_PROSE = re.compile(
    rf"""{_DIRECTIVE} | (?:Parameters|Attributes|Returns|Yields|Raises|See[ ]Also|References)$
    # Code, unless it has a run of plain words.
    | (?!.*(?:\b[a-zA-Z]++,?[ ]){{5}})(?:
      .*(?:[{{}}(\[]|[)\]];)(?<!\w\}})$ | [^ ]+(?:[ ][^ ]+)?;$ | [\w.\[\] ]{{1,40}}[ ][-+*|:]?=[ ]
    | (?:from[ ][\w.]+[ ])?import[ ][\w.]+(?:,[ ]\w+|[ ]as[ ]\w+)*$ | \w+[ ]:[ ]
    | (?:def|class|if|elif|for|while|with)[ ].*[(=<>_.\[].*:$ | (?:return|raise)[ ]\S+$
    | for[ ]\w+[ ]in[ ]\w+:$ | (?:if|elif|while)[ ](?:not[ ])?\w+:$)""",
    re.VERBOSE,
)
_TAG = re.compile(
    r"""[@\\](?:t?param|arg|property|throws|exception|raises?)(?:\[\w+\])?[ ]+
        (?:\{.*?\}[ ]+)?(?:\S+[ ]+(?=\$))?\S+[ ]*(?:-[ ])?
    | [@\\](?:returns?|brief|details|note|remarks?|deprecated|summary|description|todo)\b[ ]*
        (?:\{.*?\}[ ]*)?
    | @\w+.* | </?(?:summary|remarks|returns|param|para|p|ul|ol|li)\b[^<>]*>[ ]*
    | (?:Args|Arguments|Parameters|Attributes|Returns|Yields|Raises):$""",
    re.VERBOSE,
)
_ARGUMENT = re.compile(r"\*{0,2}[a-z_]\w*(?: \([^()]*\))?:(?: +|$)")
_EXAMPLE = re.compile(
    r"""^[ \t]*+(?:(```|~~~).*?(?:^[ \t]*\1|\Z) | @example.*?(?=^[ \t]*@|\Z)
        | (?:<pre>|<code>[ ]*$|[@\\]code\b).*?(?:</pre>|</code>|[@\\]endcode|\Z))""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_EXAMPLE_HEADING = re.compile(r"(?:Examples?|Usage):$", re.IGNORECASE)
_ITEM = re.compile(BULLET)
# One quoted word is a value in the program, and so is what stands in braces or brackets.
_LITERAL = re.compile(
    rf"""<(c|code|tt)>.*?</\1> | (?<!\w)(["'])[\w{OPAQUE}-]+\2(?!\w) | \{{[^{{}}]*\}}
    | \[[^\[\]\s]+\] | <[^<>\s]+(?:[ ]\w+="[^"]*")*[ ]?/?> | \#[ ]{_DIRECTIVE}.*""",
    re.VERBOSE | re.DOTALL,
)


class _Comment(NamedTuple):
    style: tuple[str, int] | None
    """The leader and column of a line comment: the next line's goes on with it if they match."""
    lines: list[Span]


@dataclass(frozen=True)
class CommentReader:
    """Reads a block whose comments the lexer found at these spans."""

    spans: tuple[Span, ...]

    def __call__(self, block: Mapped) -> Iterator[Mapped]:
        for comment in _comments(block.text, self.spans):
            body = block.lines(comment.lines).sub(_EXAMPLE, "\n")
            for paragraph in rst.read(body.rewrite(_line_changes(body.text))):
                yield paragraph.sub(_LITERAL, OPAQUE)


def _comments(text: str, spans: Sequence[Span]) -> list[_Comment]:
    comments: list[_Comment] = []
    for start, end in spans:
        if end - start > _LONGEST_COMMENT:
            continue
        written = text[start:end]
        end = start + len(written.rstrip())
        start += len(written) - len(written.lstrip())
        if bracketed := _BRACKETED.match(text, start, end):
            comments.append(_Comment(None, _inner_lines(text, *bracketed.span("body"))))
        elif (leader := _LEADER.match(text, start, end)) and "\n" not in text[start:end]:
            style = leader[0], start - text.rfind("\n", 0, start)
            gap = text[comments[-1].lines[-1][1] : start] if comments else ""
            if not (gap.isspace() and gap.count("\n") == 1 and comments[-1].style == style):
                comments.append(_Comment(style, []))
            comments[-1].lines.append((leader.end(), end))
    return comments


def _inner_lines(text: str, start: int, end: int) -> list[Span]:
    """The lines after the first lose their common margin, or their column of stars."""
    first, *rest = (
        (start + found.start(), start + found.end())
        for found in re.finditer("(?m)^.*", text[start:end])
    )
    filled = [text[left:right] for left, right in rest if text[left:right].strip()]
    margin = min((len(line) - len(line.lstrip()) for line in filled), default=0)
    has_stars = text[start - 2 : start].strip()[-1:] in "*!" and all(map(_STAR.match, filled))
    lines = [first]
    for left, right in rest:
        star = has_stars and _STAR.match(text, left, right)
        lines.append((min(star.end() + 1 if star else left + margin, right), right))
    return lines


def _line_changes(text: str) -> Iterator[Change]:
    """Empties the lines that are not prose, and makes each tag the start of a paragraph."""
    code_deeper_than = margin = inf
    for indent, content, start, end in rst.lines_of(text):
        if not content:
            # As in Markdown and Go, what is indented after a blank line is code.
            code_deeper_than = margin + 3
            continue
        if indent > code_deeper_than and not _ITEM.match(content):
            yield start, end, ""
            continue
        is_nested = indent > margin
        margin = min(margin, indent)
        code_deeper_than = indent if _EXAMPLE_HEADING.match(content) else inf
        if tag := _TAG.match(content) or (is_nested and _ARGUMENT.match(content)):
            yield from _as_bullet(start, start + tag.end(), end)
        elif content == ">" or content.startswith("> "):
            yield start, min(start + 2, end), ""
        elif not content.startswith(">>>") and _NOT_PROSE.match(content):
            yield start, end, ""


def _as_bullet(start: int, tag_end: int, line_end: int) -> Iterator[Change]:
    if tag_end < line_end:
        yield from ((start, start + 1, "-"), (start + 1, tag_end, " "))
    else:
        yield start, tag_end, ""
