"""What the wordnets, dictionaries and thesaurus say of a Romance language's words."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from tools.packs import translations, wordnet
from tools.packs.entries import Key
from tools.packs.hunspell import Spelling
from tools.packs.romance_tables import Tables

Group = tuple[str, ...]
"""Synonyms from a thesaurus, with their headword first."""

_PERSON = "00007846-n"
_CATEGORIES = {"nc": ["NOUN"], "adj": ["ADJ"], "a_nc": ["ADJ", "NOUN"], "v": ["VERB"]}
_PRONOMINAL = re.compile(r"^(\S+[aeiío]r)-?se$")
_REMARK = re.compile(r" ?\(.*?\)")
_UNWANTED = re.compile(r"\((?:Ant|vulg)")


def without_pronoun(lemma: str) -> str:
    """A phrase keeps its own: "darse cuenta" is not "dar cuenta"."""
    return _PRONOMINAL.sub(r"\1", lemma)


class Evidence:
    def __init__(self, sources: Path, tables: Tables, spelling: Spelling) -> None:
        self.synsets = wordnet.read_synsets(sources)
        self.votes: dict[str, Counter[str]] = defaultdict(Counter)
        """For each word, how many sources give it each part of speech."""
        self.pivots: translations.Pivots = defaultdict(dict)
        self.senses = self._read_wordnets(sources, tables)
        self._read_dictionaries(sources, tables["iso3"])
        for stem in spelling.stems:
            for note in spelling.notes(stem):
                if category := re.match(r"\[[^$]*CAT=(\w+)", note):
                    classes = _CATEGORIES.get(category[1], [])
                    self.votes[stem].update(classes[:1] * 2 + classes[1:])
        self.groups = read_thesaurus(sources, tables["thesaurus"])
        self.group_votes: dict[str, Counter[str]] = defaultdict(Counter)
        """For each word, how many of its thesaurus groups are of each part of speech."""
        for group in self.groups:
            for pos in self.classes_of(group)[:1]:
                for word in group:
                    self.group_votes[word][pos] += 1
        self._people = self._descendants(_PERSON)

    def classes_of(self, group: Group) -> list[str]:
        """The parts of speech of a thesaurus group, the commonest among its members first."""
        shares: dict[str, float] = defaultdict(float)
        for votes in (self.votes[word] for word in group if word in self.votes):
            for pos, count in votes.items():
                shares[pos] += count / (votes.total() + 1)
        usual = [pos for pos in shares if shares[pos] >= 0.25 * sum(shares.values())]
        return sorted(usual, key=lambda pos: -shares[pos])

    def person_share(self, noun: str) -> float | None:
        """How much of a noun's use means a person. None where no wordnet has it."""
        shares = self.senses.get((noun, "NOUN"))
        return sum(shares[own] for own in shares if own in self._people) if shares else None

    def _vote(self, word: str, pos: str) -> Key:
        lemma = without_pronoun(word) if pos == "VERB" else word
        self.votes[lemma][pos] += 1
        return lemma, pos

    def _read_wordnets(self, sources: Path, tables: Tables) -> wordnet.Senses:
        """A sense weighs more where both wordnets have it, and where it is common in English."""
        uses: Counter[str] = Counter()
        for line in (sources / "corpora/wordnet/index.sense").read_text("utf-8").splitlines():
            sense_key, offset, rank, count = line.split()
            letter = "nvars"[int(sense_key.partition("%")[2][0]) - 1]
            uses[wordnet.synset_id(offset, letter)] += int(count) + (rank == "1")
        support: dict[Key, Counter[str]] = defaultdict(Counter)
        for name in tables["wordnets"]:
            for synset, word in wordnet.read_omw(sources / "corpora" / name):
                if synset in self.synsets:
                    support[self._vote(word, wordnet.POS_OF[synset[-1]])][synset] += 1
        senses = {}
        for key, own in support.items():
            weights = {synset: n**1.5 * (1 + uses[synset]) ** 0.4 for synset, n in own.items()}
            senses[key] = {synset: w / sum(weights.values()) for synset, w in weights.items()}
        return senses

    def _read_dictionaries(self, sources: Path, iso3: str) -> None:
        for source, destination, text in translations.dictionaries(sources, iso3):
            for head, pos, translation, weight in translations.translations_in(text):
                own, pivot = translation, (source, head)
                if source == iso3:
                    own, pivot = head, (destination, translation)
                self.pivots[pivot].setdefault(self._vote(own, pos), weight)

    def _descendants(self, synset: str) -> set[str]:
        below = map(self._descendants, self.synsets[synset].linked("~"))
        return {synset}.union(*below)


def read_thesaurus(sources: Path, name: str) -> list[Group]:
    """A MyThes file repeats a group of synonyms under each member."""
    path = sources / "debian/usr/share/mythes" / name
    encoding, _, body = path.read_bytes().partition(b"\n")
    groups: dict[frozenset[str], Group] = {}
    listed_under = ""
    for line in body.decode(encoding.decode().strip()).splitlines():
        label, *members = line.split("|")
        if len(members) == 1 and members[0].isdigit():
            listed_under = label
            continue
        wanted = [word for word in (*members, listed_under) if not _UNWANTED.search(word)]
        words = [without_pronoun(_REMARK.sub("", word).strip()) for word in wanted]
        groups.setdefault(frozenset(words), tuple(dict.fromkeys(words)))
    return list(groups.values())
