"""Whether a substitute goes with the word after it: "consists of", but not "includes of"."""

from collections.abc import Sequence

import numpy as np

from lexsub_engine.lexicon import Lexicon
from lexsub_engine.models.packing import Packing
from lexsub_engine.stages.views import Viewer

_CONTEXT_TOKENS = 10
# In nats: the next word may be some thirty times less likely than it is after the target.
_MAX_SURPRISE = 3.5


def go_with_next_word(
    viewer: Viewer, lexicon: Lexicon, word: str, substitutes: Sequence[str], left: str, right: str
) -> list[bool]:
    """Masks the next word, and asks the model for it after the target and each substitute."""
    checkpoint = viewer.checkpoint
    table, mask = checkpoint.embeddings, checkpoint.special("<mask>")
    before, (following, *after) = checkpoint.context(left, right, _CONTEXT_TOKENS)
    piece = np.flatnonzero(lexicon.pieces == following)
    if not len(piece):
        return [True] * len(substitutes)
    packing = Packing()
    sentence = packing.add(table[[*before, mask, mask, *after]], 0)
    around = [*sentence[: len(before)], *sentence[len(before) + 2 :]]
    masks = [
        packing.add(table[[*own, mask]], max(len(before) + 1 - len(own), 0), around)[-1]
        for own in checkpoint.pieces([word, *substitutes])
    ]
    own_score, *scores = viewer.predict(packing, masks)[1][:, piece[0]].tolist()
    return [own_score - score <= _MAX_SURPRISE for score in scores]
