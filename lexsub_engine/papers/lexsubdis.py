"""LexSubDis: a language model's candidates, ranked by the sum of three scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from os.path import commonprefix
from typing import TYPE_CHECKING

import numpy as np

from lexsub_engine.lexicon import Floats
from lexsub_engine.methods import NothingToSuggest, Stages
from lexsub_engine.models.pretrained import Pretrained
from lexsub_engine.papers.placing import Place, locate
from lexsub_engine.parameters import LexSubDisParameters
from lexsub_engine.types import Answer, Request, Suggestion

if TYPE_CHECKING:
    from lexsub_engine.papers.generator import Generator, Prediction

PAPER = LexSubDisParameters()
BERT = "google-bert/bert-large-cased"
"""The generator of the paper's tables 2 and 3."""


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
        parameters, stand_ins = _in_force(request)
        [ranked] = self.ranked(stages, request, [parameters])
        answer = ranked.place.answer(map(ranked.suggestion, ranked.scores), request)
        return replace(answer, stand_ins=stand_ins)

    def rank(self, stages: Stages, request: Request, lemmas: Sequence[str]) -> list[str]:
        [ranked] = self.ranked(stages, request, [_in_force(request)[0]], lemmas)
        return list(ranked.scores)

    def ranked(
        self,
        stages: Stages,
        request: Request,
        variants: Sequence[LexSubDisParameters],
        lemmas: Sequence[str] | None = None,
    ) -> list[Ranked]:
        """For each variant of one generator, its own candidates or else the given lemmas."""
        [name] = {variant.generator for variant in variants}
        if stages.language.code != "en" and name in (PAPER.generator, BERT):
            raise NothingToSuggest("LexSubDis's own models read only English.")
        target = locate(stages, request)
        predictions = self._generator(name, stages).predict(target, request.pos, variants)
        results = []
        for prediction, parameters in zip(predictions, variants, strict=True):
            if lemmas is None:
                candidates = _candidates(prediction, parameters)
            else:
                candidates = {lemma: prediction.probability(lemma) for lemma in lemmas}
            results.append(self._scored(prediction.place, candidates, parameters))
        return results

    def _generator(self, name: str, stages: Stages) -> "Generator":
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
        if parameters.prediction:
            terms.append((parameters.beta, np.array(list(candidates.values()))))
        if parameters.sentence_model or parameters.discriminator:
            sentences = place.sentences(map(place.inflected, candidates))
        if parameters.sentence_model:
            vectors = self._pretrained.sentence_model(parameters.sentence_model).embed(sentences)
            terms.append((parameters.alpha, vectors[1:] @ vectors[0]))
        if parameters.discriminator:
            original, *others = self._pretrained.discriminator(parameters.discriminator).read(
                sentences
            )
            errors = np.array([detection_error(*original, *other) for other in others])
            terms.append((parameters.beta, 1 - errors))
        total = sum((weight * term for weight, term in terms), np.zeros(len(candidates)))
        total = np.clip(total / (sum(weight for weight, _ in terms) or 1), 0, 1)
        scores = zip(candidates, total.tolist(), strict=True)
        return Ranked(place, dict(sorted(scores, key=lambda pair: -pair[1])))


def with_stand_ins(parameters: LexSubDisParameters) -> tuple[LexSubDisParameters, tuple[str, ...]]:
    """Only the paper's own checkpoints are changed. Each change comes with a phrase for it."""
    changes = []
    if parameters.generator == PAPER.generator:
        parameters = replace(parameters, generator=BERT)
        changes.append(f"{BERT} for {PAPER.generator}")
    if parameters.discriminator == PAPER.discriminator:
        parameters = replace(parameters, discriminator="")
        changes.append(f"no replaced-token score, for want of {PAPER.discriminator}")
    return parameters, tuple(changes)


def detection_error(
    tokens: list[int], replaced: Floats, other_tokens: list[int], other_replaced: Floats
) -> float:
    """Sr: the mean change in the probability that a token was replaced.

    The tokens that two sentences share at either end are paired. What differs between counts as
    one position, with each side's mean.
    """
    start = len(commonprefix([tokens, other_tokens]))  # type: ignore[arg-type]
    shared = len(commonprefix([tokens[start:][::-1], other_tokens[start:][::-1]]))  # type: ignore[arg-type]

    def aligned(values: Floats) -> Floats:
        end = len(values) - shared
        return np.hstack(
            [values[:start], values[start:end].sum() / max(end - start, 1), values[end:]]
        )

    return float(np.abs(aligned(replaced) - aligned(other_replaced)).mean())


def _in_force(request: Request) -> tuple[LexSubDisParameters, tuple[str, ...]]:
    parameters = request.lexsubdis or PAPER
    return with_stand_ins(parameters) if request.stand_ins else (parameters, ())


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
