"""The words that get no hint: plain text files, one word a line, for the user and a workspace."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from lexsub_engine.errors import LexsubError
from lexsub_engine.words import normalise

WORKSPACE_LIST = ".lexsub-words.txt"


class WordListError(LexsubError):
    """A word list could not be read or written."""


def user_list() -> Path:
    folder = os.environ.get("LEXSUB_CONFIG_DIR") or user_config_path("lexsub", appauthor=False)
    return Path(folder) / "words.txt"


def workspace_list(folder: Path) -> Path:
    return folder / WORKSPACE_LIST


def list_paths(workspace_folder: Path | None) -> list[Path]:
    return [user_list(), *([workspace_list(workspace_folder)] if workspace_folder else [])]


def ignored_words(workspace_folder: Path | None) -> frozenset[str]:
    """The normalised words of both lists. Raises WordListError for a list that cannot be read."""
    return frozenset(word for path in list_paths(workspace_folder) for word in _words(_read(path)))


def ignore_word(word: str, workspace_folder: Path | None = None) -> None:
    """Appends to the workspace's list if a folder is given, else to the user's."""
    word = normalise(word)
    if _words(word) != {word} or not word.isprintable():
        raise WordListError(f"{word!r:.40} is not a word")
    path = workspace_list(workspace_folder) if workspace_folder else user_list()
    # A link in a cloned repository could point at any of the user's files.
    if workspace_folder and not path.resolve().is_relative_to(workspace_folder.resolve()):
        raise WordListError(f"{path} is a link to a file outside the workspace")
    text = _read(path)
    if word in _words(text):
        return
    newline = "\r\n" if "\r\n" in text else "\n"
    separator = newline if text and not text.endswith("\n") else ""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _append(path, separator + word + newline)
    except OSError as error:
        raise WordListError(f"Cannot write to {path}: {error.strerror}") from error


def _append(path: Path, text: str) -> None:
    """All or nothing: on a full disk, half a word must not stay in the list."""
    size = path.stat().st_size if path.exists() else 0
    try:
        with path.open("a", encoding="utf-8", newline="") as file:
            file.write(text)
    except OSError:
        with suppress(OSError):
            os.truncate(path, size)
        raise


def _read(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig") if path.is_file() else ""
    except OSError as error:
        raise WordListError(f"Cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise WordListError(f"Cannot read {path}: save it as UTF-8") from error


def _words(text: str) -> set[str]:
    return {normalise(line.partition("#")[0]) for line in text.splitlines()} - {""}
