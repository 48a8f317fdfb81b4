"""Trains the perceptrons that lexsub_engine.stages.network runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

_BATCH_SIZE = 64
_WEIGHT_DECAY, _AFFINITY_DECAY = 0.1, 1.0

Loss = Callable[[Tensor, Tensor], Tensor]
"""Takes the outputs, one row for each member of the ensemble, and the examples' indices."""


@dataclass(frozen=True)
class Inputs:
    """Each tensor but `vectors` has a row for each example."""

    features: Tensor
    """Each candidate's, then a flag for each language."""
    language: Tensor
    words: Tensor
    """The target, then the candidates, as rows of `vectors`."""
    vectors: Tensor

    def __len__(self) -> int:
        return len(self.features)


class Affinity(torch.nn.Module):
    """For each language, a map from the target's vector to the direction of its substitutes."""

    def __init__(self, languages: int, size: int) -> None:
        super().__init__()
        self.full = torch.nn.Parameter(torch.zeros(languages, size, size))
        self.diagonal = torch.nn.Parameter(torch.zeros(languages, size))
        self.constant = torch.nn.Parameter(torch.zeros(languages, 1, size))

    def matrices(self) -> Tensor:
        """The factors let the parts with few weights learn faster."""
        return torch.cat([2 * self.full + 10 * self.diagonal.diag_embed(), 3 * self.constant], 1)

    def forward(self, vectors: Tensor, language: Tensor) -> Tensor:
        targets = torch.nn.functional.pad(vectors[:, 0], (0, 1), value=1.0)
        directions = (targets @ self.matrices())[language, torch.arange(len(language))]
        return (vectors[:, 1:] @ directions[..., None])[..., 0]


class Ensemble(torch.nn.Module):
    def __init__(self, inputs: Inputs, widths: Sequence[int], members: int) -> None:
        super().__init__()
        self.affinity = Affinity(int(inputs.language.max()) + 1, inputs.vectors.shape[1])
        rows = inputs.features.flatten(0, -2)
        self.mean, self.deviation = rows.mean(0), rows.std(0).clamp(min=0.02)
        shapes = list(pairwise([rows.shape[-1], *widths, 1]))
        self.weights = torch.nn.ParameterList(
            torch.randn(members, fan_in, fan_out) * 0.6 / fan_in**0.5 for fan_in, fan_out in shapes
        )
        self.biases = torch.nn.ParameterList(torch.zeros(members, 1, out) for _, out in shapes)

    def forward(self, inputs: Inputs, batch: Tensor) -> Tensor:
        features = inputs.features[batch]
        affinities: Tensor = self.affinity(
            inputs.vectors[inputs.words[batch]], inputs.language[batch]
        )
        values = ((features - self.mean) / self.deviation).flatten(0, -2)
        for depth, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            values = (torch.nn.functional.silu(values) if depth else values) @ weight + bias
        return values.reshape(-1, *features.shape[:-1]) + affinities

    def save(self, path: Path, names: Sequence[str], language: int) -> None:
        """The flags after the named features are set to this language's for good."""
        with torch.no_grad():
            weights, biases = list(self.weights), list(self.biases)
            first = weights[0] / self.deviation[:, None]
            constants = -self.mean
            constants[len(names) + language] += 1
            affinity = self.affinity.matrices()[language].half().numpy()
            weights[0], biases[0] = first[:, : len(names)], biases[0] + constants[None] @ first
        arrays = {f"weight{n}": weight.detach().numpy() for n, weight in enumerate(weights)}
        arrays |= {f"bias{n}": bias.detach().numpy() for n, bias in enumerate(biases)}
        np.savez_compressed(
            path, allow_pickle=False, features=np.array(names), affinity=affinity, **arrays
        )


def fit(
    inputs: Inputs,
    loss: Loss,
    widths: Sequence[int],
    epochs: int,
    members: int,
) -> Ensemble:
    torch.manual_seed(0)
    network = Ensemble(inputs, widths, members)
    optimiser = torch.optim.AdamW(
        [
            {"params": [*network.weights, *network.biases], "weight_decay": _WEIGHT_DECAY},
            {"params": network.affinity.parameters(), "weight_decay": _AFFINITY_DECAY},
        ]
    )
    steps = epochs * -(-len(inputs) // _BATCH_SIZE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, steps, pct_start=0.1)
    for _ in range(epochs):
        for batch in torch.split(torch.randperm(len(inputs)), _BATCH_SIZE):
            optimiser.zero_grad()
            torch.autograd.backward(loss(network(inputs, batch), batch))
            optimiser.step()
            schedule.step()
    return network
