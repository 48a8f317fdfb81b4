"""The server's copy of a text, and its positions, against an editor's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types
from simulated_editor import cursor_places, position

from lexsub_server.lsp.documents import Document
from lexsub_server.lsp.lines import LineIndex

ENCODINGS = ["utf-8", "utf-16", "utf-32"]
PIECES = [
    "a",
    " ",
    "\n",
    "\r",
    "\r\n",
    "\f",
    "\x85",
    "\u2028",
    "é",
    "e\u0301",
    "字",
    "👩‍🔬",
    "\ufeff",
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(text=texts, data=st.data())
def test_after_any_edits_text_and_positions_equal_the_editors(encoding, text, data):
    def place(offset):
        return types.Position(**position(text, offset, encoding))

    document = Document(types.TextDocumentItem("untitled:1", "plaintext", 0, text), encoding)
    for version in range(1, 6):
        changes = []
        for new in data.draw(st.lists(texts, min_size=1, max_size=3)):
            places = st.sampled_from(cursor_places(text))
            start, end = sorted(data.draw(st.tuples(places, places)))
            if (start, end) == (0, len(text)):
                changes.append(types.TextDocumentContentChangeWholeDocument(new))
            else:
                range_ = types.Range(place(start), place(end))
                changes.append(types.TextDocumentContentChangePartial(range_, new))
            text = text[:start] + new + text[end:]
        document.change(version, changes)
        assert document.text == text
        for offset in cursor_places(text):
            assert document.lines.position(offset) == place(offset)
            assert document.lines.offset(place(offset)) == offset


@pytest.mark.parametrize(
    ("encoding", "line", "character", "offset"),
    [
        ("utf-16", 0, 99, 3),
        ("utf-16", 0, 5, 3),
        ("utf-16", 1, 2**31 - 1, 6),
        ("utf-16", 7, 0, 6),
        ("utf-16", 0, 2, 1),
        ("utf-8", 0, 4, 1),
    ],
)
def test_a_position_off_the_text_or_inside_a_character_falls_back(
    encoding, line, character, offset
):
    assert LineIndex("a🙂b\r\nc", encoding).offset(types.Position(line, character)) == offset


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_action_after_edits_lands_on_its_word(new_editor, encoding):
    editor = new_editor(encoding=encoding).initialize(options={"language": "en", "hints": False})
    assert editor.capabilities["positionEncoding"] == encoding
    buffer = editor.open("One\ftwo\u2028three.\r\nfour\r\rWe saw a dog.\n")
    buffer.edit(buffer.text.index("We"), buffer.text.index("We"), "👩‍🔬 Cafe\u0301 字\x85 ")
    buffer.edit(buffer.text.index("dog"), buffer.text.index("dog"), "big ")
    buffer.edit(0, 0, "🙂\r\n")
    assert buffer.text.replace("big", "large") in buffer.select("big").rewrites()


def test_a_document_that_is_not_open_is_not_read_from_disk(editor):
    buffer = editor.open("It was an ⟦enormous⟧ gain.")
    buffer.close()
    (editor.folder / buffer.uri.rpartition("/")[2].replace("%20", " ")).write_text(buffer.text)
    assert buffer.actions() == []
    assert buffer.at_cursor("hover") is None
    assert buffer.at_cursor("completion") is None


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "file:///no/such/a%20b.txt", "file://[a"])
def test_a_document_need_not_be_a_file(editor, uri):
    assert "It was a huge gain." in editor.open("It was an ‸enormous gain.", uri=uri).rewrites()


def test_no_edit_is_offered_after_a_change_that_could_not_be_read(editor):
    buffer = editor.open("It was an ⟦enormous⟧ gain.")
    buffer.send_changes([{"range": {"start": "here"}, "text": "So. "}])
    assert buffer.actions() == []
    editor.wait_for_message("Close and reopen")
