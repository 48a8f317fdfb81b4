"""Synonyms and simpler words that fit the sentence, offline."""

import os

from lexsub_engine.engine import Engine
from lexsub_engine.errors import LexsubError, RequestError, SetupError
from lexsub_engine.types import Answer, Request, Suggestion

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = [
    "Answer",
    "Engine",
    "LexsubError",
    "Request",
    "RequestError",
    "SetupError",
    "Suggestion",
]
