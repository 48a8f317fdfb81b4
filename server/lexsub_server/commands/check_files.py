"""Which files `lexsub check` reads, and whose settings apply to each."""

import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from lexsub_engine import LexsubError
from lexsub_server.prose import Prose, language_id_for
from lexsub_server.settings import DEFAULTS, load_workspace_settings
from lexsub_server.word_lists import WORKSPACE_LIST

MAX_FILE_MEGABYTES = 20


class FileError(LexsubError):
    """One file cannot be checked. The others can."""


def files_in(path: Path, on_error: Callable[[FileError], None]) -> list[Path]:
    """A path that is not a folder stands for itself, hidden or ignored as it may be."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
        return [path]
    names = _unignored_by_git(path) or _walk(path, on_error)
    return sorted(
        path / name
        for name in names
        if language_id_for(name)
        and not any(part.startswith(".") for part in name.parts)
        and (path / name).is_file()
        and not (path / name).is_symlink()
    )


def _unignored_by_git(folder: Path) -> list[Path]:
    """Empty without Git, outside a repository, and for a folder that is itself ignored."""
    # A repository's own configuration could name a file monitor, which is a program to run.
    command = ["git", "-c", "core.fsmonitor=", "ls-files", "-zco", "--exclude-standard"]
    try:
        listing = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    except OSError:
        return []
    return [Path(os.fsdecode(name)) for name in listing.split(b"\0") if name]


def _walk(folder: Path, on_error: Callable[[FileError], None]) -> Iterator[Path]:
    def report(error: OSError) -> None:
        on_error(FileError(f"{error.filename}: {error.strerror}"))

    for parent, folders, files in os.walk(folder, onerror=report):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name).relative_to(folder) for name in files)


def read_prose(path: Path) -> Prose:
    """A file whose name has no suffix is plain text."""
    limit = MAX_FILE_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise FileError(f"{path}: larger than {MAX_FILE_MEGABYTES} MB")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise FileError(f"{path}: not UTF-8 text; if it is text, save it as UTF-8") from error
    if "\0" in text:
        raise FileError(f"{path}: binary or UTF-16; if it is text, save it as UTF-8")
    language_id = language_id_for(path)
    if language_id is None and path.suffix:
        raise FileError(f"{path}: lexsub cannot find prose in this kind of file")
    return Prose(text, language_id or "plaintext")


def workspace_of(path: Path) -> Path | None:
    """The nearest folder above a file that has settings or a word list, or is a repository."""
    for folder in path.resolve().parents:
        is_marked = any(
            (folder / name).exists() for name in (".git", "lexsub.toml", WORKSPACE_LIST)
        )
        if is_marked or load_workspace_settings(folder) != (DEFAULTS, []):
            return folder
    return None
