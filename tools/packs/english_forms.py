"""English inflection: LemmInflect's forms, less those that writers don't use."""

import re

import lemminflect
from wordfreq import zipf_frequency

from tools.packs.entries import Entry, Key, read_list

_PENN_TAGS = {
    "NOUN": {"singular": "NN", "plural": "NNS"},
    "VERB": {
        "base": "VB",
        "third": "VBZ",
        "past": "VBD",
        "participle": "VBN",
        "gerund": "VBG",
    },
    "ADJ": {"positive": "JJ", "comparative": "JJR", "superlative": "JJS"},
    "ADV": {"positive": "RB", "comparative": "RBR", "superlative": "RBS"},
}
_DEGREE_WORDS = {"comparative": "more", "superlative": "most"}
_SAME_IN_PLURAL = frozenset(read_list("en-same-in-plural.txt"))
_PLURAL_ONLY = frozenset(read_list("en-plural-only.txt"))
_SEVERAL_SYLLABLES = re.compile(r"[aeiouy][^aeiouy]+(?:[aiouy]|e.|le$)|[aeiou]al$|iet")
_SINGULAR_ENDING = re.compile(r"(?:ss|us|is|ics|news|lens|gas|a)$")
# Tagged this often, a compared adverb is a word of its own, as "later" is.
_OWN_WORD_COUNT = 40


def inflections(lemma: str, pos: str, known: set[str]) -> dict[str, list[str]]:
    """A phrase inflects its head: a verb's first word, a noun's last before any preposition."""
    pattern = r"()(\S*?\w+)( .*|$)" if pos == "VERB" else r"(.*?)(\w+)( (?:of|in|for|to) .*|$)"
    parts = re.fullmatch(pattern, lemma)
    assert parts is not None
    before, head, after = parts.groups()
    forms = {}
    for index, (name, penn) in enumerate(_PENN_TAGS[pos].items()):
        if index == 0:
            spellings = [lemma]
        elif name in _DEGREE_WORDS:
            listed = lemminflect.getInflection(lemma, penn, inflect_oov=False)
            spellings = [form for form in listed if _is_usual_degree(form, lemma, known)]
            if not spellings and lemma.isalpha() and _SEVERAL_SYLLABLES.search(lemma):
                spellings = [f"{_DEGREE_WORDS[name]} {lemma}"]
        else:
            spellings = [before + form + after for form in lemminflect.getInflection(head, penn)]
        if name == "plural" and lemma in _SAME_IN_PLURAL:
            spellings = [lemma, *spellings]
        elif name == "plural":
            spellings = [form for form in spellings if form != lemma]
        forms[f"{pos}:{name}"] = spellings
    return forms


def _is_usual_degree(form: str, lemma: str, known: set[str]) -> bool:
    zipf = zipf_frequency(form, "en")
    return form != lemma and form in known and zipf >= max(1, zipf_frequency(lemma, "en") - 3)


def doubtful_forms(lemma: str, entry: Entry, common: set[str]) -> set[str]:
    """Forms that the rules allow and writers don't use, such as "informations"."""
    if lemma.split()[0] == "be":  # It agrees in person and number, which no tag records.
        return {form for spellings in entry.forms.values() for form in spellings}
    doubtful = set()
    for tag, spellings in entry.forms.items():
        for form in spellings:
            if form != lemma and form.isalpha():
                rarity = zipf_frequency(lemma, "en") - zipf_frequency(form, "en")
                if form not in common or (tag == "NOUN:plural" and rarity > 2.3):
                    doubtful.add(form)
    return doubtful


def settle_inflected_lemmas(entries: dict[Key, Entry]) -> None:
    """WordNet lists "men" and "larger" as lemmas, though they are not singular or positive."""
    inflected = {
        (form, pos)
        for (lemma, pos), entry in entries.items()
        for spellings in entry.forms.values()
        for form in spellings
        if form != lemma and pos != "VERB"
    }
    for key, entry in list(entries.items()):
        lemma, pos = key
        if pos == "NOUN":
            is_plural = key in inflected and not _SINGULAR_ENDING.search(lemma)
            if lemma in _PLURAL_ONLY or (is_plural and lemma not in _SAME_IN_PLURAL):
                entry.forms = {"NOUN:plural": [lemma]}
        elif key in inflected and (pos == "ADJ" or entry.weight < _OWN_WORD_COUNT):
            del entries[key]
