"""Spanish and Portuguese suggestions from the real models."""

import re

import pytest
from test_english import rewrites


@pytest.mark.parametrize(
    ("lang", "marked", "wanted", "forbidden"),
    [
        ("es", "Los socios [comenzaron] la obra.", "empezaron|iniciaron", "terminaron"),
        ("es", "Sufrió una pequeña [incisión].", "un pequeño corte", "una pequeña corte"),
        ("es", "Yo [trabajo] en casa.", "", "Yo (oficio|obra|empleo|tarea)"),
        ("es", "La [chica] entró en el bar.", "muchacha|joven|niña", "menuda"),
        ("es", "Este libro es [peor] que el otro.", "", "malo que"),
        ("es", "Ayer [llevaron] a cabo el plan.", "realizaron el plan", "a cabo"),
        ("es", "Ahorra a [fin] de viajar.", "Ahorra para viajar", None),
        ("es", "Ella se dio [cuenta] de que llovía.", "se percató de que", "notó de"),
        ("es", "Su vecino es [judío].", "hebreo", "avaro|tacaño|usurero"),
        ("es", "Es un [judío].", "", "usurero"),
        ("pt", "É um [trapaceiro].", "", "cigano"),
        ("pt", "Ela deu [início] à obra.", "iniciou a obra", "(iniciou|começou) à"),
        ("pt", "Vem de [vez] em quando.", "Vem às vezes", None),
        ("pt", "O barco [soçobrou] perto da costa.", "afundou", None),
        ("pt", "O [motim] no presídio acabou.", "A (revolta|rebelião)", "O revolta"),
        ("pt", "Eu [gosto] de cinema.", "", "Eu (paladar|sabor)"),
        ("pt", "Esta casa é [maior] do que a outra.", "", "grande do que"),
    ],
)
def test_suggests(engine, lang, marked, wanted, forbidden):
    found = rewrites(engine, marked, lang=lang, min_score=0)
    assert re.search(wanted, "\n".join(found[:5]))
    assert not [text for text in found if forbidden and re.search(forbidden, text)]


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("es", "[Dolores] abrió la puerta de su casa."),
        ("es", "[Lucía] abrió la puerta de su casa."),
        ("pt", "Nós [podemos] sair agora."),
        ("pt", "[Graça] chegou tarde à reunião."),
        ("pt", "Chego na segunda-[feira] de manhã."),
    ],
)
def test_offers_nothing(engine, lang, marked):
    assert rewrites(engine, marked, lang=lang, min_score=0) == []
