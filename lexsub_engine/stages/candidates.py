"""The pool of candidates: the model's words and the lexicon's, in the target's inflection."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from lexsub_engine.lexicon import FUNCTION_WORD, RELATIONS, WORD_CLASSES, Floats, Lexicon, Rows
from lexsub_engine.stages.views import KEPT, MASKED, Views

POOL_SIZE = 120
# Not "listed", which gives a more general word for one that has no synonym.
_SYNONYMY = ("synonym", "similar", "translation", "colexified", "thesaurus", "substitute")
_NEARNESS = (*_SYNONYMY, "listed")
_VOUCHING = ("listed", "substitute", "loose")
MEANING = tuple(name for name in RELATIONS if name not in ("sense", "antonym", "trap"))


@dataclass(frozen=True)
class Neighbourhood:
    """What the lexicon knows of the target, as arrays over all entries."""

    entry: int
    relations: dict[str, Floats]
    cosines: Floats
    linked: Floats
    """The sum of the relations that hold meaning."""
    two_steps: Floats
    """How strongly an entry is linked to those that the target is linked to."""
    opposed: Floats
    """The same, by way of one opposite: a synonym's opposite, or an opposite's synonym."""

    @property
    def synonymy(self) -> Floats:
        """As `linked`, without the relations that widen or narrow the meaning."""
        return reduce(np.add, (self.relations[name] for name in _SYNONYMY))


def along_synonyms(lexicon: Lexicon, entries: Rows, amounts: Floats) -> Floats:
    reached = [lexicon.relations[name].spread(entries, amounts) for name in _NEARNESS]
    return reduce(np.add, reached)


def neighbourhood(lexicon: Lexicon, entry: int) -> Neighbourhood:
    own, whole = np.array([entry]), np.ones(1, np.float32)
    relations = {name: links.spread(own, whole) for name, links in lexicon.relations.items()}
    linked = np.sum([relations[name] for name in MEANING], axis=0)
    near = _shares(linked)
    two_steps = along_synonyms(lexicon, *near)
    opposed = along_synonyms(lexicon, *_shares(relations["antonym"]))
    opposed += lexicon.relations["antonym"].spread(*near)
    return Neighbourhood(entry, relations, lexicon.cosines(entry), linked, two_steps, opposed)


def _shares(weights: Floats) -> tuple[Rows, Floats]:
    entries = np.flatnonzero(weights > 0)
    return entries, weights[entries] / max(weights[entries].sum(), 1)


def generate(lexicon: Lexicon, form: int, variety: int, near: Neighbourhood, views: Views) -> Rows:
    """The likeliest forms under a rough mix of scores, less those that may never be offered."""
    forms = lexicon.offered(int(lexicon.form_tag[form]), variety)
    if WORD_CLASSES[lexicon.entry_class[near.entry]] == FUNCTION_WORD:
        return forms[near.relations["listed"][lexicon.form_entry[forms]] > 0]
    entries = lexicon.form_entry[forms]
    scores = views.scores(lexicon, forms)
    rough = (
        0.2 * scores[KEPT]
        + 0.1 * scores[MASKED]
        + 4 * near.cosines[entries]
        + 3 * np.sqrt(near.linked[entries])
        + 3 * np.sqrt(near.two_steps[entries])
        + 0.4 * lexicon.entry_zipf[entries]
    )
    count = min(3 * POOL_SIZE, len(forms))
    best = np.argpartition(-rough, count - 1)[:count]
    forms = forms[best[np.argsort(-rough[best], kind="stable")]]
    forms = forms[_are_allowed(lexicon, form, forms, near)]
    _, first = np.unique(lexicon.entry_spelling[lexicon.form_entry[forms]], return_index=True)
    return forms[np.sort(first)][:POOL_SIZE]


def _are_allowed(lexicon: Lexicon, form: int, forms: Rows, near: Neighbourhood) -> Rows:
    entries = lexicon.form_entry[forms]
    # All that the target's own forms can be read as: for "better", both "good" and "well".
    own_words = {lexicon.text(form), lexicon.lemma(near.entry)}
    own = [lexicon.form_entry[same] for word in own_words for same in lexicon.readings(word)]
    banned = np.isin(lexicon.entry_spelling[entries], lexicon.entry_spelling[own])
    banned |= near.relations["antonym"][entries] > 0
    # No wordnet lists "voluntary" against "compulsory", but it does list "optional".
    banned |= near.opposed[entries] > 2 * (near.linked[entries] + near.two_steps[entries]) + 0.004
    is_vouched = np.any([near.relations[name][entries] > 0 for name in _VOUCHING], axis=0)
    banned |= (near.relations["trap"][entries] > 0) & ~is_vouched
    banned |= (lexicon.is_guarded(entries) | lexicon.is_guarded(np.array(near.entry))) & ~is_vouched
    # One coarse word admits only its own synonyms, not every slur.
    is_admitted = lexicon.entry_offensive[near.entry] & (near.linked[entries] > 0)
    banned |= lexicon.entry_offensive[entries] & ~is_admitted
    if " " in (lemma := lexicon.lemma(near.entry)):
        # Phrases that share a word look alike, and wordnets link their rarest senses.
        words = set(lemma.split())
        is_alike = np.array([not words.isdisjoint(lexicon.lemma(e).split()) for e in entries], bool)
        banned |= is_alike & ~is_vouched & (near.relations["listed_back"][entries] == 0)
    return np.flatnonzero(~banned)
