"""From a ranking to what a writer is offered, in either mode."""

from itertools import compress
from typing import cast

import numpy as np

from lexsub_engine.lexicon import FUNCTION_WORD
from lexsub_engine.methods import Ranking, Stages
from lexsub_engine.stages.network import sigmoid
from lexsub_engine.stages.views import log_softmax
from lexsub_engine.target import Target
from lexsub_engine.types import Answer, Edit, Pos, Request, Suggestion, Word
from lexsub_engine.words import cased_like

DEFAULT_MIN_SCORE = 0.25
_EASE_WEIGHT = 2.0
_NEAR_TIE = 0.8
_SPARE = 2
_NEARBY = 3


def present(stages: Stages, ranking: Ranking, request: Request) -> Answer:
    lexicon, analysis = stages.lexicon, ranking.analysis
    target, entry = analysis.target, analysis.near.entry
    entries = lexicon.form_entry[ranking.forms]
    own_difficulty, *difficulties = stages.difficulty.of_entries(np.append(entry, entries)).tolist()
    # A linking word is reported as an adverb, the nearest of the four classes.
    pos = cast(Pos, analysis.word_class.replace(FUNCTION_WORD, "ADV"))
    word = Word(
        target.start, target.end, lexicon.lemma(entry), pos, stages.language.code, own_difficulty
    )
    logits, simpler = ranking.logits, request.mode == "simpler"
    if simpler and len(logits):
        # Measured from the typical candidate, so that ease reorders without lifting every score.
        typical = np.exp(log_softmax(logits)) @ difficulties
        logits = logits + _EASE_WEIGHT * (typical - difficulties)
    scores = sigmoid(logits)
    min_score = DEFAULT_MIN_SCORE if request.min_score is None else request.min_score
    if request.min_score is None and scores.max(initial=0) >= min_score:
        # A list that only just passes keeps the words that are about as good as its first.
        min_score = min(min_score, _NEAR_TIE * scores.max())
    max_difficulty = own_difficulty if simpler and min_score > 0 else 1
    # "Slow and slow" is grammatical, and no use.
    nearby = {word.word for word in target.before[:_NEARBY] + target.after[:_NEARBY] if min_score}
    offered = [
        int(row)
        for row in np.argsort(-logits, kind="stable")
        if scores[row] >= min_score
        and difficulties[row] <= max_difficulty
        and ranking.substitutions[row].word.lower() not in nearby
    ]
    offered = _that_go_with_next_word(stages, ranking, offered, request.limit)
    suggestions = []
    for row in offered[: request.limit]:
        substitution = ranking.substitutions[row]
        text, lemma, end = _without_shared_end(
            substitution.word, lexicon.lemma(entries[row]), target, request.end
        )
        text = cased_like(text, target.written)
        edits = [Edit(target.start, end, text), *substitution.fixes]
        suggestions.append(
            Suggestion(
                text,
                lemma,
                round(float(scores[row]), 4),
                round(difficulties[row], 4),
                tuple(sorted(edits, key=lambda edit: (edit.start, edit.end))),
            )
        )
    nothing = f"No {'simpler word' if simpler else 'synonym'} fits well enough here."
    return Answer(suggestions, word, None if suggestions else nothing)


def _without_shared_end(
    word: str, lemma: str, target: Target, asked_end: int
) -> tuple[str, str, int]:
    """Asked for "depends" in "depends on", the answer is "relies": the rest stays as it is."""
    end = target.end
    while " " in word and " " in lemma:
        kept = target.text[target.start : end].rsplit(maxsplit=1)
        shorter, last = word.rsplit(" ", 1)
        if len(kept) < 2 or kept[1].lower() != last or target.start + len(kept[0]) < asked_end:
            break
        word, lemma, end = shorter, lemma.rpartition(" ")[0], target.start + len(kept[0])
    return word, lemma, end


def _that_go_with_next_word(
    stages: Stages, ranking: Ranking, rows: list[int], limit: int
) -> list[int]:
    """Each row checked costs time, so this stops once it has enough."""
    kept: list[int] = []
    while rows and len(kept) < limit:
        count = limit - len(kept) + _SPARE
        checked, rows = rows[:count], rows[count:]
        kept += compress(checked, stages.go_with_next_word(ranking, checked))
    return kept
