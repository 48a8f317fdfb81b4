import os
import subprocess
import sys

import pytest

from lexsub_engine.definitions import why_unavailable

# Lines of data.noun. Each is padded to 100 bytes, as a synset's number is its offset in the file.
SENSES = [
    "n 01 bank 0 000 | sloping land",
    "n 02 bank 0 lender 0 001 @ 00000200 n 0000 | a place for money",
    "n 01 institution 0 000 | an organization",
]


def define_with(data_folder, *calls):
    """In a new process, as WordNet is loaded once."""
    script = (
        f"import nltk, lexsub_engine; nltk.data.path[:] = [{str(data_folder)!r}]\n"
        f"for call in {calls!r}: print(lexsub_engine.Engine().define(*call))"
    )
    environment = os.environ | {"NLTK_DATA": str(data_folder)}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    return output.splitlines()


def test_none_without_wordnet(tmp_path):
    assert define_with(tmp_path, ("bank", "NOUN", "en")) == ["None"]
    assert not list(tmp_path.iterdir())


def test_the_sense_follows_the_related_words(tmp_path):
    kinds = ("noun", "verb", "adj", "adv")
    files = {
        **{f"wordnet/{n}": "" for k in kinds for n in (f"data.{k}", f"index.{k}", f"{k}.exc")},
        "wordnet/lexnames": "00 noun.Tops 1\n",
        "wordnet/data.noun": "".join(
            f"{100 * i:08} 00 {sense}".ljust(99) + "\n" for i, sense in enumerate(SENSES)
        ),
        "wordnet/index.noun": "bank n 2 0 2 0 00000000 00000100\nlender n 1 0 1 0 00000100\n"
        "institution n 1 0 1 0 00000200\n",
        "omw-1.4/mcr/wn-data-spa.tab": "00000100-n\tspa:lemma\tbanco\n",
    }
    for name, text in files.items():
        path = tmp_path / "corpora" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    cases = {
        ("bank", "NOUN", "en", ()): "sloping land",
        ("Bank", "NOUN", "en", ("shore", "lender")): "a place for money",
        ("bank", "NOUN", "en", ("institution",)): "a place for money",
        ("bank", "VERB", "en", ()): "None",
        ("banco", "NOUN", "es", ()): "a place for money",
        ("banco", "NOUN", "pt", ()): "None",
    }
    assert define_with(tmp_path, *cases) == list(cases.values())


@pytest.mark.parametrize(
    ("lemma", "pos", "related", "expected"),
    [
        ("bright", "ADJ", ["smart", "clever"], "learning"),
        ("bright", "ADJ", [], "light"),
        ("saw", "VERB", ["see", "cut"], "cut with a saw"),
    ],
)
def test_the_real_wordnet(engine, lemma, pos, related, expected):
    if reason := why_unavailable("en"):
        pytest.skip(reason)
    assert expected in engine.define(lemma, pos, "en", related)
