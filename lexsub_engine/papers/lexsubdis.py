"""LexSubDis: a language model's candidates, ranked by the sum of three scores."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, takewhile
from typing import TYPE_CHECKING, Any

import numpy as np

from lexsub_engine.analysis import NothingToSuggest
from lexsub_engine.lexicon import Floats
from lexsub_engine.methods import Stages
from lexsub_engine.models.pretrained import HubName, Pretrained
from lexsub_engine.papers.placing import Place, locate
from lexsub_engine.parameters import LexSubDisParameters
from lexsub_engine.types import Answer, Request, Suggestion

if TYPE_CHECKING:
    from lexsub_engine.papers.generator import Generator, Prediction

XLNET = HubName("xlnet/xlnet-large-cased")
SENTENCE_BERT = HubName("sentence-transformers/all-roberta-large-v1")
ELECTRA = HubName("google/electra-large-discriminator")
BERT = HubName("google-bert/bert-large-cased")
"""The generator of the paper's tables 2 and 3, and XLNet's stand-in."""


@dataclass(frozen=True)
class Ranked:
    place: Place
    scores: dict[str, float]
    """By lemma, best first: the paper's sum, over the most that it can be."""

    def suggestion(self, lemma: str) -> Suggestion:
        return self.place.suggestion(self.place.inflected(lemma), self.scores[lemma], lemma)


class LexSubDis:
    def __init__(self, pretrained: Pretrained) -> None:
        self._pretrained = pretrained
        self._generators: dict[tuple[str, str], Generator] = {}

    def answer(self, stages: Stages, request: Request) -> Answer:
        parameters, stand_ins = in_force(request.parameters, request.stand_ins)
        [ranked] = self.ranked(stages, request, [parameters])
        answer = ranked.place.answer(map(ranked.suggestion, ranked.scores), request)
        return replace(answer, stand_ins=stand_ins)

    def rank(self, stages: Stages, request: Request, lemmas: Sequence[str]) -> list[str]:
        parameters, _ = in_force(request.parameters, request.stand_ins)
        [ranked] = self.ranked(stages, request, [parameters], lemmas)
        return list(ranked.scores)

    def ranked(
        self,
        stages: Stages,
        request: Request,
        variants: Sequence[LexSubDisParameters],
        lemmas: Sequence[str] | None = None,
    ) -> list[Ranked]:
        """For each variant of one generator, its own candidates or else the given lemmas."""
        target = locate(stages, request)
        predictions = self._generator(stages, variants).predict(target, request.pos, variants)
        results = []
        for prediction, parameters in zip(predictions, variants, strict=True):
            if lemmas is None:
                candidates = _candidates(prediction, parameters)
            else:
                candidates = {lemma: prediction.probability(lemma) for lemma in lemmas}
            results.append(self._scored(prediction.place, candidates, parameters))
        return results

    def read_ahead(
        self, stages: Stages, requests: Sequence[Request], variants: Sequence[LexSubDisParameters]
    ) -> None:
        """Where outputs are kept, this makes the generator's passes in fuller, faster batches."""
        generator = self._generator(stages, variants)
        located = ((stages.locate(request), request.pos) for request in requests)
        slots = (generator.slots(target, pos, variants) for target, pos in located if target)
        generator.model.states(list(chain.from_iterable(slots)))

    def _generator(self, stages: Stages, variants: Sequence[LexSubDisParameters]) -> "Generator":
        [name] = {variant.generator or XLNET for variant in variants}
        if stages.language.code != "en" and name in (XLNET, BERT):
            raise NothingToSuggest("LexSubDis's own models read only English.")
        key = name, stages.language.code
        if key not in self._generators:
            model = self._pretrained.language_model(name)
            from lexsub_engine.papers.generator import Generator

            self._generators[key] = Generator(model, stages)
        return self._generators[key]

    def _scored(
        self, place: Place, candidates: dict[str, float], parameters: LexSubDisParameters
    ) -> Ranked:
        """alpha * Ss + beta * ((1 - Sr) + Sp), less the scores that are left out."""
        terms = []
        if "p" in parameters.scores:
            terms.append((parameters.beta, np.array(list(candidates.values()))))
        if parameters.scores != "p":
            sentences = place.sentences(map(place.inflected, candidates))
        if "s" in parameters.scores:
            encoder = self._pretrained.sentence_model(parameters.sentence_model or SENTENCE_BERT)
            vectors = encoder.embed(sentences)
            terms.append((parameters.alpha, vectors[1:] @ vectors[0]))
        if "r" in parameters.scores:
            discriminator = self._pretrained.discriminator(parameters.discriminator or ELECTRA)
            original, *changed = discriminator.read(sentences)
            errors = np.array([detection_error(original, own) for own in changed])
            terms.append((parameters.beta, 1 - errors))
        total = sum((weight * term for weight, term in terms), np.zeros(len(candidates)))
        total = np.clip(total / (sum(weight for weight, _ in terms) or 1), 0, 1)
        scores = zip(candidates, total.tolist(), strict=True)
        return Ranked(place, dict(sorted(scores, key=lambda pair: -pair[1])))


def in_force(
    given: Mapping[str, Any] | None, stand_ins: bool | None
) -> tuple[LexSubDisParameters, tuple[str, ...]]:
    """The parameters, and a phrase for each stand-in. A model that is named is never changed."""
    parameters = LexSubDisParameters(**(given or {}))
    changes: dict[str, str] = {}
    phrases = []
    if stand_ins and not parameters.generator:
        changes["generator"] = BERT
        phrases.append(f"{BERT} for {XLNET}")
    if stand_ins and not parameters.discriminator and "r" in parameters.scores:
        changes["scores"] = parameters.scores.replace("r", "")
        phrases.append(f"no replaced-token score, for want of {ELECTRA}")
    return parameters.model_copy(update=changes), tuple(phrases)


def detection_error(original: tuple[list[int], Floats], changed: tuple[list[int], Floats]) -> float:
    """Sr, from each sentence's tokens and the probabilities that they were replaced.

    The tokens that the two share at either end are paired. What differs between counts as one
    position, with each side's mean.
    """
    start = _shared(original[0], changed[0])
    tail = _shared(original[0][start:][::-1], changed[0][start:][::-1])

    def aligned(values: Floats) -> Floats:
        end = len(values) - tail
        between = values[start:end].sum() / max(end - start, 1)
        return np.hstack([values[:start], between, values[end:]])

    return float(np.abs(aligned(original[1]) - aligned(changed[1])).mean())


def _shared(tokens: list[int], others: list[int]) -> int:
    """How many tokens the two begin with."""
    return sum(takewhile(bool, map(operator.eq, tokens, others)))


def _candidates(prediction: "Prediction", parameters: LexSubDisParameters) -> dict[str, float]:
    """Each with its Sp. WordNet's synonyms take the places of the model's last words."""
    likeliest = prediction.likeliest(parameters.candidates)
    if not (parameters.wordnet and likeliest):
        return likeliest
    merged = dict(islice(likeliest.items(), max(0, parameters.candidates - parameters.synonyms)))
    borrowed = min(prediction.likeliest(parameters.synonym_rank).values())
    synonyms = [word for word in prediction.place.synonyms() if word not in merged]
    merged |= dict.fromkeys(synonyms[: parameters.synonyms], borrowed)
    for lemma, probability in likeliest.items():
        merged.setdefault(lemma, probability)
    return dict(islice(merged.items(), parameters.candidates))
