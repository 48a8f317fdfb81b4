"""Stages that keep the encoders' results on disk, so that training again takes little time."""

import hashlib
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexsub_engine.languages import Language
from lexsub_engine.lexicon import Floats, Rows
from lexsub_engine.methods import Stages
from lexsub_engine.models import store
from lexsub_engine.models.catalog import Model
from lexsub_engine.models.runtime import Graph, OnnxRuntime
from lexsub_engine.target import Target


class Memory:
    """Flat arrays by key, for one prepared model."""

    def __init__(self, folder: Path, model: Model) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{store.encoder_folder(model).name}.sqlite"
        self._database = sqlite3.connect(path, timeout=60, isolation_level=None)
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS arrays (key PRIMARY KEY, value)"
        )

    def get(self, key: bytes) -> Floats | None:
        query = "SELECT value FROM arrays WHERE key = ?"
        row = self._database.execute(query, [hashlib.sha256(key).digest()]).fetchone()
        return np.frombuffer(row[0], np.float32) if row else None

    def put(self, key: bytes, value: Floats) -> Floats:
        row = hashlib.sha256(key).digest(), value.tobytes()
        self._database.execute("INSERT OR REPLACE INTO arrays VALUES (?, ?)", row)
        return value


class RememberingRuntime(OnnxRuntime):
    def __init__(self, folder: Path, threads: int) -> None:
        super().__init__(threads)
        self.folder = folder

    def _load(self, model: Model) -> Graph:
        graph = super()._load(model)
        if not model.is_masked:
            return graph
        memory = Memory(self.folder, model)

        def run(inputs: Mapping[str, NDArray[Any]]) -> Floats:
            key = b"".join(array.tobytes() for array in inputs.values())
            if (states := memory.get(key)) is None:
                states = memory.put(key, graph(inputs))
            return states.reshape(len(inputs["read"]), -1)

        return run


class RememberingStages(Stages):
    """A substitute's likeness does not depend on the others', so each is kept on its own."""

    def __init__(self, language: Language, runtime: RememberingRuntime) -> None:
        super().__init__(language, runtime)
        self._memory = Memory(runtime.folder, language.sentence_model)

    def likeness(self, target: Target, form: int, substitutes: Rows) -> Floats:
        sentence = target.left, self.lexicon.text(form), target.right
        keys = {other: repr((sentence, self.lexicon.text(other))).encode() for other in substitutes}
        missing = np.array([other for other, key in keys.items() if self._memory.get(key) is None])
        if len(missing):
            for other, row in zip(missing, super().likeness(target, form, missing), strict=True):
                self._memory.put(keys[other], row)
        return np.array([self._memory.get(keys[other]) for other in substitutes])
