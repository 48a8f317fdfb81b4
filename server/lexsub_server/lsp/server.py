"""Wires the features together, and runs them until the editor ends."""

import gc
from itertools import islice
from typing import BinaryIO

from lsprotocol import types
from pygls.io_ import StdoutWriter

from lexsub_server.lsp.code_actions import CodeActions
from lexsub_server.lsp.completions import Completions
from lexsub_server.lsp.documents import Document
from lexsub_server.lsp.hints import MAX_LENGTH, Hints
from lexsub_server.lsp.hover import Hover
from lexsub_server.lsp.ignore import serve_ignore_command
from lexsub_server.lsp.lifecycle import Lifetime
from lexsub_server.lsp.logs import start_logging
from lexsub_server.lsp.session import Session
from lexsub_server.prose import LanguageChooser

_PROSE_SEARCH_BLOCKS = 60


async def serve(incoming: int, outgoing: BinaryIO) -> int:
    """Returns the process's exit code."""
    lifetime = Lifetime(incoming)
    session = Session()
    connection, configuration, models = session.connection, session.configuration, session.models
    start_logging(connection.warn_once)
    hints = Hints(session)
    completions = Completions(session)
    CodeActions(session, hints)
    Hover(session, hints)
    serve_ignore_command(connection, configuration)

    async def warm(document: Document) -> None:
        """Does ahead of time what the first request would wait for."""
        await configuration.settled()
        if any(islice(document.prose.paragraphs_by_block(), _PROSE_SEARCH_BLOCKS)):
            language = configuration.scope(document.uri).settings.language
            models.warm(LanguageChooser(document.prose, language).document_language())
        await document.scan(min(len(document.text), MAX_LENGTH))

    session.documents.on_open.append(lambda document: connection.spawn(warm(document)))

    @connection.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        configuration.initialize(params.initialization_options)
        completions.initialize()
        if params.process_id:
            lifetime.watch(params.process_id)

    @connection.feature(types.INITIALIZED)
    def start(_: types.InitializedParams) -> None:
        configuration.start()
        models.show_status(None)

    @connection.feature(types.SHUTDOWN)
    def shut_down(_: None) -> None:
        lifetime.exit_code = 0
        connection.cancel_background_work()
        models.engine.close()

    connection.handle(types.EXIT, lambda _: lifetime.end())
    connection.protocol.set_writer(StdoutWriter(outgoing))
    gc.freeze()  # Else each full collection walks all of lsprotocol, in the middle of a request.
    with models.engine:
        await connection.listen(lifetime.input)
    return lifetime.exit_code
