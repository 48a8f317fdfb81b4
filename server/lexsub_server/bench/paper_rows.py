"""Runs all the rows of a paper's table on each item in turn, so that they share its passes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from lexsub_engine import Request
from lexsub_engine.analysis import NothingToSuggest
from lexsub_engine.languages import LANGUAGES
from lexsub_engine.methods import Stages
from lexsub_engine.models.pretrained import Pretrained
from lexsub_engine.models.runtime import OnnxRuntime
from lexsub_engine.papers.lexsubdis import LexSubDis, in_force
from lexsub_engine.papers.methods import Papers
from lexsub_server.bench import metrics
from lexsub_server.bench.datasets import Item
from lexsub_server.bench.metrics import Credits
from lexsub_server.terminal import with_progress

_AHEAD = 100
"""How many items' passes are batched, and so the most that an interruption loses."""

Rows = Mapping[str, Mapping[str, Any]]
"""The parameters of each row, by its label."""
Guesses = defaultdict[str, dict[str, list[str]]]
"""The predictions of each row."""


class RowRunner:
    def __init__(self, pretrained: Pretrained, stand_ins: bool) -> None:
        self._pretrained, self._may_stand_in = pretrained, stand_ins
        self.stand_ins: dict[str, None] = {}
        """The phrases of those that ran, in order."""

    def lexsubdis(self, items: Sequence[Item], rows: Rows, with_gap: bool) -> dict[str, Credits]:
        """A row that stand-ins leave with no score is left out."""
        method, stages, variants = LexSubDis(self._pretrained), _stages(items), {}
        for label, given in rows.items():
            parameters, stand_ins = in_force(given, self._may_stand_in)
            self.stand_ins |= dict.fromkeys(stand_ins)
            if parameters.scores:
                variants[label] = parameters
        guesses: Guesses = defaultdict(dict)
        rankings: Guesses = defaultdict(dict)

        def run(item: Item, into: Guesses, lemmas: list[str] | None) -> None:
            with suppress(NothingToSuggest):
                results = method.ranked(stages, _request(item), [*variants.values()], lemmas)
                for label, ranked in zip(variants, results, strict=True):
                    # In LexSubGen's GAP, a word outside the model's vocabulary earns nothing.
                    into[label][item.key] = [word for word, score in ranked.scores.items() if score]

        by_length = sorted(items, key=lambda item: len(item.text))
        for done, item in enumerate(with_progress(by_length, "lexsubdis")):
            if done % _AHEAD == 0:
                ahead = list(map(_request, by_length[done : done + _AHEAD]))
                method.read_ahead(stages, ahead, [*variants.values()])
            run(item, guesses, None)
            if with_gap:
                run(item, rankings, metrics.gap_candidates(item))
        return {
            label: metrics.semeval_credits(items, guesses[label])
            | {"GAP": metrics.gap_credits(items, rankings[label])}
            for label in variants
        }

    def presiuniv(self, items: Sequence[Item], rows: Rows) -> dict[str, Credits]:
        papers, stages = Papers(self._pretrained), _stages(items)
        guesses: Guesses = defaultdict(dict)
        for item in with_progress(items, "presiuniv"):
            for label, given in rows.items():
                request = _request(
                    item, method="presiuniv", parameters=given, stand_ins=self._may_stand_in
                )
                with suppress(NothingToSuggest):
                    answer = papers.answer(stages, request)
                    self.stand_ins |= dict.fromkeys(answer.stand_ins)
                    guesses[label][item.key] = [own.word.lower() for own in answer.suggestions]
        return {label: metrics.tsar_credits(items, guesses[label]) for label in rows}


def _request(item: Item, **fields: Any) -> Request:
    return Request(item.text, item.start, item.end, pos=item.pos, **fields)


def _stages(items: Sequence[Item]) -> Stages:
    """The papers' methods use none of the runtime's models."""
    return Stages(LANGUAGES[items[0].lang], OnnxRuntime())
