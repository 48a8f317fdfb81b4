"""The settings and ignored words in force for a document, kept up to date while running."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from lexsub_server import word_lists
from lexsub_server.lsp.connection import Connection
from lexsub_server.settings import (
    DEFAULTS,
    SECTION,
    WORKSPACE_FILES,
    Settings,
    apply_editor_settings,
    load_workspace_settings,
)

# Many editors watch no files for a server, so a few calls of stat take the place of that.
_POLL_SECONDS = 2.0
_PATIENCE_SECONDS = 1.0


@dataclass(frozen=True)
class Scope:
    """What holds in one workspace folder."""

    folder: Path | None
    settings: Settings
    ignored: frozenset[str]


class Configuration:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._initial = self._editor = DEFAULTS
        self._scopes: dict[Path | None, tuple[object, Scope]] = {}
        self._problems: dict[object, list[str]] = {}
        self._heard = asyncio.Event()
        self._heard.set()
        self.on_change: list[Callable[[], None]] = []
        connection.handle(types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._did_change)
        connection.handle(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, lambda _: self._announce())

    def initialize(self, options: object) -> None:
        self._initial = self._editor = self._apply(DEFAULTS, options, "initializationOptions")

    def start(self) -> None:
        if self._connection.supports("workspace.did_change_configuration.dynamic_registration"):
            method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
            self._connection.register(method, {"section": SECTION})
        self._ask_editor()
        self._connection.spawn(self._poll())

    async def settled(self) -> None:
        """Waits, briefly, if the editor has been asked for its settings."""
        await self._heard.wait()

    def scope(self, uri: str = "") -> Scope:
        """A document outside every workspace folder goes with the first."""
        workspace = self._connection.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        folders = [*filter(None, map(_path_of, uris))]
        document = _path_of(uri) or Path()
        around = [folder for folder in folders if document.is_relative_to(folder)]
        return self._scope_of(max(around, default=folders[0] if folders else None))

    def refresh(self) -> None:
        for folder in [*self._scopes]:
            self._scope_of(folder)

    def _scope_of(self, folder: Path | None) -> Scope:
        files = [folder / name for name in WORKSPACE_FILES] if folder else []
        stamp = (self._editor, [_stamp(path) for path in files + word_lists.list_paths(folder)])
        old_stamp, scope = self._scopes.get(folder, (None, None))
        if scope is None or stamp != old_stamp:
            old_scope, scope = scope, self._load(folder)
            self._scopes[folder] = (stamp, scope)
            if old_scope not in (None, scope):
                self._announce()
        return scope

    def _load(self, folder: Path | None) -> Scope:
        settings, problems = load_workspace_settings(folder, self._editor)
        ignored: frozenset[str] = frozenset()
        try:
            ignored = word_lists.ignored_words(folder)
        except word_lists.WordListError as error:
            problems.append(f"{error}.")
        self._report(folder, problems)
        return Scope(folder, settings, ignored)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self.refresh()

    def _did_change(self, params: types.DidChangeConfigurationParams) -> None:
        pushed = params.settings if isinstance(params.settings, dict) else {}
        # An editor may push all that it has, the settings of other servers included.
        if SECTION in pushed or pushed.keys() & Settings.model_fields.keys():
            self._set_section(pushed)
        else:
            self._ask_editor()

    def _ask_editor(self) -> None:
        if self._connection.supports("workspace.configuration"):
            self._heard.clear()
            self._connection.spawn(self._pull_section())

    async def _pull_section(self) -> None:
        timer = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._heard.set)
        params = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        with suppress(JsonRpcException):
            if sections := await self._connection.workspace_configuration_async(params):
                self._set_section(sections[0])
        timer.cancel()
        self._heard.set()

    def _set_section(self, values: object) -> None:
        self._editor = self._apply(self._initial, values, "the editor's settings")
        self.refresh()

    def _apply(self, base: Settings, values: object, origin: str) -> Settings:
        settings, problems = apply_editor_settings(base, values, origin)
        self._report(origin, problems)
        return settings

    def _report(self, origin: object, problems: list[str]) -> None:
        """Each problem is shown once, and again only if it comes back."""
        new = [problem for problem in problems if problem not in self._problems.get(origin, ())]
        self._problems[origin] = problems
        if new:
            more = f" And {len(new) - 5} more." if len(new) > 5 else ""
            self._connection.tell(" ".join(new[:5]) + more, types.MessageType.Warning)

    def _announce(self) -> None:
        # Not at once: a listener may cancel the very task that noticed the change.
        for listener in self.on_change:
            asyncio.get_running_loop().call_soon(listener)


def _path_of(uri: str) -> Path | None:
    with suppress(ValueError):  # It is no URI.
        if path := to_fs_path(uri):
            return Path(path)
    return None


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
