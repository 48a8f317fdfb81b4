"""From a request to what is known of its target, before any candidate is thought of."""

from dataclasses import dataclass, field
from functools import cached_property

from lexsub_engine.languages import Language, language_name
from lexsub_engine.languages.morphology import Reading
from lexsub_engine.lexicon import FUNCTION_WORD, Lexicon
from lexsub_engine.models.runtime import Runtime
from lexsub_engine.stages import candidates, phrases, reading, valency, views
from lexsub_engine.target import Target, find_target
from lexsub_engine.types import Pos, Request
from lexsub_engine.words import whole_words


class NothingToSuggest(Exception):
    """Says why, in a sentence for the writer."""


@dataclass(frozen=True)
class Analysis:
    target: Target
    reading: Reading
    word_class: str
    views: views.Views
    near: candidates.Neighbourhood
    demand: valency.Demand
    checked: dict[str, bool] = field(default_factory=dict)
    """Whether each substitute tried so far goes with the next word. Both modes ask."""


class Analyser:
    """The masked model is loaded when it is first needed."""

    def __init__(self, language: Language, runtime: Runtime) -> None:
        self.language = language
        self.lexicon = Lexicon(language.pack)
        self.morphology = language.morphology(self.lexicon)
        self._runtime = runtime

    @cached_property
    def viewer(self) -> views.Viewer:
        encoder = self._runtime.encoder(self.language.masked_model)
        decoder = self._runtime.decoder(self.language, self.lexicon)
        return views.Viewer(encoder, decoder, self.lexicon, self.morphology.alternates)

    def locate(self, request: Request) -> Target | None:
        if (span := whole_words(request.text, request.start, request.end)) is None:
            return None
        start, end = self.morphology.narrow(request.text, *span)
        return find_target(request.text, start, end, self.morphology.abbreviations)

    def analyse(self, request: Request) -> Analysis:
        if (target := self.locate(request)) is None:
            raise NothingToSuggest("This is not a whole word.")
        phrase = phrases.phrase_around(target, self.morphology)
        if (
            phrase
            and (request.widen or not phrases.can_be_split(phrase, target, self.morphology))
            and self._is_meant_as_one(phrase, target, request.pos)
        ):
            target = phrase
        chosen, seen = self._read(target, request.pos)
        near = candidates.neighbourhood(self.lexicon, int(self.lexicon.form_entry[chosen.form]))
        word_class = reading.word_class(chosen.form, self.lexicon)
        if word_class == FUNCTION_WORD and not near.relations["listed"].any():
            raise NothingToSuggest("Only nouns, verbs, adjectives and adverbs have substitutes.")
        demand = valency.demand(target, chosen.form, self.morphology)
        return Analysis(target, chosen, word_class, seen, near, demand)

    def _read(self, target: Target, pos: Pos | None) -> tuple[Reading, views.Views]:
        if reading.is_surely_name(target, self.morphology):
            raise NothingToSuggest("This looks like a name.")
        readings = reading.with_pos(self.morphology.readings(target), pos, self.lexicon)
        if not readings:
            kind = "phrase" if " " in target.word else "word"
            name = language_name(self.language.code)
            raise NothingToSuggest(f"This {kind} is not in the {name} lexicon.")
        seen = self.viewer.view(target.word, *views.surroundings(target, self.morphology.lead_in))
        if reading.reads_as_name(target, seen, self.lexicon):
            raise NothingToSuggest("This looks like a name.")
        return reading.choose_reading(readings, seen, self.lexicon), seen

    def _is_meant_as_one(self, phrase: Target, target: Target, pos: Pos | None) -> bool:
        """Tells "we look at it" from "a look at it"."""
        if self._classes(phrase, None) != {"VERB"}:
            return True
        head = phrases.head_of(phrase)
        pos = pos if head == target else None
        classes = self._classes(head, pos)
        if len(classes) > 1:
            classes = {reading.word_class(self._read(head, pos)[0].form, self.lexicon)}
        return classes <= {"VERB", FUNCTION_WORD}

    def _classes(self, target: Target, pos: Pos | None) -> set[str]:
        readings = reading.with_pos(self.morphology.readings(target), pos, self.lexicon)
        return {reading.word_class(found.form, self.lexicon) for found in readings}
