"""The two models in PyTorch that judge a sentence once a substitute stands in it."""

from collections.abc import Sequence

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoConfig, AutoTokenizer, ElectraForPreTraining

from lexsub_engine.lexicon import Floats
from lexsub_engine.models.pretrained import WEIGHT_OPTIONS, Options, whole_model
from lexsub_engine.models.recall import Recall


class SentenceModel:
    def __init__(self, name: str, device: str, recall: Recall, options: Options) -> None:
        self._model = SentenceTransformer(
            name, device=device, model_kwargs={**WEIGHT_OPTIONS}, **options
        )
        self._name, self._recall = name, recall

    def embed(self, sentences: Sequence[str]) -> Floats:
        """A row of unit length for each sentence."""

        def compute(rows: Sequence[int]) -> list[Floats]:
            wanted = [sentences[row] for row in rows]
            return list(self._model.encode(wanted, normalize_embeddings=True))

        return np.stack(self._recall(self._name, [text.encode() for text in sentences], compute))


class Discriminator:
    """ELECTRA's detector of replaced tokens."""

    def __init__(self, name: str, device: str, recall: Recall, options: Options) -> None:
        if AutoConfig.from_pretrained(name, **options).model_type != "electra":
            raise ValueError("it is not an ELECTRA")
        self._model = whole_model(ElectraForPreTraining, name, options, "a discriminator").to(
            device
        )
        self._tokenizer = AutoTokenizer.from_pretrained(name, **options)
        self._name, self._device, self._recall = name, device, recall

    def read(self, sentences: Sequence[str]) -> list[tuple[list[int], Floats]]:
        """Each sentence's tokens, and the probability that each has been replaced."""
        limit = self._model.config.max_position_embeddings
        tokens = self._tokenizer(
            list(sentences), truncation=True, max_length=limit, split_special_tokens=True
        )["input_ids"]

        @torch.inference_mode()
        def compute(rows: Sequence[int]) -> list[Floats]:
            wanted = {"input_ids": [tokens[row] for row in rows]}
            batch = self._tokenizer.pad(wanted, return_tensors="pt").to(self._device)
            replaced = np.asarray(self._model(**batch).logits.sigmoid().cpu())
            return [p[: len(tokens[row])] for p, row in zip(replaced, rows, strict=True)]

        outputs = self._recall(self._name, [text.encode() for text in sentences], compute)
        # The first and last tokens are the model's own.
        return [(own[1:-1], p[1:-1]) for own, p in zip(tokens, outputs, strict=True)]
