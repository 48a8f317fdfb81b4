"""The connection to the editor: pygls, made to answer every request, even a malformed one."""

import asyncio
import json
import logging
import re
import sys
from collections.abc import Callable, Coroutine
from functools import partial
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from lexsub_server.lsp.frames import frames

# pygls's own document store corrupts text, and its exit leaves no time to stop the worker.
_REPLACED = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.EXIT,
)
# Two signs, since a wrong length may cut one of them in half.
_SIGN_OF_CHANGE = re.compile(rb'/didChange"|"contentChanges"')
_log = logging.getLogger(__name__)


class _Protocol(LanguageServerProtocol):
    def receive(self, message: Any) -> None:
        """Raises JsonRpcException for one that cannot be handled."""
        if not isinstance(message, dict):
            raise JsonRpcInvalidRequest("a message must be an object")
        if "method" not in message and ("result" in message or "error" in message):
            self._receive_response(message)
            return
        method = message.get("method")
        is_named = isinstance(method, str) and type(message.get("id", 0)) in (int, str)
        if message.get("jsonrpc") != self.VERSION or not is_named:
            raise JsonRpcInvalidRequest("this is not a JSON-RPC 2.0 request")
        if method not in (types.INITIALIZE, types.EXIT) and self._workspace is None:
            raise JsonRpcServerNotInitialized("initialize must come first")
        if method != types.EXIT and self._shutdown:
            raise JsonRpcInvalidRequest("the server has been shut down")
        if method not in types.METHOD_TO_TYPES:
            raise JsonRpcMethodNotFound(f"there is no method {method!r:.60}")
        if ("id" in message) != (self.get_result_type(method) is not None):
            raise JsonRpcInvalidRequest("a request needs an id, and a notification must have none")
        try:
            structured = self.structure_message(message)
        except JsonRpcException as error:
            raise JsonRpcInvalidParams(f"malformed parameters for {method}") from error
        self.handle_message(structured)

    def refuse(self, message: Any, error: JsonRpcException) -> None:
        """A notification gets no response. Where no id can be read, JSON-RPC wants null."""
        fields = message if isinstance(message, dict) else {}
        if "id" in fields or not isinstance(fields.get("method"), str):
            id_ = fields["id"] if type(fields.get("id")) in (int, str) else None
            failure = {"code": error.code, "message": error.message}
            self._send_data({"jsonrpc": self.VERSION, "id": id_, "error": failure})

    def _receive_response(self, message: dict[str, Any]) -> None:
        if isinstance(id_ := message.get("id"), str):  # As all of ours are.
            try:
                self.handle_message(self.structure_message(message | {"jsonrpc": self.VERSION}))
            except JsonRpcException as error:  # Someone is waiting for this response.
                self._handle_response(id_, error=error.to_response_error())

    def _send_response(self, msg_id: Any, result: Any = None, error: Any = None) -> None:
        if error and error.code == JsonRpcInternalError.CODE:
            # Editors log it, and what follows the exception's name may quote the user's text.
            error.message = error.message.partition(":")[0]
        super()._send_response(msg_id, result, error)


class Connection(LanguageServer):
    protocol: _Protocol

    def __init__(self) -> None:
        super().__init__("lexsub", version("lexsub"), protocol_cls=_Protocol)
        for method in _REPLACED:
            del self.protocol.fm.builtin_features[method]
        self._tasks: set[asyncio.Task[None]] = set()
        self._told: set[str] = set()
        self.on_lost_change: list[Callable[[str | None], None]] = []
        """Called for a change that cannot be read, with its document's URI if that can."""

    async def listen(self, stream: asyncio.StreamReader) -> None:
        """Handles messages until the input ends."""
        async for data, is_body in frames(stream):
            if is_body:
                self._take(data)
            else:
                self._pass_over(data)

    def _take(self, body: bytes) -> None:
        try:
            message = json.loads(body)
        except (ValueError, RecursionError):
            self.protocol.refuse(None, JsonRpcParseError("this is not JSON in UTF-8"))
            self._pass_over(body)
            return
        try:
            _check_loose_fields(message)
            self.protocol.receive(message)
        except Exception as error:  # No one message may end the server.
            if not isinstance(error, JsonRpcException):
                error = JsonRpcInternalError()
            self.report_server_error(error, None)
            self.protocol.refuse(message, error)
            match message:
                case {"params": {"textDocument": {"uri": str(uri)}}}:
                    self._pass_over(body, uri)
                case _:
                    self._pass_over(body)

    def _pass_over(self, data: bytes, uri: str | None = None) -> None:
        if _SIGN_OF_CHANGE.search(data):
            for listener in self.on_lost_change:
                listener(uri)

    def handle(self, method: str, handler: Callable[[Any], object], options: object = None) -> None:
        # pygls sets attributes on a handler, which a bound method does not allow.
        self.feature(method, options)(partial(handler))

    def supports(self, capability: str) -> bool:
        """Takes a dotted path, such as `window.work_done_progress`."""
        return bool(self.capability(capability))

    def capability(self, path: str) -> Any:
        value: Any = self.client_capabilities
        for name in path.split("."):
            value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
        return value

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code shows [text](command:name) in a message as a link, and messages quote files.
        text = f"lexsub: {message}".replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(kind, text))

    def warn_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.tell(message, types.MessageType.Warning)

    def register(self, method: str, options: object = None) -> None:
        registration = types.Registration(f"{method} {options}", method, options)
        self.client_register_capability(types.RegistrationParams([registration]))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs work in the background, and logs its failure."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _log.error("background work failed", exc_info=error)

    def cancel_background_work(self) -> None:
        for task in self._tasks:
            task.cancel()

    def report_server_error(self, error: Exception, source: object) -> None:
        """Any other error has been sent to the editor, and a flood of them could fill stderr."""
        if isinstance(error, JsonRpcInternalError):
            _log.error("a message could not be handled", exc_info=sys.exception())


def _check_loose_fields(message: Any) -> None:
    """lsprotocol lets these through, and reads a change whose text is null as the word None."""
    match message:
        case {"params": {"contentChanges": changes}} if not (
            isinstance(changes, list)
            and all(isinstance(each, dict) and type(each.get("text")) is str for each in changes)
        ):
            raise JsonRpcInvalidParams("each change needs a text")
        case {"method": types.CANCEL_REQUEST, "params": {"id": list() | dict()}}:
            raise JsonRpcInvalidParams("an id must be a number or a string")
