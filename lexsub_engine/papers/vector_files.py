"""Published word vectors. The files run to gigabytes, so only the rows asked for are read."""

import mmap
import struct
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from lexsub_engine.errors import SetupError
from lexsub_engine.lexicon import Floats

T = TypeVar("T")
Vectors = Callable[[str], Floats | None]
"""A word's vector, if it has one."""

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)


def open_vectors(name: str) -> Vectors:
    """fastText's .bin, or the text format of its .vec and of NILC."""
    path = Path(name).expanduser()
    if not path.is_file():
        raise SetupError(f"the word vectors {name} are not a file")
    return partial(_reading, name, _reading(name, _open, path))


def _reading(name: str, read: Callable[..., T], argument: object) -> T:
    try:
        return read(argument)
    except OSError as error:
        raise SetupError(f"could not read the word vectors {name}: {error.strerror}") from error
    except (ValueError, IndexError, struct.error) as error:
        raise SetupError(
            f"{name} is not a whole, unpacked fastText .bin or .vec file, or NILC .txt file"
        ) from error


def _open(path: Path) -> Vectors:
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return _FastText(data) if data[:4] == _FASTTEXT_MAGIC else _Text(data)


class _Text:
    """A line with the numbers of words and of dimensions, then a line for each word."""

    def __init__(self, data: mmap.mmap) -> None:
        self._data = data
        count, self._size = map(int, data.readline().decode("utf-8-sig").split())
        self._starts: dict[bytes, int] = {}
        for line in iter(data.readline, b""):
            count -= 1
            # NILC has "words" with a space in them, such as "r$ 0". The first is the commonest.
            self._starts.setdefault(line.partition(b" ")[0], data.tell() - len(line))
        if count > 0:
            raise ValueError("lines are missing")

    def __call__(self, word: str) -> Floats | None:
        if (start := self._starts.get(word.encode())) is None:
            return None
        self._data.seek(start)
        _, *numbers = self._data.readline().split()
        return np.array(numbers, np.float32) if len(numbers) == self._size else None


class _FastText:
    """A word's vector is the mean of its own row, if any, and those of its character n-grams.

    The `fasttext` package would overwrite the module of that name which detects languages.
    """

    def __init__(self, data: mmap.mmap) -> None:
        size, *_, self._buckets, self._shortest, self._longest = struct.unpack_from("<11i", data, 8)
        entries, self._words, _, _, pruned = struct.unpack_from("<3i2q", data, 64)
        self._rows: dict[bytes, int] = {}
        at = 92
        for row in range(entries):
            if (end := data.find(b"\0", at)) < 0:
                raise ValueError("words are missing")
            if row < self._words:
                self._rows[data[at:end]] = row
            at = end + 10  # A count and a type follow each word.
        quantised, rows, columns = struct.unpack_from("<?2q", data, at)
        if quantised or pruned >= 0 or (rows, columns) != (self._words + self._buckets, size):
            raise ValueError("it is compressed")
        self._matrix = np.frombuffer(data, "<f4", rows * size, at + 17).reshape(rows, size)

    def __call__(self, word: str) -> Floats | None:
        marked = f"<{word}>"
        grams = [
            marked[start : start + length]
            for length in range(max(self._shortest, 1), min(self._longest, len(marked)) + 1)
            for start in range(len(marked) - length + 1)
        ]
        rows = [
            self._words + _hash(gram) % self._buckets
            for gram in grams
            if self._buckets and gram not in ("<", ">")
        ]
        if word.encode() in self._rows:
            rows.append(self._rows[word.encode()])
        return np.asarray(self._matrix[rows].mean(axis=0)) if rows else None


def _hash(gram: str) -> int:
    """FNV-1a, but over signed bytes, as fastText has it."""
    value = 2166136261
    for byte in memoryview(gram.encode()).cast("b"):
        value = (value ^ byte) * 16777619 & 0xFFFFFFFF
    return value
