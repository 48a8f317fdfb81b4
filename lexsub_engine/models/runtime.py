"""The one module that knows what executes a model: ONNX Runtime, or PyTorch on a GPU."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar, get_args

from lexsub_engine.errors import SetupError
from lexsub_engine.languages import Language
from lexsub_engine.lexicon import Floats, Lexicon
from lexsub_engine.models import environment, gpu, store
from lexsub_engine.models.batching import Batcher
from lexsub_engine.models.catalog import Model
from lexsub_engine.models.checkpoint import Checkpoint
from lexsub_engine.models.packing import Inputs
from lexsub_engine.types import Device

T = TypeVar("T")
_DEVICES = (*get_args(Device), "torch-cpu")

Graph = Callable[[Inputs], Floats]
"""Takes a model's inputs by name, and gives its one output: a row for each token that is read."""


@dataclass(frozen=True)
class Encoder:
    checkpoint: Checkpoint
    run: Graph


class Runtime(ABC):
    batch_size = 1

    def __init__(self, device: str, name: str) -> None:
        self.device = device
        self.name = name
        """Differs between runtimes whose numbers differ."""
        self._encoders: dict[Model, Encoder] = {}

    def encoder(self, model: Model) -> Encoder:
        """Languages that share a model share its memory."""
        if model not in self._encoders:
            self._encoders[model] = Encoder(Checkpoint(store.snapshot(model)), self._load(model))
        return self._encoders[model]

    @abstractmethod
    def decoder(self, language: Language, lexicon: Lexicon) -> Graph:
        """From the masked model's states to the logits of the lexicon's pieces, before the bias."""

    def together(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """The jobs' results. Where the runtime has batches, their model calls are joined."""
        return [job() for job in jobs]

    def failure(self, error: Exception) -> str | None:
        """What went wrong, if it was the device, so that the CPU may still do the work."""
        return None

    def keep_only(self, languages: Collection[Language]) -> None:
        needed = {model for language in languages for model in store.models_of(language)}
        self._encoders = {model: own for model, own in self._encoders.items() if model in needed}

    def release_memory(self) -> None:
        """Gives back what PyTorch keeps of a GPU's memory after its tensors are gone."""
        if self.device != "cpu" and (torch := sys.modules.get("torch")):
            with suppress(RuntimeError):  # A device that has failed may fail at this too.
                getattr(torch, self.device).empty_cache()

    @abstractmethod
    def _load(self, model: Model) -> Graph: ...


class OnnxRuntime(Runtime):
    """Never batches, so that an answer does not depend on its neighbours."""

    def __init__(self, threads: int = 0) -> None:
        """0 threads means LEXSUB_THREADS, or else one for each core."""
        super().__init__("cpu", "8-bit")
        threads = threads or environment.whole_number("LEXSUB_THREADS", 0)
        self._threads = min(threads, os.cpu_count() or 1)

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
        # It would keep a plan for every length of input that it meets.
        options.enable_mem_pattern = False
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
    """Imports PyTorch with the first model, so that an answer from the cache does not."""

    batch_size = 32

    def __init__(self, device: str, half: bool | None = None) -> None:
        """Half precision is the default on CUDA alone, whose kernels add up in full."""
        self._half = device == "cuda" if half is None else half
        super().__init__(device, f"{device} {'half' if self._half else 'full'}")
        self._batcher = Batcher()

    def _load(self, model: Model) -> Graph:
        from lexsub_engine.models.torch_module import DeviceEncoder

        encoder = DeviceEncoder(model, store.snapshot(model), self.device, self._half)
        return partial(self._batcher.call, encoder)

    def decoder(self, language: Language, lexicon: Lexicon) -> Graph:
        from lexsub_engine.models.torch_module import DeviceDecoder

        embeddings = self.encoder(language.masked_model).checkpoint.embeddings
        return partial(self._batcher.call, DeviceDecoder(embeddings[lexicon.pieces], self.device))

    def together(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        return self._batcher.together(jobs) if len(jobs) > 1 else super().together(jobs)

    def failure(self, error: Exception) -> str | None:
        # Only PyTorch's own allocator has a class for this; CUDA, cuBLAS and MPS have words.
        said = " ".join(str(e) for e in (error, error.__cause__) if isinstance(e, RuntimeError))
        if "out of memory" in said or "ALLOC_FAILED" in said:
            return "The GPU is out of memory"
        if isinstance(error, RuntimeError):
            return f"The GPU could not be used ({' '.join(said.split()):.120})"
        return None


def choose_runtime(device: Device) -> Runtime:
    """`auto` is what LEXSUB_DEVICE names, else a GPU that can be used, else the CPU."""
    chosen = environment.choice("LEXSUB_DEVICE", _DEVICES) if device == "auto" else device
    if chosen == "auto":
        found = None if gpu.obstacle() else gpu.present()
        return TorchRuntime(found) if found else OnnxRuntime()
    if chosen == "cpu":
        return OnnxRuntime()
    if not all(map(find_spec, ("torch", "transformers"))):
        raise SetupError(f"the device {chosen} needs lexsub's `gpu` extra")
    import torch

    name = chosen.removeprefix("torch-")
    if not getattr(torch, name).is_available():
        raise SetupError(f"PyTorch finds no {name} device")
    return TorchRuntime(name)
