"""The connection to the editor: pygls, made to answer every request, even a malformed one."""

import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcContentModified,
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

MALFORMED_CHANGE = "lexsub/malformedChange"
"""Stands in for a change that cannot be read. Its parameter is the document's URI."""

# pygls's own document store corrupts text, and its exit leaves no time to stop the worker.
_REPLACED = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.EXIT,
)
_log = logging.getLogger(__name__)


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" not in data:  # pygls passes every nested object too.
            return data
        method = data.get("method")
        try:
            if method not in (None, types.INITIALIZE, types.EXIT) and self._workspace is None:
                raise JsonRpcServerNotInitialized("initialize must come first")
            if method not in (None, types.EXIT) and self._shutdown:
                raise JsonRpcInvalidRequest("the server has been shut down")
            return self._structure(data)
        except JsonRpcException as error:
            if method and "id" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def _structure(self, data: dict[str, Any]) -> Any:
        method = data.get("method")
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if method == types.TEXT_DOCUMENT_DID_CHANGE:
                with suppress(KeyError, TypeError):
                    uri = str(data["params"]["textDocument"]["uri"])
                    return self._structure(data | {"method": MALFORMED_CHANGE, "params": uri})
            if method is None and "id" in data:  # Someone is waiting for this response.
                failure = {"code": error.code, "message": "malformed response"}
                return super().structure_message(
                    {"jsonrpc": "2.0", "id": data["id"], "error": failure}
                )
            raise JsonRpcInvalidParams(f"malformed parameters for {method}") from error


class Connection(LanguageServer):
    def __init__(self) -> None:
        super().__init__("lexsub", version("lexsub"), protocol_cls=_Protocol)
        for method in _REPLACED:
            del self.protocol.fm.builtin_features[method]
        self._tasks: set[asyncio.Task[None]] = set()
        self._told: set[str] = set()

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
        if isinstance(error, JsonRpcInternalError):  # Our fault: the log gets the traceback.
            _log.error("%s", error, exc_info=sys.exception())
        elif not isinstance(error, JsonRpcContentModified):
            _log.warning("%s", error)
