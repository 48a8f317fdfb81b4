"""The English pack's entries: WordNet's words, inflected by LemmInflect, checked against SCOWL."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import combinations
from pathlib import Path

import lemminflect
from wordfreq import zipf_frequency

from lexsub_engine.languages.english import VOWEL_SOUND, English
from lexsub_engine.lexicon import GUARDED
from lexsub_engine.types import POS_TAGS
from tools.packs import english_forms, translations, wordnet
from tools.packs.entries import Entry, Key, Links, Sources, function_words, new_links, read_list
from tools.packs.listed import listed_phrases

_SHAPE = re.compile(r"[a-zéïç]{2,}(?:[ -][a-z]+){0,4}|a(?: [a-z]+){1,3}")
_RESPELLINGS = (
    (r"[ -]", ""),
    (r"(?<=\w\w)our", "or"),
    (r"(?<=\w\w[iy])s(?=e|ation|ing|abl)", "z"),
    (r"(?<=[bt])re\b", "er"),
    (r"[ao]e", "e"),
    (r"ence\b", "ense"),
    (r"ogue\b", "og"),
    (r"ll", "l"),
    (r"ical\b", "ic"),
    (r"(?<=ward)s\b", ""),
)
_NEGATIONS = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "anti", "anti-", "mis", "de")
_OFFENSIVE_USAGE = ("obscenity", "ethnic slur", "disparagement")
_MIN_OFFERED_ZIPF = 1.8
_LISTED_PHRASE_COUNT = 5
# SCOWL's sizes: 60 is a spelling checker's, 70 a large dictionary's.
_COMMON_SIZE, _LARGE_SIZE = 60, 70


def read(sources: Path) -> Sources:
    synsets = wordnet.read_synsets(sources)
    known = _scowl(sources, "*-words", _LARGE_SIZE)
    common = _scowl(sources, "*-words", _COMMON_SIZE)
    counts = _sense_counts(sources, synsets)
    for word in sorted(common):
        for pos, lemmas in lemminflect.getAllLemmas(word).items():
            if pos in POS_TAGS and lemmas == (word,) and zipf_frequency(word, "en") >= 1.5:
                counts.setdefault((word, pos), {})
    listings = translations.headwords(sources, "eng")
    in_wordnet = {lemma for lemma, _ in counts}
    additions = {
        key
        for key, dictionaries in listings.items()
        if key[0] not in in_wordnet and _is_worth_adding(key, dictionaries)
    }
    counts |= {key: {} for key in sorted(additions)}
    phrases = {key for key in listed_phrases("en") if _SHAPE.fullmatch(key[0])}
    counts |= {key: {} for key in sorted(phrases - counts.keys())}
    additions -= phrases
    known |= {lemma for lemma, _ in additions}
    grammar = read_list("en-function-words.txt")
    pure_grammar = {word for word in grammar if not word.endswith("+")}
    counts = {
        key: own
        for key, own in counts.items()
        if key in phrases
        or (key[0] not in pure_grammar and _is_worth_listing(key, sum(own.values()), known))
    }
    senses = {
        key: {synset: count / sum(own.values()) for synset, count in own.items()}
        for key, own in counts.items()
    }
    sounds = _pronunciations(sources)
    offensive = _offensive(senses, synsets)
    guarded = set(read_list("en-guarded.txt"))
    entries = {}
    for key, own in counts.items():
        lemma, pos = key
        entries[key] = entry = Entry(
            english_forms.inflections(lemma, pos, known),
            weight=0.3 + sum(own.values()) + _LISTED_PHRASE_COUNT * (key in phrases),
            senses=len(own),
            traits=VOWEL_SOUND * _begins_with_vowel(lemma, sounds) + GUARDED * (lemma in guarded),
            offensive=lemma in offensive,
        )
        entry.offered = zipf_frequency(lemma, "en") >= _MIN_OFFERED_ZIPF and (
            lemma in common or (not lemma.isalpha() and (key not in additions or listings[key] > 2))
        )
        entry.withheld = english_forms.doubtful_forms(lemma, entry, common)
    _join_spellings(entries, senses, sounds)
    english_forms.settle_inflected_lemmas(entries)
    senses = {key: senses[key] for key in entries}
    relations = wordnet.sense_relations(senses, synsets)
    relations["gloss"] = _gloss_links(senses, synsets, entries)
    relations["translation"] = translations.dictionary_links(sources, "eng", entries)
    relations["colexified"] = translations.colexified_links(sources, "eng", senses)
    relations["thesaurus"] = _adverb_links(relations, entries)
    _add_negations(relations, entries)
    entries |= function_words((word.rstrip("+") for word in grammar), weight=1000)
    _add_usual_frames(entries)
    names = _scowl(sources, "*-upper", _COMMON_SIZE) | _scowl(sources, "*-proper-names", 50)
    american = _scowl(sources, "american-words", _LARGE_SIZE)
    british = _scowl(sources, "british-words", _LARGE_SIZE)
    varieties = dict.fromkeys(american - british, 1) | dict.fromkeys(british - american, 2)
    return Sources(entries, relations, names, varieties)


def _scowl(sources: Path, kind: str, size: int) -> set[str]:
    paths = sources.glob(f"debian/usr/share/dict/scowl/{kind}.*")
    wanted = (path for path in paths if int(path.suffix[1:]) <= size)
    return {word for path in wanted for word in path.read_text("utf-8").split() if word.isalpha()}


def _sense_counts(sources: Path, synsets: dict[str, wordnet.Synset]) -> dict[Key, dict[str, float]]:
    """How often each sense was tagged in WordNet's corpus, smoothed by its rank."""
    counts: dict[Key, dict[str, float]] = defaultdict(dict)
    for line in (sources / "corpora/wordnet/index.sense").read_text("utf-8").splitlines():
        sense_key, offset, rank, count = line.split()
        lemma, _, rest = sense_key.replace("_", " ").partition("%")
        letter = "nvars"[int(rest[0]) - 1]
        synset = wordnet.synset_id(offset, letter)
        if lemma in synsets[synset].words:
            counts[lemma, wordnet.POS_OF[letter]][synset] = int(count) + 1 / int(rank)
    return counts


