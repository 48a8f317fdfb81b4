"""Which word the target is: its lemma, part of speech and inflection, or a name."""

from collections.abc import Sequence

import numpy as np

from lexsub_engine.languages.morphology import Morphology, Reading
from lexsub_engine.lexicon import WORD_CLASSES, Floats, Lexicon, Rows
from lexsub_engine.stages.views import MASKED, Views
from lexsub_engine.target import Target
from lexsub_engine.types import Pos

_VOTERS = 60
# Both are flattened: a rare reading is often the right one, and few voters are sure.
_PRIOR_POWER = 0.25
_VOTE_POWER = 0.3
_NAME_SHARE = 0.15
_MIN_TAG_SHARE = 0.02


def with_pos(readings: list[Reading], pos: Pos | None, lexicon: Lexicon) -> list[Reading]:
    """A part of speech that the word can't have is taken for a slip, and ignored."""
    return [r for r in readings if word_class(r.form, lexicon) == pos] or readings


def word_class(form: int, lexicon: Lexicon) -> str:
    return str(WORD_CLASSES[lexicon.entry_class[lexicon.form_entry[form]]])


def choose_reading(readings: Sequence[Reading], views: Views, lexicon: Lexicon) -> Reading:
    """The words that the model expects here vote with their tags: for an entry, then a form."""
    if len(readings) == 1:
        return readings[0]
    forms = np.array([reading.form for reading in readings])
    scores = views.piece_scores.mean(axis=0)
    scores[lexicon.form_piece[forms]] = -np.inf
    votes = _tag_votes(scores, lexicon)[lexicon.form_tag[forms]]
    priors = 10 ** (_PRIOR_POWER * lexicon.form_zipf[forms]) * [r.weight for r in readings]
    entries = lexicon.form_entry[forms]
    own = np.flatnonzero(entries == entries[np.argmax(votes * priors)])
    if len(own) > 1:
        priors[own] *= _telling_votes(scores, lexicon, lexicon.form_tag[forms[own]])
    return readings[int(own[priors[own].argmax()])]


def is_surely_name(target: Target, morphology: Morphology) -> bool:
    """A capital that neither the start of a sentence nor a heading explains."""
    written = target.written
    if written.isupper():
        is_acronym = len(written) < 3 or morphology.lexicon.is_name(target.word)
        return is_acronym and not target.in_capitals
    if any(letter.isupper() for letter in written[1:]) and written.isalpha():
        return True
    if not written[0].isupper() or target.in_capitals:
        return False
    return not target.opens_clause or morphology.stands_as_name(target)


def reads_as_name(target: Target, views: Views, lexicon: Lexicon) -> bool:
    """Tells "Brown said so" from "Brown paint is cheap", where both take a capital."""
    if not (target.written[0].isupper() and lexicon.is_name(target.word)):
        return False
    following = target.after[0].written if target.after else ""
    if following.istitle() and len(following) > 1 and not target.in_capitals:
        return True
    return bool(np.exp(views.piece_scores[MASKED, lexicon.name_pieces]).sum() > _NAME_SHARE)


def _tag_votes(scores: Floats, lexicon: Lexicon) -> Floats:
    voters = np.argpartition(scores, -_VOTERS)[-_VOTERS:]
    weights = np.exp(_VOTE_POWER * (scores[voters] - scores.max()))
    return np.asarray(weights @ lexicon.piece_tags[voters] / weights.sum() + 1e-3)


def _telling_votes(scores: Floats, lexicon: Lexicon, tags: Rows) -> Floats:
    """Only words that tell these tags apart vote: "chose" and "chosen", but not "picked"."""
    shares = lexicon.piece_tags[:, tags]
    voters = np.flatnonzero((shares.max(axis=1) > 0.3) & (shares.min(axis=1) < _MIN_TAG_SHARE))
    return np.asarray(np.exp(scores[voters] / 2) @ shares[voters] + 1e-12)
