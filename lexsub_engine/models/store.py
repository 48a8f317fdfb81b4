"""Set-up: downloads a language's models and prepares them for the CPU, once."""

import os
import shutil
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from platformdirs import user_cache_path

from lexsub_engine.errors import SetupError
from lexsub_engine.languages import LANGUAGES, Language
from lexsub_engine.models.catalog import FILES, Model
from lexsub_engine.types import Progress

GRAPH_FILE = "graph.onnx"
_SNAPSHOT_FILE = "snapshot.txt"
# Raised when quantise.py writes something new, so that old folders are not used.
_FORMAT = 1


def models_folder() -> Path:
    return Path(os.environ.get("LEXSUB_MODELS_DIR") or user_cache_path("lexsub") / "models")


def encoder_folder(model: Model) -> Path:
    return _folder(model.name, model, zlib.crc32(model.graph.read_bytes()))


def decoder_folder(language: Language) -> Path:
    with ZipFile(language.pack) as pack:
        pieces = pack.getinfo("pieces.npy").CRC
    return _folder(f"decoder-{language.code}", language.masked_model, pieces)


def snapshot(model: Model) -> Path:
    """The folder, in Hugging Face's cache, of a prepared model's published files."""
    return Path((encoder_folder(model) / _SNAPSHOT_FILE).read_text("utf-8"))


def is_prepared(lang: str) -> bool:
    language = LANGUAGES[lang]
    return (
        _is_ready(language.masked_model)
        and _is_ready(language.sentence_model)
        and decoder_folder(language).exists()
    )


def prepare(lang: str, progress: Progress | None = None) -> None:
    if is_prepared(lang):
        return
    from filelock import FileLock

    language, report = LANGUAGES[lang], progress or (lambda step, fraction: None)
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(models_folder() / "setup.lock"):
            for model in (language.masked_model, language.sentence_model):
                if not _is_ready(model):
                    published = _download(model, report)
                    report(f"Preparing {model.name}", None)
                    _build(encoder_folder(model), partial(_write_encoder, model, published))
            if not decoder_folder(language).exists():
                _build(decoder_folder(language), partial(_write_decoder, language))
    except OSError as error:
        raise SetupError(f"could not prepare models in {models_folder()}: {error}") from error


def _folder(name: str, model: Model, checksum: int) -> Path:
    return models_folder() / f"{name}-{model.revision[:8]}-{checksum:08x}-{_FORMAT}"


def _is_ready(model: Model) -> bool:
    return encoder_folder(model).exists() and all(
        (snapshot(model) / name).exists() for name in FILES
    )


def _download(model: Model, report: Progress) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    step = f"Downloading {model.name}"

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(
                total=options.get("total"), initial=options.get("initial", 0), disable=True
            )

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            report(step, min(self.n / self.total, 1) if self.total else None)

    report(step, None)
    try:
        paths = [
            hf_hub_download(model.repo, name, revision=model.revision, tqdm_class=Reporter)
            for name in FILES
        ]
    # The hub raises its HTTP library's errors as well as its own, and they share no base.
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise SetupError(
            f"could not download {model.repo} from huggingface.co: check the connection and the "
            f"free disk space, then run `lexsub setup` ({cause})"
        ) from error
    return Path(paths[0]).parent.absolute()


def _build(folder: Path, write: Callable[[Path], None]) -> None:
    """A folder appears whole or not at all, whenever set-up is killed."""
    unfinished = models_folder() / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    write(unfinished)
    shutil.rmtree(folder, ignore_errors=True)
    unfinished.rename(folder)


def _write_encoder(model: Model, published: Path, folder: Path) -> None:
    from lexsub_engine.models.checkpoint import Checkpoint
    from lexsub_engine.models.quantise import write_encoder

    write_encoder(model.graph, Checkpoint(published).tensors, folder / GRAPH_FILE)
    (folder / _SNAPSHOT_FILE).write_text(str(published), "utf-8")


def _write_decoder(language: Language, folder: Path) -> None:
    from lexsub_engine.lexicon import Lexicon
    from lexsub_engine.models.checkpoint import Checkpoint
    from lexsub_engine.models.quantise import write_decoder

    embeddings = Checkpoint(snapshot(language.masked_model)).embeddings
    write_decoder(embeddings[Lexicon(language.pack).pieces], folder / GRAPH_FILE)