def _is_worth_adding(key: Key, dictionaries: int) -> bool:
    """Wiktionary has newer words and more phrases than WordNet, and far more oddities."""
    lemma, pos = key
    if re.search(r"\b(?:one|oneself|someone|somebody|something)\b", lemma):
        return False
    if lemma.isalpha():
        return zipf_frequency(lemma, "en") >= 2
    return pos != "NOUN" and dictionaries > 1 and lemma.count(" ") < 3


def _is_worth_listing(key: Key, count: float, known: set[str]) -> bool:
    lemma, pos = key
    if not _SHAPE.fullmatch(lemma):
        return False
    if lemma.isalpha():
        zipf = zipf_frequency(lemma, "en")
        return lemma in known and (zipf >= 1.3 or pos == "VERB")
    if pos == "NOUN":
        return count >= 2 or ("-" in lemma and zipf_frequency(lemma.replace("-", ""), "en") > 1.5)
    return all(zipf_frequency(part, "en") >= 3 for part in re.split("[ -]", lemma))


def _pronunciations(sources: Path) -> dict[str, list[str]]:
    sounds: dict[str, list[str]] = {}
    for line in (sources / "corpora/cmudict/cmudict").read_text("utf-8").splitlines():
        word, _, *phones = line.split()
        sounds.setdefault(word.lower(), phones)
    return sounds


def _begins_with_vowel(lemma: str, sounds: dict[str, list[str]]) -> bool:
    first = re.split("[ -]", lemma)[0]
    if first in sounds:
        return sounds[first][0][0] in "AEIOU"
    if re.match(r"hour|honou?r|honest|heir|un[aeou]|uni[mnd]", first):
        return True
    return first[0] in "aeiou" and not re.match(r"eu|ewe|onc?e|u[^aeiou][aeiou]", first)


