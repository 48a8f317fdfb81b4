"""Princeton WordNet's synsets, and the relations that they give to any language's entries."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.packs.entries import Key, Links, new_links

Senses = dict[Key, dict[str, float]]
"""For each entry, the share of its uses that each synset, such as 02084071-n, has."""

POS_OF = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
_POINTERS = {"&": "similar", "^": "similar", "$": "similar", "@": "broader", "~": "narrower"}
_MAX_FAN_OUT = 40


@dataclass(frozen=True)
class Synset:
    words: list[str]
    pointers: list[tuple[str, str]]
    definition: str

    def linked(self, symbol: str) -> list[str]:
        return [synset for own, synset in self.pointers if own == symbol]


def synset_id(offset: str, letter: str) -> str:
    return f"{offset}-{letter.replace('s', 'a')}"


def read_synsets(sources: Path) -> dict[str, Synset]:
    synsets = {}
    for name in ("noun", "verb", "adj", "adv"):
        for line in (sources / f"corpora/wordnet/data.{name}").read_text("utf-8").splitlines():
            if line.startswith(" "):
                continue
            head, _, gloss = line.partition(" | ")
            fields = head.split()
            at = 4 + 2 * int(fields[3], 16)
            words = [re.sub(r"\(.*", "", word).replace("_", " ") for word in fields[4:at:2]]
            pointers = [
                (fields[index], synset_id(fields[index + 1], fields[index + 2]))
                for index in range(at + 1, at + 1 + 4 * int(fields[at]), 4)
            ]
            definition = gloss.partition('; "')[0].strip()
            synsets[synset_id(fields[0], fields[2])] = Synset(words, pointers, definition)
    return synsets


def read_omw(path: Path) -> Iterator[tuple[str, str]]:
    """The synset and lemma pairs of a file of the Open Multilingual Wordnet."""
    for line in path.read_text("utf-8").splitlines():
        fields = line.split("\t")
        if len(fields) == 3 and "-" in fields[0] and fields[1].endswith("lemma"):
            yield synset_id(*fields[0].split("-")), fields[2].strip().replace("_", " ")


def members_of(senses: Senses) -> dict[str, dict[Key, float]]:
    members: dict[str, dict[Key, float]] = defaultdict(dict)
    for key, shares in senses.items():
        for synset, share in shares.items():
            members[synset][key] = share
    return members


def sense_relations(senses: Senses, synsets: dict[str, Synset]) -> dict[str, Links]:
    """A link weighs more the commoner the senses at its two ends are."""
    members = members_of(senses)
    names = ("synonym", "synonym_back", "antonym", *_POINTERS.values())
    relations = {name: new_links() for name in names}
    for key, shares in senses.items():
        for own, share in shares.items():
            for other, other_share in members[own].items():
                relations["synonym"][key][other] += share
                relations["synonym_back"][key][other] += other_share
            for name, linked, closeness in _neighbours(own, synsets):
                for other, other_share in members.get(linked, {}).items():
                    relations[name][key][other] += closeness * (share * other_share) ** 0.5
    # Rare senses can be opposed where the words are, in the main, synonyms.
    for key, opposites in relations["antonym"].items():
        for other in list(opposites):
            near = sum(relations[name][key].get(other, 0) for name in ("synonym", "similar"))
            if near > opposites[other]:
                del opposites[other]
    return relations


def _neighbours(own: str, synsets: dict[str, Synset]) -> Iterator[tuple[str, str, float]]:
    synset = synsets[own]
    for symbol, name in _POINTERS.items():
        if len(linked := synset.linked(symbol)) <= _MAX_FAN_OUT:
            yield from ((name, other, 1.0) for other in linked)
    # An adjective is opposed through the head of its cluster.
    heads = [own] if synset.linked("!") else synset.linked("&")
    for opposite in _all_linked(heads, "!", synsets):
        yield "antonym", opposite, 1.0
        yield from (("antonym", other, 0.5) for other in synsets[opposite].linked("&"))
    if own not in heads and len(cluster := _all_linked(heads, "&", synsets)) <= _MAX_FAN_OUT:
        yield from (("similar", other, 0.25) for other in cluster if other != own)


def _all_linked(starts: Collection[str], symbol: str, synsets: dict[str, Synset]) -> list[str]:
    return [linked for start in starts for linked in synsets[start].linked(symbol)]
