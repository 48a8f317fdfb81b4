"""Where the pipeline hands over a request for one of the papers' methods."""

from collections.abc import Sequence

from lexsub_engine.methods import Stages
from lexsub_engine.models.pretrained import Pretrained
from lexsub_engine.papers.lexsubdis import LexSubDis
from lexsub_engine.papers.presiuniv import PresiUniv
from lexsub_engine.types import Answer, Request


class Papers:
    """Both calls raise NothingToSuggest, as `Stages` does. Of the stages they use no model."""

    def __init__(self, pretrained: Pretrained) -> None:
        self._methods: dict[str, LexSubDis | PresiUniv] = {
            "lexsubdis": LexSubDis(pretrained),
            "presiuniv": PresiUniv(pretrained),
        }

    def answer(self, stages: Stages, request: Request) -> Answer:
        return self._methods[str(request.method)].answer(stages, request)

    def rank(self, stages: Stages, request: Request, lemmas: Sequence[str]) -> list[str]:
        return self._methods[str(request.method)].rank(stages, request, lemmas)
