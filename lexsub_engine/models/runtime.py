"""The one module that knows what executes a model: ONNX Runtime, or PyTorch on a GPU."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexsub_engine.errors import SetupError
from lexsub_engine.languages import Language
from lexsub_engine.lexicon import Floats, Lexicon
from lexsub_engine.models import store
from lexsub_engine.models.catalog import Model
from lexsub_engine.models.checkpoint import Checkpoint
from lexsub_engine.types import Device

Graph = Callable[[Mapping[str, NDArray[Any]]], Floats]
"""Takes a model's inputs by name, and gives its one output."""


@dataclass(frozen=True)
class Encoder:
    checkpoint: Checkpoint
    run: Graph


class Runtime(ABC):
    def __init__(self, device: str) -> None:
        self.device = device
        self._encoders: dict[Model, Encoder] = {}

    def encoder(self, model: Model) -> Encoder:
        """Languages that share a model share its memory."""
        if model not in self._encoders:
            self._encoders[model] = Encoder(Checkpoint(store.snapshot(model)), self._load(model))
        return self._encoders[model]

    @abstractmethod
    def decoder(self, language: Language, lexicon: Lexicon) -> Graph:
        """From the masked model's states to the logits of the lexicon's pieces, before the bias."""

    @abstractmethod
    def _load(self, model: Model) -> Graph: ...


class OnnxRuntime(Runtime):
    def __init__(self, threads: int = 0) -> None:
        """0 threads means one for each core."""
        super().__init__("cpu")
        self._threads = threads

    def _load(self, model: Model) -> Graph:
        return self._session(store.encoder_folder(model))

    def decoder(self, language: Language, lexicon: Lexicon) -> Graph:
        return self._session(store.decoder_folder(language))

    def _session(self, folder: Path) -> Graph:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.log_severity_level = 4
        # Otherwise one session's threads spin on while the next session needs their cores.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            session = onnxruntime.InferenceSession(
                folder / store.GRAPH_FILE, options, providers=["CPUExecutionProvider"]
            )
        # ONNX Runtime's errors share no base.
        except Exception as error:
            raise SetupError(f"{folder} is damaged: delete it, and run `lexsub setup`") from error
        return lambda inputs: session.run(None, dict(inputs))[0]


class TorchRuntime(Runtime):
    def _load(self, model: Model) -> Graph:
        from lexsub_engine.models.torch_module import PackedEncoder

        return self._graph(PackedEncoder(model).to(self.device))

    def decoder(self, language: Language, lexicon: Lexicon) -> Graph:
        import torch

        embeddings = self.encoder(language.masked_model).checkpoint.embeddings
        rows = torch.as_tensor(embeddings[lexicon.pieces], device=self.device)
        return self._graph(lambda states: states @ rows.T)

    def _graph(self, module: Callable[..., Any]) -> Graph:
        import torch

        def run(inputs: Mapping[str, NDArray[Any]]) -> Floats:
            with torch.inference_mode():
                tensors = {k: torch.as_tensor(v, device=self.device) for k, v in inputs.items()}
                return np.asarray(module(**tensors).cpu())

        return run


def choose_runtime(device: Device) -> Runtime:
    """`auto` is the CPU, where a request takes less time than importing PyTorch does."""
    if device in ("auto", "cpu"):
        return OnnxRuntime()
    if not all(map(find_spec, ("torch", "sentence_transformers"))):
        raise SetupError(f"the device {device} needs lexsub's `gpu` extra")
    import torch

    if not getattr(torch, device).is_available():
        raise SetupError(f"PyTorch finds no {device} device")
    return TorchRuntime(device)
