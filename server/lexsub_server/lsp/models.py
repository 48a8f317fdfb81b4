"""Gets each language ready on its first use, and tells the editor how that stands."""

import asyncio
from collections.abc import Callable
from typing import Literal

from lsprotocol import types

from lexsub_engine import Engine
from lexsub_engine.errors import LexsubError
from lexsub_engine.languages import explain_unsupported, language_name
from lexsub_engine.models.store import is_prepared
from lexsub_server.lsp.connection import Connection
from lexsub_server.lsp.progress import ProgressBar

STATUS = "lexsub/status"
State = Literal["downloading", "loading", "ready", "error"]


class Models:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.engine = Engine(progress=self._report_step, on_worker_death=self._report_death)
        self._states: dict[str, tuple[State, str]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._device: str | None = None
        self._status: dict[str, str | None] = {}
        self.on_late_arrival: list[Callable[[], None]] = []
        """Called when a language is ready that work has had to do without."""
        self._missed: set[str] = set()

    def warm(self, lang: str) -> None:
        """Starts to download and load a language, unless that has been tried."""
        if lang not in self._states and not explain_unsupported(lang):
            prepared = is_prepared(lang)
            self._enter(lang, "loading" if prepared else "downloading")
            self._tasks[lang] = self._connection.spawn(self._prepare(lang, prepared))

    async def obstacle(self, lang: str, *, asked: bool) -> str | None:
        """Why a language cannot be used, or None. Waits for loading, but not for a download.

        Only what the user has `asked` for starts a download, or tries again after a failure.
        """
        if reason := explain_unsupported(lang):
            return reason
        if asked and lang in self._states and self._states[lang][0] == "error":
            del self._states[lang]
        if asked or (lang not in self._states and is_prepared(lang)):
            self.warm(lang)
        if lang in self._states and self._states[lang][0] == "loading":
            await asyncio.wait([self._tasks[lang]])
        state, message = self._states.get(lang, (None, f"{language_name(lang)} is not set up."))
        if asked:
            self.show_status(lang)
        if state == "ready":
            return None
        self._missed.add(lang)
        return message

    def show_status(self, lang: str | None) -> None:
        state, message = self._states.get(lang or "", ("ready", "No language is loaded yet."))
        status = {"state": state, "language": lang, "device": self._device, "message": message}
        if status != self._status and self._connection.supports("experimental.lexsubStatus"):
            self._connection.protocol.notify(STATUS, status)
        self._status = status

    async def _prepare(self, lang: str, prepared: bool) -> None:
        try:
            if not prepared:
                await self._download(lang)
                self._enter(lang, "loading")
            self._device = await self.engine.aload(lang)
        except (LexsubError, OSError) as error:
            message = f"{language_name(lang)} cannot be set up: {error}"
            self._enter(lang, "error", message)
            self._connection.warn_once(message)
            return
        self._enter(lang, "ready")
        if lang in self._missed:
            for listener in self.on_late_arrival:
                listener()

    async def _download(self, lang: str) -> None:
        name = language_name(lang)
        bar = ProgressBar(self._connection, f"Downloading the models for {name}")
        outcome = None
        try:
            await self.engine.asetup(lang, bar.report)
            outcome = f"{name} is set up."
        finally:
            bar.end(outcome)

    def _enter(self, lang: str, state: State, message: str | None = None) -> None:
        name = language_name(lang)
        usual = {
            "downloading": f"The models for {name} are still downloading. This happens once.",
            "loading": f"Loading {name}.",
            "ready": f"{name} is ready.",
        }
        self._states[lang] = (state, message or usual[state])
        self.show_status(lang)

    def _report_step(self, step: str, _: float | None) -> None:
        """Set-up that a request has run into, such as that of a paper's checkpoint."""
        self._connection.warn_once(f"{step}. Suggestions wait for that, this once.")

    def _report_death(self, how: str) -> None:
        self._connection.window_log_message(types.LogMessageParams(types.MessageType.Error, how))
        self._connection.warn_once("The worker process died, and another takes its place.")
