"""LexSubDis's ways to show a target to the model, and to read one state back from its pieces."""

import zlib
from collections.abc import Sequence

import numpy as np

from lexsub_engine.lexicon import Floats
from lexsub_engine.parameters import LexSubDisParameters


def shown(
    pieces: Floats,
    mask: Floats,
    synonyms: Sequence[Floats],
    parameters: LexSubDisParameters,
    sentence: str,
) -> Floats:
    """The vectors that stand for the target, given its pieces' and its synonyms' embeddings.

    The noise depends on the seed and the sentence alone, and not on the requests before.
    """
    if parameters.subwords == "average":
        pieces = pieces.mean(axis=0, keepdims=True)
    vectors, own = pieces.copy(), pieces[0]
    random = np.random.default_rng([parameters.seed, zlib.crc32(sentence.encode())])
    match parameters.input:
        case "mask":
            vectors[0] = mask[0]
        case "dropout":
            kept = random.random(len(own)) >= parameters.dropout
            vectors[0] = own * kept / ((1 - parameters.dropout) or 1)
        case "gaussian":
            vectors[0] = own + random.normal(0, parameters.noise, len(own))
        case "mixup" if synonyms:
            vectors[0] = parameters.mixup * own + (1 - parameters.mixup) * np.mean(synonyms, axis=0)
    return vectors


def pooled(states: Floats, parameters: LexSubDisParameters) -> Floats:
    """One state from a row for each piece."""
    match parameters.output:
        case "first":
            return np.asarray(states[0])
        case "min":
            return np.asarray(states.min(axis=0))
        case "max":
            return np.asarray(states.max(axis=0))
        case "mean":
            weights = np.ones(len(states))
        case "linear":
            weights = np.linspace(1, parameters.linear_end, len(states))
        case "exponential":
            weights = parameters.decay ** np.arange(len(states), dtype=float)
    return np.asarray(np.average(states, axis=0, weights=weights), states.dtype)
