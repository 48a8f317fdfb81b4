"""A learned ranker."""

from pathlib import Path

import numpy as np

from lexsub_engine.errors import SetupError
from lexsub_engine.lexicon import Floats
from lexsub_engine.stages.features import Features, as_matrix

LAYERS = 3


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


class Network:
    """The mean of a few perceptrons.

    Unlike trees they are smooth, so the rounding of one runtime or another hardly moves a rank.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        with np.load(path) as stored:
            self._names = stored["features"].tolist()
            self._layers = [(stored[f"weight{n}"], stored[f"bias{n}"]) for n in range(LAYERS)]

    def __call__(self, features: Features, count: int) -> Floats:
        if list(features) != self._names:
            raise SetupError(f"{self._path} was trained on other features")
        values = as_matrix(features, count)
        for depth, (weight, bias) in enumerate(self._layers):
            values = (values * sigmoid(values) if depth else values) @ weight + bias
        return np.asarray(values.mean(axis=0)[:, 0])
