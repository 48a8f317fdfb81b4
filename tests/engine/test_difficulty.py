import numpy as np
import pytest

from lexsub_engine.languages import LANGUAGE_CODES, LANGUAGES
from lexsub_engine.lexicon import Lexicon
from lexsub_engine.stages.difficulty import TABLES, Difficulty, table_of, terms_of_art
from lexsub_engine.words import normalise
from lexsub_server.bench.datasets import read_complexity
from tools.familiarity import pairs


@pytest.fixture(scope="module")
def lexicons():
    return {lang: Lexicon(language.pack) for lang, language in LANGUAGES.items()}


def test_each_pack_has_its_table_and_no_other_is_shipped(lexicons):
    wanted = set(map(table_of, lexicons.values()))
    assert set(TABLES.glob("*.npz")) == wanted, "run tools.train_difficulty"


def test_a_changed_pack_is_not_read_with_the_old_table(caplog):
    lexicon = Lexicon(LANGUAGES["en"].pack)
    lexicon.entry_zipf[0] += 1
    difficulty = Difficulty(lexicon)
    assert "tools.train_difficulty" in caplog.text
    assert 0 < difficulty.of_word("dog") < difficulty.of_word("obfuscate") < 1
    assert 0 < difficulty.of_word("London") < 1


@pytest.mark.parametrize("lang", LANGUAGE_CODES)
def test_synonyms_are_ordered_as_a_reader_would(lexicons, lang):
    score = Difficulty(lexicons[lang]).of_word
    wrong = [(hard, easy) for hard, easy in pairs(lang) if score(hard) <= score(easy)]
    assert len(wrong) < 0.06 * len(pairs(lang)), wrong


@pytest.mark.parametrize(
    ("harder", "easier"),
    [("Kamchatka", "London"), ("xqzt", "London"), ("RAM", "ram"), ("ATPase", "enzyme")],
)
def test_names_and_acronyms(lexicons, harder, easier):
    score = Difficulty(lexicons["en"]).of_word
    assert score(harder) > score(easier)


@pytest.mark.parametrize(
    ("lang", "spellings"),
    [
        ("en", ["warning", "Warning", "WARNING"]),
        ("en", ["stop", "STOP"]),
        ("en", ["skilful", "skillful"]),
        ("en", ["ameliorate", "ameliorated"]),
        ("es", ["difícil", "difi\u0301cil"]),
    ],
)
def test_a_word_is_as_hard_however_it_is_written(lexicons, lang, spellings):
    assert len(set(map(Difficulty(lexicons[lang]).of_word, spellings))) == 1


@pytest.mark.parametrize("lang", LANGUAGE_CODES)
def test_every_score_is_on_the_scale(lexicons, lang):
    difficulty = Difficulty(lexicons[lang])
    scores = difficulty.of_entries(np.arange(len(lexicons[lang].entry_class)))
    odd = [difficulty.of_word(word) for word in ("", " ", "\0", "\ud800", "🙂", "QZ" * 500)]
    assert all(0 < score < 1 for score in [scores.min(), scores.max(), *odd])


@pytest.mark.parametrize(
    ("name", "least"), [("complex", 0.8), ("mlsp-en", 0.7), ("mlsp-es", 0.63), ("mlsp-pt", 0.77)]
)
def test_scores_follow_people_on_the_trial_sets(lexicons, bench_data, name, least):
    rated = read_complexity(name, bench_data, "trial")
    score = Difficulty(lexicons[rated[0].lang]).of_word
    assert np.corrcoef([(score(w.word), w.complexity) for w in rated], rowvar=False)[0, 1] > least


def test_simpler_offers_a_plain_word_that_is_no_more_frequent(engine):
    found = engine.suggest("The drought will exacerbate the problem.", 17, 27, mode="simpler")
    assert "worsen" in [suggestion.word for suggestion in found]


@pytest.mark.parametrize("lang", LANGUAGE_CODES)
def test_terms_are_listed_as_hints_look_them_up(lang):
    assert [t for t in terms_of_art(lang) if t != normalise(t) or t.count(" ") > 1] == []


@pytest.mark.parametrize(
    ("text", "wanted", "forbidden"),
    [
        ("We utilize stochastic gradient descent.", "utilize", "stochastic"),
        ("The job commences once the branches are merged.", "commences", "merged"),
        ("They will ameliorate her acute renal failure.", "ameliorate", "acute"),
        ("The report had erroneous claims of undue influence.", "erroneous", "undue"),
    ],
)
def test_hints_leave_terms_of_art_alone(engine, text, wanted, forbidden):
    answers = engine.hard_words(text, "en", level="basic")
    flagged = [text[answer.word.start : answer.word.end] for answer in answers]
    assert wanted in flagged
    assert forbidden not in flagged
