"""A learned ranker."""

from pathlib import Path

import numpy as np

from lexsub_engine.errors import SetupError
from lexsub_engine.lexicon import Floats, Lexicon, Rows
from lexsub_engine.stages.features import Features, as_matrix

LAYERS = 3


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


class Network:
    """The mean of a few perceptrons, plus a learned affinity of the two words' vectors.

    Unlike trees they are smooth, so the rounding of one runtime or another hardly moves a rank.
    """

    def __init__(self, path: Path, lexicon: Lexicon) -> None:
        self._path, self._lexicon = path, lexicon
        with np.load(path) as stored:
            self._names = stored["features"].tolist()
            self._layers = [(stored[f"weight{n}"], stored[f"bias{n}"]) for n in range(LAYERS)]
            self._affinity = stored["affinity"].astype(np.float32)

    def __call__(self, features: Features, target: int, forms: Rows) -> Floats:
        if list(features) != self._names:
            raise SetupError(f"{self._path} was trained on other features")
        values = as_matrix(features, len(forms))
        for depth, (weight, bias) in enumerate(self._layers):
            values = (values * sigmoid(values) if depth else values) @ weight + bias
        vectors = self._lexicon.vectors(self._lexicon.form_entry[np.append(target, forms)])
        affinities = vectors[1:] @ (np.append(vectors[0], 1) @ self._affinity)
        return np.asarray(values.mean(axis=0)[:, 0] + affinities, np.float32)
