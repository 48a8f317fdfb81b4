"""What the word lists say of an entry: how a verb is used, and whether a word may be offered."""

from lexsub_engine.languages.romance_grammar import (
    ERGATIVE,
    INTRANSITIVE,
    PRONOMINAL,
    SELDOM_WITH_PRONOUN,
    TRANSITIVE,
)
from lexsub_engine.lexicon import GUARDED
from lexsub_engine.stages.valency import NOTHING, OBJECT
from tools.packs.entries import Entry, Key
from tools.packs.hunspell import Spelling
from tools.packs.romance_evidence import without_pronoun
from tools.packs.romance_tables import Tables

_USES = {
    "pronominal": PRONOMINAL,
    "pronominal_or_transitive": PRONOMINAL + TRANSITIVE,
    "pronominal_or_intransitive": PRONOMINAL + INTRANSITIVE,
    "any_use": PRONOMINAL + INTRANSITIVE + TRANSITIVE,
    "intransitive": INTRANSITIVE,
    "transitive_or_intransitive": INTRANSITIVE + TRANSITIVE,
    "ergative": INTRANSITIVE + TRANSITIVE + ERGATIVE,
    "transitive_phrases": TRANSITIVE,
}


def spellings_of(entry: Entry) -> set[str]:
    return {form for spellings in entry.forms.values() for form in spellings}


def label(key: Key, entry: Entry, tables: Tables, spelling: Spelling) -> None:
    (lemma, pos), words = key, tables.words
    if pos == "VERB":
        entry.traits = _uses(lemma, tables, spelling)
        if " " in lemma:
            entry.frames = {OBJECT if TRANSITIVE in entry.traits else NOTHING}
    if lemma in words["guarded"]:
        entry.traits += GUARDED
    parts = {lemma, *lemma.split()}
    entry.offensive = any(w in words["offensive"] or tables.matches("offensive", w) for w in parts)
    entry.offered &= parts.isdisjoint(words["slurs"]) and lemma not in words["not_offered"]
    if pos in ("NOUN", "ADJ") and not entry.offensive:
        # The feminine of a harmless word can be an insult: zorra, vagabunda.
        for form in spellings_of(entry):
            if any(form.removesuffix("s") in words[name] for name in ("slurs", "offensive")):
                entry.withheld.add(form)


def _uses(verb: str, tables: Tables, spelling: Spelling) -> str:
    if listed := [uses for name, uses in _USES.items() if verb in tables.words[name]]:
        return "".join(sorted(set("".join(listed))))
    head, _, rest = verb.partition(" ")
    if without_pronoun(head) != head:
        return PRONOMINAL
    if rest:
        return TRANSITIVE if tables.matches("open_phrase", verb) else INTRANSITIVE
    # Spanish shows it in its frequencies, and Portuguese in a spelling list's notes.
    is_seldom = any("TR=i" in note for note in spelling.notes(verb)) or any(
        50 * tables.per_billion(reflexive) < tables.per_billion(verb)
        for reflexive in tables.rewritten("reflexive", verb)
    )
    return TRANSITIVE + SELDOM_WITH_PRONOUN * is_seldom
