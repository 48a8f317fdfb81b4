"""Synonyms and simpler words that fit the sentence, offline."""

from lexsub_engine.engine import Engine
from lexsub_engine.errors import LexsubError, RequestError, SetupError
from lexsub_engine.types import Answer, Request, Suggestion

__all__ = [
    "Answer",
    "Engine",
    "LexsubError",
    "Request",
    "RequestError",
    "SetupError",
    "Suggestion",
]
