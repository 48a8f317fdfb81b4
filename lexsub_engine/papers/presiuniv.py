"""PresiUniv: a masked model's words, less those unlike the target in meaning or in tag."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from lexsub_engine.errors import SetupError
from lexsub_engine.lexicon import Floats, Lexicon
from lexsub_engine.methods import Stages
from lexsub_engine.models.pretrained import HubName, Pretrained
from lexsub_engine.papers import taggers
from lexsub_engine.papers.placing import Place, locate, place_of
from lexsub_engine.papers.vector_files import Vectors, open_vectors
from lexsub_engine.parameters import PresiUnivParameters
from lexsub_engine.stages.views import log_softmax
from lexsub_engine.target import Target
from lexsub_engine.types import Answer, Request
from lexsub_engine.words import cased_like


@dataclass(frozen=True)
class Resources:
    """A row of the paper's table 1."""

    model: str
    vectors: str
    tagger: str
    load_tagger: Callable[[], taggers.Tagger]
    model_has_stand_in: bool = True


RESOURCES = {
    "en": Resources(
        "google-bert/bert-base-uncased",
        "fastText's cc.en.300",
        "NLTK's tagger",
        taggers.penn_treebank,
        model_has_stand_in=False,
    ),
    "es": Resources(
        "dccuchile/bert-base-spanish-wwm-uncased",
        "fastText's cc.es.300",
        "the Spanish tagger",
        taggers.spanish_pipeline,
    ),
    "pt": Resources(
        "neuralmind/bert-base-portuguese-cased",
        "NILC's 300-dimension vectors",
        "the Mac-Morpho tagger",
        taggers.mac_morpho,
    ),
}

_STAND_IN_SCALE = 0.8
"""Takes the paper's default threshold to the one at which our vectors do best on trial data."""
_IDENTICAL = 1 - 1e-5
"""A cosine of 1, as floats compute it."""


class PresiUniv:
    def __init__(self, pretrained: Pretrained) -> None:
        self._pretrained = pretrained
        self._vectors = cache(open_vectors)
        self._tagger = cache(lambda lang: RESOURCES[lang].load_tagger())

    def answer(self, stages: Stages, request: Request) -> Answer:
        place, kept = self._kept(stages, request)
        answer = place.answer((place.suggestion(*scored) for scored in kept), request)
        return replace(answer, stand_ins=_stand_ins(stages, request))

    def rank(self, stages: Stages, request: Request, lemmas: Sequence[str]) -> list[str]:
        """The method only filters, so the lemmas that it doesn't keep come last, as given."""
        place, kept = self._kept(stages, request)
        scores: dict[str, float] = {}
        for word, score in kept:
            scores.setdefault(place.suggestion(word, score).lemma, score)
        return sorted(lemmas, key=lambda lemma: -scores.get(lemma, -1))

    def _kept(self, stages: Stages, request: Request) -> tuple[Place, Iterator[tuple[str, float]]]:
        """Each word with its probability among those selected. Lazy, as tagging takes longest."""
        parameters, lang = _parameters(request), stages.language.code
        paper, target = RESOURCES[lang], locate(stages, request)
        if not (parameters.vectors or request.stand_ins):
            raise SetupError(
                f"presiuniv needs {paper.vectors}: name the file in its parameter `vectors`, "
                "or use --stand-ins"
            )
        vectors = self._vectors(parameters.vectors) if parameters.vectors else None
        tagger = self._tagger(lang) if parameters.prune and not request.stand_ins else None
        logits = self._fillers(stages, target, request)
        place = place_of(stages, target, request.pos, list(logits))

        written = unicodedata.normalize("NFC", target.written)
        if vectors:
            threshold, vector_of = parameters.threshold, partial(_in_either_case, vectors)
            own = vector_of(written)
        else:
            threshold = parameters.threshold * _STAND_IN_SCALE
            vector_of = partial(_lexicon_vector, stages.lexicon)
            own = None if place.entry is None else _entry_vector(stages.lexicon, place.entry)
        selected = [
            word
            for word in logits
            if word.lower() != target.word
            and threshold < _cosine(own, vector_of(word)) < _IDENTICAL
        ]
        own_tag = tagger and tagger(target.left, written, target.right)

        def fits(word: str) -> bool:
            if tagger:
                return tagger(target.left, cased_like(word, written), target.right) == own_tag
            return not parameters.prune or place.form_of(word) is not None

        if not selected:
            return place, iter(())
        scores = np.exp(log_softmax(np.array([logits[word] for word in selected]))).tolist()
        scored = zip(map(str.lower, selected), scores, strict=True)
        return place, (pair for pair in scored if fits(pair[0]))

    def _fillers(self, stages: Stages, target: Target, request: Request) -> dict[str, float]:
        """The likeliest words, with their logits. "Big" and "big" are one, as case is copied."""
        parameters, own = _parameters(request), _stand_in_model(stages, request)
        name = parameters.model or HubName(own or RESOURCES[stages.language.code].model)
        model = self._pretrained.language_model(name)
        logits = model.fill_mask(target.left, target.right)
        word_at: Callable[[int], str] = model.words.__getitem__
        if own:
            # It has few whole words of any one language, so the lexicon's are scored, as in `fast`.
            lexicon = stages.lexicon
            by_token = np.full(len(model.embeddings), -np.inf)
            by_token[model.word_tokens] = logits
            logits = by_token[lexicon.pieces[lexicon.form_piece]] + lexicon.form_piece_share
            logits, word_at = np.where(lexicon.form_offered, logits, -np.inf), lexicon.text
        fillers: dict[str, tuple[str, float]] = {}
        for row in map(int, np.argsort(-logits, kind="stable")):
            if len(fillers) == parameters.candidates or logits[row] == -np.inf:
                break
            if (word := word_at(row)).isalpha():
                fillers.setdefault(word.lower(), (word, float(logits[row])))
        return dict(fillers.values())


def _parameters(request: Request) -> PresiUnivParameters:
    return PresiUnivParameters(**request.parameters or {})


def _stand_in_model(stages: Stages, request: Request) -> str | None:
    has_one = RESOURCES[stages.language.code].model_has_stand_in
    is_wanted = request.stand_ins and not _parameters(request).model
    return stages.language.masked_model.repo if has_one and is_wanted else None


def _stand_ins(stages: Stages, request: Request) -> tuple[str, ...]:
    paper, parameters = RESOURCES[stages.language.code], _parameters(request)
    model = _stand_in_model(stages, request)
    swapped = {
        f"{model}, over lexsub's words, for {paper.model}": model is not None,
        f"lexsub's word vectors for {paper.vectors}": not parameters.vectors,
        f"lexsub's lexicon for {paper.tagger}": parameters.prune,
    }
    return tuple(phrase for phrase, holds in swapped.items() if holds and request.stand_ins)


def _in_either_case(vectors: Vectors, word: str) -> Floats | None:
    """NILC's words are all in lower case."""
    found = vectors(word)
    return vectors(word.lower()) if found is None else found


def _lexicon_vector(lexicon: Lexicon, word: str) -> Floats | None:
    form = lexicon.commonest_reading(word.lower())
    return None if form is None else _entry_vector(lexicon, int(lexicon.form_entry[form]))


def _entry_vector(lexicon: Lexicon, entry: int) -> Floats:
    return np.asarray(lexicon.vectors(np.array([entry]))[0])


def _cosine(one: Floats | None, other: Floats | None) -> float:
    """0 where either has no vector, which no threshold lets through."""
    if one is None or other is None:
        return 0
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) or 1))
