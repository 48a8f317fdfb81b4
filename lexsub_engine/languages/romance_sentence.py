"""A sentence as the lexicon alone can read it: each word's likeliest class, gender and number."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import regex

from lexsub_engine.languages.romance_grammar import (
    AGREEMENTS,
    COMMON_GENDER,
    Agreement,
    Grammar,
)
from lexsub_engine.target import Neighbour, Target
from lexsub_engine.types import Edit
from lexsub_engine.words import WORD, cased_like

if TYPE_CHECKING:
    from lexsub_engine.lexicon import Lexicon

_TOKEN = regex.compile(rf"""{WORD.pattern}|[^\s"'“”‘’«»*_]""")
ENCLITIC_OBJECT = regex.compile(r"(?:^|l|-)([oa])(s?)$")
PASSIVE = frozenset({"ser"})
_ONLY_HELP = frozenset({"haber", "haver", "tener", "ter", "ir", "estar", "poder", "deber", "dever"})


@dataclass(frozen=True)
class Word:
    text: str = ""
    kind: str = "MARK"
    """A part of speech, with participles as ADJ; DET, OTHER, NAME if unknown, or MARK."""
    as_noun: frozenset[Agreement] = frozenset()
    as_determiner: frozenset[Agreement] = frozenset()
    as_adjective: Mapping[Agreement, int] = field(default_factory=dict)
    """The form that it is, as an adjective or a participle, in each gender and number."""
    verbs: frozenset[str] = frozenset()
    """The lemmas of the verbs that it can be a form of."""
    tags: frozenset[str] = frozenset()
    enclitic: Agreement | None = None
    """The gender and number of an object pronoun written onto it."""
    is_person: bool = False

    @property
    def is_infinitive(self) -> bool:
        return self.kind == "VERB" and "VERB:infinitive" in self.tags


def agreements(lexicon: "Lexicon", form: int) -> set[Agreement]:
    """The genders and number that a noun, an adjective or a participle can have."""
    *parts, number = regex.split("[:.]", lexicon.tag(form))
    if parts[-1] in ("m", "f"):
        return {(parts[-1], number)}
    if parts != ["NOUN"]:
        return set()
    traits = lexicon.traits(lexicon.form_entry[form]).replace(COMMON_GENDER, "mf")
    return {(gender, number) for gender in "mf" if gender in traits}


def look_up(lexicon: "Lexicon", grammar: Grammar, text: str) -> Word:
    row = grammar.articles.get(text) or grammar.quantifiers.get(text) or grammar.totals.get(text)
    if row:
        slots = frozenset(slot for slot, word in row.items() if word == text)
        return Word(text, "DET", as_determiner=slots)
    if text in grammar.numerals or text.isdigit():
        return Word(text, "DET", as_determiner=frozenset(AGREEMENTS))
    forms = sorted(lexicon.readings(text).tolist(), key=lambda form: lexicon.form_zipf[form])
    if not forms:
        return Word(text, "NAME" if WORD.match(text) else "MARK")
    uses: Counter[str] = Counter()
    as_adjective: dict[Agreement, int] = {}
    as_noun, verbs = set(), set()
    for form in forms:
        kind, _, features = lexicon.tag(form).partition(":")
        if kind == "VERB":
            verbs.add(lexicon.lemma(lexicon.form_entry[form]))
        if kind == "NOUN":
            as_noun |= agreements(lexicon, form)
        elif kind == "ADJ" or features.startswith(("participle", "perfect")):
            kind = "ADJ"
            as_adjective |= dict.fromkeys(agreements(lexicon, form), form)
        uses[kind] += round(10 ** float(lexicon.form_zipf[form]))
    [(kind, _)] = uses.most_common(1)
    tags = frozenset(map(lexicon.tag, forms))
    kin = (own for form in forms for own in lexicon.forms(lexicon.form_entry[form]))
    is_person = bool(as_noun) and "NOUN:f.sg" in map(lexicon.tag, kin)
    return Word(
        text,
        kind,
        frozenset(as_noun),
        as_adjective=as_adjective,
        verbs=frozenset(verbs),
        tags=tags,
        is_person=is_person,
    )


