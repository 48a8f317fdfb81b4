"""How far the words around a target favour each way of reading it."""

from lexsub_engine.languages import romance_gender
from lexsub_engine.languages.romance_grammar import COMMON_GENDER, STRESSED_A, Agreement
from lexsub_engine.languages.romance_sentence import PASSIVE, Sentence

LIKELY, SOMEWHAT_LIKELY, UNLIKELY, RULED_OUT = 10.0, 3.0, 0.1, 1e-3


def of_verb(sentence: Sentence, tag: str, clitics: str) -> float:
    grammar, before = sentence.grammar, sentence[-1]
    if sentence.follows(0, grammar.auxiliaries):
        return LIKELY if tag == grammar.perfect_tag else UNLIKELY
    if tag == "VERB:perfect":
        return RULED_OUT
    if "participle" in tag:
        if sentence[1].text in grammar.agents:
            return LIKELY * SOMEWHAT_LIKELY
        if sentence.follows(0, PASSIVE):
            return LIKELY
        return UNLIKELY if _precedes_its_noun(sentence) else 1
    if "imperative" in tag and not clitics:
        return UNLIKELY if before.kind == "MARK" else RULED_OUT
    if before.text in grammar.prepositions | grammar.contractions and before.kind != "DET":
        return LIKELY if "infinitive" in tag else RULED_OUT
    if before.kind == "DET" and before.text not in grammar.object_pronouns:
        return 1 if "infinitive" in tag else UNLIKELY
    return 1


def of_adverb(sentence: Sentence) -> float:
    return LIKELY if _precedes_adjective(sentence) else 1


def of_adjective(sentence: Sentence, slot: Agreement) -> float:
    grammar, after, (gender, number) = sentence.grammar, sentence[1], slot
    is_invariant = len(sentence[0].as_adjective) > 1
    if is_invariant and (romance_gender.of_adjective(sentence, number) or "m") != gender:
        return RULED_OUT
    stands_alone = sentence[-1].kind == "DET" and not (after.as_noun or after.kind == "ADJ")
    if stands_alone or after.text in grammar.agents:
        return UNLIKELY
    is_predicate = sentence.follows(0, grammar.copulas) and not _precedes_adjective(sentence)
    return SOMEWHAT_LIKELY if is_predicate or slot in sentence.noun_at(-1) else 1


def of_noun(sentence: Sentence, tag: str, slots: set[Agreement], traits: str) -> float:
    before, number = sentence[-1], tag[-2:]
    if before.text in sentence.grammar.subjects:
        return RULED_OUT
    shown, is_woman = romance_gender.of_noun(sentence, number), tag.startswith("NOUN:f")
    if COMMON_GENDER in traits:
        return 1 if (shown == "f") == is_woman else RULED_OUT
    # "Persona" is listed under both tags, and does not say that a woman is meant.
    if is_woman and traits.startswith("f") and f"NOUN:{number}" in sentence[0].tags:
        return RULED_OUT
    if shown and (shown, number) not in slots and STRESSED_A not in traits:
        return UNLIKELY
    if _precedes_its_noun(sentence):
        return UNLIKELY
    return SOMEWHAT_LIKELY if before.kind == "DET" and sentence[1].kind != "NOUN" else 1


def _precedes_its_noun(sentence: Sentence) -> bool:
    """As in "dicho fenómeno"."""
    after = sentence[1]
    return after.kind == "NOUN" and not after.as_noun.isdisjoint(sentence[0].as_adjective)


def _precedes_adjective(sentence: Sentence) -> bool:
    return sentence[1].kind in ("ADJ", "ADV") and not sentence.noun_at(1)
