"""From a place in a document to the engine's suggestions for it, as edits of the source."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from lexsub_engine.errors import LexsubError
from lexsub_engine.types import MAX_TARGET_LENGTH, Edit, Mode, Request, Suggestion, Word
from lexsub_engine.words import word_at
from lexsub_server.lsp.models import Models
from lexsub_server.prose import LanguageChooser, Paragraph, Prose
from lexsub_server.settings import Settings

MODES: tuple[Mode, ...] = ("synonym", "simpler")
_PREVIEW_REACH = 28
_SPARE = 5
"""More are asked for than are shown, since a format may rule some out."""


@dataclass(frozen=True)
class Offer:
    suggestion: Suggestion
    edits: tuple[Edit, ...]
    """In the source."""
    preview: str


@dataclass(frozen=True)
class Target:
    """A word or phrase. `start` and `end` are offsets in the paragraph's clean text."""

    paragraph: Paragraph
    start: int
    end: int
    lang: str

    @property
    def text(self) -> str:
        return self.paragraph.text[self.start : self.end]

    @property
    def source_span(self) -> tuple[int, int] | None:
        return self.paragraph.to_source(self.start, self.end)


@dataclass(frozen=True)
class Substitutes:
    offers: dict[Mode, list[Offer]] = field(default_factory=dict)
    word: Word | None = None
    note: str | None = None
    """Why the engine offers nothing for this word."""
    obstacle: str | None = None
    """Why the engine could not be asked, which the user cannot see from the text."""


def find_target(prose: Prose, start: int, end: int, settings: Settings) -> Target | None:
    """The word at a cursor, or the whole words that a selection touches. None outside prose."""
    if end - start > 10 * MAX_TARGET_LENGTH:
        return None
    selected = prose.source[start:end]
    if trimmed := selected.strip():
        start += selected.index(trimmed)
        end = start + len(trimmed)
    paragraph = prose.paragraph_at(start)
    if paragraph is None or (span := paragraph.from_source(start, end)) is None:
        return None
    text = paragraph.text
    letters = [at for at in range(*span) if text[at].isalnum()] if trimmed else [span[0]]
    if not letters:
        return None
    first, last = word_at(text, letters[0]), word_at(text, letters[-1])
    if not (first and last and last[1] - first[0] <= MAX_TARGET_LENGTH):
        return None
    if paragraph.to_source(first[0], last[1]) is None:
        return None
    lang = LanguageChooser(prose, settings.language).language_of(paragraph)
    return Target(paragraph, first[0], last[1], lang)


async def find_substitutes(
    models: Models, target: Target, modes: Sequence[Mode], settings: Settings, *, asked: bool
) -> Substitutes:
    if obstacle := await models.obstacle(target.lang, asked=asked):
        return Substitutes(obstacle=obstacle)
    requests = [
        Request(
            target.paragraph.text,
            target.start,
            target.end,
            mode,
            target.lang,
            limit=settings.max_suggestions + _SPARE,
            method=settings.method,
            min_score=settings.min_score,
        )
        for mode in modes
    ]
    try:
        answers = await asyncio.gather(*map(models.engine.aanswer, requests))
    except LexsubError as error:
        return Substitutes(obstacle=f"No suggestions: {error}.")
    offers = {
        mode: make_offers(target.paragraph, answer.suggestions)[: settings.max_suggestions]
        for mode, answer in zip(modes, answers, strict=True)
    }
    return Substitutes(offers, answers[0].word, answers[0].note)


def make_offers(paragraph: Paragraph, suggestions: Iterable[Suggestion]) -> list[Offer]:
    """Leaves out those that cannot be written safely in the paragraph's format."""
    return [
        Offer(suggestion, edits, _preview(paragraph.text, suggestion))
        for suggestion in suggestions
        if (edits := paragraph.source_edits(suggestion.edits))
    ]


def shifted(edits: Iterable[Edit], by: int) -> tuple[Edit, ...]:
    return tuple(Edit(edit.start + by, edit.end + by, edit.text) for edit in edits)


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
