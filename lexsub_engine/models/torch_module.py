"""The PyTorch module that runs on a GPU, and that the CPU's graphs are exported from."""

from typing import Any

import torch

from lexsub_engine.models.catalog import Model

# RoBERTa and MPNet both count positions from the padding index plus one.
FIRST_POSITION = 2
HIDDEN_FROM_VIEW = -1e4
READ_LAYERS = (3, 6, 9, 12)


class PackedEncoder(torch.nn.Module):
    """An encoder whose caller says where each token stands and which others it can see.

    That lets several readings of a sentence share one pass, and share its common words.
    """

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.is_masked = model.is_masked
        self.model: Any
        if model.is_masked:
            from transformers import AutoModelForMaskedLM

            self.model = AutoModelForMaskedLM.from_pretrained(
                model.repo, revision=model.revision, attn_implementation="eager"
            )
        else:
            from sentence_transformers import SentenceTransformer

            self.model = SentenceTransformer(
                model.repo,
                revision=model.revision,
                device="cpu",
                model_kwargs={"attn_implementation": "eager"},
            ).transformers_model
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
