"""The Portuguese pack's entries. Its rules and word lists are in lists/pt-tables.toml."""

from collections.abc import Iterator
from pathlib import Path

from tools.packs.entries import Entry, Key, Sources
from tools.packs.romance import Reader

_BRAZILIAN, _EUROPEAN = 1, 2


def read(sources: Path) -> Sources:
    reader = Reader(sources, "pt")
    read = reader.read()
    varieties: dict[str, int] = {}
    for brazilian, european in _spelling_pairs(reader, read.entries):
        # The 1990 agreement dropped silent consonants in Portugal, where Brazil had long done so.
        is_outdated = len(brazilian[0]) > len(european[0]) and (
            reader.tables.per_billion(brazilian[0]) < reader.tables.per_billion(european[0])
        )
        if is_outdated:
            read.entries[brazilian].spelling = european[0]
            read.entries[brazilian].offered = False
            varieties |= dict.fromkeys(_spellings(read.entries[brazilian]), _EUROPEAN)
            continue
        read.entries[european].spelling = brazilian[0]
        one, other = _spellings(read.entries[brazilian]), _spellings(read.entries[european])
        varieties |= dict.fromkeys(one - other, _BRAZILIAN) | dict.fromkeys(other - one, _EUROPEAN)
    for name, variety in (("brazilian", _BRAZILIAN), ("european", _EUROPEAN)):
        for (lemma, _), entry in read.entries.items():
            if lemma in reader.tables.words[name]:
                varieties |= dict.fromkeys(_spellings(entry), variety)
    read.varieties = varieties
    return read


def _spelling_pairs(reader: Reader, entries: dict[Key, Entry]) -> Iterator[tuple[Key, Key]]:
    brazil, portugal = reader.spelling.lists
    for lemma, pos in entries:
        listed = reader.tables["european_spellings"].get(lemma)
        if listed and (listed, pos) in entries:
            yield (lemma, pos), (listed, pos)
        for other in reader.tables.rewritten("european", lemma):
            # Both countries have "apto" and "ato", which are two words.
            is_pair = (other, pos) in entries and (lemma not in portugal or other not in brazil)
            if is_pair and lemma in brazil and other in portugal:
                yield (lemma, pos), (other, pos)


def _spellings(entry: Entry) -> set[str]:
    return {form for spellings in entry.forms.values() for form in spellings}