def _offensive(senses: wordnet.Senses, synsets: dict[str, wordnet.Synset]) -> set[str]:
    listed = set(read_list("en-offensive.txt"))
    marked = {
        own
        for own, synset in synsets.items()
        if any(set(synsets[usage].words) & set(_OFFENSIVE_USAGE) for usage in synset.linked(";u"))
    }
    return {
        lemma
        for (lemma, _), shares in senses.items()
        if listed & {lemma, *re.split("[ -]", lemma)}
        or sum(share for synset, share in shares.items() if synset in marked) > 0.5
    }


def _join_spellings(
    entries: dict[Key, Entry], senses: wordnet.Senses, sounds: dict[str, list[str]]
) -> None:
    def respelled(lemma: str) -> str:
        for pattern, replacement in _RESPELLINGS:
            lemma = re.sub(pattern, replacement, lemma)
        return lemma

    for (lemma, pos), entry in entries.items():
        if lemma.endswith(" upon") and (plain := lemma.removesuffix("upon") + "on", pos) in entries:
            entry.spelling, entry.offered = plain, False
    for members in wordnet.members_of(senses).values():
        for first, second in combinations(sorted(members), 2):
            one, other = first[0], second[0]
            if (
                respelled(one) == respelled(other)
                or sounds.get(one, [one]) == sounds.get(other)
                or (
                    (one + other).isalpha()
                    and senses[first].keys() == senses[second].keys()
                    and SequenceMatcher(None, one, other).ratio() >= 0.85
                )
            ):
                entries[second].spelling = entries[first].spelling or one


def _gloss_links(
    senses: wordnet.Senses, synsets: dict[str, wordnet.Synset], entries: dict[Key, Entry]
) -> Links:
    """A definition often opens with a plainer word for the same thing."""
    links = new_links()
    for key, shares in senses.items():
        for synset, share in shares.items():
            for clause in re.sub(r"\(.*?\)", "", synsets[synset].definition).split(";"):
                words = [(word, key[1]) for word in re.findall(r"[a-z-]+", clause)]
                for rank, other in enumerate([word for word in words if word in entries][:3]):
                    if _main_pos(other, entries):
                        links[key][other] += share**0.5 / (1 + rank + len(words) / 8)
    return links


def _main_pos(key: Key, entries: dict[Key, Entry]) -> bool:
    weights = [entries[key[0], pos].weight for pos in POS_TAGS if (key[0], pos) in entries]
    return entries[key].weight >= 0.25 * sum(weights)


def _adverb_links(relations: dict[str, Links], entries: dict[Key, Entry]) -> Links:
    """WordNet hardly links adverbs, so they take over their adjectives' links."""

    def adverb(key: Key) -> Key | None:
        lemma, pos = key
        stems = (lemma + "ly", lemma[:-1] + "ily", lemma[:-1] + "y", lemma + "ally")
        found = ((stem, "ADV") for stem in stems if stem.endswith("ly") and pos == "ADJ")
        return next((key for key in found if key in entries), None)

    links = new_links()
    for name in ("synonym", "similar", "translation", "antonym"):
        into = relations["antonym"] if name == "antonym" else links
        for key, others in list(relations[name].items()):
            if source := adverb(key):
                for other, weight in others.items():
                    if destination := adverb(other):
                        into[source][destination] += weight / 2
    return links


def _add_usual_frames(entries: dict[Key, Entry]) -> None:
    """What a word takes unless the valency list says otherwise."""
    for (lemma, pos), entry in entries.items():
        if pos == "NOUN":
            forms = {form for tag, own in entry.forms.items() if "plural" in tag for form in own}
            entry.frames = {"count"} if forms - entry.withheld else {"mass"}
        elif pos == "ADJ":
            entry.frames = {"-"}
        elif pos == "VERB" and lemma.rpartition(" ")[2] in English.prepositions:
            entry.frames = {"+", "ing"}


def _add_negations(relations: dict[str, Links], entries: dict[Key, Entry]) -> None:
    for lemma, pos in entries:
        negated = [prefix + lemma for prefix in _NEGATIONS] + [re.sub("ful", "less", lemma)]
        for other in ((word, pos) for word in negated if word != lemma):
            # Flammable and inflammable share a synset.
            if other in entries and other not in relations["synonym"][lemma, pos]:
                relations["antonym"][lemma, pos][other] = 1
                relations["antonym"][other][lemma, pos] = 1
