"""Word vectors: each lemma read alone by a sentence encoder, reduced and stored in 8 bits."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 192
# Steps per standard deviation. Coarse steps compress well and move a cosine by about 0.005.
STEPS = 8


def encode(words: Sequence[str], repo: str, revision: str, cache: Path) -> NDArray[np.float32]:
    """Encoding takes minutes, so only the words missing from the cache are read."""
    path = cache / f"vectors-{revision}.npz"
    known: dict[str, NDArray[np.float16]] = {}
    if path.exists():
        with np.load(path) as stored:
            known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if missing := sorted(set(words) - known.keys()):
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(repo, revision=revision, device="cpu")
        lengths = [len(ids) for ids in model.tokenizer(missing)["input_ids"]]
        # Words of one length share their batches, so that no time goes on padding.
        for length in sorted(set(lengths)):
            group = [word for word, own in zip(missing, lengths, strict=True) if own == length]
            vectors = model.encode(
                group, batch_size=128, normalize_embeddings=True, show_progress_bar=True
            )
            known.update(zip(group, np.asarray(vectors, np.float16), strict=True))
        np.savez(path, words=list(known), vectors=np.stack(list(known.values())))
    return np.stack([known[word] for word in words]).astype(np.float32)


def reduce(vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """Principal components, half whitened so that topic does not drown the finer senses."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    variances, axes = variances[::-1][:DIMENSIONS], axes[:, ::-1][:, :DIMENSIONS]
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(DIMENSIONS)])
    reduced = centred @ (axes / variances**0.25)
    reduced *= STEPS * DIMENSIONS**0.5 / np.linalg.norm(reduced, axis=1, keepdims=True)
    return np.asarray(reduced.round().clip(-127, 127), np.int8)
