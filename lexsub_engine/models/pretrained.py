"""The papers' checkpoints, by their name on huggingface.co or from a folder, each loaded once."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from lexsub_engine.errors import SetupError
from lexsub_engine.models.recall import Recall, compute_each
from lexsub_engine.types import Progress

if TYPE_CHECKING:
    from lexsub_engine.models.language_model import LanguageModel
    from lexsub_engine.models.scorers import Discriminator, SentenceModel

T = TypeVar("T")
Options = dict[str, Any]
WEIGHT_OPTIONS: Options = {"attn_implementation": "eager", "dtype": "float32"}
"""A checkpoint's own choice of attention could be a kernel to download and run."""


class HubName(str):
    """A model that lexsub chose. A project's folder of that name must not pass for it."""


class Pretrained:
    """Imports PyTorch only when a model is asked for."""

    def __init__(
        self, device: str = "cpu", progress: Progress | None = None, recall: Recall = compute_each
    ) -> None:
        self._device, self._progress, self._recall = device, progress, recall
        self._loaded: dict[tuple[object, str], object] = {}

    def language_model(self, name: str) -> "LanguageModel":
        """A masked model of BERT's or RoBERTa's kind, or an XLNet."""
        _require_extra()
        from lexsub_engine.models.language_model import LanguageModel

        return self._load(LanguageModel, name)

    def sentence_model(self, name: str) -> "SentenceModel":
        _require_extra()
        from lexsub_engine.models.scorers import SentenceModel

        return self._load(SentenceModel, name)

    def discriminator(self, name: str) -> "Discriminator":
        _require_extra()
        from lexsub_engine.models.scorers import Discriminator

        return self._load(Discriminator, name)

    def _load(self, kind: Callable[[str, str, Recall, Options], T], name: str) -> T:
        if (kind, name) not in self._loaded:
            self._loaded[kind, name] = self._open(kind, name)
        return cast(T, self._loaded[kind, name])

    def _open(self, kind: Callable[..., Any], name: str) -> object:
        """What is on disk is used with no attempt to connect."""
        import transformers

        logging: Any = transformers.logging
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        folder = Path(name).expanduser()
        if isinstance(name, HubName) and folder.exists():
            raise SetupError(f"./{name} hides the model {name}: move it, or name it as ./{name}")
        source = str(folder) if folder.is_dir() else name

        def load(offline: bool) -> object:
            # A project's settings can name a checkpoint, so none may bring code of its own.
            options = {"local_files_only": offline, "trust_remote_code": False}
            return kind(source, self._device, self._recall, options)

        try:
            try:
                return load(offline=True)
            except OSError:
                if folder.is_dir():
                    raise
                if self._progress:
                    self._progress(f"Downloading {name}", None)
                return load(offline=False)
        # The hub, its HTTP library and the readers of weights raise errors that share no base.
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            if folder.is_dir():
                raise SetupError(f"could not load the model in {name}: {cause}") from error
            raise SetupError(
                f"{name} is not a folder, and could not be had from huggingface.co: name another "
                f"model, or use --stand-ins in place of a paper's own ({cause:.160})"
            ) from error


def whole_model(kind: Any, name: str, options: Options, role: str) -> Any:
    """transformers would fill in a missing head at random."""
    model, report = kind.from_pretrained(
        name, output_loading_info=True, **options, **WEIGHT_OPTIONS
    )
    if report["missing_keys"]:
        raise ValueError(f"it is not {role}")
    return model.eval()


def _require_extra() -> None:
    if not all(map(find_spec, ("torch", "sentence_transformers"))):
        raise SetupError("the papers' methods need lexsub's `papers` extra")
