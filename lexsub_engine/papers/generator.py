"""LexSubDis's generator: the probability of each lemma in the target's place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexsub_engine.lexicon import Floats, Lexicon, Rows
from lexsub_engine.methods import Stages
from lexsub_engine.models.language_model import LanguageModel, Slot
from lexsub_engine.papers import strategies
from lexsub_engine.papers.placing import Place, place_of
from lexsub_engine.parameters import LexSubDisParameters
from lexsub_engine.stages.views import log_softmax
from lexsub_engine.target import Target
from lexsub_engine.types import Pos

# Arefyev et al.'s prior: a word's probability is (rank + 4) ** -1.05.
_RANK_SHIFT, _RANK_POWER = 4, 1.05
_EXPECTED = 40


class Lemmas:
    """A model's words in lower case, each read as one part of speech where it can be."""

    def __init__(self, words: Sequence[str], lexicon: Lexicon, word_class: str) -> None:
        def lemma(word: str) -> str:
            forms = [f for f in lexicon.readings(word) if lexicon.tag(f).startswith(word_class)]
            form = max(forms, key=lambda form: lexicon.form_zipf[form], default=None)
            return word if form is None else lexicon.lemma(lexicon.form_entry[form])

        self.rows: dict[str, int] = {}
        lemmas = [lemma(word.lower()) for word in words]
        self.of_word = np.array([self.rows.setdefault(own, len(self.rows)) for own in lemmas])
        self.names = list(self.rows)


@dataclass(frozen=True)
class Prediction:
    place: Place
    lemmas: Lemmas
    probabilities: Floats
    """For each lemma; 0 for the target's own."""

    def likeliest(self, count: int) -> dict[str, float]:
        rows = [row for row in _highest(self.probabilities, count) if self.probabilities[row] > 0]
        return {self.lemmas.names[row]: float(self.probabilities[row]) for row in rows}

    def probability(self, lemma: str) -> float:
        row = self.lemmas.rows.get(lemma)
        return 0 if row is None else float(self.probabilities[row])


class Generator:
    def __init__(self, model: LanguageModel, stages: Stages) -> None:
        self.model, self._stages = model, stages
        self._lemmas: dict[str, Lemmas] = {}

    def predict(
        self, target: Target, pos: Pos | None, variants: Sequence[LexSubDisParameters]
    ) -> list[Prediction]:
        """One for each variant. Their inputs go through the model together."""
        states = list(
            map(strategies.pooled, self.model.states(self.slots(target, pos, variants)), variants)
        )
        # For a target of one piece, many variants come to the same.
        keys = [
            (state.tobytes(), own.embs, own.temperature, own.prior_power)
            for state, own in zip(states, variants, strict=True)
        ]
        rows = {key: row for row, key in enumerate(keys)}
        logits = self.model.logits(np.stack([states[row] for row in rows.values()]))
        predictions = {
            key: self._by_lemma(target, pos, own + self._embs(target, variants[row]))
            for (key, row), own in zip(rows.items(), logits, strict=True)
        }
        return [predictions[key] for key in keys]

    def slots(
        self, target: Target, pos: Pos | None, variants: Sequence[LexSubDisParameters]
    ) -> list[Slot]:
        """The model's input under each variant."""
        left, right = _as_sentence(target, self._stages.morphology.lead_in)
        before, after = self.model.surround(left, right)
        pieces, mask = self._pieces(target.word), self.model.mask
        # Mix-up needs synonyms before the model has had its say on the part of speech.
        words = place_of(self._stages, target, pos).synonyms()
        synonyms = [self._pieces(word).mean(axis=0) for word in words]
        sentence = repr((left, target.word, right))
        return [
            Slot(
                before,
                strategies.shown(pieces, mask, synonyms[: own.synonyms], own, sentence),
                after,
                hidden=own.input == "mask",
            )
            for own in variants
        ]

    def _pieces(self, word: str) -> Floats:
        return self.model.embeddings[self.model.pieces(word)]

    def _embs(self, target: Target, parameters: LexSubDisParameters) -> Floats | float:
        """What Arefyev et al.'s "+embs" adds to the logits."""
        if not parameters.embs:
            return 0
        likeness = self.model.embeddings @ self._pieces(target.word).mean(axis=0)
        prior = parameters.prior_power * self._log_prior
        return np.asarray(likeness[self.model.word_tokens] / parameters.temperature - prior)

    def _by_lemma(self, target: Target, pos: Pos | None, logits: Floats) -> Prediction:
        """A lemma takes the probability of its likeliest form."""
        lexicon = self._stages.lexicon
        expected = [self.model.words[row] for row in _highest(logits, _EXPECTED)]
        place = place_of(self._stages, target, pos, expected)
        word_class = pos or place.tag.partition(":")[0]
        if word_class not in self._lemmas:
            self._lemmas[word_class] = Lemmas(self.model.words, lexicon, word_class)
        lemmas = self._lemmas[word_class]
        scores = np.full(len(lemmas.names), -np.inf)
        np.maximum.at(scores, lemmas.of_word, logits.astype(float))
        scores[[lemmas.rows[word] for word in place.own_words() if word in lemmas.rows]] = -np.inf
        return Prediction(place, lemmas, np.exp(log_softmax(scores)))

    @cached_property
    def _log_prior(self) -> Floats:
        lexicon = self._stages.lexicon
        forms = [lexicon.commonest_reading(word.lower()) for word in self.model.words]
        zipf = np.array([0 if form is None else lexicon.form_zipf[form] for form in forms])
        ranks = 1 + np.argsort(-zipf, kind="stable").argsort()
        return np.asarray(-_RANK_POWER * np.log(ranks + _RANK_SHIFT))


def _as_sentence(target: Target, lead_in: str) -> tuple[str, str]:
    """As in Arefyev et al.: a capital first, a stop last, and a word before the target."""
    left, right = target.left.strip() or lead_in, target.right.rstrip()
    is_open = not right or right[-1].isalnum()
    return left[0].upper() + left[1:], f"{right}." if is_open else right


def _highest(values: Floats, count: int) -> Rows:
    rows = np.argpartition(-values, min(count, len(values)) - 1)[:count]
    return np.asarray(rows[np.argsort(-values[rows], kind="stable")])
