"""The target in its sentence."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import regex

from lexsub_engine.words import WORD, normalise

# No model reads further than this, so a request costs the same in any length of text.
_REACH = 400
_PARAGRAPH_BREAK = r"(?:\r\n|\n|\r(?!\n))\h*(?:\r\n|\n|\r)\s*|[\f\u2029]\s*"
_BOUNDARY = regex.compile(
    r"""(?<word>\w*)(?<stop>[.!?…])[.!?…"'”’»)\]]*\s+(?=[-–—"'“‘«(\[¿¡]*[\p{Lu}\p{N}])|"""
    + _PARAGRAPH_BREAK
)
# What may stand between two words that agree: space, quotes, brackets and emphasis.
_TRANSPARENT = regex.compile(r"""[\s"'“”‘’«»(\[*_]*""")
_OPENING = regex.compile(r"""(?:^[\W\d_]*|[:.!?•|—–]\W*|\s-\s+|["“‘«(¿¡]|\s')$""")


@dataclass(frozen=True)
class Neighbour:
    """A word near the target."""

    start: int
    end: int
    written: str

    @property
    def word(self) -> str:
        return normalise(self.written)


@dataclass(frozen=True)
class Target:
    text: str
    start: int
    end: int
    sentence_start: int
    sentence_end: int
    particle: Neighbour | None = None
    """The rest of a verb whose object stands in between, as in "put it off"."""

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @cached_property
    def word(self) -> str:
        return normalise(f"{self.written} {self.particle.written if self.particle else ''}")

    @property
    def left(self) -> str:
        return self.text[self.sentence_start : self.start]

    @property
    def right(self) -> str:
        return self.text[self.end : self.sentence_end]

    @cached_property
    def before(self) -> list[Neighbour]:
        """The words before the target, nearest first, as far as the first punctuation."""
        words = list(WORD.finditer(self.text, self.sentence_start, self.start))
        return self._adjoining(words[::-1])

    @cached_property
    def after(self) -> list[Neighbour]:
        """The words after the target, nearest first, as far as the first punctuation."""
        return self._adjoining(list(WORD.finditer(self.text, self.end, self.sentence_end)))

    @property
    def opens_clause(self) -> bool:
        """Whether any word would take a capital here."""
        return _OPENING.search(self.left) is not None

    @cached_property
    def in_capitals(self) -> bool:
        """Whether the sentence is in capitals or Title Case, so that capitals mark no names."""
        words = WORD.findall(self.text, self.sentence_start, self.sentence_end)
        long_words = [word for word in words if len(word) > 3]
        if len(words) > 1 and "".join(words).isupper():
            return True
        is_heading = not self.right.rstrip().endswith(".")
        return is_heading and len(long_words) > 1 and all(word[0].isupper() for word in long_words)

    def _adjoining(self, words: list[regex.Match[str]]) -> list[Neighbour]:
        found = []
        start, end = self.start, self.end
        for word in words:
            gap = self.text[word.end() : start] + self.text[end : word.start()]
            if not _TRANSPARENT.fullmatch(gap):
                break
            found.append(Neighbour(word.start(), word.end(), word[0]))
            start, end = word.span()
        return found


def paragraph_around(text: str, start: int, end: int) -> str:
    """As much of a span's paragraph as is near it."""
    left = regex.split(_PARAGRAPH_BREAK, text[max(0, start - _REACH) : start])[-1]
    return left + text[start:end] + regex.split(_PARAGRAPH_BREAK, text[end : end + _REACH])[0]


def find_target(text: str, start: int, end: int, abbreviations: Collection[str]) -> Target:
    sentence_start, sentence_end = max(0, start - _REACH), min(len(text), end + _REACH)
    for boundary in _BOUNDARY.finditer(text, sentence_start, sentence_end):
        word = boundary["word"] or ""
        is_initial = len(word) == 1 and word.isupper()
        if boundary["stop"] == "." and (is_initial or word.lower() in abbreviations):
            continue
        if boundary.end() <= start:
            sentence_start = boundary.end()
        elif boundary.start() + len(word) >= end:
            sentence_end = boundary.end()
            break
    return Target(text, start, end, sentence_start, sentence_end)
