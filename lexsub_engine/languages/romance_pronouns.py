"""Whether a substitute verb keeps the target's reflexive pronoun, loses it, or needs one."""

from dataclasses import dataclass
from enum import Enum, auto

import regex

from lexsub_engine.languages.romance_grammar import (
    ERGATIVE,
    INTRANSITIVE,
    PRONOMINAL,
    SELDOM_WITH_PRONOUN,
    TRANSITIVE,
)
from lexsub_engine.languages.romance_sentence import ENCLITIC_OBJECT, PASSIVE, Sentence

_PERSON = regex.compile(r"\d(?:sg|pl)$")
_SHARED_WITH_FIRST = regex.compile(r"(?:perfect|conditional|subjunctive\w*)\.3sg")
_CARRIES_REFLEXIVE = regex.compile(r"(?:r|ndo|-)(?:se|me|te|nos)$")
_USES = frozenset({TRANSITIVE, PRONOMINAL, INTRANSITIVE})


class Change(Enum):
    NONE = auto()
    DROP = auto()
    ADD = auto()


@dataclass(frozen=True)
class Pronouns:
    """The unstressed pronouns of the target, a verb."""

    sentence: Sentence
    tag: str
    first: str = ""
    """The one that can be reflexive."""
    others: str = ""
    at: int | None = None
    """Where the first stands: 0 if on the verb, and None if it can't be taken away."""

    @classmethod
    def of(cls, sentence: Sentence, tag: str, clitics: str) -> "Pronouns":
        grammar = sentence.grammar
        if clitics:
            first = next((own for own in grammar.reflexives if clitics.startswith(own)), "")
            return cls(sentence, tag, first, clitics.removeprefix(first).lstrip("-"), 0)
        at = -1
        while not _PERSON.search(tag) and at > -5:
            helper = at - (sentence[at].text in ("a", "de", "que"))
            if grammar.helpers.isdisjoint(sentence[helper].verbs):
                break
            if carried := _CARRIES_REFLEXIVE.search(sentence[helper].text):
                return cls(sentence, tag, regex.sub(r"^(?:r|ndo|-)", "", carried[0]))
            at = helper - 1
        others = sentence[at].text
        # Before an infinitive these are articles or prepositions.
        is_object = others in grammar.object_pronouns and (at < -1 or _PERSON.search(tag))
        if others in grammar.reflexives or not (is_object or others in grammar.datives):
            others = ""
        at -= bool(others)
        first = sentence[at].text if sentence[at].text in grammar.reflexives else ""
        return cls(sentence, tag, first, others, at)

    @property
    def own(self) -> str | None:
        """The reflexive pronoun that goes with the verb's person, where that is plain."""
        person = _PERSON.search(self.tag)
        if not person or _SHARED_WITH_FIRST.search(self.tag) or "imperative" in self.tag:
            return None
        reflexives = self.sentence.grammar.reflexives
        return next((own for own in reflexives if person[0].startswith(reflexives[own])), None)

    def change(self, old: str, new: str, is_doubtful: bool) -> Change | None:
        """For verbs with these traits. None withholds the new one."""
        if self.is_adjectival or ENCLITIC_OBJECT.search(self.others):
            return Change.NONE if TRANSITIVE in new or TRANSITIVE not in old else None
        is_reflexive = self._is_reflexive
        if is_reflexive is None or is_doubtful:
            # The new verb must allow whatever the pronoun may be.
            uses = _USES.intersection(old)
            needed = uses if is_doubtful else uses - {INTRANSITIVE} or uses
            return Change.NONE if needed <= set(new) else None
        if is_reflexive:
            return self._with_reflexive(old, new)
        if _USES.intersection(old) == {PRONOMINAL}:
            return Change.NONE if PRONOMINAL in new else None  # Its pronoun is out of sight.
        return self._without_reflexive(old, new)

    @property
    def is_adjectival(self) -> bool:
        sentence = self.sentence
        return "participle" in self.tag and (
            sentence.follows(0, PASSIVE) or not sentence.follows(0, sentence.grammar.auxiliaries)
        )

    @property
    def _is_reflexive(self) -> bool | None:
        """None where the verb does not show its person: "me retiraba", "para retirarme"."""
        if not self.first:
            return False
        person = _PERSON.search(self.tag)
        if self.first == "se":
            return not person or person[0].startswith("3")
        if not person or (self.first == "me" and _SHARED_WITH_FIRST.search(self.tag)):
            return None
        return self.sentence.grammar.reflexives[self.first] == person[0]

    def _with_reflexive(self, old: str, new: str) -> Change | None:
        """The "se" of "se pide" suits any transitive verb, but that of "se marchó" is its own."""
        can_be_passive = self.first == "se" and TRANSITIVE in old
        is_own = self.first != "se" or PRONOMINAL in old or (self.others and TRANSITIVE not in old)
        if not is_own or (can_be_passive and self.sentence[1].text == "que"):
            return Change.NONE if {TRANSITIVE, INTRANSITIVE} & set(old) & set(new) else None
        if PRONOMINAL in new:
            return Change.NONE
        is_plain = INTRANSITIVE in new and (TRANSITIVE not in new or not can_be_passive)
        if is_plain or ERGATIVE in new:
            # In "me compré un libro", the pronoun is not what makes the verb intransitive.
            return None if self.first != "se" and self._has_object else Change.DROP
        return Change.NONE if can_be_passive and SELDOM_WITH_PRONOUN not in new else None

    def _without_reflexive(self, old: str, new: str) -> Change | None:
        after = self.sentence[1]
        is_noun = after.kind in ("DET", "NOUN") and not self.sentence.follows_preposition(2)
        if is_noun and TRANSITIVE not in new and INTRANSITIVE not in old:
            return None
        if INTRANSITIVE in new:
            return Change.NONE
        if PRONOMINAL not in new:
            # The one who feels it is no subject in "le duele".
            return None if TRANSITIVE not in old and (self.first or self.others) else Change.NONE
        takes_clause = after.text == "que" or after.is_infinitive
        is_intransitive = TRANSITIVE not in old or (ERGATIVE in old and not self._has_object)
        if self.first or self.others or takes_clause or not is_intransitive:
            return Change.NONE if TRANSITIVE in new else None
        # The object may have gone before: "el precio que subió", "«Basta», insistió".
        before = [self.sentence[at].text for at in range(-4, 0)]
        is_unsure = before[-1] in (",", "—") or (TRANSITIVE in old and "que" in before)
        return None if is_unsure or self.own is None else Change.ADD

    @property
    def _has_object(self) -> bool:
        sentence = self.sentence
        if sentence[1].text in ("a", "al"):
            return True
        for at in range(1, sentence.last + 1):
            word = sentence[at]
            if word.text in sentence.grammar.subordinators or word.kind == "MARK":
                break
            is_noun = word.kind == "NAME" or sentence.noun_at(at)
            if is_noun and not sentence.follows_preposition(at) and not sentence.says_when(at):
                return True
        return False
