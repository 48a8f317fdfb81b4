"""What the rankers know of each candidate. The same in every language."""

import numpy as np
from numpy.typing import ArrayLike

from lexsub_engine.lexicon import Floats, Lexicon, Rows
from lexsub_engine.models.checkpoint import Checkpoint
from lexsub_engine.stages.candidates import MEANING, Neighbourhood, along_synonyms
from lexsub_engine.stages.views import VIEWS, Views, log_softmax
from lexsub_engine.types import POS_TAGS

Features = dict[str, ArrayLike]
"""Each has a value for every candidate, or one for all of them."""

_LEADERS = 12
_SENSE_WORDS = 3


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def with_standing(name: str, scores: Floats) -> Features:
    """A score means more beside its rivals': adds its gap to the best, and its rank."""
    ranks = (scores[:, None] < scores).sum(axis=1)
    return {name: scores, f"{name}_gap": scores - scores.max(), f"{name}_rank": np.log1p(ranks)}


def sense_fit(scores: Floats, senses: Floats) -> Floats:
    """How far the best few words of each candidate's sense fall behind the likeliest sense's."""
    fits = np.zeros(len(scores), np.float32)
    listed = senses > 0
    for sense in np.unique(senses[listed]):
        fits[senses == sense] = np.sort(scores[senses == sense])[-_SENSE_WORDS:].mean()
    return np.asarray((fits - fits[listed].max()) * listed if listed.any() else fits)


def as_matrix(features: Features, count: int) -> Floats:
    matrix = np.empty((count, len(features)), np.float32)
    for column, values in enumerate(features.values()):
        matrix[:, column] = values
    return matrix


def select(features: Features, rows: Rows) -> Features:
    return {k: np.asarray(v)[rows] if np.ndim(v) else v for k, v in features.items()}


def describe(
    lexicon: Lexicon,
    checkpoint: Checkpoint,
    target: int,
    forms: Rows,
    near: Neighbourhood,
    views: Views,
) -> Features:
    """`target` is the target's form."""
    return {
        **_fit(lexicon, checkpoint, target, forms, views),
        **_meaning(lexicon, forms, near),
        **_consensus(lexicon, forms, near, views),
        **_word(lexicon, forms, near.entry),
    }


def _fit(
    lexicon: Lexicon, checkpoint: Checkpoint, target: int, forms: Rows, views: Views
) -> Features:
    pieces = checkpoint.pieces([lexicon.text(form) for form in forms])
    # A first piece says little of a long word, so all its pieces are also scored together.
    embeddings = checkpoint.averaged(pieces)
    directions = unit(embeddings)
    scores = views.scores(lexicon, forms)
    usual = views.scores(lexicon, lexicon.commonest_forms(lexicon.form_entry[forms]))
    own = views.scores(lexicon, np.array([target]))[:, 0]
    features: Features = {
        "pieces": np.log([len(own_pieces) for own_pieces in pieces]),
        "piece_share": lexicon.form_piece_share[forms],
        "same_first_piece": lexicon.form_piece[forms] == lexicon.form_piece[target],
        "target_pieces": np.log(views.target_pieces),
        **with_standing("embedding", directions @ unit(views.target_embedding)),
    }
    for view, (name, state) in enumerate(zip(VIEWS, views.states, strict=True)):
        features |= with_standing(name, scores[view])
        features |= with_standing(f"{name}_whole", directions @ unit(state))
        features[f"{name}_usual"] = usual[view] - usual[view].max()
        features[f"{name}_target"] = own[view]
    return features


def _meaning(lexicon: Lexicon, forms: Rows, near: Neighbourhood) -> Features:
    entries = lexicon.form_entry[forms]
    opposites = np.flatnonzero(near.relations["antonym"] > 0)
    opposite = unit(near.relations["antonym"][opposites] ** 2 @ lexicon.vectors(opposites))
    return {
        **{name: np.sqrt(near.relations[name][entries]) for name in MEANING},
        **with_standing("cosine", near.cosines[entries]),
        **with_standing("linked", np.sqrt(near.linked[entries])),
        **with_standing("two_steps", np.sqrt(near.two_steps[entries])),
        "sense": near.relations["sense"][entries],
        "substitutes": np.sqrt(near.relations["substitute"].sum()),
        "loose_ones": np.sqrt(near.relations["loose"].sum()),
        "traps": np.log1p(near.relations["trap"].sum()),
        "synonyms": np.log1p(near.synonymy.sum()),
        "opposed": np.sqrt(near.opposed[entries]),
        "opposite_cosine": lexicon.vectors(entries) @ opposite,
        "has_opposites": len(opposites) > 0,
    }


def _consensus(lexicon: Lexicon, forms: Rows, near: Neighbourhood, views: Views) -> Features:
    """Nearness to the leading candidates, which together point to the sense in use."""
    entries = lexicon.form_entry[forms]
    vectors = lexicon.vectors(entries)
    likeness = 3 * near.cosines[entries] + 2 * np.sqrt(near.linked[entries])
    features: Features = {}
    for name, scores in zip(VIEWS, views.scores(lexicon, forms), strict=True):
        weights = np.exp(log_softmax(0.6 * scores + likeness))
        # Less its own weight, so that a candidate is not its own support.
        centres = unit(weights @ vectors - weights[:, None] * vectors)
        leaders = np.argsort(-weights)[:_LEADERS]
        support = along_synonyms(lexicon, entries[leaders], weights[leaders])
        opposition = lexicon.relations["antonym"].spread(entries[leaders], weights[leaders])
        features |= with_standing(f"{name}_centre", (centres * vectors).sum(axis=1))
        features |= with_standing(f"{name}_support", np.sqrt(support[entries]))
        features[f"{name}_opposition"] = np.sqrt(opposition[entries])
        traps = lexicon.relations["trap"].spread(entries[leaders], weights[leaders])
        features[f"{name}_traps"] = np.sqrt(traps[entries])
        # Less the word's frequency, which says nothing of the sense.
        surprises = scores - lexicon.form_zipf[forms]
        features[f"{name}_sense"] = sense_fit(surprises, near.relations["sense"][entries])
    return features


def _word(lexicon: Lexicon, forms: Rows, target: int) -> Features:
    entries = lexicon.form_entry[forms]
    own = lexicon.lemma(target)
    lemmas = [lexicon.lemma(entry) for entry in entries]
    zipf = lexicon.entry_zipf[entries]
    return {
        "zipf": zipf,
        "form_share": lexicon.form_zipf[forms] - zipf,
        "pos_share": zipf - lexicon.lemma_zipf[entries],
        "senses": np.log1p(lexicon.entry_senses[entries], dtype=np.float32),
        "length": np.log([len(lemma) for lemma in lemmas]),
        "is_phrase": [not lemma.isalpha() for lemma in lemmas],
        "prefix": [_shared_start(own, lemma) for lemma in lemmas],
        "suffix": [_shared_start(own[::-1], lemma[::-1]) for lemma in lemmas],
        "holds_target": [own in lemma for lemma in lemmas],
        "in_target": [lemma in own for lemma in lemmas],
        "target_zipf": lexicon.entry_zipf[target],
        "target_senses": np.log1p(float(lexicon.entry_senses[target])),
        "target_is_phrase": " " in own,
        **{pos: lexicon.entry_class[target] == at for at, pos in enumerate(POS_TAGS)},
    }


def _shared_start(word: str, other: str) -> float:
    """The share of a word's letters that the other begins with too."""
    differing = (at for at, letter in enumerate(word) if other[at : at + 1] != letter)
    return next(differing, len(word)) / len(word)
