"""A sentence encoder reads each leading candidate in the target's place."""

from collections.abc import Sequence

import numpy as np

from lexsub_engine.lexicon import Floats
from lexsub_engine.models.packing import Packing
from lexsub_engine.models.runtime import Encoder
from lexsub_engine.stages.features import Features, sense_fit, unit, with_standing

_CONTEXT_TOKENS = 18


class Rereader:
    def __init__(self, encoder: Encoder) -> None:
        self._checkpoint, self._encoder = encoder.checkpoint, encoder.run

    def likeness(self, word: str, substitutes: Sequence[str], left: str, right: str) -> Floats:
        """For each substitute, its cosine to the target in this sentence at each read layer.

        The sentence is read once. Each word then costs only its own tokens, which see the
        sentence but not the target or each other.
        """
        table = self._checkpoint.embeddings
        before, after = self._checkpoint.context(left, right, _CONTEXT_TOKENS)
        words = self._checkpoint.pieces([word, *substitutes])
        packing = Packing()
        sentence = packing.add(table[before + words[0] + after], 0)
        around = [*sentence[: len(before)], *sentence[-len(after) :]]
        runs = [sentence[len(before) : -len(after)]]
        runs += [packing.add(table[own], len(before), around) for own in words[1:]]
        states = self._encoder(packing.inputs(range(max(sentence.stop, runs[-1].stop))))
        means = unit(np.stack([states[:, run].mean(axis=1) for run in runs]))
        return np.asarray((means[1:] * means[0]).sum(axis=2))


def likeness_features(likeness: Floats, senses: Floats) -> Features:
    features: Features = {}
    for layer, cosines in enumerate(likeness.T):
        nearness = -np.sqrt(np.maximum(1 - cosines, 0))
        features |= with_standing(f"reread{layer}", nearness)
        features[f"reread{layer}_sense"] = sense_fit(nearness, senses)
    return features
