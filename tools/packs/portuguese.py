"""The Portuguese pack's entries. Its rules and word lists are in lists/pt-*.toml."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wordfreq import word_frequency

from tools.packs.entries import Entry, Key, Sources
from tools.packs.romance import Reader
from tools.packs.romance_labels import spellings_of

_BRAZILIAN, _EUROPEAN = 1, 2


def read(sources: Path) -> Sources:
    reader = Reader(sources, "pt")
    read = reader.read()
    entries = read.entries
    marks = {key: _BRAZILIAN for key in entries if _is_only_brazilian(key[0], reader)}
    for brazilian, european in _spelling_pairs(reader, entries):
        # The 1990 agreement dropped silent consonants in Portugal, where Brazil had long done so.
        is_outdated = len(brazilian[0]) > len(european[0]) and (
            reader.tables.per_billion(brazilian[0]) < reader.tables.per_billion(european[0])
        )
        if is_outdated:
            entries[brazilian].spelling = european[0]
            entries[brazilian].offered = False
            marks[brazilian] = _EUROPEAN
        else:
            entries[european].spelling = brazilian[0]
            marks |= {brazilian: _BRAZILIAN, european: _EUROPEAN}
    for name, variety in (("brazilian", _BRAZILIAN), ("european", _EUROPEAN)):
        marks |= {key: variety for key in entries if key[0] in reader.tables.words[name]}
    read.varieties = _marked_forms(marks, entries)
    return read


def _marked_forms(marks: dict[Key, int], entries: dict[Key, Entry]) -> dict[str, int]:
    """Not those that other words share: both countries have "acesso", and one has "acessar"."""
    lemmas = {lemma: variety for (lemma, _), variety in marks.items()}
    found: dict[str, set[int]] = defaultdict(set)
    for (lemma, pos), entry in entries.items():
        # A participle goes with its verb.
        is_participle = pos == "ADJ" and lemma.endswith(("ado", "ido"))
        for form in spellings_of(entry) if lemma in lemmas or not is_participle else ():
            found[form].add(lemmas.get(lemma, 0))
    return {form: max(own) for form, own in found.items() if len(own) == 1 and any(own)} | lemmas


def _is_only_brazilian(lemma: str, reader: Reader) -> bool:
    """Whether Portugal's list lacks a word. It also lacks names, loans and adverbs."""
    _, portugal = reader.spelling.lists
    if not lemma.isalpha() or lemma in portugal or lemma.removesuffix("mente") in portugal:
        return False
    is_loan = reader.tables.per_billion(lemma) < 3e9 * word_frequency(lemma, "en")
    return not is_loan and lemma.title() not in reader.spelling.stems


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
