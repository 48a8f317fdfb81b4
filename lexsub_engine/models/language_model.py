"""A masked language model or an XLNet in PyTorch, read at the target's position."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForMaskedLM, AutoTokenizer, XLNetLMHeadModel

from lexsub_engine.lexicon import Floats
from lexsub_engine.models.pretrained import Options, whole_model
from lexsub_engine.models.recall import Recall

_BATCH = 20
_SIDE_TOKENS = 120
_HEADS = ("cls", "lm_head", "lm_loss")
# XLNet was trained on long passages, and predicts little but punctuation in a lone sentence.
_XLNET_PREAMBLE = (
    "The town library opened in 1924 in two rooms above the post office. Its first librarian, a "
    "retired teacher, lent out her own books until the council agreed to pay for more. After the "
    "war it moved to a brick house by the river, where it stayed for forty years. A flood ruined "
    "most of the ground floor in 1987, and the neighbours spent a summer drying pages on washing "
    "lines. The present building was finished three years later. It has a reading room, a small "
    "collection of local maps and a garden, and it is open every day but Sunday. Last year more "
    "people came through its doors than ever before, though they borrowed fewer books."
)


@dataclass(frozen=True)
class Slot:
    """A sentence's tokens, with vectors of any origin in the target's place."""

    before: Sequence[int]
    vectors: Floats
    after: Sequence[int]
    hidden: bool = False
    """Whether XLNet's other tokens are kept from seeing the target."""

    def __len__(self) -> int:
        return len(self.before) + len(self.vectors) + len(self.after)

    @property
    def positions(self) -> range:
        return range(len(self.before), len(self.before) + len(self.vectors))


class LanguageModel:
    def __init__(self, name: str, device: str, recall: Recall, options: Options) -> None:
        config = AutoConfig.from_pretrained(name, **options)
        self._is_xlnet = config.model_type == "xlnet"
        kind = XLNetLMHeadModel if self._is_xlnet else AutoModelForMaskedLM
        model = whole_model(kind, name, options, "a language model")
        if not (heads := [getattr(model, head) for head in _HEADS if hasattr(model, head)]):
            raise ValueError("it is not of BERT's, RoBERTa's or XLNet's kind")
        self._tokenizer: Any = AutoTokenizer.from_pretrained(name, **options)
        self.embeddings: Floats = model.get_input_embeddings().weight.detach().numpy()
        self.mask: Floats = self.embeddings[[self._tokenizer.mask_token_id]]
        self._model, self._head = model.to(device), heads[0]
        self._name, self._device, self._recall = name, device, recall
        tokens = range(min(len(self._tokenizer), len(self.embeddings)))
        texts = [text.strip() for text in self._tokenizer.batch_decode([[t] for t in tokens])]
        spelled = self._encode([f" {text}" for text in texts])
        self.word_tokens = np.array([t for t in tokens if texts[t].isalpha() and spelled[t] == [t]])
        """The tokens that are a whole word, all of letters."""
        self.words: list[str] = [texts[token] for token in self.word_tokens]

    def pieces(self, word: str) -> list[int]:
        """A word's tokens, as after a space."""
        return self._encode([f" {word}"])[0] or [self._tokenizer.unk_token_id]

    def surround(self, left: str, right: str) -> tuple[list[int], list[int]]:
        """The tokens on either side of the target, with the model's own at the two ends."""
        # SentencePiece would put a space before a stop that began its text.
        texts = [" ".join(left.split()), "the", " ".join(f"the{right}".split())]
        before, opening, after = self._encode(texts)
        before, after = before[-_SIDE_TOKENS:], after[len(opening) :][:_SIDE_TOKENS]
        if self._is_xlnet:
            end_of_document = self._tokenizer.convert_tokens_to_ids("<eod>")
            return [*self._encode([_XLNET_PREAMBLE])[0], end_of_document, *before], after
        return [self._tokenizer.cls_token_id, *before], [*after, self._tokenizer.sep_token_id]

    def states(self, slots: Sequence[Slot]) -> Sequence[Floats]:
        """For each slot, the last layer's state at each of its vectors."""
        inputs = [
            repr((slot.before, slot.after, slot.hidden)).encode() + slot.vectors.tobytes()
            for slot in slots
        ]
        return self._recall(self._name, inputs, lambda rows: self._run([slots[r] for r in rows]))

    @torch.inference_mode()
    def logits(self, states: Floats) -> Floats:
        """A row for each state, and a column for each of `words`."""
        logits = self._head(torch.tensor(states, dtype=torch.float32, device=self._device))
        return np.asarray(logits.cpu())[:, self.word_tokens]

    def fill_mask(self, left: str, right: str) -> Floats:
        """The logit of each of `words` in the place of a mask."""
        before, after = self.surround(left, right)
        [states] = self.states([Slot(before, self.mask, after, hidden=True)])
        return np.asarray(self.logits(states)[0])

    def _encode(self, texts: list[str]) -> list[list[int]]:
        """A writer's "[MASK]" is text. Tokenizers refuse a lone surrogate."""
        texts = [text.encode(errors="replace").decode() for text in texts]
        encoded = self._tokenizer(texts, add_special_tokens=False, split_special_tokens=True)
        return list(encoded["input_ids"])

    def _run(self, slots: Sequence[Slot]) -> list[Floats]:
        """Slots of one length share a pass, so none is padded."""
        by_length = defaultdict(list)
        for row, slot in enumerate(slots):
            by_length[len(slot)].append(row)
        states: dict[int, Floats] = {}
        for rows in by_length.values():
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                states.update(zip(batch, self._pass([slots[row] for row in batch]), strict=True))
        return [states[row] for row in range(len(slots))]

    @torch.inference_mode()
    def _pass(self, slots: Sequence[Slot]) -> list[Floats]:
        table = self.embeddings
        rows = [np.concatenate([table[[*s.before]], s.vectors, table[[*s.after]]]) for s in slots]
        arrays = {
            "inputs_embeds": np.stack(rows),
            **(_two_streams(slots) if self._is_xlnet else {}),
        }
        inputs = {
            name: torch.tensor(array, dtype=torch.float32, device=self._device)
            for name, array in arrays.items()
        }
        states = np.asarray(self._model.base_model(**inputs).last_hidden_state.cpu())
        return [
            state[[*(range(len(slot.vectors)) if self._is_xlnet else slot.positions)]]
            for state, slot in zip(states, slots, strict=True)
        ]


def _two_streams(slots: Sequence[Slot]) -> dict[str, Floats]:
    """XLNet predicts from a query that must not see the target, though the other tokens may."""
    length, most = len(slots[0]), max(len(slot.vectors) for slot in slots)
    unseen = np.zeros((len(slots), length, length))
    mapping = np.zeros((len(slots), most, length))
    for row, slot in enumerate(slots):
        target = slice(slot.positions.start, slot.positions.stop)
        unseen[row, slice(None) if slot.hidden else target, target] = 1
        mapping[row, range(len(slot.vectors)), slot.positions] = 1
    return {"perm_mask": unseen, "target_mapping": mapping}
