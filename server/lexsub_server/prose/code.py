"""Finds the comments and docstrings of a program, with a Pygments lexer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Literal

from pygments.lexer import Lexer
from pygments.token import Comment, Error, String, _TokenType, is_token_subtype

from lexsub_server.prose.blocks import LOOKAHEAD, MAX_BLOCK, Block
from lexsub_server.prose.comments import CommentReader
from lexsub_server.prose.mapped import Mapped, Span

_Kind = Literal["comment", "docstring", "string", "error", "code"]

_WINDOWS = (32_000, 128_000)
_NOT_COMMENTS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
# An opener that the lexer did not take for one may yet be closed by an edit far below.
_OPENER = re.compile(r"""/\*|--\[=*\[|=begin|<<[-~<]? ?['"]?[A-Z_]{2}|\bR"|@"|r\#""")
_USED_AS_VALUE = re.compile(r"\s*[,)\]}.%+]")
_WHOLE_LINE_COMMENT = re.compile(r"(?://|#|--).*\n")
_BLANK_LINE_END = re.compile(r"\n[ \t]*\n\Z")


def split(lexer: Lexer, skimmer: re.Pattern[str] | None, text: str, start: int) -> Block:
    if skimmer and (skimmed := skimmer.match(text, start, start + MAX_BLOCK)):
        return Block(skimmed.end() - start, _LexingReader(lexer))
    for window in _WINDOWS:
        source = text[start : start + window]
        is_rest = start + window >= len(text)
        # Lexers count on a final newline.
        length, comments, is_open = _scan(lexer, source + "\n" if is_rest else source)
        if length < len(source) or is_rest:
            break
    end = min(start + length, len(text))
    if length > MAX_BLOCK and text.find("\n", end - MAX_BLOCK, end) < 0:
        end = text.find("\n", end) + 1 or len(text)  # The rest of a minified line is passed over.
    elif length == window:
        end = len(text)  # Past a string this long, we cannot tell code from prose.
    read = CommentReader(tuple(comments)) if comments else None
    return Block(end - start, read, window if is_open else LOOKAHEAD)


@dataclass(frozen=True)
class _LexingReader:
    """For a block that was only skimmed."""

    lexer: Lexer

    def __call__(self, block: Mapped) -> Iterator[Mapped]:
        return _reader_of(self.lexer, block.text)(block)


@lru_cache(maxsize=128)
def _reader_of(lexer: Lexer, source: str) -> CommentReader:
    comments: list[Span] = []
    for start, end, kind in _tokens(lexer, source):
        if kind == "comment":
            _add_comment(comments, source, start, end)
    return CommentReader(tuple(comments))


def _add_comment(comments: list[Span], source: str, start: int, end: int) -> None:
    """A lexer may give one comment in several tokens."""
    if comments and comments[-1][1] == start and source[start - 1] != "\n":
        start = comments.pop()[0]
    comments.append((start, end))


def _scan(lexer: Lexer, source: str) -> tuple[int, list[Span], bool]:
    """Lexes up to a line where the lexer can start afresh, outside any string or comment."""
    comments: list[Span] = []
    is_open = False
    for start, end, kind in _tokens(lexer, source):
        if kind == "comment":
            _add_comment(comments, source, start, end)
            # Some lexers count a line comment's newline in, so a run of them has no code between.
            may_cut = end > MAX_BLOCK and source[end - 1] == "\n"
            if may_cut and _WHOLE_LINE_COMMENT.fullmatch(source, *comments[-1]):
                return end, comments, is_open
        if kind == "error" or (kind != "string" and _is_unclosed(source, start, end)):
            is_open = True
        if kind == "code":
            line_start = source.rfind("\n", start, end) + 1
            if line_start and _may_restart(source, line_start, comments):
                return line_start, comments, is_open
            if end > MAX_BLOCK and source.rfind("\n", end - MAX_BLOCK, end) < 0:
                return end, comments, is_open
    return len(source), comments, is_open


def _is_unclosed(source: str, start: int, end: int) -> bool:
    return bool(_OPENER.match(source, start)) and not source.endswith("*/", start, end)


def _may_restart(source: str, line_start: int, comments: list[Span]) -> bool:
    """After a blank line; failing that, between comments; failing that, after any line."""
    if _BLANK_LINE_END.search(source, max(line_start - 80, 0), line_start):
        return True
    follows_comment = comments and not source[comments[-1][1] : line_start].strip()
    return line_start > (MAX_BLOCK if follows_comment else MAX_BLOCK // 4)


def _tokens(lexer: Lexer, source: str) -> Iterator[tuple[int, int, _Kind]]:
    end = 0
    # Some lexers misreport the offsets of nested tokens, so the lengths are added up instead.
    for _, token_type, value in lexer.get_tokens_unprocessed(source):
        if not value:
            continue
        start, end = end, end + len(value)
        kind = _kind_of(token_type)
        if kind == "docstring":
            kind = "string" if _is_value(source, start, end) else "comment"
        elif kind == "error" and value not in "\"'`":
            kind = "code"
        yield start, end, kind


@cache
def _kind_of(token_type: _TokenType) -> _Kind:
    is_a = partial(is_token_subtype, token_type)
    if is_a(Comment) and token_type not in _NOT_COMMENTS:
        return "comment"
    if is_a(String):
        return "docstring" if is_a(String.Doc) else "string"
    return "error" if is_a(Error) else "code"


def _is_value(source: str, start: int, end: int) -> bool:
    """Pygments takes any triple-quoted string at the start of a line for a docstring."""
    before = source[max(start - 200, 0) : start].rstrip("rRbBuU").rstrip()
    return source[start] in "\"'" and (
        before.endswith(("\\", "(", "[")) or bool(_USED_AS_VALUE.match(source, end))
    )


def spell(source: str, offset: int, word: str) -> str | None:
    """A final apostrophe could run into a docstring's closing quotes."""
    return None if word.endswith("'") else word
