"""The methods `fast` and `best`, composed from one language's stages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from lexsub_engine.analysis import Analyser, Analysis, NothingToSuggest
from lexsub_engine.languages import Language
from lexsub_engine.languages.morphology import Substitution
from lexsub_engine.lexicon import FUNCTION_WORD, Floats, Rows
from lexsub_engine.models.runtime import Runtime
from lexsub_engine.stages import candidates, features, government, views
from lexsub_engine.stages.difficulty import Difficulty
from lexsub_engine.stages.features import Features
from lexsub_engine.stages.network import Network
from lexsub_engine.stages.reread import Rereader, likeness_features
from lexsub_engine.target import Target
from lexsub_engine.types import Method, Request

LEADERS = 24
"""How many candidates `best` reads again, and so the most that are ever offered."""
_LINKING_LOGIT = 1.5


@dataclass(frozen=True)
class Ranking:
    analysis: Analysis
    forms: Rows
    logits: Floats
    substitutions: list[Substitution]

    def only(self, rows: Rows) -> "Ranking":
        substitutions = [self.substitutions[row] for row in rows]
        return Ranking(self.analysis, self.forms[rows], self.logits[rows], substitutions)


class Stages(Analyser):
    """Each model is loaded when a stage first needs it."""

    def __init__(self, language: Language, runtime: Runtime) -> None:
        super().__init__(language, runtime)
        self.difficulty = Difficulty(self.lexicon)

    @cached_property
    def rereader(self) -> Rereader:
        return Rereader(self._runtime.encoder(self.language.sentence_model))

    @cached_property
    def _fast(self) -> Network:
        return Network(self.language.ranker("fast"), self.lexicon)

    @cached_property
    def _best(self) -> Network:
        return Network(self.language.ranker("best"), self.lexicon)

    def rank(self, request: Request, method: Method) -> Ranking:
        analysis = self.analyse(request)
        pool = self.pool(analysis)
        logits: Floats
        if analysis.word_class == FUNCTION_WORD:
            # The thesaurus gives these only what fits wherever they stand, so its order is kept.
            weights = analysis.near.relations["listed"][self.lexicon.form_entry[pool]]
            described, logits = None, _LINKING_LOGIT + np.log(weights)
        else:
            described = self.describe(analysis, pool)
            logits = self._fast(described, analysis.reading.form, pool)
        order = np.argsort(-logits, kind="stable")
        usable = dict(islice(self._grammatical(analysis, pool, order), LEADERS))
        rows = np.array(list(usable), np.intp)
        logits = logits[rows]
        if method == "best" and described and len(rows):
            logits = self._reranked(analysis, pool[rows], features.select(described, rows))
        return Ranking(analysis, pool[rows], logits, list(usable.values()))

    def score(self, analysis: Analysis, forms: Rows, method: Method) -> Floats:
        """Logits for given forms. They join the usual pool, as features are relative to it."""
        pool = np.append(forms, np.setdiff1d(self.pool(analysis), forms))
        described = self.describe(analysis, pool)
        rows = np.arange(len(forms))
        if method == "best":
            return self._reranked(analysis, forms, features.select(described, rows))
        return self._fast(described, analysis.reading.form, pool)[rows]

    def pool(self, analysis: Analysis) -> Rows:
        variety = self.morphology.variety(analysis.target)
        pool = candidates.generate(
            self.lexicon, analysis.reading.form, variety, analysis.near, analysis.views
        )
        if not len(pool):
            raise NothingToSuggest("No other word has this form.")
        return pool

    def describe(self, analysis: Analysis, pool: Rows) -> Features:
        checkpoint, form = self.viewer.checkpoint, analysis.reading.form
        return features.describe(
            self.lexicon, checkpoint, form, pool, analysis.near, analysis.views
        )

    def likeness(self, target: Target, form: int, substitutes: Rows) -> Floats:
        words = [self.lexicon.text(substitute) for substitute in substitutes]
        left, right = views.surroundings(target, lead_in="")
        return self.rereader.likeness(self.lexicon.text(form), words, left, right)

    def go_with_next_word(self, ranking: Ranking, rows: Sequence[int]) -> list[bool]:
        """Costs a model call where the target may have chosen that word and no frame settles it."""
        analysis = ranking.analysis
        target, known = analysis.target, analysis.checked
        following = target.after[0].word if target.after else ""
        is_verb = analysis.word_class == "VERB"
        is_chosen = (
            following in self.morphology.prepositions
            or (is_verb and following in self.morphology.object_starts)
            or (following and analysis.word_class == FUNCTION_WORD)
        )
        words = [ranking.substitutions[row].word for row in rows]
        unknown = [
            word
            for row, word in zip(rows, words, strict=True)
            if word not in known and not self._meets_demand(analysis, ranking.forms[row])
        ]
        if unknown and is_chosen and not target.particle:
            around = views.surroundings(target, self.morphology.lead_in)
            verdicts = government.go_with_next_word(
                self.viewer, self.lexicon, target.word, unknown, *around
            )
            known.update(zip(unknown, verdicts, strict=True))
        return [known.get(word, True) for word in words]

    def _meets_demand(self, analysis: Analysis, form: int) -> bool | None:
        return analysis.demand.is_met(self.lexicon.frames(self.lexicon.form_entry[form]))

    def _reranked(self, analysis: Analysis, forms: Rows, described: Features) -> Floats:
        likeness = self.likeness(analysis.target, analysis.reading.form, forms)
        added = likeness_features(likeness, np.asarray(described["sense"]))
        return self._best(described | added, analysis.reading.form, forms)

    def _grammatical(
        self, analysis: Analysis, pool: Rows, order: Rows
    ) -> Iterator[tuple[int, Substitution]]:
        written = {analysis.target.word}
        for row in order:
            if self._meets_demand(analysis, pool[row]) is False:
                continue
            found = self.morphology.substitute(analysis.target, analysis.reading, int(pool[row]))
            if found and found.word.lower() not in written:
                written.add(found.word.lower())
                yield int(row), found
