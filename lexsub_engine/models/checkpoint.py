"""A model's published weights and tokenizer."""

import json
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import cast

import numpy as np
from tokenizers import Tokenizer

from lexsub_engine.errors import SetupError
from lexsub_engine.lexicon import Floats, Rows
from lexsub_engine.models.catalog import TOKENIZER_FILE, WEIGHTS_FILE

_PLAIN = str.maketrans("‘’“”", "''\"\"", "\u00ad\u200b\ufeff")


class Table:
    """Rows of a matrix on disk. They are read when asked for: mapped, they add up in memory."""

    def __init__(self, path: Path, offset: int, width: int) -> None:
        self._path, self._offset, self._width = path, offset, width

    def __getitem__(self, rows: Sequence[int] | Rows) -> Floats:
        found = np.empty((len(rows), self._width), "<f4")
        with self._path.open("rb", buffering=0) as file:
            for row, into in zip(np.asarray(rows).tolist(), found, strict=True):
                file.seek(self._offset + row * into.nbytes)
                if file.readinto(into.data) != into.nbytes:
                    raise _damaged(self._path)
        return found


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            mapped = map_tensors(folder / WEIGHTS_FILE)
        except ValueError as error:
            raise _damaged(folder / WEIGHTS_FILE) from error
        self.tensors: dict[str, Floats] = {name: tensor for name, (_, tensor) in mapped.items()}
        offset, table = next(v for k, v in mapped.items() if k.endswith("word_embeddings.weight"))
        self.embeddings = Table(folder / WEIGHTS_FILE, offset, table.shape[1])

    def special(self, token: str) -> int:
        return cast(int, self._tokenizer.token_to_id(token))

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's tokens, as it is written after a space."""
        # One at a time: a batch would start threads that compete with the encoder's.
        return [self._tokenizer.encode(f" {word}", add_special_tokens=False).ids for word in words]

    def averaged(self, pieces: Sequence[Sequence[int]]) -> Floats:
        """One embedding for each word, however many tokens it has."""
        counts = np.array([len(own) for own in pieces])
        rows = self.embeddings[np.concatenate(pieces)]
        shares = np.repeat(np.diag(1 / counts.astype(np.float32)), counts, axis=1)
        return shares @ rows

    def context(self, left: str, right: str, count: int) -> tuple[list[int], list[int]]:
        """The `count` tokens nearest a target, between the marks of a sentence's start and end."""
        # A word stands in for the target, so that its neighbours are split as they are beside it.
        before = " ".join(_plain(left).split())
        opening = f"{before} word"
        after = (" " * right[:1].isspace() + " ".join(_plain(right).split())).rstrip()
        encoding = self._tokenizer.encode(opening + after, add_special_tokens=False)
        spans = list(zip(encoding.ids, encoding.offsets, strict=True))
        earlier = [token for token, (_, end) in spans if end <= len(before)]
        later = [token for token, (_, end) in spans if end > len(opening)]
        # Half on each side; what one side can't use goes to the other.
        taken = min(len(earlier), max(count // 2, count - len(later)))
        return (
            [self.special("<s>"), *earlier[len(earlier) - taken :]],
            [*later[: count - taken], self.special("</s>")],
        )

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        try:
            tokenizer = Tokenizer.from_file(str(self._folder / TOKENIZER_FILE))
        except Exception as error:  # It raises nothing narrower.
            raise _damaged(self._folder / TOKENIZER_FILE) from error
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # "<mask>" in a user's sentence is text.
        tokenizer.encode_special_tokens = True
        return tokenizer


def _damaged(path: Path) -> SetupError:
    return SetupError(f"{path.resolve()} is damaged: delete it, and run `lexsub setup`")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text.encode(errors="replace").decode()).translate(_PLAIN)


def map_tensors(path: Path) -> dict[str, tuple[int, Floats]]:
    """Each tensor of a safetensors file, with its offset. It takes memory only once it is read.

    The safetensors library copies what it returns, and an embedding table is up to 770 MB.
    """
    raw = np.asarray(np.memmap(path, np.uint8, "r"))
    data_start = 8 + int(raw[:8].view("<u8")[0])
    tensors = {}
    for name, info in json.loads(raw[8:data_start].tobytes()).items():
        if info.get("dtype") == "F32":
            start, end = (data_start + offset for offset in info["data_offsets"])
            tensors[name] = start, raw[start:end].view("<f4").reshape(info["shape"])
    return tensors
