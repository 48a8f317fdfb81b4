"""The relations between a Romance language's entries."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from lexsub_engine.languages.romance_grammar import without_accents
from tools.packs import translations, wordnet
from tools.packs.entries import Entry, Key, Links, new_links
from tools.packs.romance_evidence import Evidence, Group, read_thesaurus
from tools.packs.romance_tables import Tables

_ALIKE = ("synonym", "similar", "translation", "thesaurus")
_HEADWORD_WEIGHT = 2.5
_BORROWED_WEIGHT = 0.7
_MIN_WIDENING = 0.1


def relate(
    sources: Path,
    tables: Tables,
    evidence: Evidence,
    entries: dict[Key, Entry],
    derived: dict[Key, Key],
) -> dict[str, Links]:
    senses = {key: shares for key, shares in evidence.senses.items() if key in entries}
    relations = wordnet.sense_relations(senses, evidence.synsets)
    pivots = {
        pivot: {key: weight for key, weight in group.items() if key in entries}
        for pivot, group in evidence.pivots.items()
    }
    relations["translation"] = translations.nearest(pivots)
    relations["colexified"] = translations.colexified_links(sources, tables["iso3"], senses)
    relations["thesaurus"] = _thesaurus_links(evidence.groups, evidence, entries)
    _settle_antonyms(relations, tables, entries)
    for name in tables["borrowed_thesauri"]:
        groups = _as_cognates(read_thesaurus(sources, name), tables, entries)
        for key, others in _thesaurus_links(groups, evidence, entries).items():
            own = relations["thesaurus"][key]
            for other, weight in others.items():
                own[other] = max(own[other], _BORROWED_WEIGHT * weight)
    # Verbs come first, so that their links reach adverbs by way of participles.
    for pos in ("VERB", "ADJ"):
        _carry_over(relations, {key: to for key, to in derived.items() if key[1] == pos})
    return relations


def _as_cognates(groups: list[Group], tables: Tables, entries: dict[Key, Entry]) -> list[Group]:
    """Another language's groups in this one's words. A word without a cognate keeps its place."""
    rules = [rule.split(">") for rule in tables["rules"]["cognates"].split()]

    @cache
    def skeleton(word: str) -> str:
        for pattern, replacement in rules:
            word = re.sub(pattern, replacement, without_accents(word))
        return word

    commonest_last = sorted(
        {lemma for lemma, _ in entries}, key=lambda w: (tables.per_billion(w), w)
    )
    cognates = {skeleton(lemma): lemma for lemma in commonest_last}
    return [tuple(cognates.get(skeleton(word), "") for word in group) for group in groups]


def _thesaurus_links(groups: list[Group], evidence: Evidence, entries: dict[Key, Entry]) -> Links:
    """Words are close that share many small groups, above all as a group's headword."""
    shared = new_links()
    for group in groups:
        for pos in evidence.classes_of(group):
            keys = [(word, pos) for word in group if (word, pos) in entries]
            for key in keys:
                for other in keys:
                    is_headed = group[0] in (key[0], other[0])
                    shared[key][other] += (_HEADWORD_WEIGHT if is_headed else 1) / len(group) ** 0.5
    links = new_links()
    for key, others in shared.items():
        for other, weight in others.items():
            # A common word is in many groups, but is also the likelier substitute.
            links[key][other] = weight / (1 + others[key] ** 0.8 * shared[other][other] ** 0.2)
    return links


def _settle_antonyms(
    relations: dict[str, Links], tables: Tables, entries: dict[Key, Entry]
) -> None:
    """The wordnets are noisy and prefixes mislead, so words that are often alike are spared."""
    antonyms = relations["antonym"]
    for lemma, pos in entries:
        for negated in tables.rewritten("negations", lemma):
            is_synonym = relations["thesaurus"].get((lemma, pos), {}).get((negated, pos), 0) > 0.07
            if (negated, pos) in entries and not is_synonym:
                antonyms[lemma, pos][negated, pos] = antonyms[negated, pos][lemma, pos] = 0.3
    for key, opposites in antonyms.items():
        for other, weight in list(opposites.items()):
            alike = sum(relations[name].get(key, {}).get(other, 0) for name in _ALIKE)
            if alike > weight:
                del opposites[other]
    _widen_antonyms(relations)


def _widen_antonyms(relations: dict[str, Links]) -> None:
    """A word is also opposed to its opposites' closest synonyms, unless it is linked to them."""
    alike = new_links()
    for name in _ALIKE:
        for key, others in relations[name].items():
            for other, weight in others.items():
                alike[key][other] += weight / 2
                alike[other][key] += weight / 2
    antonyms = relations["antonym"]
    pairs = [(a, b, weight) for a, own in antonyms.items() for b, weight in own.items()]
    for key, opposite, weight in pairs:
        for other, closeness in alike[opposite].items():
            if weight * closeness >= _MIN_WIDENING and alike[key].get(other, 0) < 0.02:
                for one, two in ((key, other), (other, key)):
                    antonyms[one][two] = max(antonyms[one][two], min(1, weight * closeness) / 2)


def _carry_over(relations: dict[str, Links], derived: dict[Key, Key]) -> None:
    """Derived words take over their bases' links, since the sources hardly list them."""
    for name in (*_ALIKE, "colexified", "antonym"):
        links = relations[name]
        for key, source in derived.items():
            inherited: dict[Key, float] = defaultdict(float)
            for other, weight in links.get(key, {}).items():
                if other in derived:
                    inherited[derived[other]] = 0.6 * weight
            for other, weight in inherited.items():
                is_alike = any(other in relations[own].get(source, ()) for own in _ALIKE[::2])
                if name != "antonym" or not is_alike or weight > 0.5:
                    links[source][other] = max(links[source][other], weight)
