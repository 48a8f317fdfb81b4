"""Trains the perceptrons that lexsub_engine.stages.network runs."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

_BATCH_SIZE = 32
_WEIGHT_DECAY = 0.1

Loss = Callable[[Tensor, Tensor], Tensor]
"""Takes the outputs, one row for each member of the ensemble, and the examples' indices."""


class Ensemble(torch.nn.Module):
    def __init__(self, inputs: Tensor, widths: Sequence[int], members: int) -> None:
        super().__init__()
        rows = inputs.flatten(0, -2)
        self.mean, self.deviation = rows.mean(0), rows.std(0).clamp(min=0.02)
        shapes = list(pairwise([inputs.shape[-1], *widths, 1]))
        self.weights = torch.nn.ParameterList(
            torch.randn(members, fan_in, fan_out) * 0.6 / fan_in**0.5 for fan_in, fan_out in shapes
        )
        self.biases = torch.nn.ParameterList(torch.zeros(members, 1, out) for _, out in shapes)

    def forward(self, inputs: Tensor) -> Tensor:
        values = ((inputs - self.mean) / self.deviation).flatten(0, -2)
        for depth, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            values = (torch.nn.functional.silu(values) if depth else values) @ weight + bias
        return values.reshape(-1, *inputs.shape[:-1])

    def save(self, path: Path, names: Sequence[str], fixed: Sequence[float]) -> None:
        """Inputs past the named ones are given their `fixed` values for good."""
        with torch.no_grad():
            weights, biases = list(self.weights), list(self.biases)
            first = weights[0] / self.deviation[:, None]
            constants = torch.tensor([0.0] * len(names) + list(fixed)) - self.mean
            weights[0], biases[0] = first[:, : len(names)], biases[0] + constants[None] @ first
        arrays = {f"weight{n}": weight.detach().numpy() for n, weight in enumerate(weights)}
        arrays |= {f"bias{n}": bias.detach().numpy() for n, bias in enumerate(biases)}
        np.savez_compressed(path, allow_pickle=False, features=np.array(names), **arrays)


def fit(
    inputs: Tensor,
    loss: Loss,
    widths: Sequence[int],
    epochs: int,
    members: int,
) -> Ensemble:
    torch.manual_seed(0)
    network = Ensemble(inputs, widths, members)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY)
    steps = epochs * -(-len(inputs) // _BATCH_SIZE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, steps, pct_start=0.1)
    for _ in range(epochs):
        for batch in torch.split(torch.randperm(len(inputs)), _BATCH_SIZE):
            optimiser.zero_grad()
            torch.autograd.backward(loss(network(inputs[batch]), batch))
            optimiser.step()
            schedule.step()
    return network
