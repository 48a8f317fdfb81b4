"""Relations through other languages: two words are alike where one word translates both."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
from scipy import sparse

from tools.packs.entries import Key, Links, new_links
from tools.packs.wordnet import Senses, members_of, read_omw

Pivots = dict[tuple[str, str], dict[Key, float]]
"""For each foreign word, with its language, the entries that it translates."""

_POS = {"n": "NOUN", "v": "VERB", "adj": "ADJ", "adv": "ADV"}
_HEAD = re.compile(r"^([^/<\n]+?) (?:/.*/ )?<(\w+)[^>\n]*>\n", re.MULTILINE)
_SENSE = re.compile(r"^\d+\. (.+)", re.MULTILINE)
_WORDNETS = ("fin/wn-data-fin.tab", "mcr/wn-data-spa.tab", "por/wn-data-por.tab")
_MAX_PIVOT_SIZE = 80
_NEIGHBOURS = 24
_MIN_COSINE = 0.03


def dictionary_links(sources: Path, iso3: str, keys: Collection[Key]) -> Links:
    """From the WikDict dictionaries that have the language on either side."""
    pivots: Pivots = defaultdict(dict)
    for source, destination, text in dictionaries(sources, iso3):
        for head, pos, translation, weight in translations_in(text):
            if source == iso3 and (head, pos) in keys:
                pivots[destination, translation].setdefault((head, pos), weight)
            elif destination == iso3 and (translation, pos) in keys:
                pivots[source, head].setdefault((translation, pos), weight)
    return nearest(pivots)


def headwords(sources: Path, iso3: str) -> Counter[Key]:
    """In how many dictionaries each word of the language has an entry."""
    return Counter(
        key
        for source, _, text in dictionaries(sources, iso3)
        if source == iso3
        for key in {(head, pos) for head, pos, _, _ in translations_in(text)}
    )


def colexified_links(sources: Path, iso3: str, senses: Senses) -> Links:
    """From other languages' wordnets, where one word has two synsets that this language splits."""
    members = members_of(senses)
    paths = sorted(sources.glob("corpora/extended_omw/wikt/wn-wikt-*.tab"))
    paths += [sources / "corpora/omw-1.4" / name for name in _WORDNETS]
    pivots: Pivots = defaultdict(lambda: defaultdict(float))
    for path in paths:
        if (language := path.stem.rpartition("-")[2]) != iso3:
            for synset, word in read_omw(path):
                for key, share in members.get(synset, {}).items():
                    pivots[language, word][key] += share**0.5
    return nearest(pivots)


def nearest(pivots: Pivots) -> Links:
    """Each entry's nearest entries, by the cosine of their pivots."""
    groups = [group for group in pivots.values() if len(group) <= _MAX_PIVOT_SIZE]
    keys = sorted({key for group in groups for key in group})
    row_of = {key: row for row, key in enumerate(keys)}
    cells = [(w, row_of[key], at) for at, group in enumerate(groups) for key, w in group.items()]
    weights, rows, columns = zip(*cells, strict=True)
    matrix = sparse.csr_array((weights, (rows, columns)))
    # The added 1 keeps a single shared translation from making two rare words identical.
    matrix = sparse.diags_array((1 + matrix.multiply(matrix).sum(axis=1)) ** -0.5) @ matrix
    cosines = (matrix @ matrix.T).tocsr()
    links = new_links()
    for row, key in enumerate(keys):
        span = slice(*cosines.indptr[row : row + 2])
        others, values = cosines.indices[span], cosines.data[span]
        for at in np.lexsort((others, -values))[: _NEIGHBOURS + 1]:
            if values[at] >= _MIN_COSINE:
                links[key][keys[others[at]]] = float(values[at])
    return links


def dictionaries(sources: Path, iso3: str) -> Iterator[tuple[str, str, str]]:
    """Each one's two languages and its text. FreeDict's other dictionaries are under the GPL."""
    for path in sorted(sources.glob(f"debian/usr/share/dictd/freedict-*{iso3}*.dict.dz")):
        text = gzip.decompress(path.read_bytes()).decode()
        if "WikDict" in text[:200]:
            _, source, destination = path.name.partition(".")[0].split("-")
            yield source, destination, text


def translations_in(text: str) -> Iterator[tuple[str, str, str, float]]:
    parts = _HEAD.split(text)
    for head, letter, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if letter in _POS:
            lines = _SENSE.findall(body) or [body.partition("\n")[0]]
            for rank, line in enumerate(lines, start=1):
                for translation in re.sub(r" \d+\.$", "", line).split(", "):
                    yield head, _POS[letter], translation.strip(), rank**-0.5
