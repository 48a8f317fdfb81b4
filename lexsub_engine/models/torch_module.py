"""The models in PyTorch: what runs on a GPU, and what the CPU's graphs are exported from."""

from collections.abc import Sequence, Sized
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from lexsub_engine.lexicon import Floats
from lexsub_engine.models.catalog import Model
from lexsub_engine.models.packing import Inputs, joined

# RoBERTa and MPNet both count positions from the padding index plus one.
FIRST_POSITION = 2
HIDDEN_FROM_VIEW = -1e4
READ_LAYERS = (3, 6, 9, 12)


class PackedEncoder(torch.nn.Module):
    """An encoder whose caller says where each token stands and which others it can see.

    That lets several readings of a sentence share one pass, and share its common words.
    """

    def __init__(self, model: Model, published: Path) -> None:
        """`published` is the folder of the model's weights."""
        super().__init__()
        self.is_masked = model.is_masked
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        kind = transformers.AutoModelForMaskedLM if model.is_masked else transformers.AutoModel
        self.model: Any = kind.from_pretrained(
            published,
            config=transformers.AutoConfig.from_pretrained(model.config),
            attn_implementation="eager",
            local_files_only=True,
        )
        self.eval()

    def forward(
        self,
        embeddings: torch.Tensor,
        positions: torch.Tensor,
        visible: torch.Tensor,
        read: torch.Tensor,
    ) -> torch.Tensor:
        """States of the `read` tokens: ready to decode, or else one set for each read layer."""
        base = self.model.base_model
        positions = positions[None] + FIRST_POSITION
        mask = torch.where(visible, 0.0, HIDDEN_FROM_VIEW).to(embeddings.dtype)[None, None]
        hidden = base.embeddings(
            inputs_embeds=embeddings[None],
            position_ids=positions,
            token_type_ids=torch.zeros_like(positions),
        )
        if hasattr(base.encoder, "relative_attention_bias"):
            # MPNet's own method for this fails when it is given positions.
            buckets = base.encoder.relative_position_bucket(positions - positions.T)
            mask = mask + base.encoder.relative_attention_bias(buckets).permute(2, 0, 1)
        states = []
        for depth, layer in enumerate(base.encoder.layer, start=1):
            output = layer(hidden, mask)
            hidden = output[0] if isinstance(output, tuple) else output
            if depth in READ_LAYERS:
                states.append(hidden[0, read])
        if not self.is_masked:
            return torch.stack(states)
        head = self.model.lm_head
        decodable: torch.Tensor = head.layer_norm(torch.nn.functional.gelu(head.dense(states[-1])))
        return decodable


class DeviceEncoder:
    """Runs a batch of passes on a device."""

    def __init__(self, model: Model, published: Path, device: str, half: bool) -> None:
        module = PackedEncoder(model, published)
        # Tokens are looked up and decoded elsewhere, and this table is up to two thirds of it.
        module.model.base_model.embeddings.word_embeddings = None
        if model.is_masked:
            module.model.lm_head.decoder = None
        # Older cards than Volta are slower in half precision, not faster.
        half = half and (device != "cuda" or torch.cuda.get_device_capability()[0] >= 7)
        self._device, self._dtype = device, torch.float16 if half else torch.float32
        self._module = module.to(device, self._dtype)

    def __call__(self, batch: Sequence[Inputs]) -> list[Floats]:
        inputs = joined(batch)
        states = self._run(inputs)
        if self._dtype == torch.float16 and not np.isfinite(states).all():
            self._dtype = torch.float32
            self._module.float()
            states = self._run(inputs)
        return _apart(states, [own["read"] for own in batch])

    @torch.inference_mode()
    def _run(self, inputs: Inputs) -> Floats:
        tensors = {k: torch.as_tensor(v, device=self._device) for k, v in inputs.items()}
        tensors["embeddings"] = tensors["embeddings"].to(self._dtype)
        return np.asarray(self._module(**tensors).float().cpu())


class DeviceDecoder:
    """Always in full precision: half would round a logit to the nearest 0.016."""

    def __init__(self, rows: Floats, device: str) -> None:
        self._rows = torch.as_tensor(rows, device=device)

    def __call__(self, batch: Sequence[Inputs]) -> list[Floats]:
        states = [inputs["states"] for inputs in batch]
        logits = torch.as_tensor(np.concatenate(states), device=self._rows.device) @ self._rows.T
        return _apart(np.asarray(logits.cpu()), states)


def _apart(rows: Floats, parts: Sequence[Sized]) -> list[Floats]:
    return np.split(rows, np.cumsum([len(part) for part in parts[:-1]], dtype=int), axis=-2)
