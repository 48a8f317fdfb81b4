"""What goes into the engine and what comes out. Offsets are code points, end exclusive."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from lexsub_engine.errors import RequestError

Mode = Literal["synonym", "simpler"]
Method = Literal["best", "fast", "lexsubdis", "presiuniv"]
Pos = Literal["NOUN", "VERB", "ADJ", "ADV"]
Device = Literal["auto", "cpu", "cuda", "mps"]
ReadingLevel = Literal["basic", "standard", "advanced"]

POS_TAGS: tuple[Pos, ...] = get_args(Pos)
PAPER_METHODS: tuple[Method, ...] = ("lexsubdis", "presiuniv")
MAX_TARGET_LENGTH = 100

Progress = Callable[[str, float | None], None]
"""Told what set-up is doing, and which fraction of that step is done where that is known."""


@dataclass(frozen=True)
class Request:
    """A target in its text. A field left at None takes the engine's value."""

    text: str
    start: int
    end: int
    mode: Mode = "synonym"
    lang: str | None = None
    limit: int = 10
    pos: Pos | None = None
    method: Method | None = None
    min_score: float | None = None
    parameters: Mapping[str, Any] | None = field(default=None, hash=False)
    """Those of a paper's method that are to differ from the paper's."""
    stand_ins: bool | None = None
    """Whether the nearest available resource may run where one of the paper's is missing."""
    widen: bool = False
    """Whether the span is only a pointer, as a cursor is, at any set phrase that it is in.

    Otherwise the phrase is taken only where the word can't be replaced alone, as in "carry out".
    """

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise RequestError("text must be a string")
        for name in ("start", "end", "limit"):
            if type(getattr(self, name)) is not int:
                raise RequestError(f"{name} must be a whole number")
        if not 0 <= self.start < self.end <= len(self.text):
            raise RequestError(
                f"start {self.start} and end {self.end} do not mark a span "
                f"of a text of length {len(self.text)}"
            )
        if self.end - self.start > MAX_TARGET_LENGTH:
            raise RequestError(f"the target is longer than {MAX_TARGET_LENGTH} characters")
        if self.limit < 1:
            raise RequestError("limit must be 1 or more")
        if self.min_score is not None and not (
            type(self.min_score) in (int, float) and 0 <= self.min_score <= 1
        ):
            raise RequestError("min_score must be a number from 0 to 1")
        if self.stand_ins is not None and type(self.stand_ins) is not bool:
            raise RequestError("stand_ins must be true or false")
        if type(self.widen) is not bool:
            raise RequestError("widen must be true or false")
        check_choice("mode", self.mode, get_args(Mode))
        if self.pos is not None:
            check_choice("pos", self.pos, POS_TAGS)
        if self.method is not None:
            check_choice("method", self.method, get_args(Method))


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise RequestError(f"{name} must be one of {', '.join(choices)}, not {value!r:.40}")


@dataclass(frozen=True)
class Edit:
    """Replaces one word, or the target phrase."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Suggestion:
    """An inflected substitute. Its edits hold it and any agreement fix, in text order."""

    word: str
    lemma: str
    score: float
    difficulty: float
    edits: tuple[Edit, ...]
    stand_ins: tuple[str, ...] = ()
    """As in its `Answer`."""

    def apply(self, text: str) -> str:
        for edit in reversed(self.edits):
            text = text[: edit.start] + edit.text + text[edit.end :]
        return text


@dataclass(frozen=True)
class Word:
    """The target as the engine read it. Difficulty runs from 0 (easy) to 1."""

    start: int
    end: int
    lemma: str
    pos: Pos
    lang: str
    difficulty: float


@dataclass(frozen=True)
class Answer:
    """Suggestions, best first. Where there are none, the note says why in one sentence."""

    suggestions: list[Suggestion]
    word: Word | None = None
    note: str | None = None
    stand_ins: tuple[str, ...] = ()
    """What ran in place of a paper's own resources, such as "bert-base-cased for XLNet"."""

    def as_json(self) -> dict[str, Any]:
        """As `lexsub batch` prints it."""
        reply: dict[str, Any] = {"suggestions": list(map(asdict, self.suggestions))}
        for suggestion in reply["suggestions"]:
            del suggestion["stand_ins"]
        if self.note and not self.suggestions:
            reply["note"] = self.note
        if self.stand_ins:
            reply["stand_ins"] = self.stand_ins
        return reply
