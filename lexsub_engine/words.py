"""Finding words in text, and copying their case."""

import unicodedata

import regex

from lexsub_engine.types import MAX_TARGET_LENGTH

_LETTER = r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{M}\p{N}_]"
WORD = regex.compile(rf"{_LETTER}+(?:[-'’\u00ad\u2010\u2011]{_LETTER}+)*")
_INNER = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?", regex.DOTALL)
_CUT = regex.compile(r"[-_\u00ad\u2010\u2011]?[\p{Latin}\p{M}\p{N}]")
_NEGATION = regex.compile(r"['’][tT]\b")
_AS_LISTED = str.maketrans({"’": "'", "\u2010": "-", "\u2011": "-", "\u00ad": None})


def word_at(text: str, offset: int) -> tuple[int, int] | None:
    """The word under a cursor, or just before it."""
    reach = MAX_TARGET_LENGTH + 1
    for word in WORD.finditer(text, max(0, offset - reach), offset + reach):
        if word.start() <= offset <= word.end():
            return word.span() if len(word[0]) <= MAX_TARGET_LENGTH else None
    return None


def whole_words(text: str, start: int, end: int) -> tuple[int, int] | None:
    """A selection less the space and punctuation at its ends. None if it is part of a word."""
    inner = _INNER.search(text, start, end)
    if inner is None:
        return None
    start, end = inner.span()
    if _CUT.match(text[max(0, start - 2) : start][::-1]) or _CUT.match(text, end):
        return None
    return None if _NEGATION.match(text, end) else (start, end)


def normalise(word: str) -> str:
    """A word or phrase as lexicons list it: lower case, accents composed, single spaces."""
    return " ".join(unicodedata.normalize("NFKC", word).translate(_AS_LISTED).lower().split())


def cased_like(word: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
