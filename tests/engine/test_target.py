import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsub_engine.languages.english import English
from lexsub_engine.target import find_target
from lexsub_engine.words import cased_like, whole_words, word_at


def target_in(text):
    start = text.index("big")
    return find_target(text, start, start + 3, English.abbreviations)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("One. A big dog. Two.", "A big dog."),
        ("Ask Dr. Lee about big dogs. Two.", "Ask Dr. Lee about big dogs."),
        ("J. Lee has 3.5 big dogs! Two.", "J. Lee has 3.5 big dogs!"),
        ('He said "Go." Then a big dog came.', "Then a big dog came."),
        ("Title\r\n\r\nA\r\nbig dog\n \nNext", "A\r\nbig dog"),
        ("It is big. Two.", "It is big."),
    ],
)
def test_finds_the_sentence(text, sentence):
    target = target_in(text)
    assert (target.left + target.written + target.right).strip() == sentence


def test_neighbours_stop_at_punctuation():
    target = target_in("Well, it is a (big) old dog; yes")
    assert [found.word for found in target.before] == ["a", "is", "it"]
    assert target_in("a big old dog; yes").after[-1].word == "dog"


@pytest.mark.parametrize(
    ("text", "offset", "word"),
    [
        ("a cafe\u0301 here", 3, "cafe\u0301"),
        ("a well-known fact", 12, "well-known"),
        ("it isn’t so", 3, "isn’t"),
        ("一个big词", 3, "big"),
        ("a  b", 2, None),
        ("x" * 500, 250, None),
    ],
)
def test_word_at(text, offset, word):
    span = word_at(text, offset)
    assert (span and text[slice(*span)]) == word


@given(st.text("ab _-'.\u0301\n", min_size=1, max_size=12), st.data())
def test_a_target_lies_in_its_selection_and_never_cuts_a_word(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    if span := whole_words(text, start, end):
        assert start <= span[0] < span[1] <= end
        assert not text[: span[0]][-1:].isalpha()
        assert not text[span[1] :][:1].isalpha()


@pytest.mark.parametrize(
    ("model", "cased"), [("big", "put off"), ("Big", "Put off"), ("BIG", "PUT OFF")]
)
def test_cased_like(model, cased):
    assert cased_like("put off", model) == cased
