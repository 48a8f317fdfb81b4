"""A score, with its bootstrap interval."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def estimate(credits: Sequence[float], scale: float) -> Estimate | None:
    """The mean, and its 95% percentile interval over the items. None where no item counts."""
    if not credits:
        return None
    values, random = scale * np.array(credits, float), np.random.default_rng(0)
    # Credits take few values, so a resample is a count of each.
    distinct, counts = np.unique(values, return_counts=True)
    means = (
        random.multinomial(len(values), counts / len(values), _RESAMPLES) @ distinct / len(values)
    )
    return Estimate(float(values.mean()), *np.percentile(means, [2.5, 97.5]).tolist())
