"""The engine's answers as edits of the source, for the server and `lexsub check` alike."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from lexsub_engine.types import Answer, Edit, Suggestion, Word
from lexsub_engine.words import normalise
from lexsub_server.prose.paragraph import Paragraph

_PREVIEW_REACH = 28


@dataclass(frozen=True)
class Offer:
    suggestion: Suggestion
    edits: tuple[Edit, ...]
    """In the source."""
    preview: str
    phrase: str | None = None
    """What the substitute replaces, if that is several words."""

    @property
    def word(self) -> str:
        return self.suggestion.word


@dataclass(frozen=True)
class Hint:
    """A hard word or phrase, where it is in the source, and what could replace it."""

    start: int
    end: int
    word: str
    lemma: str
    offers: tuple[Offer, ...]

    def moved(self, by: int) -> "Hint":
        offers = tuple(replace(offer, edits=shifted(offer.edits, by)) for offer in self.offers)
        return replace(self, start=self.start + by, end=self.end + by, offers=offers)

    def is_among(self, words: Collection[str]) -> bool:
        return normalise(self.word) in words or normalise(self.lemma) in words


def make_offers(paragraph: Paragraph, answer: Answer, limit: int) -> list[Offer]:
    """Leaves out those that cannot be written safely in the paragraph's format."""
    text = paragraph.text
    return [
        _offer(text, answer.word, suggestion, edits)
        for suggestion in answer.suggestions
        if (edits := paragraph.source_edits(suggestion.edits))
    ][:limit]


def make_hints(paragraph: Paragraph, answers: Iterable[Answer], limit: int) -> list[Hint]:
    """One for a phrase, however many of its words are hard. `limit` is that of its offers."""
    hints: list[Hint] = []
    for answer in answers:
        word = answer.word
        span = word and paragraph.to_source(word.start, word.end)
        is_new = span and (not hints or hints[-1].end <= span[0])
        if word and span and is_new and (offers := make_offers(paragraph, answer, limit)):
            written = paragraph.text[word.start : word.end]
            hints.append(Hint(*span, written, word.lemma, tuple(offers)))
    return hints


def shifted(edits: Iterable[Edit], by: int) -> tuple[Edit, ...]:
    return tuple(Edit(edit.start + by, edit.end + by, edit.text) for edit in edits)


def _offer(
    text: str, target: Word | None, suggestion: Suggestion, edits: tuple[Edit, ...]
) -> Offer:
    """A substitute for part of a phrase is named with the rest: "hinges on" for "depends on"."""
    preview = _preview(text, suggestion)
    main = next((edit for edit in suggestion.edits if edit.text == suggestion.word), None)
    if main is None:
        return Offer(suggestion, edits, preview)
    start, end = main.start, main.end
    if target and target.start <= start and end <= target.end:
        start, end = target.start, target.end
    inside = (edit for edit in suggestion.edits if start <= edit.start and edit.end <= end)
    old = text[start:end]
    new = replace(suggestion, edits=shifted(inside, -start)).apply(old).strip()
    return Offer(replace(suggestion, word=new), edits, preview, old if " " in old else None)


def _preview(text: str, suggestion: Suggestion) -> str:
    """The changed words, with as many whole words on each side as are within reach."""
    changed = suggestion.apply(text)
    start = suggestion.edits[0].start
    end = suggestion.edits[-1].end + len(changed) - len(text)
    before, after = changed[:start], changed[end:]
    if len(before) > _PREVIEW_REACH:
        before = "…" + before[-_PREVIEW_REACH:].partition(" ")[2]
    if len(after) > _PREVIEW_REACH:
        after = after[:_PREVIEW_REACH].rpartition(" ")[0] + "…"
    return " ".join((before + changed[start:end] + after).split())
