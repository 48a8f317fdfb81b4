"""LaTeX. A command's arguments are prose only where the command is known to typeset them."""

import re
from collections.abc import Iterator

from lexsub_server.prose.blocks import BLANK_LINES, MAX_BLOCK, Block, longest_block, skip_past
from lexsub_server.prose.latex_commands import (
    HEADINGS,
    NOT_PROSE_ENVIRONMENT,
    NOTES,
    SILENT,
    STYLES,
    SWITCHES,
)
from lexsub_server.prose.latex_letters import ACCENTED, decode
from lexsub_server.prose.mapped import OPAQUE, Change, Mapped, Span

_BREAK = "\u2029"
_DEEPEST_ASIDE = 8
"""Each level reads all the levels inside it again."""
_VERBATIM = (
    r"\\(?:verb\*?|lstinline(?:\[[^\]\n]*\])?|mintinline\{\w+\})"
    r"(?P<bar>[^\w\s{]).*?(?:(?P=bar)|(?=\n)|\Z)"
)
_LANDMARK = re.compile(
    rf"""{BLANK_LINES}(?P<paragraph>) | \n(?=[ \t]{{0,40}}\\item\b)(?P<item>)
    | \\begin[ ]?\{{(?P<environment>{NOT_PROSE_ENVIRONMENT})\}}
    | \\(?P<region>documentclass|iffalse\b|end\{{document\}})
    | {_VERBATIM} | \\[\\%] | %.*""",
    re.VERBOSE,
)
_REGION_ENDS = {
    "documentclass": re.compile(r"^[^%\n]*?\\begin ?\{document\}", re.MULTILINE),
    "iffalse": re.compile(r"\\fi\b"),
    "end{document}": re.compile(r"(?s:.*)"),
}
_TOKEN = re.compile(
    rf"""(?P<comment>%.*\n?[ \t]*)
    | (?P<opaque>{_VERBATIM} | \\(?:url|path)\{{[^{{}}]*\}} | \\input[ ]+[\w./-]+
        | (?P<dollars>\$\$?)(?s:\\.|%[^\n]*|[^$])*+(?P=dollars)?
        | \\\((?s:.*?)(?:\\\)|\Z) | \\\[(?s:.*?)(?:\\\]|\Z))
    | (?P<letter>{ACCENTED})
    | \\(?P<command>[a-zA-Z@]+)\*?
    | (?P<newline>\\\\\*?(?:\[[^\]]*\])?)
    | \\(?s:.) | [{{}}~&] | `` | '' | ---?""",
    re.VERBOSE,
)
_SIGNS = {
    **dict.fromkeys(("{", "}", "\\-", "\\/", "\\!"), ""),
    **dict.fromkeys(("~", "\\ ", "\\\n", "\\,", "\\;", "\\:"), " "),
    **{"&": _BREAK, "``": "“", "''": "”", "--": "–", "---": "—"},
}
_ARGUMENT_START = re.compile(r"(?:\s|%.*|#\d)*+([{\[])")
_IN_ARGUMENT = re.compile(r"\\.|(?<!\w)%.*|[{}\]]")
_ALIGNMENT = re.compile(r"(?<!\\)&")
_PARAGRAPH = re.compile(f"[^{_BREAK}]+")


def split(text: str, start: int) -> Block:
    for found in _LANDMARK.finditer(text, start, start + MAX_BLOCK):
        if found.lastgroup in ("paragraph", "item"):
            return Block(found.end() - start, read)
        if found.lastgroup in ("environment", "region"):
            if found.start() > start:
                return Block(found.start() - start, read)
            name = re.escape(found["environment"] or "")
            closer = _REGION_ENDS.get(found["region"]) or re.compile(rf"\\end ?\{{{name}\}}")
            return skip_past(closer, text, start, found.end())
    return longest_block(text, start, read)


def read(block: Mapped) -> Iterator[Mapped]:
    """Headings, captions and notes are paragraphs of their own, and so is each table cell."""
    waiting = [(block, 0)]
    while waiting:
        piece, depth = waiting.pop()
        asides: list[Span] = []
        clean = piece.rewrite(_changes(piece.text, asides))
        if depth < _DEEPEST_ASIDE:
            waiting += ((piece.cut(*span), depth + 1) for span in asides)
        yield from (clean.cut(*found.span()) for found in _PARAGRAPH.finditer(clean.text))


def _changes(text: str, asides: list[Span]) -> Iterator[Change]:
    line_break = _BREAK if _ALIGNMENT.search(text) else " "
    end = 0
    while token := _TOKEN.search(text, end):
        start, end = token.span()
        if token["command"]:
            end, reading = _command(text, token, asides)
        elif token["comment"]:
            reading = ""
        elif token["opaque"]:
            reading = OPAQUE
        elif token["newline"]:
            # In two parts, so that it shows as markup and no phrase swallows it.
            yield start, start + 1, ""
            start, reading = start + 1, line_break
        else:
            reading = _SIGNS[token[0]] if token[0] in _SIGNS else decode(token[0])
        yield start, end, reading


def _command(text: str, token: re.Match[str], asides: list[Span]) -> tuple[int, str]:
    """Where the command ends, with the arguments that are not its text, and how it reads."""
    name, end = token["command"], token.end()
    if name in SWITCHES:
        return end, ""
    if name in ("item", "par"):
        label = next(_arguments(text, end), None)
        return label[1] if label and text[label[0]] == "[" else end, _BREAK
    passed = 0
    for start, end in _arguments(text, token.end()):
        if text[start] == "{":
            if STYLES.get(name) == passed:
                return start + 1, ""
            if name in HEADINGS or name in NOTES:
                asides.append((start + 1, end))
                break
            passed += 1
    if name in HEADINGS or name in ("begin", "end"):
        return end, _BREAK
    # A citation set tight against a word is a mark on it, as a footnote is.
    is_mark = "cite" in name and text[: token.start()][-1:].isalpha()
    if is_mark or name in SILENT or name in NOTES:
        return end, ""
    return end, decode(token[0]) if text[token.end() : end] in ("", "{}") else OPAQUE


def _arguments(text: str, position: int) -> Iterator[Span]:
    """The groups that follow a command. One that is still open runs to the block's end."""
    while opener := _ARGUMENT_START.match(text, position):
        position = len(text)
        depth = 0
        for sign in _IN_ARGUMENT.finditer(text, opener.end()):
            depth += (sign[0] == "{") - (sign[0] == "}")
            if depth < 0 or (depth == 0 and sign[0] == "]" and opener[1] == "["):
                position = sign.end()
                break
        yield opener.start(1), position
