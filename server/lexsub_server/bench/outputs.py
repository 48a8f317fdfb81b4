"""Models' outputs, kept on disk by their inputs: rows and tables share them, and runs resume."""

import hashlib
import io
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexsub_engine.errors import LexsubError
from lexsub_engine.lexicon import Floats
from lexsub_engine.models.recall import Compute

_BUSY_SECONDS = 60


class Outputs:
    """A `Recall`. It notes what a table used, and what that cost when it was computed."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._path = folder / "outputs.sqlite"
        self._database = sqlite3.connect(self._path, timeout=_BUSY_SECONDS)
        self._execute("CREATE TABLE IF NOT EXISTS outputs (key PRIMARY KEY, array, seconds)", [()])
        self.models: set[str] = set()
        self.seconds: dict[bytes, float] = {}
        self.computed = 0

    def close(self) -> None:
        self._database.close()

    def __call__(self, model: str, inputs: Sequence[bytes], compute: Compute) -> list[Floats]:
        self.models.add(model)
        # A checkpoint that is trained again in its folder is another model.
        changed = max((file.stat().st_mtime_ns for file in Path(model).glob("*.*")), default=0)
        keys = [hashlib.sha256(f"{model} {changed} ".encode() + own).digest() for own in inputs]
        found = self._read(keys)
        if missing := {key: row for row, key in enumerate(keys) if key not in found}:
            started = time.perf_counter()
            arrays = compute(list(missing.values()))
            seconds = (time.perf_counter() - started) / len(missing)
            rows = [
                (key, _as_bytes(own), seconds) for key, own in zip(missing, arrays, strict=True)
            ]
            self._execute("INSERT OR IGNORE INTO outputs VALUES (?, ?, ?)", rows)
            self.computed += len(rows)
            found = self._read(keys)
        return [found[key] for key in keys]

    def _read(self, keys: Sequence[bytes]) -> dict[bytes, Floats]:
        found = {}
        for key, array, seconds in self._execute(
            "SELECT * FROM outputs WHERE key = ?", [(key,) for key in set(keys)]
        ):
            found[key], self.seconds[key] = np.load(io.BytesIO(array)), seconds
        return found

    def _execute(
        self, statement: str, rows: Sequence[tuple[object, ...]]
    ) -> list[tuple[bytes, bytes, float]]:
        try:
            with self._database:
                return [found for row in rows for found in self._database.execute(statement, row)]
        except sqlite3.Error as error:
            raise LexsubError(f"{self._path}: {error}; delete it, or use another --work") from error


def _as_bytes(array: Floats) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()
