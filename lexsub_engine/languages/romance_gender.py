"""The gender that a sentence gives a target whose own spelling hides it."""

from collections.abc import Iterable

from lexsub_engine.languages.romance_grammar import Agreement
from lexsub_engine.languages.romance_sentence import Sentence

_UNKNOWN = "?"


def of_noun(sentence: Sentence, number: str) -> str | None:
    """What the determiners and adjectives beside a noun such as "estudiante" show."""
    for step in (-1, 1):
        at = step
        while sentence[at].kind == "ADJ" or (step < 0 and sentence[at].kind == "DET"):
            slots = {*sentence[at].as_determiner, *sentence[at].as_adjective}
            if gender := _only(slots, number):
                return gender
            at += step
    return None


def of_adjective(sentence: Sentence, number: str) -> str | None:
    """The gender of what an adjective such as "difícil" describes, or None where unsure."""
    grammar = sentence.grammar
    if noun := noun_after(sentence, number):
        return _only(noun, number) or of_noun(sentence, number)
    at = sentence.past_adverbs(0, -1)
    # Adjectives in a row share their noun.
    while True:
        is_linked = sentence[at].text in (*grammar.coordinators, ",")
        other = sentence.past_adverbs(at, -1) if is_linked else at
        if sentence[other].kind != "ADJ" or sentence.noun_at(other):
            break
        if sentence.follows(other, grammar.auxiliaries):
            break
        if gender := _only(sentence[other].as_adjective, number):
            return gender
        at = sentence.past_adverbs(other, -1)
    if sentence[at].text == "lo":
        return "m"
    if gender := _only(sentence[at].as_determiner or sentence.noun_at(at), number):
        return gender
    if sentence.follows(at + 1, grammar.copulas):
        return _of_subject(sentence, at, number)
    nouns = (_gender_at(sentence, own, number) for own in range(at, sentence.first - 1, -1))
    return _agreed(nouns)


def noun_after(sentence: Sentence, number: str) -> set[Agreement]:
    """The agreement of the noun that the target, an adjective, stands before."""
    before = sentence.past_adverbs(0, -1)
    if any(own == number for _, own in sentence.noun_at(before)):
        return set()
    after = sentence[1]
    is_noun = after.kind == "NOUN" or (after.kind != "ADV" and sentence[before].kind == "DET")
    return {slot for slot in after.as_noun if slot[1] == number and is_noun}


def _of_subject(sentence: Sentence, copula: int, number: str) -> str | None:
    genders: list[str] = []
    for at in range(copula - 1, sentence.first - 1, -1):
        word = sentence[at]
        is_relative = word.text == "que" and sentence[at - 1].kind in ("NOUN", "ADJ", "MARK")
        if is_relative and not genders:
            # "La casa del pueblo, que es grande" may speak of either.
            earlier = range(at - 1, max(at - 7, sentence.first - 1), -1)
            return _agreed(_gender_at(sentence, own, number) for own in earlier)
        is_boundary = word.text in sentence.grammar.subordinators and not is_relative
        if is_boundary or (word.kind == "MARK" and (genders or word.text != ",")):
            break
        gender = _gender_at(sentence, at, number)
        if gender and not sentence.follows_preposition(at):
            genders.append(gender)
    after = sentence[1]
    if number == "sg" and (after.text == "que" or after.is_infinitive):
        return "m"
    if not genders and after.text not in sentence.grammar.contractions:
        is_preposition = after.text in sentence.grammar.prepositions and not sentence.noun_at(2)
        return None if is_preposition else _only(after.as_determiner, number)
    return _agreed(genders)


def _gender_at(sentence: Sentence, at: int, number: str) -> str | None:
    """None where the word is no noun or pronoun in this number."""
    word = sentence[at]
    if word.kind == "NAME":
        return _only(sentence[at - 1].as_determiner, number) or (
            _UNKNOWN if number == "sg" and sentence[at - 1].kind not in ("NAME", "NOUN") else None
        )
    slots = set(sentence.noun_at(at))
    if word.text in sentence.grammar.pronouns:
        slots = {sentence.grammar.pronouns[word.text]}
    elif word.is_infinitive and sentence[at - 1].kind == "MARK":
        slots = {("m", "sg")}
    elif word.kind == "DET" and sentence.grammar.copulas & sentence[at + 1].verbs:
        slots = set(word.as_determiner)
    if not any(own == number for _, own in slots):
        return None
    return _only(slots, number) or _UNKNOWN


def _only(slots: Iterable[Agreement], number: str) -> str | None:
    return _agreed(gender for gender, own in slots if own == number)


def _agreed(genders: Iterable[str | None]) -> str | None:
    found = set(genders) - {None}
    return found.pop() if len(found) == 1 and _UNKNOWN not in found else None
