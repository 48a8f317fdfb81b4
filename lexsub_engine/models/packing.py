"""Several runs of tokens in one encoder pass."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexsub_engine.lexicon import Floats


class Packing:
    """An encoder's time goes by the token, so readings of one sentence share the words they can.

    Each run sees itself and the earlier tokens that it names, and is seen by no earlier run.
    """

    def __init__(self) -> None:
        self._runs: list[tuple[range, Sequence[int]]] = []
        self._embeddings: list[Floats] = []
        self._positions: list[int] = []

    def add(self, embeddings: Floats, position: int, sees: Sequence[int] = ()) -> range:
        """Returns the indices of the new tokens."""
        run = range(len(self._positions), len(self._positions) + len(embeddings))
        self._runs.append((run, sees))
        self._embeddings.append(embeddings)
        self._positions += range(position, position + len(embeddings))
        return run

    def inputs(self, read: Sequence[int]) -> dict[str, NDArray[np.generic]]:
        visible = np.zeros((len(self._positions),) * 2, bool)
        for run, sees in self._runs:
            visible[run.start : run.stop, [*sees, *run]] = True
        return {
            "embeddings": np.concatenate(self._embeddings),
            "positions": np.array(self._positions, np.int64),
            "visible": visible,
            "read": np.array(read, np.int64),
        }
