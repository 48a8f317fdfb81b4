"""Shows the progress of a language's set-up, in whichever way the editor can."""

from contextlib import suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lexsub_server.lsp.connection import Connection


class ProgressBar:
    """Never waits for the editor: reports before it has made the bar are left out."""

    def __init__(self, connection: Connection, title: str) -> None:
        self._connection = connection
        self._token = str(uuid4())
        self._has_bar = connection.supports("window.work_done_progress")
        self._begun = False
        self._last: types.WorkDoneProgressReport | None = None
        self._opening = connection.spawn(self._begin(title))

    async def _begin(self, title: str) -> None:
        if not self._has_bar:
            self._connection.tell(f"{title}. This happens once.")
            return
        progress = self._connection.work_done_progress
        with suppress(JsonRpcException):
            await progress.create_async(self._token)
            progress.begin(self._token, types.WorkDoneProgressBegin(title, percentage=0))
            self._begun = True

    def report(self, step: str, fraction: float | None) -> None:
        percentage = None if fraction is None else min(int(fraction * 100), 100)
        report = types.WorkDoneProgressReport(message=step, percentage=percentage)
        if self._begun and report != self._last:
            self._last = report
            self._connection.work_done_progress.report(self._token, report)

    def end(self, message: str | None) -> None:
        self._opening.cancel()
        if self._begun:
            self._begun = False
            end = types.WorkDoneProgressEnd(message=message)
            self._connection.work_done_progress.end(self._token, end)
        elif message and not self._has_bar:
            self._connection.tell(message)
