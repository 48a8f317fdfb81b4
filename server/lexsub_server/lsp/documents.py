"""The open documents, kept equal to the editor's."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from lexsub_engine.types import Edit
from lexsub_server.lsp.connection import Connection
from lexsub_server.lsp.lines import LineIndex
from lexsub_server.lsp.pacing import Pacer
from lexsub_server.prose import Prose

Result = TypeVar("Result")
_SCAN_STEP = 8192


class Document:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.uri = item.uri
        self.version = item.version
        self.prose = Prose(item.text, item.language_id)
        self.lines = LineIndex(item.text, encoding)
        self.focus = 0
        """The offset of the last edit or request."""
        self._work: set[asyncio.Future[Any]] = set()

    @property
    def text(self) -> str:
        return self.prose.source

    def change(self, version: int, changes: Iterable[types.TextDocumentContentChangeEvent]) -> None:
        self.drop_work()
        self.version = version
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = self.lines.span(change.range)
                self.focus = start
            else:
                start, end = 0, len(self.text)
            self.prose.edit(start, end, change.text)
            self.lines.edit(start, end, self.text)

    async def scan(self, end: int) -> None:
        """Finds the blocks up to an offset in short steps: in long code it takes seconds."""
        pacer = Pacer()
        for offset in range(0, end, _SCAN_STEP):
            if offset < len(self.text):
                self.prose.block_at(offset)
                await pacer.step()

    async def unless_changed(self, work: Callable[[], Awaitable[Result]]) -> Result:
        """An edit cancels the work, so that no answer ever holds a stale range."""
        future = asyncio.ensure_future(work())
        self._work.add(future)
        try:
            await asyncio.wait([future])
            if future not in self._work:
                raise JsonRpcContentModified("the document has changed")
            return future.result()
        finally:
            self._work.discard(future)
            future.cancel()

    def drop_work(self) -> None:
        while self._work:
            self._work.pop().cancel()

    def text_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.lines.range(edit.start, edit.end), edit.text) for edit in edits]


Listeners = list[Callable[[Document], object]]


def _announce(listeners: Listeners, document: Document) -> None:
    for listener in listeners:
        listener(document)


class Documents:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._open: dict[str, Document] = {}
        self.on_open: Listeners = []
        self.on_change: Listeners = []
        self.on_focus: Listeners = []
        self.on_close: Listeners = []
        connection.handle(types.TEXT_DOCUMENT_DID_OPEN, self._did_open)
        connection.handle(types.TEXT_DOCUMENT_DID_CHANGE, self._did_change)
        connection.handle(types.TEXT_DOCUMENT_DID_CLOSE, self._did_close)
        connection.on_lost_change.append(self._lose)

    def __iter__(self) -> Iterator[Document]:
        """The one that was last edited or asked about comes first."""
        return iter([*reversed(self._open.values())])

    def visit(self, uri: str, position: types.Position) -> Document | None:
        """The document of a request, noting where the user is. None unless it is open."""
        if document := self._bring_forward(uri):
            document.focus = document.lines.offset(position)
            _announce(self.on_focus, document)
        return document

    def _bring_forward(self, uri: str) -> Document | None:
        if document := self._open.pop(uri, None):
            self._open[uri] = document
        return document

    def _did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        self._close(item.uri)
        encoding = self._connection.workspace.position_encoding or "utf-16"
        self._open[item.uri] = Document(item, encoding)
        _announce(self.on_open, self._open[item.uri])

    def _did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._bring_forward(params.text_document.uri):
            document.change(params.text_document.version, params.content_changes)
            _announce(self.on_change, document)

    def _did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._close(params.text_document.uri)

    def _lose(self, uri: str | None) -> None:
        """Edits made from a copy that has missed a change could damage the text."""
        lost = [each for each in self._open if uri in (None, each)]
        for each in lost:
            self._close(each)
        if lost:
            message = "The editor sent a change that cannot be read. Close and reopen"
            self._connection.tell(f"{message} {uri or 'your files'}.", types.MessageType.Error)

    def _close(self, uri: str) -> None:
        if document := self._open.pop(uri, None):
            document.drop_work()
            _announce(self.on_close, document)
