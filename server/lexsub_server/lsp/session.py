"""What the features share, and the steps that begin every request about a place in a text."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from lsprotocol import types

from lexsub_server.lsp.configuration import Configuration, Scope
from lexsub_server.lsp.connection import Connection
from lexsub_server.lsp.documents import Document, Documents
from lexsub_server.lsp.models import Models

Result = TypeVar("Result")


class Session:
    def __init__(self) -> None:
        self.connection = Connection()
        self.documents = Documents(self.connection)
        self.configuration = Configuration(self.connection)
        self.models = Models(self.connection)

    async def answer(
        self,
        asked_about: types.TextDocumentIdentifier,
        position: types.Position,
        work: Callable[[Document, int, Scope], Awaitable[Result]],
    ) -> Result | None:
        """Gives `work` the position's offset. None for a document that is not open."""
        if (document := self.documents.visit(asked_about.uri, position)) is None:
            return None
        offset = document.focus

        async def once_settled() -> Result:
            await self.configuration.settled()
            return await work(document, offset, self.configuration.scope(document.uri))

        return await document.unless_changed(once_settled)
