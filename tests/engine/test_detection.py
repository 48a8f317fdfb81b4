"""Language detection, with the real model."""

import unicodedata
from pathlib import Path

import pytest

from lexsub_engine.languages import LANGUAGE_CODES, detect_language, language_name

LABELLED = Path(__file__).parents[2] / "tools" / "labelled"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The committee rejected the plan.", "en"),
        ("Los vecinos compraron el terreno ayer.", "es"),
        ("EL PRECIO DEL PAN SUBIÓ EN MARZO", "es"),
        ("Os alunos começaram o projeto ontem.", "pt"),
        ("A reunião\r\nterminou muito tarde.", "pt"),
        (unicodedata.normalize("NFD", "A lição não é difícil."), "pt"),
        ("O menino abriu a janela.", "pt"),
        ("A autora negou as críticas.", "pt"),
        ("O clima mudou bastante.", "pt"),
        ("Ela comprou uma casa.", "pt"),
        ("Le chat dort sur le canapé du salon.", "fr"),
        ("Das ist ein sehr großes Haus.", "de"),
        ("Il governo ha preso una decisione difficile.", "it"),
        ("这是一个很好的例子", "zh"),
        ("Getting started", None),
        ("Très bien, merci", None),
        ("12 + 34 = 46", None),
        ("\ud800 \0", None),
        ("", None),
        pytest.param("x" * 1_000_000, None, id="one long word"),
    ],
)
def test_detection(text, code):
    assert detect_language(text) == code


@pytest.mark.parametrize("code", LANGUAGE_CODES)
def test_six_words_of_our_languages_are_recognised_and_hardly_ever_called_foreign(code):
    lines = [
        line for path in LABELLED.glob(f"{code}/*.tsv") for line in path.open(encoding="utf-8")
    ]
    texts = [line.partition("\t")[0].replace("[", "").replace("]", "") for line in lines]
    found = [detect_language(" ".join(text.split()[:6])) for text in texts]
    assert found.count(code) > 0.96 * len(found)
    assert sum(own not in (None, *LANGUAGE_CODES) for own in found) < 0.003 * len(found)


@pytest.mark.parametrize(("code", "name"), [("pt", "Portuguese"), ("fr", "French"), ("x1", "x1")])
def test_names(code, name):
    assert language_name(code) == name
