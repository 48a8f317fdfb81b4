"""From a place in a document to the engine's suggestions for it, as edits of the source."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lexsub_engine.errors import LexsubError
from lexsub_engine.types import MAX_TARGET_LENGTH, PAPER_METHODS, Mode, Request, Word
from lexsub_engine.words import word_at
from lexsub_server.lsp.session import Session
from lexsub_server.prose import LanguageChooser, Paragraph, Prose
from lexsub_server.prose.offers import Offer, make_offers
from lexsub_server.settings import Settings

MODES: tuple[Mode, ...] = ("synonym", "simpler")
_SPARE = 5
"""More are asked for than are shown, since a format may rule some out."""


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
    target: Target
    """As the engine read it: a word may have grown to the phrase around it."""
    offers: dict[Mode, list[Offer]] = field(default_factory=dict)
    word: Word | None = None
    note: str | None = None
    """Why the engine offers nothing for this word."""
    obstacle: str | None = None
    """Why the engine could not be asked, which the user cannot see from the text."""
    stand_ins: tuple[str, ...] = ()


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
    session: Session, target: Target, modes: Sequence[Mode], settings: Settings, *, asked: bool
) -> Substitutes:
    if obstacle := await session.models.obstacle(target.lang, asked=asked):
        return Substitutes(target, obstacle=obstacle)
    if settings.method in PAPER_METHODS:  # They have one list, whatever the mode.
        modes = modes[:1]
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
            parameters=settings.parameters,
            stand_ins=settings.stand_ins,
            widen=True,
        )
        for mode in modes
    ]
    try:
        answers = await asyncio.gather(*map(session.models.engine.aanswer, requests))
    except LexsubError as error:
        return Substitutes(target, obstacle=f"No suggestions: {error}.")
    offers = {
        mode: make_offers(target.paragraph, answer, settings.max_suggestions)
        for mode, answer in zip(modes, answers, strict=True)
    }
    first = answers[0]
    if first.word:
        target = replace(target, start=first.word.start, end=first.word.end)
    for line in stand_in_lines(first.stand_ins):
        session.connection.warn_once(" ".join(line))
    return Substitutes(target, offers, first.word, first.note, stand_ins=first.stand_ins)


def marked(label: str, offer: Offer) -> str:
    """No result of a paper's method may pass for the paper's own if it is not."""
    return f"{label} (stand-ins)" if offer.suggestion.stand_ins else label


def stand_in_lines(stand_ins: Sequence[str]) -> list[tuple[str, str]]:
    """A label and its text, or nothing."""
    return [("Stand-ins:", "; ".join(stand_ins))] if stand_ins else []
