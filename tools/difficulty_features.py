"""What the difficulty models know of each word. The same in every language."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import regex
from wordfreq import top_n_list, zipf_frequency

from lexsub_engine.languages import Language
from lexsub_engine.lexicon import WORD_CLASSES, Floats, Lexicon
from lexsub_engine.models import store
from lexsub_engine.models.checkpoint import Checkpoint
from lexsub_engine.stages.features import unit
from lexsub_engine.words import WORD, normalise

_FREQUENT = 50_000
_SYLLABLE = regex.compile("[aeiouyáéíóúàâêôãõü]+")
_PREFIX = regex.compile("^(?:un|in|im|re|dis|des|mis|non|over)")
_ENDINGS = ("", "a", "e", "o", "r", "y")
_MIN_STEM, _MAX_SUFFIX = 4, 6


@dataclass(frozen=True)
class Words:
    """A row for each entry of the lexicon, and then for each frequent word that it lacks."""

    lexicon: Lexicon
    unlisted: dict[str, int]
    zipf: Floats
    shape: Floats
    links: Floats
    meaning: Floats
    """The pack's vector, and the masked model's input embedding, which also tells register."""

    def row(self, word: str) -> int | None:
        form = self.lexicon.commonest_reading(word := normalise(word))
        return self.unlisted.get(word) if form is None else int(self.lexicon.form_entry[form])

    def lemma_row(self, lemma: str) -> int | None:
        """For "abandoned" the adjective, where `row` gives the verb."""
        if len(entries := self.lexicon.entries(lemma)):
            return int(entries[self.lexicon.entry_zipf[entries].argmax()])
        return self.unlisted.get(lemma)


def describe(language: Language) -> Words:
    lexicon = Lexicon(language.pack)
    entries = np.arange(len(lexicon.entry_class))
    frequent = set(map(normalise, top_n_list(language.code, _FREQUENT)))
    unlisted = sorted(w for w in frequent if WORD.fullmatch(w) and not len(lexicon.readings(w)))
    words = [*map(lexicon.lemma, entries.tolist()), *unlisted]

    def padded(of_entries: Floats) -> Floats:
        return np.pad(of_entries, [(0, len(unlisted)), (0, 0)])

    store.prepare(language.code)
    checkpoint = Checkpoint(store.snapshot(language.masked_model))
    pieces = checkpoint.pieces(words)
    as_names = checkpoint.pieces([word.capitalize() for word in words])
    for row in range(len(entries), len(words)):
        pieces[row] = min(pieces[row], as_names[row], key=len)
    embeddings = np.stack([checkpoint.embeddings[own].mean(axis=0) for own in pieces])

    spelled = np.array([zipf_frequency(word, language.code) for word in words])
    zipf = np.append(lexicon.entry_zipf, spelled[len(entries) :])
    lemma_zipf = np.append(lexicon.lemma_zipf, spelled[len(entries) :])
    known = dict(zip(words, lexicon.lemma_zipf.tolist(), strict=False))
    stem_zipf = np.array([_stem_zipf(word, known) for word in words])
    shape = [
        zipf,
        lemma_zipf,
        spelled,
        np.maximum(stem_zipf - lemma_zipf, 0),
        stem_zipf > 0,
        [len(word) for word in words],
        [len(_SYLLABLE.findall(word)) for word in words],
        [" " in word for word in words],
        # A tokenizer numbers its pieces from the commonest.
        np.log([[len(own), max(own), own[0] + 1] for own in pieces]),
        [len(own) for own in as_names],
        padded(np.log1p(lexicon.entry_senses[:, None], dtype=np.float32)),
        padded(np.eye(len(WORD_CLASSES))[lexicon.entry_class]),
        np.arange(len(words)) >= len(entries),
    ]
    return Words(
        lexicon,
        {word: row for row, word in enumerate(unlisted, len(entries))},
        zipf,
        np.column_stack(shape),
        padded(_links(lexicon)),
        np.hstack([padded(lexicon.vectors(entries)), unit(embeddings - embeddings.mean(axis=0))]),
    )


def _stem_zipf(word: str, known: dict[str, float]) -> float:
    """A rare word is easy if it is made from a common one, as "worsen" is."""
    stems = {
        base[:length] + ending
        for base in (word, _PREFIX.sub("", word))
        for length, ending in product(
            range(max(_MIN_STEM, len(base) - _MAX_SUFFIX), len(base) + 1), _ENDINGS
        )
    }
    return max((known.get(stem, 0) for stem in stems - {word}), default=0)


def _links(lexicon: Lexicon) -> Floats:
    """Plain words are those that others are explained by."""
    count, zipf = len(lexicon.entry_class), lexicon.entry_zipf
    columns = []
    for relation in lexicon.relations.values():
        sources, destinations, weights = relation.links(np.arange(count))
        outward, inward = (np.bincount(ends, weights, count) for ends in (sources, destinations))
        gain = np.bincount(sources, weights * (zipf[destinations] - zipf[sources]), count)
        columns += [np.log1p(outward), np.log1p(inward), gain / (outward + 0.3)]
    return np.column_stack(columns)
