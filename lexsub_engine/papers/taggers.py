"""PresiUniv's part-of-speech taggers. Each tags one word, given the text on either side."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import Any

from lexsub_engine.errors import SetupError
from lexsub_engine.models.store import models_folder

Tagger = Callable[[str, str, str], str]
"""Takes the text before a word, the word and the text after it."""

_SPANISH_PIPELINE = "es_core_news_md"


def penn_treebank() -> Tagger:
    from nltk.tag import PerceptronTagger

    try:
        return partial(_tag, PerceptronTagger())
    except (LookupError, OSError, ValueError) as error:
        raise _missing("NLTK's tagger", "nltk.downloader averaged_perceptron_tagger_eng") from error


def mac_morpho() -> Tagger:
    """Mac-Morpho is a corpus. NLTK's tagger learns it once, and is kept as JSON."""
    from nltk.corpus import mac_morpho as corpus
    from nltk.tag import PerceptronTagger

    path = models_folder() / "mac-morpho-tagger.json"
    try:
        return partial(_tag, PerceptronTagger.decode_json_obj(json.loads(path.read_bytes())))
    except (OSError, ValueError):
        tagger = PerceptronTagger(load=False)
    try:
        # What follows a bar marks a contraction or a compound tense, and is no part of speech.
        sentences = [
            [(word, tag.partition("|")[0]) for word, tag in sentence]
            for sentence in corpus.tagged_sents()
        ]
    except (LookupError, OSError, ValueError) as error:
        raise _missing("the Mac-Morpho corpus", "nltk.downloader mac_morpho") from error
    tagger.train(filter(None, sentences), nr_iter=1)
    with suppress(OSError):  # The next process then learns it again.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(tagger.encode_json_obj()), "utf-8")
    return partial(_tag, tagger)


def spanish_pipeline() -> Tagger:
    """spaCy's, for Stanford's, which needs Java. Both give Universal Dependencies' tags."""
    if not (find_spec("spacy") and find_spec(_SPANISH_PIPELINE)):
        raise _missing("spaCy's Spanish tagger", f"spacy download {_SPANISH_PIPELINE}")
    from spacy.tokens import Doc
    from spacy.util import load_model_from_package

    pipeline = load_model_from_package(_SPANISH_PIPELINE, exclude=["parser", "lemmatizer", "ner"])

    def tag(left: str, word: str, right: str) -> str:
        before, after = (
            [token.text for token in pipeline.tokenizer(side) if not token.is_space]
            # spaCy refuses a lone surrogate.
            for side in (text.encode(errors="replace").decode() for text in (left, right))
        )
        return pipeline(Doc(pipeline.vocab, [*before, word, *after]))[len(before)].pos_

    return tag


def _tag(tagger: Any, left: str, word: str, right: str) -> str:
    from nltk.tokenize import word_tokenize

    before, after = (word_tokenize(side, preserve_line=True) for side in (left, right))
    # It tags from left to right and looks two words ahead, so the rest changes nothing.
    return str(tagger.tag([*before, word, *after[:2]])[len(before)][1])


def _missing(what: str, command: str) -> SetupError:
    return SetupError(
        f"presiuniv can't load {what}: run `python -m {command}` with the Python that lexsub "
        "runs on, or use --stand-ins"
    )
