"""The languages that lexsub has. Each is a pack, a morphology module and a line here."""

from dataclasses import dataclass
from pathlib import Path

from lexsub_engine.languages.detection import detect, language_name
from lexsub_engine.languages.english import English
from lexsub_engine.languages.morphology import Morphology
from lexsub_engine.languages.portuguese import Portuguese
from lexsub_engine.languages.spanish import Spanish
from lexsub_engine.models import catalog
from lexsub_engine.target import paragraph_around
from lexsub_engine.types import Method, Request

__all__ = [
    "LANGUAGES",
    "LANGUAGE_CODES",
    "Language",
    "detect_language",
    "explain_unsupported",
    "language_name",
    "language_of",
]


@dataclass(frozen=True)
class Language:
    code: str
    morphology: type[Morphology]
    masked_model: catalog.Model
    sentence_model: catalog.Model

    @property
    def pack(self) -> Path:
        return catalog.DATA_FOLDER / self.code / "lexicon.npz"

    def ranker(self, method: Method) -> Path:
        return self.pack.with_name(f"{method}.npz")


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", English, catalog.ROBERTA, catalog.MPNET),
        Language("es", Spanish, catalog.XLM_ROBERTA, catalog.MULTILINGUAL_MPNET),
        Language("pt", Portuguese, catalog.XLM_ROBERTA, catalog.MULTILINGUAL_MPNET),
    )
}
LANGUAGE_CODES = tuple(LANGUAGES)


def detect_language(text: str) -> str | None:
    """An ISO 639 code, perhaps of a language that lexsub lacks. None where unsure."""
    return detect(text, LANGUAGE_CODES)


def language_of(request: Request) -> str:
    """The language asked for, else the paragraph's, else the text's, else English."""
    return (
        request.lang
        or detect_language(paragraph_around(request.text, request.start, request.end))
        or detect_language(request.text)
        or "en"
    )


def explain_unsupported(code: str) -> str | None:
    """None for a language that lexsub has."""
    if code in LANGUAGE_CODES:
        return None
    *others, last = map(language_name, LANGUAGE_CODES)
    return f"This text is in {language_name(code)}; lexsub knows {', '.join(others)} and {last}."