class Sentence:
    """Words and marks by their distance from the target: -1 is the one before it."""

    def __init__(self, target: Target, grammar: Grammar, read: Callable[[str], Word]) -> None:
        self.target, self.grammar = target, grammar
        self._text, self._read = target.text, read
        left = list(_TOKEN.finditer(target.text, target.sentence_start, target.start))
        right = list(_TOKEN.finditer(target.text, target.end, target.sentence_end))
        self.first, self.last = -len(left), len(right)
        spans = [*(m.span() for m in left), (target.start, target.end), *(m.span() for m in right)]
        self.tokens = {
            at: Neighbour(start, end, target.text[start:end])
            for at, (start, end) in enumerate(spans, self.first)
        }
        self._marks_names = not target.in_capitals
        self._words: dict[int, Word] = {}

    def __getitem__(self, at: int) -> Word:
        """Beyond its ends, a sentence is all marks."""
        if at not in self.tokens:
            return Word()
        if at not in self._words:
            word = self._read(self.tokens[at].word)
            is_name = self._marks_names and self.tokens[at].written[0].isupper()
            if is_name and word.kind in ("NOUN", "ADJ", "VERB") and self[at - 1].kind != "MARK":
                word = Word(word.text, "NAME")
            self._words[at] = word
        return self._words[at]

    def space_before(self, at: int) -> str:
        """The space, quotation marks and emphasis between a word and the one before."""
        return self._text[self.tokens[at - 1].end : self.tokens[at].start]

    def can_lose(self, at: int) -> bool:
        """Whether a word can go with the space after it, and leave no capital to move far."""
        token = self.tokens[at]
        return self._text[token.end] == " " and (at == -1 or token.written.islower())

    def edits(self, fixed: Mapping[int, str]) -> list[Edit]:
        """An empty word has merged into the one before it, or else is left out."""
        edits: list[Edit] = []
        is_shouted = self.tokens[0].written.isupper()
        for at, word in sorted(fixed.items()):
            token = self.tokens[at]
            if word and word != token.word:
                is_upper = is_shouted and token.written.isupper()
                cased = word.upper() if is_upper else cased_like(word, token.written)
                edits.append(Edit(token.start, token.end, cased))
            elif word:
                continue
            elif at > 0:
                edits.append(Edit(self.tokens[at - 1].end, token.end, ""))
            elif edits and self._text[edits[-1].end : token.start].isspace():
                edits[-1] = replace(edits[-1], end=token.end)
            else:
                edits.append(Edit(token.start, token.end + 1, ""))
        return edits

    def past_adverbs(self, at: int, step: int) -> int:
        """The nearest word in a direction that is no adverb."""
        at += step
        while self[at].kind == "ADV" or self[at].text in self.grammar.degrees:
            at += step
        return at

    def follows(self, at: int, lemmas: frozenset[str]) -> bool:
        """Whether the word before, adverbs aside, is a form of one of these verbs."""
        before = self.past_adverbs(at, -1)
        is_noun = self[before].kind == "NOUN" and self[before - 1].kind == "DET"
        return not is_noun and not lemmas.isdisjoint(self[before].verbs)

    def is_auxiliary(self, lemma: str) -> bool:
        """Whether the target, a form of this verb, only helps the verb after it."""
        grammar, at = self.grammar, self.past_adverbs(0, 1)
        is_participle = any("participle" in tag for tag in self[at].tags) and self[at].kind == "ADJ"
        if lemma in grammar.auxiliaries | PASSIVE | {"estar"} and is_participle:
            return True
        if lemma in PASSIVE and self[at].kind == "ADJ":
            return True
        at += self[at].text in ("a", "de", "que")
        at += self[at].text in grammar.reflexives
        is_helped = self[at].is_infinitive or "VERB:gerund" in self[at].tags
        return is_helped and lemma in _ONLY_HELP

    def noun_at(self, at: int) -> frozenset[Agreement]:
        """The genders and numbers that the word can have, if it is a noun here."""
        word = self[at]
        before = at - 1
        while self[before].kind == "ADJ" and len(self[before].as_adjective) > 1:
            before -= 1
        shown = word.as_noun & {*self[before].as_determiner}
        if word.kind == "NOUN":
            is_second = word.as_adjective and not shown and self.noun_at(at - 1)
            return frozenset() if is_second else shown or word.as_noun
        is_prenominal = self[at + 1].kind == "NOUN" and self[at + 1].as_noun & {*word.as_adjective}
        if self[at - 1].text in self.grammar.prepositions and not shown and word.kind == "VERB":
            return frozenset() if word.is_infinitive else word.as_noun
        return frozenset() if is_prenominal or before != at - 1 else shown

    def says_when(self, at: int) -> bool:
        return not self.grammar.times.isdisjoint({self[at].text, self[at].text.removesuffix("s")})

    def follows_preposition(self, noun: int) -> bool:
        """Whether a noun's phrase opens with a preposition, so that it is no subject."""
        at = noun - 1
        while self[at].kind in ("DET", "ADJ") and self[at].text not in self.grammar.contractions:
            # Portuguese "a" is the article only before what can be feminine singular.
            is_article = ("f", "sg") in self[noun].as_noun and self[at + 1].text not in (
                self.grammar.articles
            )
            if self[at].text in self.grammar.prepositions and not is_article:
                return True
            at -= 1
        return self[at].text in self.grammar.prepositions | self.grammar.contractions
