"""What Spanish and Portuguese share: clitics, reflexives, and agreement in gender."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import regex

from lexsub_engine.languages import romance_gender, romance_phrases, romance_weights
from lexsub_engine.languages.morphology import Morphology, Reading, Substitution
from lexsub_engine.languages.romance_grammar import (
    COMMON_GENDER,
    PRONOMINAL,
    STRESSED_A,
    TRANSITIVE,
    Grammar,
)
from lexsub_engine.languages.romance_noun_phrase import NounPhrase
from lexsub_engine.languages.romance_pronouns import Change, Pronouns
from lexsub_engine.languages.romance_sentence import (
    ENCLITIC_OBJECT,
    Sentence,
    Word,
    agreements,
    look_up,
)
from lexsub_engine.languages.romance_superlatives import superlatives
from lexsub_engine.languages.romance_weights import RULED_OUT, UNLIKELY
from lexsub_engine.target import Target
from lexsub_engine.words import cased_like, normalise

if TYPE_CHECKING:
    from lexsub_engine.lexicon import Lexicon

_BASIC_VERBS = frozenset({"ser", "estar", "haber", "haver", "tener", "ter", "poder"})
_LEADING_PRONOUN = regex.compile(r"(?:se|me|te|nos)\s+(?=\w)", regex.IGNORECASE)


class Romance(Morphology):
    grammar: Grammar
    conjunction = "que"

    def __init__(self, lexicon: "Lexicon") -> None:
        super().__init__(lexicon)
        self.prepositions = self.grammar.governed | self.grammar.contractions
        self.object_starts = frozenset(self.grammar.articles) - self.grammar.contractions
        self.contractions = {word: parts[0] for word, parts in self.grammar.fused.items()}
        self.free_prepositions = self.grammar.governed - {"de"}
        self._word = lru_cache(4096)(self._look_up)
        # One request asks about one target many times.
        self._sentence = lru_cache(1)(lambda target: Sentence(target, self.grammar, self._word))
        self._phrase = lru_cache(1)(NounPhrase)
        self._pronouns = lru_cache(1)(Pronouns.of)
        self._gender_of_adjective = lru_cache(1)(romance_gender.of_adjective)

    @abstractmethod
    def detach(self, word: str) -> Iterator[tuple[str, str]]:
        """Guesses at the verb form and the pronouns that a word is made of."""

    @abstractmethod
    def attach(self, verb: str, tag: str, clitics: str) -> str | None:
        """A verb form with its pronouns, or None where that form takes none."""

    @abstractmethod
    def with_reflexive(self, sentence: Sentence, verb: str, tag: str, pronoun: str) -> str | None:
        """A finite verb with a pronoun that the target lacked, on whichever side it goes."""

    def may_be_conjunction(self, pronouns: Pronouns) -> bool:
        """Whether the word that looks like a reflexive pronoun may be none."""
        return False

    def adjust(self, sentence: Sentence, word: str, form: int, fixed: dict[int, str]) -> bool:
        """Adds the language's own fixes to the words around. False withholds the substitute."""
        return True

    def narrow(self, text: str, start: int, end: int) -> tuple[int, int]:
        pronoun = _LEADING_PRONOUN.match(text, start, end)
        is_apart = pronoun and not self.plain_readings(normalise(text[start:end]))
        return pronoun.end() if pronoun and is_apart else start, end

    def readings(self, target: Target) -> list[Reading]:
        found = self.plain_readings(target.word) or superlatives(self.lexicon, target.word)
        if len(found) < 2:
            return found
        sentence = self._sentence(target)
        # "Podemos" is not of "podar", nor "haya" a tree unless an article says so.
        if sentence[-1].kind not in ("DET", "ADJ") and any(map(self._is_basic_verb, found)):
            found = [
                own
                for own in found
                if self._lemma(own.form) in _BASIC_VERBS | {"ir"}
                or not self.lexicon.tag(own.form).startswith(("VERB", "NOUN"))
            ]
        return [replace(own, weight=own.weight * self.weight(sentence, own)) for own in found]

    def stands_as_name(self, target: Target) -> bool:
        """A common noun would have an article in "Victoria abrió la puerta"."""
        sentence = self._sentence(target)
        verb = sentence[1]
        is_singular = verb.kind == "VERB" and any(tag.endswith("3sg") for tag in verb.tags)
        word = sentence[0]
        can_be_subject = word.kind in ("NOUN", "ADJ") or (
            word.kind == "VERB" and not word.is_infinitive and "VERB:gerund" not in word.tags
        )
        return can_be_subject and is_singular and not verb.as_noun

    def is_passive(self, target: Target, form: int) -> bool:
        return self._pronouns(self._sentence(target), self.lexicon.tag(form), "").is_adjectival

    def object_may_be_subject(self, target: Target, form: int) -> bool:
        """As in "se produjo un accidente"."""
        tag = self.lexicon.tag(form)
        return self._pronouns(self._sentence(target), tag, "").first == "se" or (
            target.word.endswith("-se")
        )

    def plain_readings(self, word: str) -> list[Reading]:
        found = [Reading(int(form)) for form in self.lexicon.readings(word)]
        if not found and (parted := romance_phrases.uncontracted(word, self.grammar)):
            return self.plain_readings(parted)
        weight = UNLIKELY if found else 1
        head, space, rest = word.partition(" ")
        for verb, clitics in self.detach(head):
            for form in self.lexicon.readings(verb + space + rest).tolist():
                if self.attach(verb, self.lexicon.tag(form), clitics) == head:
                    found.append(Reading(form, clitics, weight))
        return found

    def weight(self, sentence: Sentence, reading: Reading) -> float:
        tag, traits = self.lexicon.tag(reading.form), self._traits(reading.form)
        if tag.startswith("VERB"):
            # "Se dio cuenta" is of another entry than "dio cuenta".
            has_pronoun = bool(self._pronouns(sentence, tag, reading.clitics).first)
            is_at_odds = " " in sentence[0].text and has_pronoun != (traits == PRONOMINAL)
            weight = romance_weights.of_verb(sentence, tag, reading.clitics)
            return weight * RULED_OUT if is_at_odds else weight
        if sentence[-1].text in self.grammar.reflexives and sentence[-1].kind != "DET":
            return UNLIKELY
        slots = agreements(self.lexicon, reading.form)
        if tag.startswith("NOUN"):
            return romance_weights.of_noun(sentence, tag, slots, traits)
        if tag.startswith("ADJ"):
            return romance_weights.of_adjective(sentence, *slots)
        return romance_weights.of_adverb(sentence) if tag.startswith("ADV") else 1

    def substitute(self, target: Target, reading: Reading, form: int) -> Substitution | None:
        sentence, tag = self._sentence(target), self.lexicon.tag(form)
        if self._disparages(sentence, reading.form, form):
            return None
        old, text = self.lexicon.text(reading.form), self.lexicon.text(form)
        fixed: dict[int, str] = {}
        word: str | None
        if tag.startswith("NOUN"):
            word = text if self._agree_with_noun(sentence, reading.form, form, fixed) else None
        elif tag.startswith("VERB"):
            word = self._verb(sentence, reading, form, fixed)
        elif tag.startswith("OTHER"):
            word = romance_phrases.joined(sentence, old, text, fixed)
        elif not romance_phrases.takes_degree(sentence, self._lemma(form)):
            word = None
        elif tag.startswith("ADJ"):
            word = self._adjective(sentence, reading.form, form)
        else:
            word = text if romance_phrases.fits_as_adverb(sentence, text) else None
        if word is None or not self.adjust(sentence, word, form, fixed):
            return None
        if tag.startswith("VERB") and fixed.get(-1) == "":
            word = cased_like(word, sentence.tokens[-1].written)
        return Substitution(word, sentence.edits(fixed))

    def spelled(self, target: Target, form: int) -> str:
        """A verb form as the document's variety has it."""
        return self.lexicon.text(form)

    def _is_basic_verb(self, reading: Reading) -> bool:
        tag = self.lexicon.tag(reading.form)
        is_finite = tag[-3].isdigit() and "imperative" not in tag and "future_" not in tag
        return is_finite and self._lemma(reading.form) in _BASIC_VERBS

    def _disparages(self, sentence: Sentence, own: int, form: int) -> bool:
        """Of a person, "deficiente" does not mean "fraco"."""
        entries = self.lexicon.form_entry[[own, form]]
        was_guarded, is_guarded = self.lexicon.is_guarded(entries)
        if is_guarded or not (was_guarded and self.lexicon.tag(own).startswith("ADJ")):
            return False
        return sentence[-1].is_person or sentence[-1].text in self.grammar.men

    def _look_up(self, text: str) -> Word:
        word = look_up(self.lexicon, self.grammar, text)
        if word.kind == "NAME" and (found := self.plain_readings(text)):
            word = look_up(self.lexicon, self.grammar, self.lexicon.text(found[0].form))
            if pronoun := ENCLITIC_OBJECT.search(found[0].clitics):
                slot = "m" if pronoun[1] == "o" else "f", "pl" if pronoun[2] else "sg"
                word = replace(word, enclitic=slot)
            return replace(word, text=text, as_adjective={})
        return word

    def _verb(
        self, sentence: Sentence, reading: Reading, form: int, fixed: dict[int, str]
    ) -> str | None:
        if sentence.is_auxiliary(self._lemma(reading.form)):
            return None
        tag, traits = self.lexicon.tag(form), self._traits(form)
        pronouns = self._pronouns(sentence, tag, reading.clitics)
        is_doubtful = self.may_be_conjunction(pronouns)
        change = pronouns.change(self._traits(reading.form), traits, is_doubtful)
        plain = self.grammar.without_pronoun.get(self._lemma(reading.form))
        if change is Change.DROP and plain and self._lemma(form) not in plain:
            return None
        head, space, rest = self.spelled(sentence.target, form).partition(" ")
        verb: str | None = head
        clitics = reading.clitics
        if change is Change.ADD and pronouns.own:
            verb = self.with_reflexive(sentence, head, tag, pronouns.own)
        elif change is Change.DROP and clitics:
            clitics = pronouns.others
        elif change is Change.DROP and pronouns.at and sentence.can_lose(pronouns.at):
            fixed[pronouns.at] = ""
        elif change is not Change.NONE:
            return None
        if clitics:
            verb = self.attach(head, tag, clitics)
        old = self.lexicon.text(reading.form)
        if verb is None or not (space or " " in old):
            return verb
        has_object = TRANSITIVE in traits and not (pronouns.first or pronouns.others)
        return romance_phrases.as_verb(sentence, old, verb + space + rest, has_object, fixed)

    def _lemma(self, form: int) -> str:
        return self.lexicon.lemma(self.lexicon.form_entry[form])

    def _traits(self, form: int) -> str:
        return self.lexicon.traits(self.lexicon.form_entry[form])

    def _adjective(self, sentence: Sentence, own: int, form: int) -> str | None:
        [(gender, number)] = agreements(self.lexicon, form)
        is_hidden = self._is_invariant(own) and sentence[0].text == self.lexicon.text(own)
        is_guess = is_hidden and self._gender_of_adjective(sentence, number) != gender
        if is_guess and not self._is_invariant(form):
            return None
        was_short = self.lexicon.text(own) != self._respell(own, gender, False)
        is_before_noun = was_short or bool(romance_gender.noun_after(sentence, number))
        return self._respell(form, gender, is_before_noun and sentence[-1].text != "más")

    def _is_invariant(self, form: int) -> bool:
        """Whether an adjective is spelled the same in both genders."""
        return len(self._word(self.lexicon.text(form)).as_adjective) > 1

    def _spellings(self, form: int, tag: str) -> list[str]:
        """An entry's spellings under a tag, the longest first."""
        forms = self.lexicon.forms(self.lexicon.form_entry[form])
        wanted = forms[self.lexicon.form_tag[forms] == self.lexicon.tags.index(tag)]
        return sorted(map(self.lexicon.text, wanted), key=len, reverse=True)

    def _respell(self, form: int, gender: str, is_before_noun: bool) -> str | None:
        """An adjective or a participle in a gender. Before a noun, "bueno" is "buen"."""
        tag = regex.sub(r"\b[mf]\.", f"{gender}.", self.lexicon.tag(form))
        spellings = self._spellings(form, tag)
        if tag.startswith("ADJ") and spellings:
            return spellings[-1 if is_before_noun else 0]
        # Of two participles, keep the kind that the writer chose.
        own = self.lexicon.text(form)
        return next((word for word in spellings if len(word) == len(own)), None)

    def _agree_with_noun(
        self, sentence: Sentence, own: int, form: int, fixed: dict[int, str]
    ) -> bool:
        slots = agreements(self.lexicon, own)
        number = next(iter(slots))[1]
        old_traits, new_traits = self._traits(own), self._traits(form)
        if len(slots) == 1:
            old = next(iter(slots))[0]
        else:
            old = romance_gender.of_noun(sentence, number) or old_traits[0].replace("c", "m")
        keeps_gender = COMMON_GENDER in new_traits or self.lexicon.tag(form).startswith("NOUN:f")
        is_other = self._lemma(own) in self.grammar.other_gender.get(self._lemma(form), ())
        new = old if keeps_gender else new_traits[is_other]
        phrase = self._phrase(sentence, (old, number), STRESSED_A in old_traits)
        words = phrase.in_gender(new, self._respell)
        fixed |= words or {}
        return words is not None
