import pytest
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml

from lexsub_server.lsp.markup import labelled_lines


def test_hover_gives_difficulty_substitutes_and_the_definition(editor, engine):
    buffer = editor.open("It was an **enor‸mous** gain.", "markdown")
    hover = buffer.at_cursor("hover")
    assert buffer.words([hover]) == ["enormous"]
    first, *lines = hover["contents"]["value"].split("\n\n")
    assert first.startswith("**enormous** (adjective), difficulty ")
    assert "huge" in next(line for line in lines if line.startswith("**Synonyms"))
    has_wordnet = engine.define("enormous", "ADJ", "en") is not None
    assert ("large in size" in lines[0]) == has_wordnet


@pytest.mark.parametrize(
    ("marked", "language_id"),
    [
        ("A gain. ‸ Another.", "plaintext"),
        ("Set the zx‸qvw value first.", "plaintext"),
        ("Call `la‸rge()` now.", "markdown"),
        ("la‸rge = 1  # We keep a large buffer.", "python"),
        ("large = 1  # We keep a la‸rge buffer.", "python"),
    ],
)
def test_hover_stays_out_of_the_way(editor, marked, language_id):
    assert editor.open(marked, language_id).at_cursor("hover") is None


def test_in_source_code_a_hint_has_a_hover(editor):
    buffer = editor.open("x = 1  # They will ame‸liorate the situation.", "python")
    buffer.wait_for_hints(["ameliorate"])
    assert "improve" in buffer.at_cursor("hover")["contents"]["value"]


def test_hover_can_be_turned_off(editor):
    editor.configure(hover=False)
    assert editor.open("It was an enor‸mous gain.").at_cursor("hover") is None


@pytest.mark.parametrize(
    "text",
    ["_a_ *b* `c`", "[a](b) ![c](d)", "<img src=x> &amp;", "# a", "- a", "12. a", "> a", "a\\"],
)
def test_text_in_markdown_stays_text(text):
    markdown = labelled_lines([("", text), (text, "b")], ["markdown"]).value
    html = escapeHtml(text)
    assert MarkdownIt().render(markdown) == f"<p>{html}</p>\n<p><strong>{html}</strong> b</p>\n"
