"""The pretrained models, at pinned revisions."""

from dataclasses import dataclass
from pathlib import Path

DATA_FOLDER = Path(__file__).parent.parent / "data"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "model.safetensors"
FILES = (TOKENIZER_FILE, WEIGHTS_FILE)


@dataclass(frozen=True)
class Model:
    repo: str
    revision: str
    is_masked: bool
    """A masked language model; otherwise a sentence encoder."""

    @property
    def name(self) -> str:
        return self.repo.rpartition("/")[2]

    @property
    def graph(self) -> Path:
        """The exported graph, without its weights."""
        return DATA_FOLDER / "graphs" / f"{self.name}.onnx"

    @property
    def config(self) -> Path:
        """The published configuration, which ships so that PyTorch needs no download of its own."""
        return self.graph.with_suffix(".json")


ROBERTA = Model("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b", True)
XLM_ROBERTA = Model("FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", True)
MPNET = Model(
    "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130", False
)
MULTILINGUAL_MPNET = Model(
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    "4328cf26390c98c5e3c738b4460a05b95f4911f5",
    False,
)
MODELS = (ROBERTA, XLM_ROBERTA, MPNET, MULTILINGUAL_MPNET)
