"""Compiles a language's entries into the arrays that lexsub_engine.lexicon reads."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer
from wordfreq import word_frequency

from lexsub_engine import lexicon
from lexsub_engine.languages import Language
from lexsub_engine.models.catalog import TOKENIZER_FILE
from tools.packs import vectors
from tools.packs.entries import Key, Links, Sources

Arrays = dict[str, NDArray[Any]]

_UNSEEN = 3e-9
_MAX_LINKS = {"antonym": 250, "sense": 250, "trap": 250}
_DEFAULT_MAX_LINKS = 40


def compile_pack(sources: Sources, language: Language, cache: Path) -> Arrays:
    keys = sorted(
        (key for key in sources.entries if len(key[0].encode()) <= lexicon.MAX_FORM_BYTES),
        key=lambda key: (key[0].encode(), key[1]),
    )
    entries = [sources.entries[key] for key in keys]
    lemmas, lemma_of = np.unique([lemma for lemma, _ in keys], return_inverse=True)
    pack = _forms(sources, keys)
    texts = [text.decode() for text in pack["forms"]]
    frequencies = _share_out(pack, texts, np.array([e.weight for e in entries]), language.code)
    entry_frequencies = np.bincount(pack["form_entry"], frequencies, len(keys))
    pack |= _pieces(texts, frequencies, sources.names, language)
    spellings = [entry.spelling or lemma for entry, (lemma, _) in zip(entries, keys, strict=True)]
    frames, entry_frames = np.unique(
        [" ".join(sorted(entry.frames)) for entry in entries], return_inverse=True
    )
    model = language.sentence_model
    pack |= {
        "lemmas": _encoded([lemma for lemma, _ in keys]),
        "entry_class": np.array([lexicon.WORD_CLASSES.index(pos) for _, pos in keys], np.uint8),
        "entry_zipf": _zipf(entry_frequencies),
        "lemma_zipf": _zipf(np.bincount(lemma_of, entry_frequencies)[lemma_of]),
        "entry_senses": np.array([min(entry.senses, 255) for entry in entries], np.uint8),
        "entry_offensive": np.array([entry.offensive for entry in entries]),
        "entry_fixed": np.array([entry.fixed for entry in entries]),
        "frames": frames,
        "entry_frames": entry_frames.astype(np.uint16),
        "entry_traits": _encoded([entry.traits for entry in entries]),
        "entry_spelling": np.unique(spellings, return_inverse=True)[1].astype(np.int32),
        "entry_vector": lemma_of.astype(np.int32),
        "vectors": vectors.reduce(
            vectors.encode(lemmas.tolist(), model.repo, model.revision, cache)
        ),
        "form_zipf": _zipf(frequencies),
        "names": np.sort(_encoded(list({name.lower() for name in sources.names} & set(texts)))),
    }
    offered = set(pack["form_entry"][pack["form_offered"]].tolist())
    for name in lexicon.RELATIONS:
        pack |= _relation(name, sources.relations.get(name, {}), keys, offered)
    return pack


def _encoded(words: list[str]) -> NDArray[np.bytes_]:
    return np.array([word.encode() for word in words], np.bytes_)


def _zipf(frequencies: NDArray[Any]) -> NDArray[np.uint8]:
    zipf = np.log10(np.maximum(frequencies, 1e-9)) + 9
    return np.asarray(np.rint(zipf * lexicon.ZIPF_STEPS), np.uint8)


def _forms(sources: Sources, keys: list[Key]) -> Arrays:
    tags = sorted({tag for entry in sources.entries.values() for tag in entry.forms})
    rows = []
    for row, key in enumerate(keys):
        entry = sources.entries[key]
        for tag, spellings in entry.forms.items():
            covered: set[int] = set()
            for text in dict.fromkeys(spellings):
                variety = max(sources.varieties.get(word, 0) for word in text.split())
                is_first = not covered & {0, variety} and not (covered and variety == 0)
                offered = entry.offered and is_first and text not in entry.withheld
                if offered:
                    covered.add(variety)
                if len(text.encode()) <= lexicon.MAX_FORM_BYTES:
                    rows.append((text.encode(), row, tags.index(tag), offered, variety))
    texts, form_entry, form_tag, form_offered, form_variety = zip(*sorted(rows), strict=True)
    return {
        "tags": np.array(tags),
        "forms": np.array(texts),
        "form_entry": np.array(form_entry, np.int32),
        "form_tag": np.array(form_tag, np.uint8),
        "form_offered": np.array(form_offered),
        "form_variety": np.array(form_variety, np.uint8),
    }


def _share_out(pack: Arrays, texts: list[str], weights: NDArray[Any], code: str) -> NDArray[Any]:
    """Divides each spelling's frequency among its readings.

    An entry's other forms tell how common it is: "casar" is far rarer than "casa" suggests.
    """
    entry, tag = pack["form_entry"], pack["form_tag"]
    _, first, spelling = np.unique(pack["forms"], return_index=True, return_inverse=True)
    observed = np.array([word_frequency(texts[form], code) for form in first]) + _UNSEEN
    is_phrase = np.array([not texts[form].isalpha() for form in first])
    # A phrase is reported as nearly as frequent as its rarest word.
    observed[is_phrase] *= np.minimum(0.01 * weights[entry[first[is_phrase]]] ** 0.7, 0.2)
    _, tag_class = np.unique([name.partition(":")[0] for name in pack["tags"]], return_inverse=True)
    expected = weights[entry]
    for _ in range(12):
        frequencies = observed[spelling] * expected / np.bincount(spelling, expected)[spelling]
        tag_totals = np.bincount(tag, frequencies, len(tag_class))
        tag_shares = tag_totals / np.bincount(tag_class, tag_totals)[tag_class]
        expected = (np.bincount(entry, frequencies) * weights)[entry] ** 0.5 * tag_shares[tag]
    return np.asarray(frequencies)


def _pieces(
    texts: list[str], frequencies: NDArray[Any], names: set[str], language: Language
) -> Arrays:
    model = language.masked_model
    tokenizer = Tokenizer.from_file(
        hf_hub_download(model.repo, TOKENIZER_FILE, revision=model.revision)
    )

    def tokenised(words: list[str]) -> list[list[int]]:
        encodings = tokenizer.encode_batch([f" {word}" for word in words], add_special_tokens=False)
        return [encoding.ids for encoding in encodings]

    firsts = [ids[0] for ids in tokenised(texts)]
    only_names = sorted(names - {text.capitalize() for text in texts})
    name_ids = [ids[0] for ids in tokenised(only_names) if len(ids) == 1]
    pieces = np.unique(firsts + name_ids)
    form_piece = pieces.searchsorted(firsts)
    log_shares = np.log(frequencies / np.bincount(form_piece, frequencies)[form_piece])
    return {
        "pieces": pieces.astype(np.int32),
        "name_pieces": pieces.searchsorted(name_ids).astype(np.int32),
        "form_piece": form_piece.astype(np.uint16),
        "form_piece_share": np.rint(-log_shares * lexicon.SHARE_STEPS)
        .clip(0, 255)
        .astype(np.uint8),
    }


def _relation(name: str, links: Links, keys: list[Key], offered: set[int]) -> Arrays:
    row_of = {key: row for row, key in enumerate(keys)}
    kept: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for row, key in enumerate(keys):
        usable = [
            (-round(min(weight, 1) * 63), row_of[other])
            for other, weight in links.get(key, {}).items()
            if other != key and other[1] == key[1] and row_of.get(other) in offered
        ]
        strongest = sorted(usable)[: _MAX_LINKS.get(name, _DEFAULT_MAX_LINKS)]
        # Six bits of weight are plenty, and compress better than eight.
        kept[row] = sorted((other, 3 - 4 * weight) for weight, other in strongest)
    flat = np.array([link for own in kept.values() for link in own]).reshape(-1, 2)
    return {
        f"{name}_counts": np.array([len(own) for own in kept.values()], np.uint8),
        f"{name}_entries": flat[:, 0].astype(np.min_scalar_type(len(keys))),
        f"{name}_weights": flat[:, 1].astype(np.uint8),
    }
