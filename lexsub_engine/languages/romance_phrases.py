"""Fitting a substitute to the prepositions, articles and degree words beside it."""

from lexsub_engine.languages.romance_grammar import Grammar
from lexsub_engine.languages.romance_sentence import PASSIVE, Sentence

# Portuguese need not contract these, and formal writing does not.
_STAY_APART = ("um", "un", "outr")


def uncontracted(phrase: str, grammar: Grammar) -> str | None:
    """The "a causa de" of "a causa del"."""
    head, _, last = phrase.rpartition(" ")
    return f"{head} {grammar.fused[last][0]}" if head and last in grammar.fused else None


def last_preposition(phrase: str, grammar: Grammar) -> str:
    last = phrase.rpartition(" ")[2]
    return last if last in grammar.prepositions else ""


def takes_degree(sentence: Sentence, lemma: str) -> bool:
    """Not "más mejor", "malo que", or "lenta y bien" for "lenta y cuidadosamente"."""
    compared = sentence.grammar.own_comparatives
    is_compared = "que" in (sentence[1].text, sentence[2].text)
    if is_compared and sentence[0].text.removesuffix("es") in compared:
        return lemma in compared
    if sentence[-1].text in sentence.grammar.degrees:
        is_phrase = " " in lemma and not lemma.startswith("a ")
        return lemma not in sentence.grammar.comparatives and not is_phrase
    shares_ending = (
        sentence[0].text.endswith("mente")
        and sentence[-1].text in sentence.grammar.coordinators
        and sentence[-2].kind == "ADJ"
        and ("f", "sg") in sentence[-2].as_adjective
        and not sentence.noun_at(-3)
    )
    return lemma.endswith("mente") or not shares_ending


def fits_as_adverb(sentence: Sentence, adverb: str) -> bool:
    """Neither "hasta en la actualidad" nor "por completo lleno"."""
    grammar, first = sentence.grammar, adverb.partition(" ")[0]
    if first not in grammar.prepositions | grammar.contractions:
        return True
    grades = sentence[1].kind == "ADJ" and not sentence.noun_at(1) and " " not in sentence[0].text
    return not grades and sentence[-1].text not in grammar.prepositions - {"a"}


def as_verb(
    sentence: Sentence, old: str, new: str, takes_object: bool, fixed: dict[int, str]
) -> str | None:
    """What follows "dar inicio a" is the object of "iniciar", and the other way about."""
    grammar = sentence.grammar
    had, has = (last_preposition(own, grammar) if " " in own else "" for own in (old, new))
    if not (had or has):
        return new
    is_passive = sentence.follows(0, PASSIVE)
    if not takes_object or is_passive or not (had or _precedes_object(sentence)):
        return None
    is_person = any(sentence[at].is_person or sentence[at].kind == "NAME" for at in (1, 2))
    if grammar.marks_people and is_person and not has:
        new += " a"
    return joined(sentence, old if had else "", new, fixed)


def _precedes_object(sentence: Sentence) -> bool:
    """Whether a noun phrase follows at once, as one must after "dar inicio a"."""
    word, grammar = sentence[1], sentence.grammar
    if word.text in grammar.contractions or sentence[2].is_infinitive:
        return False
    is_time = sentence.says_when(1) or sentence.says_when(2) or sentence.says_when(3)
    return word.kind in ("DET", "NOUN", "NAME") and not is_time


def joined(sentence: Sentence, old: str, new: str, fixed: dict[int, str]) -> str | None:
    """The new phrase with the article that the old one held, or that it now takes in."""
    grammar = sentence.grammar
    preposition = last_preposition(new, grammar)
    if last_preposition(old, grammar) and uncontracted(sentence[0].text, grammar):
        article = grammar.fused[sentence[0].text.rpartition(" ")[2]][1]
        return _contracted(new, article, grammar) or f"{new} {article}"
    after = sentence[1].text
    if after == "que" and last_preposition(old, grammar):
        return new if preposition in ("a", "de", "para") else None
    is_settled = preposition == last_preposition(old, grammar) or sentence[2].is_infinitive
    if is_settled or not (contracted := _contracted(new, after, grammar)):
        return new
    is_in_name = (
        sentence.tokens[1].written[0].isupper() and not sentence.tokens[0].written.isupper()
    )
    if is_in_name or sentence.space_before(1) != " ":
        return None
    fixed[1] = ""
    return contracted


def _contracted(phrase: str, word: str, grammar: Grammar) -> str | None:
    head, space, last = phrase.rpartition(" ")
    found = (own for own, parts in grammar.fused.items() if parts == (last, word))
    contraction = None if word.startswith(_STAY_APART) else next(found, None)
    return contraction and head + space + contraction
