"""Hard-word hints: decides when to look for them, and publishes them as diagnostics."""

import asyncio
import logging
import time

from lsprotocol import types

from lexsub_server.lsp.configuration import Scope
from lexsub_server.lsp.documents import Document
from lexsub_server.lsp.hard_words import HardWords
from lexsub_server.lsp.session import Session
from lexsub_server.prose.offers import Hint

MAX_LENGTH = 10 * 2**20
DEBOUNCE_SECONDS = 0.3
_BATCH_SECONDS = 0.5
_BATCH_SHARE = 0.02
"""Every batch repeats the hints before it, so batches get rarer to take this share of the time."""
_log = logging.getLogger(__name__)


class Hints:
    """One task does all the work, and any change restarts it. What it has found is kept."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._found: dict[Document, HardWords] = {}
        self._shown: set[Document] = set()
        self._outdated: set[Document] = set()
        self._current: Document | None = None
        self._task: asyncio.Task[None] | None = None
        documents = session.documents
        documents.on_open.append(self._outdate)
        documents.on_change.append(self._outdate)
        documents.on_focus.append(self._follow)
        documents.on_close.append(self._close)
        session.configuration.on_change.append(lambda: self._outdate(*documents))
        session.models.on_late_arrival.append(self._look_again)

    async def at(self, document: Document, start: int, end: int) -> Hint | None:
        """The first hint that a cursor or selection touches, in the block where it starts."""
        if (found := self._found.get(document)) is None:
            return None
        await document.scan(start)
        scope = self._session.configuration.scope(document.uri)
        block_start, hints = found.in_block_at(start)
        for hint in hints:
            touched = hint.start <= end - block_start and start - block_start <= hint.end
            if touched and not hint.is_among(scope.ignored):
                return hint.moved(block_start)
        return None

    def _outdate(self, *documents: Document) -> None:
        self._outdated.update(documents)
        self._current = None
        if self._task:
            self._task.cancel()
        self._task = self._session.connection.spawn(self._work())

    def _follow(self, document: Document) -> None:
        if document in self._outdated and self._current not in (None, document):
            self._outdate()

    def _look_again(self) -> None:
        for found in self._found.values():
            found.forget_blocks()
        self._outdate(*self._session.documents)

    def _close(self, document: Document) -> None:
        self._outdated.discard(document)
        self._clear(document)
        if document is self._current:
            self._outdate()

    def _clear(self, document: Document) -> None:
        self._found.pop(document, None)
        if document in self._shown:
            self._send(document, [])
            self._shown.remove(document)

    async def _work(self) -> None:
        await asyncio.sleep(DEBOUNCE_SECONDS)
        await self._session.configuration.settled()
        while document := next(filter(self._outdated.__contains__, self._session.documents), None):
            self._current = document
            try:
                await self._update(document, self._session.configuration.scope(document.uri))
            except Exception:  # One document that cannot be read must not cost the rest theirs.
                _log.exception("no hints for a document")
            self._outdated.discard(document)
        self._current = None

    async def _update(self, document: Document, scope: Scope) -> None:
        settings = scope.settings
        too_long = len(document.text) > MAX_LENGTH
        if settings.hints and too_long:
            self._session.connection.warn_once(
                f"Hints are off in documents over {MAX_LENGTH // 2**20} MB, such as {document.uri}."
            )
        if too_long or not settings.hints:
            self._clear(document)
            return
        found = self._found.setdefault(document, HardWords(document, self._session.models))
        has_news, next_batch = document in self._shown, None
        async for has_hints in found.analyse(settings.language, settings.reading_level):
            has_news |= has_hints
            began = time.monotonic()
            next_batch = next_batch or began + _BATCH_SECONDS
            if has_news and began > next_batch:
                await self._publish(document, scope)
                pause = max(_BATCH_SECONDS, (time.monotonic() - began) / _BATCH_SHARE)
                has_news, next_batch = False, began + pause
        await self._publish(document, scope)

    async def _publish(self, document: Document, scope: Scope) -> None:
        diagnostics = [
            diagnostic(document, hint, start)
            async for start, hint in self._found[document].known()
            if not hint.is_among(scope.ignored)
        ]
        self._send(document, diagnostics)

    def _send(self, document: Document, diagnostics: list[types.Diagnostic]) -> None:
        self._shown.add(document)
        params = types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        self._session.connection.text_document_publish_diagnostics(params)


def diagnostic(document: Document, hint: Hint, block_start: int = 0) -> types.Diagnostic:
    simpler = ", ".join(offer.word for offer in hint.offers)
    return types.Diagnostic(
        range=document.lines.range(block_start + hint.start, block_start + hint.end),
        message=f"Simpler than “{hint.word}”: {simpler}",
        severity=types.DiagnosticSeverity.Hint,
        code="hard-word",
        source="lexsub",
    )
