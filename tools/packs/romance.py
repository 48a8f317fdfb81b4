"""A Spanish or Portuguese pack's entries: attested words that the spelling lists can inflect."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path

from wordfreq import word_frequency

from lexsub_engine.languages import romance_grammar as grammar
from tools.packs.entries import Entry, Key, Sources, function_words
from tools.packs.hunspell import Spelling
from tools.packs.romance_evidence import Evidence, without_pronoun
from tools.packs.romance_labels import label, spellings_of
from tools.packs.romance_nominals import Decliner
from tools.packs.romance_relations import relate
from tools.packs.romance_tables import Tables
from tools.packs.romance_verbs import Conjugator

_WORD = re.compile(r"[a-záéíóúüñâêôãõàç]{2,}")
# Uses in a billion words.
_MIN_LISTED, _MIN_OFFERED, _MIN_UNATTESTED, _COMMON = 25, 70, 150, 30_000
_MIN_PHRASE_VOTES = {"VERB": 3, "ADV": 3, "NOUN": 6}
_MIN_SHARE = {"NOUN": 0.1, "ADJ": 0.2}
_TELLING_FORMS = (
    *("infinitive", "gerund", "participle.m.sg", "participle.f.sg"),
    *("present.3pl", "preterite.3sg", "preterite.3pl", "imperfect.3sg"),
)


class Reader:
    def __init__(self, sources: Path, code: str) -> None:
        self._sources = sources
        self.tables = Tables(code)
        self.spelling = Spelling(sources, self.tables["spelling_lists"])
        self._evidence = Evidence(sources, self.tables, self.spelling)
        self._decliner = Decliner(self.tables, self.spelling, self._evidence)
        self._entries: dict[Key, Entry] = {}
        self._derived: dict[Key, Key] = {}
        """For a verb its participle as an adjective, and for an adjective its adverb."""

    def read(self) -> Sources:
        grammar_words = self.tables.words["function_words"]
        known = (
            self.spelling.stems | self._evidence.votes.keys() | self._evidence.group_votes.keys()
        )
        known |= {word for word in self.tables.frequencies if self.tables.matches("derived", word)}
        known |= {word for word in self.tables.frequencies if word.endswith("ar")}
        known |= {word for word, pos in self.tables.listed if pos == "VERB"}
        words = sorted(word for word in known - grammar_words if _WORD.fullmatch(word))
        if not self.tables["spelling_lists_have_gaps"]:
            words = [word for word in words if word in self.spelling]
        self._add_verbs(words)
        self._add_nominals(words)
        self._add_participles()
        self._add_adverbs(words)
        self._add_listed_words()
        self._add_phrases()
        entries = self._entries
        for key, entry in entries.items():
            entry.senses = len(self._evidence.senses.get(key, ()))
            label(key, entry, self.tables, self.spelling)
        relations = relate(self._sources, self.tables, self._evidence, entries, self._derived)
        entries |= function_words((word.rstrip("+") for word in grammar_words), weight=1000)
        names = {stem for stem in self.spelling.stems if stem.istitle() and stem.isalpha()}
        return Sources(entries, relations, names)

    def _add(self, key: Key, entry: Entry, frequency: float) -> None:
        lemma, pos = key
        entry.weight = 0.3 + self._votes(lemma)[pos]
        entry.offered = frequency >= _MIN_OFFERED
        self._entries[key] = entry

    def _votes(self, word: str) -> Counter[str]:
        return self._evidence.votes.get(word, Counter())

    def _support(self, word: str) -> int:
        return self._votes(word).total() + 2 * (word in self._evidence.group_votes)

    def _is_attested(self, word: str) -> bool:
        return bool(self._votes(word)) or word in self._evidence.group_votes

    def _add_verbs(self, words: list[str]) -> None:
        conjugator = Conjugator(self.tables, self.spelling)
        for verb in (word for word in words if word.endswith("r")):
            is_listed = (verb, "VERB") in self.tables.listed
            groups = self._evidence.group_votes.get(verb, Counter())
            is_attested = is_listed or self._votes(verb)["VERB"] or groups["VERB"]
            is_seen = is_attested or self.tables.per_billion(verb)
            if not (is_seen and (forms := conjugator.conjugate(verb))):
                continue
            telling = [forms[f"VERB:{tag}"][0] for tag in _TELLING_FORMS if f"VERB:{tag}" in forms]
            # One common spelling may be another word's, as "lugar" is.
            counts = sorted(self.tables.per_billion(form) for form in {*telling, verb + "se"})
            frequency = min(sum(counts), 20 * sum(counts[:-1]) + _MIN_LISTED)
            is_in_use = sum(count > 0 for count in counts) >= 3
            if (is_attested and frequency) or (is_in_use and frequency >= _MIN_UNATTESTED):
                is_sure = is_listed or verb in self.spelling or self._votes(verb)["VERB"] >= 3
                self._add((verb, "VERB"), Entry(forms), frequency if is_in_use and is_sure else 0)

    def _add_nominals(self, words: list[str]) -> None:
        found: dict[Key, Entry] = {}
        for word in words:
            frequency = self.tables.per_billion(word, word + "s", word + "es")
            if frequency and self._is_word(word) and not self._is_adverb(word):
                for pos in self._nominal_classes(word):
                    if entry := self._decliner.decline(word, pos):
                        found[word, pos] = entry
        inflected: dict[str, set[str]] = {}
        for (lemma, _), entry in (*found.items(), *self._entries.items()):
            for tag, spellings in entry.forms.items():
                for form in spellings:
                    if form != lemma or tag.startswith("VERB"):
                        inflected.setdefault(form, set()).add(tag)
        for key, entry in found.items():
            frequency = self.tables.per_billion(*{own[0] for own in entry.forms.values()})
            if frequency >= _MIN_LISTED and self._is_lemma(key, inflected.get(key[0], set())):
                is_sure = self._is_attested(key[0]) or self.tables.matches("derived", key[0])
                is_sure &= key[0] in self.spelling or self._support(key[0]) >= 3
                if is_sure or self._is_in_use(entry, frequency):
                    self._add(key, entry, frequency if is_sure else 0)

    def _is_in_use(self, entry: Entry, frequency: float) -> bool:
        """A rare word spelled like a name or an abbreviation is seen in no other form."""
        counts = sorted(map(self.tables.per_billion, {own[0] for own in entry.forms.values()}))
        return frequency >= _MIN_UNATTESTED and 30 * sum(counts[:-1]) > counts[-1]

    def _is_word(self, word: str) -> bool:
        """The spelling lists have gaps, which sources that agree may fill."""
        votes = self._support(word)
        is_foreign = self.tables.per_billion(word) < 1e9 * word_frequency(word, "en")
        if word not in self.spelling:
            is_likely = votes or self.tables.matches("derived", word)
            return bool(is_likely) and not is_foreign and word not in self._misspellings
        is_doubtful = is_foreign or word.title() in self.spelling.stems
        return votes >= 2 * is_doubtful + 3 * (len(word) < 3)

    @cached_property
    def _misspellings(self) -> set[str]:
        return {grammar.without_accents(stem).lower() for stem in self.spelling.stems}

    def _is_adverb(self, word: str) -> bool:
        votes = self._votes(word)
        is_verb = (word[:-1] + "ar", "VERB") in self._entries
        return word.endswith("mente") and votes["ADV"] >= votes.total() / 2 and not is_verb

    def _nominal_classes(self, word: str) -> list[str]:
        if word in self.tables.words["only_verb_forms"]:
            return []
        if self.tables.matches("noun", word) or word in self.tables.words["never_adjectives"]:
            return ["NOUN"]
        votes = self._votes(word)
        groups = self._evidence.group_votes.get(word, Counter())
        classes = [
            pos
            for pos in ("NOUN", "ADJ")
            if votes[pos] >= max(1, _MIN_SHARE[pos] * votes.total())
            or groups[pos] >= max(1 + bool(votes), 0.3 * groups.total())
        ]
        has_ending = self.tables.matches("adjective", word) or self._decliner.has_feminine(word)
        if has_ending and (votes.total() < 3 or votes["ADJ"] >= 0.1 * votes.total()):
            return sorted({*classes, "ADJ"})
        if word in self.tables.words["adverbs"]:
            return [pos for pos in classes if votes[pos] >= max(4, 0.15 * votes.total())]
        return classes if classes or votes else ["NOUN"]

    def _is_lemma(self, key: Key, form_of: set[str]) -> bool:
        """The sources also list plurals, feminines and verb forms as if they were lemmas."""
        word, pos = key
        votes = self._votes(word)[pos]
        if not form_of or word in self.tables.words["plural_only"]:
            return True
        if votes < 4 and ("NOUN:pl" in form_of or self.tables.per_billion(word) > _COMMON):
            return False
        groups = self._evidence.group_votes.get(word, Counter())[pos]
        if pos == "ADJ":
            is_inflected = any(tag.startswith("ADJ") for tag in form_of)
            return not is_inflected and bool(votes or groups)
        if "NOUN:f.sg" in form_of:
            share = self._evidence.person_share(word)
            return share is not None and share < 0.6
        if "VERB:infinitive" in form_of:
            is_usual = votes >= 0.3 * self._votes(word).total()
            return votes >= 3 and (is_usual or self.tables.per_billion(word + "es") > 500)
        if any("participle" in tag or tag.startswith("ADJ") for tag in form_of):
            return votes >= 2 or (votes == 1 and groups >= 2)
        return bool(votes or groups)

    def _add_participles(self) -> None:
        """A participle in common use is also an adjective, so "exhausto" can become "agotado"."""
        for verb, entry in list(self._entries.items()):
            for word in entry.forms.get("VERB:participle.m.sg", [])[:1]:
                key = word, "ADJ"
                # Only the masculine singular also serves the perfect tenses.
                frequency = self.tables.per_billion(word[:-1] + "a", word + "s", word[:-1] + "as")
                is_wanted = key not in self._entries and frequency >= 2 * _MIN_UNATTESTED
                if is_wanted and (adjective := self._decliner.adjective(word)):
                    self._add(key, adjective, frequency)
                if key in self._entries:
                    self._derived[verb] = key

    def _add_adverbs(self, words: list[str]) -> None:
        for key, entry in list(self._entries.items()):
            if key[1] == "ADJ":
                adverb = entry.forms["ADJ:f.sg"][0] + "mente"
                plain = grammar.without_accents(adverb)
                adverb = plain if plain in self.spelling and adverb not in self.spelling else adverb
                frequency = self.tables.per_billion(adverb)
                if frequency >= (10 if adverb in self.spelling else _MIN_LISTED):
                    self._add((adverb, "ADV"), Entry({"ADV:": [adverb]}), 2 * frequency)
                    self._derived[key] = adverb, "ADV"
        for word in filter(self._is_adverb, words):
            if word in self.spelling and (frequency := self.tables.per_billion(word)):
                self._add((word, "ADV"), Entry({"ADV:": [word]}), 2 * frequency)
        for adverb in sorted(self.tables.words["adverbs"]):
            self._add((adverb, "ADV"), Entry({"ADV:": [adverb]}), _MIN_OFFERED)

    def _add_listed_words(self) -> None:
        """The thesaurus has new words, and nouns and adjectives that serve as one another."""
        classes: dict[str, set[str]] = {}
        for (_, pos), entry in self._entries.items():
            for form in spellings_of(entry):
                classes.setdefault(form, set()).add(pos)
        for key in sorted(self.tables.listed - self._entries.keys()):
            word, pos = key
            known, frequency = classes.get(word, set()), self.tables.per_billion(word)
            is_taken = pos in known or (known and frequency > _COMMON)
            is_word = _WORD.fullmatch(word) and word not in self.tables.words["function_words"]
            if pos in _MIN_SHARE and is_word and frequency and not is_taken:
                new = self._decliner.decline(word, pos)
                if new and (word in self.spelling or self.tables["spelling_lists_have_gaps"]):
                    self._add(key, new, frequency)

    def _add_phrases(self) -> None:
        """Those that only the sources have are read, but many are too odd to offer."""
        keys = {key for key in self.tables.listed if " " in key[0]}
        for phrase, votes in self._evidence.votes.items():
            _, *rest = phrase.split(" ")
            if 1 <= len(rest) <= 3 and phrase.islower() and votes:
                [(pos, count)] = votes.most_common(1)
                is_plain = all(self.tables.per_billion(word) > 2000 for word in rest)
                if is_plain and pos in _MIN_PHRASE_VOTES and count >= _MIN_PHRASE_VOTES[pos]:
                    keys.add((phrase, pos))
        for key in sorted(keys):
            if key[1] in _MIN_PHRASE_VOTES and (entry := self._phrase(*key)):
                is_listed = key in self.tables.listed or key in self._entries
                self._add(key, entry, _MIN_OFFERED * is_listed)

    def _phrase(self, phrase: str, pos: str) -> Entry | None:
        if not self.tables.matches(f"{pos.lower()}_phrase", phrase):
            return None
        if pos == "ADV":
            return Entry({"ADV:": [phrase]})
        head, _, rest = phrase.partition(" ")
        if (entry := self._entries.get((without_pronoun(head), pos))) is None:
            return None
        forms = {tag: [f"{form} {rest}" for form in own] for tag, own in entry.forms.items()}
        return Entry(forms, traits=entry.traits)
