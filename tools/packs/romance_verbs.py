"""Conjugation. The tables propose every spelling a form might have; the spelling list decides."""

import re
from collections.abc import Container

from lexsub_engine.languages.romance_grammar import AGREEMENTS, with_acute, without_accents
from tools.packs.hunspell import Spelling
from tools.packs.romance_tables import Tables

_PERSONS = ("1sg", "2sg", "3sg", "1pl", "2pl", "3pl")
_CLASSES = "aei"
_NEW_VERB = re.compile(r"\w{6,}ar")


class Conjugator:
    def __init__(self, tables: Tables, spelling: Spelling) -> None:
        self._tables, self._spelling = tables, spelling

    def conjugate(self, verb: str) -> dict[str, list[str]]:
        """Spellings by tag. A defective verb lacks some tags, and a word that is no verb all."""
        if not self._tables.matches("infinitive", verb):
            return {}
        attested: Container[str] = self._spelling.forms(verb) | {verb}
        if verb in self._tables.words["verbs_listed_form_by_form"]:
            attested = self._spelling
        elif regular := self._regular_forms(verb):
            attested = regular
        elif self._is_new(verb):
            # New verbs are regular, and people's use has to stand in for the spelling list.
            attested = self._tables.frequencies
        prefix, irregular = self._irregular(verb)
        theme = without_accents(verb[-2]).replace("o", "e")
        forms = {"infinitive": verb}
        for tense, table in self._tables["tenses"].items():
            endings = table["endings"][_CLASSES.index(theme) % len(table["endings"])].split()
            given = irregular.get(table.get("like", tense), "")
            stems = self._stems(verb, table.get("base"), forms)
            # The subjunctive follows the present's first person wherever it can.
            leading = [forms.get("present.1sg", "")[:-1]] if tense == "subjunctive" else []
            irregular_stem = prefix + given[:-1] if given.endswith("-") else None
            # Lists often keep a participle as a word of its own.
            sure_stem = irregular_stem or (verb[:-2] if tense == "participle" else None)
            tags = [f"{tense}.{person}" for person in _PERSONS] if endings[1:] else [tense]
            listed = {} if irregular_stem else dict(zip(tags, given.split(), strict=False))
            for tag, choices in zip(tags, endings, strict=True):
                if choices == "-" or listed.get(tag) == "?":
                    continue
                found = (
                    self._listed(prefix, listed.get(tag))
                    or (sure_stem and self._built([sure_stem], choices, self._spelling))
                    or self._built(leading, choices, attested)
                    or self._built(stems, choices, attested)
                )
                if found:
                    forms[tag] = found
        if "gerund" not in forms or not {"imperfect.3sg", "preterite.3sg"} & forms.keys():
            return {}
        spellings = {tag: [form] for tag, form in forms.items()}
        self._add_participles(verb, spellings, attested)
        for tag, own in spellings.items():
            if tag in self._tables["rules"]:
                own += [form for form in self._tables.rewritten(tag, own[0]) if form in attested]
        return {f"VERB:{tag}": own for tag, own in spellings.items()}

    def _regular_forms(self, verb: str) -> set[str]:
        """The spelling list's forms of a regular verb that ends alike, with this one's stem."""
        models = [own for own in self._tables["regular_verbs"] if own[-3:] in (verb[-3:], "tar")]
        is_wanted = (verb, "VERB") in self._tables.listed and verb.endswith("ar")
        if not (models and is_wanted) or verb[:-1] + "ndo" in self._spelling:
            return set()
        kept = len(models[0]) - (3 if models[0][-3:] == verb[-3:] else 2)
        stem = verb[: len(verb) - len(models[0]) + kept]
        return {stem + form[kept:] for form in self._spelling.forms(models[0])}

    def _is_new(self, verb: str) -> bool:
        is_listed = verb in self._spelling or verb[:-1] + "ndo" in self._spelling
        return _NEW_VERB.fullmatch(verb) is not None and not is_listed

    def _irregular(self, verb: str) -> tuple[str, dict[str, str]]:
        """The verb's line in the table, or that of the verb that it is a compound of."""
        table = self._tables["irregular"]
        if verb in table:
            return "", table[verb]
        for at in range(len(verb)):
            if parts := table.get(f"-{verb[at:]}"):
                first = next(iter(parts.values())).split()[0]
                if verb[:at] + first in self._spelling:
                    return verb[:at], parts
        return "", {}

    def _listed(self, prefix: str, form: str | None) -> str | None:
        """A compound may need an accent that its verb does not: ten, mantén."""
        if form is None or not prefix:
            return form
        accented = re.sub(r"^([^aeiou]+i?)([aeiou])([mns]*)$", _with_stress, form)
        words = (prefix + accented, prefix + form)
        return next((word for word in words if word in self._spelling), None)

    def _built(self, stems: list[str], endings: str, attested: Container[str]) -> str | None:
        words = (stem + ending for ending in endings.split("/") for stem in stems)
        valid = [w for w in words if w in attested and not self._tables.matches("misspelled", w)]
        return max(valid, key=lambda word: self._tables.per_billion(word) > 0, default=None)

    def _stems(self, verb: str, base: str | None, forms: dict[str, str]) -> list[str]:
        if base == "infinitive":
            return _accentings(verb[:-1])
        if base == "preterite":
            return _accentings(forms["preterite.3pl"][:-3]) if "preterite.3pl" in forms else []
        stems = [verb[:-2]]
        for rules in ("stem_ends", "stem_vowels"):
            stems += [other for stem in stems for other in self._tables.rewritten(rules, stem)]
        # The spelling lists let some wrong regular forms through, such as "sento" beside "sinto".
        return stems[::-1]

    def _add_participles(
        self, verb: str, spellings: dict[str, list[str]], attested: Container[str]
    ) -> None:
        participles = spellings.pop("participle", [])
        # In Portuguese, "foi aceito" stands beside "tinha aceitado".
        if (short := self._tables["short_participles"].get(verb)) is not None:
            participles = [short, *participles]
        if not participles:
            return
        if self._tables["short_participles"]:
            spellings["perfect"] = participles[::-1]
        for gender, number in AGREEMENTS:
            own = [re.sub("o$", "a" if gender == "f" else "o", form) for form in participles]
            own = [form + "s" if number == "pl" else form for form in own]
            if own[0] in attested or own[0] in self._spelling:
                spellings[f"participle.{gender}.{number}"] = own


def _with_stress(syllable: re.Match[str]) -> str:
    return syllable[1] + with_acute(syllable[2]) + syllable[3]


def _accentings(stem: str) -> list[str]:
    """The stem as it is, then with each accent that its last letter can take."""
    last = without_accents(stem[-1])
    circumflex = {"e": "ê", "o": "ô"}.get(last, last)
    return [stem, *(stem[:-1] + letter for letter in (last, with_acute(last), circumflex))]
