"""Gender and number of nouns and adjectives."""

import re

from lexsub_engine.languages import romance_grammar as grammar
from tools.packs.entries import Entry
from tools.packs.hunspell import Spelling
from tools.packs.romance_evidence import Evidence
from tools.packs.romance_tables import Tables

# How many times rarer than its lemma a form may be, and still be offered.
_MAX_PLURAL_RARITY, _MAX_FEMININE_RARITY = 400, 150
_LOOKS_PLURAL = re.compile(r"[aeiouáéíóú][^aeiou]+[iu]?[aeo]s$")


class Decliner:
    def __init__(self, tables: Tables, spelling: Spelling, evidence: Evidence) -> None:
        self._tables, self._spelling, self._evidence = tables, spelling, evidence

    def decline(self, word: str, pos: str) -> Entry | None:
        return self.noun(word) if pos == "NOUN" else self.adjective(word)

    def adjective(self, word: str) -> Entry | None:
        feminine = self._form("feminine", word) or word
        if self._tables.matches("invariant_adjective", word):
            feminine = word
        elif feminine == word and self._has_gender_ending(word):
            return None
        forms = {"ADJ:m.sg": [word], "ADJ:f.sg": [feminine]}
        for gender, singular in (("m", word), ("f", feminine)):
            if plural := self._plural(singular):
                forms[f"ADJ:{gender}.pl"] = [plural]
        if short := self._tables["short_adjectives"].get(word):
            forms["ADJ:m.sg"].append(short)
            forms["ADJ:f.sg"] += [short] * (feminine == word)
        return Entry(forms) if len(forms) == 4 else None

    def noun(self, word: str) -> Entry | None:
        """A woman is named under tags of her own, so that "profesora" never becomes "maestro"."""
        words = self._tables.words
        if word in words["plural_only"]:
            gender = "f" if word.endswith("as") or word in words["feminine"] else "m"
            return Entry({"NOUN:pl": [word]}, traits=gender)
        plural = self._plural(word)
        is_sure = self._evidence.votes[word]["NOUN"] >= 2 or (word, "NOUN") in self._tables.listed
        if plural is None and (word.endswith("s") or not is_sure):
            return None
        entry = Entry({}, traits=self._gender(word))
        share = self._evidence.person_share(word)
        is_woman = self._tables.matches("woman", word) and (share or 0) > 0.75
        if word in words["epicene"] or not (is_woman or word in words["women"]):
            self._add_forms(entry, "NOUN:", word)
        if entry.traits == grammar.COMMON_GENDER or not entry.forms or word in words["epicene"]:
            self._add_forms(entry, "NOUN:f.", word)
        elif entry.traits == "m" and (feminine := self._female(word, share)):
            self._add_forms(entry, "NOUN:f.", feminine)
            if self._is_rare(feminine, word, _MAX_FEMININE_RARITY):
                entry.withheld |= {feminine, self._plural(feminine) or feminine}
        if entry.traits[0] == "f" and self._tables.matches("stressed_a", word):
            entry.traits += grammar.STRESSED_A
        return entry

    def has_feminine(self, word: str) -> bool:
        return self._form("feminine", word) in self._spelling.forms(word)

    def _has_gender_ending(self, word: str) -> bool:
        is_feminine = word.endswith("a") and word[:-1] + "o" in self._spelling
        return is_feminine or word.endswith(("o", "s", "ora", "ona", "esa"))

    def _add_forms(self, entry: Entry, prefix: str, singular: str) -> None:
        entry.forms[f"{prefix}sg"] = [singular]
        if plural := self._plural(singular):
            entry.forms[f"{prefix}pl"] = [plural]
            if self._is_rare(plural, singular, _MAX_PLURAL_RARITY):
                entry.withheld.add(plural)

    def _gender(self, word: str) -> str:
        words = self._tables.words
        for name, traits in (
            ("common_gender", grammar.COMMON_GENDER),
            ("mostly_masculine", "mf"),
            ("mostly_feminine", "fm"),
            ("masculine", "m"),
            ("feminine", "f"),
            ("women", "f"),
        ):
            if word in words[name]:
                return traits
        noted = {
            gender
            for note in self._spelling.notes(word)
            if "CAT=nc" in note
            for gender in re.findall(r"\bG=([mf_])", note)
        }
        guess = "f" if self._tables.matches("feminine", word) else "m"
        share = self._evidence.person_share(word)
        # The ending of "artista" is also that of "revista".
        is_person = self._tables.matches("person", word) if share is None else share >= 0.3
        has_one_form = word.endswith("nte") or not self.has_feminine(word)
        is_common = noted == {"_"} or self._tables.matches("common_gender", word)
        if is_person and has_one_form and is_common:
            return grammar.COMMON_GENDER
        # Only an ending that says little gives way to the spelling list, which has its slips.
        if len(noted) == 1 and "_" not in noted and not self._tables.matches("plain_gender", word):
            return str(noted.pop())
        return guess

    def _female(self, word: str, person_share: float | None) -> str | None:
        is_agent = self._tables.matches("agent", word)
        if word in self._tables.words["men"] or (person_share or 0) < 0.25 * (not is_agent):
            return None
        feminine = self._form("feminine", word)
        return (
            feminine if feminine and (is_agent or feminine in self._spelling.forms(word)) else None
        )

    def _plural(self, word: str) -> str | None:
        if word in self._tables.words["invariant"] or self._tables.matches("invariant", word):
            return word
        return self._form("plural", word)

    def _form(self, rules: str, word: str) -> str | None:
        """The commonest of the spellings that the rules allow and the spelling list has."""
        proposed = list(self._tables.rewritten(rules, word))
        own = self._spelling.forms(word)
        valid = [form for form in proposed if form in own]
        if not valid and (rules == "feminine" or not _LOOKS_PLURAL.search(word)):
            valid = [form for form in proposed if form in self._spelling]
        is_plain = word[-1] in "aeo" if rules == "plural" else (word, "ADJ") in self._tables.listed
        if not valid and (word not in self._spelling or is_plain):
            valid = [form for form in proposed if self._tables.per_billion(form)]
        return max(valid, key=self._tables.per_billion, default=None)

    def _is_rare(self, form: str, lemma: str, ratio: int) -> bool:
        return (self._tables.per_billion(form) + 5) * ratio < self._tables.per_billion(lemma)
