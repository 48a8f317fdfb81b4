"""Which Spanish and Portuguese words may be offered, on the packs alone."""

import re

import numpy as np
import pytest
from test_romance import likeliest, morphology

BRAZILIAN, EUROPEAN = 1, 2


def offered_to_anyone(lang, variety=None):
    lexicon = morphology(lang).lexicon
    is_offered = lexicon.form_offered & ~lexicon.entry_offensive[lexicon.form_entry]
    if variety:
        is_offered &= np.isin(lexicon.form_variety, (0, variety))
    return {lexicon.text(form) for form in np.flatnonzero(is_offered)}


@pytest.mark.parametrize(
    ("lang", "pattern"),
    [
        ("es", "put[ao]s?|putead.*|hijoputas?|jodid.*|cag[aóu].*|follad.*|chinga.*|boludea.*"),
        ("es", "maric[oó]n.*|sudacas?|zorras?|perras?|negritos?|subnormal.*|minusválid.*"),
        ("es", "guión|sólo|destruíd.*|obscur[oa]s?|substitu.*"),
        ("pt", "put[ao]s?|fodid.*|cagad.*|mijad.*|merd.*|sacanag.*|cacetadas?|porras?"),
        ("pt", "viados?|negr(ão|inh.*)|vagabundas?|vadias?|judiad.*|denegr.*"),
        ("pt", ".*(ü|éia|ôo|êem).*|acç.*|sector.*|actual.*|óptim.*|electr.*|accion.*"),
    ],
)
def test_no_form_of_a_coarse_or_outdated_word_is_offered(lang, pattern):
    assert not set(filter(re.compile(pattern).fullmatch, offered_to_anyone(lang)))


@pytest.mark.parametrize(
    ("lang", "word"), [("es", "estúpido"), ("es", "retrasado"), ("pt", "idiota"), ("pt", "trepar")]
)
def test_a_mild_insult_or_an_innocent_sense_unlocks_no_obscenity(lang, word):
    lexicon = morphology(lang).lexicon
    assert lexicon.entry_offensive[lexicon.entries(word)].tolist() in ([False], [False, False])


@pytest.mark.parametrize(
    ("brazilian", "european"),
    [
        ("fato", "facto"),
        ("econômicas", "económicas"),
        ("recepção", "receção"),
        ("planejou", "planeou"),
        ("ônibus", "autocarro"),
    ],
)
def test_each_variety_has_its_own_words(brazilian, european):
    in_brazil, in_portugal = (offered_to_anyone("pt", own) for own in (BRAZILIAN, EUROPEAN))
    assert brazilian in in_brazil - in_portugal
    assert european in in_portugal - in_brazil


@pytest.mark.parametrize("word", ["acesso", "lindo", "justo", "secreto", "monitor"])
def test_a_word_that_is_also_a_form_of_a_brazilian_verb_belongs_to_both(word):
    assert word not in morphology("pt").lexicon.varieties


@pytest.mark.parametrize(
    ("marked", "variety"),
    [
        ("O [plano] é bom.", BRAZILIAN),
        ("A crise econômica mudou o [plano].", BRAZILIAN),
        ("Estamos fazendo o [plano] para o miúdo.", BRAZILIAN),
        ("A crise económica mudou o [plano].", EUROPEAN),
        ("Estamos a fazer o [plano].", EUROPEAN),
        ("Ontem falámos do [plano].", EUROPEAN),
        ("O director mudou o [plano].", EUROPEAN),
        ("Perdi o telemóvel com o [plano].", EUROPEAN),
    ],
)
def test_spelling_words_and_grammar_tell_the_variety(marked, variety):
    assert morphology("pt").variety(likeliest("pt", marked)[0]) == variety
