"""The last step for every format: hides what is written like a word but is not prose."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lexsub_server.prose.mapped import OPAQUE, Change, Mapped

_LONGEST_WORD = 60
_LETTER = r"\w\u0300-\u036f"
_TOKEN = re.compile(
    rf"""(?P<url>\b(?:[a-zA-Z]{{2,12}}://|www\.|mailto:)[^\s<>"]*[^\s<>".,;:!?)\]'’”])
    | (?:[-{_LETTER}@/\\~$%\#=+{OPAQUE}] | [.:]{{1,2}}(?=[\w/\\]))++ (?P<call>\((?:\)|(?!e?s\))))?
    """,
    re.VERBOSE,
)
_CODE_SIGN = re.compile(r"[_@/\\=]|[.:]\w|[a-z][A-Z]|^--?\w|[$%#~][^\W\d]")
_NUMBER_OR_INITIALS = re.compile(r"[\W\d]+|\w(?:\.\w)+")
_ARGUMENTS = re.compile(r"[^()\n]{0,200}\)")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_HYPHENATED_AT_WRAP = re.compile(r"\b\w++- ?\n *\w+")
_ANY_LETTER = re.compile(r"[^\W\d_]")


def clean_up(paragraph: Mapped) -> Mapped | None:
    """One line, with single spaces. None where no word is left."""
    paragraph = paragraph.sub(_INVISIBLE, "").sub(_HYPHENATED_AT_WRAP, OPAQUE)
    paragraph = paragraph.rewrite(_non_words(paragraph.text)).sub(_ODD_SPACE, " ")
    text = paragraph.text
    if not _ANY_LETTER.search(text):
        return None
    trimmed = paragraph.cut(len(text) - len(text.lstrip()), len(text.rstrip()))
    return replace(trimmed, extent=paragraph.extent, room=paragraph.room)


def _non_words(text: str) -> Iterator[Change]:
    """URLs, e-mail addresses, paths, identifiers, calls and command-line options."""
    for match in _TOKEN.finditer(text):
        token = match[0]
        if match["call"] and token[0].isalpha():
            arguments = match["call"] == "(" and _ARGUMENTS.match(text, match.end())
            yield match.start(), (arguments or match).end(), OPAQUE
        elif (
            match["url"]
            or len(token) > _LONGEST_WORD
            or (_CODE_SIGN.search(token) and not _NUMBER_OR_INITIALS.fullmatch(token))
        ):
            yield *match.span(), OPAQUE
