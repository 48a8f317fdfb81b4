"""Accent macros and symbols, both ways, from pylatexenc's tables."""

import re
import unicodedata
from functools import cache, lru_cache

from pylatexenc.latex2text import LatexNodes2Text

from lexsub_server.prose.mapped import OPAQUE

_ACCENT = r"""\\(?:['`^"~=.][ ]?|[cuvHkr](?:[ ]|(?=[{\\])))"""
_LETTER = r"(?:\\[ij](?![a-zA-Z])(?:\{\}|[ ]*)|[a-zA-Z])"
_OWN_MACRO = r"\\(?:ss|ae|AE|oe|OE|aa|AA|o|O|l|L)(?![a-zA-Z])(?:\{\}|[ ]*)"
_BARE = rf"{_ACCENT}(?:{_LETTER}|\{{{_LETTER}\}})|{_OWN_MACRO}"
ACCENTED = rf"\{{(?:{_BARE})\}}|{_BARE}"

_ACCENT_MACRO = re.compile(_BARE)
_TYPED_ACCENT = re.compile("[À-ÖØ-öø-ÿ\u0300-\u036f]")
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+\Z")
_STYLE_REACH = 20_000


@lru_cache(maxsize=1024)
def decode(macro: str) -> str:
    """The one letter or punctuation mark that a macro prints, if that is all it does."""
    if macro[1:].isalpha() and not macro.startswith(("\\text", "\\ldots", "\\dots")):
        return OPAQUE
    text = unicodedata.normalize("NFC", _decoder().latex_to_text(macro).strip())
    return text if len(text) == 1 else OPAQUE


def spell(source: str, offset: int, word: str) -> str | None:
    """With accent macros where the text around has more of them than of typed accents."""
    if _ENDS_IN_COMMAND.search(source, max(offset - 40, 0), offset):
        return None  # The word would run into the command's name.
    if word.isascii():
        return word
    around = source[max(offset - _STYLE_REACH, 0) : offset + _STYLE_REACH]
    if len(_ACCENT_MACRO.findall(around)) <= len(_TYPED_ACCENT.findall(around)):
        return word
    from pylatexenc.latexencode import unicode_to_latex

    return str(unicode_to_latex(word, unknown_char_warning=False))


@cache
def _decoder() -> LatexNodes2Text:
    return LatexNodes2Text()
