"""Where an answer is kept, and in what form."""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from lexsub_engine.cache.disk import Disk
from lexsub_engine.cache.versions import fingerprint
from lexsub_engine.target import Target
from lexsub_engine.types import Answer, Edit, Request, Suggestion, Word

T = TypeVar("T")


@dataclass(frozen=True)
class Slot:
    """The place of one answer, wherever in a text its sentence stands.

    The answers for a sentence's words would spell much of it out. So each is masked with bytes
    that follow from the sentence: only someone who has the sentence can read it.
    """

    disk: Disk
    question: bytes
    origin: int
    """The offset in the text from which stored offsets count."""

    def get(self) -> Answer | None:
        stored = self.disk.get(self._key)
        try:
            # zlib's checksum keeps a damaged value from becoming an edit.
            fields = json.loads(zlib.decompress(self._mask(base64.b64decode(stored["masked"]))))
        except (LookupError, TypeError, ValueError, zlib.error):
            return None
        return _moved(_from_json(fields), self.origin)

    def put(self, answer: Answer) -> None:
        packed = zlib.compress(json.dumps(asdict(_moved(answer, -self.origin))).encode())
        self.disk.put(self._key, {"masked": base64.b64encode(self._mask(packed)).decode()})

    @property
    def _key(self) -> str:
        return hashlib.sha256(self.question).hexdigest()

    def _mask(self, data: bytes) -> bytes:
        pad = hashlib.shake_256(self.question).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(pad)).to_bytes(len(data))


class AnswerCache:
    def __init__(self) -> None:
        self._disk = Disk()
        # Taken now, or an upgrade under a running process would lend its name to the old code.
        self._fingerprint = fingerprint()

    def slot(self, request: Request, target: Target, *circumstances: object) -> Slot:
        """`circumstances` are all else that the answer depends on, as JSON values."""
        sentence = target.left.lstrip(), target.written, target.right.rstrip()
        span = {"start": request.start - target.start, "end": request.end - target.start}
        question = [self._fingerprint, vars(request) | span | {"text": sentence}, circumstances]
        return Slot(self._disk, json.dumps(question).encode(), target.start)


def _moved(answer: Answer, by: int) -> Answer:
    def move(span: Any) -> Any:
        return replace(span, start=span.start + by, end=span.end + by)

    suggestions = [replace(s, edits=tuple(map(move, s.edits))) for s in answer.suggestions]
    return replace(answer, suggestions=suggestions, word=answer.word and move(answer.word))


def _from_json(fields: dict[str, Any]) -> Answer:
    suggestions = [
        _made(Suggestion, own, edits=tuple(Edit(**edit) for edit in own["edits"]))
        for own in fields["suggestions"]
    ]
    word = fields["word"] and Word(**fields["word"])
    return _made(Answer, fields, suggestions=suggestions, word=word)


def _made(kind: Callable[..., T], fields: dict[str, Any], **nested: object) -> T:
    """JSON has no tuples."""
    return kind(**{k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()} | nested)
