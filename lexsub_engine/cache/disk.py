"""A private, bounded store of JSON values. Whatever goes wrong with it costs speed only."""

import json
import os
import sqlite3
import stat
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import diskcache
from platformdirs import user_cache_path

from lexsub_engine.errors import LexsubError

SIZE_LIMIT = 64 * 2**20
_DATABASE = "cache.db"
# Waiting longer for another process would cost more than working the answer out.
_PATIENCE_SECONDS = 0.05
_SQLITE = {
    # A mapped file that is cut short kills its reader, and the write-ahead log maps one too.
    "sqlite_mmap_size": 0,
    "sqlite_journal_mode": "delete",
    "sqlite_synchronous": 0,
    "sqlite_cache_size": 256,
}


def cache_folder() -> Path:
    """A folder of its own, since the one that the user names may hold other things."""
    parent = os.environ.get("LEXSUB_CACHE_DIR") or user_cache_path("lexsub")
    return Path(os.path.expandvars(parent)).expanduser().absolute() / "answers"


class _JsonOnly(diskcache.Disk):  # type: ignore[misc]
    """diskcache's own class unpickles a row, or deletes the file it names, as the row says."""

    def get(self, key: str, raw: bool) -> str:
        return key

    def store(self, value: object, read: bool, key: object = None) -> tuple[int, int, None, str]:
        return 0, diskcache.core.MODE_RAW, None, json.dumps(value)

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> Any:
        try:
            return json.loads(value)
        except (TypeError, ValueError):
            return None

    def remove(self, file_path: str) -> None:
        """No value has a file."""


class Disk:
    """Opens on first use, and again after a failure. The oldest values make room for new ones."""

    def __init__(self, size_limit: int = SIZE_LIMIT) -> None:
        self.folder = cache_folder()
        self.failure: Exception | None = None
        """What went wrong with the last call."""
        self._size_limit = size_limit
        self._cache: diskcache.Cache | None = None

    def get(self, key: str) -> Any:
        return self._attempt(lambda cache: cache.get(key))

    def put(self, key: str, value: object) -> None:
        self._attempt(lambda cache: cache.set(key, value))

    def usage(self) -> tuple[int, int]:
        """The number of values and of bytes."""
        return self._attempt(lambda cache: (len(cache), cache.volume())) or (0, 0)

    def clear(self) -> None:
        """Empties the database where it can, so that processes that have it open see that."""
        if self.folder.exists() and self._attempt(diskcache.Cache.clear) is None:
            try:
                self._delete()
            except OSError as error:
                raise LexsubError(f"could not clear {self.folder}: {error.strerror}") from error

    def close(self) -> None:
        cache, self._cache = self._cache, None
        if cache is not None:
            cache.close()

    def _attempt(self, action: Callable[[diskcache.Cache], Any]) -> Any:
        self.failure = None
        try:
            if self._cache is None:
                self._cache = self._open()
            return action(self._cache)
        # A damaged database can make diskcache raise anything.
        except Exception as error:
            self.failure = error
            self.close()
            if _means_damage(error):
                with suppress(OSError):
                    self._delete()
            return None

    def _open(self) -> diskcache.Cache:
        _make_private(self.folder)
        database = self.folder / _DATABASE
        with closing(sqlite3.connect(database, _PATIENCE_SECONDS)) as probe:
            database.chmod(database.stat().st_mode & stat.S_IRWXU)
            # While it opens, diskcache would wait a minute for a process that is stuck.
            probe.execute("BEGIN EXCLUSIVE")
        return diskcache.Cache(
            self.folder, _PATIENCE_SECONDS, _JsonOnly, size_limit=self._size_limit, **_SQLITE
        )

    def _delete(self) -> None:
        for name in (_DATABASE, f"{_DATABASE}-journal"):
            (self.folder / name).unlink(missing_ok=True)


def _means_damage(error: Exception) -> bool:
    """Rather than that the cache is busy, full or read-only."""
    if isinstance(error, sqlite3.OperationalError):
        return getattr(error, "sqlite_errorcode", None) in (None, sqlite3.SQLITE_ERROR)
    return not isinstance(error, OSError | diskcache.Timeout)


def _make_private(folder: Path) -> None:
    """Its parent too, where that is empty, and so was made for the cache."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    if not any(folder.parent.iterdir()):
        with suppress(PermissionError):
            _shut_others_out(folder.parent)
    folder.mkdir(stat.S_IRWXU, exist_ok=True)
    _shut_others_out(folder)


def _shut_others_out(folder: Path) -> None:
    status = folder.stat()
    is_anothers = hasattr(os, "geteuid") and status.st_uid != os.geteuid()
    if is_anothers or status.st_mode & stat.S_ISVTX:
        raise PermissionError(f"{folder} is not this user's alone")
    if status.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        folder.chmod(status.st_mode & stat.S_IRWXU)
