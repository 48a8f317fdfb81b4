"""The definition of the sense in use, from NLTK's WordNet where the user has installed it."""

import os
import re
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from lexsub_engine.types import Pos

_OMW_CODES = {"en": "eng", "es": "spa", "pt": "por"}
_WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_NEIGHBOUR_WEIGHT = 0.5
_reading = Lock()  # NLTK's reader seeks in shared files.


def define(lemma: str, pos: Pos, lang: str, related: Sequence[str] = ()) -> str | None:
    """`related` holds lemmas that fit the sentence, best first. Glosses are in English."""
    with _reading:
        return None if why_unavailable(lang) else _gloss(lemma, pos, _OMW_CODES[lang], related)


def _gloss(lemma: str, pos: Pos, code: str, related: Sequence[str]) -> str | None:
    senses = _wordnet().synsets(_entry(lemma), _WORDNET_POS[pos], code)
    # NLTK also gives the senses of what the lemma may be an inflection of: `saw`, `see`.
    senses = [sense for sense in senses if _entry(lemma) in _words([sense], code)] or senses
    weights = {_entry(word): 1 / rank for rank, word in reversed(list(enumerate(related, 1)))}
    weights.pop(_entry(lemma), None)

    def overlap(sense: Any) -> float:
        synonyms = _words([sense], code)
        gloss = re.findall(r"\w+", sense.definition()) if code == "eng" else []
        neighbours = _words(_neighbours(sense), code).union(gloss) - synonyms
        return sum(
            weight * ((word in synonyms) + _NEIGHBOUR_WEIGHT * (word in neighbours))
            for word, weight in weights.items()
        )

    # Of equals, max keeps the first, which is the commonest sense.
    return str(max(senses, key=overlap).definition()) if senses else None


@cache
def why_unavailable(lang: str) -> str | None:
    """Loads WordNet for this language, and says what is wrong if it cannot."""
    if lang not in _OMW_CODES:
        return "WordNet does not cover this language"
    for package in ("wordnet",) if lang == "en" else ("wordnet", "omw-"):
        if not _is_installed(package):
            return "not installed (python -m nltk.downloader wordnet omw-1.4)"
    from nltk.corpus.reader.wordnet import WordNetError

    try:
        with warnings.catch_warnings(action="ignore"):
            _wordnet().synsets("a", lang=_OMW_CODES[lang])
    except WordNetError as error:
        return f"NLTK says: {error}"
    except (LookupError, OSError, ValueError):
        return "NLTK will not read its data: the files must be whole, private and not hard links"
    return None


def _is_installed(package: str) -> bool:
    """Looks where NLTK does, as importing it to ask would cost most users seconds for nothing."""
    if "nltk" in sys.modules:
        folders = sys.modules["nltk"].data.path
    else:
        parents = [Path.home(), *(Path(sys.prefix, name) for name in ("", "share", "lib"))]
        if os.name == "nt":
            parents += map(Path, (os.environ.get("APPDATA", "C:/"), "C:/", "D:/", "E:/"))
        else:
            parents += map(Path, ("/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"))
        folders = [*filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))]
        folders += [parent / "nltk_data" for parent in parents]
    return any(any(Path(f, "corpora").expanduser().glob(f"{package}*")) for f in folders)


@cache
def _wordnet() -> Any:
    from nltk.corpus.reader import CorpusReader, WordNetCorpusReader

    class WordNet30(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """Saves the seconds that NLTK would spend mapping WordNet 3.0 onto itself."""

    root = _find_corpus("wordnet")
    if root is None:
        raise LookupError("wordnet")
    omw = _find_corpus("omw-2.0") or _find_corpus("omw-1.4")
    return WordNet30(root, omw and CorpusReader(omw, r".*/wn-data-.*\.tab", encoding="utf8"))


def _find_corpus(name: str) -> Any:
    import nltk.data

    for resource in (f"corpora/{name}", f"corpora/{name}.zip/{name}/"):
        try:
            return nltk.data.find(resource)
        except LookupError:
            continue
    return None


def _entry(word: str) -> str:
    return word.lower().replace(" ", "_")


def _words(senses: list[Any], code: str) -> set[str]:
    return {_entry(name) for sense in senses for name in sense.lemma_names(code)}


def _neighbours(sense: Any) -> list[Any]:
    return [
        *sense.hypernyms(),
        *sense.hyponyms(),
        *sense.similar_tos(),
        *sense.also_sees(),
        *sense.verb_groups(),
    ]
