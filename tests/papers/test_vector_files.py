import numpy as np
import pytest

from lexsub_engine import SetupError
from lexsub_engine.papers.vector_files import open_vectors

SENTENCES = [["o", "cão", "come", "pão"], ["el", "niño", "bebe", "agua"]]


@pytest.fixture(scope="module")
def train(tmp_path_factory):
    fasttext = pytest.importorskip("gensim.models.fasttext")

    def trained(**options):
        model = fasttext.FastText(SENTENCES * 20, vector_size=8, workers=1, **options)
        path = tmp_path_factory.mktemp("vectors") / "model.bin"
        fasttext.save_facebook_model(model, str(path))
        return model.wv, path

    return trained


@pytest.mark.parametrize(
    ("options", "unseen"),
    [
        ({"min_n": 5, "max_n": 5, "bucket": 500}, ["ação", "niños"]),
        ({"min_n": 1, "max_n": 4, "bucket": 500}, ["é", "ação"]),
        ({"max_n": 0, "bucket": 0}, []),
    ],
)
def test_a_binary_file_gives_its_models_vectors(train, options, unseen):
    model, path = train(**options)
    vectors = open_vectors(str(path))
    for word in [*model.index_to_key, *unseen]:
        assert vectors(word) == pytest.approx(model[word], abs=1e-6), word
    assert (vectors("unseen") is None) == (not unseen)


def test_a_vec_file_gives_its_models_vectors(train):
    model, path = train(bucket=50)
    model.save_word2vec_format(str(path.with_suffix(".vec")))
    vectors = open_vectors(str(path.with_suffix(".vec")))
    assert np.array([vectors(word) for word in model.index_to_key]) == pytest.approx(model.vectors)
    assert vectors("unseen") is None


def test_nilcs_words_with_spaces_and_a_file_saved_on_windows(tmp_path):
    content = "\ufeff4 2\r\nr$ 1 2\r\nr$ 0 5 6\r\nsão\xa0paulo 7 8\r\npão 3 -4e0 \r\n\r\n"
    (tmp_path / "nilc.txt").write_bytes(content.encode())
    vectors = open_vectors(str(tmp_path / "nilc.txt"))
    assert [vectors("r$").tolist(), vectors("pão").tolist()] == [[1, 2], [3, -4]]
    assert vectors("são") is None


@pytest.mark.parametrize(
    "content", [b"", b"\x1f\x8b\x08\x00gzip", b"a 1 2\n", b"2 2\na 1 2\n", b"1 2\na 1 x\n"]
)
def test_a_bad_text_file_is_named(tmp_path, content):
    (tmp_path / "bad.vec").write_bytes(content)
    with pytest.raises(SetupError, match=r"bad\.vec is not a whole, unpacked"):
        open_vectors(str(tmp_path / "bad.vec"))("a")


@pytest.mark.parametrize("kept", [10, 100, 1000])
def test_a_truncated_binary_file_is_named(train, kept):
    _, path = train(bucket=500)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(SetupError, match=r"model\.bin is not a whole"):
        open_vectors(str(path))


def test_a_missing_file_is_named():
    with pytest.raises(SetupError, match=r"cc\.en\.300\.bin are not a file"):
        open_vectors("cc.en.300.bin")
