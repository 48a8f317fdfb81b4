"""The words that agree with a noun, and whether anything further off may too."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from lexsub_engine.languages.romance_grammar import AGREEMENTS, Agreement, Paradigms
from lexsub_engine.languages.romance_sentence import Sentence

Respell = Callable[[int, str, bool], str | None]
"""Gives an adjective's form in a gender, shortened or not as it is before a noun."""


class NounPhrase:
    """The phrase around the target, which has the given gender and number."""

    def __init__(self, sentence: Sentence, agreement: Agreement, takes_masculine: bool) -> None:
        """`takes_masculine`: the article next to the noun is masculine in form, as in "el agua"."""
        self._sentence, self._agreement = sentence, agreement
        self._grammar = sentence.grammar
        self.determiners: dict[int, Mapping[Agreement, str]] = {}
        self._adjectives: list[int] = []
        self._follows_superlative = False
        self._start = self._read_left(takes_masculine)
        self._end = self._read_adjectives(1)

    def in_gender(self, gender: str, respell: Respell) -> dict[int, str] | None:
        """Its determiners and adjectives by position, or None where agreement is unsure."""
        old, number = self._agreement
        words = {at: row.get((gender, number)) for at, row in self.determiners.items()}
        if gender != old:
            if self._is_referred_to:
                return None
            for at in self._adjectives:
                form = self._sentence[at].as_adjective[self._agreement]
                words[at] = respell(form, gender, at == -1 or (at < 0 and self._is_bare(at)))
        found = {at: word for at, word in words.items() if word is not None}
        return found if len(found) == len(words) else None

    def _is_bare(self, at: int) -> bool:
        return all(self._sentence[own].kind in ("ADJ", "DET") for own in range(at, 0))

    def _read_left(self, takes_masculine: bool) -> int:
        sentence, grammar = self._sentence, self._grammar
        at = 0
        while True:
            at = self._read_adjectives(-1, at)
            is_numeral = len(sentence[at - 1].as_determiner) == len(AGREEMENTS)
            if not (is_numeral or self._take(at - 1, grammar.quantifiers, takes_masculine)):
                break
            at -= 1
        if self._take(at - 1, grammar.articles, takes_masculine):
            at -= 1
        if self._take(at - 1, grammar.totals, False):
            at -= 1
        of = at if sentence[at].text in grammar.of else at - 1
        if self._agreement[1] == "pl" and at < 0 and sentence[of].text in grammar.of:
            self._take_partitive(of - 1)
        return at

    def _take(self, at: int, table: Paradigms, takes_masculine: bool) -> bool:
        word = self._sentence[at]
        is_masculine = takes_masculine and at == -1 and ("m", "sg") in word.as_determiner
        if word.text in table and (self._agreement in word.as_determiner or is_masculine):
            self.determiners[at] = table[word.text]
            return True
        return False

    def _take_partitive(self, at: int) -> None:
        """The "una" of "una de las casas". In "la mejor de las casas" more than one word agrees."""
        before = self._sentence[self._sentence.past_adverbs(at, -1)]
        if self._sentence[at].kind == "ADJ" and before.kind == "DET":
            self._follows_superlative = (self._agreement[0], "sg") in before.as_determiner
        text = self._sentence[at].text
        row = self._grammar.partitives.get(text, {})
        for (gender, number), word in row.items():
            if word == text and gender == self._agreement[0]:
                self.determiners[at] = {(own, "pl"): row[own, number] for own in "mf"}

    def _read_adjectives(self, step: int, edge: int = 0) -> int:
        """Takes the run of adjectives on one side, and returns where it ends."""
        sentence, start = self._sentence, edge
        while True:
            at = edge + step
            if edge != start and sentence[at].text in self._grammar.coordinators:
                at += step
            if step > 0 or edge != start:
                at = sentence.past_adverbs(at - step, step)
            if not self._is_adjective(at):
                break
            self._adjectives.append(edge := at)
        # The adverb of "la más alta torre" belongs to the phrase.
        return sentence.past_adverbs(edge, -1) + 1 if step < 0 and edge != start else edge

    def _is_adjective(self, at: int) -> bool:
        sentence, word = self._sentence, self._sentence[at]
        if self._agreement not in word.as_adjective or word.kind == "ADV":
            return False
        if at < 0:
            before = sentence[sentence.past_adverbs(at, -1)]
            if before.kind == "DET":
                return True
            is_predicate = sentence.follows(at, self._grammar.auxiliaries) or (
                sentence.follows(at, self._grammar.copulas) and word.verbs
            )
            return word.kind == "ADJ" and not is_predicate and not sentence.noun_at(at - 1)
        if word.kind == "VERB":
            return sentence[at + 1].kind in ("MARK", "VERB")
        is_coordinated = sentence[at - 1].text in self._grammar.coordinators
        return not is_coordinated or (word.kind == "ADJ" and sentence[at + 1].kind != "NOUN")

    @cached_property
    def _is_referred_to(self) -> bool:
        return self._follows_superlative or any(
            self._agrees_with_nothing_near(at)
            for at in range(self._sentence.first, self._sentence.last + 1)
            if not self._start <= at <= self._end and at not in self.determiners
        )

    def _agrees_with_nothing_near(self, at: int) -> bool:
        """Whether an adjective or a pronoun has the noun's gender, and no noun of its own."""
        sentence, word = self._sentence, self._sentence[at]
        for slot in self._referring_slots():
            if slot in (self._grammar.pronouns.get(word.text), word.enclitic):
                return at > 0 and sentence[at + 1].text != "que"
            if slot in word.as_determiner and not _hides_gender(word.as_determiner):
                return self._stands_alone(at)
            is_adjective = slot in word.as_adjective and not _hides_gender(word.as_adjective)
            if is_adjective and (self._is_predicate(at) or not sentence.noun_at(at)):
                is_used_so = word.kind in ("ADJ", "NOUN") or (
                    word.kind == "ADV" and sentence[at - 1].kind == "VERB"
                )
                return is_used_so and not self._has_own_noun(at, slot)
        return False

    def _referring_slots(self) -> Iterator[Agreement]:
        gender = self._agreement[0]
        yield self._agreement
        beside = {self._sentence[self._start - 1].text, self._sentence[self._end + 1].text}
        if beside & self._grammar.coordinators and gender == "f":
            yield gender, "pl"

    def _is_predicate(self, at: int) -> bool:
        return self._sentence.follows(at, self._grammar.copulas)

    def _stands_alone(self, at: int) -> bool:
        """A determiner without a noun is a pronoun, as in "en la que" or "la vendió"."""
        sentence, word, after = self._sentence, self._sentence[at], self._sentence[at + 1]
        if (word.text, after.text) == ("o", "que"):
            return False  # Portuguese for "which", of a whole clause.
        is_copula = not self._grammar.copulas.isdisjoint(after.verbs)
        if after.kind == "VERB":
            has_noun = after.is_infinitive or (bool(sentence.noun_at(at + 1)) and not is_copula)
        else:
            opens_phrase = after.kind == "DET" and after.text not in self._grammar.contractions
            has_noun = opens_phrase or after.kind == "NAME" or bool(after.as_noun)
        if has_noun or sentence[sentence.past_adverbs(at, 1)].kind == "ADJ":
            return False
        if at < 0:
            return is_copula
        return word.text in self._grammar.articles or after.text in self._grammar.of

    def _has_own_noun(self, at: int, slot: Agreement) -> bool:
        sentence = self._sentence
        if sentence.follows(at, self._grammar.auxiliaries) or sentence[at - 1].text == "lo":
            return True
        if slot in sentence[at + 1].as_noun or sentence[at + 1].kind == "NAME":
            return not self._is_predicate(at)
        before = sentence.past_adverbs(at, -1)
        while sentence[before].kind == "ADJ" and not sentence.noun_at(before):
            before = sentence.past_adverbs(before, -1)
        if (
            sentence[before].text in self._grammar.coordinators
            and sentence[before - 1].kind == "ADJ"
        ):
            return self._has_own_noun(before - 1, slot)
        return before != 0 and (slot in sentence.noun_at(before) or sentence[before].kind == "NAME")


def _hides_gender(slots: Mapping[Agreement, int] | frozenset[Agreement]) -> bool:
    return len({gender for gender, _ in slots}) > 1
