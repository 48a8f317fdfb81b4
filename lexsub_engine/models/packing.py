"""Several runs of tokens in one encoder pass."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexsub_engine.lexicon import Floats

Inputs = Mapping[str, NDArray[Any]]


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


def joined(batch: Sequence[Inputs]) -> Inputs:
    """Several passes as one, in which none sees another. It needs no padding."""
    bounds = np.cumsum([0, *(len(inputs["positions"]) for inputs in batch)])
    visible = np.zeros((bounds[-1],) * 2, bool)
    for inputs, start, end in zip(batch, bounds, bounds[1:], strict=False):
        visible[start:end, start:end] = inputs["visible"]
    return {
        "embeddings": np.concatenate([inputs["embeddings"] for inputs in batch]),
        "positions": np.concatenate([inputs["positions"] for inputs in batch]),
        "visible": visible,
        "read": np.concatenate([inputs["read"] + bounds[at] for at, inputs in enumerate(batch)]),
    }
