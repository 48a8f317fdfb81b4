import pytest

from lexsub_server.word_lists import WordListError, ignore_word, ignored_words, workspace_list


@pytest.fixture(autouse=True)
def private_user_list(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSUB_CONFIG_DIR", str(tmp_path / "config"))


@pytest.mark.parametrize(
    ("content", "added"),
    [
        ("café\n", "utilize\n"),
        ("café", "\nutilize\n"),
        ("\ufeff# Ours\r\n\r\n  CAFE\u0301 # a place\r\n", "utilize\r\n"),
        ("café\nUtilize\n", ""),
    ],
)
def test_appending_keeps_what_the_list_holds(tmp_path, content, added):
    workspace_list(tmp_path).write_bytes(content.encode())
    ignore_word("Utilize", tmp_path)
    assert workspace_list(tmp_path).read_bytes() == (content + added).encode()
    assert ignored_words(tmp_path) == {"café", "utilize"}


def test_the_users_list_holds_in_every_workspace(tmp_path):
    ignore_word("one")
    ignore_word("two", tmp_path)
    assert (ignored_words(None), ignored_words(tmp_path)) == ({"one"}, {"one", "two"})


@pytest.mark.parametrize("word", ["", " ", "#a", "a\x1b", "\ud800"], ids=ascii)
def test_what_is_not_a_word_is_refused(tmp_path, word):
    with pytest.raises(WordListError, match="not a word"):
        ignore_word(word, tmp_path)


def test_a_list_in_another_encoding_is_named_and_left_alone(tmp_path):
    workspace_list(tmp_path).write_text("café\n", encoding="utf-16")
    with pytest.raises(WordListError, match="save it as UTF-8"):
        ignore_word("utilize", tmp_path)
    assert workspace_list(tmp_path).read_text(encoding="utf-16") == "café\n"


def test_a_link_out_of_the_workspace_is_not_written_through(tmp_path):
    (folder := tmp_path / "clone").mkdir()
    workspace_list(folder).symlink_to(tmp_path / "profile")
    with pytest.raises(WordListError, match="outside the workspace"):
        ignore_word("utilize", folder)
    assert not (tmp_path / "profile").exists()
