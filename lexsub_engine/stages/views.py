"""What the masked model expects in the target's place, under two views, in one pass."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexsub_engine.lexicon import Floats, Lexicon, Rows
from lexsub_engine.models.packing import Packing
from lexsub_engine.models.runtime import Encoder, Graph
from lexsub_engine.target import Target

_CONTEXT_TOKENS = 22

VIEWS = ("kept", "masked")
"""The target's averaged embeddings, and a mask that sees only the words around them."""
KEPT, MASKED = range(len(VIEWS))


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def surroundings(target: Target, lead_in: str) -> tuple[str, str]:
    """The text on either side, such that a lower-case word would be natural between."""
    left, right = target.left, target.right
    if target.in_capitals:
        left, right = left.capitalize(), right.lower()
    if target.opens_clause and target.written[0].isupper():
        left = f"{left} {lead_in}"
    return left, right


@dataclass(frozen=True)
class Views:
    states: Floats
    """A row for each view."""
    piece_scores: Floats
    """For each view, the log probabilities of the lexicon's pieces."""
    target_embedding: Floats
    target_pieces: int

    def scores(self, lexicon: Lexicon, forms: Rows) -> Floats:
        """Log probabilities of forms: that of the first piece, shared out by frequency."""
        return self.piece_scores[:, lexicon.form_piece[forms]] + lexicon.form_piece_share[forms]


class Viewer:
    def __init__(
        self, encoder: Encoder, decoder: Graph, lexicon: Lexicon, alternates: Sequence[str]
    ) -> None:
        self.checkpoint = encoder.checkpoint
        self._encoder, self._decoder = encoder.run, decoder
        self._bias = self.checkpoint.tensors["lm_head.bias"][lexicon.pieces]
        self._mask = self.checkpoint.embeddings[[self.checkpoint.special("<mask>")]]
        self._alternates = [pieces[0] for pieces in self.checkpoint.pieces(alternates)]

    def view(self, word: str, left: str, right: str) -> Views:
        table = self.checkpoint.embeddings
        pieces = self.checkpoint.pieces([word])
        target = self.checkpoint.averaged(pieces)
        before, after = self.checkpoint.context(left, right, _CONTEXT_TOKENS)
        slot = len(before)
        embeddings = np.concatenate([table[before], target, table[after]])
        # After "an" the model would expect only vowels, though the article can be changed.
        if before[-1] in self._alternates:
            embeddings[slot - 1] = table[self._alternates].mean(axis=0)
        packing = Packing()
        sentence = packing.add(embeddings, 0)
        # The other words have seen the target, so this one token learns its sense from them. It
        # ranks as well as a second, masked copy of the sentence does.
        masked = packing.add(self._mask, slot, [token for token in sentence if token != slot])
        return Views(*self.predict(packing, [slot, *masked]), target[0], len(pieces[0]))

    def predict(self, packing: Packing, read: Sequence[int]) -> tuple[Floats, Floats]:
        """Some tokens' states, and their log probabilities of the lexicon's pieces."""
        states = self._encoder(packing.inputs(read))
        return states, log_softmax(self._decoder({"states": states}) + self._bias)
