"""What Spanish and Portuguese share: clitics, reflexives, and agreement in gender."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import regex

from lexsub_engine.languages import romance_gender
from lexsub_engine.languages.morphology import Morphology, Reading, Substitution
from lexsub_engine.languages.romance_grammar import (
    ALWAYS_PRONOMINAL,
    COMMON_GENDER,
    OFTEN_PRONOMINAL,
    SELDOM_PRONOMINAL,
    STRESSED_A,
    Grammar,
    with_acute,
)
from lexsub_engine.languages.romance_noun_phrase import NounPhrase
from lexsub_engine.languages.romance_sentence import Sentence, Word, agreements, look_up
from lexsub_engine.target import Target
from lexsub_engine.types import Edit
from lexsub_engine.words import cased_like

if TYPE_CHECKING:
    from lexsub_engine.lexicon import Lexicon

LIKELY, SOMEWHAT_LIKELY, UNLIKELY, RULED_OUT = 10.0, 3.0, 0.1, 1e-3

_PASSIVE = frozenset({"ser"})

_SUPERLATIVE = regex.compile(r"(\w+?)(?:íss?im)([oa])(s?)")
_BEFORE_SUPERLATIVE = {"qu": "c", "gu": "g", "c": "z", "bil": "bl"}
_ENCLITIC_OBJECT = regex.compile(r"(?:^|l|-)([oa])(s?)$")


class Romance(Morphology):
    grammar: Grammar

    def __init__(self, lexicon: "Lexicon") -> None:
        super().__init__(lexicon)
        self.prepositions = self.grammar.governed | self.grammar.contractions
        self.object_starts = frozenset(self.grammar.articles) - self.grammar.contractions
        self._word = lru_cache(4096)(self._look_up)
        # One request asks about one target many times.
        self._sentence = lru_cache(1)(lambda target: Sentence(target, self.grammar, self._word))
        self._phrase = lru_cache(1)(NounPhrase)
        self._gender_of_adjective = lru_cache(1)(romance_gender.of_adjective)

    @abstractmethod
    def detach(self, word: str) -> Iterator[tuple[str, str]]:
        """Guesses at the verb form and the pronouns that a word is made of."""

    @abstractmethod
    def attach(self, verb: str, tag: str, clitics: str) -> str | None:
        """A verb form with its pronouns, or None where that form takes none."""

    def adjust(self, sentence: Sentence, word: str, form: int, fixed: dict[int, str]) -> bool:
        """Adds the language's own fixes to the words around. False withholds the substitute."""
        return True

    def readings(self, target: Target) -> list[Reading]:
        found = self.plain_readings(target.word) or self._superlatives(target.word)
        if len(found) < 2:
            return found
        sentence = self._sentence(target)
        return [replace(own, weight=own.weight * self.weight(sentence, own)) for own in found]

    def stands_as_name(self, target: Target) -> bool:
        """A common noun would have an article in "Victoria abrió la puerta"."""
        sentence = self._sentence(target)
        verb = sentence[1]
        is_singular = verb.kind == "VERB" and any(tag.endswith("3sg") for tag in verb.tags)
        return sentence[0].kind in ("NOUN", "ADJ") and is_singular and not verb.as_noun

    def plain_readings(self, word: str) -> list[Reading]:
        found = [Reading(int(form)) for form in self.lexicon.readings(word)]
        weight = UNLIKELY if found else 1
        head, space, rest = word.partition(" ")
        for verb, clitics in self.detach(head):
            for form in self.lexicon.readings(verb + space + rest).tolist():
                if self.attach(verb, self.lexicon.tag(form), clitics) == head:
                    found.append(Reading(form, clitics, weight))
        return found

    def weight(self, sentence: Sentence, reading: Reading) -> float:
        tag = self.lexicon.tag(reading.form)
        if tag.startswith("VERB"):
            return self._verb_weight(sentence, tag, reading.clitics)
        before = sentence[-1]
        if before.text in self.grammar.reflexives and before.kind != "DET":
            return UNLIKELY
        slots = agreements(self.lexicon, reading.form)
        if before.text in self.grammar.subjects and tag.startswith("NOUN"):
            return RULED_OUT
        is_degree = sentence[1].kind in ("ADJ", "ADV") and not sentence.noun_at(1)
        if not slots:
            return LIKELY if tag.startswith("ADV") and is_degree else 1
        genders, number = {gender for gender, _ in slots}, next(iter(slots))[1]
        if tag.startswith("ADJ"):
            shown = self._gender_of_adjective(sentence, number) or "m"
            if shown not in genders and self._is_invariant(reading.form):
                return RULED_OUT
            stands_alone = before.kind == "DET" and not (
                sentence[1].as_noun or sentence[1].kind == "ADJ"
            )
            if stands_alone or sentence[1].text in self.grammar.agents:
                return UNLIKELY
            is_predicate = sentence.follows(0, self.grammar.copulas) and not is_degree
            return SOMEWHAT_LIKELY if is_predicate or slots & sentence.noun_at(-1) else 1
        shown_here = romance_gender.of_noun(sentence, number)
        traits = self._traits(reading.form)
        if traits == COMMON_GENDER:
            return 1 if (shown_here == "f") == tag.startswith("NOUN:f") else RULED_OUT
        if (
            tag.startswith("NOUN:f")
            and self._inflect(reading.form, f"NOUN:{number}") == sentence[0].text
        ):
            return RULED_OUT
        if shown_here not in (None, *genders) and STRESSED_A not in traits:
            return UNLIKELY
        return SOMEWHAT_LIKELY if before.kind == "DET" and sentence[1].kind != "NOUN" else 1

    def substitute(self, target: Target, reading: Reading, form: int) -> Substitution | None:
        sentence, tag = self._sentence(target), self.lexicon.tag(form)
        word: str | None = self.lexicon.text(form)
        fixed: dict[int, str] | None = {}
        if tag.startswith("NOUN"):
            fixed = self._agree_with_noun(sentence, reading.form, form)
        elif tag.startswith("VERB"):
            word = self._verb(sentence, reading, form)
        elif not self._takes_degree(sentence, form):
            return None
        elif tag.startswith("ADJ"):
            word = self._adjective(sentence, reading.form, form)
        if word is None or fixed is None or not self.adjust(sentence, word, form, fixed):
            return None
        return Substitution(word, _edits(sentence, fixed))

    def _look_up(self, text: str) -> Word:
        word = look_up(self.lexicon, self.grammar, text)
        if word.kind == "NAME" and (found := self.plain_readings(text)):
            word = look_up(self.lexicon, self.grammar, self.lexicon.text(found[0].form))
            if pronoun := _ENCLITIC_OBJECT.search(found[0].clitics):
                slot = "m" if pronoun[1] == "o" else "f", "pl" if pronoun[2] else "sg"
                word = replace(word, enclitic=slot)
            return replace(word, text=text, as_adjective={})
        return word

    def _superlatives(self, word: str) -> list[Reading]:
        """Reads "riquísimas" as "ricas"."""
        if (parts := _SUPERLATIVE.fullmatch(word)) is None:
            return []
        stem, tag = parts[1], f"ADJ:{'m' if parts[2] == 'o' else 'f'}.{'pl' if parts[3] else 'sg'}"
        stems = [stem]
        for end, plain in _BEFORE_SUPERLATIVE.items():
            stems += [stem.removesuffix(end) + plain] * stem.endswith(end)
        stems += [s[:at] + with_acute(s[at]) + s[at + 1 :] for s in stems for at in range(len(s))]
        lemmas = dict.fromkeys(own + ending for own in stems for ending in ("o", "e", "", "io"))
        forms = (f for w in lemmas for e in self.lexicon.entries(w) for f in self.lexicon.forms(e))
        return [Reading(int(form)) for form in forms if self.lexicon.tag(form) == tag][:1]

    def _verb_weight(self, sentence: Sentence, tag: str, clitics: str) -> float:
        grammar, before = self.grammar, sentence[-1]
        if sentence.follows(0, grammar.auxiliaries):
            return LIKELY if tag == grammar.perfect_tag else UNLIKELY
        if tag == "VERB:perfect":
            return RULED_OUT
        if "participle" in tag:
            if sentence[1].text in grammar.agents:
                return LIKELY * SOMEWHAT_LIKELY
            return LIKELY if sentence.follows(0, _PASSIVE) else 1
        if "imperative" in tag and not clitics:
            return UNLIKELY if before.kind == "MARK" else RULED_OUT
        if before.text in grammar.prepositions | grammar.contractions and before.kind != "DET":
            return LIKELY if "infinitive" in tag else RULED_OUT
        if before.kind == "DET" and before.text not in grammar.object_pronouns:
            return 1 if "infinitive" in tag else UNLIKELY
        return 1

    def _verb(self, sentence: Sentence, reading: Reading, form: int) -> str | None:
        old, new = self._traits(reading.form), self._traits(form)
        is_reflexive = old == ALWAYS_PRONOMINAL or self._has_reflexive(sentence, reading)
        if new == ALWAYS_PRONOMINAL and not is_reflexive:
            return None
        # The "se" of "se pide" suits any verb, but that of "se marchó" belongs to its own.
        is_own_pronoun = is_reflexive and old in (ALWAYS_PRONOMINAL, OFTEN_PRONOMINAL)
        if new == SELDOM_PRONOMINAL and is_own_pronoun:
            return None
        if not reading.clitics:
            return self.lexicon.text(form)
        head, space, rest = self.lexicon.text(form).partition(" ")
        attached = self.attach(head, self.lexicon.tag(form), reading.clitics)
        return attached and attached + space + rest

    def _traits(self, form: int) -> str:
        return self.lexicon.traits(self.lexicon.form_entry[form])

    def _has_reflexive(self, sentence: Sentence, reading: Reading) -> bool:
        tag, grammar = self.lexicon.tag(reading.form), self.grammar
        person = tag.rpartition(".")[2] if tag[-3].isdigit() else None
        at = -1
        # The pronoun may stand before an auxiliary: "se ha lamentado", "se va a lamentar".
        while person is None and at > -4 and (sentence[at].verbs or sentence[at].text == "a"):
            at -= 1
        pronoun = reading.clitics or sentence[at].text
        return (person or "3").startswith(grammar.reflexives.get(pronoun, "no person"))

    def _takes_degree(self, sentence: Sentence, form: int) -> bool:
        """Not "más mejor", "malo que", or "lenta y bien" for "lenta y cuidadosamente"."""
        lemma = self.lexicon.lemma(self.lexicon.form_entry[form])
        compared = self.grammar.own_comparatives
        is_compared = "que" in (sentence[1].text, sentence[2].text)
        if is_compared and sentence[0].text.removesuffix("es") in compared:
            return lemma in compared
        if sentence[-1].text in self.grammar.degrees:
            is_phrase = " " in lemma and not lemma.startswith("a ")
            return lemma not in self.grammar.comparatives and not is_phrase
        shares_ending = (
            sentence[0].text.endswith("mente")
            and sentence[-1].text in self.grammar.coordinators
            and sentence[-2].kind == "ADJ"
            and ("f", "sg") in sentence[-2].as_adjective
            and not sentence.noun_at(-3)
        )
        return lemma.endswith("mente") or not shares_ending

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

    def _inflect(self, form: int, tag: str) -> str | None:
        spellings = self._spellings(form, tag)
        return spellings[0] if spellings else None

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

    def _agree_with_noun(self, sentence: Sentence, own: int, form: int) -> dict[int, str] | None:
        slots = agreements(self.lexicon, own)
        number = next(iter(slots))[1]
        old_traits, new_traits = self._traits(own), self._traits(form)
        if len(slots) == 1:
            old = next(iter(slots))[0]
        else:
            old = romance_gender.of_noun(sentence, number) or old_traits[0].replace("c", "m")
        keeps_gender = new_traits == COMMON_GENDER or self.lexicon.tag(form).startswith("NOUN:f")
        new = old if keeps_gender else new_traits[0]
        phrase = self._phrase(sentence, (old, number), STRESSED_A in old_traits)
        return phrase.in_gender(new, self._respell)


def _edits(sentence: Sentence, fixed: dict[int, str]) -> list[Edit]:
    """An empty word is one that has merged into the word before it."""
    edits: list[Edit] = []
    is_shouted = sentence.tokens[0].written.isupper()
    for at, word in sorted(fixed.items()):
        token = sentence.tokens[at]
        if not word:
            edits[-1] = replace(edits[-1], end=token.end)
        elif word != token.word:
            is_upper = is_shouted and token.written.isupper()
            cased = word.upper() if is_upper else cased_like(word, token.written)
            edits.append(Edit(token.start, token.end, cased))
    return edits
