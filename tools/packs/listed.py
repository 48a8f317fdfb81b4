"""Adds the project's model-labelled lists to what a language's sources give."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product

from lexsub_engine.lexicon import FUNCTION_WORD
from tools.packs.entries import (
    LISTS,
    Key,
    Links,
    Sources,
    function_words,
    new_links,
    read_lines,
    read_list,
    words_of,
)

_LINKING_WORD_COUNT = 1000


def listed_phrases(lang: str) -> set[Key]:
    """The phrases that the short thesaurus's phrase files name."""
    return {
        (word, pos)
        for pos, head, rest in _headed_lines(f"{lang}-synonyms", "*-phrases*")
        for word in (head, *words_of(rest))
        if " " in word
    }


def add_lists(sources: Sources, lang: str) -> None:
    _add_linking_words(sources, lang)
    _add_opposites(sources, lang)
    _add_thesauri(sources, lang)
    _add_frames(sources, lang)
    for phrase, _, pos in (item.partition("/") for item in read_list(f"{lang}-fixed.txt")):
        if entry := sources.entries.get((phrase, pos)):
            entry.fixed = True


def _headed_lines(folder: str, pattern: str = "*") -> Iterator[tuple[str, str, str]]:
    """Each line's part of speech, which its file's name gives, its headword and the rest."""
    for path in sorted((LISTS / folder).glob(f"{pattern}.txt")):
        for line in filter(str.strip, read_lines(path)):
            head, _, rest = line.strip().partition(" ")
            yield path.stem.partition("-")[0], words_of(head)[0], rest


def _add_linking_words(sources: Sources, lang: str) -> None:
    for _, head, rest in _headed_lines(f"{lang}-synonyms", f"{FUNCTION_WORD}-*"):
        for key, new in function_words([head, *words_of(rest)], _LINKING_WORD_COUNT).items():
            entry = sources.entries.setdefault(key, new)
            entry.offered = True
            entry.fixed |= key[0] == head and " " in head


def _add_opposites(sources: Sources, lang: str) -> None:
    """Wordnets lack most converses and many opposites, such as "landlord" and "tenant"."""
    for line in read_lines(f"{lang}-opposites.txt"):
        pos, _, sides = line.partition(" ")
        for side, other_side in permutations(map(words_of, sides.split("|")), 2):
            for key, other in product(product(side, [pos]), product(other_side, [pos])):
                sources.relations["antonym"].setdefault(key, {})[other] = 1


def _add_frames(sources: Sources, lang: str) -> None:
    for pos, head, rest in _headed_lines(f"{lang}-frames"):
        if entry := sources.entries.get((head, pos)):
            entry.frames = set(rest.replace("upon", "on").split()) | (entry.frames & {"-"})

    for (_, pos), entry in sources.entries.items():
        if not entry.frames and (other := sources.entries.get((entry.spelling or "", pos))):
            entry.frames = other.frames


def _weight(sense_rank: int, rank: int) -> float:
    return 0.7**sense_rank / (1 + 0.6 * rank)


def _add_thesauri(sources: Sources, lang: str) -> None:
    """The short one covers most words; the full one, common words and their traps.

    Unlike a wordnet, both put the likeliest word first. The links of `sense` weigh the same for
    the words of one sense.
    """
    spellings = defaultdict(list)
    for key, entry in sources.entries.items():
        spellings[entry.spelling or key[0], key[1]].append(key)
    alike = {key: group for group in spellings.values() for key in group}
    links: dict[str, Links] = defaultdict(new_links)

    def link(name: str, pos: str, head: str, word: str, weight: float) -> None:
        for key, other in product(alike.get((head, pos), ()), alike.get((word, pos), ())):
            links[name][key][other] = max(links[name][key][other], weight)

    for folder, name in (("synonyms", "listed"), ("substitutes", "substitute")):
        for pos, head, rest in _headed_lines(f"{lang}-{folder}"):
            senses, _, traps = rest.partition("!")
            for key in alike.get((head, pos), ()) if name == "substitute" else ():
                links["sense"].pop(key, None)
            for sense_rank, sense in enumerate(senses.split("|")):
                true, _, loose = map(words_of, sense.partition("~"))
                for rank, word in enumerate(true):
                    weight = _weight(sense_rank, rank)
                    link(name, pos, head, word, weight)
                    link(f"{name}_back", pos, word, head, weight)
                for rank, word in enumerate(loose):
                    link("loose", pos, head, word, _weight(sense_rank, rank))
                for word in true + loose:
                    link("sense", pos, head, word, 1 / (1 + sense_rank))
            for word in words_of(traps):
                link("trap", pos, head, word, 1)
                link("trap", pos, word, head, 0.5)
    sources.relations |= links
