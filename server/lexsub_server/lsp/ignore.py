"""The command "ignore this word", carried out here so that it works in any editor."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from lexsub_server.lsp.configuration import Configuration
from lexsub_server.lsp.connection import Connection
from lexsub_server.word_lists import WordListError, ignore_word

COMMAND = "lexsub.ignoreWord"
_PLACES = {"workspace": "in this workspace", "user": "everywhere"}


def ignore_commands(word: str, uri: str, *, in_workspace: bool) -> list[types.Command]:
    return [
        types.Command(f"Ignore “{word}” {place}", COMMAND, arguments=[word, scope, uri])
        for scope, place in _PLACES.items()
        if in_workspace or scope == "user"
    ]


def serve_ignore_command(connection: Connection, configuration: Configuration) -> None:
    @connection.command(COMMAND)
    def ignore(*arguments: Any) -> None:  # pygls would pass itself as an `object`.
        match arguments:
            case (str(word), "user", str()):
                folder = None
            case (str(word), "workspace", str(uri)):
                if (folder := configuration.scope(uri).folder) is None:
                    raise JsonRpcInvalidParams("no workspace folder is open")
            case _:
                raise JsonRpcInvalidParams(f"{COMMAND} takes a word, user or workspace, and a URI")
        try:
            ignore_word(word, folder)
        except WordListError as error:
            connection.tell(f"{error}.", types.MessageType.Error)
        configuration.refresh()
