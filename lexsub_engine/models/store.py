"""Set-up: downloads a language's models and prepares them for the CPU, once."""

import json
import os
import re
import shutil
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from zipfile import ZipFile

from platformdirs import user_cache_path

from lexsub_engine.errors import SetupError
from lexsub_engine.languages import LANGUAGES, Language
from lexsub_engine.models.catalog import FILES, Model
from lexsub_engine.models.download import download
from lexsub_engine.types import Progress

GRAPH_FILE = "graph.onnx"
UNUSED_DAYS = 30
"""How long a folder that another version prepared is kept after its last use."""

_SNAPSHOT_FILE = "snapshot.txt"
_SIZES_FILE = "sizes.json"
_LOCK_FILE = "setup.lock"
# Raised when quantise.py writes something new, so that old folders are not used.
_FORMAT = 1
_FOLDER_NAME = re.compile(r".+-[0-9a-f]{8}-[0-9a-f]{8}-\d+")


def models_folder() -> Path:
    return Path(os.environ.get("LEXSUB_MODELS_DIR") or user_cache_path("lexsub") / "models")


def models_of(language: Language) -> tuple[Model, Model]:
    return language.masked_model, language.sentence_model


def encoder_folder(model: Model) -> Path:
    return _folder(model.name, model, model.graph)


def decoder_folder(language: Language) -> Path:
    return _folder(f"decoder-{language.code}", language.masked_model, language.pack)


def folders_of(language: Language) -> list[Path]:
    return [*map(encoder_folder, models_of(language)), decoder_folder(language)]


def snapshot(model: Model) -> Path:
    """The folder, in Hugging Face's cache, of a prepared model's published files."""
    return Path((encoder_folder(model) / _SNAPSHOT_FILE).read_text("utf-8"))


def is_prepared(lang: str) -> bool:
    return all(map(_is_whole, folders_of(LANGUAGES[lang])))


def is_damaged(lang: str) -> bool:
    """Whether a file has gone, or changed in size, since set-up."""
    folders = folders_of(LANGUAGES[lang])
    return any((folder / _SIZES_FILE).exists() and not _is_whole(folder) for folder in folders)


def prepare(lang: str, progress: Progress | None = None) -> None:
    """Makes what is missing or damaged. Connects only for a download that is not whole on disk."""
    if is_prepared(lang):
        return
    from filelock import FileLock, Timeout

    language, report = LANGUAGES[lang], progress or (lambda step, fraction: None)
    lock = FileLock(models_folder() / _LOCK_FILE)
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            report("Waiting for another set-up to finish", None)
            held = lock.acquire()
        with held:
            for model in models_of(language):
                if not _is_whole(encoder_folder(model)):
                    published = download(model, report)
                    report(f"Preparing {model.name}", None)
                    _build(encoder_folder(model), partial(_write_encoder, model, published))
            if not _is_whole(decoder_folder(language)):
                _build(decoder_folder(language), partial(_write_decoder, language))
    except OSError as error:
        raise SetupError(
            f"could not prepare models in {models_folder()} ({error.strerror or error}): make "
            "room there, or name another folder in LEXSUB_MODELS_DIR, then run `lexsub setup`"
        ) from error
    tidy()


def tidy() -> None:
    """Marks this version's folders as in use, and removes those that nobody has marked for long.

    A version that finds its folder gone prepares it again, with no download.
    """
    own = {folder for language in LANGUAGES.values() for folder in folders_of(language)}
    for folder in own:
        with suppress(OSError):
            os.utime(folder)
    with suppress(OSError):  # The lock's Timeout is one too: a set-up is running.
        if unused := [f for f in models_folder().iterdir() if f not in own and _is_unused(f)]:
            from filelock import FileLock

            with FileLock(models_folder() / _LOCK_FILE, blocking=False):
                for folder in filter(_is_unused, unused):
                    _remove(folder)


def _is_unused(folder: Path) -> bool:
    """The models' folder may hold other things, which are not ours to remove."""
    if folder.is_symlink() or not _FOLDER_NAME.fullmatch(folder.name):
        return False
    graph = folder / GRAPH_FILE
    # A version that marks nothing still reads the graph, which most file systems note.
    used_at = graph.exists() and max(folder.stat().st_mtime, graph.stat().st_atime)
    return 0 < used_at < time.time() - UNUSED_DAYS * 86400


def _folder(name: str, model: Model, source: Path) -> Path:
    checksum = _checksum(source, source.stat().st_ctime_ns)
    return models_folder() / f"{name}-{model.revision[:8]}-{checksum:08x}-{_FORMAT}"


@lru_cache
def _checksum(source: Path, changed_at: int) -> int:
    """Of what a folder is made from: an exported graph, or a pack's pieces."""
    if source.suffix == ".onnx":
        return zlib.crc32(source.read_bytes())
    with ZipFile(source) as pack:
        return pack.getinfo("pieces.npy").CRC


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / _SIZES_FILE).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def _build(folder: Path, write: Callable[[Path], Iterable[Path]]) -> None:
    """A folder appears whole or not at all, whenever set-up is killed.

    `write` fills it, and returns the files elsewhere that it depends on.
    """
    unfinished = models_folder() / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    try:
        sizes = {str(path): path.stat().st_size for path in write(unfinished)}
        sizes |= {path.name: path.stat().st_size for path in unfinished.iterdir()}
        (unfinished / _SIZES_FILE).write_text(json.dumps(sizes), "ascii")
        if folder.exists():
            _remove(folder)
        unfinished.rename(folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _remove(folder: Path) -> None:
    """Whole or not at all: Windows refuses to rename a folder whose files are in use.

    Elsewhere, a process keeps the files that it has open.
    """
    removed = folder.with_name("removed-model")
    shutil.rmtree(removed, ignore_errors=True)
    shutil.rmtree(folder.rename(removed))


def _write_encoder(model: Model, published: Path, folder: Path) -> list[Path]:
    from lexsub_engine.models.checkpoint import Checkpoint
    from lexsub_engine.models.quantise import write_encoder

    write_encoder(model.graph, Checkpoint(published).tensors, folder / GRAPH_FILE)
    (folder / _SNAPSHOT_FILE).write_text(str(published), "utf-8")
    return [published / name for name in FILES]


def _write_decoder(language: Language, folder: Path) -> list[Path]:
    from lexsub_engine.lexicon import Lexicon
    from lexsub_engine.models.checkpoint import Checkpoint
    from lexsub_engine.models.quantise import write_decoder

    embeddings = Checkpoint(snapshot(language.masked_model)).embeddings
    write_decoder(embeddings[Lexicon(language.pack).pieces], folder / GRAPH_FILE)
    return []
