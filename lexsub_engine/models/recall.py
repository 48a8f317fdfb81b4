"""How a long run keeps the outputs of the papers' models, so that no pass is made twice."""

from collections.abc import Callable, Sequence

from lexsub_engine.lexicon import Floats

Compute = Callable[[Sequence[int]], Sequence[Floats]]
"""Runs a model on the inputs with these indices."""

Recall = Callable[[str, Sequence[bytes], Compute], Sequence[Floats]]
"""Given a model's name and the bytes that identify each input, gives each input's output."""


def compute_each(model: str, inputs: Sequence[bytes], compute: Compute) -> Sequence[Floats]:
    """Keeps nothing."""
    return compute(range(len(inputs)))
