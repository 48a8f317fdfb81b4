"""A bare LSP client for a real `lexsub serve`, to time and to test it as an editor would."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from threading import Condition, Lock, Thread
from typing import IO, Any, Self, TypeVar, cast

from lexsub_engine.errors import LexsubError

Json = Any
Found = TypeVar("Found")


class ServerError(LexsubError):
    """The server refused a request, ended, or kept silent."""


def document(name: str) -> Json:
    return {"uri": f"untitled:{name}"}


def cursor(line: int, character: int) -> Json:
    position = {"line": line, "character": character}
    return {"start": position, "end": position}


class Client:
    def __init__(
        self,
        env: Mapping[str, str] | None = None,
        patience: float = 120,
        log: IO[bytes] | None = None,
    ) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lexsub_server", "serve", "--stdio"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=env,
        )
        self.received: defaultdict[str, list[Json]] = defaultdict(list)
        """The parameters of each of the server's notifications and requests, by method."""
        self.replies: dict[str, Json] = {}
        """What to answer to the server's requests, by method. The default is null."""
        self._patience = patience
        self._responses: dict[int | None, Json] = {}
        self._ids = count(1)
        self._news, self._writing = Condition(), Lock()
        self._silence: str | None = None
        Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()
        self.process.wait(self._patience)

    def write(self, body: bytes) -> None:
        self.write_raw(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def write_raw(self, data: bytes) -> None:
        assert self.process.stdin
        with self._writing:
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def notify(self, method: str, params: Json = None) -> None:
        self._send(method=method, params=params)

    def start(self, method: str, params: Json = None) -> int:
        """Sends a request, and gives the id under which to wait for its response."""
        self._send(id=(request_id := next(self._ids)), method=method, params=params)
        return request_id

    def response(self, request_id: int | None) -> Json:
        return self.wait_for(lambda: self._responses.pop(request_id, None))

    def request(self, method: str, params: Json = None) -> Json:
        response = self.response(self.start(method, params))
        if "error" in response:
            raise ServerError(f"{method} failed: {response['error']['message']}")
        return response["result"]

    def initialize_plainly(self, **settings: Json) -> None:
        params = {"processId": os.getpid(), "capabilities": {}, "initializationOptions": settings}
        self.request("initialize", params)
        self.notify("initialized", {})

    def open_text(self, name: str, text: str, language_id: str = "plaintext") -> None:
        item = document(name) | {"languageId": language_id, "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def close_text(self, name: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": document(name)})

    def code_actions(self, name: str, line: int, character: int) -> Json:
        params = {"textDocument": document(name), "range": cursor(line, character)}
        context = {"diagnostics": [], "triggerKind": 1}
        return self.request("textDocument/codeAction", params | {"context": context})

    def wait_for(self, look: Callable[[], Found | None]) -> Found:
        """Looks after each message, until something true is found."""
        with self._news:
            found = self._news.wait_for(lambda: look() or self._silence, self._patience)
        if not found or found is self._silence:
            raise ServerError(self._silence or f"no answer in {self._patience:.0f} s")
        return cast(Found, found)

    def _send(self, **message: Json) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def _listen(self) -> None:
        reason = "the server has ended"
        try:
            while (message := self._read()) is not None:
                self._take(message)
        except ValueError as error:
            reason = f"the server wrote something that is not LSP: {error}"
        with self._news:
            self._silence = reason
            self._news.notify_all()

    def _read(self) -> Json:
        assert self.process.stdout
        headers = {}
        while line := self.process.stdout.readline().strip():
            name, value = line.split(b": ")
            headers[name] = value
        if not headers:
            return None
        return json.loads(self.process.stdout.read(int(headers.get(b"Content-Length", b""))))

    def _take(self, message: Json) -> None:
        if "method" in message and "id" in message:
            with suppress(OSError, ValueError):  # The pipe is closed.
                self._send(id=message["id"], result=self.replies.get(message["method"]))
        with self._news:
            if "method" in message:
                self.received[message["method"]].append(message.get("params"))
            else:
                self._responses[message["id"]] = message
            self._news.notify_all()
